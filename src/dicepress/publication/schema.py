"""A JSON Schema for dicepress.yaml, by which an editor completes and explains the settings."""

from collections.abc import Iterable, Sequence
from typing import Any

from dicepress.publication.options import Option, Schema, group_schema, one_of
from dicepress.publication.publication import FormatSpec
from dicepress.publication.settings import PROJECT_OPTIONS, PUBLICATIONS


def format_option(formats: Sequence[FormatSpec]) -> Option[str]:
    return Option("format", one_of([format.name for format in formats]), "", "What to make.")


def schema(formats: Sequence[FormatSpec]) -> Schema:
    chooser = format_option(formats)
    by_format = [
        {
            "if": {"properties": {"format": {"const": format.name}}, "required": ["format"]},
            "then": group_schema(_described([chooser, *format.all_options])),
        }
        for format in formats
    ]
    project = _described(PROJECT_OPTIONS)
    project[PUBLICATIONS.name]["additionalProperties"] = {
        "anyOf": [{"required": ["format"]}, {"required": ["extends"]}],
        "properties": _described([chooser]),
        "allOf": by_format,
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "dicepress.yaml",
        **group_schema(project),
    }


def _described(options: Iterable[Option[Any]]) -> dict[str, Schema]:
    return {option.name: option.schema for option in options}
