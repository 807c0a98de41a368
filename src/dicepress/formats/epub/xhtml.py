"""A tree of HTML as the XML that an EPUB needs."""

from collections.abc import Mapping
from urllib.parse import urlsplit
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

SVG = "http://www.w3.org/2000/svg"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"


def has_drawing(page: Element) -> bool:
    return page.find(f".//{{{SVG}}}svg") is not None


def relink(page: Element, file_names: Mapping[str, str]) -> None:
    for element in page.iter():
        for attribute in ("href", _XLINK_HREF):
            address = urlsplit(element.get(attribute, ""))
            if not address.scheme and address.path in file_names:
                element.set(attribute, address._replace(path=file_names[address.path]).geturl())


def serialised(page: Element) -> bytes:
    """Reading systems expect default namespaces, where ElementTree would give each a prefix."""
    root = _unprefixed(page)
    root.set("xmlns", "http://www.w3.org/1999/xhtml")
    root.set("xmlns:epub", "http://www.idpf.org/2007/ops")
    root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    root.set("xml:lang", root.get("lang", "en"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE html>\n{ElementTree.tostring(root, "unicode")}'.encode()


def _unprefixed(element: Element) -> Element:
    if not isinstance(element.tag, str):
        return element
    attributes = {
        "xlink:href" if name == _XLINK_HREF else name: value
        for name, value in element.items()
        if "xmlns" not in name
    }
    copy = Element(element.tag.removeprefix(f"{{{SVG}}}"), attributes)
    if copy.tag == "svg":
        copy.set("xmlns", SVG)
    copy.text, copy.tail = element.text, element.tail
    copy.extend(_unprefixed(child) for child in element)
    return copy
