"""Decks: their type, art, colours and corners, and their sheets."""

import io
import re

import pikepdf
import pypdfium2
import pytest
from conftest import Project, words_of
from PIL import Image


def one(settings):
    return {"dicepress.yaml": f"title: Fen\npublications:\n  it: {{{settings}}}\n"}


def type_sizes(page):
    items = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    return [round(item.get_font_size() * abs(item.get_matrix().a), 1) for item in items]


def colour_at(page, x, y):
    image = page.render().to_pil().convert("RGB")
    return image.getpixel((round(x * (image.width - 1)), round(y * (image.height - 1))))


def photo():
    saved = io.BytesIO()
    Image.new("RGB", (900, 900), (0, 255, 0)).save(saved, "PNG")
    return saved.getvalue()


def spell(words):
    return {"s.yaml": "\nkind: term\ntitle: Long Spell\ntext: " + " ".join(f"word{n}" for n in range(words))}


def test_a_250_word_spell_is_not_cut_off(project):
    game = project({**spell(250), **one("format: cards")}).build()
    pages = game.pages("it")
    assert re.findall(r"word(\d+)", " ".join(pages)) == [str(n) for n in range(250)]
    assert len(pages) == 2 and "Long Spell, continued" in pages[1]
    assert min(type_sizes(game.pdf("it")[1])) == 7
    assert all(0 < x < 180 and 0 < y < 252 for page in game.pdf("it") for _, x, y in words_of(page))
    assert project(one("format: cards, split: false")).found("build") == [("overflow", "s.yaml", 1)]


def test_a_card_shrinks_before_it_continues(project):
    sizes = []
    for words in (5, 100):
        (page,) = project({**spell(words), **one("format: cards, split: false")}).build().pdf("it")
        sizes.append(type_sizes(page)[-1])
    assert sizes[0] > sizes[1] >= 7


def test_cards_from_rows_with_copies_and_backs(project):
    rows = "| d3 | Omen | Count |\n|-|-|-|\n| 1 | **Crows.** They wait. | 2 |\n| 2 | Fog | 0 |\n| 3 | Bells | 1 |"
    game = project(
        {"a.md": rows, **one("format: cards, card: tarot, sheet: a4, copies: count, back: {label: omen}")}
    ).build()
    assert [re.findall("Crows|Fog|Bells", text) for text in game.pages("it")] == [
        ["Crows"],
        ["Crows"],
        ["Bells"],
    ]
    assert game.pdf("it")[0].get_size() == (198, 342)
    front, back = ({word: x for word, x, _ in words_of(page)} for page in game.pdf("it-sheets"))
    width = game.pdf("it-sheets")[0].get_width()
    assert abs(width - back["Bells"] - front["Bells"]) < 99


@pytest.mark.parametrize("settings", ["grid: 4x4", "card: 205x290mm"])
def test_a_grid_too_big_for_the_paper(project, settings):
    found = project({**spell(3), **one(f"format: cards, sheet: a4, {settings}")}).only("build")
    assert (found["code"], found["line"], "198 mm × 285 mm" in found["message"]) == ("overflow", 3, True)


RELICS = f"""
Name,Rarity,Cost,Uses,Icon,Art,Qty,Text
Sword,common,10,3,broadsword,,2,Heavy.
Map,rare,40,,,map.png,1,Old.
Incomprehensibilities,rare,5,,,,1,{"Tick tock goes the clock. " * 8}
Bell,common,7,,ringing-bell,,1,{"It tolls for thee and me. " * 34}
"""
DECK = """
title: Fen
publications:
  it: {format: cards, colour_by: rarity, palette: {rare: "#0000ff"}, badges: cost, back: true}
  tokens: {format: cards, card: token, badges: cost, copies: 1, credits_card: false, contents: [sword, map, bell]}
"""


@pytest.fixture(scope="module")
def relics(tmp_path_factory):
    files = {"relics.csv": RELICS, "map.png": photo(), "dicepress.yaml": DECK}
    return Project(tmp_path_factory.mktemp("relics")).write(files).build()


def test_a_qty_column_counts_the_copies_and_the_last_card_credits_the_artists(relics):
    pages = relics.pages("it")
    names = [re.search("Sword|Map|Incomprehensibilities|Bell|Icons made by Lorc", text)[0] for text in pages]
    assert names == ["Sword", "Sword", "Map", "Incomprehensibilities", "Bell", "Icons made by Lorc"]
    assert not re.search("(?i)qty|png|broadsword", " ".join(pages))


def test_a_card_has_its_colour_its_picture_and_its_badge(relics):
    sword, _, chart, _, bell, _ = relics.pdf("it")
    assert colour_at(chart, 0, 0) == (0, 0, 255) != colour_at(sword, 0, 0) == colour_at(bell, 0, 0)
    assert colour_at(chart, 0, 0.5) == colour_at(chart, 1, 0.5) == (0, 255, 0)
    places = {word: (x, y) for word, x, y in words_of(sword)}
    assert places["10"][0] > 140 and places["10"][1] < 40
    assert "3" not in places and places["Heavy."][1] < 200 < max(y for _, y in places.values())


