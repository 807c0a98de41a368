"""Reads print-shop profiles, which are data in templates/shops/."""

from typing import Any

from dicepress.diagnostics import choose_from
from dicepress.publication import options as types
from dicepress.publication.lengths import read_length
from dicepress.publication.options import Option, ValueType, read_options
from dicepress.publication.publication import Publication
from dicepress.publication.shared import COLOR, COLOUR, ICC, SHOP, SPACE
from dicepress.publication.shops import Shop
from dicepress.source.files import Folder, bundled
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml


def _read_inner_margins(node: Node, reader: Reader) -> tuple[tuple[int, float], ...]:
    bands = ((reader.integer(pages), read_length(margin, reader)) for pages, margin in reader.pairs(node))
    return tuple(sorted((pages, margin) for pages, margin in bands if pages and margin))


def _read_multiples(node: Node, reader: Reader) -> tuple[tuple[float, int], ...]:
    bands = (
        (read_length(width, reader), reader.integer(count, least=1)) for width, count in reader.pairs(node)
    )
    return tuple(sorted((width, count) for width, count in bands if width and count))


_WHOLE = ValueType(lambda node, reader: reader.integer(node, least=0), {})
PROFILE_OPTIONS: tuple[Option[Any], ...] = (
    Option("bleed", types.LENGTH, 0.0, "How far the art runs past the trim."),
    Option("spine_bleed", types.FLAG, True, "Whether a page bleeds at the spine too."),
    Option("safe", types.LENGTH, 0.0, "How far text keeps from the trim."),
    Option("gutter", types.LENGTH, 0.0, "What is added to that at the spine."),
    Option(
        "inner_margins",
        ValueType(_read_inner_margins, {}),
        (),
        "The margin at the spine, up to so many pages.",
    ),
    Option("ppi", _WHOLE, 0, "The least resolution of a picture."),
    Option("multiple", _WHOLE, 0, "The pages inside the cover are a multiple of this."),
    Option("multiples", ValueType(_read_multiples, {}), (), "Another multiple for pages up to so wide."),
    Option("least_pages", _WHOLE, 0, "The fewest pages that it binds."),
    Option("most_pages", _WHOLE, 0, "The most pages that it binds."),
    Option("blank_last_page", types.FLAG, False, "Whether the printer needs the last page."),
    Option("cover_apart", types.FLAG, False, "Whether the cover is a file of its own."),
    Option("stitched_up_to", _WHOLE, 0, "A book of so few pages has no spine."),
    Option("page_thickness", types.LENGTH, 0.0, "What each page adds to the spine."),
    Option("spine_extra", types.LENGTH, 0.0, "What the cover adds to the spine."),
    Option("spine_by_template", types.FLAG, False, "Whether only the shop can say how wide the spine is."),
    Option("lettered_from", _WHOLE, 0, "The fewest pages for lettering on the spine."),
    Option("barcode", types.size_among({}), None, "The box that the back cover keeps for a barcode."),
    Option("interleave", types.FLAG, False, "Whether a deck is one file, with each back before its face."),
    Option("colour", SPACE, "rgb", "The colours of its files."),
    Option("ink_limit", _WHOLE, 400, "The most ink at one point, in per cent."),
    Option("pdfx", types.number_among(2001, 2003), 2001, "The year of the PDF/X-1a that it asks for."),
    Option("flatten", types.FLAG, False, "Whether even an RGB file must have no transparency."),
)
PROFILE_KEYS = tuple(option.name for option in PROFILE_OPTIONS)


def load_shop(publication: Publication, folder: Folder, reader: Reader) -> Shop | None:
    """A project's profile is laid over the bundled one of its name, or the one that it `extends`."""
    if not (name := publication[SHOP]):
        for option in (COLOUR, COLOR, ICC):
            if publication.has(option.name) and publication[option] != "rgb":
                message = f"`{option.name}:` is for a shop's files, and '{publication.name}' has no shop"
                hint = "add `shop: drivethru`, say, or a profile of your own"
                reader.report.add("ignored-layout", publication.span_of(option.name), message, hint)
        return None
    section = publication.format.shop_section
    layers = _layers(name, folder, reader, [])
    sections = [found for layer in layers if (found := reader.mapping(layer.get(section), PROFILE_KEYS))]
    if not sections:
        if layers:
            hint = f"choose another shop, or add a {section}: section in templates/shops/{name.text}.yaml"
            reader.reject(name, f"the profile '{name.text}' has nothing for {section}", hint)
        return None
    merged = sections[0]
    for base in sections[1:]:
        merged = merged.over(base)
    values = read_options(PROFILE_OPTIONS, merged, reader)
    narrow = (count for width, count in values.pop("multiples") if publication.trim.width <= width + 0.5)
    values["multiple"] = next(narrow, values["multiple"])
    if publication[ICC] and values["colour"] == "rgb":
        values["colour"] = "cmyk"
    values["colour"] = publication[COLOUR] or publication[COLOR] or values["colour"]
    return Shop(name.text.lower(), **values)


def _layers(name: Scalar, folder: Folder, reader: Reader, above: list[str]) -> list[Mapping]:
    paths = [
        path for root in (folder.root, bundled()) for path in sorted(root.glob("templates/shops/*.yaml"))
    ]
    named = [path for path in paths if path.stem.lower() == name.text.lower()]
    if not named:
        hint = choose_from(name.text, sorted({path.stem for path in paths}))
        reader.reject(name, f"there is no shop profile '{name.text}'", hint)
    layers: list[Mapping] = []
    for path in named:
        file = folder.read(path, reader.report)
        documents = read_yaml(file.whole, reader.report) if file else None
        if layer := reader.mapping(documents[0] if documents else None, ("extends", "books", "cards")):
            layers.append(layer)
            if (base := reader.scalar(layer.get("extends"))) and base.text not in (*above, name.text):
                layers += _layers(base, folder, reader, [*above, name.text])
    return layers
