"""Packing what users write in the rules' grammar: formulas, modifiers and the parts that last."""

from collections.abc import Iterable
from enum import IntEnum

from sim.engine.pack.formulas import Node, code_of, tree_of
from sim.rules.records import specs
from sim.rules.records.enums import EVERY_ROLL, Amount, Event, Purpose, Stat, Status
from sim.scenario.model import effects

WHOLE_FIGHT = 20_000  # rounds; past any max_rounds
HINDRANCES = Status.KNOCKED_DOWN | Status.DISARMED | Status.STUNNED


def bits(kind: type[IntEnum], names: Iterable[str]) -> int:
    return sum({kind[name.upper()].value for name in names})


class Grammar:
    """Shared by the fights of an adventure, so that a Skillset has one place in everyone's dots."""

    def __init__(self) -> None:
        self.terms = {stat.name.lower(): stat.value for stat in Stat}
        self.formulas: dict[Node | int, specs.Formula] = {}
        self.stack_size = 1

    def term(self, name: str) -> int:
        return self.terms.setdefault(name, len(self.terms))

    def formula(self, text: str | int | None) -> specs.Formula:
        """A condition that is left out holds."""
        return self.compiled(tree_of(text) if isinstance(text, str) else text)

    def compiled(self, tree: Node | int | None) -> specs.Formula:
        tree = 1 if tree is None else tree
        if tree not in self.formulas:
            formula = specs.Formula([], tree) if isinstance(tree, int) else specs.Formula(code_of(tree, self.term), 0)
            self.formulas[tree] = formula
            self.stack_size = max(self.stack_size, len(formula.code))  # half is for a weapon's `if`
        return self.formulas[tree]

    def modifier(self, modifier: effects.Modifier, name: str) -> specs.Modifier:
        every = "all" in modifier.rolls
        return specs.Modifier(
            name=modifier.name or name,
            rolls=EVERY_ROLL if every else sum({1 << Purpose[roll.upper()] for roll in modifier.rolls}),
            against=modifier.against,
            condition=self.formula(modifier.condition),
            dice=self.formula(modifier.dice),
            difficulty=self.formula(modifier.difficulty),
            auto_hits=self.formula(modifier.auto_hits),
            reroll=self.formula(modifier.reroll),
            explode=modifier.explode,
            once=isinstance(modifier, effects.StartedModifier) and modifier.once,
        )

    def changes(self, effect: effects.Effect) -> list[specs.Change]:
        """Settings come first, so that a gain can fill what a setting has made room for."""
        return [
            specs.Change(name, Amount[name.upper()].value, 0, sign, self.formula(amount))
            if name in (*effects.TRACKS, *effects.AMOUNTS)
            else specs.Change(name, Amount.DOTS.value, self.term(name), sign, self.formula(amount))
            for sign, amounts in ((0, effect.set), (1, effect.gain), (-1, effect.lose))
            for name, amount in amounts.items()
        ]

    def lasting(self, effect: effects.Effect, name: str, lasts: int | str | None, sustained: bool) -> specs.Lasting:
        status = bits(Status, effect.status)
        lasts = effect.lasts or lasts or (1 if status & HINDRANCES else "fight")
        return specs.Lasting(
            name=name,
            timer=-1,
            rounds=lasts if isinstance(lasts, int) else WHOLE_FIGHT,
            until=bits(Event, effect.until),
            status=status,
            modifiers=[self.modifier(modifier, name) for modifier in effect.start],
            dedicates=0,
            sustained=sustained if effect.sustained is None else effect.sustained,
            then=[],
        )


def pack_timer(name: str, rounds: int, sustained: bool, then: list[specs.Effect]) -> specs.Lasting:
    """A timer with no status and no modifier: a fuse, or the base for dedicated Focus."""
    return specs.Lasting(name, -1, rounds, 0, 0, [], 0, sustained, then)
