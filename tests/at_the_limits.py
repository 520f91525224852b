"""Scenarios at the stated limits. As a script, it plays them and generated ones on a kernel that checks bounds."""

import sim
from sim.engine.batch import prepare
from sim.engine.kernel.memory import lay_out
from sim.engine.pack.fight import pack
from sim.scenario.model.scenario import MOST_COMBATANTS, MOST_ENCOUNTERS, MOST_SIDES
from tests import generate
from tests.helpers import mapping, scenario, staged
from tests.invariants import play_all

GIANT = """
    boxes: {temporary: 500, critical: 500}, stress_boxes: 500, armor: 100, soak: 200, defense: 200, initiative: 200,
    actions: 10, speed: 20, hero_points: 10, exertion: true, bonus: 10, shield: 1000, force: {control: 4}, focus: 10,
    specialties: {tap: 10}, tactics: {target: weakest},
    weapons: [{use: tap, attack: 200, damage: 200, shots: 20, blast: 50, min_damage: 1000, range: 20}]
"""
TROOPER = "weapons: [{use: bolt, shots: 2, blast: 50}], boxes: {temporary: 1, critical: 1}, tactics: {target: weakest}"
GUNSHIP = "kind: droid, weapons: [{use: bolt, shots: 20, blast: 50}], boxes: {temporary: 500}"
HUGE_ROLLS = "ten_hits: 10, modifiers: [{rolls: all, dice: 10000, auto_hits: 10000, reroll: 10000, explode: true}]"
RUNAWAY = (
    f"triggers: [{{when: {list(generate.EVENTS)}, to: zone, gain: {{marks: 1, stress: 1, actions: 1}},"
    "also: [{after: 1, to: enemies, damage: 3}, {status: veiled, until: takes_marks}]}]"
)


def crowd(block, count, rules="", sides=2, rounds=3):
    rosters = {f"side{at}": [{"use": "hero", "count": count // sides}] for at in range(sides)}
    return staged(block, "", f"initiative: each_round, {rules}", rounds=rounds) | {"sides": rosters}


def long_adventure():
    document = staged("weapons: [tap]", "boxes: {temporary: 1, critical: 0}", rounds=5)
    del document["sides"]
    return document | {"party": ["hero"], "encounters": [mapping("enemies: [foe]")] * MOST_ENCOUNTERS}


LIMITS = {
    "most combatants": crowd(TROOPER, MOST_COMBATANTS),
    "most sides": crowd(TROOPER, MOST_COMBATANTS, sides=MOST_SIDES),
    "largest stat blocks": crowd(GIANT, 120),
    "largest rolls": crowd(GIANT, 4, HUGE_ROLLS),
    "runaway triggers": crowd(GUNSHIP, 120, RUNAWAY),
    "runaway triggers in a crowd": crowd(TROOPER, MOST_COMBATANTS, RUNAWAY, rounds=1),
    "longest fight": crowd("", 2, rounds=10_000),
    "longest adventure": long_adventure(),
}


def bounds_are_checked():
    """Whether the kernel refuses a fight whose list of wins has been cut short."""
    whole = scenario(staged("weapons: [{use: tap, min_damage: 20}]", "max_wounds: 0"))
    campaign = pack(whole).campaign
    campaign.ledgers[0].results.wins.clear()
    try:
        play_all((prepare(whole)._replace(image=lay_out(campaign, [])),), 1, 0, 1)
    except IndexError:
        return True
    return False


if __name__ == "__main__":
    assert bounds_are_checked(), "set NUMBA_BOUNDSCHECK=1"
    documents = LIMITS | {f"generated {number}": generate.document(number) for number in range(150)}
    for name, document in documents.items():
        print(name, flush=True)
        subject = scenario(document)
        for each in (subject, sim.with_play(subject, "sensible", "sensible")):
            play_all((prepare(each),), 1, 0, 2 if name in LIMITS else 50)
    print("all within bounds")
