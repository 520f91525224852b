"""Adding up fights as they end. Both drivers run this code, and all its figures are integers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, auto

from sim.engine.seats import Evenings, add_evenings, empty_evenings, turns_sat_out
from sim.engine.sums import Sums, add, empty_sums
from sim.rules.base import count_bits, hot_rule, rule
from sim.rules.flow.setup import fill
from sim.rules.records.enums import DRAW, NEVER, Count, Objective, State
from sim.rules.records.state import Fight, Fighter, Side

CURVE_ROUNDS = 30  # later rounds are not sampled
TOLL = 1000  # of a Wound, a Trauma, a fall or a whole track of marks


class Cost(IntEnum):
    """What one fight came to for the party."""

    WON = 0
    DRAWN = auto()
    WOUNDS = auto()
    ANYONE_WOUNDED = auto()  # in this fight
    ANYONE_DOWN = auto()  # knocked out
    ANYONE_OUT = auto()  # knocked out or succumbed
    ANYONE_WOUNDED_OR_DOWN = auto()
    MARKS_SPENT = auto()  # of their tracks; a Wound or a fall spends a whole track
    FOCUS_SPENT = auto()
    FOCUS_LEFT = auto()
    CUT_SHORT = auto()  # triggers reached their limit
    ROUNDS = auto()  # from here on, a run's are those of all its fights
    TURNS = auto()  # everyone's
    ROLLS = auto()
    SECONDS = auto()  # at the table


class Ending(IntEnum):
    WIN = 0
    LOSS = auto()
    DRAW = auto()


class Outcome(IntEnum):
    """How a fight that was no draw ended for the party."""

    ENEMY_BEATEN = 0
    WON_BY_OBJECTIVE = auto()
    WIPED_OUT = auto()
    FLED = auto()
    LOST_BY_OBJECTIVE = auto()


class Curve(IntEnum):
    """What is sampled as each round ends."""

    PARTY_FOCUS = 0
    PARTY_MARKS_LEFT = auto()
    ENEMIES_STANDING = auto()


COSTS = len(Cost)
ENDINGS = len(Ending)
CURVES = len(Curve)


@dataclass(slots=True)
class Results:
    """What all the fights so far add up to."""

    counts: Sums  # of one stat block after another; `Layout` says where each starts
    costs: Sums  # by Cost
    ongoing: Sums  # by round and Curve, of fights that went on after that round
    ended: Sums  # by round and Curve, of fights that ended in that round
    tolls: Sums  # by side
    wins: list[int]  # by side
    endings: list[int]  # how many fights, by their last round and Ending
    examples: list[int]  # the number of the first such fight, or NEVER
    outcomes: list[int]  # how many fights, by Outcome
    evenings: Evenings


@dataclass(slots=True, eq=False)
class Ledger:
    """A fight that is played again and again, and its results."""

    fight: Fight
    block_counts: list[list[int]]  # each stat block's counts in the fight being played
    seats: list[list[Fighter]]
    results: Results


@dataclass(slots=True, eq=False)
class Campaign:
    """The fights of an adventure, or a single one. Playing them through once is a run."""

    ledgers: list[Ledger]
    costs: list[int] = field(default_factory=lambda: [0] * COSTS)  # of the run so far
    latest: list[int] = field(default_factory=lambda: [0] * COSTS)  # of its latest fight


def open_ledger(fight: Fight, block_counts: list[list[int]], seats: list[list[Fighter]]) -> Ledger:
    samples, endings = CURVES * (CURVE_ROUNDS + 1), ENDINGS * (fight.max_rounds + 1)
    results = Results(
        counts=empty_sums(sum(map(len, block_counts))),
        costs=empty_sums(COSTS),
        ongoing=empty_sums(samples),
        ended=empty_sums(samples),
        tolls=empty_sums(len(fight.sides)),
        wins=[0] * len(fight.sides),
        endings=[0] * endings,
        examples=[NEVER] * endings,
        outcomes=[0] * len(Outcome),
        evenings=empty_evenings(len(seats)),
    )
    return Ledger(fight, block_counts, seats, results)


@hot_rule
def sample_round(ledger: Ledger) -> None:
    """Call this before the first round and after each."""
    fight = ledger.fight
    if fight.round > CURVE_ROUNDS:
        return
    focus = marks_left = enemies = 0
    for hero in fight.party.proper:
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
        counts[Count.REACHED] += fighter.state == State.REACHED
        counts[Count.HEALED] += fighter.healed
        counts[Count.TURNS_MISSED] += fighter.idle_turns + turns_sat_out(fight, fighter)
        for counter in fighter.block.counters:
            if not counter.each_round:
                counts[counter.count] += fighter.dots[counter.term]


@hot_rule
def starts_out(fighter: Fighter) -> bool:
    block = fighter.block
    return block.start.marks == block.track or block.start.stress == 2 * block.stress_boxes


@hot_rule
def toll_on(side: Side) -> int:
    """What the fight has left on the sheets of a side proper, beyond their `start`."""
    toll = 0
    for each in side.proper:
        if not starts_out(each):
            start, track = each.block.start, each.block.track
            lasting = each.wounds - start.wounds + count_bits(each.trauma_places) - start.traumas
            lasting += each.state == State.KNOCKED_OUT or each.state == State.SUCCUMBED
            toll += max(0, TOLL * lasting + TOLL * (track - start.marks - each.marks_left) // track)
    return toll


@hot_rule
def count_costs(fight: Fight, costs: list[int]) -> None:
    """What a hero had lost before the fight opened, by its `start`, is no cost."""
    fill(costs, 0)
    costs[Cost.WON] += fight.winner == fight.party.number
    costs[Cost.DRAWN] += fight.winner == DRAW
    costs[Cost.ROUNDS] = fight.round
    costs[Cost.CUT_SHORT] += fight.queue.cut_short
    for fighter in fight.fighters:
        costs[Cost.TURNS] += fighter.turns - fighter.idle_turns
        costs[Cost.ROLLS] += fighter.rolls
        costs[Cost.SECONDS] += (fighter.turns - fighter.idle_turns) * fighter.rules.seconds_per_turn
        costs[Cost.SECONDS] += fighter.rolls * fighter.rules.seconds_per_roll
    for hero in fight.party.proper:
        start, track = hero.block.start, hero.block.track
        costs[Cost.FOCUS_LEFT] += hero.focus
        if starts_out(hero):
            continue
        is_down = hero.state == State.KNOCKED_OUT
        is_out = is_down or hero.state == State.SUCCUMBED
        costs[Cost.WOUNDS] += hero.wounds - start.wounds
        costs[Cost.ANYONE_WOUNDED] |= hero.newly_wounded
        costs[Cost.ANYONE_DOWN] |= is_down
        costs[Cost.ANYONE_OUT] |= is_out
        costs[Cost.ANYONE_WOUNDED_OR_DOWN] |= hero.newly_wounded or is_down
        costs[Cost.MARKS_SPENT] += max(
            0, track - start.marks - (0 if hero.newly_wounded or is_out else hero.marks_left)
        )
        costs[Cost.FOCUS_SPENT] += max(0, start.focus - hero.focus)


@hot_rule
def outcome_of(fight: Fight) -> Outcome:
    party = fight.party
    if fight.winner == party.number:
        return Outcome.WON_BY_OBJECTIVE if fight.by_objective else Outcome.ENEMY_BEATEN
    fallen = fled = 0
    for hero in party.proper:
        fallen += hero.fell_at < NEVER or (hero.state == State.WAITING and hero.block.arrives == NEVER)
        fled += hero.state == State.FLED and not hero.gave_up
    if fled and not fallen and party.failed == Objective.TOO_FEW:  # they gave up the goal of their own accord
        return Outcome.FLED
    if fallen + fled < len(party.proper):
        return Outcome.LOST_BY_OBJECTIVE
    return Outcome.FLED if fled else Outcome.WIPED_OUT


@rule
def close_fight(campaign: Campaign, ledger: Ledger, number: int) -> bool:
    """Add a finished fight to its ledger's results, and return whether the party won it."""
    fight, results, costs = ledger.fight, ledger.results, campaign.latest
    count_fighters(fight)
    at = 0
    for counts in ledger.block_counts:
        for place in range(len(counts)):
            add(results.counts, at + place, counts[place])
            counts[place] = 0
        at += len(counts)

    for side in fight.sides:
        add(results.tolls, side.number, toll_on(side))
    add_evenings(results.evenings, fight, ledger.seats)
    count_costs(fight, costs)
    for cost in range(COSTS):
        add(results.costs, cost, costs[cost])
        goes_on = cost >= Cost.ROUNDS and len(fight.veterans) > 0
        campaign.costs[cost] = costs[cost] + (campaign.costs[cost] if goes_on else 0)

    is_won = fight.winner == fight.party.number
    ending = ENDINGS * fight.round + (Ending.DRAW if fight.winner == DRAW else Ending.WIN if is_won else Ending.LOSS)
    results.endings[ending] += 1
    results.examples[ending] = min(results.examples[ending], number)
    if fight.winner != DRAW:
        results.wins[fight.winner] += 1
        results.outcomes[outcome_of(fight)] += 1
    return is_won
