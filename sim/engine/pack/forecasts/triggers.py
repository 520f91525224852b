"""The triggers that sensible play foresees, whether they are house rules or traits.

One that can fire only so often is left out, since it will fire sooner or later whatever is chosen.
"""

from collections.abc import Iterator

from sim.engine.pack.forecasts.attacks import NO_FORECAST, USUAL_MARGIN, without_fuses
from sim.engine.pack.forecasts.chances import settled
from sim.engine.pack.forecasts.effects import ATTACKING, NO_IMPACT, USUAL_MARGINS, Effects, does_anything
from sim.engine.pack.forecasts.stand_ins import Stage, stand_in
from sim.engine.pack.revising import copied
from sim.rules.conditions.checks import holds
from sim.rules.effects.triggers import weapon_for
from sim.rules.judgment.blows import forecast_for, share_felled
from sim.rules.records.enums import FARTHEST_ZONE, UNLIMITED, Event, To
from sim.rules.records.forecasts import POINT_BLANK, Part
from sim.rules.records.moment import Moment, facing
from sim.rules.records.specs import Effect, Move, Trigger
from sim.rules.records.state import Fight, Fighter

EACH_ROUND = Event.ROUND_STARTS | Event.TURN_STARTS
OF_AN_ATTACK = ATTACKING | Event.FELLS_ENEMY | Event.IS_HIT | Event.TAKES_MARKS | Event.IS_ATTACKED | Event.IS_MISSED
FORESEEN = EACH_ROUND | OF_AN_ATTACK | Event.FALLS | Event.ENEMY_LEAVES


def _foreseen(fight: Fight, owner: Fighter, events: int, moment: Moment) -> Iterator[Trigger]:
    assert events & FORESEEN == events
    for trigger in owner.block.triggers:
        is_foreseen = trigger.event & events and (trigger.per_fight == UNLIMITED or trigger.event == Event.FALLS)
        if is_foreseen and holds(fight, owner, moment, trigger.condition):
            yield trigger


def _fired(fight: Fight, owner: Fighter, events: int, moment: Moment) -> Iterator[Effect]:
    return (effect for each in _foreseen(fight, owner, events, moment) for effect in without_fuses(each.effects))


def _parts(effects: Effects, owner: Fighter, fired: Iterator[Effect], others: list[Fighter]) -> list[Part]:
    parts = (effects.part(owner, effects.fight.no_move, effect, others, USUAL_MARGINS) for effect in fired)
    return list(filter(does_anything, parts))


def _answers(effects: Effects, owner: Fighter, event: Event, moment: Moment, chance: float) -> list[Part]:
    """What an event of that chance has its owner do to the event's target, free attacks included."""
    fight, other = effects.fight, moment.target
    parts = _parts(effects, owner, _fired(fight, owner, event, moment), [other])
    for trigger in _foreseen(fight, owner, event, moment):
        if (weapon := weapon_for(fight, owner, trigger, other)) is not fight.no_move:
            forecast = forecast_for(owner, weapon, other)
            impact = copied(NO_IMPACT, blow=forecast.blow)
            through = forecast.past_rating if forecast.is_within_rating else 1.0
            parts.append(Part(To.TARGET, [impact] * len(fight.groups), 0, [], forecast.lands[POINT_BLANK] * through))
    for part in parts:
        part.chance = settled(part.chance * chance)
    return parts


def add_partings(stage: Stage, effects: Effects, user: Fighter) -> None:
    """What each enemy does as it leaves that enemy's zone."""
    if stage.fight.heard & Event.ENEMY_LEAVES:
        user.group.partings = [[] for _ in stage.cast]
        for enemy in stage.rivals_of(user):
            enemy.zone, moment = user.zone, facing(stage.fight, user)
            user.group.partings[enemy.group.number] = _answers(effects, enemy, Event.ENEMY_LEAVES, moment, 1.0)


def add_traits(stage: Stage, effects: Effects, owner: Fighter) -> None:
    """What it does for its allies each round, and to others as it falls."""
    fight, moment = stage.fight, facing(stage.fight, owner)
    auras = (each for each in _fired(fight, owner, EACH_ROUND, moment) if each.to in (To.ALLIES, To.ALLIES_HERE))
    owner.group.auras = _parts(effects, owner, auras, [])
    last = (each for each in _fired(fight, owner, Event.FALLS, moment) if each.to != To.SELF)
    owner.group.on_falling = _parts(effects, owner, last, stage.rivals_of(owner))


def add_hazards(stage: Stage, effects: Effects, user: Fighter) -> None:
    """The harm that it takes in a round just for being in each zone."""
    if not user.block.listens & EACH_ROUND:
        return
    fight, there, hazards = stage.fight, stand_in(user), []
    for there.zone in range(FARTHEST_ZONE + 1):
        own = (each for each in _fired(fight, there, EACH_ROUND, facing(fight, there)) if each.to == To.SELF)
        blows = (part.impacts[user.group.number].blow for part in _parts(effects, there, own, []))
        hazards.append(settled(sum(share_felled(blow, there) for blow in blows)))
    user.group.hazards = hazards if len(set(hazards)) > 1 else []


def add_reactions(stage: Stage, effects: Effects, user: Fighter, move: Move, target: Fighter) -> None:
    """What an attack sets off, in its user and in its target."""
    forecast = forecast_for(user, move, target)
    if forecast is NO_FORECAST or not (user.block.listens or target.block.listens):
        return
    target.zone = user.zone
    if not (user.block.listens | target.block.listens) & OF_AN_ATTACK:
        return
    lands = forecast.lands[POINT_BLANK]
    fells = lands * share_felled(forecast.blow, target)
    of_user = {Event.ATTACKS: 1.0, Event.HIT: lands, Event.MISS: 1 - lands, Event.FELLS_ENEMY: fells}
    of_target = {Event.IS_HIT: lands, Event.TAKES_MARKS: lands * (forecast.blow.marks.mean > 0)}
    of_target |= {Event.IS_ATTACKED: 1.0, Event.IS_MISSED: 1 - lands}
    for owner, other, found, chances in (
        (user, target, forecast.provokes, of_user),
        (target, user, forecast.answers, of_target),
    ):
        moment = Moment(other, move, USUAL_MARGIN, USUAL_MARGIN + 1, 0)
        for event, chance in chances.items():
            found += _answers(effects, owner, event, moment, chance) if owner.block.listens & event else []
