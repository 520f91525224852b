"""A tally of fights, as the figures that `run` reports."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost, Curve, Ending, Outcome
from sim.engine.tally import FIXED, Scale, Tally
from sim.rules.records.enums import LONGEST_CHAIN, Count
from sim.scenario.model.scenario import Scenario
from sim.studies.common.results import Estimate, Interval
from sim.studies.measures.evening import Evening, Table, evenings_in
from sim.studies.measures.scales import Scales
from sim.studies.measures.unfired import unfired_in

MANY_DRAWS = 0.02
MOSTLY = 0.5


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
    wins: list[int] = Field(description="How many of the party's wins lasted 0, 1, 2... rounds.")
    losses: list[int] = Field(description="The same for its losses.")
    draws: list[int] = Field(description="The same for draws.")


class PartyCost(BaseModel):
    anyone_wounded: Estimate
    anyone_down: Estimate
    anyone_wounded_or_down: Estimate
    anyone_out: Estimate = Field(description="Knocked out or succumbed.")
    wounds: Estimate
    boxes_spent: Estimate = Field(description="A share of the party's boxes.")
    focus_spent: Estimate = Field(description="A share of the party's Focus.")


class Shots(BaseModel):
    """What became of the attacks at one copy, per fight."""

    missed: Estimate
    deflected_free: Estimate
    deflected_rolled: Estimate
    resisted: Estimate
    soaked: Estimate
    hurt: Estimate
    affected: Estimate = Field(description="It landed, with effects but no damage.")


class Firing(BaseModel):
    kind: Literal["step", "trigger"]
    label: str
    written: bool = Field(description="False for default tactics, and for what comes with a power.")
    per_fight: Estimate
    never_fired: bool


class CombatantFigures(BaseModel):
    """Means over a stat block's copies, fallen ones included, as the fight ends. Null if saved without it."""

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
    reached_rate: float | None = Field(None, description="It got to its side's `must_reach` zone.")
    healed_mean: float | None = Field(None, description="Marks that it erased, its own included.")
    turns_missed_mean: float | None = Field(
        None, description="While it was down, stunned, surprised or short of an action."
    )
    counters: dict[str, Estimate] = Field({}, description="The house rules' counters, but those reset each round.")
    intervals: dict[str, Interval] = Field(description="One for each rate and mean.")
    shots: Shots
    firings: list[Firing]

    def estimate(self, key: str) -> Estimate:
        """A record that was saved before a figure existed reads as never having seen it."""
        return Estimate(value=getattr(self, key) or 0, interval=self.intervals.get(key, (0, 0)))


class Course(BaseModel):
    """At the start and after each of the first 30 rounds. A fight that is over counts as it ended."""

    party_focus: list[Estimate]
    party_marks_left: list[Estimate]
    enemies_standing: list[Estimate]


class Endings(BaseModel):
    """How the fights that were no draw ended for the party. Each is a share of all fights."""

    enemy_beaten: Estimate = Field(description="It won, since every enemy fell or fled.")
    won_by_objective: Estimate = Field(description="It met an objective, or the enemy failed one.")
    wiped_out: Estimate = Field(description="All of the party proper fell.")
    fled: Estimate = Field(description="Some of it fled, and the rest fell.")
    lost_by_objective: Estimate = Field(description="It failed an objective, or the enemy met one.")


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
    typical_win: Typical | None = Field(description="The first win of median length, to replay.")
    typical_loss: Typical | None = Field(description="The first loss of median length.")
    warnings: list[str]
    endings: Endings | None = Field(None, description="Null in a record that was saved without it.")
    table: Table | None = Field(None, description="Likewise.")
    evening: dict[str, Evening] = Field({}, description="For each member of the party proper, by its id or stat block.")


RATES = {f"{key}_rate": Count[key.upper()] for key in ("down", "succumbed", "fled", "reached")}
MEANS = {
    f"{key}_mean": Count[key.upper()]
    for key in (
        *("wounds", "traumas", "focus_left", "marks_left", "hero_points_left"),
        *("marks_dealt", "marks_taken", "healed", "turns_missed"),
    )
}
SHOTS = {key: Count[key.upper()] for key in Shots.model_fields}


