"""Packing one entry of a side: its stat block, with the rules and triggers that reach it."""

from dataclasses import dataclass, field
from functools import reduce
from itertools import takewhile
from operator import or_
from typing import Literal, NamedTuple

from sim.engine.pack.effects import pack_modifier
from sim.engine.pack.formulas import split_at_target
from sim.engine.pack.moves import NO_MOVE, EffectSource, MovePacker, SharedParts
from sim.engine.pack.switches import pack_pause
from sim.engine.pack.words import bits, member
from sim.names import fold
from sim.rules.records import specs
from sim.rules.records.enums import (
    EVERY_ROLL,
    NEVER,
    NO_TIMER,
    UNLIMITED,
    Aim,
    Count,
    Do,
    Event,
    Kind,
    Prefer,
    Purpose,
    Status,
    Type,
)
from sim.scenario.model.default_tactics import best_punch, usual_steps
from sim.scenario.model.effects import Modifier, RuleModifier, RuleTrigger, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.scenario import Encounter
from sim.scenario.model.stat_block import MANEUVERS, PREFERENCES, Step

HOUSE_RULE = "house rule"


class CountedRule(NamedTuple):
    """A step, trigger or modifier whose firings are counted."""

    kind: Literal["step", "trigger", "modifier"]
    label: str
    written: bool  # the user wrote it or asked for it by name, so a run warns if it never fires
    key: tuple[str, int]  # its source and its place there, which tell apart two of one label


@dataclass
class BlockCounts:
    """A stat block's counts for one fight, shared by all its copies."""

    copies: int = 0
    counts: list[int] = field(default_factory=lambda: [0] * len(Count))
    lines: dict[CountedRule, int] = field(default_factory=dict)  # the place of each in `counts`

    def place_of(self, rule: CountedRule) -> int:
        if rule not in self.lines:
            self.lines[rule] = len(self.counts)
            self.counts.append(0)
        return self.lines[rule]


def _union(masks: list[int]) -> int:
    return reduce(or_, masks, 0)


