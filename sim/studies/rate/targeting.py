"""Finding the way of picking targets that is hardest on the party."""

from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.scenario.model.scenario import Scenario
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.rating import rating_of
from sim.studies.measures.thresholds import Thresholds

WAYS = (["weakest"], ["most_hurt"], ["most_dangerous", "weakest"], ["non_deflector", "weakest"], ["random"])
MOST_NAMED = 4
SCOUTING_RUNS = 1000


def ways_to_aim(scenario: Scenario) -> list[list[str]]:
    """The general ways, and going for each member of the party first. Empty if there is no choice to make."""
    party = scenario.sides[scenario.party]
    if party.size == 1 and len(scenario.sides) == 2:
        return []
    names = list(dict.fromkeys([*party.must_protect, *(entry.label for entry in (*party.runners, *party.proper))]))
    is_choice = len(names) > 1 or any(entry.ally for entry in party.members) or len(scenario.sides) > 2
    return [*WAYS, *([name, "weakest"] for name in names[:MOST_NAMED] if is_choice)]


def aiming(scenario: Scenario, way: list[str]) -> Scenario:
    """With this as the `tactics.target` of every enemy. The party keeps its own, even of a shared stat block."""
    blocks, sides = dict(scenario.combatants), dict(scenario.sides)
    ours = {entry.use for entry in scenario.sides[scenario.party].members}
    for name, side in scenario.sides.items():
        if name == scenario.party:
            continue
        members = []
        for entry in side.members:
            block = scenario.combatants[entry.use]
            if entry.use in ours:
                entry = entry.model_copy(update={"use": f"{entry.use} (enemy)", "id": entry.label})
            blocks[entry.use] = block.model_copy(update={"tactics": block.tactics.model_copy(update={"target": way})})
            members.append(entry)
        sides[name] = side.model_copy(update={"members": members})
    return scenario.model_copy(update={"combatants": blocks, "sides": sides})


def sharpest(runner: Runner, scenario: Scenario, thresholds: Thresholds, seed: int, runs: int) -> list[str] | None:
    """Every way meets the same luck, and not that of `seed`, so the winner's later figures are not flattered."""
    ways = ways_to_aim(scenario)
    if not ways:
        return None
    variants, runs = tuple(aiming(scenario, way) for way in ways), min(runs, SCOUTING_RUNS)
    runner.watcher.expect(runs * len(variants))
    [by_subject] = runner.play([FightRequest(variants, fresh_seed(seed, "targets"), runs)])
    hardness = [rating_of(scenario, totals.tallies[0], thresholds).score for totals in by_subject]
    return ways[hardness.index(max(hardness))]
