"""The ground of one fight, and the house rules in force on it."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from sim.names import capital
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.words.fights import head_count, side_words
from sim.scenario.words.house_rules import sets_told


class Placed(BaseModel):
    """An entry, where it starts."""

    who: str
    side: str
    cover: int
    surprised: bool
    arrives: int | str


class Zone(BaseModel):
    number: int
    entries: list[Placed]
    goal_of: list[str] = Field(description="The sides that must reach it.")


def zones_of(fight: Scenario) -> list[Zone]:
    """Those in which someone starts, or which someone must reach."""
    zones: dict[int, Zone] = {}

    def zone(number: int) -> Zone:
        return zones.setdefault(number, Zone(number=number, entries=[], goal_of=[]))

    for name, side in fight.sides.items():
        for entry in filter(lambda entry: entry.count, side.members):
            who = head_count(entry) + (" (allies)" if entry.count > 1 else " (ally)") * entry.ally
            placed = Placed(who=who, side=name, cover=entry.cover, surprised=entry.surprised, arrives=entry.arrives)
            zone(entry.zone).entries.append(placed)
        if side.must_reach:
            zone(side.must_reach.zone).goal_of.append(name)
    return [zones[number] for number in sorted(zones)]


def _beyond(rules: Rules, under: Rules) -> Iterator[str]:
    for name, description, told in sets_told(rules, under):
        title = name or told[0].name
        counted = "The cards count this in; the players' sheets do not." * any(rule.is_steady for rule in told)
        exactly = ["In full:"] * bool(description) + [rule.text for rule in told]
        yield " ".join(filter(None, (title and f"{title}:", description, *exactly, counted)))


def house_rules_of(fight: Scenario) -> list[str]:
    """Those of the fight and of each side. A stat block's own are on its card."""
    found = list(_beyond(fight.rules, Rules()))
    for name in fight.sides:
        own = _beyond(fight.rules_for(name, StatBlock()), fight.rules)
        found += [f"{capital(side_words(fight, name))} only. {each}" for each in own]
    return found
