"""The page in Chromium."""

import json
import re
import shlex

import pytest

import sim
from sim.cli import main
from sim.engine.workers.runner import Runner
from sim.report.formats.figures import Percent
from sim.studies.compare import compare_two
from sim.studies.measures.rating import rating_of
from tests.web.table import CREW, PATROL


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def with_fights(table, runs):
    table.page.get_by_label("Fights").select_option(str(runs))
    return table


def test_the_first_visit_shows_a_real_example_already_rated(newcomer):
    table, scenario = newcomer, sim.load("hangar-ambush")
    with Runner() as runner:
        rated = rating_of(
            scenario, runner.totals_of(scenario, int(table.control("Seed").input_value()), 10_000).tallies[0]
        )
    assert table.control("Encounter name").input_value() == "Hangar ambush"
    assert table.read("#rating").lower() == rated.rating
    assert table.read("#win-rate") == str(Percent(rated.win_rate))
    assert table.read("#interval") == f"{100 * rated.interval[0]:.1f}–{rated.interval[1]:.1%}"
    assert str(Percent(rated.wounded.value)) in table.read("#cost")
    assert table.read("#reasons") == rated.reasons


def test_a_party_that_plays_as_written_is_told_how_to_change_that(table):
    expect(table.page.locator("#play-note")).to_contain_text("The party plays as written")
    table.control("How well heroes plays").select_option("Sensible play")
    expect(table.page.locator("#play-note")).to_have_count(0)
    assert sim.load(table.settled().save()).sides["heroes"].play == "sensible"


def test_an_encounter_built_by_clicks_gives_the_same_figures_on_the_command_line(table, capsys, monkeypatch):
    page = table.page
    table.enter("Seed", 8).click("Swap party").enter("Search parties", "knight and padawan")
    table.click("Add enemy")
    page.keyboard.type("commando droid")
    page.keyboard.press("Enter")
    table.click("Commando droid count: more").click("Commando droid count: more").enter("Commando droid zone", 2)
    table.control("Commando droid cover").select_option("Heavy")
    table.click("Remove Guard").click("Padawan: stat block")
    page.get_by_role("slider", name="Willpower").locator(".dot").nth(3).click()
    page.get_by_role("group", name="Lightsaber", exact=True).get_by_label("Damage").fill("3 + wisdom")
    table.tab("House rules")
    expect(table.control("Morale")).to_have_accessible_description(re.compile(r"\w+ \w+"))
    table.control("Morale").check()
    table.control("Ones cancel").check()
    page.get_by_role("group", name="Deflect dots").get_by_label("energy").fill("4")
    page.keyboard.press("Enter")
    path = table.settled().save()

    scenario = sim.load(path)
    assert [(each.use, each.count, each.zone, each.cover) for each in scenario.sides["patrol"].members] == [
        ("commando_droid", 3, 2, 2)
    ]
    assert scenario.combatants["padawan"].stats.willpower == 4
    assert sim.value_at(scenario, "combatants.padawan.weapons.lightsaber.damage") == "3 + wisdom"
    assert sim.value_at(scenario, "combatants.jedi_knight.weapons.lightsaber.damage") != "3 + wisdom"
    assert scenario.rules.ones_cancel and scenario.rules.triggers and scenario.rules.deflect_dots.energy == 4

    monkeypatch.chdir(path.parent)
    with pytest.raises(SystemExit):
        main([*shlex.split(table.read("#command"))[1:], "--json"])
    result = json.loads(capsys.readouterr().out)
    assert (result["seed"], result["runs"]) == (8, 1000)
    assert table.read("#win-rate") == str(Percent(result["sides"]["heroes"]["win_rate"]))
    assert str(Percent(result["cost"]["boxes_spent"]["value"])) in table.read("#cost")

    table.control("Morale").uncheck()
    assert "rules:" not in table.settled().click("Reset Ones cancel").click("Reset Deflect dots").text()


def test_rates_are_rounded_as_on_the_command_line(table):
    shown = table.page.evaluate("""async () => {
        const {percent} = await import("./words.js");
        return Array.from({length: 10001}, (_, wins) => percent(wins / 10000)).join(" ");
    }""")
    assert shown.split() == [str(Percent(wins / 10_000)) for wins in range(10_001)]


