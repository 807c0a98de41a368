"""The loop that reads lines as blocks, and what its rules share. `rules.RULES` lists the rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property

from dicepress.diagnostics import Report, Span
from dicepress.prose import dialects, secrets
from dicepress.prose.directives import apply_directives
from dicepress.prose.inline import InlineContext, is_too_long, parse_inline
from dicepress.prose.lines import SourceLine, span_of
from dicepress.prose.links import label_key
from dicepress.prose.secret_words import is_plain_secret
from dicepress.prose.secrets import SECRET, OpenSecret
from dicepress.prose.tree import (
    Block,
    Embed,
    Figure,
    Heading,
    Image,
    IndexMark,
    Inline,
    Inset,
    Item,
    ItemList,
    Paragraph,
    Quote,
    Reference,
    Styled,
    is_secret,
)

MAX_DEPTH = 24
BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9][\w-]*)\s*$")
ATTRIBUTES_LINE = re.compile(rf" {{0,3}}(?!\{{: ?toc ?\}}){dialects.ATTRIBUTES} *$")

_ANCHOR = re.compile(r"""<(?:a|span) +(?:[^<>]* )?(?:id|name)=["']?([\w-]+)|\]\{ *#([\w-]+)""")
_HEADING_END = re.compile(rf" ?{dialects.ATTRIBUTES}$| \{{-\}}$| \{{#(?P<id>\S+)\}}$")
"""Google Docs keeps a heading's punctuation in its id."""
_EXPORTED_LINK = re.compile(r"\[([^\[\]\n]+)\]\((?:#\S+|\S+%20[0-9a-f]{32}(?:_all)?\.(?:md|csv))\)\s*")


@dataclass(eq=False)
class Container:
    """The lines of a file, a quote or a list item, and what the rules have learnt of them."""

    lines: list[SourceLine]
    unclosed: set[str] = field(default_factory=set)
    """Closing marks that the rest of the lines are known to lack, so that none is sought twice."""
    box_ends: dict[int, int | None] = field(default_factory=dict)
    """For each line that is known to open a box such as `:::`, the line that closes it."""
    html: object = None
    """The lines as `raw_html` has tokenised them."""

    def line_with(self, closer: str, start: int) -> int | None:
        """The index of the first line, from `start` on, in which the pattern `closer` is found."""
        if closer not in self.unclosed:
            pattern = re.compile(closer)
            for index in range(start, len(self.lines)):
                if pattern.search(self.lines[index].text):
                    return index
            self.unclosed.add(closer)
        return None


Found = tuple[list[Block], int] | None
"""The blocks that start at a line, and the index of the line after them."""


@dataclass(frozen=True)
class BlockRule:
    """`read` is tried on a line that starts with one of `initials` (if any are given) and matches `opening`.

    A line that matches `interrupts` ends the paragraph above it.
    """

    read: Callable[["BlockReader", Container, int, re.Match[str]], Found]
    initials: str
    opening: re.Pattern[str]
    interrupts: re.Pattern[str] | None


