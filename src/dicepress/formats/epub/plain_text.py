"""A page as plain text, for a screen reader or a braille display.

A paragraph is one line, since the reader's own program wraps it, and a table's row names its columns.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_HOLDERS = {
    "div",
    "section",
    "aside",
    "blockquote",
    "figure",
    "figcaption",
    "header",
    "footer",
    "dl",
    "dt",
    "dd",
}
_BLOCKS = {*_HEADINGS, *_HOLDERS, "p", "pre", "ul", "ol", "table", "hr"}


def text_of(body: Element) -> str:
    return "\n\n".join(_paragraphs(body))


def _paragraphs(holder: Element) -> Iterator[str]:
    """Loose words between its blocks are paragraphs too."""
    words = holder.text or ""
    for child in holder:
        if child.tag in _BLOCKS:
            yield from _tidied(words)
            yield from _block(child)
            words = ""
        else:
            words += _inline(child)
        words += child.tail or ""
    yield from _tidied(words)


def _tidied(words: str) -> list[str]:
    lines = (" ".join(line.split()) for line in words.replace("\xad", "").split("\u2028"))
    return [text] if (text := "\n".join(filter(None, lines))) else []


def _block(block: Element) -> Iterator[str]:
    match block.tag:
        case "h1":
            yield f"\n{_line(block)}"
        case "pre":
            yield "".join(block.itertext()).rstrip()
        case "ul" | "ol":
            yield "\n".join(_items(block))
        case "div" if block.get("role") == "list":
            yield "\n".join(f"- {_line(item)}" for item in block)
        case "table":
            yield "\n".join(_rows(block))
        case _:
            yield from _paragraphs(block)


def _items(items: Element) -> Iterator[str]:
    for number, item in enumerate(items.findall("li"), int(items.get("start", "1"))):
        marker = f"{number}. " if items.tag == "ol" else "- "
        yield marker + "\n".join(_paragraphs(item)).replace("\n", "\n" + " " * len(marker))


def _rows(table: Element) -> Iterator[str]:
    heads = [[_line(cell) for cell in row] for row in table.findall("thead/tr")]
    yield from (" ".join(filter(None, head)) for head in heads[:-1])
    labels, rows = heads[-1] if heads else [], table.findall("tbody/tr")
    if not rows:
        yield "; ".join(labels)
    for row in rows:
        cells = [
            (labels[index] if index < len(labels) else "", _line(cell)) for index, cell in enumerate(row)
        ]
        yield "; ".join(f"{label}: {words}" if label else words for label, words in cells if words)


def _line(element: Element) -> str:
    return " ".join(" ".join(_paragraphs(element)).split())


def _inline(element: Element) -> str:
    classes = element.get("class", "").split()
    if not isinstance(element.tag, str) or element.get("aria-hidden") == "true":
        return ""
    if element.tag == "img":
        return f" [{described}] " if (described := element.get("alt")) else ""
    if element.tag == "br":
        return "\u2028"
    if "blank" in classes:
        return "[ ]" if "tick" in classes else "____"
    words = (element.text or "") + "".join(_inline(child) + (child.tail or "") for child in element)
    if element.tag == "a" and (address := element.get("href", "")).startswith("http") and address != words:
        return f"{words} ({address})"
    return f"[{words}]" if "call" in classes else words
