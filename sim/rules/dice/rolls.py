"""The one way that any pool is rolled."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.dice.luck import key_for, next_beat
from sim.rules.dice.modifiers import apply_cover, apply_modifiers
from sim.rules.dice.pools import named_dice, pool_dice
from sim.rules.dice.spending import buy_hits, claim_bonus, earn_hero_point, exert, reroll_failures
from sim.rules.dice.throws import HANDFUL, explode_tens, throw, use_specialty
from sim.rules.records.enums import FIRST_SKILLSET, Note
from sim.rules.records.moment import Moment, before_roll
from sim.rules.records.specs import Pool, Rules
from sim.rules.records.state import Dice, Fight, Fighter, Roll

MOST_DICE = 1000  # however many modifiers add


@rule
def hits_left(rules: Rules, hits: int, ones: int) -> int:
    """A rule of its own, so that the kernel counts the 1s of a roll only when they matter."""
    return max(0, hits - ones if rules.ones_cancel else hits)


@hot_rule
def count_hits(rules: Rules, thrown: Dice, auto_hits: int) -> int:
    hits = thrown.successes + thrown.tens * (rules.ten_hits - 1) + auto_hits
    return hits_left(rules, hits, thrown.ones) if rules.ones_cancel or auto_hits < 0 else hits


@hot_rule
def is_botch(rolled: Roll) -> bool:
    return rolled.successes == 0 and rolled.ones > 0


@hot_rule
def set_terms(fight: Fight, roller: Fighter, pool: Pool, unnamed_dice: int, moment: Moment) -> None:
    """Settle the dice and difficulty of a roll that modifiers or spending may change."""
    terms = fight.terms
    terms.purpose = pool.purpose
    terms.dice = unnamed_dice + pool_dice(roller, pool)
    terms.difficulty = pool.difficulty
    terms.auto_hits = 0
    terms.rerolls = pool.specialty
    terms.explode = False
    terms.bought = False
    apply_modifiers(fight, roller, moment, False)
    if moment.target is not roller and moment.target.hooks_against >> pool.purpose & 1:
        apply_modifiers(fight, moment.target, before_roll(roller, moment.move, moment.margin), True)
        apply_cover(fight, roller, moment)
    terms.difficulty = max(2, min(10, terms.difficulty))
    exert(fight, roller, pool, moment)
    claim_bonus(fight, roller, pool)
    if roller.hero_points:
        buy_hits(fight, roller, named_dice(roller, pool, FIRST_SKILLSET), moment)
    terms.dice = min(MOST_DICE, max(terms.dice, 0 if terms.bought else pool.fewest))
    terms.auto_hits = max(-MOST_DICE, min(MOST_DICE, terms.auto_hits))


@hot_rule
def throw_pool(fight: Fight, roller: Fighter, pool: Pool, dice: int, difficulty: int, rerolls: int) -> Dice:
    note(fight, Note.DIFFICULTY, difficulty)
    roller.rolls += dice > 0
    key = key_for(fight, pool.purpose)
    thrown = throw(fight, key, dice, difficulty)
    if rerolls > 0:
        return use_specialty(fight, key, thrown, dice, difficulty, rerolls)
    return thrown


@hot_rule
def finish_roll(fight: Fight, roller: Fighter, pool: Pool, thrown: Dice, auto_hits: int) -> Roll:
    """Count what is showing at the end. On a Force roll each 1 costs a Focus."""
    rolled = Roll(count_hits(roller.rules, thrown, auto_hits), thrown.ones, thrown.successes + max(0, auto_hits))
    note(fight, Note.ROLL, roller, pool, auto_hits, rolled)
    if pool.force:
        drained = min(roller.focus, rolled.ones)
        roller.focus -= drained
        note(fight, Note.DRAIN, roller, drained)
    return rolled


@rule
def roll_on_terms(fight: Fight, roller: Fighter, pool: Pool, unnamed_dice: int, moment: Moment) -> Roll:
    """A roll that modifiers or spending may change, before and after its dice are down."""
    set_terms(fight, roller, pool, unnamed_dice, moment)
    terms = fight.terms
    key = key_for(fight, pool.purpose)
    thrown = throw_pool(fight, roller, pool, terms.dice, terms.difficulty, terms.rerolls)
    if roller.hero_points:
        hits = count_hits(roller.rules, thrown, terms.auto_hits)
        seen = Moment(moment.target, moment.move, moment.margin, hits, thrown.ones)
        thrown = reroll_failures(fight, roller, key, thrown, seen)
    earn_hero_point(fight, roller)
    if terms.explode:
        thrown = explode_tens(fight, key, thrown, terms.difficulty)
    return finish_roll(fight, roller, pool, thrown, terms.auto_hits)


@rule
def roll_unchanged(fight: Fight, roller: Fighter, pool: Pool, unnamed_dice: int) -> Roll:
    """A roll that no modifier or spending could change."""
    dice = max(pool.fewest, unnamed_dice + pool_dice(roller, pool))
    thrown = throw_pool(fight, roller, pool, dice, pool.difficulty, pool.specialty)
    return finish_roll(fight, roller, pool, thrown, 0)


@hot_rule
def roll(fight: Fight, roller: Fighter, pool: Pool, extra_dice: int, moment: Moment) -> Roll:
    """Roll a pool. Most rolls are one plain handful, and take a short cut."""
    note(fight, Note.POOL, roller, pool, extra_dice)
    unnamed_dice = pool.flat + extra_dice - roller.wounds * pool.wound_penalty
    if (roller.hooks | moment.target.hooks_against) >> pool.purpose & 1:
        return roll_on_terms(fight, roller, pool, unnamed_dice, moment)
    dice = unnamed_dice + pool.named
    if pool.force or pool.specialty or dice <= 0 or dice > HANDFUL:
        return roll_unchanged(fight, roller, pool, unnamed_dice)
    return finish_roll(fight, roller, pool, throw_pool(fight, roller, pool, dice, pool.difficulty, 0), 0)


@rule
def roll_on_new_beat(fight: Fight, roller: Fighter, pool: Pool, extra_dice: int, moment: Moment) -> Roll:
    """For a roll that is no fixed part of an attack. A new beat keeps it from repeating an earlier roll's dice."""
    next_beat(fight)
    return roll(fight, roller, pool, extra_dice, moment)
