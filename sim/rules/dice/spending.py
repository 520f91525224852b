"""What heroes spend on a roll: Exertion, Hero Points and their Bonus rating."""

from sim.rules.base import hot_rule, note
from sim.rules.conditions.checks import holds
from sim.rules.dice.luck import later_key
from sim.rules.dice.throws import HERO_THROW, throw_many
from sim.rules.judgment.spending import buying_pays, exertion_pays, reroll_pays
from sim.rules.records.enums import MOST_HERO_POINTS, NO_SKILLSET, Note, Spend
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Pool
from sim.rules.records.state import Dice, Fight, Fighter


@hot_rule
def exert(fight: Fight, hero: Fighter, pool: Pool, moment: Moment) -> None:
    if pool.skillset == NO_SKILLSET or hero.exertion[pool.skillset] == 0 or fight.terms.difficulty == 2:
        return
    is_judged = hero.block.judges & Spend.EXERT_IF
    if exertion_pays(fight, hero, pool, moment) if is_judged else holds(fight, hero, moment, hero.block.exert_if):
        hero.exertion[pool.skillset] -= 1
        fight.terms.difficulty -= 1
        note(fight, Note.EXERT, hero, pool.skillset)


@hot_rule
def claim_bonus(fight: Fight, hero: Fighter, pool: Pool) -> None:
    """A Bonus rating of 8 or 9, which counts before the dice are thrown."""
    rating = hero.block.bonus
    if rating == 0 or rating == 10 or fight.terms.difficulty < rating:
        return
    if rating == 8:
        fight.terms.dice += 1
    elif pool.skillset != NO_SKILLSET:
        hero.exertion[pool.skillset] = hero.block.exertion[pool.skillset]
    else:
        return
    note(fight, Note.BONUS, hero, rating)


@hot_rule
def earn_hero_point(fight: Fight, hero: Fighter) -> None:
    """A Bonus rating of 10. The point comes after the roll, and so cannot be spent on it."""
    if hero.block.bonus == 10 and fight.terms.difficulty == 10:
        hero.hero_points = min(MOST_HERO_POINTS, hero.hero_points + 1)
        note(fight, Note.BONUS, hero, 10)


@hot_rule
def buy_hits(fight: Fight, hero: Fighter, stat_dice: int, moment: Moment) -> None:
    """A Hero Point turns the stat's dice into one hit each."""
    terms = fight.terms
    bought = min(stat_dice, terms.dice)
    if bought <= 0:
        return
    is_judged = hero.block.judges & Spend.BUY_HITS_IF
    if buying_pays(fight, hero, bought, moment) if is_judged else holds(fight, hero, moment, hero.block.buy_hits_if):
        hero.hero_points -= 1
        terms.dice -= bought
        terms.auto_hits += bought
        terms.bought = True
        note(fight, Note.BUY_HITS, hero, bought)


@hot_rule
def reroll_failures(fight: Fight, hero: Fighter, key: int, thrown: Dice, moment: Moment) -> Dice:
    """A Hero Point rerolls every failed die, 1s included."""
    failed = fight.terms.dice - thrown.successes
    is_judged = hero.block.judges & Spend.REROLL_IF
    if failed == 0 or not (
        reroll_pays(fight, hero, failed, moment) if is_judged else holds(fight, hero, moment, hero.block.reroll_if)
    ):
        return thrown
    hero.hero_points -= 1
    note(fight, Note.HERO_REROLL, hero)
    again = throw_many(fight, later_key(key, HERO_THROW), failed, fight.terms.difficulty)
    return Dice(thrown.successes + again.successes, thrown.tens + again.tens, again.ones)
