"""Packing modifiers, and the parts of an effect that are the same whoever causes it."""

from sim.engine.pack.formulas import FormulaPacker
from sim.engine.pack.words import bits, member
from sim.rules.records import specs
from sim.rules.records.enums import EVERY_ROLL, HINDRANCES, NO_TIMER, Amount, Event, Purpose, Status
from sim.scenario.model.effects import AMOUNTS, TRACKS, Effect, Modifier, StartedModifier
from sim.scenario.model.values import STATS

WHOLE_FIGHT = 20_000  # rounds; past any max_rounds


def pack_modifier(formulas: FormulaPacker, modifier: Modifier, name: str) -> specs.Modifier:
    return specs.Modifier(
        name=modifier.name or name,
        rolls=EVERY_ROLL if "all" in modifier.rolls else sum({1 << member(Purpose, roll) for roll in modifier.rolls}),
        against=modifier.against,
        condition=formulas.condition(modifier.condition),
        dice=formulas.amount(modifier.dice),
        difficulty=formulas.amount(modifier.difficulty),
        auto_hits=formulas.amount(modifier.auto_hits),
        reroll=formulas.amount(modifier.reroll),
        explode=modifier.explode,
        once=isinstance(modifier, StartedModifier) and modifier.once,
    )


def _pack_change(formulas: FormulaPacker, name: str, sign: int, amount: int | str) -> specs.Change:
    if name in TRACKS or name in AMOUNTS:
        return specs.Change(name, member(Amount, name), 0, sign, formulas.amount(amount))
    change = specs.Change(name, Amount.DOTS, formulas.place_of(name), sign, formulas.amount(amount))
    if counter := formulas.counters.get(name):
        change.most, change.is_counter, change.is_brief = counter.most, True, counter.resets == "round"
    else:
        change.most = 10 if name in STATS else 5
    return change


def pack_changes(formulas: FormulaPacker, effect: Effect) -> list[specs.Change]:
    """`set` comes first, so that `gain` can fill the room that it makes."""
    return [
        _pack_change(formulas, name, sign, amount)
        for sign, amounts in ((0, effect.set), (1, effect.gain), (-1, effect.lose))
        for name, amount in amounts.items()
    ]


def pack_lasting(
    formulas: FormulaPacker, effect: Effect, name: str, lasts: int | str | None, sustained: bool
) -> specs.Lasting:
    """`lasts` is the duration if the effect states none."""
    status = bits(Status, effect.status)
    lasts = effect.lasts or lasts or (1 if status & HINDRANCES else "fight")
    return specs.Lasting(
        name=name,
        timer=NO_TIMER,
        rounds=lasts if isinstance(lasts, int) else WHOLE_FIGHT,
        until=bits(Event, effect.until),
        status=status,
        modifiers=[pack_modifier(formulas, modifier, name) for modifier in effect.start],
        dedicates=0,
        sustained=sustained,
        then=[],
    )
