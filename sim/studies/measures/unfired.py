"""Rules, traits and steps that never came into play, so that no figure says anything about them."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel, Field

from sim.engine.pack.stat_block import HOUSE_RULE
from sim.engine.pack.steps import CountedRule
from sim.engine.tally import Tally, Totals
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in


class Unfired(BaseModel):
    kind: str = Field(description="`step`, `trigger` or `modifier`.")
    label: str
    owner: str | None = Field(description="Its stat block. Null for a house rule.")
    borne: bool = Field(description="False if its `who` names nobody in the fight.")
    encounters: list[str] = Field([], description="Where it did not fire, if it did elsewhere in an adventure.")

    @property
    def text(self) -> str:
        whose = f", the {self.kind} of {self.owner}" if self.owner else ""
        why = "" if self.borne else " (nobody in the fight has it)"
        where = f", in {' or '.join(self.encounters)} (it did elsewhere in the adventure)" if self.encounters else ""
        return f'"{self.label}"{whose}{why}{where}'


class _Written(NamedTuple):
    """A step, trigger or modifier that the user wrote."""

    kind: str
    label: str
    owner: str | None
    place: object = None  # tells apart house rules of one label


def _house_rules(scenario: Scenario) -> Iterator[_Written]:
    """Read from the scenario, since the tally has no count for a house rule that reaches nobody."""
    for side, entries in scenario.sides.items():
        for name in dict.fromkeys(entry.use for entry in entries.members if entry.count):
            rules = scenario.rules_for(side, scenario.combatants[name])
            for at, modifier in enumerate(rules.modifiers):
                yield _Written("modifier", modifier.label(HOUSE_RULE), None, (HOUSE_RULE, at))
            for at, trigger in enumerate(rules.triggers):
                yield _Written("trigger", trigger.label(HOUSE_RULE), None, (HOUSE_RULE, at))


def _written(line: CountedRule, block: str | None) -> _Written:
    """A house rule has no owner, so its firings by everyone add up."""
    if line.key[0] == HOUSE_RULE:
        return _Written(line.kind, line.label, None, line.key)
    return _Written(line.kind, line.label, block)


def _firings(scenario: Scenario, tally: Tally) -> dict[_Written, int | None]:
    """How often each thing that the user wrote fired; None if nobody has it."""
    lines = [(name, line, figure.total) for name in tally.layout.columns for line, figure in tally.fired(name).items()]
    totals = {_written(line, name): 0 for name, line, _ in lines if line.written}
    for name, line, total in lines:
        if (key := _written(line, name)) in totals:
            totals[key] += total
    unborne = (key for key in _house_rules(scenario) if key not in totals)
    return {**totals, **dict.fromkeys(unborne)}


def unfired_in(fights: list[tuple[Scenario, Tally]]) -> list[Unfired]:
    by_fight: dict[_Written, list[tuple[str, int | None]]] = {}
    for scenario, tally in fights:
        for key, total in _firings(scenario, tally).items():
            by_fight.setdefault(key, []).append((scenario.name, total))
    found: list[Unfired] = []
    for (kind, label, owner, _), totals in by_fight.items():
        if silent := [(name, total) for name, total in totals if not total]:
            borne = any(total is not None for _, total in silent)
            encounters = [name for name, _ in silent] if len(silent) < len(totals) else []
            unfired = Unfired(kind=kind, label=label, owner=owner, borne=borne, encounters=encounters)
            found += [unfired] * (unfired not in found)
    return found


def unfired_of(subject: Subject, totals: Totals) -> list[Unfired]:
    return unfired_in(list(zip(scenarios_in(subject), totals.tallies, strict=True)))
