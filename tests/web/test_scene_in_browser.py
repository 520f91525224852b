"""An encounter and an adventure, prepared by clicks."""

from playwright.sync_api import expect

import sim


def test_a_wave_and_an_objective_are_added_and_a_needed_row_asks_before_it_goes(table):
    table.click("Add enemy").enter("Search stat blocks", "sith")
    table.click("Sith: stat block").click("Add a later wave").click("Sith: stat block")
    expect(table.control("Sith 2 arrives")).to_have_value("3")
    table.control("Add an objective").first.select_option("must_fell")
    expect(table.control("Fell someone")).to_contain_text("Every Sith")
    table.control("Also").select_option("guard")
    expect(table.control("Fell someone: not Guard")).to_be_visible()
    table.click("Remove Guard")
    expect(table.page.get_by_role("alertdialog")).to_contain_text("The party's objective to fell it")
    table.click("Remove that too").settled().button("Remove Sith").dblclick()
    expect(table.button("Remove Sith")).to_be_hidden()
    sides = sim.load_text(table.text()).sides
    assert ([entry.label for entry in sides["patrol"].members], sides["heroes"].must_fell) == (["sith_2"], ["sith"])


def test_a_fight_opened_from_an_adventure_is_also_rated_worn_down(table):
    table.control("Examples").select_option("temple-escape")
    last = table.page.get_by_role("region", name="Fight 3: The landing pad").locator("[data-rated=final]")
    ratings = last.text_content()
    worn = sim.run("temple-escape", 1000, 7).encounters[2].rating
    assert f"Worn down{worn.rating.capitalize()} wins {worn.win_rate:.1%}" in ratings

    within = table.click("Open The landing pad").page.get_by_role("region", name="In the adventure")
    expect(within.locator("[data-rated=final]")).to_have_text(ratings)
    expect(within).to_contain_text("for a fresh party")
    table.click("Purge trooper count: more")
    expect(within.locator("[data-rated=final]")).not_to_have_text(ratings)
    table.click("Back to the adventure").click("Earlier: The landing pad")
    expect(table.page.get_by_role("region", name="Fight 2: The landing pad")).to_contain_text("3 purge troopers")
