"""Building scenarios for tests, and reading what happened in them."""

from pathlib import Path
from textwrap import dedent

import yaml

import sim
from sim.scenario.load import load_document

ROOT = Path(__file__).parent.parent
KNOWN_FIGHTS = ROOT / "tests" / "known_answers" / "fights"
RECORDS = ROOT / "tests" / "pinned" / "records"  # the bundled scenarios as released, which no retuning moves
SQUAD = ROOT / "tests" / "benchmarks" / "yardsticks" / "squad.yaml"

# Each gives exactly one mark when it lands.
_ONE_MARK = {"attack": 1, "damage": 0, "min_damage": 1}
WEAPONS = {
    "tap": _ONE_MARK | {"type": "melee"},
    "saber": _ONE_MARK | {"type": "melee", "saber": True},
    "bolt": _ONE_MARK | {"type": "blaster"},
    "slug": _ONE_MARK | {"type": "projectile"},
    "flame": _ONE_MARK | {"type": "energy"},
}


def scenario(source):
    """A scenario or an adventure, from a dict or from YAML text, which may be indented."""
    return sim.load_text(dedent(source)) if isinstance(source, str) else load_document(source)


def mapping(text):
    return yaml.safe_load(f"{{{text}}}")


def staged(hero="", foe="", rules="", *, rounds=1, party="[hero]", enemy="[foe]", sure=True, **more):
    """A small fight with the luck taken out, as a document. Arguments are YAML without the outer braces.

    Turns go in the order listed, nobody soaks, there are no mishaps, and while `sure` every attack has
    an automatic hit. Other keywords are `powers`, `aspects`, `weapons`, `sides`, or further stat blocks.
    """
    table = {"initiative": "listed", "botch": "none", "trouble": "none", "max_rounds": rounds} | mapping(rules)
    if sure:
        table["modifiers"] = [{"rolls": "attack", "auto_hits": 1}, *table.get("modifiers", [])]
    document = {key: mapping(more.pop(key, "")) for key in ("weapons", "powers", "aspects", "sides")}
    return document | {
        "rules": table,
        "weapons": WEAPONS | document["weapons"],
        "combatants": {name: {"soak": 0} | mapping(text) for name, text in ({"hero": hero, "foe": foe} | more).items()},
        "sides": {"party": yaml.safe_load(party), "enemy": yaml.safe_load(enemy)} | document["sides"],
    }


def stage(*args, **kwargs):
    return scenario(staged(*args, **kwargs))


class Story:
    """A replay, with ways to ask about it."""

    def __init__(self, subject, fight=0, seed=1):
        result = sim.replay(subject, seed, fight)
        self.events, self.winner, self.rounds = result.events, result.winner, result.rounds

    def of(self, kind, actor=None):
        return [event for event in self.events if event.kind == kind and actor in (None, event.actor)]

    def when(self, kind, actor=None):
        return [event.round for event in self.of(kind, actor)]

    def who(self, kind):
        return [event.actor for event in self.of(kind)]

    def targets(self, actor="hero"):
        return [event.target for event in self.of("use", actor)]

    def rolls(self, purpose, actor=None):
        return [event.roll for event in self.of("roll", actor) if event.roll.purpose == purpose]

    def dice(self, purpose, actor=None):
        return [len(roll.thrown) for roll in self.rolls(purpose, actor)]

    def sheets(self, name):
        return [event.sheets[name] for event in self.events if name in event.sheets]

    def end(self, name):
        return self.sheets(name)[-1]

    def marks(self, name):
        """What its track has lost by the end."""
        return self.sheets(name)[0].marks_left - self.end(name).marks_left

    def said(self, words):
        return sum(words in event.text for event in self.events)


def play(*args, **kwargs):
    """One fight of a `staged` scenario."""
    return Story(stage(*args, **kwargs))


def plays(count, *args, **kwargs):
    subject = stage(*args, **kwargs)
    return [Story(subject, fight) for fight in range(count)]


def is_about(estimate, exact, runs):
    """Whether a rate is within four standard errors of the exact chance."""
    return abs(estimate - exact) <= 4 * (exact * (1 - exact) / runs) ** 0.5
