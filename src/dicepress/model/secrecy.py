"""What in data marks a secret: `audience: referee`, and whatever else an author may have meant by it.

A marker that can mean only one thing makes a secret. Any other is a Doubt, unless its file is settled.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from dicepress.diagnostics import Doubt, Report, SourceFile, Span
from dicepress.prose.secret_words import SECRET_LABEL, is_plain_secret, labels_secret, names_secret
from dicepress.prose.secrets import markers_in_title, quoted
from dicepress.source import nodes
from dicepress.source.names import name_key, word_set
from dicepress.source.nodes import Mapping, Node, Scalar

_EVERYONE = word_set("players player all everyone everybody public both any party pc pcs")
_READERS = word_set(
    "visibility visibleto visiblefor visible access readers reader showto for only privacy permission permissions"
    " status view viewers public publico público publikum zielgruppe sichtbarkeit pubblico audiencia visibilité"
    " аудитория"
)
_ALSO_ABOUT_THE_GAME = {"status", "access", "for", "view", "only"}
"""Those of _READERS that may as well state a fact, as in `status: hidden`."""
_SHARING = word_set(
    "publish published dgpublish public share shared visible revealed players player playervisible playersvisible"
    " visibletoplayers showplayers showtoplayers playerfacing forplayers playersafe knowntoplayers"
)
_TAGS = word_set("tags tag categories category cssclass cssclasses")
_YES = word_set("true yes y on 1 x ✓ ✔ ☑ ✅ ja oui sí si sì sim да wahr vrai verdadero vero ναι only")
_NO = word_set("false no n off 0 nein non não нет falsch faux falso όχι never ☐")
_BLANK = {"", "-", "–", "—", "~", "null", "none"}
_FIELD_LINE = re.compile(
    r"^[ \t>*_`\"'\[(#+-]*(\w[\w -]{0,30}?)[*_\"']* *(?:::?|[=：;])[*_]*[^\S\n]*(.{1,60})$", re.M
)
_ODD_LINES = re.compile(
    r"^(audience(?= \w+$)|tags(?=:\s*\n)):?((?:\s+- .+)+| \w+$)", re.MULTILINE | re.IGNORECASE
)
_BETWEEN_PARTS = re.compile(r"[()\[\]:,–—]| - ")
AS_AUDIENCE = "write `audience: referee`"
_TAG_LINE = re.compile(r"^(?:#[\w/-]+[ \t]*)+$", re.MULTILINE)


@lru_cache(maxsize=4096)
def is_audience(key: str) -> bool:
    word = name_key(key)
    return 6 <= len(word) <= 11 and bool(get_close_matches(word, ["audience"], cutoff=0.8))


def may_mark(key: str) -> bool:
    """Whether a field or a column of this name could mark a secret, or hold one."""
    word = name_key(key)
    is_known = word in _SHARING or word in _READERS or word == "draft" or is_audience(key)
    return is_known or _is_flag(key) or is_tagged_secret(key) or bool(SECRET_LABEL.match(key))


def is_marker(key: str, value: str) -> bool:
    """Whether this field says that its entry or row is not for the players."""
    word, answer = name_key(key), _answer(value)
    if answer in _BLANK:
        # A marker whose value is still to be typed counts.
        return not answer and (key == "audience" or is_plain_secret(key, in_markers_place=False))
    if key == "audience":
        return not _includes_players(value)
    if is_audience(key):
        return _is_for_referee(value)
    if word in _TAGS:
        return any(_is_secret_tag(tag) for tag in re.split(r"[,;\s\[\]\"']+", value))
    if word in _SHARING and answer in _NO:
        return True
    if word in _READERS and _names_readers(word, value):
        return True
    return (word == "draft" or _is_flag(key)) and (
        answer.partition(",")[0] in _YES or name_key(answer) == word
    )


def is_plain_marker(key: str, value: str) -> bool:
    """Whether a marker can mean nothing else: `audience: GM`, `gm_only: true`, `publish: false`."""
    word, answer = name_key(key), _answer(value)
    if is_audience(key) or word in _READERS - _ALSO_ABOUT_THE_GAME:
        return is_plain_secret(answer) or (is_audience(key) and is_plain_secret(f"{answer} only"))
    if word in _TAGS:
        return any(is_plain_secret(tag, in_markers_place=False) for tag in re.split(r"[,;\s]+", value))
    if word in _SHARING:
        names_player = "player" in word.replace("players", "")
        return names_player or word.endswith("publish") or (word, answer) == ("published", "false")
    return bool(answer) and is_plain_secret(key, in_markers_place=False)


def marks_in(file: SourceFile, key: str, value: str) -> bool:
    """Whether a marker counts in this file. A mistyped `referee` does even where the rest is public."""
    return is_marker(key, value) and (
        not file.is_settled or is_plain_marker(key, value) or (is_audience(key) and _is_for_referee(value))
    )


def is_secret_field(key: str, value: str) -> bool:
    """Whether a field holds a secret about its entry, as `gm_notes` does, and does not make the entry one."""
    holds_secrets = name_key(key) in ("referee", "gm", "dm") or is_tagged_secret(key) or labels_secret(key)
    return holds_secrets and _answer(value) not in _YES | _NO | _BLANK and not is_marker(key, value)


def is_tagged_secret(label: str) -> bool:
    """ "Truth (GM)", "Truth (secret)" and "Truth - referee only" are, but "Trap (hidden)" is a fact of the game."""
    parts = [part for part in _BETWEEN_PARTS.split(label) if part.strip()]
    return len(parts) > 1 and any(map(_can_mean_little_else, parts))


def _answer(value: str) -> str:
    return value.partition(" #")[0].strip(" \t\"'*_`.,[]()").casefold()


@lru_cache(maxsize=4096)
def _is_flag(key: str) -> bool:
    bare = re.sub(r"^[Ii]s(?:[ _-]|(?=[A-Z]))", "", key.rstrip("?"))
    is_one_word = bool(re.fullmatch(r"[^\W_]+", bare))
    return (
        labels_secret(bare, role_is_enough=True)
        or (is_one_word and names_secret(bare))
        or bool(re.search(r"(?i)(hid|secret|not).*players?$", bare))
    )


def _includes_players(value: str) -> bool:
    parts = re.split(r"[,;/&+\n]| and ", _answer(value))
    return any(name_key(_answer(part)).removesuffix("only") in _EVERYONE for part in parts)


def _is_for_referee(value: str) -> bool:
    return names_secret(value) and not _includes_players(value)


def _names_readers(key: str, value: str) -> bool:
    if key in _ALSO_ABOUT_THE_GAME:
        return _can_mean_little_else(value)
    return len(value.split()) <= 3 and _is_for_referee(value)


def _can_mean_little_else(words: str) -> bool:
    return labels_secret(words, role_is_enough=name_key(words) not in ("hidden", "hide", "private"))


def _is_secret_tag(tag: str) -> bool:
    """`gm/notes` and `status/secret` are, but `secret-door` is not."""
    return any(labels_secret(part, role_is_enough=True) for part in tag.lstrip("#").split("/"))


def _words_in(node: Node) -> str:
    if isinstance(node, nodes.Sequence):
        return ", ".join(map(_words_in, node.items))
    return node.text if isinstance(node, Scalar) else ""


def markers_in(mapping: Mapping) -> Iterator[tuple[Scalar, Node]]:
    for key, node in mapping.pairs:
        if marks_in(key.span.file, *_field(key, node)):
            yield key, node


def marker_keys(mapping: Mapping) -> list[str]:
    """The keys that speak of secrets, whether or not they count."""
    return [key.text for key, node in mapping.pairs if is_marker(*_field(key, node))]


def _field(key: Scalar, node: Node) -> tuple[str, str]:
    """With no space after it, YAML takes the colon and the value for a part of the key."""
    name, _, joined = key.text.partition(":")
    return name, joined or _words_in(node)


def is_plainly_secret(mapping: Mapping) -> bool:
    stated = mapping.get("audience")
    return stated is not None and is_plain_marker("audience", _words_in(stated))


def is_for_players(mapping: Mapping) -> bool:
    stated = mapping.get("audience")
    return stated is not None and _includes_players(_words_in(stated))


def is_marked_group(node: Node, report: Report) -> bool:
    """Whether this is a group of fields within an entry or a table, and one of them makes it secret."""
    if not isinstance(node, Mapping):
        return False
    # Within an entry, `audience: nobles` may be a fact about the game.
    stated = next((value for key, value in node.pairs if key.text == "audience"), None)
    is_fact = stated and marked_cells("audience", [_words_in(stated)], stated.span.file) is None
    return is_marked(node.without(["audience"]) if is_fact else node, node.span, report)


def is_marked(mapping: Mapping, about: Span, report: Report, others: Sequence[Span] = ()) -> bool:
    """Whether these fields, or the signs found at `others`, keep `about` from players."""
    stated = mapping.get("audience")
    if is_for_players(mapping):
        markers, others = [], [span for span in others if span.text.startswith("audience")]
    else:
        markers, others = list(markers_in(mapping)), [stated.span] if isinstance(stated, Mapping) else others
    signs = []
    for key, node in markers:
        written = ": ".join(_field(key, node))
        if is_plain_marker(*_field(key, node)):
            report.secret(about, f"it has {quoted(written)}")
            return True
        signs.append((written, key.span.to(node.span) if key.span.line == node.span.line else node.span))
    signs += [(span.text, span) for span in others]
    if signs:
        written, span = signs[0]
        if_public = "write `audience: players`" if span.file.is_settled else ""
        report.doubt(Doubt(span, f"{quoted(written)} may mark a secret", AS_AUDIENCE, if_public, about))
    return bool(signs)


def has_secret_title(title: str, span: Span, about: Span, report: Report) -> bool:
    """As in a heading: "The truth (GM only)"."""
    marker = next(markers_in_title(title), None)
    if marker and marker.is_plain:
        report.secret(about, f"its title is marked {quoted(marker.written)}")
        return True
    cause = f"{quoted(marker.written)} in its title may mark a secret" if marker else ""
    return bool(marker) and report.doubt(Doubt(span, cause, AS_AUDIENCE, about=about))


def markers_in_text(span: Span) -> Iterator[Span]:
    """The markers in lines that were not read as fields: broken front matter, or a page's opening lines."""
    for found in _FIELD_LINE.finditer(span.text):
        # Outside front matter, "audience: ages 12 and up" is only a remark.
        key, value = found[1].strip(), found[2]
        is_speaker = name_key(key) in ("gm", "dm", "referee", "player", "players")
        is_speech = is_speaker and _answer(value) in ("yes", "no")
        if marks_in(span.file, key.capitalize() if key == "audience" else key, value) and not is_speech:
            yield Span(span.file, span.start + found.start(1), span.start + found.end())
    for found in _ODD_LINES.finditer(span.text):
        if marks_in(span.file, found[1].capitalize(), re.sub(r"\s+-\s", ",", found[2])):
            yield Span(span.file, span.start + found.start(1), span.start + found.end())
    for found in _TAG_LINE.finditer(span.text):
        if marks_in(span.file, "tags", found[0]):
            yield Span(span.file, span.start + found.start(), span.start + found.end())


