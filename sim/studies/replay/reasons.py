"""Why a sensible fighter chose as it did, in a few words. Each is read from the plan that it has just made."""

from sim.rules.combat.ground import distance, movement_left
from sim.rules.judgment.blows import forecast_for, is_under, share_felled
from sim.rules.judgment.outlook import decides_fight, life_of, reckon
from sim.rules.judgment.prices import focus_for_defense, focus_price, rounds_ahead
from sim.rules.records.enums import DEFENSELESS, Aim, Do, Prefer, To
from sim.rules.records.plans import Idea
from sim.rules.records.specs import Step
from sim.rules.records.state import Fight, Fighter

LIKELY = 0.5


def reason_for(fight: Fight, fighter: Fighter, idea: Idea, choice: Step) -> str | None:
    """None if there was nothing to choose between."""
    if idea.step.do == Do.RECENTER:
        return "Focus is worth more than a blow just now" if fight.plan.strike else "there is nobody to strike"
    if idea.step.move.aim != Aim.ENEMY:
        return _for_help(fight, fighter, idea) if choice.do == Do.CHOOSE else None
    reasons = _for_move(fighter, idea, choice), _for_target(fight, fighter, idea)
    return "; ".join(filter(None, reasons)) or None


def reason_to_keep_focus(jedi: Fighter) -> str:
    has_powers = any(each.drain or each.parts for each in jedi.group.prospects)
    is_for_powers = has_powers and focus_price(jedi) > focus_for_defense(jedi, rounds_ahead(jedi))
    return f"it keeps its Focus for {'its powers' if is_for_powers else 'a better chance'}"


def _for_help(fight: Fight, fighter: Fighter, idea: Idea) -> str:
    prospect = fighter.group.prospects[idea.step.move.number]
    if prospect.moves and fight.plan.later.rank > 0:
        return f"to reach {fight.plan.later.target.name}"
    for part in prospect.parts:
        helped = [part.impacts[idea.target.group.number]] if part.to == To.TARGET else part.impacts
        for each in helped:
            gains = {
                "there are marks enough to erase": each.heals,
                "to shed Stress": each.calms,
                "to regain Focus": each.focus,
                "for another attack": each.actions,
                "to hit harder": max((0.0, *each.strength, *map(max, each.by_move))),
                "to keep from harm": each.shield - min(each.frailty, default=0.0),
                "to do harm": each.blow.marks.mean + each.blow.stress.mean,
                "to weaken the enemy": each.blow.weakens + each.blow.exposes,
            }
            if reason := next((reason for reason, gain in gains.items() if gain > 0), None):
                return reason
    return "to bring in help" if any(part.brings for part in prospect.parts) else "it is worth its cost"


def _for_move(fighter: Fighter, idea: Idea, choice: Step) -> str | None:
    move, target = idea.step.move, idea.target
    blow, reckoned = forecast_for(fighter, move, target).blow, reckon(fighter, target)
    if idea.reach < move.range and distance(fighter, target):
        return "from close up, for a better shot"
    if (caught := min(move.blast, target.side.in_zone[target.zone])) > 1:
        return f"to catch {caught} at once"
    harm = share_felled(blow, target) * reckoned.prize
    weakens, exposes = blow.weakens * reckoned.deals, blow.exposes * min(reckoned.takes, reckoned.prize)
    if max(weakens, exposes) > harm and not is_under(target, blow):
        return "to blunt its attacks" if weakens > exposes else "to open it to attack"
    usual = [step.move for step in choice.attacks[:1]]
    if move.quick or not usual or move in usual:
        return None
    is_too_far = distance(fighter, target) > usual[0].range + movement_left(fighter)
    return f"{usual[0].name} cannot reach" if is_too_far else "the best that it has for this enemy"


def _for_target(fight: Fight, fighter: Fighter, idea: Idea) -> str | None:
    step, target = idea.step, idea.target
    enemies = [each for side in fight.sides if side is not fighter.side for each in side.on_field[: side.standing]]
    if len(enemies) == 1:
        return None
    if step.is_drawn or any(_narrows(each.kind, each.entries, target) for each in step.preferences):
        return "its tactics pick this target"
    if decides_fight(fighter.side, target.group):
        return "this one decides the fight"
    rivals = [each for each in enemies if distance(fighter, each) <= step.move.range + movement_left(fighter)]
    others = {reckon(fighter, each) for each in rivals if each.group is not target.group}
    is_hurt = life_of(target) < target.group.life
    if is_hurt and share_felled(forecast_for(fighter, step.move, target).blow, target) > LIKELY:
        return "to finish it off"
    if others:
        is_worst = all(reckon(fighter, target).deals >= each.deals for each in others)
        return "the most dangerous" if is_worst else "quick to fell, for the harm that it does"
    if is_hurt:
        return "it is hurt already"
    if target.status & DEFENSELESS:
        return "it cannot defend itself"
    return "the best target in reach" if len(rivals) < len(enemies) else None


def _narrows(kind: Prefer, named: list[int], target: Fighter) -> bool:
    return target.block.entry in named if kind == Prefer.NAMED else kind != Prefer.IN_RANGE
