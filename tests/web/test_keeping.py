"""No work is lost in Chromium: not to another tab, a restart, a dropped connection, a full store or a new release."""

import json
import random
import re
import zipfile
from pathlib import Path

import pytest

import sim
from tests.web.conftest import serving
from tests.web.noted import NOTED, astray, notes_in
from tests.web.table import CREW, PATROL, Table

RELEASED = (Path(__file__).parent / "stored" / "holotable-1.json").read_text("utf-8")  # as the page of 1.1 saved it
FIGHT = "name: Docks\ninclude: [crew.yaml]  # ours\nsides: {a: [kessa], b: [stormtrooper]}\n"
SMALL = json.dumps({"name": "patrol.yaml", "text": PATROL, "seed": 7, "runs": 1000})


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


@pytest.fixture
def new_tab(browser, tmp_path):
    """Tabs of one browser, whose first finds `stored` there from an earlier release."""
    faults = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: faults.append(error.error))

        def new_tab(url, stored=SMALL, script=""):
            page = context.new_page()
            if len(context.pages) == 1:
                page.goto(f"{url}icon.svg")
                page.evaluate("blob => localStorage.setItem('holotable-1', blob)", stored)
            page.add_init_script(script)
            page.goto(url)
            return Table(page, tmp_path).settled()

        yield new_tab
    assert faults == []


def shelf(table):
    """Each text by its name, once the page is at rest."""
    table.page.wait_for_selector("#app:not([data-waiting])", state="attached")
    return table.page.evaluate("""async () => {
        const {things} = await import("./things.js");
        return Object.fromEntries(things().map(({name, text}) => [name, text]));
    }""")


def test_what_the_release_stored_opens_whole(new_tab, url):
    old, table = json.loads(RELEASED), new_tab(url, RELEASED)
    table.page.reload()
    assert shelf(table.settled()) == old["files"] | {old["name"]: old["text"]}
    assert table.control("Seed").input_value() == "7" and "Pinned at" in table.read("#pin")
    expect(table.tab("Ask").page.get_by_role("region", name="Answer: House rules compared")).to_contain_text("Gritty")
    for step in reversed(old["undo"]):
        assert shelf(table.click("Undo"))[step["name"]] == step["text"]
    expect(table.button("Undo")).to_be_disabled()


def test_a_campaign_is_made_renamed_exported_and_all_undone(new_tab, url):
    table = new_tab(url).open(FIGHT, "docks.yaml", crew=CREW)
    table.click("Shelf").click("Rename The crew").page.keyboard.type("Night shift\n")
    assert shelf(table)["docks.yaml"] == FIGHT.replace("crew", "night-shift")
    table.button("Delete Night shift").dblclick()
    expect(table.page.get_by_role("alert")).to_contain_text("Docks cannot be played without it")
    table.click("Bring it back").click("Copy Docks").button("Open Docks 2").wait_for()
    table.click("New house rules").control("House rules name").wait_for()
    table.click("Shelf").control("Examples").select_option("hangar-ambush")
    table.page.locator("#command", has_text="hangar-ambush").wait_for()
    made = shelf(table.click("Shelf"))
    assert len(made) == 6

    zipfile.ZipFile(table.save("Export all")).extractall(table.folder)
    assert sim.load(table.folder / "docks-2.yaml").combatants["kessa"].armor == 1
    for _ in range(5):
        table.page.keyboard.press("Control+z")
    assert shelf(table) == {"patrol.yaml": PATROL}
    table.control("Import…").set_input_files(table.folder / "holotable-shelf.zip")
    table.button("Open Docks 2").wait_for()
    assert shelf(table) == made


def test_two_tabs_take_in_each_other_s_work_and_a_conflict_keeps_both(new_tab, url):
    one, other = new_tab(url), new_tab(url)
    one.enter("Guard count", 5)
    expect(other.control("Guard count")).to_have_value("5")
    other.tab("YAML")
    for number in "678":  # three sittings
        other.control("Scenario YAML").fill(PATROL.replace("count: 2", f"count: {number}"))
        other.control("Scenario YAML").blur()
    other.control("Scenario YAML").press("Control+z")
    expect(other.control("Scenario YAML")).to_have_value(re.compile("count: 7"))
    other.click("Redo")
    expect(one.control("Guard count")).to_have_value("8")

    # This tab is asleep, and hears nothing of what the other does.
    one.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    one.page.reload()
    one.settled()
    other.control("Scenario YAML").fill(PATROL + "# from the other tab\n")
    one.page.wait_for_function("() => Object.values(localStorage).join().includes('from the other tab')")
    expect(one.enter("Guard count", 3).page.get_by_role("alert")).to_contain_text("Both versions are on your shelf")
    both = {"patrol.yaml": PATROL.replace("count: 2", "count: 3"), "patrol-2.yaml": PATROL + "# from the other tab\n"}
    expect(other.control("Scenario YAML")).to_have_value(both["patrol.yaml"])
    assert shelf(one) == shelf(other) == shelf(new_tab(url)) == both


