"""What can never happen changes no figure, and never passes in silence. Ids are for `generate.document`."""

import json
from itertools import product
from random import Random

import pytest

import sim
from sim.scenario.model.possible_conditions import can_hold
from sim.scenario.model.vocabulary import ROLLS
from tests import generate
from tests.helpers import RECORDS, mapping, scenario, staged

IMPOSSIBLE = (
    *("never", "round > 50", "focus > 10", "wounds >= 2 and wounds < 1", "droid and living", "allies > 100"),
    *("health * 2 == 7", "not armed and armed", "target.cover == 3", "distance + 1 < 1"),
)
# It would be anyone's best move, and it brings timers of its own.
MIGHTY = {"damage": 100, "shots": 5, "effect": [{"status": "stunned"}, {"after": 1, "to": "zone", "damage": 9}]}


def figures(document):
    result = sim.run(scenario(document), runs=60, seed=4).model_dump(exclude={"scenario", "file_warnings"})
    for each in (result, *result.get("encounters", ())):  # the width of a rare cost goes by all that is written
        each["rating"] = each["rating"] and (each["rating"]["score"], each["rating"]["reasons"])
    for fight in [leg["fight"] for leg in result["encounters"] if leg["fight"]] if "encounters" in result else [result]:
        del fight["warnings"], fight["by_round"], fight["cost"], fight["rounds"]["interval"]
        for block in fight["combatants"].values():
            block["shots"] = {key: each["value"] for key, each in block["shots"].items()}
            del block["firings"], block["intervals"]
    return result


def with_dead_weight(document, luck):
    def never():
        return {"if": luck.choice(IMPOSSIBLE)}

    def useless():
        return luck.choice((never(), never(), {"uses": 0}))

    power = {"dots": {"control": 1}, "kind": "energy", "reach": 20} | MIGHTY
    document["weapons"]["spare"] = {"attack": 20, "type": "blaster", "range": 20} | MIGHTY | useless()
    unasked = "never" if "sensible" in json.dumps(document) else luck.choice(IMPOSSIBLE)  # it heeds no other use_if
    document["powers"]["spare"] = power | luck.choice((useless(), {"use_if": unasked}))
    document["combatants"]["absent"] = {"weapons": ["spare"]}
    for block in map(document["combatants"].get, generate.BLOCKS):
        block["weapons"] = ["spare", *block["weapons"]]
        block["powers"] = ["spare", *block.get("powers", [])]
        block["modifiers"] = [{"rolls": "all", "dice": 9} | never(), *block.get("modifiers", [])]
        block["triggers"] = [{"when": "hit", "status": "stunned", "after": 1} | never(), *block.get("triggers", [])]
    for side in document.get("sides", {}).values():
        side["members"].append({"use": "absent", "count": 0})
    return document


@pytest.mark.parametrize("number", range(40))
def test_something_that_nobody_can_use_changes_no_figure(number):
    assert figures(with_dead_weight(generate.document(number), Random(number))) == figures(generate.document(number))


MIGHT = "attack: 10, damage: 60, type: melee"
ZAP = "dots: {control: 1}, kind: energy, type: energy, shots: 3, reach: 3, effect: {status: veiled}"


@pytest.mark.parametrize(
    "spare",
    [
        *(f"weapons: [bolt, {{use: tap, {MIGHT}, if: {test}}}]" for test in ("droid", "strength > 8", "in_party")),
        "powers: [zap, {use: lightning, damage: 60, use_if: always, spend: 9}]",
        "powers: [zap, {use: lightning, damage: 60, use_if: always, hero_points: 1}]",
        "aspects: [fury]",
    ],
)
def test_what_is_beyond_its_bearer_changes_no_figure(spare):
    def played(more):
        foe = mapping("force: {control: 1}, weapons: [bolt], powers: [zap]") | mapping(more)
        bomber = "weapons: [{use: bolt, damage: 30, effect: {after: 1, damage: 6}}]"
        hero = f"{bomber}, boxes: {{temporary: 60}}, tactics: {{target: most_dangerous}}"
        document = staged(hero, rounds=9, powers=f"zap: {{{ZAP}, damage: 2}}", other=bomber, enemy="[foe, other]")
        document["combatants"]["foe"] = foe
        return figures(document)

    assert played(spare) == played("")


