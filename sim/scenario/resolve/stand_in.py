"""One party in the place of another: where it starts, who of the old side stays, and what becomes of the goal."""

from collections.abc import Collection, Iterable
from typing import Any

from sim.names import fold
from sim.scenario.model.scenario import Entry, Scenario, Side

WHOLE_PARTY = {"zone", "cover", "surprised"}
ONE_MEMBER = {*WHOLE_PARTY, "arrives"}


def is_placed(entry: Entry, apart: Collection[str]) -> bool:
    return any(map(entry.answers_to, apart))


def usual_place(side: Side, apart: Collection[str] = ()) -> dict[str, Any]:
    """Where a side's first member starts, passing over allies and those who were placed `apart`."""
    first = min(side.members, key=lambda entry: (entry.ally, is_placed(entry, apart)))
    return first.model_dump(include=WHOLE_PARTY, exclude_defaults=True)


def own_place(newcomer: Entry, entries: Iterable[Entry], keys: set[str] = ONE_MEMBER) -> dict[str, Any]:
    """That of the entry that has the newcomer's name, if one has."""
    namesakes = (each for each in entries if fold(each.label) == fold(newcomer.label))
    return next((each.model_dump(include=keys, exclude_none=True) for each in namesakes), {})


def _all_run(side: Side) -> bool:
    return all(entry in side.runners for entry in side.proper)


def _is_among(name: str, entries: Iterable[Entry]) -> bool:
    return any(entry.answers_to(name) for entry in entries)


def at_stake(scenario: Scenario) -> list[str]:
    """Those of the party whom an objective singles out."""
    party = scenario.sides[scenario.party]
    hunted = (name for key, side in scenario.sides.items() if key != scenario.party for name in side.must_fell)
    return [*party.must_protect, *hunted, *(party.must_reach.who if party.must_reach and not _all_run(party) else ())]


def what_stays(old: Side, newcomers: list[Entry], wanted: list[str], *, as_allies: bool = False) -> dict[str, Any]:
    """The old side without its party proper, but for those who are `wanted` and whom no newcomer answers for."""
    missed = [name for name in wanted if not _is_among(name, newcomers)]

    def is_replaced(ally: Entry) -> bool:
        namesakes = (each for each in newcomers if fold(each.label) == fold(ally.label))
        return any(each.ally or ally.id or any(map(ally.answers_to, wanted)) for each in namesakes)

    kept = [each for each in old.members if any(map(each.answers_to, missed)) or (each.ally and not is_replaced(each))]
    members = [each.model_copy(update={"ally": True}) if as_allies else each for each in kept]
    side = old.model_copy(update={"members": members}).model_dump(exclude_unset=True)
    if goal := old.must_reach:
        who, cast = goal.who, [*newcomers, *members]
        if _all_run(old) and not (who and all(_is_among(name, cast) for name in who)):
            runners = [*(each for each in newcomers if not each.ally), *filter(goal.is_for, kept)]
            is_default = not who and not (as_allies and any(map(goal.is_for, kept)))
            who = [] if is_default else list(dict.fromkeys(each.label for each in runners if each.count))
        goal = goal.model_copy(update={"who": who})
        most = sum(each.count for each in cast if goal.is_for(each))
        side["must_reach"] |= ({"who": who} if who else {}) | ({"count": min(goal.count, most)} if goal.count else {})
    return side


def guests_in(kept: dict[str, Any], newcomers: list[Entry]) -> list[str]:
    """The stat blocks of the allies in `what_stays`, which the new party's definitions must leave alone."""
    taken = {fold(entry.use) for entry in newcomers}
    return [each["use"] for each in kept["members"] if each.get("ally") and fold(each["use"]) not in taken]