def marked_cells(label: str, cells: Sequence[str], file: SourceFile) -> list[bool] | None:
    """For a column that says who may read each row, which rows are secret. None for any other column."""
    answers = [_answer(cell) for cell in cells]
    if is_audience(label):
        # "Audience" may head a list of nobles and peasants.
        is_begun = any(answer and "referee".startswith(answer) for answer in answers)
        is_for_all = all(_includes_players(answer) for answer in answers if answer not in _BLANK)
        if any(answers) and (is_begun or is_for_all or any(map(_is_for_referee, cells))):
            return [bool(cell.strip()) and is_marker("audience", cell) for cell in cells]
        return None
    if name_key(label) in _TAGS:
        return None
    marks = [bool(cell.strip()) and marks_in(file, label, cell) for cell in cells]
    is_about_readers = all(
        mark or answer in _YES | _NO | _BLANK | _EVERYONE or answer in ("visible", "known", "open", "shown")
        for mark, answer in zip(marks, answers, strict=True)
    )
    return marks if any(marks) and is_about_readers else None


def report_row(label: str, cell: str, row: Span, report: Report) -> None:
    written = f"{quoted(cell)} under {label}"
    if is_plain_marker(label, cell):
        report.secret(row, f"it has {written}")
        return
    if_secret, if_public = "call the column Audience, and write referee in it", ""
    if is_audience(label):
        if_secret, if_public = "write referee", "leave it blank"
    report.doubt(Doubt(row.find(cell), f"{written} may mark a secret", if_secret, if_public, row))


def hides_field(label: str, span: Span, about: Span, report: Report) -> bool:
    """Report a field or a column whose name speaks of secrets. Returns whether it is kept from players."""
    if any(map(is_plain_secret, _BETWEEN_PARTS.split(label))):
        return True
    return report.doubt(
        Doubt(span, f"'{label}' may hold secrets", f"call it '{label} (GM only)'", about=about)
    )