class BlockReader:
    """One that `skims` parses no inline text: it only gathers the link definitions."""

    def __init__(
        self, rules: tuple[BlockRule, ...], text: str, context: InlineContext, skims: bool = False
    ) -> None:
        self.rules, self.text, self.context, self.skims = rules, text, context, skims
        self.report: Report = context.report
        self.footnotes: dict[str, list[Item]] = {}
        self.contents: list[ItemList] = []
        self.secret_notes: set[Span] = set()
        """The footnotes that are written inside a secret."""
        self.depth = 0
        self.is_in_secret = False
        self._by_initial: dict[str, tuple[BlockRule, ...]] = {}

    @cached_property
    def cited_labels(self) -> tuple[set[str], set[str]]:
        """The labels that the text has in brackets, and those of them that can only be links: `[words][label]`."""
        bracketed = re.findall(r"(?:(?<=(\]))|)\[((?:\\.|[^\[\]\\])++)\](?!:)(?=(\[\])?)", self.text)
        certain = {label_key(label) for before, label, after in bracketed if before or after}
        return {label_key(label) for _, label, _ in bracketed}, certain

    def rules_for(self, line: SourceLine) -> Sequence[BlockRule]:
        initial = line.text.lstrip(" ")[:1]
        if initial not in self._by_initial:
            self._by_initial[initial] = tuple(
                rule for rule in self.rules if not rule.initials or initial in rule.initials
            )
        return self._by_initial[initial]

    def interrupts(self, line: SourceLine) -> bool:
        """Whether this line ends the paragraph above it."""
        if any(rule.interrupts and rule.interrupts.match(line.text) for rule in self.rules_for(line)):
            return True
        return "{" in line.text and bool(ATTRIBUTES_LINE.match(line.text))

    def blocks(self, lines: list[SourceLine], are_secret: bool = False) -> list[Block]:
        """All that a file, a quote or a note holds."""
        with self.inside_secret() if are_secret else nullcontext():
            found = self.read(lines)[0]
        return self.finish(found, span_of(lines, 0, len(lines))) if lines else []

    @contextmanager
    def inside_secret(self) -> Iterator[None]:
        was_in_secret, self.is_in_secret = self.is_in_secret, True
        yield
        self.is_in_secret = was_in_secret

    def finish(self, blocks: list[Block], within: Span) -> list[Block]:
        """Settle what the secrets and the directives among a container's blocks apply to."""
        if any(isinstance(block, OpenSecret) for block in blocks):
            blocks = secrets.close_secrets(blocks, within, self.depth > 0, self.report)
        return apply_directives(blocks, self.report)

    def read(self, lines: list[SourceLine]) -> tuple[list[Block], bool]:
        """The blocks, not yet finished, and whether a blank line parts any two of them."""
        if self.depth >= MAX_DEPTH and lines:
            return [
                self.too_deep("\n".join(line.text for line in lines), span_of(lines, 0, len(lines)))
            ], False
        self.depth += 1
        # A rule may put back what is left of a line, so the caller's list is not used.
        container = Container(list(lines))
        lines = container.lines
        found: list[Block] = []
        index, is_spaced = 0, False
        while index < len(lines):
            line = lines[index]
            if line.is_blank:
                index += 1
            elif found and "^" in line.text and (named := BLOCK_ID.match(line.text.strip())):
                found[-1], index = replace(found[-1], id=named[1]), index + 1
            elif "{" in line.text and ATTRIBUTES_LINE.match(line.text):
                self._attribute(found, line, is_after=index > 0 and not lines[index - 1].is_blank)
                index += 1
            else:
                is_spaced |= bool(found) and lines[index - 1].is_blank
                new, index = self._read_one(container, index)
                found += new
        self.depth -= 1
        return found, is_spaced

    def too_deep(self, text: str, span: Span) -> Block:
        """What is left unread could hold a secret, so even a draft for players must not print it."""
        message = f"lists and quotes here are nested more than {MAX_DEPTH} deep"
        self.report.add("limit-exceeded", span, message, "flatten them")
        unread = Paragraph(span, [text])
        return Quote(span, [unread], SECRET) if secrets.marker_in(text) else unread

    def _read_one(self, container: Container, index: int) -> tuple[list[Block], int]:
        line = container.lines[index]
        for rule in self.rules_for(line):
            if (opening := rule.opening.match(line.text)) and (
                found := rule.read(self, container, index, opening)
            ):
                return found
        raise AssertionError("the last rule reads any line")

    def _attribute(self, found: list[Block], line: SourceLine, is_after: bool) -> None:
        """kramdown's `{: .class #id }` is for the block that it touches."""
        if found and (named := dialects.id_in(line.text)):
            found[-1] = replace(found[-1], id=named)
        is_plain = any(map(is_plain_secret, secrets.classes_in(line.text)))
        if secrets.attributes_mark_secret(line.text) and self.report.doubt(
            secrets.doubt_about(line.text, line.span, is_plain)
        ):
            inside = [found.pop()] if found and is_after else []
            span = inside[0].span.to(line.span) if inside else line.span
            found.append(OpenSecret(span, secrets.closed(inside), SECRET, is_loose=True))

    def inlines(self, words: SourceLine) -> list[Inline]:
        return [words.text] if self.skims else parse_inline(words.text, words.span, self.context)

    def _first_marker(
        self, markers: Iterable[secrets.Marker], words: SourceLine, has_clear_end: bool
    ) -> secrets.Marker | None:
        """The first that hides anything. The caller must hide what it marks."""
        for marker in () if self.skims else markers:
            if marker.is_speaker and secrets.is_example_of_play(words.span):
                continue
            doubt = secrets.doubt_about(marker.written, words.span.find(marker.written), marker.is_plain)
            if (marker.is_plain and has_clear_end) or self.report.doubt(doubt):
                is_too_long(words.text, words.span, self.report)
                return marker
        return None

    def paragraphs(self, words: SourceLine, labels: bool = True, is_cell: bool = False) -> list[Block]:
        """A paragraph, or its public start and then its secret."""
        if self.depth == 1 and not is_cell and _is_link_to_secret(words.text):
            self.report.secret(words.span, "it is a link to a secret")
            return [Quote(words.span, [self._paragraph(words)], SECRET)]
        markers = secrets.markers_in(words.text, labels and not self.is_in_secret)
        if not (marker := self._first_marker(markers, words, has_clear_end=is_cell)):
            return [self._paragraph(words)]
        before, after = words.text[: marker.start].rstrip(), secrets.secret_words_after(marker, words.text)
        says_more = re.search(r"\w", secrets.without_comments(after))
        # A plain marker that comes last may be that of a heading which a slip has broken.
        is_title_only = marker.is_plain and bool(before) and not marker.hides_all and not says_more
        if marker.hides_all or not says_more or not secrets.without_comments(before).strip():
            gap = " " if after[:1].isalnum() else ""
            before, after = "", f"{before}{gap}{after}"
        public = [self._paragraph(words.part(0, len(before)))] if before else []
        start = words.span.find(marker.written).start if before else words.span.start
        span = Span(words.span.file, start, words.span.end)
        has_words = re.search(r"\w", secrets.without_comments(after))
        inside = [standing_alone(self._paragraph(SourceLine(after, span)))] if has_words else []
        secret = OpenSecret(
            span, inside, SECRET, is_loose=True, closer=marker.closer, is_title_only=is_title_only
        )
        return [*public, secret]

    def _paragraph(self, words: SourceLine) -> Paragraph:
        anchor = _ANCHOR.search(words.text) if "<" in words.text or "{" in words.text else None
        return Paragraph(words.span, self.inlines(words), id=anchor[1] or anchor[2] if anchor else "")

    def cell(self, words: SourceLine, labels: bool = True) -> Paragraph:
        blocks = self.paragraphs(words, labels, is_cell=True)
        if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
            return blocks[0]
        return as_cell(secrets.closed(blocks), words.span)

    def heading(self, words: SourceLine, level: int, span: Span) -> Block:
        """A marker in a heading makes its section secret."""
        text, name = words.text, ""
        markers = (
            secrets.markers_in(text, labels=False) if self.is_in_secret else secrets.markers_in_title(text)
        )
        marker = self._first_marker(markers, words, has_clear_end=True)
        if "{" in text and (attributes := _HEADING_END.search(text)):
            text, name = text[: attributes.start()], attributes["id"] or dialects.id_in(attributes[0])
        elif named := BLOCK_ID.search(text):
            text, name = without_id(text, named), named[1]
        if marker:
            taken = text[marker.start : marker.end]
            # A marker at the end of a bold title takes the marks that close the bold.
            closing = "" if taken.startswith(("*", "_")) else taken[len(taken.rstrip("*_")) :]
            before = text[: marker.start].rstrip()
            text = f"{before}{closing} {secrets.secret_words_after(marker, text)}".strip() or text
        paragraph = self._paragraph(SourceLine(text, words.span))
        heading = Heading(span, level, paragraph.children, id=name or paragraph.id)
        if not marker:
            return heading
        plain_marker = marker.written if marker.is_plain else ""
        return OpenSecret(span, [heading], SECRET, is_loose=True, plain_marker=plain_marker)


