"""Turns a Homebrewery V3 brew into plain Markdown: its blocks become callouts, and its styling goes."""

import re
from collections.abc import Iterator

from dicepress.diagnostics import Report, SourceFile

_TAG = r"""[\w#%().-]+(?::(?:"[^"]*"|[^\s,{}"]+))?|[\w-]+=(?:"[^"]*"|[^\s,{}]+)"""
_TAGS = rf"(?:(?:{_TAG})(?:[,;](?:{_TAG}))*)?"
_BLOCK = re.compile(rf" *\{{\{{({_TAGS}) *$")
_CODE = r"(?P<code>`+[^`]*`+)"
_SPAN = re.compile(rf"{_CODE}|\{{\{{(?P<tags>{_TAGS})(?: +(?P<words>(?:[^{{}}]|\{{[^{{}}]*\}})*))?\}}\}}")
_INJECTION = re.compile(rf"{_CODE}|(?:^|(?<=[)*_\]])) ?\{{(?P<tags>{_TAGS})\}}")
_CALLOUTS = {"note": "note", "descriptive": "read-aloud", "monster": "monster", "quote": "quote"}
_FURNITURE = {"pageNumber", "footnote", "toc", "watercolor", "watermark"}
_DELIMITER = re.compile(r" *\|?( *:?-+(\d+%-*)?:? *\|)+( *:?-+:? *)?$")


class BrewImporter:
    def __init__(self, file: SourceFile, report: Report) -> None:
        self.file, self.report = file, report
        self.line = 1
        self.title = ""

    def page(self) -> str:
        lines: list[str] = []
        blocks: list[str] = []
        for is_code, line in self._lines():
            before = "> " * blocks.count("callout")
            opening = None if is_code else _BLOCK.match(line)
            if opening:
                role, written = self._open(set(re.split("[,;]", opening[1])))
                blocks.append(role)
                lines += [before, *(before + own for own in written)]
            elif blocks and not is_code and line.strip() == "}}":
                blocks.pop()
                lines.append("> " * blocks.count("callout"))
            elif "furniture" not in blocks:
                lines += [before + own for own in ([line] if is_code else self._converted(line, lines))]
        text = "\n".join(line.rstrip() if not line.strip("> \t") else line for line in lines)
        heading = f"# {self.title}\n\n" if self.title and not re.search(r"(?m)^# ", text) else ""
        return heading + re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"

    def _lose(
        self, what: str, hint: str = "the theme sets the look; docs/templates.md shows how to change it"
    ) -> None:
        self.report.add_once("not-imported", self.file.at(self.line), f"not carried over: {what}", hint)

    def _lines(self) -> Iterator[tuple[bool, str]]:
        """Each line, and whether it is code. The blocks of settings and CSS that open a brew are taken out."""
        fence, is_preamble = "", True
        for number, line in enumerate(self.file.text.split("\n"), 1):
            self.line = number
            if opening := re.match(r" *(?:```(\w*)[^`]*$|(<style))", line) if not fence else None:
                fence = (
                    "style"
                    if opening[2]
                    else opening[1]
                    if is_preamble and opening[1] in ("css", "metadata")
                    else "code"
                )
                if fence in ("css", "style"):
                    self._lose("the brew's own CSS")
            else:
                is_preamble &= bool(fence) or not line.strip()
            if fence == "metadata" and (title := re.match(r"title: *(.*)", line)):
                self.title = title[1].strip("'\" ")
            if fence in ("", "code"):
                yield bool(fence), line
            if "</style>" in line if fence == "style" else not opening and line.strip() == "```":
                fence = ""

    def _open(self, tags: set[str]) -> tuple[str, list[str]]:
        if tags & _FURNITURE:
            self._lose("page numbers, footers, contents and watermarks", "dicepress sets its own")
            return "furniture", []
        kind = next((kind for name, kind in _CALLOUTS.items() if name in tags), "")
        if tags - {"", "wide", "frame", *_CALLOUTS}:
            self._lose("colours, positions and other styling")
        written = ["<!-- wide -->"] * ("wide" in tags) + [f"> [!{kind}]"] * bool(kind)
        return "callout" if kind else "plain", written

    def _converted(self, line: str, above: list[str]) -> list[str]:
        if found := re.fullmatch(r"\\(page|column)(break)?\b *(\{.*\})? *", line):
            return ["", f"<!-- {found[1]} -->", ""]
        if re.fullmatch(r" *:+ *", line):
            return [""]
        if "|" in line and _DELIMITER.match(line.strip()):
            return self._delimiter(line, above)
        if re.search(r"!\[[^\]]*\]\(https?:", line):
            self._lose(
                "images on the web",
                "a build never uses the network; save each in the project, and change its path",
            )
        if re.search(r"\$\[[^\]]*\]|:(fa[bsr]|df|ei|gi)_\w+:", line):
            self._lose("variables and icons, which are left as they were typed", "replace each with its text")
        while line != (line := _SPAN.sub(self._span, line)):
            pass
        line = _INJECTION.sub(self._span, line)
        if line.lstrip().startswith("|") and re.search(r"\^\||\|\|", line):
            self._lose("cells that span rows or columns", "each is now an ordinary cell")
            line = line.replace("^|", " |")
        term, is_defined, meaning = line.partition("::")
        if is_defined and term.count("`") % 2 == 0:
            return [f"{term.strip()} {meaning.strip()}  ".lstrip()]
        return [line]

    def _span(self, found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        if _FURNITURE & set(re.split("[,;]", found["tags"])):
            self._lose("page numbers, footers, contents and watermarks", "dicepress sets its own")
            return ""
        self._lose("colours, positions and other styling")
        return found.groupdict().get("words") or ""

    def _delimiter(self, line: str, above: list[str]) -> list[str]:
        """Markdown has one row of headers, so those stacked above it are joined to it."""
        while len(above) > 1 and all(own.lstrip("> ").startswith("|") for own in above[-2:]):
            lower, upper = (above.pop().rstrip().removesuffix("|").split("|") for _ in range(2))
            upper += [""] * len(lower)
            cells = [
                " ".join(f"{top} {bottom}".split()) for top, bottom in zip(upper[1:], lower[1:], strict=False)
            ]
            above.append(f"{lower[0]}| {' | '.join(cells)} |")
        return [re.sub(r"\d+%", "-", line)]