def combatant_figures(scales: Scales, name: str) -> CombatantFigures:
    tally = scales.tally
    copies = tally.layout.columns[name].copies
    estimates = {key: Estimate.rate(tally.count(name, count), copies) for key, count in RATES.items()}
    estimates |= {key: scales.mean(name, count) for key, count in MEANS.items()}
    return CombatantFigures(
        count=copies,
        **{key: estimate.value for key, estimate in estimates.items()},
        counters={
            line.label: Estimate.mean(figure, copies, Scale(1, copies))
            for line, figure in tally.fired(name).items()
            if line.kind == "counter"
        },
        intervals={key: estimate.interval for key, estimate in estimates.items()},
        shots=Shots(**{key: scales.mean(name, count) for key, count in SHOTS.items()}),
        firings=[
            Firing(
                kind=line.kind,
                label=line.label,
                written=line.written,
                per_fight=Estimate.mean(figure, copies, Scale(1, copies)),
                never_fired=figure.total == 0,
            )
            for line, figure in tally.fired(name).items()
            if line.kind in ("step", "trigger")
        ],
    )


def party_cost(scales: Scales) -> PartyCost:
    tally, party, mean = scales.tally, scales.party, scales.mean_cost
    return PartyCost(
        anyone_wounded=Estimate.rate(tally.cost(Cost.ANYONE_WOUNDED)),
        anyone_down=Estimate.rate(tally.cost(Cost.ANYONE_DOWN)),
        anyone_wounded_or_down=Estimate.rate(tally.cost(Cost.ANYONE_WOUNDED_OR_DOWN)),
        anyone_out=Estimate.rate(tally.cost(Cost.ANYONE_OUT)),
        wounds=mean(Cost.WOUNDS),
        boxes_spent=mean(Cost.MARKS_SPENT, sum(count * block.track for count, block in party)),
        focus_spent=mean(Cost.FOCUS_SPENT, sum(count * block.full_focus for count, block in party) or 1),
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
    fighting = (name for name, side in scenario.sides.items() if not side.must_reach)
    harmless = [side for side in fighting if _never_hurt(scenario, tally, side)]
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
    if tally.ended(Outcome.FLED).mean >= MOSTLY and not scenario.sides[scenario.party].must_reach:
        yield "The party mostly flees, which counts as a loss. If getting away is its goal, give its side must_reach."
    for unfired in unfired_in([(scenario, tally)]):
        yield f"Never fired: {unfired.text}."
    if tally.cost(Cost.CUT_SHORT).total:
        yield f"Triggers kept setting each other off, and were stopped at their limit ({LONGEST_CHAIN} in a chain)."


def _typical(tally: Tally, ending: Ending) -> Typical | None:
    found = tally.typical(ending)
    return Typical(fight=found[0], rounds=found[1]) if found else None


def _course(scales: Scales, curve: Curve, is_fresh: bool) -> list[Estimate]:
    scale = scales.curve(curve)
    start, *rounds = scales.tally.curve(curve)
    first = Estimate.mean(start, scale=FIXED if is_fresh or curve is Curve.ENEMIES_STANDING else scale)
    return [first, *(Estimate.mean(figure, scale=scale) for figure in rounds)]


def fight_figures(scenario: Scenario, tally: Tally, *, is_fresh: bool = True) -> FightFigures:
    """`is_fresh` is false if the party comes from an earlier fight."""
    scales = Scales(scenario, tally)
    rounds = scales.mean_cost(Cost.ROUNDS)
    draws = Estimate.rate(tally.cost(Cost.DRAWN))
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
        cost=party_cost(scales),
        combatants={name: combatant_figures(scales, name) for name in tally.layout.columns},
        by_round=Course(**{curve.name.lower(): _course(scales, curve, is_fresh) for curve in Curve}),
        typical_win=_typical(tally, Ending.WIN),
        typical_loss=_typical(tally, Ending.LOSS),
        warnings=list(_warnings(scenario, tally)) if tally.runs else [],
        endings=Endings(**{each.name.lower(): Estimate.rate(tally.ended(each)) for each in Outcome}),
        table=Table.of(scales.mean_cost),
        evening=evenings_in(tally),
    )
