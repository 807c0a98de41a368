"""Writes the manual's reference pages and the JSON Schema from the code's own declarations."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click
import yaml

from dicepress.cli import main as dicepress
from dicepress.codes import CODES, MEANINGS
from dicepress.dice.signatures import SIGNATURES
from dicepress.formats.registry import FORMATS
from dicepress.language.advice.vocabulary import choices_in, keys_in
from dicepress.manuscript.outline.contents import ITEM_KEYS
from dicepress.model.forms import FORM_KEYS
from dicepress.model.procedures import PROCEDURE_KEYS
from dicepress.model.rules import RULE_KEYS
from dicepress.model.tables.from_yaml import TABLE_KEYS
from dicepress.prose.calls import CALLS
from dicepress.prose.fences import FENCES
from dicepress.prose.marks import DIRECTIVES
from dicepress.publication.chapter_settings import CHAPTER_KEYS
from dicepress.publication.options import Option, Schema, title_of
from dicepress.publication.paper import PAPERS
from dicepress.publication.schema import schema
from dicepress.publication.settings import PROJECT_OPTIONS
from dicepress.publication.shared import OF_EVERY_FORMAT
from dicepress.publication.shops import PROFILE_OPTIONS

DOCS = Path(__file__).resolve().parent.parent / "docs"
_NOTICE = "<!-- Generated: run `make reference`. -->"
_KEYS_ELSEWHERE = {
    "checks": "Its keys are the [codes](diagnostics.md).",
    "words": "Its keys are those of [`en.yaml`](../templates/words/en.yaml).",
    "elements": "See [Elements](#elements).",
    "contents": "See [Chapters](#chapters).",
}
Row = tuple[str, ...]


def page(title: str, *blocks: str) -> str:
    return "\n\n".join([f"# {title}", _NOTICE, *blocks]) + "\n"


def table(header: Row, rows: Iterable[Row]) -> str:
    lines = ["|".join(cell.replace("|", r"\|") for cell in row) for row in (header, *rows)]
    return "\n".join([lines[0], "|".join("---" for _ in header), *lines[1:]])


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def glossary(heading: str, helps: Mapping[str, str]) -> str:
    """Another spelling of a name shares its row."""
    spellings: dict[str, list[str]] = {}
    for name, help in helps.items():
        same = re.match(r"The same as (\w+)\.", help)
        spellings.setdefault(same[1] if same else name, []).append(name)
    return table((heading, "Means"), ((quoted(names), helps[name]) for name, names in spellings.items()))


def values_of(setting: Schema) -> str:
    """The choices, with the default in bold. Help that opens with "Whether" has said true and false."""
    default = str(setting.get("default", "")).lower()
    choices = choices_in(setting)
    is_flag = choices == ["true", "false"]
    if choices[: len(PAPERS)] == list(PAPERS):
        return "A [paper size](#paper)." + f" Default: `{default}`." * bool(default)
    if is_flag or not choices:
        return "" if default in ("", "false", "0") else f"Default: `{default}`."
    listed = ", ".join(f"**`{one}`**" if one == default else f"`{one}`" for one in choices)
    return f"{'Such as ' if 'examples' in setting else ''}{listed}."


def explanation(name: str, setting: Schema) -> str:
    words = [setting.get("description", ""), values_of(setting), _KEYS_ELSEWHERE.get(name, "")]
    if name not in _KEYS_ELSEWHERE and keys_in(setting) and not has_own_table(name, setting):
        keys = (f"`{key}`" + in_brackets(choices_in(inner)) for key, inner in keys_in(setting).items())
        words.append(f"Keys: {', '.join(keys)}.")
    return " ".join(filter(None, words))


def in_brackets(choices: list[str]) -> str:
    return f" ({quoted(choices)})" if choices else ""


def group_in(setting: Schema) -> dict[str, Schema]:
    """Its keys, or those of each group that the author names, as under `boxes`."""
    each = setting.get("additionalProperties")
    return keys_in(each if isinstance(each, dict) else setting)


def has_own_table(name: str, setting: Schema) -> bool:
    return name not in _KEYS_ELSEWHERE and any("description" in one for one in group_in(setting).values())


def settings_table(options: Iterable[Option[Any]]) -> str:
    """A group's keys follow it, as `cover.image`, unless an earlier group has the same."""
    helps: dict[str, str] = {}
    groups: dict[str, str] = {}
    for option in options:
        helps[option.name] = explanation(option.name, option.schema)
        if option.unset:
            helps[option.name] += f" By default: {option.unset[0].lower()}{option.unset[1:]}."
        if not has_own_table(option.name, option.schema):
            continue
        keys = group_in(option.schema)
        if (first := groups.setdefault(json.dumps(keys), option.name)) != option.name:
            helps[option.name] += f" Its keys are those of `{first}`."
            continue
        said = {key: explanation(f"{option.name}.{key}", inner) for key, inner in keys.items()}
        if plain := [key for key in said if not said[key]]:
            helps[option.name] += f" Keys: {quoted(plain)}, and those below."
        prefix = option.name if keys_in(option.schema) else f"{option.name}.NAME"
        helps |= {f"{prefix}.{key}": label(key, keys[key]) + words for key, words in said.items() if words}
    return glossary("Setting", helps)