def test_ones_own_files_join_the_picker_and_the_download_stands_alone(table):
    saved_by_notepad = CREW.replace("\n", "\r\n").encode("utf-16")
    table.click("Shelf").upload(
        "Import…", {"crew.yaml": saved_by_notepad, "ours.yaml": "description: Ours.\nten_hits: 1\n"}
    )
    table.button("Open ours").wait_for()
    table.click("Open Patrol")
    table.click("Swap party").enter("Search parties", "the crew")
    table.click("Add enemy").control("Search stat blocks").fill("stowaway")
    table.page.locator(".picker").get_by_role("button", name="From The crew").click()
    table.tab("House rules").control("ours").check()
    scenario = sim.load(table.save())
    assert [each.use for each in scenario.sides["heroes"].members] == ["kessa", "padawan"]
    assert scenario.sides["patrol"].members[-1].use == "stowaway"
    assert (scenario.combatants["kessa"].armor, scenario.rules.ten_hits) == (1, 1)


def test_figures_come_rough_and_then_sharpen(table):
    table.page.evaluate("""() => {
        window.seen = [];
        new MutationObserver(() => seen.push([odds.dataset.phase, command.textContent.split(" ").at(-1)]))
            .observe(odds, {subtree: true, characterData: true, attributes: true});
    }""")
    seen = with_fights(table.enter("Guard count", 30), 100_000).settled().page.evaluate("seen")
    assert any(phase == "rough" and 0 < int(runs) < 100_000 for phase, runs in seen)
    assert seen[-1] == ["final", "100000"]


def test_a_late_answer_never_replaces_a_newer_one(table):
    # The first estimate is kept back whole, and arrives even though the page has called it off.
    table.page.evaluate("""() => {
        const fetch = window.fetch;
        window.fetch = async (url, {signal, ...options}) => {
            if (!url.endsWith("estimate")) return fetch(url, options);
            window.fetch = fetch;
            const late = new Response(await (await fetch(url, options)).text());
            await new Promise((resolve) => (window.release = resolve));
            return late;
        };
    }""")
    table.enter("Guard count", 9).page.wait_for_function("() => window.release")
    newer = table.enter("Guard count", 3).settled().read("#win-rate")
    table.page.evaluate("async () => { release(); await new Promise((resolve) => setTimeout(resolve, 300)); }")
    expected = sim.run(sim.load_text(PATROL.replace("count: 2", "count: 3")), 1000, 7).sides["heroes"].win_rate
    assert table.read("#win-rate") == newer == str(Percent(expected))


def test_a_pin_shows_the_difference_that_later_edits_make(table):
    table.click("Pin this version")
    expect(table.page.locator("#pin")).to_contain_text("No fight has changed")
    table.enter("Guard count", 4).settled()
    [row] = compare_two(sim.load_text(PATROL), sim.load(table.save()), 1000, 7).rows
    assert "hurts the party" in table.read("#pin")
    assert f"−{-100 * row.difference:.1f} pts ±" in table.read("#pin")


def test_make_this_hard_offers_changes_to_apply_with_a_click(table):
    table.tab("Ask")
    assert table.read("#rating") != "Hard"
    table.page.get_by_label("By changing").select_option(label="Guard's stats")
    answer = table.ask("Make this Hard")
    assert answer.get_by_role("button", name="Apply").count() > 1
    answer.get_by_role("button", name="Apply").first.click()
    assert table.settled().read("#rating") == "Hard"
    assert "# more on a bad day" in table.text()

    table.page.get_by_role("region", name="Balance").get_by_label("Rating").select_option("hopeless")
    table.page.get_by_label("By changing").select_option(label="Numbers")
    table.ask("Make this Hopeless").get_by_role("button", name="Apply: Guards: 2 →").first.click()
    assert table.settled().read("#rating") == "Hopeless"
    assert table.click("Undo").settled().read("#rating") == "Hard"


def test_levers_compare_and_build_are_there_too(table):
    table.tab("Ask")
    before = sim.load(table.save())
    table.ask("Find the levers", "Levers").get_by_role("button", name="Apply: Guard's Dexterity: 2 → 3").click()
    assert sim.load(table.save()).combatants["guard"].stats.dexterity == 3
    assert "<svg" in table.save("Save the report on Levers").read_text("utf-8")

    table.click("Undo").page.get_by_label("Rule set").select_option(label="Gritty")
    answer, [row] = table.ask("Compare", "House rules compared"), sim.compare(before, "gritty", 1000, 7).rows
    assert f"{row.after.win_rate:.0%} of the time with it" in answer.inner_text()
    answer.get_by_role("button", name="Apply").click()
    assert table.settled().read("#win-rate") == str(Percent(row.after.win_rate))

    table.page.get_by_label("Faction").select_option("separatists")
    table.ask("Build encounters", "Hard encounters").get_by_role("button", name="Apply").first.click()
    assert "<svg" in table.save("Save the report on Hard encounters").read_text("utf-8")
    built = sim.load(table.save())
    assert {built.combatants[each.use].faction for each in built.sides["patrol"].members} == {"separatists"}
    assert (built.sides["heroes"].members[0].use, built.rules.wound_penalty) == ("pilot", 1)


