"""A tally of fights, as the figures that `run` reports."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from sim.engine.ledger import Cost, Curve, Ending
from sim.engine.tally import Tally
from sim.rules.terms import LONGEST_CHAIN, Count
from sim.scenario.model import Scenario
from sim.studies.results import Estimate, Interval

MANY_DRAWS = 0.02


class SideFigures(BaseModel):
    wins: int
    win_rate: float
    interval: Interval


class Length(BaseModel):
    mean: float
    interval: Interval
    p10: int
    median: int
    p90: int
    wins: list[int]  # how many of the party's wins lasted 0, 1, 2... rounds
    losses: list[int]
    draws: list[int]


class PartyCost(BaseModel):
    anyone_wounded: Estimate
    anyone_down: Estimate
    anyone_wounded_or_down: Estimate
    anyone_out: Estimate  # knocked out or succumbed
    wounds: Estimate
    boxes_spent: Estimate  # a share of the party's tracks
    focus_spent: Estimate  # a share of the party's Focus


class Shots(BaseModel):
    """What became of the attacks at one copy, per fight."""

    missed: Estimate
    deflected_free: Estimate
    deflected_rolled: Estimate
    resisted: Estimate
    soaked: Estimate
    hurt: Estimate
    affected: Estimate  # it landed, and had effects but no damage


class Firing(BaseModel):
    kind: Literal["step", "trigger"]
    label: str
    written: bool  # false for default tactics and for what comes with a power
    per_fight: Estimate
    never_fired: bool


class CombatantFigures(BaseModel):
    """Means over a stat block's copies, fallen ones included, as the fight ends."""

    count: int
    down_rate: float
    succumbed_rate: float
    fled_rate: float
    wounds_mean: float
    traumas_mean: float
    focus_left_mean: float
    marks_left_mean: float
    hero_points_left_mean: float
    marks_dealt_mean: float
    marks_taken_mean: float
    intervals: dict[str, Interval]  # for each of the figures above
    shots: Shots
    firings: list[Firing]

    def estimate(self, key: str) -> Estimate:
        return Estimate(value=getattr(self, key), interval=self.intervals[key])


class Course(BaseModel):
    """At the start and after each round, with finished fights as they ended."""

    party_focus: list[Estimate]
    party_marks_left: list[Estimate]
    enemies_standing: list[Estimate]


class Typical(BaseModel):
    fight: int
    rounds: int


class FightFigures(BaseModel):
    name: str
    party: str
    runs: int
    sides: dict[str, SideFigures]
    draw_rate: float
    draw_interval: Interval
    rounds: Length
    cost: PartyCost
    combatants: dict[str, CombatantFigures]
    by_round: Course
    typical_win: Typical | None
    typical_loss: Typical | None
    warnings: list[str]


_RATES = {"down_rate": Count.DOWN, "succumbed_rate": Count.SUCCUMBED, "fled_rate": Count.FLED}
_MEANS = ("wounds", "traumas", "focus_left", "marks_left", "hero_points_left", "marks_dealt", "marks_taken")


def combatant_figures(tally: Tally, name: str) -> CombatantFigures:
    copies = tally.layout.columns[name].copies

    def mean(key: str) -> Estimate:
        return Estimate.mean(tally.count(name, Count[key.upper()]), copies)

    estimates = {key: Estimate.rate(tally.count(name, count), copies) for key, count in _RATES.items()}
    estimates |= {f"{key}_mean": mean(key) for key in _MEANS}
    return CombatantFigures(
        count=copies,
        **{key: estimate.value for key, estimate in estimates.items()},
        intervals={key: estimate.interval for key, estimate in estimates.items()},
        shots=Shots(**{key: mean(key) for key in Shots.model_fields}),
        firings=[
            Firing(
                kind=line.kind,
                label=line.label,
                written=line.written,
                per_fight=Estimate.mean(figure, copies),
                never_fired=figure.total == 0,
            )
            for line, figure in tally.fired(name).items()
            if line.kind in ("step", "trigger")
        ],
    )


