"""A form in which the player keeps some dice, and a row's damage changes the state."""

import pytest
from conftest import hosted, in_both_browsers
from playwright.sync_api import expect

GAME = {
    "magic.md": """
        # Magic

        | d8 | Mishap |
        |---|---|
        | 1-4 | **Late.** It goes off in d6 turns. |
        | 5-8 | **Seared.** Glow for d6 days, and take **d6** damage. |
        """,
    "cast.yaml": """
        kind: procedure
        inputs: {level: 1..4}
        state: {lost: {start: 0, range: 0..6}, hp: {start: 10, range: 0..10, label: Hit points}}
        trials: 5
        steps:
          kept: keep_chosen(3d6, 2, sum(it))
          mishap: roll(magic) if kept == 2 else ''
          harm: mishap.stated.damage if kept == 2 else 0
        next: {lost: "min(6, lost + size(matched(kept)))", hp: "max(0, hp - harm)"}
        form:
          chapter: magic
          button: Cast
          status: "Dice in your pool: {2 + level - lost} of {2 + level}."
          outcome: ["{mishap}", "You have {hp} HP left."]
        """,
}


@pytest.fixture
def address(project):
    game = project(GAME).build("--only", "site", "--no-downloads")
    with hosted(game.output / "site") as host:
        yield f"{host}/rollers.html#cast"


def fix_dice(page, *dice):
    """Each is a face and its die's sides. Any further die is an error."""
    page.evaluate(
        "(dice) => { Math.random = () => { const [f, n] = dice.shift(); return (f - 0.5) / n } }", dice
    )


@in_both_browsers
def test_a_player_keeps_dice_across_a_reload_and_is_seared(visit, address):
    page = visit(address, viewport={"width": 360, "height": 740})
    form = page.locator("details.roller")
    cast, keep = (form.get_by_role("button", name=name) for name in ("Cast", "Keep these"))
    dice = form.locator(".chooser label")
    form.get_by_label("Level").press("ArrowUp")
    expect(form.get_by_label("Level")).to_have_value("2")
    expect(form.locator(".status")).to_have_text("Dice in your pool: 4 of 4.")
    fix_dice(page, (1, 6), (5, 6), (1, 6))
    cast.click()
    expect(dice.first.locator("input")).to_be_focused()

    page.reload()
    expect(dice).to_have_text(["5", "1", "1"])
    expect(form.locator("label:has(:checked)")).to_have_text(["5", "1"])
    expect(cast).to_be_disabled()
    expect(form.get_by_label("Hit points")).to_have_value("10")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    fix_dice(page, (5, 8), (4, 6), (2, 6))
    dice.first.locator("input").press("Space")
    expect(keep).to_be_disabled()
    for key in ("Tab", "Tab", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(form.locator(".said")).to_contain_text("d6 (2) days, and take d6 (4) damage. You have 6 HP left.")
    expect(cast).to_be_focused()

    page.reload()
    expect(form.get_by_label("Hit points")).to_have_value("6")
    expect(form.locator(".status")).to_have_text("Dice in your pool: 2 of 4.")
    expect(dice).to_have_count(0)
    expect(page.locator(".tray li")).to_have_count(1)