def test_long_work_shows_progress_holds_nothing_up_and_can_be_cancelled(table):
    with_fights(table.enter("Guard count", 200), 1_000_000).tab("Ask").click("Find the levers")
    expect(table.page.locator(".job")).to_contain_text(re.compile(r"\d fights"))
    assert with_fights(table, 1000).tab("Encounter").enter("Guard count", 1).settled().read("#rating") != "Hopeless"
    table.page.reload()
    expect(table.page.get_by_role("progressbar")).to_be_visible()
    with table.page.expect_response("**/cancel"):
        table.click("Cancel").tab("Ask")
    expect(table.page.locator(".job, .answer")).to_have_count(0)


@pytest.mark.parametrize("ending", ["win", "loss"])
def test_a_typical_fight_can_be_stepped_and_played_through(table, ending):
    page = table.enter("Guard zone", 1).settled().page
    scenario = sim.load(table.save())
    fight = sim.replay(scenario, 7, getattr(sim.run(scenario, 1000, 7), f"typical_{ending}").fight)
    table.tab("Watch").click(f"Typical {ending}").button("Step").wait_for()
    assert page.locator(".zone", has_text="Zone 1").locator(".fighter").count() == 2
    assert page.locator(".box.slashed, .box.crossed").count() == 0

    rolls = [(at, each.roll) for at, each in enumerate(fight.events) if each.roll and each.roll.purpose == "attack"]
    at, roll = rolls[0]
    table.control("Moment of the fight").fill(str(at - 1))
    assert table.click("Step").page.locator(".now .die").all_inner_texts() == list(map(str, roll.faces))
    table.click("Play")
    expect(table.control("Moment of the fight")).not_to_have_value(str(at))

    table.click("End")
    assert f"The party {'wins' if ending == 'win' else 'is wiped out'} in round {fight.rounds}." in table.read(".now")
    sheets = {name: sheet for event in fight.events for name, sheet in event.sheets.items()}
    pilot, sheet = page.locator(".fighter", has_text="Pilot"), sheets["pilot"]
    boxes = "".join(each.temporary + each.critical for each in sheets.values())
    for name, mark in (("slashed", "/"), ("crossed", "X")):
        assert page.locator(f":is(.temporary, .critical) .{name}").count() == boxes.count(mark)
    assert f"Wounds {sheet.wounds}" in pilot.inner_text()
    assert f"Focus {sheet.focus}/{sheet.full_focus}" in pilot.inner_text()


def test_coming_back_to_a_fight_shows_the_moment_that_was_left(table):
    table.tab("Watch").click("Typical loss").click("End").tab("YAML").tab("Watch")
    log = table.page.locator("#log")
    assert log.evaluate("log => log.scrollTop > 0 && log.scrollHeight - log.clientHeight - log.scrollTop < 2")


def test_opening_a_file_and_changing_one_number_changes_nothing_else(table):
    assert table.open(PATROL, "tonight.yaml").click("Guard count: more").text() == PATROL.replace(
        "count: 2", "count: 3"
    )
    report = table.settled().save("Save report").read_text("utf-8")
    assert "Patrol" in report and table.read("#win-rate") in report


def test_yaml_errors_are_shown_at_their_lines_and_typing_moves_the_odds(table):
    before = table.tab("YAML").read("#win-rate")
    table.control("Scenario YAML").fill(PATROL.replace("count: 2", "cuont: 9"))
    expect(table.page.locator("#findings")).to_contain_text(re.compile("Line 15.*did you mean count"))
    assert table.read(".gutter .error") == "15"
    table.page.reload()
    table.click("Line 15")
    for _ in "cuont":
        table.page.keyboard.press("Delete")
    table.page.keyboard.type("count")
    assert table.settled().read("#win-rate") != before
    assert table.tab("Encounter").control("Guard count").input_value() == "9"