def test_a_deck_keeps_to_two_sizes(relics):
    bodies = [type_sizes(page)[-1] for page in list(relics.pdf("it"))[2:5]]
    assert bodies[0] == bodies[1] > bodies[2] >= 7


def test_a_token_is_an_inch_square_with_no_text(relics):
    assert [page.get_size() for page in relics.pdf("tokens")] == [(72, 72)] * 3
    assert relics.pages("tokens") == ["Sword 10", "Map 40", "Bell 7"]


def test_a_large_deck_is_whole_and_tagged_after_its_halves_are_joined(project):
    rows = "".join(f"Card{number},{2 if number == 30 else 1}\n" for number in range(48))
    game = project({"a.csv": f"Name,Copies\n{rows}", **one("format: cards, card: mini")}).build()
    numbers = [int(re.search(r"Card(\d+)", text)[1]) for text in game.pages("it")]
    assert numbers == sorted([*range(48), 30])
    with pikepdf.open(game.output / "it.pdf") as pdf:
        tags = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        tagged = [page.obj for page in pdf.pages if "/StructParents" in page.obj]
        assert len(tagged) == 48
        assert all(tags[int(page.StructParents)][0].Pg.objgen == page.objgen for page in tagged)
        with pdf.open_outline() as outline:
            assert outline.root[-1].destination[0].objgen == pdf.pages[-1].objgen


def test_a_tiny_card_continues_and_breaks_no_word(project):
    files = {
        "a.csv": "Name,Slots,Text\nEverlasting Candle,1,Never goes out in wind or rain or under the sea."
    }
    game = project({**files, **one("format: cards, card: 25x25mm")}).build()
    words = [word for page in game.pdf("it") for word, x, y in words_of(page) if 0 < x < 71 and 0 < y < 71]
    assert {
        "Everlasting",
        "Candle",
        "Never",
        "goes",
        "out",
        "in",
        "wind",
        "or",
        "rain",
        "under",
        "the",
        "sea.",
    } <= set(words)


def test_a_deck_has_its_own_template(project):
    template = '{% extends "cards/card.html" %}{% block body %}<p>Behold {{ entry.title }}</p>{% endblock %}'
    game = project({**spell(3), **one("format: cards, template: relic")})
    assert game.found("build") == [("bad-template", "dicepress.yaml", 3)]
    assert "Behold Long Spell" in project({"templates/cards/relic.html": template}).build().pages("it")[0]


@pytest.mark.parametrize(
    ("settings", "code", "words"),
    [
        ("colour_by: rarety", "unknown-field", "did you mean 'rarity'"),
        ("badges: lore", "ignored-layout", "9 characters"),
        ("dots: rarity", "ignored-layout", "whole number"),
        ("colour_by: rarity, palette: {rair: red}", "ignored-layout", "rare"),
        ("fields: [rarety]", "unknown-field", "did you mean 'rarity'"),
        ("hide: 'lore, rarity'", "unknown-field", "[lore, rarity]"),
        ("hide: name", "ignored-layout", "template"),
        ("card: token, fields: lore", "ignored-layout", "badges"),
        ("back: {label: Keys}", "unknown-reference", "`words: Keys`"),
        ("back: {label: Old Keys}", "bad-value", "`words: Old Keys`"),
        ("back: {words: Keys, label: rarity}", "ignored-layout", "only one"),
        ("template: fancy", "bad-template", "templates/cards/fancy.html"),
        ("icon: brodsword", "unknown-icon", "did you mean 'broadsword'"),
    ],
)
def test_a_setting_that_cannot_be_obeyed(project, settings, code, words):
    files = {"a.csv": "Name,Rarity,Lore\nKey,rare,Opens any lock."}
    found = project({**files, **one(f"format: cards, {settings}")}).only()
    assert (found["code"], words in found["hint"]) == (code, True)


@pytest.mark.parametrize(("fitting", "fills"), [("meet", False), ("slice", True)])
def test_a_drawing_is_cut_at_its_edges_and_may_ask_to_fill(project, fitting, fills):
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 10" preserveAspectRatio="xMidYMid {fitting}">'
        '<rect y="-200" width="100" height="400" fill="#00f"/></svg>'
    )
    files = {"a.md": "---\nimage: a.svg\n---\n# Mere\n\nDeep.", "a.svg": drawing}
    game = project({**files, "dicepress.yaml": "publications:\n  deck: {format: cards}\n"}).build()
    page = pypdfium2.PdfDocument(game.root / "output/deck.pdf")[0].render().to_pil().convert("RGB")
    blue = [page.getpixel((page.width // 2, down)) for down in range(page.height)].count((0, 0, 255))
    assert blue > page.height / 3 if fills else 0 < blue < page.height / 10


def test_a_badge_for_a_hidden_column_is_reported(project):
    arms = "kind: table\nroll: d2\ncolumns: [Name, Cost]\nhidden: [Cost]\nrows: {1: [Axe, 7], 2: [Bow, 9]}"
    settings = "publications:\n  deck: {format: cards, badges: [cost], contents: [arms]}"
    game = project({"arms.yaml": arms, "dicepress.yaml": settings})
    assert game.found() == [("ignored-layout", "dicepress.yaml", 2)]
    assert game.write({"dicepress.yaml": settings.replace("badges", "fields: [cost], badges")}).found() == []
