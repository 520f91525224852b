"""Which dots, rulings, powers and weapons decide a fight."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Unpack

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.edit.paths import edit, value_at
from sim.scenario.load import Source
from sim.scenario.model.house_rules import Rules, other_readings
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.values import FORCE_STATS, STATS
from sim.studies.common.precision import Budget
from sim.studies.common.results import Estimate, Interrupted, PartyPlay, opened, seed_or_drawn, warnings_about
from sim.studies.common.saved_scenario import document_to_edit
from sim.studies.measures.figures import Typical
from sim.studies.measures.gear import Thing, Use, going_without, things_in, times_used, use_of, with_sides_apart
from sim.studies.measures.moved import Moved
from sim.studies.measures.paired import ENOUGH_ALIKE, Difference, Pair, RatingChange, mark_clear, play_pairs
from sim.studies.measures.rating import hardest_rating, typical_loss
from sim.studies.measures.thresholds import Label, Thresholds, ThresholdSource, load_thresholds
from sim.studies.measures.trials import Experiment, Standing
from sim.studies.measures.unfired import Unfired, unfired_of


class Shift(BaseModel):
    """What one change does to the party: each figure with it, less that without."""

    runs: int
    identical: bool = Field(description="Every fight went the same, for everyone.")
    other_changes: list[Moved] | None = Field(None, description="Only if the party's figures did not move.")
    win_rate: Difference
    wounds: Difference
    rounds: Difference
    rating_changes: list[RatingChange]

    @property
    def moves_party(self) -> bool:
        return not self.identical and self.other_changes is None


class Lever(BaseModel):
    """One number of one stat block. `less` or `more` is null if it would pass a limit, such as 0."""

    combatant: str
    stat: str
    path: str
    value: int
    less: Shift | None
    more: Shift | None

    @property
    def shifts(self) -> list[Shift]:
        return [shift for shift in (self.less, self.more) if shift]


class Ruling(BaseModel):
    """One ruling, read another way."""

    rule: str
    meaning: str
    value: Any
    reading: Any
    shift: Shift


class Gear(BaseModel):
    """A weapon, power or Aspect of one stat block, and what happens when every copy of that goes without it."""

    combatant: str
    in_party: bool = Field(description="A stat block that fights both for the party and against it is listed for each.")
    kind: Literal["weapon", "power", "aspect"]
    name: str
    use: Use = Field(description="`used`, `passive` (always on, or a saber that only deflects) or `never used`.")
    times_used: Estimate | None = Field(
        description="In a fight or a whole adventure, by all the copies. Null if a step that it took names no weapon."
    )
    only_weapon: bool = Field(description="Without it, its owner has no weapon.")
    missed: bool = Field(description="Some fight went otherwise without it.")
    without: Shift
    marks_spent: Difference = Field(description="Of the party's tracks: without it, less with it.")

    @property
    def differences(self) -> list[Difference]:
        """Those that say most about its worth come first."""
        return [self.without.win_rate, self.without.wounds, self.marks_spent, self.without.rounds]

    @property
    def matters(self) -> bool:
        return any(each.clear for each in self.differences)

    @property
    def backfires(self) -> bool:
        """The party does clearly better without a thing of its own, or worse without an enemy's."""
        harms = zip((-1, 1, 1), self.differences, strict=False)  # the length of a fight favours nobody
        harm = next((sign * each.value for sign, each in harms if each.clear), 0)
        return harm < 0 if self.in_party else harm > 0


class LeversResult(Experiment):
    command: Literal["levers"] = "levers"
    thresholds: Thresholds = Field(default_factory=load_thresholds)
    comparisons: int = Field(description="How many differences `clear` allows for.")
    baseline: Standing
    rating: Label | None = Field(None, description="Of an adventure, its hardest fight's. Null in an old record.")
    levers: list[Lever] = Field(description="The strongest first.")
    idle: list[str] = Field(description="The paths that changed no fight either way.")
    idle_runs: int | None = Field(None, description="The fights that the idle paths had.")
    rulings: list[Ruling] = Field(description="The strongest first.")
    gear: list[Gear] = Field([], description="What is worth most comes first. Empty in an old record.")
    gear_comparisons: int = Field(0, description="How many differences `clear` allows for in `gear`.")
    never_fired: list[Unfired] = Field([], description="In the scenario as it is.")
    typical_loss: Typical | None = Field(description="Null for an adventure.")
    scenario: dict[str, Any]


