"""Adding up fights as they end. Both drivers run this code, and all its figures are integers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, auto

from sim.rules.base import count_bits, hot_rule, rule
from sim.rules.flow.setup import fill
from sim.rules.records.enums import DRAW, NEVER, Count, State
from sim.rules.records.state import Fight

LARGEST_BATCH = 1 << 14
LARGEST_SQUARED = 1 << 24  # with LARGEST_BATCH, keeps a batch's sum of squares within 62 bits
CURVE_ROUNDS = 30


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


@dataclass(slots=True, eq=False)
class Sums:
    totals: list[int]
    squares: list[int]


@dataclass(slots=True, eq=False)
class Ledger:
    fight: Fight
    sheets: list[list[int]]  # each stat block's counts for the fight in hand
    costs: list[int]  # likewise, the party's
    counted: Sums
    paid: Sums
    ongoing: Sums  # by round and Curve, of fights that went on
    ended: Sums  # likewise, of fights that ended in that round
    wins: list[int]
    endings: list[int]  # by length and Ending
    examples: list[int]  # likewise, the first fight that ended so


@dataclass(slots=True, eq=False)
class Campaign:
    """The fights of an adventure, or a single one."""

    ledgers: list[Ledger]
    row: list[int] = field(default_factory=lambda: [0] * COSTS)


def open_ledger(fight: Fight, sheets: list[list[int]]) -> Ledger:
    sizes = (sum(map(len, sheets)), COSTS, CURVES * (CURVE_ROUNDS + 1), CURVES * (CURVE_ROUNDS + 1))
    counted, paid, ongoing, ended = (Sums([0] * size, [0] * size) for size in sizes)
    endings = ENDINGS * (fight.max_rounds + 1)
    return Ledger(
        fight,
        sheets,
        [0] * COSTS,
        counted,
        paid,
        ongoing,
        ended,
        [0] * len(fight.sides),
        [0] * endings,
        [NEVER] * endings,
    )


def results_in(ledger: Ledger) -> list[list[int]]:
    """The lists that a batch is played for, in the order that `Tally` takes them."""
    sums = (ledger.counted, ledger.paid, ledger.ongoing, ledger.ended)
    return [
        *(part for each in sums for part in (each.totals, each.squares)),
        ledger.wins,
        ledger.endings,
        ledger.examples,
    ]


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
    sums = ledger.ended if fight.over else ledger.ongoing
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
    """Enter a finished fight, and return whether the party won it."""
    fight = ledger.fight
    count_fighters(fight)
    at = 0
    for counts in ledger.sheets:
        for place in range(len(counts)):
            add(ledger.counted, at + place, counts[place])
            counts[place] = 0
        at += len(counts)

    costs = ledger.costs
    count_costs(fight, costs)
    rounds_before = campaign.row[Cost.ROUNDS] if len(fight.veterans) > 0 else 0
    for cost in range(COSTS):
        add(ledger.paid, cost, costs[cost])
        campaign.row[cost] = costs[cost]
    campaign.row[Cost.ROUNDS] += rounds_before

    ending = ENDINGS * fight.round + (
        Ending.DRAW if fight.winner == DRAW else Ending.WIN if costs[Cost.WON] else Ending.LOSS
    )
    ledger.endings[ending] += 1
    ledger.examples[ending] = min(ledger.examples[ending], number)
    if fight.winner != DRAW:
        ledger.wins[fight.winner] += 1
    return costs[Cost.WON] == 1
