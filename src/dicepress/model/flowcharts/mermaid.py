"""Reads the statements of a Mermaid flowchart. It forgives more than Mermaid does, such as brackets in a label."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from dicepress.diagnostics import Report, Span, choose_from, did_you_mean
from dicepress.model.flowcharts import syntax
from dicepress.model.flowcharts.chart import Flowchart, Group, Link, Node, Run
from dicepress.model.flowcharts.labels import read_label
from dicepress.model.flowcharts.syntax import ID, Scanner, Unreadable

MAX_NODES, MAX_LINKS, MAX_CHARACTERS = 100, 120, 50_000
MAX_GROUPS, _MAX_LENGTH = 30, 4
_END = r"[ \t]*(?:;|$|(?=\n|%%))"
_THEMED = "the theme gives a chart its colours and fonts"
_UNDRAWN = {"style": _THEMED, "classDef": _THEMED, "linkStyle": _THEMED}
_UNDRAWN["click"] = "to link a point, put <!-- key: ID --> above its heading"
_PAIRS = {"(": ")", "[": "]", "{": "}"}


@dataclass
class Written:
    """A chart, and all that was written about its parts, by which `secrets.py` marks them.

    A node or a group goes by its id, and a link by its index.
    """

    chart: Flowchart
    title: str
    labels: dict[str | int, list[tuple[str, Span]]]
    classes: list[tuple[str | int, str, Span]]
    comments: list[Span]


def read_mermaid(lines: list[Span], report: Report) -> Written:
    """Raises Unreadable. `lines` are those after any front matter."""
    scanner = Scanner(lines)
    if len(scanner.text) > MAX_CHARACTERS:
        raise _too_many(lines[0], MAX_CHARACTERS, "characters")
    return _Parser(scanner, report).read()


def _too_many(span: Span, most: int, things: str) -> Unreadable:
    message = f"this flowchart has more than {most:,} {things}"
    return Unreadable(span, message, "split it into several charts", "limit-exceeded")


@dataclass
class _Parser:
    scanner: Scanner
    report: Report
    direction: str = "TB"
    nodes: dict[str, Node] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    groups: dict[str, Group] = field(default_factory=dict)
    holders: dict[str, str] = field(default_factory=dict)
    open_groups: list[tuple[str, list[str]]] = field(default_factory=list)
    """Each with the ids that have been mentioned in it."""
    named_links: dict[str, list[str | int]] = field(default_factory=dict)
    labels: dict[str | int, list[tuple[str, Span]]] = field(default_factory=lambda: defaultdict(list))
    classes: list[tuple[str, str, Span]] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)
    described: dict[str, str] = field(default_factory=dict)

    def read(self) -> Written:
        scanner = self.scanner
        self._skip_to_statement()
        self._header()
        while self._skip_to_statement():
            self._statement()
            if not scanner.take(_END):
                raise self._stray()
        if self.open_groups:
            span = self.groups[self.open_groups[-1][0]].span
            raise Unreadable(span, "this subgraph is never closed", "write `end` on a line after its nodes")
        if not self.nodes and not self.groups:
            raise Unreadable(
                scanner.lines[0], "this flowchart is empty", "add a line such as a[Ford] --> b[Tor]"
            )
        classes: list[tuple[str | int, str, Span]] = [
            (part, name, span) for id, name, span in self.classes for part in self.named_links.get(id) or [id]
        ]
        return Written(self._chart(), self.described.get("accTitle", ""), self.labels, classes, self.comments)

    def _chart(self) -> Flowchart:
        """An id that a subgraph has is no node, unless that subgraph is empty."""
        full = {self.holders.get(id) for id in (*self.nodes, *self.groups)}
        groups = {id: group for id, group in self.groups.items() if id in full}
        nodes = {id: node for id, node in self.nodes.items() if id not in groups}
        nodes |= {id: Node(one.span, one.label, id=id) for id, one in self.groups.items() if id not in full}
        pages = {id for id, name, _ in self.classes if name == "internal-link"}
        return Flowchart(
            self.direction,
            {
                id: replace(node, group=self.holders.get(id, ""), names_a_page=id in pages)
                for id, node in nodes.items()
            },
            tuple(self.links),
            {id: replace(group, group=self.holders.get(id, "")) for id, group in groups.items()},
            self.described.get("accDescr", ""),
        )

    def _skip_to_statement(self) -> bool:
        scanner = self.scanner
        while scanner.take(r"[\s;]*") and (found := scanner.take(r"%%\{(?s:.*?)\}%%|%%.*")):
            if found[0].startswith("%%{"):
                self._cannot("Mermaid's own settings", _THEMED, scanner.rest_of_line(found.start()))
            else:
                self.comments.append(scanner.span(found.start()))
        return scanner.position < len(scanner.text)

    def _header(self) -> None:
        scanner = self.scanner
        span = scanner.rest_of_line(scanner.position)
        if not (header := scanner.take(syntax.HEADER)):
            word = re.split(r"[\s;:]", span.text)[0]
            hint = did_you_mean(word, ("graph", "flowchart"))
            if hint or not re.fullmatch(r"[a-zA-Z][\w-]{2,}", word) or "--" in span.text:
                hint = hint or "start it with a line such as `graph LR`"
                raise Unreadable(span, "this does not say what kind of diagram it is", hint)
            message = f"dicepress draws Mermaid's flowcharts, but not its {word}"
            hint = "write it as a flowchart, or export it from Mermaid as a PNG and place that"
            raise Unreadable(span, message, hint, "unsupported-markup")
        self.direction = self._direction(header["direction"] or "TB", span)

    def _direction(self, written: str, span: Span) -> str:
        if written.upper() not in syntax.DIRECTIONS:
            hint = choose_from(written, ("TD", "LR", "BT", "RL"))
            raise Unreadable(span, f"'{written}' is not a direction", hint)
        return syntax.DIRECTIONS[written.upper()]

    def _statement(self) -> None:
        scanner, start = self.scanner, self.scanner.position
        line = scanner.rest_of_line(start)
        if found := scanner.take(r"(accTitle|accDescr)[ \t]*(?::(.*)|\{([^}]*)\})"):
            self.described[found[1]] = " ".join((found[2] or found[3] or "").split())
        elif found := scanner.take(
            rf'({"|".join(_UNDRAWN)})[ \t]+(?=\w)(?:"[^"\n]*"|[^;\n]|;(?= *[\w-]+:[^:]))*'
        ):
            self._cannot(f"`{found[1]}` lines", _UNDRAWN[found[1]], line)
        elif found := scanner.take(rf"class[ \t]+({ID}(?: *, *{ID})*)[ \t]+([\w-]+(?: *, *[\w-]+)*)"):
            ids, names = (re.split(" *, *", part) for part in found.groups())
            self.classes += [(id, name, scanner.span(start)) for id in ids for name in names]
        elif found := scanner.take(r"direction[ \t]+(\w+)"):
            if self._direction(found[1], line) != self.direction:
                self._cannot("a subgraph's own direction", "the whole chart runs one way", line)
        elif scanner.take(r"subgraph(?![\w-])[ \t]*"):
            self._open_group(line)
        elif scanner.take(rf"end(?={_END})"):
            self._close_group(line)
        else:
            self._chain()

    def _open_group(self, line: Span) -> None:
        scanner = self.scanner
        if found := scanner.take(rf"({ID}(?: +{ID})*)[ \t]*(?=\[)"):
            id, written = found[1], self._bracketed()[0]
        else:
            found = scanner.take(r'(?:"[^"]*"|(?!:::|%%)[^;\n])*')
            written = found[0].strip() if found else ""
            if not written:
                raise Unreadable(line, "this subgraph has no name", 'write one after it, or " " for none')
            id = written if re.fullmatch(ID, written) else f"subgraph {len(self.groups)}"
        self._classes_of(id)
        if any(id == other for other, _ in self.open_groups):
            raise Unreadable(line, f"the subgraph '{id}' is inside itself", "give this one another id")
        label = self._label(id, written, line)
        self.groups.setdefault(id, Group(line, label, id=id))
        if len(self.groups) > MAX_GROUPS:
            raise _too_many(line, MAX_GROUPS, "subgraphs")
        self._mention(id)
        self.open_groups.append((id, []))

    def _close_group(self, line: Span) -> None:
        """As in Mermaid, a node belongs to the first subgraph to close that mentions it."""
        if not self.open_groups:
            raise Unreadable(line, "this `end` closes no subgraph", "delete it; to name a node so, write End")
        group, mentioned = self.open_groups.pop()
        around = [group, *(id for id, _ in self.open_groups)]
        for holder in around:
            around += [self.holders[holder]] if holder in self.holders else []
        for id in mentioned:
            if id not in around:
                self.holders.setdefault(id, group)

    def _mention(self, id: str) -> None:
        if self.open_groups:
            self.open_groups[-1][1].append(id)

    def _chain(self) -> None:
        starts = self._nodes()
        while found := self._link():
            link, written, name = found
            ends = self._nodes()
            if len(self.links) + len(starts) * len(ends) > MAX_LINKS:
                raise _too_many(link.span, MAX_LINKS, "links")
            for start, end in ((start, end) for start in starts for end in ends):
                index = len(self.links)
                label = self._label(index, written, link.span)
                one = replace(link, start=start, end=end, label=label)
                if one.start_tip and not one.end_tip:
                    one = replace(one, start=end, end=start, start_tip="", end_tip=one.start_tip)
                self.links.append(one)
                self.named_links.setdefault(name, []).append(index)
            starts = ends

    def _nodes(self) -> list[str]:
        ids = [self._node()]
        while self.scanner.take(r"[ \t]*&[ \t]*"):
            ids.append(self._node())
        return ids

    def _node(self) -> str:
        scanner, start = self.scanner, self.scanner.position
        if not (found := scanner.take(ID)):
            raise self._stray()
        id = found[0]
        if id in self.named_links and scanner.take(r"@\{[^}]*\}"):
            self._cannot("a link's own settings", _THEMED, scanner.span(start))
            return id
        node = self.nodes.get(id) or Node(scanner.span(start), (Run(id),), id=id)
        if scanner.take(r"[ \t]*(?=[\[({])|(?=>)"):
            written, shape = self._bracketed()
            span = scanner.span(start)
            node = replace(node, span=span, label=self._label(id, written, span), shape=shape)
        self._classes_of(id)
        if found := scanner.take(r'@\{((?:"[^"]*"|[^"}])*)\}'):
            node = self._with_settings(node, found[1], scanner.span(start))
        self._classes_of(id)
        self.nodes[id] = node
        if len(self.nodes.keys() - self.groups.keys()) > MAX_NODES:
            raise _too_many(node.span, MAX_NODES, "nodes")
        self._mention(id)
        return id

    def _classes_of(self, id: str) -> None:
        while found := self.scanner.take(r"[ \t]*:::[ \t]*(\w+(?:-\w+)*)"):
            self.classes.append((id, found[1], self.scanner.span(found.start(1))))

    def _with_settings(self, node: Node, settings: str, span: Span) -> Node:
        for name, value in re.findall(r"""(\w+)\s*:\s*("[^"]*"|'[^']*'|[^,\n]*)""", settings):
            value = re.sub(r"""(?s)^(["'])(.*)\1$""", r"\2", value.strip())
            if name == "label":
                node = replace(node, span=span, label=self._label(node.id, value, span))
            elif name == "shape" and value in syntax.NAMED_SHAPES:
                node = replace(node, shape=syntax.NAMED_SHAPES[value])
            elif name == "shape":
                hint = "it is drawn as a box; rounded, stadium, circle, diam, hex and cyl can be drawn"
                self._cannot(f"the shape '{value}'", hint, span)
            else:
                # It may say `secret: true`.
                self.comments.append(span.find(name))
                self._cannot(f"a node's `{name}`", "a node takes `shape` and `label`", span)
        return node

    def _bracketed(self) -> tuple[str, str]:
        """The label as it is written, and the shape."""
        scanner, start = self.scanner, self.scanner.position
        for opening, closings in syntax.BRACKETS.items():
            if scanner.text.startswith(opening, start) and (found := self._closed(opening, closings)):
                return found
        opening = scanner.text[start]
        hint = f'close it with {_PAIRS.get(opening, "]")}, and put a label that has brackets in "quotes"'
        raise Unreadable(scanner.rest_of_line(start), f"this {opening} is never closed", hint)

    def _closed(self, opening: str, closings: dict[str, str]) -> tuple[str, str] | None:
        text, start, depth = self.scanner.text, self.scanner.position + len(opening), 0
        quoted = re.compile(r'\s*"[^"]*"').match(text, start)
        for index in range(quoted.end() if quoted else start, len(text)):
            for closing, shape in closings.items() if not depth else ():
                if text.startswith(closing, index):
                    self.scanner.position = index + len(closing)
                    return text[start:index], shape
            depth += (text[index] in _PAIRS) - (text[index] in _PAIRS.values())
            # Past the end of a line, anything but more words shows that a bracket or a quote was lost.
            if depth < 0 or (text[index] in '[({|"' and "\n" in text[start:index]):
                break
        return None

    def _link(self) -> tuple[Link, str, str] | None:
        """With its label as written, and its id. Its ends are not yet filled in."""
        scanner, before = self.scanner, self.scanner.position
        scanner.take(r"(?:\s*\n[ \t]*%%.*(?=\n))*\s*(?=[-=<~])|[ \t]*")
        start, named = scanner.position, scanner.take(rf"({ID})@(?!\{{)")
        opening = closing = scanner.take(syntax.WHOLE_LINK)
        written = ""
        if opening and (
            piped := scanner.take(r'[ \t]*\|(\s*"[^"]*"\s*|[^|\n]*(?:\n(?![^|]*(?:--|==|\.-))[^|]*)?)\|')
        ):
            written = piped[1]
        elif not opening and (opening := scanner.take(syntax.LINK_OPENING)):
            if not (closing := scanner.take(syntax.LINK_CLOSINGS[opening["line"]])):
                hint = "write a --> b for an arrow, a --- b for a line, or a -- label --> b"
                raise Unreadable(scanner.rest_of_line(start), "this link is not finished", hint)
            written = closing["label"]
        if not opening or not closing:
            scanner.position = before
            return None
        self.comments += [
            scanner.span(*found.span()) for found in re.compile("%%.*").finditer(scanner.text, before, start)
        ]
        span, line, tip = scanner.span(start), closing["line"], syntax.TIPS.get(closing["end"], "")
        if scanner.sees(r"\s*(?:;|\Z)"):
            raise Unreadable(span, "this link leads nowhere", "write a node's id after it")
        scanner.take(r"\s*")
        style = {"~": "invisible", "=": "thick"}.get(line[0], "dotted" if "." in line else "solid")
        length = line.count(".") or len(line) - (1 if tip else 2)
        link = Link(
            span,
            start="",
            end="",
            line=style,
            start_tip=syntax.TIPS.get(opening["start"], ""),
            end_tip=tip,
            length=min(length, _MAX_LENGTH),
        )
        return link, written, named[1] if named else ""

    def _label(self, part: str | int, written: str, span: Span) -> tuple[Run, ...]:
        self.labels[part].append((written, span))
        label, undrawn = read_label(written)
        for what in undrawn:
            self._cannot(f"{what} in a label", "its words are kept; a label takes <br>, <b> and <i>", span)
        return label

    def _cannot(self, what: str, hint: str, span: Span) -> None:
        self.report.add("unsupported-markup", span, f"the flowchart is drawn without {what}", hint)

    def _stray(self) -> Unreadable:
        self.scanner.take(r"[ \t]*")
        span = self.scanner.rest_of_line(self.scanner.position)
        if re.match(r"[-=–—]+>|[→–—]|- ", span.text):
            hint = "write --> for an arrow, or --- for a line"
        elif span.text.startswith("|"):
            hint = "put a link's label between two bars, as in a -->|2 days| b"
        else:
            hint = "an id is one word, with its label after it, as in mill[The Old Mill] --> ford"
        message = f"'{span.text[:40]}' cannot be read here" if span.text else "a node is missing here"
        return Unreadable(span, message, hint)
