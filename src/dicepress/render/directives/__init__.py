"""Each file has `obey(block, context, write)`, and is named by a line of `prose/marks.py`."""
