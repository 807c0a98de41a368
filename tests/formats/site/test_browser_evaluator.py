"""The site's evaluator against Python's, with the same dice."""

import json
import random
import re

import pytest
from conftest import ROOT

from dicepress.diagnostics import Report
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import BUILT_IN, Context, NoNames
from dicepress.dice.numerals import printed
from dicepress.dice.parser import parse
from dicepress.dice.roller import Made, Roller
from dicepress.dice.syntax import Call, Literal
from dicepress.dice.values import Thing, describe, members
from dicepress.dice.views import HELD
from dicepress.manuscript.resolve.dice.roll_data import RollData
from dicepress.model.procedures import ProcedureEntry
from dicepress.pipeline.loading import load_project
from dicepress.prose.typography import language_of
from dicepress.source.files import Folder

RUN = """(cases) => JSON.parse(cases).map(([data, script]) => {
    const sizes = [], roller = new Roller((size) => script[sizes.push(size) - 1] ?? 0);
    const told = (value) => (value instanceof Made
        ? Object.fromEntries([...value.values].map(([name, step]) => [name, told(step)]))
        : [describe(value), printed(value)]);
    try {
        return [told(roller.see(unpack(data).root, new Map(), HELD)), sizes];
    } catch (error) {
        if (error instanceof DiceError) return "refused";
        throw error;
    }
})"""


def told(value):
    if isinstance(value, Made):
        return {name: told(step) for name, step in value.values.items()}
    return [describe(value), printed(value)]


@pytest.fixture
def compare(visit):
    page = visit("about:blank")
    for name in ("values", "functions", "roller"):
        page.add_script_tag(path=ROOT / "templates/site/scripts" / f"{name}.js")

    def refusals(cases, outline):
        """Fails on any difference, and gives the share of the cases that both refused."""
        rng, sent, expected = random.Random(1), [], []
        for expr, scope in cases:
            script, sizes = [], []

            def pick(size, script=script, sizes=sizes):
                sizes.append(size)
                script.append(rng.randrange(size))
                return script[-1]

            try:
                expected.append([told(Roller(pick).settled(expr, Context(scope, {}), HELD)), sizes])
            except DiceError:
                expected.append("refused")
            data = RollData(outline)
            sent.append([data.packed(data.expression(expr, scope)) | {"html": {"$map": []}}, script])
        found = page.evaluate(RUN, json.dumps(sent))
        assert [
            (case[0], *pair) for case, *pair in zip(cases, expected, found, strict=True) if pair[0] != pair[1]
        ][:1] == []
        return expected.count("refused") / len(expected)

    return refusals


def test_every_bundled_procedure(compare, bundled_project):
    project, rng = bundled_project, random.Random(2)
    procedures = [entry for entry in project.library.entries if isinstance(entry, ProcedureEntry)]
    assert len(procedures) > 30
    for entry in procedures:
        procedure, cases = entry.procedure(), []
        for times in (1, 1, 1, 4) * 6:
            variables = {**procedure.inputs, **(procedure.state if rng.random() < 0.5 else {})}
            chosen = {
                name: rng.choice(members(one.allowed)) for name, one in variables.items() if one.allowed
            }
            named = tuple(
                (name, Literal(value.id if isinstance(value, Thing) else value))
                for name, value in chosen.items()
            )
            cases.append((Call("repeat", (Call(entry.id, (), named), Literal(times))), entry.scope))
        assert compare(cases, project.outlines[0]) < 0.9, entry.id


