"""Makes an SVG print as a browser draws it, and takes out the layers that its author has hidden."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

HTML_LABELS = "has lettering in HTML, which cannot be printed"
FLOWED_TEXT = "has flowed text, which only Inkscape draws"
LINKED_PICTURE = "shows a picture that is in another file"
REMEDIES = {
    HTML_LABELS: "export it as a PNG, or with plain SVG labels (in Mermaid, htmlLabels: false)",
    FLOWED_TEXT: "in Inkscape, select it and choose Text, Convert to Text",
    LINKED_PICTURE: "embed that picture in the SVG, or export the whole as a PNG",
}
_BEYOND_THE_ENGINE = ("textPath", "filter", "mask")
_STYLES_BEYOND_THE_ENGINE = {
    "paint-order": r"stroke.*",
    "mix-blend-mode": r"(?!normal).+",
    "writing-mode": r"tb.*|vertical.*",
}
_SHORTHAND = re.compile(
    r"(?P<before>(?:[a-z-]+\s+|[1-9]00\s+)*)(?P<size>[\d.]+(?:[a-z]+|%))(?:\s*/\s*\S+)?\s+(?P<family>.+)",
    re.DOTALL,
)
Styles = dict[Element, dict[str, str]]


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def as_shown(root: Element) -> None:
    """Cut an SVG down to what is seen, with each `font` written out, which the layout engine cannot read."""
    styles = _styles_in(root)
    for element in root.iter():
        if name_of(element) == "switch":
            element[:] = [child for child in element if _is_chosen(child)][:1]
            element.tag = element.tag.replace("switch", "g")
        elif name_of(element) == "style" and element.text:
            element.text = re.sub(r"(?<![\w.#-])font\s*:[^;{}]*;?", "", element.text)
        if font := _SHORTHAND.fullmatch(styles[element].get("font", "")):
            own = (
                f"{name}:{value}" for name, value in (_longhands(font) | _after_font(styles[element])).items()
            )
            element.set("style", ";".join(own))
    used = {name for element in root.iter() for name in _references_in(element)}
    waiting = [(root, True)]
    while waiting:
        parent, is_visible = waiting.pop()
        for child in list(parent):
            style = styles[child]
            is_seen = style.get("visibility", "visible" if is_visible else "hidden") not in (
                "hidden",
                "collapse",
            )
            is_off = style.get("display") == "none" or re.fullmatch(r"0(\.0*)?%?", style.get("opacity", ""))
            has_seen_part = (
                any(styles[inner].get("visibility") == "visible" for inner in child.iter())
                if not is_seen
                else True
            )
            if name_of(child) != "style" and (is_off or not has_seen_part):
                _hollow(child, used)
            else:
                waiting.append((child, is_seen))


def _hollow(hidden: Element, used: set[str]) -> None:
    """All that stays of a hidden part is what the visible parts borrow from it."""
    kept, waiting = [], list(hidden)
    while waiting:
        inner = waiting.pop()
        if inner.get("id") in used or name_of(inner) == "style":
            kept.append(inner)
        else:
            waiting += inner
    tail, hidden.tag = hidden.tail, hidden.tag.removesuffix(name_of(hidden)) + "defs"
    hidden.clear()
    hidden[:], hidden.tail = kept, tail


def _references_in(element: Element) -> Iterator[str]:
    for name, value in element.attrib.items():
        yield from [value[1:]] if name.endswith("href") else re.findall(r"url\(\s*['\"]?#([^)'\"]+)", value)
    if name_of(element) == "style":
        yield from re.findall(r"url\(\s*['\"]?#([^)'\"]+)", element.text or "")


def _is_chosen(option: Element) -> bool:
    """Drawing programs put a plain version after the one that they prefer."""
    return name_of(option) != "foreignObject" and "requiredExtensions" not in option.attrib


def _longhands(font: re.Match[str]) -> dict[str, str]:
    words = font["before"].split()
    weight = next((word for word in words if word.isdigit() or word.startswith("bold")), "normal")
    slant = next((word for word in words if word in ("italic", "oblique")), "normal")
    return {
        "font-style": slant,
        "font-weight": weight,
        "font-size": font["size"],
        "font-family": font["family"],
    }


def _after_font(style: dict[str, str]) -> dict[str, str]:
    """The rest of a style, but for those parts of the font that the shorthand has overruled."""
    names = list(style)
    overruled = {name for name in names[: names.index("font") + 1] if name.startswith("font")}
    return {name: value for name, value in style.items() if name not in overruled}


def _styles_in(root: Element) -> Styles:
    """What is declared for each element, weakest first: as attributes, in style sheets, and in its own style."""
    matcher = cssselect2.Matcher()
    sheets = (element.text or "" for element in root.iter() if name_of(element) == "style")
    for rule in tinycss2.parse_stylesheet("\n".join(sheets)):
        if rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # A browser passes over it too.
            for selector in selectors:
                matcher.add_selector(selector, rule.content)
    styles: Styles = defaultdict(dict)
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        names = ("display", "visibility", "opacity", *_STYLES_BEYOND_THE_ENGINE)
        style = styles[element] = {
            name: element.attrib[name].strip() for name in names if name in element.attrib
        }
        matched = (match[-1] for match in matcher.match(wrapper) if not match[2])
        for block in (*matched, element.get("style", "")):
            for name, value in _declarations(block):
                style.pop(name, None)
                style[name] = value
    return styles


def _declarations(block: Any) -> Iterator[tuple[str, str]]:
    for item in tinycss2.parse_blocks_contents(block) if block else ():
        if item.type == "declaration":
            yield item.lower_name, tinycss2.serialize(item.value).strip()


def what_is_lost(shown: Element) -> str:
    """What would be missing from it in print, to follow its name in a sentence."""
    for element in shown.iter():
        name = name_of(element)
        if name in ("foreignObject", "flowRoot") and "".join(element.itertext()).strip():
            return HTML_LABELS if name == "foreignObject" else FLOWED_TEXT
        addresses = (value for key, value in element.attrib.items() if key.endswith("href"))
        if name == "image" and any(address and not address.startswith("data:") for address in addresses):
            return LINKED_PICTURE
    return ""


def needs_pixels(shown: Element) -> bool:
    """Whether it uses something that the layout engine would draw wrongly, or not at all."""
    return any(name_of(element) in _BEYOND_THE_ENGINE for element in shown.iter()) or any(
        re.fullmatch(pattern, style.get(name, ""))
        for style in _styles_in(shown).values()
        for name, pattern in _STYLES_BEYOND_THE_ENGINE.items()
    )
