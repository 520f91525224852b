"""A small fight for each rule of a scene and each bundled reaction, whose chance can be worked out on paper.

Every pool is of single-hit dice at difficulty 6, so each die is a coin, and any hit fells one who is frail.
"""

import pytest

import sim
from tests.helpers import is_about, stage

RUNS = 20_000
FRAIL = "boxes: {temporary: 1, critical: 0}"
SABER, RIFLE = "weapons: [{use: saber, min_damage: 2}]", "weapons: [{use: bolt, min_damage: 2, range: 9}]"
MINION = f"{FRAIL}, tags: minion"
TWO_SHOTS = "weapons: [{use: bolt, min_damage: 2, shots: 2}], tactics: {target: hero}"
GUARDED = "{members: [hero, guard], must_protect: hero, hold_out: 1}"
SURE = "modifiers: [{rolls: attack, auto_hits: 1}]"

# A rule set, the fight, and the party's chance.
FIGHTS = {
    "two heads in a row": ("cleave", {"hero": SABER, "foe": MINION, "enemy": "[foe, foe]"}, 1 / 4),
    "cleave is once a round": ("cleave", {"hero": SABER, "foe": MINION, "enemy": "[foe, foe, foe]"}, 0),
    "cleave needs a saber": ("cleave", {"hero": RIFLE, "foe": MINION, "enemy": "[foe, foe]"}, 0),
    "cleave needs a minion": ("cleave", {"hero": SABER, "foe": FRAIL, "enemy": "[foe, foe]"}, 0),
    "three guards all miss the runner": (
        "opportunity-attacks",
        {"hero": FRAIL, "foe": SABER, "party": "{members: [hero], must_reach: 2}", "enemy": "[{use: foe, count: 3}]"},
        1 / 8,
    ),
    "only two hits fell a guarded ward": (
        "bodyguard",
        {"hero": FRAIL, "guard": "", "foe": TWO_SHOTS, "party": GUARDED},
        3 / 4,
    ),
    "two shots meet two dice of defense, then one": (
        "swarmed",
        {"hero": f"{FRAIL}, defense: 2", "foe": TWO_SHOTS, "party": "{members: [hero], hold_out: 1}"},
        (1 - 1 / 2 * 1 / 4) * (1 - 1 / 2 * 1 / 2),
    ),
    "two dice beat one in 1/2 of rolls, and tie in 3/8": (
        "side-initiative",
        {
            "hero": f"{FRAIL}, initiative: 1, {SABER}, {SURE}",
            "scout": f"{FRAIL}, initiative: 2",
            "foe": f"{FRAIL}, initiative: 1, weapons: [{{use: bolt, min_damage: 2, shots: 2}}], {SURE}",
            "party": "[hero, scout]",
        },
        1 / 2 + 3 / 16,
    ),
    "a miss, and then a hit": ("riposte", {"hero": f"{SABER}, actions: 0", "foe": f"{SABER}, {FRAIL}"}, 1 / 4),
    "a hit, and then one of two dice": (
        "momentum",
        {"hero": "weapons: tap", "foe": FRAIL, "rounds": 2},
        1 / 2 * 3 / 4,
    ),
    "the first hit is the minion's": (
        "loyal-minions",
        {
            "hero": "weapons: [{use: bolt, min_damage: 2, shots: 3}], tactics: {target: foe}",
            "foe": f"{FRAIL}, tags: boss",
            "minion": "tags: minion",
            "party": "{members: [hero], must_fell: foe}",
            "enemy": "[foe, minion]",
        },
        1 / 2,
    ),
    "three turns of running under two shots": (
        None,
        {"hero": FRAIL, "foe": RIFLE, "party": "{members: [hero], must_reach: 6}", "rounds": 9},
        1 / 4,
    ),
    "an ally shoots on only while the hero stands": (  # each round, the ally wins 1/2 and the foe 1/4
        None,
        {
            "hero": FRAIL,
            "clone": RIFLE,
            "foe": f"{RIFLE}, {FRAIL}, tactics: {{target: hero}}",
            "party": "[hero, {use: clone, ally: true}]",
            "rounds": 99,
        },
        2 / 3,
    ),
    "two marks from the end, with no Wound left": (
        None,
        {"foe": RIFLE, "party": "{members: [{use: hero, start: {marks: 18, wounds: 3}}], hold_out: 3}", "rounds": 3},
        1 / 8,
    ),
    "three dice of a Skillset of one's own": (
        None,
        {
            "hero": """skillsets: {gunslinger: 3, blasters: 1}, counts_as: {gunslinger: blasters},
                weapons: [{use: bolt, attack: blasters, min_damage: 2}]""",
            "foe": FRAIL,
        },
        7 / 8,
    ),
}


@pytest.mark.parametrize("name", FIGHTS)
def test_the_party_wins_as_often_as_the_sums_say(name):
    rule_set, fight, chance = FIGHTS[name]
    subject = stage(**fight, rules="ten_hits: 1", sure=False)
    result = sim.run(sim.with_rules(subject, rule_set) if rule_set else subject, runs=RUNS, seed=1)
    assert is_about(result.sides["party"].win_rate, chance, RUNS)
