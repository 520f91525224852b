"""An attack, from the first roll to the last."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.damage import damage_without_attack, strike
from sim.rules.combat.force import deflect, resist
from sim.rules.combat.harm import take_unsoaked
from sim.rules.combat.limits import could_deflect
from sim.rules.combat.roster import are_enemies, is_standing
from sim.rules.dice.luck import next_beat, pick
from sim.rules.dice.rolls import is_botch, roll
from sim.rules.effects.apply import apply_effects
from sim.rules.effects.events import announce
from sim.rules.effects.powers import dedicate_focus
from sim.rules.effects.triggers import react_at_once, who_takes_hit
from sim.rules.records.enums import DEFENSELESS, Against, Botch, Count, Event, Force, Note, Purpose, Stat, Status, Type
from sim.rules.records.moment import after_roll, before_roll, toward, with_move
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter, Roll

SAFE_SABER_DOTS = 2


@rule
def suffer_mishaps(fight: Fight, attacker: Fighter, target: Fighter, move: Move, rolled: Roll) -> None:
    rules = attacker.rules
    moment = after_roll(target, move, rolled.hits, rolled)
    if rolled.ones >= rules.trouble_ones:
        if rules.trouble_exposes:
            attacker.status |= Status.EXPOSED
        note(fight, Note.TROUBLE, attacker)
        announce(fight, attacker, Event.TROUBLE, moment)
    if is_botch(rolled):
        cut = rules.unsafe_sabers and move.saber and attacker.dots[Stat.CONTROL] < SAFE_SABER_DOTS
        note(fight, Note.BOTCH, attacker, rolled.ones, cut)
        announce(fight, attacker, Event.BOTCH, moment)
        if rules.botch == Botch.FUMBLE:
            attacker.fumble = rolled.ones
        elif rules.botch == Botch.SELF_HARM:
            take_unsoaked(fight, attacker, attacker, moment, rolled.ones)
        if cut:
            damage_without_attack(fight, attacker, attacker, attacker, move)


@hot_rule
def defend(fight: Fight, attacker: Fighter, target: Fighter, move: Move, hits: int) -> int:
    """Return the hits that the target's defense, or its resolve, cancels."""
    block = target.block
    pool = block.melee_defense if move.type == Type.MELEE else block.ranged_defense
    if move.against != Against.DEFENSE:
        if move.against == Against.NOTHING:
            return 0
        pool = block.resolve
    elif not pool.present:
        return 0
    elif target.status & DEFENSELESS:
        note(fight, Note.DEFENSELESS, target)
        return 0
    return roll(fight, target, pool, 0, before_roll(attacker, move, hits)).hits


@hot_rule
def land(fight: Fight, attacker: Fighter, target: Fighter, move: Move, rolled: Roll) -> None:
    """Take an attack roll through one target's defense, deflection and resistance, and then to its harm."""
    hits = rolled.hits
    if hits > 0:
        hits -= defend(fight, attacker, target, move, hits)
    if hits <= 0:
        target.counts[Count.MISSED] += 1
        note(fight, Note.STOPPED, target, Count.MISSED)
        announce(fight, attacker, Event.MISS, after_roll(target, move, hits, rolled))
        announce(fight, target, Event.IS_MISSED, after_roll(attacker, move, hits, rolled))
        return
    if could_deflect(target, move):
        hits = deflect(fight, attacker, target, move, hits)
    if move.force > Force.SELF and hits > 0:
        hits = resist(fight, attacker, target, move, hits)
    if hits == 0:
        return

    if fight.heard & Event.ALLY_IS_HIT:
        target = who_takes_hit(fight, after_roll(target, move, hits, rolled))
        if not is_standing(target):
            return
    moment = after_roll(target, move, hits, rolled)
    note(fight, Note.HIT, attacker, target, hits)
    announce(fight, attacker, Event.HIT, moment)
    announce(fight, target, Event.IS_HIT, toward(attacker, moment))
    if not move.damage.present:
        target.counts[Count.AFFECTED] += 1
    elif strike(fight, attacker, attacker, moment):
        target.counts[Count.HURT] += 1
    else:
        target.counts[Count.SOAKED] += 1
    if len(move.effects) > 0:
        apply_effects(fight, attacker, move.effects, moment, target.zone)
        dedicate_focus(fight, attacker, move)


@hot_rule
def face(fight: Fight, attacker: Fighter, target: Fighter, move: Move, rolled: Roll) -> None:
    """The target's triggers count an attack as soon as it is over, so that the very next shot feels them."""
    land(fight, attacker, target, move, rolled)
    if target.listens & Event.IS_ATTACKED:
        react_at_once(fight, target, Event.IS_ATTACKED, after_roll(attacker, move, rolled.hits, rolled))


@rule
def catch_in_blast(fight: Fight, attacker: Fighter, target: Fighter, move: Move) -> int:
    """Put the other enemies in the target's zone in `fight.candidates`, and return how many."""
    caught = 0
    for other in fight.fighters:
        beside = other is not target and other.zone == target.zone
        if beside and are_enemies(attacker, other) and move.only & other.block.kind:
            fight.candidates[caught] = other
            caught += 1
    return caught


@rule
def spread_blast(fight: Fight, attacker: Fighter, move: Move, rolled: Roll, caught: int) -> None:
    for _ in range(min(caught, move.blast - 1)):
        next_beat(fight)
        drawn = pick(fight, Purpose.TARGET, caught)
        other = fight.candidates[drawn]
        caught -= 1
        fight.candidates[drawn] = fight.candidates[caught]
        if is_standing(other):
            note(fight, Note.CAUGHT, other, move)
            face(fight, attacker, other, move, rolled)


@hot_rule
def attack(fight: Fight, attacker: Fighter, target: Fighter, move: Move) -> None:
    rolled = roll(fight, attacker, move.pool, -attacker.fumble, with_move(target, move))
    attacker.fumble = 0
    announce(fight, attacker, Event.ATTACKS, after_roll(target, move, rolled.hits, rolled))
    if rolled.successes == 0 or rolled.ones >= attacker.rules.trouble_ones:
        suffer_mishaps(fight, attacker, target, move, rolled)
    caught = catch_in_blast(fight, attacker, target, move) if move.blast > 1 else 0
    face(fight, attacker, target, move, rolled)
    if caught:
        spread_blast(fight, attacker, move, rolled, caught)
