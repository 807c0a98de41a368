"""Sets a tagged PDF's pages side by side on sheets, keeping the tags that screen readers follow."""

from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name

from dicepress.press.placing import Side, clipping, drawn_marks, saved

Move = tuple[pikepdf.Page, int, float]
"""Where a page went: its sheet, what was added to its tags' numbers, and how far it moved to the right."""


def printed_with_tags(sides: list[Side]) -> bytes:
    """Each page of one PDF is placed once, upright and at its own size. That PDF is used up."""
    pdf = sides[0].placements[0].leaf.pdf
    originals, parents = len(pdf.pages), pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
    moves: dict[tuple[int, int], Move] = {}
    for side in sides:
        sheet = pdf.add_blank_page(page_size=(side.size.width, side.size.height))
        first = side.placements[0].leaf.page.obj
        sheet.obj.Resources, sheet.obj.StructParents = first.Resources, first.StructParents
        sheet.obj.Tabs = Name.S
        content, tags, annotations = [], list[Any](), list[Any]()
        for placement in side.placements:
            page, shift = placement.leaf.page, placement.box.left - placement.leaf.box.left
            moves[page.obj.objgen] = (sheet, len(tags), shift)
            frame = f"q {clipping(placement.within or placement.box)} 1 0 0 1 {shift:.3f} 0 cm "
            content += [frame.encode(), _moved(pdf, page, len(tags), shift), b" Q "]
            tags += parents[int(page.obj.StructParents)].as_list()
            del parents[int(page.obj.StructParents)]
            for annotation in page.obj.get(Name.Annots, Array()).as_list():
                left, bottom, right, top = map(float, annotation.Rect.as_list())
                annotation.Rect = [left + shift, bottom, right + shift, top]
                annotations.append(annotation)
        parents[int(first.StructParents)] = pdf.make_indirect(Array(tags))
        content.append(f"/Artifact BMC {' '.join(drawn_marks(side))} EMC".encode())
        sheet.obj.Contents, sheet.obj.Annots = pdf.make_stream(b"".join(content)), annotations
    _follow(pdf.Root, moves)
    del pdf.pages[:originals]
    pdf.Root.ViewerPreferences.PrintScaling = Name("/None")
    pdf.Root.ViewerPreferences.Duplex = Name.DuplexFlipShortEdge
    return saved(pdf)


def _moved(pdf: pikepdf.Pdf, page: pikepdf.Page, offset: int, shift: float) -> bytes:
    """A pattern is fixed to its page, whatever moves the drawing, so each gets a copy that has moved too."""
    steps = pikepdf.parse_content_stream(page)
    for index, step in enumerate(steps):
        last = step.operands[-1] if step.operands else None
        if str(step.operator) == "BDC" and isinstance(last, Dictionary) and Name.MCID in last:
            last.MCID = int(last.MCID) + offset
        elif str(step.operator).lower() == "scn" and isinstance(last, Name):
            pattern, name = page.resources.Pattern[last], Name(f"{last}-{shift:.0f}")
            if isinstance(pattern, pikepdf.Stream):
                kept = {key: value for key, value in pattern.items() if key not in ("/Filter", "/Length")}
                copy: pikepdf.Object = pdf.make_stream(pattern.read_bytes(), Dictionary(kept))
            else:
                copy = Dictionary(dict(pattern.items()))
            *matrix, across, up = map(float, pattern.get("/Matrix", Array([1, 0, 0, 1, 0, 0])).as_list())
            copy.Matrix = [*matrix, across + shift, up]
            page.resources.Pattern[name] = copy
            steps[index] = pikepdf.ContentStreamInstruction([name], step.operator)
    return pikepdf.unparse_content_stream(steps)


def _follow(start: Any, moves: dict[tuple[int, int], Move]) -> None:
    """Point each tag, link and bookmark at the sheet to which its page went."""
    waiting: list[tuple[Any, int]] = [(start, 0)]
    seen: set[tuple[int, int]] = set()
    while waiting:
        thing, offset = waiting.pop()
        if not isinstance(thing, Dictionary | Array) or thing.objgen in moves or thing.objgen in seen:
            continue
        if thing.is_indirect:
            seen.add(thing.objgen)
        if isinstance(thing, Array):
            items = list(thing.as_list())
            if items and isinstance(items[0], Dictionary) and (move := moves.get(items[0].objgen)):
                thing[0] = move[0].obj
                if len(items) > 2 and items[1] == Name.XYZ:
                    thing[2] = float(items[2]) + move[2]
            waiting += [(item, offset) for item in items]
            continue
        if Name.Pg in thing and (move := moves.get(thing.Pg.objgen)):
            thing.Pg, offset = move[0].obj, move[1]
        if Name.MCID in thing:
            thing.MCID = int(thing.MCID) + offset
        if thing.get(Name.Type) == Name.StructElem and Name.K in thing:
            kids: list[Any] = list(thing.K.as_list()) if isinstance(thing.K, Array) else [thing.K]
            thing.K = [kid + offset if isinstance(kid, int) else kid for kid in kids]
        waiting += [
            (value, offset) for key, value in thing.items() if key not in ("/P", "/Pages", "/ParentTree")
        ]
