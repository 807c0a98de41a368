"""Joins tagged PDFs into one, and repeats pages, keeping the tags that screen readers follow."""

import io
from collections.abc import Mapping, Sequence
from contextlib import ExitStack

import pikepdf
from pikepdf import Name

from dicepress.press.placing import saved

_MARKS = {pikepdf.Operator(name) for name in ("BDC", "BMC", "EMC")}


def gathered(pdfs: Sequence[bytes], order: Sequence[int], bookmarks: Mapping[int, str]) -> bytes:
    """The pages of all the PDFs are numbered in one run, from 0. `order` lists each, once or more often.

    `bookmarks` gives a title to some of those numbers.
    """
    with ExitStack() as stack:
        whole, *others = (stack.enter_context(pikepdf.open(io.BytesIO(pdf))) for pdf in pdfs)
        for other in others:
            _append(whole, other)
        originals = list(whole.pages)
        places: dict[int, int] = {}
        untagged: dict[int, pikepdf.Object] = {}
        for place, number in enumerate(order):
            if places.setdefault(number, place) != place:
                if number not in untagged:
                    untagged[number] = _as_artifact(whole, originals[number])
                whole.pages.insert(place, _copy(whole, originals[number], untagged[number]))
        with whole.open_outline() as outline:
            outline.root[:] = [
                pikepdf.OutlineItem(title, places[number]) for number, title in bookmarks.items()
            ]
        return saved(whole)


def _append(whole: pikepdf.Pdf, other: pikepdf.Pdf) -> None:
    """Pages and annotations find their tags by number, so the newcomers' numbers move up past those in use."""
    root, first = whole.Root.StructTreeRoot, len(whole.pages)
    shift = len(root.ParentTree.Nums) // 2
    whole.pages.extend(other.pages)
    theirs = whole.copy_foreign(other.Root.StructTreeRoot)
    for page in whole.pages[first:]:
        page.obj.StructParents = int(page.obj.StructParents) + shift
        for annotation in page.obj.get(Name.Annots, pikepdf.Array()).as_list():
            if Name.StructParent in annotation:
                annotation.StructParent = int(annotation.StructParent) + shift
    for number, tags in pikepdf.NumberTree(theirs.ParentTree).items():
        root.ParentTree.Nums.extend(pikepdf.Array([number + shift, tags]).as_list())
    document = root.K[0]
    for element in theirs.K[0].K.as_list():
        element.P = document
        document.K.append(element)
    if Name.Names in other.Root and Name.Names in whole.Root:
        destinations = pikepdf.NameTree(whole.Root.Names.Dests)
        for name, destination in pikepdf.NameTree(other.Root.Names.Dests).items():
            if name not in destinations:
                destinations[name] = whole.copy_foreign(other.make_indirect(destination))


def _as_artifact(pdf: pikepdf.Pdf, page: pikepdf.Page) -> pikepdf.Object:
    """A tag belongs to one page, so a repeat has none, and a screen reader reads each page once."""
    drawing = [step for step in pikepdf.parse_content_stream(page) if step.operator not in _MARKS]
    return pdf.make_stream(b"/Artifact BMC\n" + pikepdf.unparse_content_stream(drawing) + b"\nEMC")


def _copy(pdf: pikepdf.Pdf, page: pikepdf.Page, contents: pikepdf.Object) -> pikepdf.Page:
    entries = {key: value for key, value in page.obj.items() if key not in ("/StructParents", "/Annots")}
    return pikepdf.Page(pdf.make_indirect(pikepdf.Dictionary(entries | {"/Contents": contents})))
