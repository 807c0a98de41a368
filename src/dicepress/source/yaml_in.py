"""Reads YAML into nodes, and explains the traps that YAML sets for people who write prose.

It works from PyYAML's events, since `safe_load` would turn `010` into 8 and `No` into False, and `compose`
drops the tags, anchors and comments that swallow an author's words.
"""

import re
from collections.abc import Iterator

import yaml

from dicepress.diagnostics import Report, Span
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence

MAX_DEPTH = 40
MAX_NODES = 500_000
QUOTE_IT = 'put the text in "double quotes", or write >- and start the text, indented, on the next line'

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_VALUE = r"^\s*(?:- +)*(?:[^:#]*: +|- +)"
_TRAPS = [
    (r"^\s*(```|~~~)", "a YAML file needs no ``` fence around it; delete this line"),
    (r":\u00a0", "the space after this colon is a non-breaking one; type it again"),
    (r"^ *\t", "YAML does not allow tabs for indenting; use spaces"),
    (
        _VALUE + r"[\[{!*`@%&|>]",
        f"text that opens with a symbol such as [ ! * or ` confuses YAML: {QUOTE_IT}",
    ),
    (_VALUE + r"""(".*"|'.*')\s*\S""", "text that opens with a quote mark must end with it; use >- instead"),
    (_VALUE + r"""("[^"]*|'[^']*)$""", "this quote mark is never closed"),
    (_VALUE + r'".*\\', "inside double quotes a backslash is special; use >- instead"),
    (_VALUE + r".*:( |$)", f"a colon and a space inside text confuse YAML: {QUOTE_IT}"),
    (r"^\s*[^\s:]+:\S", "put a space after the colon"),
]


class _Refused(Exception):
    def __init__(self, code: str, span: Span, message: str, hint: str) -> None:
        self.problem = (code, span, message, hint)


def read_yaml(region: Span, report: Report) -> list[Node] | None:
    """The documents in `region`, which starts a line; None if they cannot be read."""
    composer = _Composer(region, report)
    try:
        return list(composer.documents())
    except _Refused as refusal:
        report.add(*refusal.problem)
    except yaml.MarkedYAMLError as error:
        spans = [composer.span(mark, mark) for mark in (error.problem_mark, error.context_mark) if mark]
        span, hint = _likely_cause(spans or [region])
        report.add("bad-yaml", span, f"this is not valid YAML: {error.problem}", hint)
    except yaml.YAMLError:
        report.add("bad-yaml", region, "this holds a character that YAML forbids", "retype it as plain text")
    return None


def _likely_cause(spans: list[Span]) -> tuple[Span, str]:
    for span in spans:
        for pattern, hint in _TRAPS:
            if re.search(pattern, span.file.at(span.line).text):
                return span, hint
    return spans[0], "check that each line is `name: value`, and that lines of one group are indented alike"


class _Composer:
    def __init__(self, region: Span, report: Report) -> None:
        self.region, self.report = region, report
        self.first_line = region.line
        self.events: Iterator[yaml.Event] = yaml.parse(region.text, _Loader)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.unused_text_anchors: dict[str, Span] = {}
        self.size = 0

    def span(self, start: object, end: object) -> Span:
        first, last = (
            self.region.file.at(
                self.first_line + getattr(mark, "line", 0), getattr(mark, "column", 0) + 1
            ).start
            for mark in (start, end)
        )
        return Span(self.region.file, first, last)

    def documents(self) -> Iterator[Node]:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, 0)
                if node.span.text:
                    yield node
        for anchor, span in self.unused_text_anchors.items():
            self.report.add("bad-yaml", span, f"YAML drops '&{anchor}' from this text", QUOTE_IT)

    def node(self, event: yaml.NodeEvent, depth: int) -> Node:
        span = self.span(event.start_mark, event.end_mark)
        size_before = self.size
        node = self.alias(event, span) if isinstance(event, yaml.AliasEvent) else self.new(event, span, depth)
        self.size += 1
        if self.size > MAX_NODES:
            message = f"this YAML expands to more than {MAX_NODES:,} values"
            raise _Refused("limit-exceeded", span, message, "split the file, or use fewer *aliases")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = (node, self.size - size_before)
            if isinstance(node, Scalar):
                self.unused_text_anchors[event.anchor] = span
        return node

    def alias(self, event: yaml.AliasEvent, span: Span) -> Node:
        if event.anchor not in self.anchors:
            raise _Refused("bad-yaml", span, "YAML takes text that opens with * for an alias", QUOTE_IT)
        node, size = self.anchors[event.anchor]
        self.unused_text_anchors.pop(event.anchor, None)
        self.size += size
        return node

    def new(self, event: yaml.NodeEvent, span: Span, depth: int) -> Node:
        if depth > MAX_DEPTH:
            message = f"this YAML is nested more than {MAX_DEPTH} deep"
            raise _Refused("limit-exceeded", span, message, "look for a bracket that is never closed")
        if getattr(event, "tag", None) and not span.text.startswith("!!str"):
            self.report.add("bad-yaml", span, "YAML drops a first word that opens with !", QUOTE_IT)
        if isinstance(event, yaml.ScalarEvent):
            if not event.style:
                self.check_cut_short(span)
            return Scalar(event.value, span)
        children: list[Node] = []
        while isinstance(child := next(self.events), yaml.NodeEvent):
            children.append(self.node(child, depth + 1))
        # A block's closing event sits on the next block, past any blank lines and comments.
        closing = self.span(child.start_mark, child.end_mark)
        span = span.to(closing if closing.text or not children else children[-1].span)
        if isinstance(event, yaml.SequenceStartEvent):
            return Sequence(children, span)
        return self.mapping(children, span)

    def check_cut_short(self, span: Span) -> None:
        if comment := re.compile(r"[ \t]+(#[^\s#].*)").match(span.file.text, span.end):
            message = f"YAML takes '{comment[1]}' for a comment and drops it"
            hint = f"{QUOTE_IT}; if it is a comment, put a space after the #"
            self.report.add("bad-yaml", Span(span.file, *comment.span(1)), message, hint)

    def mapping(self, children: list[Node], span: Span) -> Mapping:
        pairs: dict[str, tuple[Scalar, Node]] = {}
        merged: list[Node] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                self.report.add("bad-yaml", key.span, "YAML takes these brackets for a list", QUOTE_IT)
            elif key.text == "<<":
                merged += value.items if isinstance(value, Sequence) else [value]
            elif key.text in pairs:
                message = f"'{key.text}' is already given on line {pairs[key.text][0].span.line}"
                self.report.add("duplicate-key", key.span, message, "remove or rename one of the two")
            else:
                pairs[key.text] = (key, value)
        mapping = Mapping(list(pairs.values()), span)
        for base in merged:
            if isinstance(base, Mapping):
                mapping = mapping.over(base)
            else:
                self.report.add(
                    "bad-yaml", base.span, "only a group of fields can be merged", "use <<: *name"
                )
        return mapping