def label(key: str, setting: Schema) -> str:
    """A key's help is written to follow its label in the editor's form."""
    title = setting.get("title", "")
    return f"{title}. " if title and title != title_of(key) and "description" in setting else ""


def format_sections() -> Iterator[str]:
    """A setting is explained where it first comes, and only named, with any other default, after that."""
    explained: list[Option[Any]] = [*PROJECT_OPTIONS]
    for format in FORMATS.all:
        new, old = [], []
        for option in format.options:
            if first := next((one for one in explained if has_same_meaning(one, option)), None):
                default = option.schema.get("default")
                is_other = default != first.schema.get("default")
                old.append(f"`{option.name}`" + (f" (default `{default}`)" if is_other else ""))
            else:
                new.append(option)
        explained += new
        yield f"### {format.name}"
        yield format.help + (f" It takes {', '.join(old)}{', and:' if new else '.'}" if old else "")
        if new:
            yield settings_table(new)


def has_same_meaning(one: Option[Any], other: Option[Any]) -> bool:
    return (one.name, one.help, choices_in(one.schema)) == (other.name, other.help, choices_in(other.schema))


def settings() -> str:
    paged = [option for option in PROJECT_OPTIONS if any(option in one.options for one in FORMATS.all)]
    shared = [option for option in PROJECT_OPTIONS if option in (*OF_EVERY_FORMAT, *paged)]
    elements = next(keys_in(option.schema) for option in PROJECT_OPTIONS if option.name == "elements")
    return page(
        "Settings",
        "These go in `dicepress.yaml`; [Publications](publications.md) shows one. `cover.image` means `image`"
        " under `cover`. A choice in bold is the default.",
        "## The project",
        settings_table(option for option in PROJECT_OPTIONS if option not in shared),
        "## The project, or one publication",
        settings_table(shared),
        "## Each publication",
        "Its `format` is one of those [below](#formats).",
        settings_table(option for option in OF_EVERY_FORMAT if option not in shared),
        "## Formats",
        *format_sections(),
        "## Paper",
        f"{quoted(PAPERS)}, or a size such as `6x9in`. Add `-landscape` to turn it.",
        "## Chapters",
        f"An item of `contents` may have these keys. Those from `{next(iter(CHAPTER_KEYS))}` on"
        " also work in a page's front matter.",
        glossary("Key", ITEM_KEYS),
        "## Elements",
        "Each takes those keys of `boxes` that suit it. A heading also takes `mark`.",
        glossary("Element", {name: element["description"] for name, element in elements.items()}),
        "## Shop profiles",
        "For a [print shop](releasing.md) of your own.",
        settings_table(PROFILE_OPTIONS),
    )


