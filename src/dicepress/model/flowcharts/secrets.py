"""Finds which parts of a flowchart are marked as secret, by their labels and their classes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from dicepress.diagnostics import Doubt, Report, Span
from dicepress.model.flowcharts.chart import Flowchart, Group, Link, Node, Part, Run
from dicepress.model.flowcharts.labels import read_label
from dicepress.model.flowcharts.mermaid import Written
from dicepress.prose.html_tags import class_hides
from dicepress.prose.secret_words import (
    is_plain_secret,
    is_referee,
    labels_secret,
    names_secret,
    one_slip_from,
    says_referee_only,
)
from dicepress.prose.secrets import markers_in, markers_in_title, quoted

HOW_TO_MARK = "put `secret:` at the start of its label, or `:::secret` after a node"
_APART = re.compile(r"[()\[\]{}|:：,;\n]| [-–—] ")
"""What sets a marker apart from the rest of a label."""
_CALLOUT = re.compile(r"\[?! *(?:referee|gm|dm)\b\]? *", re.IGNORECASE)
_IN_A_LINK = re.compile(r"\bsecret(?:ly)?\b|\bhidden(?= \w)", re.IGNORECASE)
_IN_A_NAME = re.compile(r"^secret\b")
_MISTYPED = re.compile(one_slip_from("secret"), re.IGNORECASE)
_BROKEN = re.compile(
    "|".join(rf"\b{'secret'[:at]}[\s>|]+{'secret'[at:]}\b" for at in range(1, 6)), re.IGNORECASE
)
"""The word itself, with a gap in it."""
_PLAYERS = re.compile(r"\b(?:player|pc)s?\b", re.IGNORECASE)
"""Where the players have steps too, "GM" more likely says whose step it is."""
_ON_A_LINK = re.compile(r"(?:\||(?<![-=])(?:--|==|-\.)(?![-=>.]))([^|\[\]>=.-]+)")
_CLASSES = re.compile(r"(?:::+ *|\bclass .* )([\w-]+)")
_Marked = TypeVar("_Marked", bound=Part)


class Sign(NamedTuple):
    written: str
    span: Span
    is_plain: bool


def with_secrets(written: Written, report: Report) -> Flowchart:
    """The chart, with a reason on each part that is secret or in doubt."""
    chart = written.chart
    has_players = any(map(_PLAYERS.match, (*chart.labels, *(name for _, name, _ in written.classes))))

    def marked(part: _Marked, key: str | int) -> _Marked:
        labels = written.labels.get(key) or [(str(key), part.span)]
        signs = [sign for text, span in labels for sign in _in_label(text, span, part, has_players)]
        signs += [
            Sign(name, span, _is_plain(name) and not (has_players and is_referee(name)))
            for target, name, span in written.classes
            if target == key and _may_hide(name)
        ]
        if isinstance(part, Group) and labels_secret(part.id, role_is_enough=not has_players):
            signs.append(Sign(part.id, part.span, _is_plain(part.id) and not is_referee(part.id)))
        reason = _reason(signs, part.span, report)
        label = tuple(Run(_CALLOUT.sub("", text), *style) for text, *style in part.label)
        return replace(part, secret_because=reason, label=label) if reason else part

    return replace(
        chart,
        nodes={id: marked(node, id) for id, node in chart.nodes.items()},
        groups={id: marked(group, id) for id, group in chart.groups.items()},
        links=tuple(marked(link, index) for index, link in enumerate(chart.links)),
    )


def _reason(signs: list[Sign], part: Span, report: Report) -> str:
    if plain := next((sign for sign in signs if sign.is_plain), None):
        reason = f"it is marked {quoted(plain.written)}"
        report.secret(part, reason)
        return reason
    for sign in signs:
        doubt = Doubt(sign.span, f"{quoted(sign.written)} may mark a secret", HOW_TO_MARK, about=part)
        if report.doubt(doubt):
            return doubt.cause
    return ""


def _is_plain(name: str) -> bool:
    """On a map, as on a hex's line, the word `secret` can mean nothing else."""
    return name.strip().casefold() == "secret" or is_plain_secret(name)


def _may_hide(class_name: str) -> bool:
    return class_hides(class_name) or _is_nearly_secret(class_name)


def _is_nearly_secret(words: str) -> bool:
    return bool(re.fullmatch(r"(?i)hidden|s\w{4,6}", words) and names_secret(words)) or bool(
        _MISTYPED.fullmatch(words)
    )


def _in_label(text: str, span: Span, part: Part | None, has_players: bool = False) -> Iterator[Sign]:
    """ "Secret Garden" is only a name, but a link called "secret door" is in doubt."""
    words = "".join(run.text for run in read_label(text)[0]).strip()
    pieces = [piece.strip(" *_.!") for piece in _APART.split(words) if piece.strip(" *_.!")]
    for piece in pieces:
        if labels_secret(piece) or says_referee_only(piece):
            # A node that is called only "Secret" may stand for secrets in general.
            is_label = len(pieces) > 1 or not isinstance(part, Node) or says_referee_only(piece)
            yield Sign(piece, span, is_label and _is_plain(piece))
        elif (len(pieces) > 1 or isinstance(part, Link)) and _is_nearly_secret(piece):
            yield Sign(piece, span, False)
    if found := (_IN_A_LINK if isinstance(part, Link) else _IN_A_NAME).search(words):
        yield Sign(found[0], span, False)
    for marker in (*markers_in(text), *markers_in(words), *markers_in_title(words)):
        if not (marker.is_speaker and has_players):
            yield Sign(marker.written, span, marker.is_plain)


def unplaced_sign(written: Written, title: str, span: Span) -> Sign | None:
    """A sign of a secret that belongs to no one part: in the title, in a comment, or on an unknown id."""
    chart = written.chart
    signs = [
        Sign(name, where, False)
        for target, name, where in written.classes
        if isinstance(target, str) and target not in chart.members and _may_hide(name)
    ]
    signs += [*_in_label(title, span, None), *_broken_in(span)]
    for comment in written.comments:
        words = comment.text.strip("% \t")
        opening = re.match(r"(?i)(?:secrets?|spoilers?|hidden)\b(?! *:)", words)
        if opening or labels_secret(words, role_is_enough=True) or says_referee_only(_APART.split(words)[0]):
            signs.append(Sign(comment.text, comment, False))
    return next(iter(signs), None)


def sign_in(lines: list[Span]) -> Sign | None:
    """For a diagram that could not be read: anything in it that might have marked a secret."""
    has_players = any(_PLAYERS.search(line.text) for line in lines)
    for line in lines:
        for name in _CLASSES.findall(line.text):
            if _may_hide(name):
                return Sign(name, line.find(name), _is_plain(name))
        words = "".join(run.text for run in read_label(line.text)[0])
        if re.search(r"secret\b", line.text):
            return Sign("secret", line.find("secret"), False)
        link = Link(line, start="", end="")
        pieces: list[tuple[str, Link | None]] = [(line.text, None)]
        pieces += [(piece, None) for piece in re.split(r'["`>]|%%|[-=.]{2,}|subgraph|[\[\]{}|]', words)]
        pieces += [(piece, link) for piece in _ON_A_LINK.findall(words)]
        for piece, part in pieces:
            if sign := next(_in_label(piece, line, part, has_players), None):
                return sign._replace(span=line.find(sign.written))
    return next(_broken_in(lines[0].to(lines[-1])), None) if lines else None


def _broken_in(text: Span) -> Iterator[Sign]:
    for found in _BROKEN.finditer(text.file.text, text.start, text.end):
        yield Sign(found[0], Span(text.file, *found.span()), False)
