"""What Jekyll, MkDocs and Obsidian's plug-ins add to Markdown, and what is kept of each."""

import re

from dicepress.diagnostics import Report, Span
from dicepress.prose.lines import Line

_ATTRIBUTE = r"""(?:[.#][\w-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s"'{}]+))"""
ATTRIBUTES = rf"\{{(?::[^{{}}\n]*| *{_ATTRIBUTE}(?: +{_ATTRIBUTE})* *)\}}"
"""kramdown's `{: .class }`, and MkDocs's `{ #id width="300" }`."""
ADMONITION = re.compile(
    r""" {0,3}(?:(?:!!!|\?\?\?\+?) +(?P<kind>[\w-]+)[\w -]*?|===(?= +"))(?: +"(?P<title>.*)")? *$"""
)
CONTENTS = re.compile(r" *(\{: ?toc ?\}|\[TOC\]|\[\[_TOC_\]\]) *$")
PLUG_IN_BLOCKS = (
    "dataview",
    "dataviewjs",
    "mermaid",
    "query",
    "base",
    "statblock",
    "leaflet",
    "tasks",
    "button",
)
ATTACHMENT = re.compile(r"\.(pdf|mp[34]|wav|ogg|m4a|webm|mov|canvas|excalidraw|base)(#.*)?$", re.IGNORECASE)

_LIQUID = re.compile(
    r"\{%-? *(?:link|post_url) +(?P<link>[^\s%]+) *-?%\}"
    r"""|\{\{ *["'](?P<path>[^"'\n]*)["'] *\| *(?:relative_url|absolute_url|prepend: *site\.\w+) *\}\}"""
    r"|(?P<silent>\{\{ *site\.(?:base)?url *\}\}|\{%-? *raw *-?%\}(?=\s*[{`]|\n|$)|\{%-? *endraw *-?%\})"
    r"|\{%-? *(?:include\w*|assign|(?:end)?(?:if|unless|for|capture|highlight|case)|else|elsif|when)\b[^%\n]{0,300}%\}"
    r"|\{\{-? *(?:site|page|include)\.[^{}\n]{0,200}\}\}"
    r"|(?P<code>`[^`]*`)"
)
_HOMEBREWERY = re.compile(r"\\(?:page|column) *|\{\{[a-zA-Z][^\s{}]* *")
_DICE_ROLLER = re.compile(
    r"dice(?:[+-]|-mod)?: *(?:(?P<times>\d*d?\d*) *\[\[(?P<note>[^\]]+)\]\].*|(?P<dice>[^|]+).*)"
)


def id_in(attributes: str) -> str:
    found = re.search(r"""(?:[\s{:]#|\s(?:id|name)=["']?)([\w-]+)""", attributes)
    return found[1] if found else ""


def unsupported(what: str, outcome: str, span: Span, report: Report) -> None:
    """One warning a file, at the first use."""
    hint = "write what it stands for as plain Markdown"
    report.add_once("unsupported-markup", span, f"dicepress cannot run {what}, so {outcome}", hint)


def notice_homebrewery(lines: list[Line], report: Report) -> None:
    """A brew is known by a line that is only a break, or only the opening of a block."""
    for line in lines:
        if _HOMEBREWERY.fullmatch(line.text):
            message = "this looks like Homebrewery's markup, which is printed as it is written"
            hint = "convert the file with `dicepress import`, and build what that writes"
            report.add_once("unsupported-markup", line.span, message, hint)


def without_liquid(text: str, span: Span, report: Report) -> str:
    def replace(found: re.Match[str]) -> str:
        if not found.lastgroup:
            unsupported("Liquid tags", "those in this file are left out", span.find(found[0]), report)
        return f"/{found['link']}" if found["link"] else found["path"] or found["code"] or ""

    return _LIQUID.sub(replace, text) if "{" in text else text


def dice_roller(code: str) -> str | None:
    """The Markdown for a Dice Roller code span: its dice, or a link to its table."""
    if not (found := _DICE_ROLLER.fullmatch(code)):
        return None
    if found["dice"]:
        return found["dice"].strip().replace("*", "×")
    times = found["times"].removesuffix("d")
    return f"{times + ' × ' if times not in ('', '1') else ''}[[{found['note']}]]"
