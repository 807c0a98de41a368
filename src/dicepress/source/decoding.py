"""Turns a file's bytes into text, or says why that cannot be done with confidence."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from dicepress.diagnostics import Report, SourceFile
from dicepress.source.cache import Cache, digest

_WESTERN = "Windows-1252"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "cp949", "gb18030", "big5", "mac-roman"),
)
_UNLIKELY, _CONFIDENT = 0.06, 0.25
"""chardet's scores for a guess from a letter or two, and for a few sentences in the right code page."""
_NOT_WESTERN = re.compile(r"[À-ÖØ-öø-ÿ]{4}|[ÂÃ][\xa0-¿]|â€|[a-z][À-ÖØ-ÞŽŸƒˆ‡¹³¿¾¼ªº]+[a-z]|[a-z][ŽÕ]|\ufffd")
"""What another script, or UTF-8, looks like as Windows-1252."""
_AS_UTF8 = "save it as UTF-8 (in a spreadsheet, as 'CSV UTF-8'), or name it under exclude:"


def _detected(data: bytes) -> tuple[str, float]:
    import chardet  # Slow to load, and a remembered result needs none of it.

    # chardet takes text that opens "BM" or "OTTO" for a picture or a font.
    unsigned = re.sub(rb"\A[!-~]", b" ", data)
    found = chardet.detect(unsigned, max_bytes=len(data) or 1, include_encodings=_UNICODE + _CODE_PAGES)
    return found["encoding"] or "", found["confidence"]


class Encoding(NamedTuple):
    name: str
    """Empty if the file is not text."""
    is_guess: bool = False
    is_doubtful: bool = False


def encoding_of(data: bytes, cache: Cache) -> Encoding:
    name, confidence = cache.shared(digest("encoding", data), lambda: _detected(data))
    if not name or codecs.lookup(name).name in _UNICODE:
        return Encoding(name)
    as_western = data.decode(_WESTERN, "replace")
    if confidence < _UNLIKELY or data.decode(name, "replace") == as_western:
        return Encoding(_WESTERN, True, bool(_NOT_WESTERN.search(as_western)))
    return Encoding(name, True, confidence < _CONFIDENT)


def decode(name: str, data: bytes, report: Report, cache: Cache) -> SourceFile | None:
    """Text with Unix line ends and composed accents, however an editor saved it."""
    encoding, is_guess, is_doubtful = encoding_of(data, cache)
    written = data.decode(encoding, errors="replace") if encoding else "\0"
    if "\0" in written:
        report.add("unreadable-file", SourceFile(name).whole, "this file is not plain text", _AS_UTF8)
        return None
    text = re.sub(r"[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029]", " ", re.sub(r"\r\n?", "\n", written))
    file = SourceFile(name, unicodedata.normalize("NFC", text.replace("\ufeff", "")))
    if is_guess and not file.text.isascii():
        first = file.whole.find(next(char for char in file.text if not char.isascii()))
        if is_doubtful:
            message = "this file is not UTF-8, and its encoding cannot be told for sure"
            report.add("unreadable-file", first, message, _AS_UTF8)
            return None
        message = f"this file is not UTF-8, so it was read as {encoding}"
        report.add("guessed-encoding", first, message, "save it as UTF-8 to be sure")
    elif "\ufffd" in file.text:
        hint = "type it again, and save the file as UTF-8"
        report.add("unreadable-file", file.whole.find("\ufffd"), "a character here is damaged", hint)
    return file