FORMS = {
    "N": """N+N; N-N; N*N; N/N; N//N; -N; (N if C else N); P; P; min(N,N); max(N,N,N); sum(L); abs(N); floor(N); ceil(N)
        round(N); round(N,K); power(N,K-2); size(L); min(L); max(L); count(L,K..K+2); count(L,K); reroll(d6+d4,2..K,K)
        reroll(d6+0,K); C+C; mean(d4+K); value(K*3); odds(d6>K); sum(each(1..K,most(d4*it)+least(d6-it)))
        sum(each([K,K],mean(reroll(d6,it))+odds(2d4kh1>it)+value(it/3)))""",
    "P": """2d6; d20; d%; 4dF; d66; 3d4!; (K)d6; 4d6kh(K); 4d6kl(K); 4d6dh(K); 4d6dl(K); 2d(K+1); matched(P)
        unmatched(P); reroll(3d6,1..K); reroll(2d6!,K,1); keep_best(4d6,K,sum(unmatched(it))-min(it))
        keep_chosen(4d6,K,-it)""",
    "C": """N<N; N<=N; N>N; N>=N; N==N; N!=N; N in L; N not in L; (C and C); (C or C); (not C); L==L
        all(each(L,it>K)); any([C,C])""",
    "L": """P; [N,N,N]; (K..K+3); where(L,it>d4); each(L,it+d6); unique(L); flatten([[N],[N,N]]); ([N]+[N])
        matched([K,K,K]); []""",
    "T": """N; N; C; L; percent(N/50); percent(N/900,K); fraction(N); signed(N); odds(d6>K); (K-3)..K
        'Big-Axe'=='big axe'""",
}
LEAVES = {
    "N": ["0", "7", "2.5", "d6", "123456789012345"],
    "P": ["3d6"],
    "C": ["true", "false"],
    "L": ["4d4"],
    "K": list("1234"),
}


def written(rng, sort, depth):
    if not depth or sort == "K":
        return rng.choice(LEAVES[sort])
    form = rng.choice(FORMS[sort].replace("\n", ";").split(";")).strip()
    return "".join(f"({written(rng, char, depth - 1)})" if char in "NPCLK" else char for char in form)


def test_random_expressions(compare, project):
    rng = random.Random(3)
    texts = [written(rng, "T", rng.randint(2, 5)) for _ in range(2000)]
    assert {name for name in BUILT_IN if not re.search(rf"\b{name}\(", " ".join(texts))} == {
        "entries",
        "lookup",
        "repeat",
        "roll",
    }
    outline = load_project(Folder.at(project({"a.md": "x"}).root), Report()).outlines[0]
    assert compare([(parse(text), NoNames()) for text in texts], outline) < 0.15


def test_tables_fields_and_procedures(compare, project):
    game = project(
        {
            "loot.md": "| d6 | Find | Worth | Then |\n|-|-|-|-|\n"
            "| 1-3 | Gem | 2d6 | omens |\n| 4+ | **Axe.** Old | 7 | loot |",
            "omens.md": "| d6, re-roll above 4 | Omen |\n|-|-|\n| 1-2 | Crow |\n| 3-4 | Owl |",
            "hit.yaml": "kind: procedure\ninputs: {n: {range: 1..3, default: hp}}\nstate: {hp: 3}\nrequire: hp > 0\n"
            "steps: {dice: (n)d6, result: max(dice)}\nnext: {hp: hp - 1}",
        }
    )
    loaded = load_project(Folder.at(game.root), Report())
    scope = loaded.library.entries[0].scope
    texts = """roll(loot).worth + 1; roll(roll(loot).then); roll(loot, d4) == 'axe'
        lookup(loot, 'gem').position; lookup(loot, 1).worth
        roll(omens); hit(2).dice; hit(n=2, dice=[3, 5]) + hit(n=1); repeat(hit(n=hp), 5).uses; size(entries('table'))
        each(1..2, odds(hit(it) > 4)); lookup(loot, 0); roll(loot) == 'sword'; hit(9); hit(n=1, dice=7)"""
    exprs = [parse(text.strip()) for text in texts.replace("\n", ";").split(";")]
    assert compare([(expr, scope) for expr in exprs * 10], loaded.outlines[0]) == 4 / len(exprs)


def test_numerals_have_the_marks_that_a_book_gives_them(visit):
    page = visit("about:blank")
    page.add_script_tag(path=ROOT / "templates/site/scripts/values.js")
    show = "(own) => Object.assign(marks, own) && [[new Ratio(7, 2), new Ratio(2)], '<0.1%', 'v1.2'].map(printed)"
    for language in map(language_of, ("de", "tr", "en")):
        found = page.evaluate(show, {"point": language.point, "percent": language.percent})
        assert found == [language.numeral("3.5, 2"), language.numeral("<0.1%"), "v1.2"]