def party_cost(scenario: Scenario, tally: Tally) -> PartyCost:
    party = [(entry.count, scenario.combatants[entry.use]) for entry in scenario.sides[scenario.party].members]
    return PartyCost(
        anyone_wounded=Estimate.rate(tally.cost(Cost.ANYONE_WOUNDED)),
        anyone_down=Estimate.rate(tally.cost(Cost.ANYONE_DOWN)),
        anyone_wounded_or_down=Estimate.rate(tally.cost(Cost.ANYONE_WOUNDED_OR_DOWN)),
        anyone_out=Estimate.rate(tally.cost(Cost.ANYONE_OUT)),
        wounds=Estimate.mean(tally.cost(Cost.WOUNDS)),
        boxes_spent=Estimate.mean(tally.cost(Cost.MARKS_SPENT), sum(count * block.track for count, block in party)),
        focus_spent=Estimate.mean(
            tally.cost(Cost.FOCUS_SPENT), sum(count * block.full_focus for count, block in party) or 1
        ),
    )


def _never_hurt(scenario: Scenario, tally: Tally, side: str) -> bool:
    """Copies of a stat block share their counts, so one that fights on two sides answers for both."""
    blocks = {entry.use for entry in scenario.sides[side].members if entry.count}
    dealt, own, stress = (
        sum(tally.count(block, count).total for block in blocks)
        for count in (Count.MARKS_DEALT, Count.SELF_HARM, Count.STRESS_DEALT)
    )
    return dealt == own and not stress


def _warnings(scenario: Scenario, tally: Tally) -> Iterator[str]:
    harmless = [side for side in scenario.sides if _never_hurt(scenario, tally, side)]
    for side in harmless:
        yield f"{side} never hurt the other side in any fight. Look at where its attacks went, or run `check`."
    if tally.cost(Cost.DRAWN).mean >= MANY_DRAWS:
        limit, draws = scenario.rules.max_rounds, tally.lengths(Ending.DRAW)
        if 2 * sum(draws[limit:]) < sum(draws):
            why = "the last of each side fell, or met their objectives, at the same moment"
        elif len(harmless) == len(scenario.sides):
            why = f"nobody can hurt anybody, so fights run to the limit of {limit} rounds"
        else:
            why = f"fights reach the limit of {limit} rounds; raise rules.max_rounds, or let more damage through"
        yield f"Draws are common: {why}."
    idle: dict[tuple[str, str], list[str]] = {}
    busy = set()
    for name in tally.layout.columns:
        for line, figure in tally.fired(name).items():
            owner = "house rule" if line.key[0] == "house rule" else name  # one firing anywhere clears a house rule
            if figure.total:
                busy.add((owner, line.label))
            elif line.written:
                idle.setdefault((owner, line.label), []).append(f"the {line.kind} of {name}")
    for (owner, label), whose in idle.items():
        if (owner, label) not in busy:
            yield f'Never fired: "{label}"' + ("." if owner == "house rule" else f", {whose[0]}.")
    if tally.cost(Cost.CUT_SHORT).total:
        yield f"Triggers kept setting each other off, and were stopped at their limit ({LONGEST_CHAIN} in a chain)."


def _typical(tally: Tally, ending: Ending) -> Typical | None:
    found = tally.typical(ending)
    return Typical(fight=found[0], rounds=found[1]) if found else None


def fight_figures(scenario: Scenario, tally: Tally) -> FightFigures:
    rounds, draws = Estimate.mean(tally.cost(Cost.ROUNDS)), Estimate.rate(tally.cost(Cost.DRAWN))
    wins = {side: tally.wins(side) for side in scenario.sides}
    return FightFigures(
        name=scenario.name,
        party=scenario.party,
        runs=tally.runs,
        sides={
            side: SideFigures(wins=won.total, win_rate=won.mean, interval=won.wilson()) for side, won in wins.items()
        },
        draw_rate=draws.value,
        draw_interval=draws.interval,
        rounds=Length(
            mean=rounds.value,
            interval=rounds.interval,
            p10=tally.percentile(10),
            median=tally.percentile(50),
            p90=tally.percentile(90),
            wins=tally.lengths(Ending.WIN),
            losses=tally.lengths(Ending.LOSS),
            draws=tally.lengths(Ending.DRAW),
        ),
        cost=party_cost(scenario, tally),
        combatants={name: combatant_figures(tally, name) for name in tally.layout.columns},
        by_round=Course(**{curve.name.lower(): list(map(Estimate.mean, tally.curve(curve))) for curve in Curve}),
        typical_win=_typical(tally, Ending.WIN),
        typical_loss=_typical(tally, Ending.LOSS),
        warnings=list(_warnings(scenario, tally)) if tally.runs else [],
    )
