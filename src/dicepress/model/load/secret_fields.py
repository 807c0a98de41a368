"""Moves a record's secret fields, such as `gm_notes`, into referee's callouts at the end of its text."""

from dicepress.diagnostics import Report, Span
from dicepress.dice.numerals import printed
from dicepress.dice.values import Value
from dicepress.model.entry import Fields, Words
from dicepress.model.personal import hides_addresses
from dicepress.model.record import Record
from dicepress.model.secrecy import hides_field, is_marked_group, is_marker, is_secret_field, is_tagged_secret
from dicepress.prose.tree import Block, Inline, Paragraph, Quote, Styled
from dicepress.source.nodes import Mapping, Scalar, Sequence


def hide_secret_fields(record: Record, mapping: Mapping, report: Report) -> None:
    for key, node in mapping.pairs:
        name = key.text
        field, value = record.fields.get(name), record.values.get(name)
        if not field:
            continue
        is_declared = name in record.declared_keys
        if isinstance(node, Scalar) and hides_addresses(
            field.label, [node.text], key.span, record.span, report
        ):
            record.values[name] = ""
            record.hide(name)
            continue
        if value is None or (is_declared and field.type != "any"):
            continue
        written = node.text if isinstance(node, Scalar) else node.span.text
        is_named_secret = (
            not is_declared
            and (is_tagged_secret(field.label) or is_secret_field(name, written))
            and hides_field(field.label, key.span, record.span, report)
        )
        if is_named_secret or is_marked_group(node, report):
            record.values[name] = Words.of([_add_callout(record, field.label, value, node.span)])
            record.hide(name)
        elif isinstance(node, Sequence) and isinstance(value, tuple) and len(value) == len(node.items):
            marks = [is_marked_group(item, report) for item in node.items]
            if secret := tuple(item for item, mark in zip(value, marks, strict=True) if mark):
                _add_callout(record, field.label, secret, node.span)
                record.values[name] = tuple(item for item, mark in zip(value, marks, strict=True) if not mark)


def _add_callout(record: Record, label: str, value: Value, span: Span) -> Quote:
    callout = Quote(span, _as_blocks(value, span), "referee", [label])
    record.body = [*record.body, callout]
    return callout


def _as_blocks(value: Value, span: Span) -> list[Block]:
    match value:
        case Words():
            return list(value.blocks)
        case tuple():
            return [block for item in value for block in _as_blocks(item, span)]
        case Fields():
            shown = ((label, value.values[name]) for name, label in value.labels.items())
            return [
                block
                for label, item in shown
                if not is_marker(label, printed(item))
                for block in _labelled(label, _as_blocks(item, span), span)
            ]
    return [Paragraph(span, [printed(value)])]


def _labelled(label: str, blocks: list[Block], span: Span) -> list[Block]:
    lead: list[Inline] = [Styled("strong", [label]), " "]
    if blocks and isinstance(blocks[0], Paragraph):
        return [Paragraph(span, [*lead, *blocks[0].children]), *blocks[1:]]
    return [Paragraph(span, lead), *blocks]
