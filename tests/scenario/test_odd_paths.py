"""Any path works or is refused with a message."""

import random

import pytest

import sim
from sim.scenario.edit.paths import value_at
from sim.studies.common.ranges import parse_vary

PATHS = [
    *("encounters.2.enemies.0.count", "encounters.1.then", "encounters.1.sides.enemies.members.0.zone"),
    *("encounters.3.rules.recovery.rest.marks", "enemies.members.0.use", "party.members.0.cover", "sides.party.rules"),
    *("combatants.padawan.weapons.lightsaber.effect.0.gain.focus", "combatants.padawan.defense.melee"),
    *("combatants.padawan.tactics.target.0", "combatants.padawan.shield.marks", "combatants.padawan.skillsets.melee"),
    *("powers.shove.dots.control", "powers.shove.effect.0.push", "maneuvers.assist.effect.start.dice"),
    *("rules.modifiers.0.dice", "rules.wound_erases.0", "weapons.lightsaber.damage", "aspects.fury.effect.lasts"),
]
ODD = ["", " ", "0", "-1", "99", "²", "*", "encounters", "enemies", "rules", "members", "\0"]
VALUES = ["x", "1", "+1", "[]", "{}", "null", "[x]", "{a: 1}", "gritty"]


@pytest.mark.parametrize("path", ["encounters", "encounters.2", "encounters.2.sides", "combatants.padawan"])
def test_a_path_that_stops_short(path):
    with pytest.raises(sim.BadInput, match="the path stops short"):
        sim.edit(sim.load("temple-escape"), {path: "x"})


@pytest.mark.parametrize("name", ["temple-escape", "hangar-ambush"])
def test_no_path_gives_another_exception(name):
    subject, luck = sim.load(name), random.Random(1)
    paths = {".".join(path.split(".")[:length]) for path in PATHS for length in range(9)}
    for path in sorted(paths):
        steps = path.split(".")
        steps.insert(luck.randint(0, len(steps)), luck.choice(ODD))
        paths |= {f"{path}.", ".".join(steps)}
    refusals = []
    for path in sorted(paths):
        for use in (
            lambda path: value_at(subject, path),
            lambda path: sim.edit(subject, {path: luck.choice(VALUES)}),
            lambda path: [sim.edit(subject, {at: values[0]}) for at, values in parse_vary([f"{path}=1..2"]).items()],
        ):
            try:
                use(path)
            except sim.BadInput as error:
                refusals.append(str(error))
    assert all(refusals) and len(paths) < len(refusals) < 3 * len(paths)
