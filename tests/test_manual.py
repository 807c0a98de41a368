"""The manual's examples run, and it names everything that a user can write."""

import json
import re
import runpy

import jsonschema
import pytest
import yaml
from conftest import ROOT, run

from dicepress.cli import main
from dicepress.diagnostics import Report, SourceFile
from dicepress.dice.evaluator import BUILT_IN, check_arguments
from dicepress.dice.parser import parse
from dicepress.dice.signatures import SIGNATURES
from dicepress.formats.registry import FORMATS
from dicepress.model.procedures import PROCEDURE_KEYS
from dicepress.model.rules import RULE_KEYS
from dicepress.model.tables.from_yaml import TABLE_KEYS
from dicepress.prose.calls import CALLS, call_in
from dicepress.prose.marks import DIRECTIVES
from dicepress.publication.settings import PROJECT_OPTIONS
from dicepress.publication.shops import PROFILE_KEYS

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


@pytest.mark.parametrize(
    "page", [path.stem for path, text in sorted(PAGES.items()) if "<!-- example:" in text]
)
def test_the_examples_build_cleanly(project, page):
    examples = re.findall(
        r"<!-- example: (\S+) -->\n(`+)\w+\n(.*?)\n\2\n", PAGES[ROOT / f"docs/{page}.md"], re.DOTALL
    )
    assert examples
    spell = {"zap.yaml": "kind: spell\nrank: 6"} if page == "templates" else {}
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><path d="M0 0 9 3H0"/></svg>'
    art = {name: drawing for *_, text in examples for name in re.findall(r"art/\w+\.svg", text)}
    project({name: text for name, _, text in examples} | spell | art).build()


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run("init", "zine")
    exec(re.search(r"```python\n(.*?)```", PAGES[ROOT / "docs/python.md"], re.DOTALL)[1])
    assert "'Weather'" in capsys.readouterr().out


def test_the_reference_is_current():
    generated = runpy.run_path(str(ROOT / "tools/reference.py"))["generated"]()
    stale = [name for name, text in generated.items() if (ROOT / "docs" / name).read_text("utf-8") != text]
    assert stale == [], "run `make reference`"


def test_the_references_examples_are_well_formed():
    for name, signature in SIGNATURES.items():
        call = parse(signature.example)
        assert call.name == name
        check_arguments(call)
    for example in CALLS:
        assert call_in(example, SourceFile("a.md", example).whole.find, Report())


def test_the_schema_is_current_and_fits_every_project():
    published = json.loads((ROOT / "docs/dicepress.schema.json").read_text())
    assert published == json.loads(run("schema").stdout), "run `make reference`"
    validator = jsonschema.Draft7Validator(published)
    paths = [
        path for top in ("content", "examples", "templates") for path in (ROOT / top).rglob("dicepress.yaml")
    ]
    assert len(paths) > 5
    assert [
        error.message for path in paths for error in validator.iter_errors(yaml.safe_load(path.read_text()))
    ] == []
    for wrong in (
        {"titel": "A"},
        {"publications": {"a": {"format": "site", "page": "a5"}}},
        {"colours": {"inc": "red"}},
    ):
        assert not validator.is_valid(wrong)


def test_every_documented_option_exists():
    options = {
        name
        for command in main.commands.values()
        for own in command.params
        for name in own.opts + own.secondary_opts
    }
    lines = re.findall(r"(?m)dicepress [a-z-]+ .*|^\| `[a-z-]+ .*?` \|", "\n".join(PAGES.values()))
    assert {name for line in lines for name in re.findall(r"(?<![\w-])--[a-z-]+", line)} <= options


def test_every_name_is_documented():
    code = " ".join(re.findall(r"```.*?```|`[^`\n]+`", "\n".join(PAGES.values()), re.DOTALL))
    options = [
        param.opts[0]
        for command in main.commands.values()
        for param in command.params
        if param.opts[0][0] == "-"
    ]
    names = [
        *main.commands,
        *options,
        *BUILT_IN,
        *DIRECTIVES,
        *TABLE_KEYS,
        *PROCEDURE_KEYS,
        *RULE_KEYS,
        *PROFILE_KEYS,
    ]
    names += [*(option.name for option in PROJECT_OPTIONS), *FORMATS.names]
    names += [option.name for format in FORMATS.all for option in format.all_options]
    assert [name for name in names if not re.search(rf"(?<![\w-]){name}\b", code)] == []


def test_links_between_pages_resolve():
    for path, text in PAGES.items():
        prose = re.sub(r"(?ms)^(`{3,}).*?^\1$|`[^`\n]+`", "", text)
        for target, anchor in re.findall(r"\]\(([\w/.-]*)(?:#([\w-]+))?\)", prose):
            page = (path.parent / target).resolve() if target else path
            assert page.exists(), (path, target)
            assert not anchor or re.search(rf"(?im)^#+ {anchor.replace('-', ',? ')}$", PAGES[page]), (
                path,
                anchor,
            )


def test_the_manual_is_short():
    assert sum(len(text.split()) for path, text in PAGES.items() if path.parent.name == "docs") < 25_000