class BlockPacker(MovePacker):
    """Packs the entry that is at `place` among all the entries of the fight."""

    def __init__(self, shared: SharedParts, side: str, place: int, block_counts: BlockCounts) -> None:
        self.scenario, self.possible = shared.scenario, shared.possible
        self.side, self.place, self.entry = side, place, shared.entries[place]
        self.block_counts = block_counts
        own = self.possible.abilities[side, self.entry.use]
        super().__init__(shared, own, self.entry.count)
        # Only the weapons that it could ever use. A saber that it never swings still deflects.
        self.weapons = {name: each for name, each in own.weapons.items() if self.possible.can_use(own, each)}
        self.passives = {name: p for name, p in own.powers.items() if p.is_passive and own.block.has_dots_for(p)}
        self.moves: dict[tuple[str, str], specs.Move] = {}

    def is_named_by(self, rule: RuleModifier | RuleTrigger) -> bool:
        """Whether a house rule's `who` takes this entry in. If a side is called party or enemies, the word means it."""
        words = {"everyone", fold(self.side)}
        role = "party" if self.side == self.scenario.party else "enemies"
        if role not in map(fold, self.scenario.sides):
            words.add(role)
        return not rule.who or any(fold(who) in words or self.entry.answers_to(who) for who in rule.who)

    def modifiers(self) -> list[specs.Modifier]:
        found = []
        for at, rule in enumerate(self.rules.modifiers):
            if self.is_named_by(rule):
                found.append(self.modifier(rule, HOUSE_RULE, at, written=True))
        found += [self.modifier(trait, "trait", at, written=True) for at, trait in enumerate(self.block.modifiers)]
        for name, power in self.passives.items():
            found += [self.modifier(each, name, at, written=False) for at, each in enumerate(power.modifiers)]
        return found

    def modifier(self, modifier: Modifier, source: str, at: int, *, written: bool) -> specs.Modifier:
        packed = pack_modifier(self.formulas, modifier, source)
        rule = CountedRule("modifier", modifier.label(source), written, (source, at))
        packed.count = self.block_counts.place_of(rule)
        return packed

    def triggers(self) -> list[specs.Trigger]:
        found = []
        for at, rule in enumerate(self.rules.triggers):
            if self.is_named_by(rule):
                found += self.trigger(rule, HOUSE_RULE, at, written=True)
        for at, trait in enumerate(self.block.triggers):
            found += self.trigger(trait, "trait", at, written=True)
        for name, power in self.passives.items():
            for at, trigger in enumerate(power.triggers):
                found += self.trigger(trigger, name, at, written=False)
        return found

    def trigger(self, trigger: Trigger, source: str, at: int, *, written: bool) -> list[specs.Trigger]:
        name = trigger.label(source) if written else trigger.name or source
        count = self.block_counts.place_of(CountedRule("trigger", name, written, (source, at)))
        if not self.possible.can_hold(self.abilities, trigger.condition):
            return []
        origin = EffectSource(name, "self", sustained=not written and trigger.when != ["falls"])
        effects = [self.effect(effect, origin) for effect in (trigger, *trigger.also)]
        pool = self.pool(trigger.roll, "skill" if written else "power", source)
        condition = self.formulas.pack(trigger.condition)
        limits = (1 if trigger.once else trigger.times or UNLIMITED, trigger.per_round or UNLIMITED)
        places = (self.next_use(), count)
        return [
            specs.Trigger(name, member(Event, event), condition, pool, effects, *limits, *places)
            for event in dict.fromkeys(trigger.when)
        ]

    def move_named(self, do: str, name: str) -> Weapon | Power:
        own = self.abilities
        if do == "attack":
            return own.weapons[name]
        return (own.powers if do == "power" else own.aspects if do == "aspect" else own.maneuvers)[name]

    def preferences(self, step: Step, move: specs.Move) -> list[specs.Preference]:
        if step.target or move.aim == Aim.ENEMY:
            words = tuple(step.target or self.block.tactics.target)
        else:
            heals = any(change.sign < 0 for effect in move.effects for change in effect.changes)
            words = ("most_hurt" if heals else "most_dangerous",)
        if words not in self.shared.preferences:
            self.shared.preferences[words] = self._new_preferences(words)
        return self.shared.preferences[words]

    def _new_preferences(self, words: tuple[str, ...]) -> list[specs.Preference]:
        """Names come before distance, so that one walks past others to reach a named enemy."""
        found = [
            specs.Preference(member(Prefer, word), [])
            if word in PREFERENCES
            else specs.Preference(Prefer.NAMED, self.shared.entries_called([word]))
            for word in takewhile(lambda word: word != "random", words)
        ]
        found = [each for each in found if each.entries or each.kind != Prefer.NAMED]
        named = next((at for at, each in enumerate(found) if each.kind != Prefer.NAMED), len(found))
        return [*found[:named], specs.Preference(Prefer.IN_RANGE, []), *found[named:]]

    def aimed(self, step: Step, name: str, count: int) -> specs.Step:
        model = self.move_named(step.do, name)
        if (step.do, name) not in self.moves:  # steps that use one move share its uses
            packed = self.weapon(name, model) if isinstance(model, Weapon) else self.power(name, model, step.do)
            self.moves[step.do, name] = packed
        move = self.moves[step.do, name]
        if isinstance(model, Weapon):
            of_self, of_target = split_at_target(step.condition, of_weapon=model.condition)
        else:
            of_self, of_target = split_at_target(model.condition, step.condition)
        preferences = self.preferences(step, move)
        is_picky = of_target or move.timer != NO_TIMER or move.only != NO_MOVE.only
        guess = Prefer.NONE
        if move.aim == Aim.ENEMY and len(self.scenario.sides) == 2 and not is_picky:
            guess = _GUESSES.get(tuple(each.kind for each in preferences), Prefer.NONE)
        conditions = self.formulas.pack(of_self), self.formulas.pack(of_target)
        return specs.Step(Do.USE, move, *conditions, preferences, guess, move.plain and not of_self, count)

    def could_take(self, step: Step, name: str) -> bool:
        """If not, it is left out, since its timers would renumber the others and so change their luck."""
        is_usable = self.possible.can_use(self.abilities, self.move_named(step.do, name), is_aspect=step.do == "aspect")
        return is_usable and self.possible.can_hold(self.abilities, step.condition)

    def danger(self) -> int:
        """How hard it hits in a turn, with the best of the weapons and powers that its steps could use."""
        powers = (self.abilities.powers[name] for do, name in self.moves if do == "power")
        return self.block.actions * best_punch(self.block, (*self.weapons.values(), *powers))

    def unaimed(self, step: Step, count: int) -> specs.Step:
        of_self, of_target = map(self.formulas.pack, split_at_target(step.condition))
        return specs.Step(member(Do, step.do), NO_MOVE, of_self, of_target, [], Prefer.NONE, False, count)

    def usual(self, given: Step) -> list[specs.Step]:
        """Its Aspects and powers as it uses them with no steps listed, under the `if` and `target` of `as_usual`."""
        found = []
        for at, step in enumerate(usual_steps(self.abilities, self.weapons.values())):
            name = str(step.using)  # it counts as written if the stat block names its power
            count = self.block_counts.place_of(CountedRule("step", name, name in self.block.powers, ("step", at)))
            if given is not _AS_USUAL:
                is_hostile = self.move_named(step.do, name).aimed_at == "enemy"
                condition = " and ".join(f"({each})" for each in (given.condition, step.condition) if each) or None
                step = step.model_copy(update={"condition": condition, "target": given.target * is_hostile})
            if self.could_take(step, name):
                found.append(self.aimed(step, name, count))
        return found

    def attacks(self, step: Step) -> list[specs.Step]:
        found = []
        for name in self.abilities.weapons:
            count = self.block_counts.place_of(CountedRule("step", f"attack {name}", False, ("weapon", 0)))
            if name in self.weapons:
                found.append(self.aimed(step, name, count))
        return found

    def listed(self, step: Step, at: int) -> list[specs.Step]:
        if step.do == "as_usual":
            return self.usual(step) + self.attacks(step.model_copy(update={"do": "attack"}))
        label = " ".join(filter(None, (step.do, step.using, step.condition and f"if {step.condition}")))
        count = self.block_counts.place_of(CountedRule("step", label, True, ("step", at)))
        if step.do not in ("attack", "power", "aspect", *MANEUVERS):
            return [self.unaimed(step, count)]
        names = [step.using] if step.using else self.weapons if step.do == "attack" else [step.do]
        return [self.aimed(step, name, count) for name in names if self.could_take(step, name)]

    def steps(self) -> list[specs.Step]:
        actions = self.block.tactics.actions
        found = [each for at, step in enumerate(actions) for each in self.listed(step, at)]
        return (found if actions else self.usual(_AS_USUAL)) + self.attacks(_ATTACK)

    def pack(self, before: Encounter | None) -> specs.Block:
        block, entry, tactics = self.block, self.entry, self.block.tactics
        modifiers, triggers, steps = self.modifiers(), self.triggers(), self.steps()
        melee, ranged = block.defenses
        spends = bool(block.hero_points or block.exertion or block.bonus)
        sides = self.scenario.sides
        return specs.Block(
            name=entry.use,
            entry=self.place,
            kind=member(Kind, block.kind),
            dots=[],
            focus=block.full_focus,
            focus_reserve=tactics.focus_reserve,
            temporary=block.boxes.temporary,
            critical=block.boxes.critical,
            track=block.track,
            max_wounds=block.max_wounds,
            stress_boxes=block.stress_boxes,
            max_traumas=block.max_traumas,
            armor=block.armor,
            speed=block.speed,
            actions=block.actions,
            shield=block.shield.marks if block.shield else 0,
            shield_regrows=block.shield.regrows if block.shield else 0,
            shield_lets_through=sum({1 << Type[t.upper()] for t in block.shield.lets_through}) if block.shield else 0,
            has_saber=any(weapon.saber for weapon in self.abilities.weapons.values()),
            keeps_saber=any(weapon.saber and weapon.built_in for weapon in self.abilities.weapons.values()),
            weapons=[self.moves["attack", name] for name, weapon in self.weapons.items() if not weapon.condition],
            weapons_with_if=[self.aimed(_ATTACK, name, 0) for name, each in self.weapons.items() if each.condition],
            danger=self.danger(),
            initiative=self.pool(block.initiative, "initiative"),
            melee_defense=self.pool(melee, "defense", "defense"),
            ranged_defense=self.pool(ranged, "defense", "defense"),
            soak=self.pool(block.soak, "soak"),
            deflect=self.pool(block.deflect, "deflect", "deflect"),
            resist=self.pool(block.resist, "resist", "resist"),
            resolve=self.pool(block.resolve, "resolve"),
            recenter=self.pool("0", "recenter", difficulty=self.rules.recenter_difficulty),
            willpower=self.pool("willpower", "skill"),
            hero_points=block.hero_points,
            exertion=[],
            bonus=block.bonus or 0,
            buy_hits_if=self.formulas.pack(tactics.buy_hits_if),
            reroll_if=self.formulas.pack(tactics.reroll_if),
            exert_if=self.formulas.pack(tactics.exert_if if block.exertion else None),
            steps=steps,
            modifiers=modifiers,
            triggers=triggers,
            status=bits(Status, (status for power in self.passives.values() for status in power.status)),
            hooks=EVERY_ROLL if spends else _union([each.rolls for each in modifiers if not each.against]),
            hooks_against=_union([each.rolls for each in modifiers if each.against])
            | (1 << Purpose.ATTACK if entry.cover else 0),
            listens=_union([trigger.event for trigger in triggers]),
            zone=entry.zone,
            cover=entry.cover,
            arrives=NEVER if entry.arrives == "called" else entry.arrives,
            surprised=entry.surprised,
            hunted_by=sum(
                1 << at
                for at, (name, side) in enumerate(sides.items())
                if name != self.side and any(map(entry.answers_to, side.must_fell))
            ),
            protected=any(map(entry.answers_to, sides[self.side].must_protect)),
            pause=pack_pause(self.rules, before),
        )


_ATTACK, _AS_USUAL = Step.model_construct(do="attack"), Step.model_construct(do="as_usual")
# The two usual ways to pick an enemy, for which the rules have a short cut.
_GUESSES: dict[tuple[Prefer, ...], Prefer] = {
    (Prefer.IN_RANGE,): Prefer.RANDOM,
    (Prefer.IN_RANGE, Prefer.WEAKEST): Prefer.WEAKEST,
}
