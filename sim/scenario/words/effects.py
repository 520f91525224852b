"""Modifiers, effects and triggers in words. Whoever has one is "it"."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sim.names import capital, listed, some, spoken
from sim.scenario.model.effects import HINDRANCES, Effect, Modifier, RuleModifier, RuleTrigger, StartedModifier, Trigger
from sim.scenario.words.fights import called
from sim.scenario.words.formulas import STATES, Voice, amount_words, only_if, pool_words, signed_words


class Occasion(NamedTuple):
    """An event, to follow "when"; and what `target` and `margin` are then."""

    words: str
    target: str = "itself"
    margin: str = "the hits that got through"


EVENTS = {
    "fight_starts": Occasion("the fight starts"),
    "round_starts": Occasion("a round starts"),
    "turn_starts": Occasion("it starts its turn"),
    "arrives": Occasion("it arrives"),
    "moves": Occasion("it moves"),
    "attacks": Occasion("it attacks", "the target", "the hits rolled"),
    "hit": Occasion("it lands an attack", "the target"),
    "miss": Occasion("it misses", "the target"),
    "botch": Occasion("it botches an attack", "the target", "the hits rolled"),
    "trouble": Occasion("it makes a Troubled attack", "the target", "the hits rolled"),
    "deflection": Occasion("it deflects an attack", "the attacker", "the hits that it won by"),
    "resists": Occasion("it resists a power", "the attacker", "the hits that it won by"),
    "is_attacked": Occasion("it has been attacked", "the attacker", "the hits rolled"),
    "is_missed": Occasion("it is missed", "the attacker"),
    "is_hit": Occasion("it is hit", "the attacker"),
    "takes_marks": Occasion("it takes damage", "the attacker", "the marks taken"),
    "wounded": Occasion("it takes a Wound", "the attacker"),
    "traumatized": Occasion("it takes a Trauma", "the attacker"),
    "falls": Occasion("it falls", "the attacker"),
    "fells_enemy": Occasion("it fells an enemy", "that enemy"),
    "ally_falls": Occasion("it sees an ally fall", "that ally"),
    "ally_is_hit": Occasion("it sees an ally about to be hit", "that ally"),
    "enemy_leaves": Occasion("it sees an enemy about to leave its zone", "that enemy"),
    "enemy_enters": Occasion("it sees an enemy enter its zone", "that enemy"),
}

RECIPIENTS = {
    "self": "it",
    "target": "{target}",
    "allies": "each of its allies",
    "enemies": "each of its enemies",
    "allies_here": "each ally in its zone",
    "enemies_here": "each enemy in its zone",
    "zone": "everyone in the same zone as {target}",
}


class Stock(NamedTuple):
    """Something that an effect changes. The last three are what its owner does, given the amount."""

    one: str
    many: str
    gain: str = "gains {}"
    lose: str = "loses {}"
    set: str = "now has {}"


STOCKS = {
    "marks": Stock("mark", "marks", "takes {} (no soak)", "erases {}"),
    "stress": Stock("Stress", "Stress", "takes {}", "erases {}"),
    "focus": Stock("Focus", "Focus", "regains {}"),
    "hero_points": Stock("Hero Point", "Hero Points"),
    "actions": Stock("action", "actions", set="takes {} a turn from then on"),
    "moves": Stock("zone of movement this turn", "zones of movement this turn"),
    "shield": Stock("shield", "shield"),
    "cover": Stock("cover", "cover"),
    "armor": Stock("armor", "armor"),
    "speed": Stock("speed", "speed"),
}
_DOTS = {  # of a stat, a Skillset or a counter
    "gain": "raises its {name} by {amount}",
    "lose": "lowers its {name} by {amount}",
    "set": "sets its {name} to {amount}",
}

CHANGES_TO_A_ROLL = {
    "dice": ("die", "dice"),
    "difficulty": ("difficulty", "difficulty"),
    "auto_hits": ("automatic hit", "automatic hits"),
    "reroll": ("reroll of a failed die", "rerolls of failed dice"),
}
_ANSWERS = ("defense", "deflect", "resist", "soak", "resolve")  # on these rolls the `target` is the attacker
_MARGINS = {"damage": "the hits that got through", "soak": "the damage hits"}
_MARGINS |= dict.fromkeys(("defense", "deflect", "resist"), "the attack's hits")
_BEARERS = {  # any one of them, and all of them
    "everyone": ("a combatant", "everyone"),
    "party": ("a party member", "each party member"),
    "enemies": ("an enemy of the party", "each enemy of the party"),
}


def _the_one(words: set[str], otherwise: str) -> str:
    return words.pop() if len(words) == 1 else otherwise


def _roll_changes(modifier: Modifier, voice: Voice) -> Iterator[str]:
    for key, (one, many) in CHANGES_TO_A_ROLL.items():
        if isinstance(amount := getattr(modifier, key), str):
            sign, words = signed_words(amount, voice)
            yield f"{sign}X {many} (X is {words})"
        elif amount:
            yield f"{'+' if amount > 0 else '−'}{some(abs(amount), one, many)}"
    if modifier.explode:
        yield "an extra die for each 10"


def modifier_words(modifier: Modifier) -> str:
    """Such as: +2 dice on attack rolls if the attack is melee."""
    answers = [roll in _ANSWERS for roll in modifier.rolls]
    target = "the roller" if modifier.against else "the attacker" if all(answers) else "the target"
    usual = Voice().margin
    voice = Voice(target=target, margin=_the_one({_MARGINS.get(roll, usual) for roll in modifier.rolls}, usual))
    is_once = isinstance(modifier, StartedModifier) and modifier.once
    kinds = [] if "all" in modifier.rolls else [listed(modifier.rolls, "or" if is_once else "and")]
    rolls = " ".join(["the next", *kinds, "roll"] if is_once else [*(kinds or ["all"]), "rolls"])
    changes = listed(list(_roll_changes(modifier, voice))) or "no change"
    return f"{changes} on {rolls}{' against it' * modifier.against}{only_if(modifier.condition, voice)}"


def _changes(effect: Effect, voice: Voice) -> Iterator[str]:
    for verb in ("set", "gain", "lose"):
        for name, amount in getattr(effect, verb).items():
            if not (stock := STOCKS.get(name)):
                yield _DOTS[verb].format(amount=amount_words(amount, voice), name=spoken(name))
            elif isinstance(amount, int):
                yield getattr(stock, verb).format(some(amount, stock.one, stock.many))
            else:
                yield getattr(stock, verb).format(f"{stock.many} equal to {amount_words(amount, voice)}")


def _when(events: Iterable[str], who: str = "it") -> str:
    """Such as: it misses or takes damage."""
    said = [EVENTS[event].words for event in dict.fromkeys(events)]
    own = [words.removeprefix("it ") for words in said if words.startswith("it ")]
    others = [words for words in said if not words.startswith("it ")]
    return listed([*others, *[f"{who} {listed(own, 'or')}"] * bool(own)], "or")


def _all_of(deeds: list[str]) -> str:
    """A comma closes off a deed that has clauses of its own."""
    return (", and " if any("," in each or " if " in each for each in deeds[:-1]) else " and ").join(deeds)


def _duration(effect: Effect, lasts: int | str | None, sustained: bool) -> str:
    lasts = effect.lasts or lasts or (1 if set(effect.status) & set(HINDRANCES) else None)
    ends = [_when(effect.until)] if effect.until else []
    is_kept_up = sustained if effect.sustained is None else effect.sustained
    ends += ["its source falls"] * (is_kept_up and lasts != 1)
    until = f"until {listed(ends, 'or')}" if ends else ""
    if isinstance(lasts, int):
        return f"for {some(lasts, 'round')}" + f", or {until}" * bool(until)
    return until or "for the rest of the fight"


def _reactions(trigger: Trigger, voice: Voice) -> Iterator[str]:
    if kind := trigger.free_attack:
        yield f"it makes a free {'' if kind == 'any' else f'{kind} '}attack on {voice.target}"
    if trigger.take_hit:
        yield "it takes the hit instead"


def effect_words(
    effect: Effect, voice: Voice, to: str, lasts: int | str | None = None, *, sustained: bool = False
) -> str:
    """Such as: the target is knocked down for 1 round. The last three are the defaults of whatever has the effect."""
    to = effect.to or to
    is_own = to == "self" or (to == "target" and voice.target == "itself")
    deeds = [f"takes {pool_words(effect.damage)} of damage"] if effect.damage else []
    deeds += _changes(effect, voice if is_own else voice._replace(it="the source"))
    deeds += [f"is no longer {listed([STATES[each] for each in effect.clear], 'or')}"] if effect.clear else []
    if zones := effect.push - effect.pull:
        deeds.append(f"is pushed back {some(zones, 'zone')}" if zones > 0 else f"is pulled in {some(-zones, 'zone')}")
    lasting = [f"is {listed([STATES[each] for each in effect.status])}"] if effect.status else []
    lasting += [f"gets {_all_of([modifier_words(each) for each in effect.start])}"] if effect.start else []
    if lasting:
        comma = "," * any(each.condition for each in effect.start)
        deeds.append(f"{_all_of(lasting)}{comma} {_duration(effect, lasts, sustained and not is_own)}")
    who = "it" if is_own else RECIPIENTS[to].format(target=voice.target)
    clauses = [f"{who} {_all_of(deeds)}"] if deeds else []
    clauses += [f"it calls in {listed([spoken(name) for name in effect.bring])}"] if effect.bring else []
    clauses += _reactions(effect, voice) if isinstance(effect, Trigger) else ()
    later = f"{some(effect.after, 'round')} later, " if effect.after else ""
    return later + ("; ".join(clauses) or "nothing changes")


def trigger_words(trigger: Trigger, who: str = "it", *, sustained: bool = False) -> str:
    """Such as: once a fight, when it takes a Wound, it regains 4 Focus."""
    events = [EVENTS[event] for event in dict.fromkeys(trigger.when)]
    voice = Voice(
        target=_the_one({each.target for each in events}, "the other one involved"),
        margin=_the_one({each.margin for each in events}, Voice().margin),
    )
    times = 1 if trigger.once else trigger.times
    limits = [(count, span) for count, span in ((times, "fight"), (trigger.per_round, "round")) if count]
    said = [f"{'once' if count == 1 else f'up to {count} times'} a {span}" for count, span in limits]
    when = f"when {_when(trigger.when, who)}"
    if condition := only_if(trigger.condition, voice):
        when += f",{condition}" if condition.startswith(" if") else condition
    roll = f"it rolls {pool_words(trigger.roll)}, and on a hit " if trigger.roll else ""
    effects = "; ".join(effect_words(each, voice, "self", sustained=sustained) for each in (trigger, *trigger.also))
    return f"{listed(said)}{', ' * bool(said)}{when}, {roll}{effects}"


def rule_words(rule: Modifier | Trigger) -> str:
    """A whole sentence for a trait or a house rule, without its name."""
    if not isinstance(rule, RuleModifier | RuleTrigger):
        return f"{capital(trigger_words(rule) if isinstance(rule, Trigger) else modifier_words(rule))}."
    bearers = [_BEARERS.get(name) or (called(name),) * 2 for name in rule.who or ["everyone"]]
    anyone, everyone = listed([one for one, _ in bearers], "or"), listed([each for _, each in bearers])
    if isinstance(rule, Modifier):
        return f"{capital(everyone)} get{'s' * (len(bearers) == 1)} {modifier_words(rule)}."
    if all(EVENTS[event].words.startswith("it ") for event in rule.when):
        return f"{capital(trigger_words(rule, anyone))}."
    return f"For {everyone}, {trigger_words(rule)}."
