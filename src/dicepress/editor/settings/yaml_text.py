"""Changes one value in a YAML text and leaves every other byte. Each result is read again, to prove it."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from difflib import SequenceMatcher
from functools import cached_property

from dicepress.diagnostics import Diagnostic, Refusal, Report, SourceFile
from dicepress.editor.settings.yaml_places import Member, Path, Places
from dicepress.editor.settings.yaml_values import Value, as_read, on_one_line, pair, spellings, value_of
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.yaml_in import read_yaml

_COME_LAST = ("publications", "contents")
"""Long settings, which a new one goes above."""
_REST_OF_LINE = re.compile(r"[ \t]*,?(?:[ \t]*\])?((?:[ \t]+#.*)?)$", re.MULTILINE)
_Splice = tuple[int, int, str]


class YamlText:
    """Each change gives another YamlText, or a Refusal."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text, self.file = name, text, SourceFile(name, text)
        report = Report()
        documents = read_yaml(self.file.whole, report) or []
        root = documents[0] if documents else Mapping([], self.file.whole)
        if len(documents) > 1 or not isinstance(root, Mapping):
            hint = "write one `name: value` on each line, with no --- between them"
            report.add("bad-yaml", documents[-1].span, "this is not one group of settings", hint)
        self.root = root if isinstance(root, Mapping) else Mapping([], self.file.whole)
        self.fault: Diagnostic | None = next(iter(report.errors), None)
        self.data: dict[str, Value] = value_of(self.root)

    @cached_property
    def places(self) -> Places:
        return Places(self.text)

    def get(self, path: Path) -> Value:
        """None if it is not there."""
        found: Value = self.data
        for step in path:
            is_listed = isinstance(found, list) and isinstance(step, int) and 0 <= step < len(found)
            found = found[step] if is_listed else found.get(step) if isinstance(found, dict) else None
        return found

    def set(self, path: Path, value: Value) -> "YamlText":
        """Of a list or a group, only the members that differ are rewritten."""
        *above, last = path
        old, member = self.get(path), self.places.find(path)
        if old is not None and as_read(old) == as_read(value):
            return self
        if member and not isinstance(member.node, Scalar) and type(old) is type(value):
            return self._set_items(path, value) if isinstance(value, list) else self._set_pairs(path, value)
        if not isinstance(self.get(above), dict if isinstance(last, str) else list):
            if self.get(above) not in (None, ""):
                raise self._refusal(above)
            return self.set(above, {last: value})
        expected, holder = self._copy(above)
        holder[last] = value
        if member:
            return self._proved(path, expected, self._replacements(above, member, value))
        if not self.places.root:
            line = pair(str(last), *next(spellings(value, "  ", "  ")))
            gap = "\n" if self.text[-1:].strip("\n") else ""
            return self._proved(path, expected, [[(len(self.text), len(self.text), f"{gap}{line}\n")]])
        members = self._members(above)
        ahead = [number for number, one in enumerate(members) if one.key and one.key.text in _COME_LAST]
        index = ahead[0] if ahead and last not in _COME_LAST else len(members)
        return self._proved(path, expected, self._insertions(above, index, str(last), value))

    def insert(self, path: Path, index: int, value: Value) -> "YamlText":
        expected, items = self._copy(path)
        items.insert(index, value)
        return self._proved(path, expected, self._insertions(path, index, None, value))

    def remove(self, path: Path) -> "YamlText":
        """The comments above it stay, since they may be about more than it."""
        if self.get(path) is None:
            return self
        expected, holder = self._copy(path[:-1])
        del holder[path[-1]]
        return self._proved(path, expected, [self._removal(path)])

    def rename(self, path: Path, name: str) -> "YamlText":
        expected, holder = self._copy(path[:-1])
        holder[name] = holder.pop(path[-1])
        key = self._member(path).key
        assert key
        written = on_one_line(name, True, self.places.style(key))
        return self._proved(path, expected, [[(key.span.start, key.span.end, written)]])

    def move(self, path: Path, index: int, to: int) -> "YamlText":
        """The items change places with their comments, and what lies between them stays."""
        places, members = self.places, self._members(path)
        expected, items = self._copy(path)
        items.insert(to, items.pop(index))
        order = list(range(len(members)))
        order.insert(to, order.pop(index))
        if places.in_brackets(self._member(path).node):
            kinds = [[(places.with_comments(one), one.end) for one in members]]
            comments = [
                found.span(1) for one in members if (found := _REST_OF_LINE.match(self.text, one.end))
            ]
            kinds += [comments] if len(comments) == len(members) else []
        else:
            kinds = [[(places.with_comments(one), places.line_end(one.end)) for one in members]]
        splices = [
            (*slots[place], self.text[slice(*slots[taken])])
            for slots in kinds
            for place, taken in enumerate(order)
        ]
        return self._proved([*path, index], expected, [splices])

    def _set_pairs(self, path: Path, value: dict[str, Value]) -> "YamlText":
        changed = self
        for key, item in value.items():
            changed = changed.set([*path, key], item)
        for key in self.get(path):
            changed = changed if key in value else changed.remove([*path, key])
        return changed

    def _set_items(self, path: Path, value: list[Value]) -> "YamlText":
        old, new = ([repr(item) for item in as_read(items)] for items in (self.get(path), value))
        changed = self
        for _, start, end, new_start, new_end in reversed(SequenceMatcher(None, old, new).get_opcodes()):
            items = value[new_start:new_end]
            for index, item in enumerate(items, start):
                changed = (
                    changed.set([*path, index], item) if index < end else changed.insert(path, index, item)
                )
            for index in reversed(range(start + len(items), end)):
                changed = changed.remove([*path, index])
        return changed

    def _replacements(self, above: Path, member: Member, value: Value) -> Iterator[list[_Splice]]:
        places, node = self.places, member.node
        style, start, end = places.style(node), places.opening(node), member.end
        if not style:
            start = end = member.opened
        if places.in_brackets(self._member(above).node):
            yield [(start, end, ("" if style else " ") + on_one_line(value, True, style))]
            return
        indent = places.indent(member.start) + places.step
        is_group = not isinstance(node, Scalar) and not places.in_brackets(node)
        old_end = places.line_end(end)
        if is_group and places.starts_line(start):
            start = end = member.opened
        elif style in ("|", ">"):
            own = re.compile(r"[^\s]*(?=.*\n+( +))|\S*").match(self.text, start)
            assert own
            end, indent = own.end(), own[1] if own[1] and old_end > places.line_end(start) else indent
        ways = spellings(value, indent, places.step, "" if is_group else style)
        if not member.key and not isinstance(value, str):
            ways = iter([(on_one_line(value), "")])
        for beside, below in ways:
            gap = " " if beside and start == member.opened else ""
            first = start if beside or places.starts_line(start) else member.opened
            yield [(first, end, gap + beside), (places.line_end(end), old_end, below)]

    def _insertions(self, path: Path, index: int, key: str | None, value: Value) -> Iterator[list[_Splice]]:
        places, members, node = self.places, self._members(path), self._member(path).node
        if places.in_brackets(node):
            written = on_one_line(value, True) if key is None else on_one_line({key: value})[1:-1]
            yield self._insertion_in_brackets(node, index, written)
            return
        indent = places.indent(members[0].start)
        if key is None:
            dash = re.compile(r"- *").match(self.text, members[0].start)
            lines: Iterable[str] = [f"{(dash[0] if dash else '').ljust(2)}{on_one_line(value)}"]
        else:
            lines = (pair(key, *way) for way in spellings(value, indent + places.step, places.step))
        for line in lines:
            if index:
                place = places.line_end(members[index - 1].end)
                yield [(place, place, f"\n{indent}{line}")]
            else:
                place = places.with_comments(members[0]) if path else members[0].start
                yield [(place, place, f"{line}\n{indent}")]

    def _insertion_in_brackets(self, node: Node, index: int, written: str) -> list[_Splice]:
        places, members = self.places, self.places.members(node)
        if not members:
            return [(places.opening(node) + 1, places.opening(node) + 1, written)]
        near = members[min(index, len(members) - 1)]
        gap = f"\n{places.indent(near.start)}" if places.starts_line(near.start) else " "
        if index < len(members):
            return [(places.with_comments(near), places.with_comments(near), f"{written},{gap}")]
        line_end = places.line_end(near.end)
        if gap == " " or node.span.end <= line_end:
            return [(near.end, near.end, f",{gap}{written}")]
        if self.text[near.end : line_end].lstrip().startswith(","):
            return [(line_end, line_end, f"{gap}{written},")]
        return [(near.end, near.end, ","), (line_end, line_end, gap + written)]

    def _removal(self, path: Path) -> list[_Splice]:
        places, text = self.places, self.text
        member, holder, members = self._member(path), self._member(path[:-1]), self._members(path[:-1])
        start, end, line_end = member.start, member.end, places.line_end(member.end)
        lines = (places.line_start(start), line_end + 1, "")
        if places.in_brackets(holder.node):
            if places.starts_line(start) and re.fullmatch(r"\s*,?(\s+#.*|\s*)", text[end:line_end]):
                return [lines]
            if comma := re.compile(r"[ \t]*,(?:[ \t]*+(?!#))?").match(text, end):
                return [(start, comma.end(), "")]
            return [(len(re.sub(r",[ \t]*\Z", "", text[:start])), end, "")]
        empty = "{}" if member.key else "[]"
        if places.starts_line(start):
            # With nothing after its name, a list would count as left out, and `contents` would mean everything.
            is_emptied = len(members) == 1 and len(path) > 1
            return [(holder.opened, holder.opened, f" {empty}"), lines] if is_emptied else [lines]
        if len(members) == 1:
            return [(start, line_end, empty)]
        following = re.compile(r"\s*").match(text, line_end)
        return [(start, following.end() if following else line_end, "")]

    def _copy(self, path: Path) -> tuple[Value, Value]:
        """A copy of the data, and its part at `path`."""
        whole = part = deepcopy(self.data)
        for step in path:
            part = part[step]  # type: ignore[index]
        return whole, part

    def _member(self, path: Path) -> Member:
        if member := self.places.find(path):
            return member
        raise self._refusal(path)

    def _members(self, path: Path) -> list[Member]:
        if isinstance(node := self._member(path).node, Scalar):
            raise self._refusal(path)
        return self.places.members(node)

    def _proved(self, path: Path, expected: Value, attempts: Iterable[list[_Splice]]) -> "YamlText":
        for splices in () if self.fault else attempts:
            text = self.text
            for start, end, new in sorted(splices, key=lambda splice: splice[:2])[::-1]:
                text = text[:start] + new + text[end:]
            changed = YamlText(self.name, text)
            if not changed.fault and as_read(changed.data) == as_read(expected):
                return changed
        raise self._refusal(path)

    def _refusal(self, path: Path) -> Refusal:
        if fault := self.fault:
            return Refusal(
                f"Nothing was changed, because {fault.span.place} must be put right first: {fault.message}."
            )
        nearest = (self.places.find(path[:length]) for length in range(len(path), 0, -1))
        member = next(filter(None, nearest), None)
        line = self.text.count("\n", 0, member.start if member else 0) + 1
        cause = "this is written in a way that cannot be changed safely from here"
        if re.search(r"[\s\[{,]&\w", self.text):
            cause = "this shares a value with another place, through an &anchor or an *alias"
        return Refusal(f"Nothing was changed: {cause}. Change it in the text, at line {line} of {self.name}.")