def command_section(name: str, command: click.Command, explained: set[Row]) -> Iterator[str]:
    """An option that an earlier command has explained is only named."""
    context = click.Context(command, info_name=name)
    options = [one for one in command.params if isinstance(one, click.Option)]
    rows = {(flags_of(option, context), option.help or ""): option for option in options}
    known = [
        flags if option.required else f"[{flags}]"
        for (flags, help), option in rows.items()
        if (flags, help) in explained
    ]
    yield f"## {name}"
    yield f"`{' '.join(['dicepress', name, *command.collect_usage_pieces(context)[1:], *known])}`"
    yield " ".join((command.help or "").split())
    if new := [row for row in rows if row not in explained]:
        yield "\n".join(f"- `{flags}`: {help}" for flags, help in new)
    explained.update(rows)


def flags_of(option: click.Option, context: click.Context) -> str:
    flags = "/".join([*option.opts, *option.secondary_opts])
    value = (
        re.sub(r"(INTEGER|FLOAT)( RANGE)?", "N", option.make_metavar(context)).strip("[]").replace("|", "/")
    )
    return flags if option.is_flag else f"{flags} {value}"


def commands() -> str:
    explained: set[Row] = set()
    sections = [command_section(name, command, explained) for name, command in dicepress.commands.items()]
    return page(
        "Commands",
        "PATH is a project's folder or one file; by default, the current folder. The exit status is 0 if all is"
        " well, 1 for errors in the content, and 2 for wrong usage or a broken installation.",
        *(block for section in sections for block in section),
    )


def diagnostics() -> str:
    rows = [f"| `{code}` | {severity} | {MEANINGS[code]} |" for code, severity in CODES.items()]
    return page(
        "Diagnostics",
        "An error stops the build, unless you add `--draft`. Codes are stable.",
        "To change a code everywhere, set it to `error`, `warning` or `off` in `dicepress.yaml`:"
        " `checks: {table-gap: warning}`. To waive it once, put `allow: [table-gap]` on an entry,"
        " `<!-- allow: table-gap -->` before a block, or the code in a sheet's Allow column.",
        "With `--format json`, each of the `diagnostics` has a `severity`, `code`, `message`, `file`, `line`,"
        " `column` and `hint`. `build` adds `files`, each with a `path` and a `note`.",
        "\n".join(["| Code | Default | Means |", "|---|---|---|", *rows]),
    )


def ready_made_kinds() -> Iterator[Row]:
    for path in sorted((DOCS.parent / "templates/kinds").glob("*.yaml")):
        if fields := yaml.safe_load(path.read_bytes()).get("fields"):
            yield f"`{path.stem}`", ", ".join(f"`{name}`" for name in fields)


def markup() -> str:
    directives = {
        f"{name}: {one.value.example}" if one.value else name: one.help for name, one in DIRECTIVES.items()
    }
    return page(
        "Markup",
        "What you can add to [Markdown and YAML](writing.md).",
        "## Directives",
        "Write each in a comment, alone on a line before its block. Join several with commas:"
        " `<!-- right, width: 45mm -->`.",
        glossary("Directive", directives),
        "## Calls",
        "Write these between backticks.",
        glossary("Call", CALLS),
        "## Fences",
        "Write the name after three backticks.",
        glossary("Fence", {language: fence.help for language, fence in FENCES.items()}),
        "## Functions",
        "For any [expression](dice.md).",
        table(("Example", "Gives"), ((f"`{one.example}`", one.gives) for one in SIGNATURES.values())),
        "## Ready-made kinds",
        "Every field is optional, and you may add your own.",
        table(("Kind", "Fields"), ready_made_kinds()),
        "## Tables",
        glossary("Under `kind: table`", TABLE_KEYS),
        "## Procedures",
        glossary("Under `kind: procedure`", PROCEDURE_KEYS),
        glossary("Under `form`", FORM_KEYS),
        "## Rules",
        glossary("Under `rules` or `kind: rule`", RULE_KEYS),
    )


def generated() -> dict[str, str]:
    """The text of each file, by its name in docs/."""
    pages = {f"{write.__name__}.md": write() for write in (settings, commands, diagnostics, markup)}
    return pages | {"dicepress.schema.json": json.dumps(schema(FORMATS.all), indent=1) + "\n"}


if __name__ == "__main__":
    for name, text in generated().items():
        (DOCS / name).write_text(text, encoding="utf-8", newline="\n")
