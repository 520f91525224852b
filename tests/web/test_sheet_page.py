"""Sheets and house rules, in a real browser."""

import pytest

import sim

expect = pytest.importorskip("playwright.sync_api").expect


def text_of(table, name):
    table.page.wait_for_selector("#app:not([data-waiting])")
    return table.page.evaluate(
        "async (name) => (await import('./things.js')).things().find((each) => each.name === name).text", name
    )


def create(table, name, text):
    table.page.evaluate("async (file) => (await import('./encounter.js')).create(file)", {"name": name, "text": text})


def test_a_field_is_played_or_marked_wrong_and_typing_outlives_a_click(table):
    page = table.page
    table.enter("Guard count", -3)
    expect(table.control("Guard count")).to_have_attribute("aria-invalid", "true")
    page.keyboard.press("Escape")
    expect(table.control("Guard count")).to_have_value("2")

    table.click("Guard: stat block").control("Add a weapon").select_option("Vibroblade")
    table.control("Add a step").select_option("attack vibroblade")
    damage = page.get_by_role("group", name="Pistol", exact=True).get_by_label("Damage")
    damage.fill("2d6")
    table.click("Remove Vibroblade")
    expect(damage).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".asking")).to_contain_text("Step 1 of its tactics: attack with vibroblade")
    expect(damage).to_have_value("2d6")
    damage.fill("+2")
    table.click("Remove both")
    expect(damage).to_have_value("9")
    fight = sim.load_text(text_of(table, "patrol.yaml"))
    assert {name: each.damage for name, each in fight.weapons_of(fight.combatants["guard"]).items()} == {"pistol": "9"}


def test_a_character_and_a_house_rule_are_made_with_no_yaml(table, tmp_path):
    page = table.page
    create(table, "crew.yaml", "combatants: {Dax: {extends: smuggler}}\nroster: [Dax]\n")
    create(table, "raid.yaml", "include: crew.yaml\nsides: {a: [Dax], b: [stormtrooper]}\n")
    page.evaluate("""async () => {
        const [{ open }, { things }] = [await import("./encounter.js"), await import("./things.js")];
        await open(things().find(({ name }) => name === "crew.yaml").id);
    }""")
    table.click("Dax: stat block").control("Name").fill("Dax Orr")
    page.get_by_role("slider", name="Strength").locator(".dot").nth(4).click()
    table.enter("New character", "Mira")
    page.get_by_role("group", name="Mira sheet").wait_for()
    table.enter("A Skillset of your own", "Gunslinger")
    page.get_by_role("slider", name="Gunslinger").press("4")
    expect(page.get_by_role("group", name="Blaster pistol", exact=True)).to_contain_text("6 dice")

    table.tab("House rules").control("Add a rule of your own").select_option("A change to rolls")
    table.control("Add a part").select_option("Only if")
    table.control("What is tested").select_option("the target is a droid")
    table.enter("Dice", -2)
    expect(page.get_by_role("region", name="In force")).to_contain_text("−2 dice on attack rolls if the target is a")

    for name in ("crew.yaml", "raid.yaml"):
        (tmp_path / name).write_text(text_of(table, name), "utf-8")
    assert sim.load(tmp_path / "raid.yaml").combatants["Dax Orr"].stats.strength == 5
    assert [each.warnings for each in sim.check(tmp_path / "crew.yaml").files] == [[]]
