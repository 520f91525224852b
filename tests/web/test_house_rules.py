"""The House rules tab shows every rule in force, and its menus make only rules that work."""

import pytest

import sim
from sim.errors import BadInput
from sim.scenario.bundle import examples
from sim.scenario.model.values import keys_of
from sim.web.sentences.forms import FORMS, STARTERS, grammar
from sim.web.sentences.rows import Change, changed_keys
from sim.web.sheets.changes import NEW_GEAR
from sim.web.tables import with_keys
from tests.web.test_sheets import FIGHT, Open


def switched(page, name, on, source=""):
    return page.edit(do="rule_set", name=name, source=source, on=on, wins=True, follows=True)


def rule(page, how, *path, **more):
    return page.edit(do="rule", how=how, path=list(path), **more)


def test_every_rule_in_force_is_shown_with_its_source():
    [darkness] = Open(examples()["night-raid"].read_text("utf-8")).form["rules"]["modifiers"]
    assert (darkness["title"], darkness["form"]) == ("Darkness", "rule_modifier")
    files = {"table.yaml": "rules: [gritty, morale, {ten_hits: 3}]\ncombatants: {}\n"}
    text = "include: table.yaml\nsides: {a: {members: [padawan], rules: {difficulty: 5}}, b: [sith]}\n"
    rules = Open(text, files).form["rules"]
    assert rules["about_sets"]["gritty"]["is_fixed"] and "morale" in rules["sets"]
    assert (rules["triggers"][0]["source"], rules["triggers"][0]["form"]) == ("Morale", None)
    told = {each["words"]: each["source"] for each in rules["told"]}
    assert (told["A 10 is worth 3 hits."], told["A die hits on 5 or more."]) == ("table.yaml", "Only for the party")


def test_a_set_that_is_switched_on_is_on():
    page = Open(FIGHT).edit(do="switch", key="unsafe_sabers", value=True)
    assert page.edit(do="switch", key="unsafe_sabers", value=False).text == FIGHT
    page = switched(Open(FIGHT + "rules: {unsafe_sabers: false}\n"), "unsafe-sabers", True)
    assert page.reading.subject.rules.unsafe_sabers
    page.edit(do="switch", key="unsafe_sabers", value=False)
    assert page.form["rules"]["about_sets"]["unsafe-sabers"]["note"] == "Overruled since: unsafe sabers."


def test_a_list_needs_no_brackets():
    page = Open(FIGHT + "rules: [{ten_hits: 3}, morale]\n").edit(
        do="switch", key="deflects_per_round", value="0 1, 2,3 4"
    )
    assert page.reading.subject.rules.deflects_per_round == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("text", ["name: Ours\nrules: {}\n", "name: Ours\nten_hits: 3\n"])
def test_a_file_of_rules_is_built_from_menus_and_followed_by_an_encounter(text):
    page = rule(switched(Open(text), "morale", True), "add", "counters", value="Bad Luck")
    rule(page, "add", "triggers", value="trigger")
    rule(page, "set", "triggers", 1, "gain", 0, "name", value="bad_luck", among=1)
    rule(page, "set", "counters", "bad_luck", "resets", value="never")
    assert page.form["rules"]["triggers"][1]["words"] == "When a combatant fells an enemy, it raises its Bad luck by 1."
    fight = switched(Open(FIGHT, {"r.yaml": page.text}), "r.yaml", True, "r.yaml")
    assert fight.text == FIGHT + "rules: [r.yaml]\n"
    assert fight.reading.subject.rules.counters["bad_luck"].resets == "never"
    assert switched(fight, "r.yaml", False, "r.yaml").text == FIGHT
    with pytest.raises(BadInput, match="another file"):
        rule(page, "remove", "triggers", 0)
    with pytest.raises(BadInput, match="used by: When a combatant fells"):
        rule(page, "remove", "counters", "bad_luck")
    switched(rule(page, "remove", "counters", "bad_luck", also=True), "morale", False)
    assert page.edit(do="reset_rule", key="ten_hits").text == "name: Ours\nrules: {}\n"


def test_of_two_rules_alike_the_one_that_was_opened_changes():
    page = rule(rule(Open(FIGHT), "add", "modifiers", value="modifier"), "add", "modifiers", value="modifier")
    rule(page, "set", "modifiers", 1, "dice", value="-2", among=2)
    assert [each.dice for each in sim.load_text(page.text).rules.modifiers] == [1, -2]


def test_a_rule_that_can_never_apply_says_so():
    [shown] = Open(FIGHT + "rules: {modifiers: {rolls: soak, if: roll.attack, dice: 1}}\n").form["rules"]["modifiers"]
    assert shown["note"].startswith("This modifier never applies")


@pytest.mark.parametrize("form", ["rule_modifier", "rule_trigger", "weapon", "tactics", "step", "counter"])
def test_every_part_that_a_menu_offers_can_be_added_and_removed(form):
    body = {
        "rule_modifier": STARTERS["modifier"].body,
        "rule_trigger": {"when": "is_hit", "status": "veiled"},
        "weapon": NEW_GEAR["weapons"],
        "step": {"do": "attack"},
    }.get(form, {})
    model, parts = FORMS[form].model, grammar()["forms"][form]
    assert set(keys_of(model)) - {each["key"] for each in parts} <= {
        "description",
        "play",
        "actions",
        "with",
        "sustained",
    }
    for part in parts:
        if not part["always"] and (key := part["key"]) not in body:
            picked = part["choices"][0][0] if part["choices"] else "weakest"
            keys = changed_keys(form, model.model_validate(body), Change(how="add", path=[key], value=picked))
            grown = model.model_validate(with_keys(body, keys))
            assert key in keys
            assert changed_keys(form, grown, Change(how="remove", path=[key])) == {key: None}
