"""Who fights, when they come and what they are after, in words."""

from collections.abc import Iterator

from sim.names import capital, fold, listed, noun, spoken
from sim.scenario.files.reader import library
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.model.usable import abilities_in


def _is_a_kind(name: str) -> bool:
    """The library names kinds of people. Any other name may be someone's own."""
    return name.islower() and fold(name) in library().definitions["combatants"]


def called(name: str, count: int = 1) -> str:
    """Inside a sentence: the padawan, the clone troopers, or Kara."""
    return f"the {noun(name, count)}" if count > 1 or _is_a_kind(name) else spoken(name)


def head_count(entry: Entry) -> str:
    return f"{entry.count} {noun(entry.use, entry.count)}" if entry.count > 1 else spoken(entry.use)


def side_words(fight: Scenario, side: str) -> str:
    return "the party" if side == fight.party else f"the {noun(side)} side"


def _named(fight: Scenario, names: list[str]) -> str:
    entries = [entry for side in fight.sides.values() for entry in side.members]
    return listed([called(name, sum(entry.count for entry in entries if entry.answers_to(name))) for name in names])


def objective_words(fight: Scenario) -> Iterator[str]:
    """A sentence for each way to win or lose, besides being the last side standing."""
    for name, side in fight.sides.items():
        who = capital(side_words(fight, name))
        if side.hold_out:
            yield f"{who} wins if any of them is standing when round {side.hold_out} ends."
        if side.must_fell:
            yield f"{who} wins by felling {_named(fight, side.must_fell)}, and loses if its quarry flees."
        if side.must_protect:
            yield f"{who} must protect {_named(fight, side.must_protect)}, and loses if anyone so protected falls."
        if goal := side.must_reach:
            runners = _named(fight, goal.who or list(dict.fromkeys(entry.label for entry in side.runners)))
            share = f"{goal.count} of " if goal.count else ""
            yield f"{who} wins by getting {share}{runners} to zone {goal.zone}, and loses once it no longer can."
        if any(entry.ally and entry.count for entry in side.members):
            yield f"{who} loses if only its allies are left."


def place_words(entry: Entry) -> str:
    """Such as: zone 2, cover 1, surprised."""
    return f"zone {entry.zone}" + f", cover {entry.cover}" * bool(entry.cover) + ", surprised" * entry.surprised


def _callers(fight: Scenario, entry: Entry) -> list[str]:
    return [
        called(use)
        for (_, use), own in abilities_in(fight).items()
        if any(entry.answers_to(name) for effect in own.effects for name in effect.bring)
    ]


def arrival_words(fight: Scenario) -> Iterator[str]:
    """A sentence for each wave, in the order in which they come."""
    waves = [(side, entry) for side, each in fight.sides.items() for entry in each.members if entry.count]
    for side, entry in sorted(waves, key=lambda wave: (wave[1].arrives == "called", str(wave[1].arrives).zfill(9))):
        if entry.arrives != 1:
            callers = listed(_callers(fight, entry), "or") if entry.arrives == "called" else ""
            when = f"Round {entry.arrives}" if entry.arrives != "called" else f"When {callers or 'someone'} calls"
            who = head_count(entry) + (f" ({noun(entry.id)})" if entry.id else "")
            joins = f", for {side_words(fight, side)}" * (side == fight.party or len(fight.sides) > 2)
            yield f"{when}: {who} arrive{'s' * (entry.count == 1)} in {place_words(entry)}{joins}."
