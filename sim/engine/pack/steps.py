"""Packing one entry's tactics into steps."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse, takewhile
from typing import Literal, NamedTuple

from sim.engine.pack.formulas import ALWAYS, split_at_target
from sim.engine.pack.moves import NO_MOVE, MovePacker, SharedParts
from sim.engine.pack.words import member
from sim.rules.records import specs
from sim.rules.records.enums import NO_TIMER, Aim, Count, Do, Prefer
from sim.scenario.model.default_tactics import NEVER_HOLDS, best_punch, step_for, usual_powers, usual_steps
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.stat_block import CARRIED, MANEUVERS, PREFERENCES, Step

ATTACK, AS_USUAL = Step.model_construct(do="attack"), Step.model_construct(do="as_usual")
NO_STEP = specs.Step(Do.WAIT, NO_MOVE, ALWAYS, ALWAYS, [], Prefer.NONE, False, 0)
# The two usual ways to pick an enemy, for which the rules have a short cut.
_GUESSES: dict[tuple[Prefer, ...], Prefer] = {
    (Prefer.IN_RANGE,): Prefer.RANDOM,
    (Prefer.IN_RANGE, Prefer.WEAKEST): Prefer.WEAKEST,
}


Named = set[tuple[str, str | None]]
"""Actions, each as its `do` and its `with`."""


class CountedRule(NamedTuple):
    """A step, trigger or modifier whose firings are counted, or a counter whose last value is."""

    kind: Literal["step", "trigger", "modifier", "counter"]
    label: str
    written: bool  # the user wrote it or asked for it by name, so a run warns if it never fires
    key: tuple[str, int]  # its source and its place there, which tell apart two of one label
    moves: tuple[tuple[str, str], ...] = ()  # what it can use, each as a `do` and a `with`


@dataclass
class BlockCounts:
    """A stat block's counts for one fight, shared by all its copies."""

    counts: list[int] = field(default_factory=lambda: [0] * len(Count))
    lines: dict[CountedRule, int] = field(default_factory=dict)  # the place of each in `counts`

    def place_of(self, rule: CountedRule) -> int:
        if rule not in self.lines:
            self.lines[rule] = len(self.counts)
            self.counts.append(0)
        return self.lines[rule]


def _is_attack(option: specs.Step) -> bool:
    return option.do == Do.USE and option.move.aim == Aim.ENEMY and not option.move.quick


def _all_of(*conditions: str | None) -> str | None:
    return " and ".join(f"({each})" for each in conditions if each) or None


def _hastens(power: Power) -> bool:
    return power.quick and power.aimed_at == "self" and any({"moves", "speed"} & set(e.gain) for e in power.effect)


