"""Reads the `statblock` blocks of Obsidian's Fantasy Statblocks as monsters, each embedded where it stood.

Such a block is written for another tool, so what cannot be read is only ever a warning.
"""

from collections.abc import Iterator
from dataclasses import replace

from dicepress.diagnostics import Report
from dicepress.dice.errors import DiceError
from dicepress.model.art import image_named
from dicepress.model.catalogue import Catalogue
from dicepress.model.entry import Entry
from dicepress.model.fences import FenceReader
from dicepress.model.listings import fields_of
from dicepress.model.load.secret_fields import hide_secret_fields
from dicepress.model.record import FieldReader, Record, inferred
from dicepress.model.secrecy import is_marked, markers_in, markers_in_text
from dicepress.prose.tree import Block, Embed, Listing, Quote, Reference
from dicepress.source.names import slug, title_from
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.reader import Reader, whole_number

_STATS = {6: ("str", "dex", "con", "int", "wis", "cha"), 3: ("str", "dex", "wil")}
"""What the plug-in's `stats:` list stands for, by its length."""
_BONUS_LISTS = {"saves": "saving_throws", "skillsaves": "skills"}
_BASES = ("monster", "creature", "extends")
_FOR_THE_ROLLER = ("attack_bonus", "damage_dice", "damage_bonus")
_UNPRINTED = (
    *("name", "image", "layout", "statblock", "bestiary", "dice", "render", "export", "modifier"),
    *("columns", "forceColumns", "columnWidth", "columnHeight", *_BASES),
)


class StatblockFence(FenceReader[None]):
    def add_entries(self, catalogue: Catalogue, report: Report) -> None:
        for page in list(catalogue.entries):
            if page.body and "statblock" in page.span.file.text.lower():
                page.body = _with_monsters(page.body, page, page.secret, catalogue, report)


FENCE = StatblockFence()


def _with_monsters(
    blocks: list[Block], page: Entry, is_secret: bool, catalogue: Catalogue, report: Report
) -> list[Block]:
    found: list[Block] = []
    for block in blocks:
        if isinstance(block, Quote) and "statblock" in block.span.text.lower():
            hides = is_secret or block.kind == "referee"
            found.append(replace(block, blocks=_with_monsters(block.blocks, page, hides, catalogue, report)))
        elif isinstance(block, Listing) and block.language == "statblock":
            found.append(_embedded(block, page, is_secret, catalogue, report))
        else:
            found.append(block)
    return found


def _embedded(block: Listing, page: Entry, is_secret: bool, catalogue: Catalogue, report: Report) -> Block:
    faults = Report()
    monster = _monster(block, page, catalogue, Reader(faults), report)
    report.add_all(faults.diagnostics, "warning", "" if monster else ", so the block is printed as code")
    if not monster:
        signs = list(markers_in_text(block.span))
        is_hidden = is_marked(Mapping([], block.span), block.span, report, signs)
        return Quote(block.span, [block], "referee") if is_hidden else block
    if monster not in catalogue.entries:
        monster.secret |= is_secret
        catalogue.add(monster)
    reference = Reference(monster.id, "", [], block.span, embeds=True)
    catalogue.gathered[reference] = monster
    return Embed(block.span, reference, marks=block.marks, id=block.id)


