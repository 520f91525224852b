"""Which figure a key such as `combatants.vex.fled_rate` names, as people type it."""

from collections.abc import Iterable
from itertools import chain, islice

from sim.errors import BadInput, quote
from sim.names import fold, nearest, suggest
from sim.scenario.edit.path_lookup import match
from sim.scenario.model.scenario import Adventure, Subject, scenarios_in
from sim.studies.measures.readings import RATING, WIN_RATE, Gauge, Readings

MOST_VARIANTS = 20  # searched for a figure that the scenario itself lacks
MOST_LISTED = 6

_ALIASES = {
    **{"win": WIN_RATE, "wins": WIN_RATE, "difficulty": RATING, "length": "rounds"},
    **{"knocked_out": "anyone_out", "wounded": "anyone_wounded", "draws": "draw_rate"},  # as a rating names them
}
_OF_AN_ADVENTURE = (WIN_RATE, "rounds", "table", "minutes", "turns", "rolls", *_ALIASES)


def _steps(key: str) -> list[str]:
    """The `value` or `mean` at the end goes without saying."""
    steps = [fold(step) for step in key.split(".")]
    return steps[:-1] if steps[1:] and steps[-1] in ("value", "mean") else steps


def _starts_with_a_fight(adventure: Adventure, steps: list[str]) -> bool:
    names = {fold(scenario.name) for scenario in adventure.scenarios} - {"encounters", *_OF_AN_ADVENTURE}
    return any(fold(".".join(steps[:length])) in names for length in range(1, len(steps) + 1))


def _encounter_in(subject: Subject, steps: list[str]) -> tuple[int | None, list[str]]:
    """The fight that a key starts with, by name or by number as in a path, and the rest of the key."""
    if isinstance(subject, Adventure) and _starts_with_a_fight(subject, steps):
        steps = ["encounters", *steps]
    if steps[0] != "encounters":
        return None, steps
    if not isinstance(subject, Adventure):
        raise BadInput("this is one fight, not an adventure; leave out encounters and the name after it")
    names = [scenario.name for scenario in subject.scenarios]
    numbers = [str(at) for at in range(1, len(names) + 1)]
    name, rest = match(steps[1:], (*numbers, *names), "an encounter's name, or its number counting from 1")
    if name not in numbers and list(map(fold, names)).count(fold(name)) > 1:
        raise BadInput(f"several encounters are called {quote(name)}; use its number, counting from 1")
    rest = rest[1:] if rest[:1] in (["fight"], ["worn"]) else rest  # as the JSON of run and of rate have it
    return int(name) if name in numbers else names.index(name) + 1, rest or [RATING]


def _ending_in(steps: list[str], gauges: list[Gauge]) -> list[Gauge]:
    """Those with the shortest keys that end so."""
    found = [gauge for gauge in gauges if _steps(gauge.own_key)[-len(steps) :] == steps]
    return [gauge for gauge in found if len(gauge.steps) == min(len(each.steps) for each in found)]


def _fix(steps: list[str], gauges: list[Gauge], start: str) -> str:
    """Follows the steps as far as they are right, and mends the first that is not."""
    keys = [_steps(gauge.own_key) for gauge in gauges]
    tails = [key[at:] for key in keys for at in range(len(key))]
    at = 0
    while at < len(steps) and (going_on := [tail[1:] for tail in tails if tail[:1] == [steps[at]]]):
        at, tails = at + 1, going_on
    options, right = [tail[0] for tail in (tails if at else keys) if tail], ".".join(steps[:at])
    if close := steps[at:] and nearest(steps[at], (tail[0] for tail in tails if tail)):
        return f"; did you mean {start}{'.'.join([*steps[:at], close, *steps[at + 1 :]])}?"
    if not options:
        return f"; did you mean {start}{right}?"
    return f"; {f'after {right}, go on' if at else 'start'} with{suggest('', options).removeprefix('; use')}"


def _find(subject: Subject, key: str) -> Gauge:
    encounter, steps = _encounter_in(subject, _steps(key))
    steps = steps[1:] if steps[0] == RATING and steps[1:] else steps  # it only repeats the fight's figures
    steps = [_ALIASES.get(steps[0], steps[0])] if len(steps) == 1 else steps
    readings = Readings.blank(subject)
    gauges = readings.gauges(encounter)
    if len(found := _ending_in(steps, gauges)) == 1:
        return found[0]
    if found:
        raise BadInput(f"{quote(key)} could be {' or '.join(each.key for each in found[:MOST_LISTED])}; say which")
    entries = (entry for fight in scenarios_in(subject) for side in fight.sides.values() for entry in side.members)
    if named := next((each for each in entries if each.id and fold(each.id) in {*steps} - {fold(each.use)}), None):
        fix = f"name {named.use}, or give {named.id} a stat block of its own, with extends: {named.use}"
        if all(fold(named.label) not in _steps(each.own_key) for each in gauges):
            raise BadInput(f"{quote(key)}: figures are kept for each stat block, and {named.id} is an id; {fix}")
    if isinstance(subject, Adventure) and not encounter:
        for number in range(len(subject.encounters), 0, -1):
            if _ending_in(steps, readings.gauges(number)):
                which = f"encounters.{number}.{'.'.join(steps)}"
                raise BadInput(f"{quote(key)} is of one fight, and this is an adventure; say which, as in {which}")
        if close := nearest(steps[0], (scenario.name for scenario in subject.scenarios)):
            raise BadInput(f"{quote(key)} is neither a fight nor a figure of this adventure; did you mean {close}?")
    start = f"encounters.{encounter}." if encounter else ""
    raise BadInput(f"{quote(key)} is not a rate or a mean here{_fix(steps, gauges, start)}")


def gauge_for(key: str, subject: Subject, variants: Iterable[Subject], option: str) -> Gauge:
    """A key may leave out its first parts. `variants` are what the study makes of the subject. No fight is played."""
    faults = []
    for each in chain([subject], islice(variants, MOST_VARIANTS)):
        try:
            return _find(each, key)
        except BadInput as error:
            faults.append(error)
    raise BadInput(f"{option}: {faults[0]}")
