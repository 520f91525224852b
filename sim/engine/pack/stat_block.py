"""Packing one entry of a side: its stat block, with the rules and triggers that reach it."""

from functools import cached_property

from sim.engine.pack.effects import pack_modifier
from sim.engine.pack.moves import EffectSource
from sim.engine.pack.steps import ATTACK, CountedRule, StepPacker
from sim.engine.pack.switches import RESET_BY, pack_pause
from sim.engine.pack.words import bits, member, union
from sim.names import fold
from sim.rules.records import specs
from sim.rules.records.enums import (
    EVERY_ROLL,
    NEVER,
    UNLIMITED,
    Event,
    Kind,
    Purpose,
    Spend,
    Status,
    Type,
)
from sim.scenario.model.default_tactics import best_punch
from sim.scenario.model.effects import Modifier, RuleModifier, RuleTrigger, Trigger
from sim.scenario.model.gear import Power
from sim.scenario.model.scenario import Encounter, Start

HOUSE_RULE = "house rule"
FRESH = Start.model_construct()


class BlockPacker(StepPacker):
    @cached_property
    def passives(self) -> dict[str, Power]:
        return {name: p for name, p in self.abilities.powers.items() if p.is_passive and self.block.has_dots_for(p)}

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
        moves = self.any_weapon if trigger.free_attack else ()
        count = self.block_counts.place_of(CountedRule("trigger", name, written, (source, at), moves))
        if not self.possible.can_hold(self.abilities, trigger.condition):
            return []
        attacks = self.free_attacks(trigger.free_attack) if trigger.free_attack else []
        if trigger.free_attack and not attacks:
            return []
        origin = EffectSource(name, "self", sustained=not written and trigger.when != ["falls"])
        effects = [self.effect(effect, origin) for effect in (trigger, *trigger.also)]
        pool = self.pool(trigger.roll, "skill" if written else "power", source)
        condition = self.formulas.condition(trigger.condition)
        limits = (1 if trigger.once else trigger.times or UNLIMITED, trigger.per_round or UNLIMITED)
        places = (self.next_use(), count)
        return [
            specs.Trigger(
                name, member(Event, event), condition, pool, effects, *limits, *places, attacks, trigger.take_hit
            )
            for event in dict.fromkeys(trigger.when)
        ]

    def danger(self) -> int:
        """How hard it hits in a turn, with the best of the weapons and powers that its steps could use."""
        powers = (self.abilities.powers[name] for do, name in self.moves if do == "power")
        return self.block.actions * best_punch(self.block, (*self.weapons.values(), *powers))

    def resumes(self, before: Encounter | None) -> bool:
        """Whether its `start` holds. After an adventure's first fight, the party proper comes as it is."""
        is_veteran = before and self.side == self.scenario.party and not self.entry.ally
        return bool(self.entry.start) and not is_veteran

    def start(self, before: Encounter | None) -> specs.Start:
        start = self.entry.start if self.entry.start and self.resumes(before) else FRESH
        focus = self.block.full_focus if start.focus is None else start.focus
        hero_points = self.block.hero_points if start.hero_points is None else start.hero_points
        return specs.Start(start.marks, start.wounds, start.stress, start.traumas, focus, hero_points)

    def counters(self, before: Encounter | None) -> list[specs.Counter]:
        found, start = [], self.entry.start or FRESH
        for name, counter in self.formulas.counters.items():
            each_round = counter.resets == "round"
            count = -1 if each_round else self.block_counts.place_of(CountedRule("counter", name, False, (name, 0)))
            is_carried = before is not None and counter.resets not in RESET_BY[before.then]
            term = self.formulas.place_of(name)
            found.append(specs.Counter(term, start.counters.get(name, 0), each_round, is_carried, count))
        return found

    def pack(self, before: Encounter | None) -> specs.Block:
        block, entry, tactics = self.block, self.entry, self.block.tactics
        modifiers, triggers, steps = self.modifiers(), self.triggers(), self.steps()
        melee, ranged = block.defenses
        spends = bool(block.hero_points or block.exertion or block.bonus)
        sides = self.scenario.sides
        for name in filter(block.skillsets.__contains__, block.counts_as):
            self.formulas.place_of(name)  # a condition or an effect may need it to stand in
        return specs.Block(
            name=entry.use,
            entry=self.place,
            kind=member(Kind, block.kind),
            dots=[],
            stand_ins=[],
            counters=self.counters(before),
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
            weapons=[self.move_for("attack", name) for name, weapon in self.weapons.items() if not weapon.condition],
            weapons_with_if=[self.aimed(ATTACK, name, 0) for name, each in self.weapons.items() if each.condition],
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
            buy_hits_if=self.formulas.condition(tactics.buy_hits_if),
            reroll_if=self.formulas.condition(tactics.reroll_if),
            exert_if=self.formulas.condition(tactics.exert_if if block.exertion else None),
            is_sensible=self.is_sensible,
            judges=sum(each for each in Spend if self.leaves_open(each.name.lower())),
            steps=steps,
            modifiers=modifiers,
            triggers=triggers,
            status=bits(Status, (status for power in self.passives.values() for status in power.status)),
            hooks=EVERY_ROLL if spends else union([each.rolls for each in modifiers if not each.against]),
            hooks_against=union([each.rolls for each in modifiers if each.against])
            | (1 << Purpose.ATTACK if entry.cover else 0),
            listens=union([trigger.event for trigger in triggers]),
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
            is_ally=entry.ally,
            is_runner=self.is_runner,
            start=self.start(before),
            pause=pack_pause(self.rules, before),
        )
