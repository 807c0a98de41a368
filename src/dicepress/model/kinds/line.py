"""A kind's `line:`, read as clauses, so that a field which an entry lacks takes its label and its comma with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from dicepress.prose.inline import InlineContext, parse_inline
from dicepress.prose.tree import Code, Icon, Inline, Styled, plain_text, walk
from dicepress.source.names import name_key
from dicepress.source.nodes import Node, Scalar
from dicepress.source.reader import Reader

NAME_KEYS = ("name", "title")
"""In braces, these stand for the entry's own name."""
_EXAMPLE = 'line: "HP {hp}, Morale {morale}"'
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_MARK = 0xF0000
"""While Markdown is read, each pair of braces is one private character, from this one on."""
_MARKS = "\U000f0000-\U000ffffd"
_SEPARATOR = r"\s*[,;·•|—]\s*|\.(?:\s+|$)|\s+[-–/]\s+|\s*\n\s*"
_TOKEN = re.compile(rf"({_SEPARATOR}|\s+|[()\[\]{_MARKS}])")
_CLOSERS = {"(": ")", "[": "]"}


@dataclass(frozen=True)
class Slot:
    name: Scalar


@dataclass(frozen=True)
class Group:
    """Clauses within emphasis, named by its `tag`, or within `brackets`. It goes when all its fields do."""

    clauses: Sequence["Clause"]
    tag: str = ""
    brackets: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Clause:
    """A field with the words that belong to it. One that `holds` nothing is words that every entry gets."""

    separator: Sequence[Inline]
    before: Sequence[Inline]
    holds: Slot | Group | None = None
    after: Sequence[Inline] = ()

    @property
    def is_aside(self) -> bool:
        """Whether it is brackets alone, which say more of the clause before."""
        return isinstance(self.holds, Group) and not self.holds.tag and not self.before


Token: TypeAlias = Inline | Slot | Group


def slots_in(group: Group) -> Iterator[Slot]:
    for clause in group.clauses:
        if isinstance(clause.holds, Group):
            yield from slots_in(clause.holds)
        elif clause.holds:
            yield clause.holds


def read_line(node: Node | None, reader: Reader) -> Group | None:
    if node is None:
        return None
    if not isinstance(node, Scalar):
        reader.reject(node, "YAML does not read this line as text", f"put it in quotes, as in {_EXAMPLE}")
        return None
    marked: list[Token] = []

    def mark(found: re.Match[str]) -> str:
        if name := (found[1] or "").strip():
            marked.append(Slot(Scalar(name, node.span.find(found[0]))))
        elif found[0] in ("{{", "}}"):
            marked.append(found[0][0])
        else:
            hint = "put a field's name between { and }, or write {{ or }} to print a brace"
            reader.reject(node, f"this line has a '{found[0]}' with no field's name", hint)
            marked.append("")
        return chr(_MARK + len(marked) - 1)

    text = _BRACES.sub(mark, re.sub(f"[{_MARKS}]", "", node.text.strip()))
    if not any(isinstance(token, Slot) for token in marked):
        if "" not in marked:
            reader.reject(node, "this line names no field", f"put each in single braces, as in {_EXAMPLE}")
        return None
    nodes = parse_inline(text, node.span, InlineContext(reader.report))
    for part in walk(nodes):
        fixed = part.name if isinstance(part, Icon) else part.text if isinstance(part, Code) else ""
        if re.search(f"[{_MARKS}]", fixed) or not isinstance(part, str | Styled | Code | Icon):
            message = "a line can hold only words, emphasis, icons and fields"
            reader.reject(node, message, "put a link or a sum in a field, and name that field in braces")
            return None
    return Group(_clauses(list(_tokens(nodes, marked))))


def _tokens(nodes: Sequence[Inline], marked: list[Token]) -> Iterator[Token]:
    for node in nodes:
        if isinstance(node, str):
            for text in filter(None, _TOKEN.split(node)):
                yield marked[ord(text) - _MARK] if re.fullmatch(f"[{_MARKS}]", text) else text
        elif isinstance(node, Styled) and node.children:
            inner = list(_tokens(node.children, marked))
            yield (
                Group(_clauses(inner), node.tag)
                if any(map(_is_field, inner))
                else Styled(node.tag, _words(inner))
            )
        else:
            yield node