def test_a_reload_loses_no_work(table):
    table.open(PATROL, "tonight.yaml", crew=CREW).click("Pin this version").enter("Guard count", 3)
    before = table.settled().read("#odds")
    table.page.reload()
    assert table.settled().read("#odds") == before
    assert "Pinned at" in before
    assert table.click("Undo").text() == PATROL
    expect(table.click("Shelf").button("Open The crew")).to_be_visible()


def test_names_stay_text(table):
    name = "<img src=x onerror=alert(1)>"
    text = PATROL.replace("Patrol", name).replace("guard:", f"{name}:").replace("use: guard", f"use: {name}")
    table.open(text, "odd.yaml")
    assert table.control("Encounter name").input_value() == name
    table.click(f"{name}: stat block").click("Armor: more").settled()
    assert table.page.locator(".layout img").count() == 0
    expect(table.tab("Watch").click("Typical win").page.locator(".fighter.enemy").first).to_contain_text(name)
    assert table.click("End").page.locator(".layout img").count() == 0
    assert name not in table.save("Save report").read_text("utf-8")


def test_refusals_are_explained_and_lose_nothing(table):
    before = table.text()
    for act, words in (
        (lambda: table.upload("Open…", {"big.yaml": "#" * 200_001}), "200,000 bytes"),
        (lambda: table.click("Remove Guard"), "needs somebody"),
        (lambda: table.enter("Guard count", 300), "limit of 300"),
    ):
        act()
        expect(table.page.get_by_role("alert")).to_contain_text(words)
    assert table.text() == before


def test_a_refused_number_is_marked_until_escape_shows_the_one_being_played(table):
    expect(table.enter("Guard count", 300).page.get_by_role("alert")).to_be_visible()
    expect(count := table.control("Guard count")).to_have_attribute("aria-invalid", "true")
    count.press("Escape")
    expect(count).to_have_value("2")


def test_arrow_keys_add_up_while_answers_lag_behind(table):
    page, count = table.page, table.control("Guard count")
    page.evaluate("""() => {
        const fetch = window.fetch;
        window.held = [];
        window.fetch = async (url, options) => {
            if (url.endsWith("edit") && window.held) await new Promise((resolve) => held.push(resolve));
            return fetch(url, options);
        };
    }""")
    count.press("ArrowUp")
    count.press("ArrowUp")
    page.evaluate("() => held[0]()")
    page.wait_for_function("() => held.length === 2")
    count.press("ArrowUp")
    page.evaluate("() => { held[1](); window.held = null; }")
    assert "count: 5" in table.text()
    assert count.input_value() == "5"


def test_it_works_by_keyboard_alone_and_keeps_its_focus(table):
    page, keys = table.page, table.page.keyboard

    def tab_to(control):
        for _ in range(60):
            if control.evaluate("element => element === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    tab_to(table.button("Pilot: stat block"))
    keys.press("Enter")
    tab_to(strength := page.get_by_role("slider", name="Strength"))
    for key in ("1", "ArrowRight", "ArrowRight", "ArrowRight"):
        keys.press(key)
    expect(table.settled().page.locator(":focus")).to_have_attribute("aria-valuenow", "4")
    expect(strength).to_be_focused()
    page.get_by_role("tab", name="Encounter").focus()
    keys.press("ArrowRight")
    tab_to(table.control("Gritty"))
    keys.press("Space")
    expect(table.settled().control("Gritty")).to_be_focused()
    assert sim.load(table.save()).rules.wound_penalty == 1


def test_at_tablet_width_every_tab_fits_has_labelled_controls_and_keeps_the_odds_in_view(table):
    page = table.page
    page.set_viewport_size({"width": 820, "height": 700})
    table.click("Pilot: stat block").click("Add enemy").tab("Watch").click("Typical win").click("Next turn")
    for tab in ("Encounter", "House rules", "Ask", "Watch", "YAML"):
        table.tab(tab)
        assert page.evaluate("scrollTo(0, 1e6), document.documentElement.scrollWidth") <= 820
        expect(page.locator("#rating")).to_be_in_viewport()
        expect(page.locator("#cost")).to_be_in_viewport()
        unlabelled = """all => all.filter((each) => !(each.ariaLabel || each.labels?.length
            || each.matches("button") && /\\w/.test(each.textContent))).map((each) => each.outerHTML)"""
        assert page.locator("button, input, select, textarea, [role=slider]").evaluate_all(unlabelled) == []