def _is_link_to_secret(text: str) -> bool:
    """Google Docs' contents and Notion's sub-pages repeat a title, with its marker, as a link on its own."""
    link = _EXPORTED_LINK.fullmatch(text)
    return link is not None and any(marker.is_plain for marker in secrets.markers_in(link[1]))


def without_id(text: str, named: re.Match[str]) -> str:
    """Obsidian's `^id` can be linked to and is not printed, but the `^2` of "level ^2" is both."""
    return text if re.fullmatch(r"\d{1,3}", named[1]) and named.start() else text[: named.start()]


def standing_alone(block: Block) -> Block:
    """A picture or an embed with a paragraph to itself is a block."""
    children = block.children if isinstance(block, Paragraph) else []
    marks = tuple(node for node in children if isinstance(node, IndexMark))
    match [node for node in children if (node.strip() if isinstance(node, str) else node not in marks)]:
        case [Image() as image]:
            return Figure(block.span, image, id=block.id, index_marks=marks)
        case [Reference() as reference] if reference.embeds:
            return Embed(block.span, reference, id=block.id, index_marks=marks)
    return block


def as_cell(blocks: list[Block], span: Span) -> Paragraph:
    """Blocks as the one paragraph that a table's cell is."""
    children: list[Inline] = []
    for index, block in enumerate(blocks):
        if not isinstance(block, Paragraph | Figure | Embed):
            children.append(Inset([block]))
            continue
        if index and not is_secret(blocks[index - 1]):
            children.append(Styled("br", []))
        if isinstance(block, Paragraph):
            children += block.children
        else:
            children.append(block.image if isinstance(block, Figure) else block.reference)
    return Paragraph(span, children)