class _Dot(NamedTuple):
    combatant: str
    stat: str
    path: str
    step: str


class _Reading(NamedTuple):
    rule: str
    number: int  # among `_readings(rule)`


_Change = _Dot | _Reading | Thing

_KINDS: dict[str, Any] = {"attack": "weapon", "power": "power", "aspect": "aspect"}


def _numbers(scenario: Scenario, block: StatBlock) -> Iterator[str]:
    """Where its dots are. Force stats and Focus count only for one who has some."""
    yield from (f"stats.{stat}" for stat in STATS)
    if block.full_focus or any(map(block.dots, FORCE_STATS)):
        yield from (*(f"force.{stat}" for stat in FORCE_STATS), "focus")
    rolled = (name for weapon in scenario.weapons_of(block).values() for name in block.rolled(weapon.attack).skillsets)
    yield from (f"skillsets.{name}" for name in (*block.skillsets, *rolled))
    yield "armor"


def _readings(rule: str) -> list[Any]:
    """Our own too, for a scenario that has taken another."""
    return [Rules.model_fields[rule].default, *other_readings()[rule]]


def _changes(subject: Subject) -> dict[_Change, Subject]:
    edits: dict[_Dot | _Reading, dict[str, Any]] = {}
    for scenario in scenarios_in(subject):
        for name in (entry.use for side in scenario.sides.values() for entry in side.members if entry.count):
            for number in _numbers(scenario, scenario.combatants[name]):
                path = f"combatants.{name}.{number}"
                edits |= {_Dot(name, number.rpartition(".")[2], path, step): {path: step} for step in ("-1", "+1")}
        for rule in other_readings():
            for at, reading in enumerate(_readings(rule)):
                if reading != getattr(scenario.rules, rule):
                    edits[_Reading(rule, at)] = {f"rules.{rule}": reading}
    changes: dict[_Change, Subject] = {}
    for key, change in edits.items():
        with suppress(BadInput):  # it is at its least or its most already
            changes[key] = edit(subject, change)
    return changes


def _shift(pair: Pair, thresholds: Thresholds) -> Shift:
    return Shift(
        runs=pair.after.runs,
        identical=pair.is_identical,
        other_changes=pair.other_changes(),
        win_rate=pair.difference(Cost.WON),
        wounds=pair.difference(Cost.WOUNDS),
        rounds=pair.difference(Cost.ROUNDS),
        rating_changes=pair.rating_changes(thresholds),
    )


def _weight(*shifts: Shift) -> tuple[float, ...]:
    """By clear changes of win rate; then, as in a fight that is always won, by those of Wounds and length."""
    measures = [[shift.win_rate, shift.wounds, shift.rounds] for shift in shifts]
    clear = (max(abs(each.value) * each.clear for each in measure) for measure in zip(*measures, strict=True))
    return *clear, max(abs(shift.win_rate.value) for shift in shifts), any(shift.moves_party for shift in shifts)


def _gear(pairs: dict[Thing, Pair], thresholds: Thresholds) -> tuple[list[Gear], int]:
    """In order of worth, and how many differences that took."""
    if not pairs:
        return [], 0
    longest = max(pairs.values(), key=lambda pair: pair.before.runs)
    moves, missed = things_in(longest.baseline), {thing for thing, pair in pairs.items() if not pair.is_alike}
    weapons = Counter(thing.block for thing in moves if thing.do == "attack")
    gear = [
        Gear(
            combatant=thing.owner,
            in_party=thing.in_party,
            kind=_KINDS[thing.do],
            name=thing.name,
            use=use_of(longest.before, thing, moves[thing], missed),
            times_used=times_used(longest.before, thing),
            only_weapon=thing.do == "attack" and weapons[thing.block] == 1,
            missed=thing in missed,
            without=_shift(pair, thresholds),
            marks_spent=pair.difference(Cost.MARKS_SPENT),
        )
        for thing, pair in pairs.items()
    ]
    comparisons = mark_clear(difference for each in gear if each.missed for difference in each.differences)

    def weight(each: Gear) -> list[float]:
        clear = (abs(difference.value) * difference.clear for difference in each.differences)
        return [*clear, each.use == "used", each.missed, abs(each.without.win_rate.value)]

    return sorted(gear, key=weight, reverse=True), comparisons


