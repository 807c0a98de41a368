"""Embeds a font once for a whole book, with the glyphs that any of its parts use."""

from pathlib import Path

import uharfbuzz

from dicepress.layout.binder.objects import Objects
from dicepress.layout.pdf_parts import FontUse

_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"JSTF")
_MOST_IN_A_GROUP = 100
_CMAP = b"""/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


def embed(uses: list[FontUse], file: Path, objects: Objects) -> int:
    """Glyphs keep their numbers, which the pages already hold."""
    first = uses[0]
    widths = sorted({glyph: width for use in uses[::-1] for glyph, width in use.widths.items()}.items())
    letters = sorted({glyph: text for use in uses[::-1] for glyph, text in use.letters.items()}.items())
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update({glyph for glyph, _ in widths})
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
    flags = uharfbuzz.SubsetFlags
    wanted.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.DESUBROUTINIZE
    subset = uharfbuzz.subset(uharfbuzz.Face(file.read_bytes()), wanted).blob.data
    is_cff = subset.startswith(b"OTTO")
    program = objects.compress(subset, b"/Subtype/OpenType" if is_cff else b"/Length1 %d" % len(subset))
    descriptor = objects.add(first.described[:-2] + b"/FontFile%d %d 0 R>>" % (3 if is_cff else 2, program))
    descendant = objects.add(
        b"<</Type/Font/Subtype/CIDFontType%d/BaseFont %s/FontDescriptor %d 0 R/CIDToGIDMap/Identity/W[%s]"
        b"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>"
        % (0 if is_cff else 2, first.name, descriptor, b"".join(b"%d[%d]" % pair for pair in widths))
    )
    pairs = [b"<%04x> <%s>" % (glyph, text.encode("utf-16-be").hex().encode()) for glyph, text in letters]
    groups = [pairs[start : start + _MOST_IN_A_GROUP] for start in range(0, len(pairs), _MOST_IN_A_GROUP)]
    mapping = b"\n".join(
        b"%d beginbfchar\n%s\nendbfchar" % (len(group), b"\n".join(group)) for group in groups
    )
    return objects.add(
        b"<</Type/Font/Subtype/Type0/BaseFont %s/Encoding/Identity-H/DescendantFonts[%d 0 R]/ToUnicode %d 0 R>>"
        % (first.name, descendant, objects.compress(_CMAP % mapping))
    )
