"""The manual's examples run, and it names everything that a user can write."""

import re

import pytest
from conftest import ROOT

from dicepress.cli import main
from dicepress.dice.evaluator import BUILT_IN
from dicepress.model import publication, settings
from dicepress.model.procedures import PROCEDURE_KEYS
from dicepress.model.rules import RULE_KEYS
from dicepress.model.shops import PROFILE_KEYS
from dicepress.model.tables_yaml import TABLE_KEYS
from dicepress.prose.directives import BREAKS, MARKS

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


@pytest.mark.parametrize("page", ["writing", "dice"])
def test_the_examples_build_cleanly(project, page):
    examples = re.findall(
        r"<!-- example: (\S+) -->\n(`+)\w+\n(.*?)\n\2\n", PAGES[ROOT / f"docs/{page}.md"], re.DOTALL
    )
    assert len(examples) > 4
    project({name: text for name, _, text in examples}).build()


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
        *BREAKS,
        *MARKS,
        *TABLE_KEYS,
        *PROCEDURE_KEYS,
        *RULE_KEYS,
        *PROFILE_KEYS,
    ]
    names += [*settings.PROJECT_KEYS, *publication.PUBLICATION_KEYS, *publication.FORMAT_KEYS]
    names += [key for keys in publication.FORMAT_KEYS.values() for key in keys]
    assert [name for name in names if not re.search(rf"(?<![\w-]){name}\b", code)] == []


def test_links_between_pages_resolve():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([\w/.]*)(?:#([\w-]+))?\)", re.sub(r"`[^`\n]+`", "", text)):
            page = (path.parent / target).resolve() if target else path
            assert page.exists(), (path, target)
            assert not anchor or re.search(rf"(?im)^#+ {anchor.replace('-', ' ')}$", PAGES[page]), (
                path,
                anchor,
            )