def _ranked(subject: Subject, played: dict[_Change, Pair], thresholds: Thresholds, **arguments: Any) -> LeversResult:
    pairs = {key: pair for key, pair in played.items() if not isinstance(key, Thing)}
    gear, gear_comparisons = _gear({key: pair for key, pair in played.items() if isinstance(key, Thing)}, thresholds)
    shifts = {key: _shift(pair, thresholds) for key, pair in pairs.items()}
    comparisons = mark_clear(
        difference
        for shift in shifts.values()
        if not shift.identical
        for difference in (shift.win_rate, shift.wounds, shift.rounds)
    )
    dots = [
        Lever(
            combatant=dot.combatant,
            stat=dot.stat,
            path=dot.path,
            value=value_at(subject, dot.path),
            less=shifts.get(dot._replace(step="-1")),
            more=shifts.get(dot._replace(step="+1")),
        )
        for dot in {key.path: key for key in shifts if isinstance(key, _Dot)}.values()
    ]
    rulings = [
        Ruling(
            rule=key.rule,
            meaning=Rules.model_fields[key.rule].description or "",
            value=value_at(subject, f"rules.{key.rule}"),
            reading=_readings(key.rule)[key.number],
            shift=shift,
        )
        for key, shift in shifts.items()
        if isinstance(key, _Reading)
    ]
    live = [lever for lever in dots if not all(shift.identical for shift in lever.shifts)]
    idle = [lever for lever in dots if lever not in live]
    baseline = max((pair.before for pair in pairs.values()), key=lambda totals: totals.runs)
    edited = (({key.path: key.step}, pair.changed) for key, pair in pairs.items() if isinstance(key, _Dot))
    return LeversResult(
        name=subject.name,
        thresholds=thresholds,
        comparisons=comparisons,
        file_warnings=warnings_about(subject),
        party_play=PartyPlay.of(subject),
        baseline=Standing.of(subject, baseline),
        rating=hardest_rating(subject, baseline, thresholds).rating,
        levers=sorted(live, key=lambda lever: _weight(*lever.shifts), reverse=True),
        idle=[lever.path for lever in idle],
        idle_runs=min((shift.runs for lever in idle for shift in lever.shifts), default=None),
        rulings=sorted(rulings, key=lambda ruling: _weight(ruling.shift), reverse=True),
        gear=gear,
        gear_comparisons=gear_comparisons,
        never_fired=unfired_of(subject, baseline),
        typical_loss=typical_loss(baseline.tallies[0]) if isinstance(subject, Scenario) else None,
        scenario=document_to_edit(subject, edited),
        **arguments,
    )


def levers(
    scenario: Subject | Source,
    runs: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> LeversResult:
    """Play each stat with one dot more and one less, each ruling read the other way, and each stat block without each
    of its weapons, powers and Aspects, all on the same luck.

    Ctrl-C raises `Interrupted`, with the figures so far.
    """
    subject, seed, budget = opened(scenario), seed_or_drawn(seed), Budget.of(runs, precision)
    arguments: dict[str, Any] = {
        "seed": seed,
        "runs": runs,
        "precision": precision,
        "thresholds": load_thresholds(thresholds),
    }
    pairs: dict[_Change, Pair] = {}
    with Runner(**options) as runner:
        apart = with_sides_apart(subject)
        bare: dict[_Change, Subject] = {thing: going_without(apart, thing) for thing in things_in(apart)}
        plans = [(subject, _changes(subject)), (apart, bare)]
        try:
            if budget.most > 2 * ENOUGH_ALIKE:  # most stats play no part in a fight, and a short look shows which
                pairs.update(play_pairs(runner, plans, seed, Budget(ENOUGH_ALIKE)))
                plans = [
                    (baseline, {key: changed for key, changed in changes.items() if not pairs[key].is_identical})
                    for baseline, changes in plans
                ]
            pairs.update(play_pairs(runner, plans, seed, budget))
        except KeyboardInterrupt:
            if pairs:
                raise Interrupted(_ranked(subject, pairs, partial=True, **arguments)) from None
            raise
    return _ranked(subject, pairs, **arguments)