def test_the_page_carries_on_after_a_restart_and_a_dropped_connection(new_tab):
    with serving(0) as url:
        table = new_tab(url)
    page = table.tab("YAML").page
    table.control("Scenario YAML").fill(PATROL.replace("  patrol:\n", "  patrol:\n    - droideka\n"))
    expect(page.locator("#offline")).to_contain_text("not answering")
    expect(table.tab("Encounter").page.locator("#panel")).to_have_attribute("inert", "")
    with serving(int(url.strip("/").rpartition(":")[2])):
        table.button("Remove Droideka").wait_for()
        page.route("**/api/edit", lambda route: route.abort())  # any other request's failure would lock the form first
        table.button("Remove Droideka").dblclick()
        page.locator("#offline").wait_for()
        page.unroute("**/api/edit")
        assert shelf(table.settled()) == {"patrol.yaml": PATROL}
        expect(page.locator("#offline")).to_have_count(0)


FILL = """() => {
    for (const store of [localStorage, sessionStorage])
        for (let size = 1 << 17, at = 0; size; at++)
            try { store.setItem(`other ${at}`, "x".repeat(size)); } catch { size >>= 4; }
}"""
BLOCK = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("denied", "SecurityError"); }});"""


def test_with_storage_full_or_blocked_undo_works_and_the_page_says_what_is_not_kept(new_tab, url):
    table, long = new_tab(url).tab("YAML"), PATROL + "# notes " * 500
    table.page.evaluate(FILL)
    table.control("Scenario YAML").fill(long)
    expect(table.page.locator("#unkept")).to_contain_text("full, so it cannot keep the latest Patrol")
    assert zipfile.ZipFile(table.save("Export")).read("patrol.yaml").decode() == long
    assert shelf(table.click("Undo")) == {"patrol.yaml": PATROL}
    table.page.evaluate("localStorage.removeItem('other 0')")
    assert shelf(table.click("Redo")) == {"patrol.yaml": long}
    expect(table.page.get_by_text("cannot keep")).to_have_count(0)

    table = new_tab(url, script=BLOCK)
    expect(table.page.locator("#unkept")).to_contain_text("blocks the page's storage")
    before = shelf(table)
    assert shelf(table.click("Stormtrooper count: more")) != before == shelf(table.click("Undo"))


# Works one of the form's controls, by two numbers from 0 to 1.
WORK = """([which, how]) => {
    const all = [...panel.querySelectorAll("button, select, .dot, [role=switch]")]
        .filter((each) => each.checkVisibility());
    const control = all[Math.floor(which * all.length)];
    if (!control.matches("select")) return control.click();
    control.selectedIndex = Math.floor(how * control.length);
    control.dispatchEvent(new Event("change", {bubbles: true}));
}"""


def test_after_any_run_of_clicks_the_comments_are_kept_and_undoing_them_all_gives_the_first_text(new_tab, url):
    luck, first = random.Random(1), {"docks.yaml": NOTED}
    table = new_tab(url, json.dumps({"name": "docks.yaml", "text": NOTED, "runs": 10}))
    seen = [first]
    for tab, clicks in (("Encounter", 8), ("House rules", 4)):
        table.tab(tab)
        for _ in range(clicks):
            table.page.evaluate(WORK, [luck.random(), luck.random()])
            if (now := shelf(table)) != seen[-1]:
                seen.append(now)
    assert len(seen) > 4
    for text in (each["docks.yaml"] for each in seen):
        assert (astray(text), notes_in(text)) == ([], notes_in(NOTED))
    for each in reversed(seen[:-1]):
        assert shelf(table.click("Undo")) == each
    for _ in seen:
        table.page.keyboard.press("Control+Shift+z")
    assert shelf(table) == seen[-1]
