"""Turns a brew into plain Markdown: its blocks become callouts, and its styling goes.

It reads Homebrewery's V3 markup, with `{{blocks}}`, and the legacy markup that GM Binder shares, with `<div>`s.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dicepress.convert.brew_variables import with_values
from dicepress.diagnostics import Report, SourceFile
from dicepress.prose.dialects import BREW_BLOCK, BREW_TAGS, CODE_SPAN
from dicepress.prose.html_tags import Tag, tags_in
from dicepress.prose.secret_words import names_secret

_SPAN = re.compile(
    rf"{CODE_SPAN}|\{{\{{(?P<tags>{BREW_TAGS})(?: +(?P<words>(?:[^{{}}]|\{{[^{{}}]*\}})*))?\}}\}}"
)
_INJECTION = re.compile(rf"{CODE_SPAN}|(?:^|(?<=[)*_\]])) ?\{{(?P<tags>{BREW_TAGS})\}}")
_TYPOGRAPHY = re.compile(
    rf"{CODE_SPAN}|\[\^[^\]]*\]|\^\^(?P<sub>[^\s^|](?:[^^|]*[^\s^|])?)\^\^|\^(?P<sup>[^\s^|](?:[^^|]*[^\s^|])?)\^"
    r"|(?<!:):(?P<spaces>>+)"
)
_BREAK = re.compile(r" *\\(page|column)(?:break(?:Num)?)?\b *(?:\{.*\})? *")
_ALIGNMENT = re.compile(r"(?::-:|:-|-:) +")
_DELIMITER = re.compile(r" *\|?( *:?-+(\d+%-*)?:? *\|)+( *:?-+:? *)?$")
_CALLOUTS = {"note": "note", "descriptive": "read-aloud", "monster": "monster", "quote": "quote"}
_FURNITURE = {"pageNumber", "footnote", "toc", "watercolor", "watermark"}
_LEGACY_RULE = "___"


@dataclass(frozen=True)
class _OpenBlock:
    role: Literal["callout", "plain", "furniture"]
    is_div: bool


class BrewImporter:
    """Without `keeps_breaks`, the text flows: a brew's breaks suit its own paper and type, not ours."""

    def __init__(self, file: SourceFile, report: Report, keeps_breaks: bool = False) -> None:
        self.file, self.report, self.keeps_breaks = file, report, keeps_breaks
        self.line_number = 1
        self.title = ""
        self.written: list[str] = []
        self.blocks: list[_OpenBlock] = []
        self.is_after_break = False
        self.is_in_meanings = False

    def page(self) -> str:
        numbered = list(self._lines())
        texts = with_values([(is_code, line) for _, is_code, line in numbered])
        for (number, is_code, _), text in zip(numbered, texts, strict=True):
            self.line_number = number
            for line in text.split("\n"):
                if is_code:
                    self._write([line])
                else:
                    self._read(line)
        text = "\n".join(line.rstrip() if not line.strip("> \t") else line for line in self.written)
        heading = f"# {self.title}\n\n" if self.title and not re.search(r"(?m)^# ", text) else ""
        return heading + re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"

    def _lose(self, what: str, hint: str) -> None:
        self.report.add_once(
            "not-imported", self.file.at(self.line_number), f"not carried over: {what}", hint
        )

    def _lose_look(self, what: str = "colours, positions and other styling") -> None:
        self._lose(what, "the theme sets the look; docs/look.md shows how to change it")

    def _lose_furniture(self) -> None:
        self._lose("page numbers, footers, contents and watermarks", "dicepress sets its own")

    def _lines(self) -> Iterator[tuple[int, bool, str]]:
        """Each line with its number, and whether it is code. A brew's settings and CSS are taken out."""
        lines = self.file.text.split("\n")
        index, is_preamble = 0, True
        while index < len(lines):
            self.line_number = index + 1
            opening = re.match(r" *(?:```(?P<language>\w*)[^`]*$|(?P<style><style))", lines[index])
            if not opening:
                is_preamble = is_preamble and not lines[index].strip()
                yield index + 1, False, lines[index]
                index += 1
                continue
            if opening["style"]:
                closings = (i for i in range(index, len(lines)) if "</style>" in lines[i])
            else:
                closings = (i for i in range(index + 1, len(lines)) if lines[i].strip() == "```")
            end = next(closings, len(lines) - 1)
            if opening["style"] or (is_preamble and opening["language"] == "css"):
                self._lose_look("the brew's own CSS")
                if rest := lines[end].partition("</style>")[2]:
                    yield end + 1, False, rest
            elif is_preamble and opening["language"] == "metadata":
                titles = (
                    line.removeprefix("title:") for line in lines[index:end] if line.startswith("title:")
                )
                self.title = next(titles, "").strip("'\" ")
            elif end > index and not opening["language"] and not "".join(lines[index + 1 : end]).strip():
                # An empty code block was the legacy way to end a column.
                yield index + 1, False, "\\column"
            else:
                is_preamble = False
                yield from ((i + 1, True, lines[i]) for i in range(index, end + 1))
            index = end + 1

    def _write(self, lines: list[str]) -> None:
        if not any(block.role == "furniture" for block in self.blocks):
            marks = "> " * sum(block.role == "callout" for block in self.blocks)
            self.written += [marks + line for line in lines]

    def _read(self, line: str) -> None:
        if opening := BREW_BLOCK.match(line):
            self._open(set(re.split("[,;]", opening["tags"])), is_div=False)
        elif line.strip() == "}}" and any(not block.is_div for block in self.blocks):
            self._close(is_div=False)
        elif found := _BREAK.fullmatch(line):
            self._break(found[1])
        elif re.match(r" *</?div\b", line, re.IGNORECASE) or (self.blocks and "</div" in line.lower()):
            self._read_divs(line)
        else:
            self._read_text(line)

    def _read_divs(self, line: str) -> None:
        position = 0
        for tag in tags_in(line):
            if tag.name == "div":
                if words := line[position : tag.start].strip():
                    self._read_text(words)
                position = tag.end
                if tag.closes:
                    self._close(is_div=True)
                else:
                    self._open(_classes_of(tag), is_div=True)
        if words := line[position:].strip():
            self._read_text(words)

    def _open(self, tags: set[str], is_div: bool) -> None:
        if tags & _FURNITURE:
            self._lose_furniture()
            self.blocks.append(_OpenBlock("furniture", is_div))
            return
        kinds = (
            ["referee"] if _are_secret(tags) else [kind for name, kind in _CALLOUTS.items() if name in tags]
        )
        if any(not names_secret(tag) for tag in tags - {"", "wide", "frame", *_CALLOUTS}):
            self._lose_look()
        self._write([""])
        if "wide" in tags:
            self._write(["<!-- wide -->"])
        if kinds:
            self._write([f"> [!{kinds[0]}]"])
        self.blocks.append(_OpenBlock("callout" if kinds else "plain", is_div))

    def _close(self, is_div: bool) -> None:
        """A stray `</div>` must not end a `{{block}}`, which may be a secret."""
        depths = [depth for depth, block in enumerate(self.blocks) if block.is_div == is_div]
        if depths and (not is_div or depths[-1] == len(self.blocks) - 1):
            del self.blocks[depths[-1] :]
            self._write([""])

    def _break(self, kind: str) -> None:
        # Each of a brew's pages is read by itself, so a footer that was never closed ends here.
        if kind == "page":
            self.blocks = [block for block in self.blocks if block.role != "furniture"]
        if self.keeps_breaks:
            self._write(["", f"<!-- {kind} -->", ""])
            return
        self._lose("page and column breaks, so that the text flows", "import with --keep-breaks to keep them")
        self._write([""])
        self.is_after_break = True

    def _read_text(self, line: str) -> None:
        lines = self._converted(line)
        if self.is_after_break and "".join(lines).strip() and not self.blocks:
            self._mend_sentence(lines[0])
            self.is_after_break = False
        self._write(lines)

    def _mend_sentence(self, rest: str) -> None:
        """Authors cut a paragraph by hand where their column ends."""
        end = self._end_of_text()
        if end and rest[:1].islower() and re.fullmatch(r"[^#|>].*[\w,;]", self.written[end - 1].rstrip()):
            del self.written[end:]

    def _end_of_text(self) -> int:
        end = len(self.written)
        while end and not self.written[end - 1].strip():
            end -= 1
        return end

    def _converted(self, line: str) -> list[str]:
        if re.fullmatch(r" *:+ *", line) or not line.strip():
            self.is_in_meanings = False
            return [""]
        if "|" in line and _DELIMITER.match(line.strip()):
            return self._delimiter(line)
        if re.search(r"\$\[[^\]]*\]|:(fa[bsr]|df|ei|gi)_\w+:", line):
            self._lose("sums and icons, which are left as they were typed", "replace each with its text")
        if re.search(r"<\w[^<>]* style *=", line):
            self._lose_look()
        if alignment := _ALIGNMENT.match(line):
            self._lose_look()
            line = line[alignment.end() :]
        line = self._without_styling(line)
        if line.lstrip().startswith("|") and re.search(r"\^\||\|\|", line):
            self._lose("cells that span rows or columns", "each is now an ordinary cell")
            line = line.replace("^|", " |")
        term, is_defined, meaning = line.partition("::")
        if is_defined and term.count("`") % 2 == 0:
            return self._definition(_typeset(term.strip()), _typeset(meaning.strip()))
        line = _typeset(line)
        return self._legacy_box(line) if line.startswith(">") and not self.blocks else [line]

    def _without_styling(self, line: str) -> str:
        """Spans may hold spans, so the innermost go first."""
        while True:
            plainer = _SPAN.sub(self._span, line)
            if plainer == line:
                return _INJECTION.sub(self._span, line)
            line = plainer

    def _span(self, found: re.Match[str]) -> str:
        if found["ticks"]:
            return found[0]
        tags, words = set(re.split("[,;]", found["tags"])), found.groupdict().get("words") or ""
        if _are_secret(tags):
            return f"[!referee] {words}" if words else "{.secret}"
        if tags & _FURNITURE:
            self._lose_furniture()
            return ""
        self._lose_look()
        return words

    def _definition(self, term: str, meaning: str) -> list[str]:
        """`Term :: meaning` stays one line. A term with `::meaning` lines below it is a definition list."""
        above = self.written[-1].lstrip("> ") if self.written else ""
        is_under_term = bool(above) and not above.startswith(("#", "[!", "|")) and not above.endswith("  ")
        if not term and (self.is_in_meanings or is_under_term):
            self.is_in_meanings = True
            return [f": {meaning}"]
        return [f"{term} {meaning}  ".lstrip()]

    def _legacy_box(self, line: str) -> list[str]:
        """A quote is a stat block under a rule, a wide one under two, and a note if a small heading opens it."""
        if self.written and self.written[-1].startswith(">"):
            return [line]
        rules = 0
        end = self._end_of_text()
        while rules < 2 and end > rules and self.written[end - rules - 1].strip() == _LEGACY_RULE:
            rules += 1
        if rules:
            del self.written[end - rules :]
            return ["", *(["<!-- wide -->"] if rules == 2 else []), "> [!monster]", line]
        note = re.match(r"> *##### +(.*)", line)
        return [f"> [!note] {note[1]}"] if note else [line]

    def _delimiter(self, line: str) -> list[str]:
        """Markdown has one row of headers, so those stacked above it are joined to it."""
        above = self.written
        while len(above) > 1 and all(row.lstrip("> ").startswith("|") for row in above[-2:]):
            lower, upper = (above.pop().rstrip().removesuffix("|").split("|") for _ in range(2))
            upper += [""] * len(lower)
            pairs = zip(upper[1:], lower[1:], strict=False)
            cells = [" ".join(f"{top} {bottom}".split()) for top, bottom in pairs]
            above.append(f"{lower[0]}| {' | '.join(cells)} |")
        return [re.sub(r"\d+%", "-", line)]


def _classes_of(tag: Tag) -> set[str]:
    classes = set(tag.get("class").split())
    if tag.is_secret:
        classes.add("secret")
    if tag.get("style"):
        classes.add("style")
    return classes


def _are_secret(tags: set[str]) -> bool:
    """A tag with a colon is CSS, such as `overflow:hidden`."""
    return any(names_secret(tag) for tag in tags if ":" not in tag) or "display:none" in tags


def _typeset(line: str) -> str:
    def replace(found: re.Match[str]) -> str:
        if found.lastgroup in ("sub", "sup"):
            return f"<{found.lastgroup}>{found[found.lastgroup]}</{found.lastgroup}>"
        return "&nbsp;" * len(found["spaces"]) if found["spaces"] else found[0]

    return _TYPOGRAPHY.sub(replace, line)
