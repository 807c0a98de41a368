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
            "then": group_schema(_described([chooser, *format.all_options], refers_to_project=True)),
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


def _described(options: Iterable[Option[Any]], refers_to_project: bool = False) -> dict[str, Schema]:
    """A group such as `elements` is long, so it is not written out again for each format."""
    shared = [one for one in PROJECT_OPTIONS if refers_to_project and one.schema.get("type") == "object"]
    return {
        one.name: {"$ref": f"#/properties/{one.name}"} if one in shared else one.schema for one in options
    }