def _clauses(tokens: list[Token]) -> list[Clause]:
    clauses: list[Clause] = []
    separator: list[Token] = []
    run: list[Token] = []
    for token in _with_brackets_grouped(tokens):
        if not _is_separator(token):
            run.append(token)
        elif run:
            clauses += _parted(separator, run)
            separator, run = [token], []
        else:
            separator.append(token)
    return clauses + _parted(separator, run)


def _with_brackets_grouped(tokens: list[Token]) -> list[Token]:
    grouped: list[Token] = []
    opened: list[int] = []
    for token in tokens:
        if opened and token == _CLOSERS[opener := str(grouped[opened[-1]])]:
            start = opened.pop()
            inner = grouped[start + 1 :]
            if any(map(_is_field, inner)):
                grouped[start:] = [Group(_clauses(inner), brackets=(opener, _CLOSERS[opener]))]
            else:
                # As one word, so that a comma in it parts nothing.
                grouped[start:] = [*_words([opener, *inner, token])]
            continue
        if isinstance(token, str) and token in _CLOSERS:
            opened.append(len(grouped))
        grouped.append(token)
    return grouped


def _parted(separator: list[Token], run: list[Token]) -> list[Clause]:
    """Words with no punctuation among them, shared out among their fields."""
    fields = [(place, token) for place, token in enumerate(run) if isinstance(token, Slot | Group)]
    if not fields:
        return [Clause(_words(separator), _words(run))] if separator or run else []
    labels_follow = not _has_letters(run[: fields[0][0]]) and _has_letters(run[fields[-1][0] + 1 :])
    clauses, before = [], run[: fields[0][0]]
    for (place, field), (next_place, _) in pairwise(fields):
        between = run[place + 1 : next_place]
        start, end = _gap(between, field, labels_follow)
        clauses.append(Clause(_words(separator), _words(before), field, _words(between[:start])))
        separator, before = between[start:end], between[end:]
    place, field = fields[-1]
    return [*clauses, Clause(_words(separator), _words(before), field, _words(run[place + 1 :]))]


def _gap(between: list[Token], field: Slot | Group, labels_follow: bool) -> tuple[int, int]:
    """Where the words of one field end, and those of the next begin."""
    if between in (["/"], ["-"], ["–"]):
        return 0, 1
    spaces = [place for place, token in enumerate(between) if isinstance(token, str) and token.isspace()]
    if not spaces:
        return (len(between),) * 2 if labels_follow else (0, 0)
    words = [plain_text(_words(between[place + 1 : place + 2])) for place in spaces]
    if labels_follow:
        gap = spaces[-1]
    elif isinstance(field, Slot) and len(spaces) > 1 and name_key(words[0]) == name_key(field.name.text):
        gap = spaces[1]
    else:
        # A unit is in small letters, and the next label is not: "{move} ft Morale {morale}".
        gap = next(
            (place for place, word in zip(spaces, words, strict=True) if word[:1].isupper()), spaces[0]
        )
    return gap, gap + 1


def _is_field(token: Token) -> bool:
    return isinstance(token, Slot | Group)


def _is_separator(token: Token) -> bool:
    if isinstance(token, Styled):
        return token.tag == "br"
    return isinstance(token, str) and bool(re.fullmatch(_SEPARATOR, token))


def _words(tokens: list[Token]) -> list[Inline]:
    """Neighbouring text is joined again, so that its dashes and quotes are set as a whole."""
    words: list[Inline] = []
    for token in tokens:
        if isinstance(token, str) and words and isinstance(words[-1], str):
            words[-1] += token
        elif not isinstance(token, Slot | Group):
            words.append(token)
    return words


def _has_letters(tokens: list[Token]) -> bool:
    return any(map(str.isalpha, plain_text(_words(tokens))))