def _monster(
    block: Listing, page: Entry, catalogue: Catalogue, reader: Reader, secrets: Report
) -> Record | None:
    written = fields_of(block, reader.report)
    if written is None:
        return None
    base = None
    if base_name := reader.scalar(next(filter(None, map(written.get, _BASES)), None)):
        if not (base := _base(base_name, catalogue, reader.report)):
            return None
        if len(written.pairs) == 1:
            return base
    title = reader.text(written.get("name")) or (base.title if base else page.title)
    markers = [key for key, _ in markers_in(written)]
    mapping = Mapping([pair for pair in _pairs(written) if pair[0] not in markers], written.span)
    kind = catalogue.kind("monster", block.span.file)
    monster = Record(slug(title) or "monster", "monster", title, block.span, is_foreign=True)
    labels = {name: field.label for name, field in kind.fields.items()} if kind else {}
    fields = {key.text: inferred(key.text, node) for key, node in mapping.pairs}
    monster.fields = {name: replace(one, label=labels.get(name, one.label)) for name, one in fields.items()}
    monster.values = FieldReader(monster, reader, lambda name, kind: None).read_all(monster.fields, mapping)
    monster.spans = {key.text: key.span.to(node.span) for key, node in mapping.pairs}
    # A project's own kind may have rules about fields that the plug-in knows nothing of.
    if kind and all(field.optional for field in kind.fields.values()) and not kind.rules:
        monster.declared = kind
        monster.values = dict.fromkeys(kind.fields) | monster.values
        monster.fields = kind.fields | monster.fields
    hide_secret_fields(monster, mapping, secrets)
    if base:
        _inherit(monster, base, [key.text[:-1] for key, _ in written.pairs if key.text.endswith("+")])
    # As the plug-in shows it.
    monster.stat_style = "5e" if all(monster.values.get(name) is not None for name in _STATS[6]) else ""
    monster.secret |= is_marked(written, block.span, secrets)
    if image := written.get("image"):
        monster.image = image_named(image.text if isinstance(image, Scalar) else image.span.text, image.span)
    return monster


def _base(name: Scalar, catalogue: Catalogue, report: Report) -> Record | None:
    try:
        found = catalogue.find(name.text, name.span.file, "monster")
    except DiceError as error:
        hint = "the plug-in's own bestiary is not in this project; write the monster's fields out"
        report.add(error.code, name.span, f"there is no monster called '{name.text}'", hint)
        return None
    return found if isinstance(found, Record) else None


def _inherit(monster: Record, base: Record, added_to: list[str]) -> None:
    """The plug-in's `actions+:` adds to the base's list."""
    monster.base, monster.secret = base, base.secret
    for name, inherited in base.values.items():
        given = monster.values.get(name)
        if given is None:
            monster.fields[name], monster.values[name] = base.fields[name], inherited
        elif name in added_to and isinstance(given, tuple) and isinstance(inherited, tuple):
            monster.values[name] = inherited + given


def _pairs(written: Mapping) -> Iterator[tuple[Scalar, Node]]:
    for key, node in written.pairs:
        name = key.text.removesuffix("+")
        if name in _UNPRINTED or not written.get(key.text):
            continue
        if name == "stats" and isinstance(node, Sequence) and len(node.items) in _STATS:
            names = _STATS[len(node.items)]
            yield from ((Scalar(one, item.span), item) for one, item in zip(names, node.items, strict=True))
        elif name in _BONUS_LISTS and not isinstance(node, Scalar):
            if bonuses := ", ".join(_bonuses(node, is_short=name == "saves")):
                yield Scalar(_BONUS_LISTS[name], key.span), Scalar(bonuses, node.span)
        elif name == "spells" and isinstance(node, Sequence):
            lines = "\n\n".join(line for item in node.items for line in _lines(item))
            yield key, Scalar(lines, node.span)
        else:
            yield Scalar(name, key.span), _without_roller_data(node)


def _without_roller_data(node: Node) -> Node:
    """An action repeats its numbers in fields for the plug-in's dice roller."""
    if isinstance(node, Sequence):
        return Sequence(list(map(_without_roller_data, node.items)), node.span)
    if isinstance(node, Mapping) and node.get("desc"):
        return Mapping([pair for pair in node.pairs if pair[0].text not in _FOR_THE_ROLLER], node.span)
    return node


def _bonuses(node: Node, is_short: bool) -> Iterator[str]:
    """`- dexterity: 9` is "Dex +9"."""
    for item in node.items if isinstance(node, Sequence) else [node]:
        if not isinstance(item, Mapping):
            yield from _lines(item)
        elif item.get("name") and item.get("desc"):
            yield " ".join(line for _, value in item.pairs for line in _lines(value))
        else:
            for key, value in item.pairs:
                text = ", ".join(_lines(value))
                bonus = whole_number(text)
                name = title_from(key.text)
                is_ability = is_short and name[:3].lower() in _STATS[6]
                yield f"{name[:3] if is_ability else name} {text if bonus is None else f'{bonus:+}'}"


def _lines(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield node.text
    elif isinstance(node, Mapping):
        yield from (f"{key.text}: {', '.join(_lines(value))}" for key, value in node.pairs)
    else:
        yield from (line for item in node.items for line in _lines(item))
