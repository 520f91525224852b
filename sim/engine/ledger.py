"""Adding up fights as they end. Both drivers run this code, and all its figures are integers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, auto

from sim.rules.base import count_bits, hot_rule, rule
from sim.rules.flow.setup import fill
from sim.rules.records.enums import DRAW, NEVER, Count, State
from sim.rules.records.state import Fight

LARGEST_BATCH = 1 << 14  # runs added to one ledger
LARGEST_SQUARED = 1 << 24  # a value is capped at this before squaring, so that a batch's squares fit in 62 bits
CURVE_ROUNDS = 30  # later rounds are not sampled


class Cost(IntEnum):
    """What one fight came to for the party."""

    WON = 0
    DRAWN = auto()
    ROUNDS = auto()
    WOUNDS = auto()
    ANYONE_WOUNDED = auto()  # in this fight
    ANYONE_DOWN = auto()  # knocked out
    ANYONE_OUT = auto()  # knocked out or succumbed
    ANYONE_WOUNDED_OR_DOWN = auto()
    MARKS_SPENT = auto()  # of their tracks; a Wound or a fall spends a whole track
    FOCUS_SPENT = auto()
    FOCUS_LEFT = auto()
    CUT_SHORT = auto()  # triggers reached their limit


class Ending(IntEnum):
    WIN = 0
    LOSS = auto()
    DRAW = auto()


class Curve(IntEnum):
    """What is sampled as each round ends."""

    PARTY_FOCUS = 0
    PARTY_MARKS_LEFT = auto()
    ENEMIES_STANDING = auto()


COSTS = len(Cost)
ENDINGS = len(Ending)
CURVES = len(Curve)


@dataclass(slots=True)
class Sums:
    """Several figures, each summed over fights. The sums of their squares give their spread."""

    totals: list[int]
    squares: list[int]


@dataclass(slots=True)
class Results:
    """What all the fights so far add up to."""

    counts: Sums  # of one stat block after another; `Layout` says where each starts
    costs: Sums  # by Cost
    ongoing: Sums  # by round and Curve, of fights that went on after that round
    ended: Sums  # by round and Curve, of fights that ended in that round
    wins: list[int]  # by side
    endings: list[int]  # how many fights, by their last round and Ending
    examples: list[int]  # the number of the first such fight, or NEVER


@dataclass(slots=True, eq=False)
class Ledger:
    """A fight that is played again and again, and its results."""

    fight: Fight
    block_counts: list[list[int]]  # each stat block's counts in the fight being played
    results: Results


@dataclass(slots=True, eq=False)
class Campaign:
    """The fights of an adventure, or a single one. Playing them through once is a run."""

    ledgers: list[Ledger]
    costs: list[int] = field(default_factory=lambda: [0] * COSTS)  # of the run's latest fight, but all its rounds


def open_ledger(fight: Fight, block_counts: list[list[int]]) -> Ledger:
    def sums(size: int) -> Sums:
        return Sums([0] * size, [0] * size)

    samples, endings = CURVES * (CURVE_ROUNDS + 1), ENDINGS * (fight.max_rounds + 1)
    results = Results(
        counts=sums(sum(map(len, block_counts))),
        costs=sums(COSTS),
        ongoing=sums(samples),
        ended=sums(samples),
        wins=[0] * len(fight.sides),
        endings=[0] * endings,
        examples=[NEVER] * endings,
    )
    return Ledger(fight, block_counts, results)


@hot_rule
def add(sums: Sums, at: int, value: int) -> None:
    sums.totals[at] += value
    value = min(value, LARGEST_SQUARED)
    sums.squares[at] += value * value


@hot_rule
def sample_round(ledger: Ledger) -> None:
    """Call this before the first round and after each."""
    fight = ledger.fight
    if fight.round > CURVE_ROUNDS:
        return
    focus = marks_left = enemies = 0
    for hero in fight.party.members:
        focus += hero.focus
        marks_left += hero.marks_left
    for side in fight.sides:
        enemies += side.standing
    sums = ledger.results.ended if fight.over else ledger.results.ongoing
    add(sums, CURVES * fight.round + Curve.PARTY_FOCUS, focus)
    add(sums, CURVES * fight.round + Curve.PARTY_MARKS_LEFT, marks_left)
    add(sums, CURVES * fight.round + Curve.ENEMIES_STANDING, enemies - fight.party.standing)


@hot_rule
def count_fighters(fight: Fight) -> None:
    for fighter in fight.fighters:
        counts = fighter.counts
        counts[Count.DOWN] += fighter.state == State.KNOCKED_OUT
        counts[Count.SUCCUMBED] += fighter.state == State.SUCCUMBED
        counts[Count.FLED] += fighter.state == State.FLED
        counts[Count.WOUNDS] += fighter.wounds
        counts[Count.TRAUMAS] += count_bits(fighter.trauma_places)
        counts[Count.FOCUS_LEFT] += fighter.focus
        counts[Count.MARKS_LEFT] += fighter.marks_left
        counts[Count.HERO_POINTS_LEFT] += fighter.hero_points


@hot_rule
def count_costs(fight: Fight, costs: list[int]) -> None:
    fill(costs, 0)
    costs[Cost.WON] += fight.winner == fight.party.number
    costs[Cost.DRAWN] += fight.winner == DRAW
    costs[Cost.ROUNDS] = fight.round
    costs[Cost.CUT_SHORT] += fight.queue.cut_short
    for hero in fight.party.members:
        is_down = hero.state == State.KNOCKED_OUT
        is_out = is_down or hero.state == State.SUCCUMBED
        costs[Cost.WOUNDS] += hero.wounds
        costs[Cost.ANYONE_WOUNDED] |= hero.newly_wounded
        costs[Cost.ANYONE_DOWN] |= is_down
        costs[Cost.ANYONE_OUT] |= is_out
        costs[Cost.ANYONE_WOUNDED_OR_DOWN] |= hero.newly_wounded or is_down
        costs[Cost.MARKS_SPENT] += hero.block.track - (0 if hero.newly_wounded or is_out else hero.marks_left)
        costs[Cost.FOCUS_SPENT] += max(0, hero.block.focus - hero.focus)
        costs[Cost.FOCUS_LEFT] += hero.focus


@rule
def close_fight(campaign: Campaign, ledger: Ledger, number: int) -> bool:
    """Add a finished fight to its ledger's results, and return whether the party won it."""
    fight, results, costs = ledger.fight, ledger.results, campaign.costs
    count_fighters(fight)
    at = 0
    for counts in ledger.block_counts:
        for place in range(len(counts)):
            add(results.counts, at + place, counts[place])
            counts[place] = 0
        at += len(counts)

    rounds_before = costs[Cost.ROUNDS] if len(fight.veterans) > 0 else 0
    count_costs(fight, costs)
    for cost in range(COSTS):
        add(results.costs, cost, costs[cost])
    costs[Cost.ROUNDS] += rounds_before

    is_won = fight.winner == fight.party.number
    ending = ENDINGS * fight.round + (Ending.DRAW if fight.winner == DRAW else Ending.WIN if is_won else Ending.LOSS)
    results.endings[ending] += 1
    results.examples[ending] = min(results.examples[ending], number)
    if fight.winner != DRAW:
        results.wins[fight.winner] += 1
    return is_won
