"""Writes numbered objects as a PDF file.

pikepdf would have to parse and copy each tag of each page again at every rebuild, which takes longer than laying out
a chapter.
"""

import hashlib
import struct
import zlib
from collections.abc import Sequence
from itertools import count, repeat

from dicepress.layout.pdf_parts import LooseObject, ObjectStream, object_streams
from dicepress.source.cache import Cache, digest

_ROW = struct.Struct(">xBIH")
"""Of the table of objects, with a byte free for the name of its filter."""
_IN_ONE_ENTRY = 24
"""Of the cache. An edit changes few streams, but a file for each would cost more than compressing it."""


def text(words: str) -> bytes:
    encoded = words.encode() if words.isascii() else b"\xfe\xff" + words.encode("utf-16-be")
    return b"<%s>" % encoded.hex().encode()


def numbers(values: tuple[float, ...]) -> bytes:
    return b" ".join([(b"%.4f" % value).rstrip(b"0").rstrip(b".") for value in values])


def references(objects: list[int]) -> bytes:
    written = b" %d 0 R" * len(objects) % tuple(objects)
    return b"[%s]" % written.replace(b" 0 0 R", b" null")[1:]


class Objects:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._waiting: dict[tuple[bytes, bytes], bytes] = {}
        self._numbered: dict[tuple[bytes, bytes], int] = {}
        self._rows = {0: _ROW.pack(0, 0, 65535)}
        self._file = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        self.count = 0
        self.plain: dict[int, bytes] = {}

    def reserve(self) -> int:
        self.count += 1
        return self.count

    def add(self, body: bytes) -> int:
        self.plain[self.reserve()] = body
        return self.count

    def add_stream(self, dictionary: bytes, data: bytes) -> int:
        """Equal streams, such as an ornament in every chapter, are kept once."""
        if (dictionary, data) not in self._numbered:
            self._numbered[dictionary, data] = self.reserve()
            self._write(self.count, dictionary, data)
        return self._numbered[dictionary, data]

    def compress(self, data: bytes, entries: bytes = b"") -> int:
        key = entries, hashlib.sha256(data).digest()
        if key not in self._numbered:
            self._numbered[key] = self.reserve()
            self._waiting[key] = data
            if len(self._waiting) == _IN_ONE_ENTRY:
                self._write_waiting()
        return self._numbered[key]

    def pack(self, stream: ObjectStream, own: Sequence[int], found: Sequence[int]) -> None:
        """`own` numbers its objects, and `found` each place that they refer to."""
        head = stream.head % tuple(own)
        bodies = stream.template % tuple(map(found.__getitem__, stream.refers_to))
        holder = self.compress(head + bodies, b"/Type/ObjStm/N %d/First %d" % (len(own), len(head)))
        self._rows.update(zip(own, map(_ROW.pack, repeat(2), repeat(holder), count()), strict=False))

    def _write_waiting(self) -> None:
        name = digest("packed", *(summed for _, summed in self._waiting))
        packed = self._cache.shared(name, lambda: list(map(zlib.compress, self._waiting.values())))
        for key, data in zip(self._waiting, packed, strict=True):
            self._write(
                self._numbered[key], b"<<%s/Filter/FlateDecode/Length %d>>" % (key[0], len(data)), data
            )
        self._waiting.clear()

    def _write(self, number: int, dictionary: bytes, data: bytes) -> None:
        self._rows[number] = _ROW.pack(1, len(self._file), 0)
        self._file += b"%d 0 obj\n%s\nstream\n%s\nendstream\nendobj\n" % (number, dictionary, data)

    def file(self, catalog: int, info: int) -> bytes:
        plain = {number: LooseObject(body.replace(b"%", b"%%"), []) for number, body in self.plain.items()}
        for stream in object_streams(plain):
            self.pack(stream, stream.places, ())
        self._write_waiting()
        file = self._file
        last, start, identifier = self.reserve(), len(file), hashlib.sha256(file).hexdigest()[:32].encode()
        self._rows[last] = _ROW.pack(1, start, 0)
        table = zlib.compress(_differences(b"".join(map(self._rows.__getitem__, range(last + 1)))))
        entries = b"/Type/XRef/W[1 4 2]/Size %d/Root %d 0 R/Info %d 0 R" % (last + 1, catalog, info)
        entries += b"/ID[<%s><%s>]" % (identifier, identifier)
        entries += b"/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 7>>/Length %d" % len(table)
        self._write(last, b"<<%s>>" % entries, table)
        return bytes(file + b"startxref\n%d\n%%%%EOF\n" % start)


def _differences(rows: bytes) -> bytes:
    """Each row as its difference from the one above (PNG's filter 2), which compresses to little."""
    # Big integers subtract every byte at once. Top bits are dealt with apart, so that no byte borrows from the next.
    row, tops = int.from_bytes(rows), int.from_bytes(b"\x80" * len(rows))
    above = row >> 8 * _ROW.size
    table = bytearray((((row | tops) - (above & ~tops)) ^ ((row ^ ~above) & tops)).to_bytes(len(rows)))
    table[:: _ROW.size] = bytes([2]) * (len(rows) // _ROW.size)
    return bytes(table)