class StepPacker(MovePacker):
    """For the entry that is at `place` among all the entries of the fight."""

    def __init__(self, shared: SharedParts, side: str, place: int, block_counts: BlockCounts) -> None:
        self.scenario, self.possible = shared.scenario, shared.possible
        self.side, self.place, self.entry = side, place, shared.entries[place]
        self.block_counts = block_counts
        own = self.possible.abilities[side, self.entry.use]
        super().__init__(shared, own)
        self.is_sensible = self.scenario.play_of(side, own.block) == "sensible"
        self.is_runner = any(each is self.entry for each in self.scenario.sides[side].runners)
        # Only the weapons that it could ever use. A saber that it never swings still deflects.
        self.weapons = {name: each for name, each in own.weapons.items() if self.possible.can_use(own, each)}
        self.moves: dict[tuple[str, str], specs.Move] = {}

    @property
    def any_weapon(self) -> tuple[tuple[str, str], ...]:
        return tuple(("attack", name) for name in self.abilities.weapons)

    @cached_property
    def banned(self) -> Named:
        return {(step.do, step.using) for step in self.block.tactics.actions if step.condition in NEVER_HOLDS}

    @cached_property
    def confined(self) -> Named:
        """What its steps name, and so leave to no other choice. It keeps its weapons if that would be all of them."""
        steps = self.block.tactics.actions
        named: Named = {(step.do, step.using) for step in steps if step.do != "attack"}
        if any(step.do == "as_usual" and step.condition for step in steps):
            named |= {(do, name) for do, name, _ in usual_powers(self.abilities)}
        weapons: Named = {("attack", step.using) for step in steps if step.do == "attack" and step.condition}
        weapons -= {("attack", step.using) for step in steps if step.do == "attack" and not step.condition}
        has_another = any(("attack", name) not in weapons for name in self.weapons)
        return named | self.banned | (weapons if has_another else set())

    def leaves_open(self, key: str) -> bool:
        """Whether sensible play decides this key of the tactics."""
        return self.is_sensible and key not in self.block.tactics.model_fields_set

    def power_named(self, do: str, name: str) -> Power:
        own = self.abilities
        return (own.powers if do == "power" else own.aspects if do == "aspect" else own.maneuvers)[name]

    def move_named(self, do: str, name: str) -> Weapon | Power:
        return self.abilities.weapons[name] if do == "attack" else self.power_named(do, name)

    def target_words(self, step: Step, move: specs.Move) -> tuple[str, ...]:
        if step.target:
            return tuple(step.target)
        if move.aim == Aim.ENEMY:
            return () if self.leaves_open("target") else tuple(self.block.tactics.target)
        heals = any(change.sign < 0 for effect in move.effects for change in effect.changes)
        return () if self.is_sensible else ("most_hurt" if heals else "most_dangerous",)

    def preferences(self, words: tuple[str, ...]) -> list[specs.Preference]:
        """Names come before distance, so that one walks past others to reach a named enemy."""
        if words not in self.shared.preferences:
            found = [
                specs.Preference(member(Prefer, word), [])
                if word in PREFERENCES
                else specs.Preference(Prefer.NAMED, self.shared.entries_called([word]))
                for word in takewhile(lambda word: word != "random", words)
            ]
            found = [each for each in found if each.entries or each.kind != Prefer.NAMED]
            named = next((at for at, each in enumerate(found) if each.kind != Prefer.NAMED), len(found))
            self.shared.preferences[words] = [*found[:named], specs.Preference(Prefer.IN_RANGE, []), *found[named:]]
        return self.shared.preferences[words]

    def move_for(self, do: str, name: str) -> specs.Move:
        """Steps that use one move share it, and so its uses."""
        if (do, name) not in self.moves:
            model = self.move_named(do, name)
            packed = self.weapon(name, model) if isinstance(model, Weapon) else self.power(name, model, do)
            packed.number = len(self.moves)
            self.moves[do, name] = packed
        return self.moves[do, name]

    def aimed(self, step: Step, name: str, count: int) -> specs.Step:
        model, move = self.move_named(step.do, name), self.move_for(step.do, name)
        if isinstance(model, Weapon):
            of_self, of_target = split_at_target(step.condition, of_weapon=model.condition)
        else:
            of_self, of_target = split_at_target(model.condition, step.condition)
        words = self.target_words(step, move)
        preferences = self.preferences(words)
        conditions = self.formulas.condition(of_self), self.formulas.condition(of_target)
        made = specs.Step(Do.USE, move, *conditions, preferences, Prefer.NONE, move.plain and not of_self, count)
        is_picky = bool(of_target) or move.aim != Aim.ENEMY
        if self.is_sensible:
            has_ways = any(word in PREFERENCES for word in words)
            made.preferences = preferences if has_ways else preferences[:-1]  # it weighs distance for itself
            made.is_judged, made.is_drawn, made.is_picky = True, "random" in words, is_picky or has_ways
        elif len(self.scenario.sides) == 2 and not is_picky and move.timer == NO_TIMER and move.only == NO_MOVE.only:
            made.guess = _GUESSES.get(tuple(each.kind for each in preferences), Prefer.NONE)
        return made

    def could_take(self, step: Step, name: str) -> bool:
        """If not, it is left out, since its timers would renumber the others and so change their luck."""
        is_usable = self.possible.can_use(self.abilities, self.move_named(step.do, name), is_aspect=step.do == "aspect")
        return is_usable and self.possible.can_hold(self.abilities, step.condition)

    def unaimed(self, do: Do, condition: str | None, count: int) -> specs.Step:
        of_self, of_target = map(self.formulas.condition, split_at_target(condition))
        return specs.Step(do, NO_MOVE, of_self, of_target, [], Prefer.NONE, False, count)

    def choice(self, options: list[specs.Step], *, roams: bool) -> specs.Step:
        made = self.unaimed(Do.CHOOSE, None, 0)
        options = sorted(options, key=lambda each: (each.move.quick, each.move.aim, not each.move.plain))
        made.attacks, made.others = list(filter(_is_attack, options)), list(filterfalse(_is_attack, options))
        made.roams, made.plain = roams, True
        return made

    def powers(self, given: Step, but: Named) -> list[specs.Step]:
        """Its Aspects and powers as it uses them with no steps listed, under the `if` and `target` of `as_usual`."""
        if self.is_sensible:
            usual = [step_for(do, name, None) for do, name, _ in usual_powers(self.abilities)]
        else:
            usual = usual_steps(self.abilities, self.weapons.values())
        found = []
        for at, step in enumerate(usual):
            name = str(step.using)
            if (step.do, name) in but:
                continue
            is_named = name in self.block.powers  # so it counts as written
            count = self.block_counts.place_of(CountedRule("step", name, is_named, ("step", at), ((step.do, name),)))
            if given.condition or given.target:
                target = given.target if self.power_named(step.do, name).aimed_at == "enemy" else []
                condition = _all_of(given.condition, step.condition)
                step = step.model_copy(update={"condition": condition, "target": target})
            if self.could_take(step, name):
                found.append(self.aimed(step, name, count))
        return found

    def attacks(self, given: Step, but: Named) -> list[specs.Step]:
        found, step = [], given.model_copy(update={"do": "attack"}) if given.condition or given.target else ATTACK
        for name in self.abilities.weapons:
            count = self.block_counts.place_of(
                CountedRule("step", f"attack {name}", False, ("weapon", 0), (("attack", name),))
            )
            if name in self.weapons and ("attack", name) not in but:
                found.append(self.aimed(step, name, count))
        return found

    def free_attacks(self, kind: str) -> list[specs.Step]:
        """The weapons that a reaction can use: none that runs out. A sensible fighter tries its best first."""
        names = [
            name
            for name, weapon in self.weapons.items()
            if weapon.uses is None
            and kind in ("any", "melee" if weapon.type == "melee" else "ranged")
            and self.banned.isdisjoint({("attack", name), ("attack", None)})
        ]
        if self.is_sensible:
            names.sort(key=lambda name: -best_punch(self.block, [self.weapons[name].model_copy(update={"shots": 1})]))
        return [self.aimed(ATTACK, name, 0) for name in names]

    def is_needed_behind(self) -> bool:
        """The goal needs some who cannot hasten, and they would take all the fire if this one went ahead."""
        side = self.scenario.sides[self.side]
        own = (self.possible.abilities[self.side, each.use] for each in side.runners if each.count)
        counts = (each.count for each in side.runners if each.count)
        quick = sum(n for n, each in zip(counts, own, strict=True) if any(_hastens(p) for *_, p in usual_powers(each)))
        return quick < side.runners_needed and not any(map(self.entry.answers_to, side.must_protect))

    def to_goal(self, given: Step, but: Named) -> list[specs.Step]:
        """A runner runs. A sensible one first hastens itself, if it can do so for no action."""
        if not self.is_runner:
            return []
        far = given.model_copy(update={"condition": _all_of(given.condition, "zones_to_goal > 2 * speed")})
        slow = {(do, name) for do, name, power in usual_powers(self.abilities) if not _hastens(power)}
        count = self.block_counts.place_of(CountedRule("step", "make for the goal", False, ("goal", 0)))
        haste = self.powers(far, but | slow) if self.is_sensible and not self.is_needed_behind() else []
        return [*haste, self.unaimed(Do.MAKE_FOR_GOAL, given.condition, count)]

    def usual(self, given: Step, but: Named, *, is_last: bool) -> list[specs.Step]:
        found = self.powers(given, but) + self.attacks(given, but if self.is_sensible else set())
        if not self.is_sensible:
            return self.to_goal(given, but) + found
        if self.block.full_focus and ("recenter", None) not in but:
            count = self.block_counts.place_of(CountedRule("step", "recenter", False, ("recenter", 0)))
            found.append(self.unaimed(Do.RECENTER, given.condition, count))
        return [*self.to_goal(given, but), self.choice(found, roams=is_last)]

    def listed(self, step: Step, at: int) -> list[specs.Step]:
        if step.do == "as_usual":
            return self.usual(step, self.banned, is_last=False)
        label = " ".join(filter(None, (step.do, step.using, step.condition and f"if {step.condition}")))
        moves = ((step.do, step.using),) if step.using else self.any_weapon * (step.do == "attack")
        rule = CountedRule("step", label, step.condition not in NEVER_HOLDS, ("step", at), moves)
        count = self.block_counts.place_of(rule)
        if step.do not in (*CARRIED, *MANEUVERS):
            return [self.unaimed(member(Do, step.do), step.condition, count)]
        names = [step.using] if step.using else self.weapons if step.do == "attack" else [step.do]
        found = [self.aimed(step, name, count) for name in names if self.could_take(step, name)]
        return [self.choice(found, roams=False)] if self.is_sensible and len(found) > 1 else found

    def steps(self) -> list[specs.Step]:
        """After its own steps, one who plays as written attacks. A sensible one chooses among what they left open."""
        actions = self.block.tactics.actions
        ends_as_usual = not actions or actions[-1] == AS_USUAL
        own = actions[:-1] if ends_as_usual else actions
        found = [each for at, step in enumerate(own) for each in self.listed(step, at)]
        if ends_as_usual or self.is_sensible:
            return found + self.usual(AS_USUAL, self.banned if ends_as_usual else self.confined, is_last=True)
        return found + self.to_goal(AS_USUAL, set()) + self.attacks(ATTACK, set())
