"""The binder's own PDF writer, read back by another library."""

import io
import random

import pikepdf

from dicepress.layout.binder.objects import Objects, references
from dicepress.layout.pdf_parts import LooseObject, object_streams
from dicepress.source.cache import Cache

CHAIN = 4500
"""Enough for three object streams."""


def written(streams, cache):
    """A chain of packed objects that leads to the catalog, which lists the streams."""
    objects = Objects(cache)
    found = [objects.reserve() for _ in range(CHAIN + 1)]
    chain = {n: LooseObject(b"<</Share(%d%%%%)/Next %%7d 0 R>>" % n, [n + 1]) for n in range(CHAIN)}
    for stream in object_streams(chain):
        objects.pack(stream, [found[place] for place in stream.places], found)
    listed = references([0, *map(objects.compress, streams), 0, 0])
    tree = objects.add(b"<</Type/Pages/Count 0/Kids[]>>")
    objects.plain[found[-1]] = b"<</Type/Catalog/Pages %d 0 R/First 1 0 R/Streams%s>>" % (tree, listed)
    return objects.file(found[-1], objects.add(b"<</Title(100%d)>>"))


def some_streams():
    rng = random.Random(1)
    return [rng.randbytes(rng.randrange(1, 900)) for _ in range(70)]


def test_every_object_is_where_the_table_says():
    streams = some_streams()
    with pikepdf.open(io.BytesIO(written(streams * 2, Cache())), attempt_recovery=False) as pdf:
        link = pdf.Root.First
        for number in range(CHAIN):
            assert str(link.Share) == f"{number}%"
            link = link.Next
        listed = list(link.Streams)
        assert [listed[0], *listed[-2:]] == [None] * 3
        assert [stream.read_bytes() for stream in listed[1:-2]] == streams * 2
        assert len({stream.objgen for stream in listed[1:-2]}) == len(streams)
        assert str(pdf.trailer.Info.Title) == "100%d"
        assert not pdf.get_warnings()


def test_remembered_streams_give_the_same_file(tmp_path):
    streams = some_streams()
    written(streams, Cache(tmp_path))
    for edited in (streams, [*streams[:30], b"new", *streams[31:]], streams[1:]):
        assert written(edited, Cache(tmp_path)) == written(edited, Cache())
