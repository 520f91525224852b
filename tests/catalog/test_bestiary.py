"""Who should beat whom: the library is tuned to this table, in one zone and with its own tactics."""

import pytest

import sim
from tests.helpers import scenario

# One line-up, the other, and the least and the most that the first should win, in percent.
TARGETS = [
    # Each rank of the Order is well above the one below, and above several of the one below that.
    ("jedi_knight", "padawan", 95, 100),
    ("jedi_master", "jedi_knight", 90, 100),
    ("jedi_master", "3 padawan", 70, 100),
    ("grand_master", "jedi_master", 80, 100),
    ("jedi_guardian", "jedi_knight", 50, 80),
    ("padawan", "smuggler", 50, 85),
    # The dark side has a match for each rank.
    ("sith_acolyte", "padawan", 30, 60),
    ("inquisitor", "padawan", 85, 100),
    ("inquisitor", "jedi_knight", 20, 45),
    ("sith", "jedi_knight", 45, 75),
    ("sith_lord", "3 padawan", 70, 100),
    ("sith_lord", "jedi_knight, padawan", 60, 95),
    ("sith_lord", "jedi_master", 35, 65),
    # Hunters, beasts and war droids are a danger to Jedi.
    ("bounty_hunter", "padawan", 75, 100),
    ("bounty_hunter", "jedi_knight", 20, 50),
    ("rancor", "2 padawan", 40, 90),
    ("2 droideka", "padawan", 50, 100),
    ("2 magnaguard", "jedi_knight", 15, 50),
    # Soldiers are better than rabble, and a knight is better than a squad of either.
    ("6 stormtrooper", "6 thug", 80, 100),
    ("4 clone_trooper", "8 battle_droid", 50, 95),
    ("jedi_knight", "10 stormtrooper", 70, 100),
    ("10 thug", "jedi_knight", 0, 20),
]


def members(lineup):
    entries = (words.split() for words in lineup.split(","))
    return [{"use": name, "count": int(count[0]) if count else 1} for *count, name in entries]


def duel(side, against, runs):
    return sim.run(scenario({"sides": {"side": members(side), "against": members(against)}}), runs, 1)


@pytest.mark.parametrize(("side", "against", "least", "most"), TARGETS)
def test_the_whole_interval_of_a_win_rate_is_on_target(side, against, least, most):
    result = duel(side, against, 2000)
    low, high = result.sides["side"].interval
    assert least / 100 <= low <= high <= most / 100
    assert result.draw_rate < 0.01
