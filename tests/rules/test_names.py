"""The scenario's words and the rules' are listed apart, since neither layer imports the other. They must match."""

from typing import get_args

import pytest

from sim.rules.conditions import facts
from sim.rules.records import enums
from sim.scenario.model import effects, gear, house_rules, stat_block, values, vocabulary
from sim.studies.replay.narration import Narrator
from tests.helpers import ROOT


def words(hint):
    """Those of every Literal in an annotation."""
    return {hint} if isinstance(hint, str) else {word for part in get_args(hint) for word in words(part)}


def key(model, name):
    return words(model.model_fields[name].annotation)


def members(enum, *but):
    return {name.lower() for name in enum.__members__} - set(but)


STEPS_WITH_A_MOVE = {*stat_block.CARRIED, *stat_block.MANEUVERS, "as_usual"}  # to the rules, all are Do.USE
RULES_OWN_STEPS = ["use", "choose", "make_for_goal"]
NOT_ROLLS = [purpose.name.lower() for purpose in enums.Purpose if purpose >= enums.Purpose.TARGET]

# Where the scenario lists some words, those words, and the enum that must have the same, less those named.
ENUMS = [
    ("EventName in effects.py", words(effects.EventName), enums.Event, ["free_attack"]),
    ("STATUSES in vocabulary.py", vocabulary.STATUSES, enums.Status, []),
    ("Hindrance or Gift in effects.py", key(effects.Effect, "clear"), enums.Status, []),
    ("RollName in vocabulary.py", vocabulary.ROLLS, enums.Purpose, NOT_ROLLS),
    ("AMOUNTS in effects.py", (*effects.TRACKS, *effects.AMOUNTS), enums.Amount, ["dots"]),
    ("Effect.to in effects.py", key(effects.Effect, "to"), enums.To, []),
    ("Type in gear.py", words(gear.Type), enums.Type, ["none"]),
    ("Kind in gear.py", words(gear.Kind), enums.Kind, []),
    ("Power.kind in gear.py", key(gear.Power, "kind"), enums.Force, ["none"]),
    ("Power.aim in gear.py", key(gear.Power, "aim"), enums.Aim, []),
    ("Power.against in gear.py", key(gear.Power, "against"), enums.Against, []),
    ("Rules.botch in house_rules.py", key(house_rules.Rules, "botch"), enums.Botch, []),
    ("Rules.initiative in house_rules.py", key(house_rules.Rules, "initiative"), enums.Initiative, []),
    ("Step.do in stat_block.py", key(stat_block.Step, "do") - STEPS_WITH_A_MOVE, enums.Do, RULES_OWN_STEPS),
    ("PREFERENCES in stat_block.py", stat_block.PREFERENCES, enums.Prefer, ["none", "named", "in_range"]),
    ("STATS in values.py", (*values.FORCE_STATS, *values.STATS), enums.Stat, []),
]
PAIRS = [
    ("FACTS in vocabulary.py", vocabulary.FACTS, "FACTS in conditions/facts.py", facts.FACTS),
    ("SCENE in vocabulary.py", vocabulary.SCENE, "SCENE in conditions/facts.py", facts.SCENE),
    *((where, said, f"{enum.__name__} in records/enums.py", members(enum, *but)) for where, said, enum, but in ENUMS),
]


@pytest.mark.parametrize(("in_scenario", "said", "in_rules", "known"), PAIRS, ids=[pair[0] for pair in PAIRS])
def test_the_scenario_and_the_rules_use_the_same_words(in_scenario, said, in_rules, known):
    said, known = set(said), set(known)
    assert not said - known, f"add {sorted(said - known)} to {in_rules}, under sim/rules/"
    assert not known - said, f"add {sorted(known - said)} to {in_scenario}, under sim/scenario/model/"


def test_some_rule_announces_each_event():
    rules = "".join(path.read_text() for path in (ROOT / "sim" / "rules").rglob("*.py"))
    silent = [event.name for event in enums.Event if f"Event.{event.name}" not in rules]
    assert not silent, f"call announce() for {silent} in the rule where it happens, under sim/rules/"


def test_the_replay_has_words_for_each_note():
    untold = [name for name in members(enums.Note) if not hasattr(Narrator, name)]
    assert not untold, f"add a method for {untold} to Narrator in sim/studies/replay/narration.py"