def with_dead_rule(document, condition, luck):
    """As a house rule, a trait, part of a power that is always on, or a modifier that an effect starts."""
    side = luck.choice(list(document["sides"].values()))["members"] if "sides" in document else document["party"]
    block, home = document["combatants"][side[0]["use"]], luck.choice(("rules", "trait", "power", "start"))
    rule = {"name": "dead", "if": condition}
    key, rule = luck.choice(
        (
            ("modifiers", rule | {"rolls": luck.choice(ROLLS), "dice": 1}),
            ("triggers", rule | {"when": luck.choice(generate.EVENTS), "gain": {"focus": 1}}),
        )
    )
    if home == "start" and key == "modifiers":
        key, rule = "triggers", {"when": "turn_starts", "start": rule}
    if home == "power":
        holder = document["powers"]["own"] = {"dots": {"sense": 1}, "kind": "self"}
        block["powers"] = [*block.get("powers", []), "own"]
    else:
        holder = document["rules"] if home == "rules" else block
    holder[key] = [*holder.get(key, []), rule]
    return document


@pytest.mark.parametrize("number", range(60))
def test_a_rule_whose_condition_can_never_hold_is_refused_or_reported(number, tmp_path):
    luck, file = Random(number), tmp_path / "fight.yaml"
    condition = luck.choice((*IMPOSSIBLE, "weapon.melee and weapon.ranged", "margin > 2 and margin < 1"))
    file.write_text(json.dumps(with_dead_rule(generate.document(number), condition, luck)))
    [checked] = sim.check(file).files
    refused = [each for each in checked.errors if "could never fire" in each.message]
    assert refused or any(f'never applies, since "{condition}"' in each.message for each in checked.warnings)


@pytest.mark.parametrize("rule", ["modifiers: {rolls: attack, dice: 1,", "triggers: {when: hit, gain: {focus: 1},"])
def test_a_rule_that_could_apply_but_never_did_is_reported(rule):
    rules = mapping(f"{rule} name: far, if: zone == 19}}")
    assert 'Never fired: "far".' in sim.run(sim.with_rules(sim.load(RECORDS / "sith-duel.json"), rules), 20, 1).warnings
    [row] = sim.compare(RECORDS / "sith-duel.json", rules, 20, 1).rows
    assert [each.label for each in row.never_fired] == ["far"]


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        ("modifiers: {rolls: attack, if: roll.soak, dice: 1}", "cannot hold on attack rolls"),
        ("modifiers: {rolls: attack, dice: margin}", '"margin" has no value on attack rolls'),
        ("modifiers: {rolls: initiative, if: not weapon.saber, dice: 1}", "has no value on initiative rolls"),
        ("triggers: {when: turn_starts, gain: {focus: hits}}", '"hits" has no value on turn_starts'),
        ("triggers: {when: turn_starts, if: distance > 0, gain: {focus: 1}}", "cannot hold on turn_starts"),
        ("triggers: {when: turn_starts, roll: sense, gain: {focus: hits}}", None),
        ("modifiers: {rolls: [attack, soak], if: roll.soak and margin > 2, dice: 1}", None),
    ],
)
def test_check_warns_of_a_name_that_has_no_value_there(rule, warning, tmp_path):
    (file := tmp_path / "rules.yaml").write_text(rule)
    [checked] = sim.check(file).files
    assert [(warning in each.message, each.line) for each in checked.warnings] == [(True, 1)] * bool(warning)


def test_a_spare_rifle_that_is_never_fired_does_not_stop_a_leap():
    def won(*spare):
        fight = sim.edit(
            sim.load(RECORDS / "bridge-crossing.json"), {"combatants.jedi_knight.weapons": ["lightsaber", *spare]}
        )
        return sim.run(fight, 500, 1).sides["jedi"].wins

    assert won({"use": "blaster_rifle", "if": "never"}) == won({"use": "blaster_rifle", "if": "zone == 19"}) == won()


@pytest.mark.parametrize("number", range(60))
def test_only_a_condition_that_never_holds_is_called_impossible(number):
    luck, names = Random(number), {"cover": range(3), "wounds": range(4), "focus": range(11)}

    def amount(depth):
        if depth == 0:
            return str(luck.choice((*names, luck.randint(0, 12))))
        shape = luck.choice(("({} + {})", "({} - {})", "({} * {})", "({} // (2 * {} - 3))", "min({}, {})"))
        return shape.format(amount(depth - 1), amount(luck.randrange(depth)))

    tests = (f"{amount(2)} {luck.choice(('<', '>', '==', '!=', '>=', '<='))} {amount(1)}" for _ in range(3))
    condition = "{} and not ({} or {})".format(*tests)
    values = (dict(zip(names, each, strict=True)) for each in product(*names.values()))
    assert can_hold(condition) == any(eval(condition, {}, each) for each in values)
