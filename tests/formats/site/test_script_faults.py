import pytest
from conftest import Project, hosted
from playwright.sync_api import expect

GAME = {
    "dicepress.yaml": """
        title: Salt
        publications:
          site: {format: site, contents: [court]}
        """,
    "court.md": "# Court\n\n## Titles\n\n| d2 | Title |\n|---|---|\n| 1 | Duke |\n| 2 | Earl |\n",
    "procedures.yaml": """
        kind: procedure
        entries:
          - title: Fight
            state:
              most: {start: d8, range: 1..8}
              health: {start: most, range: 0..8}
            steps: {result: d6}
            form:
              buttons:
                Heal: {health: "min(most, health + 1)"}
                Rest: {health: most}
        """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with hosted(Project(tmp_path_factory.mktemp("salt")).write(GAME).build().output) as address:
        yield f"{address}/site/"


def test_a_table_called_titles_leaves_the_search_its_titles(visit, site):
    page = visit(site + "court.html", service_workers="block")
    page.get_by_role("searchbox").fill("court")
    expect(page.locator(".found a").first).to_be_visible()
    page.get_by_role("searchbox").press("Escape")
    page.locator(".table-roller button").click()
    expect(page.locator(".landed")).to_have_count(1)
    page.get_by_role("searchbox").fill("fight")
    expect(page.locator(".found a").first).to_contain_text("Fight")
    expect(page.locator(".found .none")).to_have_count(0)


def test_a_button_asks_for_a_value_that_is_not_yet_rolled(visit, site):
    page = visit(site + "rollers.html#fight", service_workers="block")
    page.get_by_role("button", name="Heal").click()
    expect(page.locator(".fault")).to_have_text("Choose a value for most")


def test_a_button_may_copy_a_value_that_is_not_yet_rolled(visit, site):
    page = visit(site + "rollers.html#fight", service_workers="block")
    page.get_by_label("Health").fill("2")
    page.get_by_role("button", name="Rest").click()
    expect(page.get_by_label("Health")).to_have_value("")
    expect(page.locator(".fault")).to_have_count(0)
