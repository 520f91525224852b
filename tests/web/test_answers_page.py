"""Questions, answers and the Watch tab in Chromium."""

from urllib.parse import urlsplit

from tests.web.conftest import serving
from tests.web.table import PATROL, Table


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def test_answers_and_questions_outlive_a_restart_and_a_dropped_connection(browser, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        with serving(0) as url:
            page.goto(url)
            table = Table(page, tmp_path).settled().open(PATROL, "patrol.yaml").tab("Ask")
            page.get_by_label("Fights").select_option("1000")
            table.ask("Rate each level", "Levels of play")
            report = table.save("Save the report on Levels of play").read_text("utf-8")
            page.get_by_label("Fights").select_option("1000000")
            table.click("Find the levers").click("Save report")
            levers = page.locator(".job", has_text="Levers")
            expect(levers).to_contain_text("fights")
            page.get_by_label("Fights").select_option("1000")
        expect(levers).to_contain_text("Waiting")
        page.locator(".job", has_text="The report").get_by_role("button", name="Cancel").click()
        with serving(urlsplit(url).port):
            expect(levers).to_contain_text("fights")
            table.click("Cancel")
            page.reload()
            assert table.save("Save the report on Levels of play").read_text("utf-8") == report
            expect(page.locator(".answer h2, .job")).to_have_text(["Levels of play"])


def test_on_a_phone_the_odds_and_the_current_line_stay_in_sight(table):
    page = table.page
    page.set_viewport_size({"width": 390, "height": 700})
    table.click("Guard: stat block").click("Armor: more").settled()
    expect(page.locator("#win-rate")).to_be_in_viewport()
    table.tab("Watch").click("Typical win").click("End")
    for part in ("#win-rate", ".now", ".transport"):
        expect(page.locator(part)).to_be_in_viewport()
    page.locator(".folded button", has_text="Round 1").first.click()
    assert page.locator(".log .is-turn").count() > 3

    before = table.read("#log")
    table.tab("Encounter").click("Guard count: more").tab("Watch").click("Watch it again")
    expect(page.locator(".fighter.enemy")).to_have_count(3)
    assert table.click("End").read("#log") != before


def test_a_sure_win_has_no_range_of_nothing(table):
    ranges = table.page.evaluate("""async () => {
        const {percentRange} = await import("./words.js");
        return [[0.99962, 1], [0, 0.00038], [0.9962, 1]].map(percentRange);
    }""")
    assert ranges == ["over 99.9%", "under 0.1%", "99.6–100.0%"]
