"""Packing a stat block's pools, weapons, powers and effects."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sim.engine.pack.effects import pack_changes, pack_lasting
from sim.engine.pack.formulas import FormulaPacker
from sim.engine.pack.revising import copied
from sim.engine.pack.timers import MOST_SOURCES, Timers, bare_timer
from sim.engine.pack.words import bits, member
from sim.rules.records import specs
from sim.rules.records.enums import (
    ANY_KIND,
    NO_SKILLSET,
    NO_TIMER,
    UNLIMITED,
    Against,
    Aim,
    Force,
    Kind,
    Purpose,
    Status,
    To,
    Type,
)
from sim.scenario.model.effects import Effect
from sim.scenario.model.formulas import parse_formula
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.model.usable import Abilities, Possibilities, hero_point_cost, kinds_affected
from sim.scenario.model.values import FORCE_STATS

_COMBAT_ROLLS = ("attack", "defense", "deflect")  # Wounds take dice from these, but never the last die
NO_POOL = specs.Pool("", False, Purpose.ATTACK, [], 0, 0, False, NO_SKILLSET, 0, 0, 0, 0)
NO_MOVE = specs.Move(
    name="",
    aim=Aim.ENEMY,
    type=Type.NONE,
    force=Force.NONE,
    pool=NO_POOL,
    damage=NO_POOL,
    against=Against.DEFENSE,
    range=0,
    shots=1,
    blast=1,
    pierce=0,
    min_damage=0,
    harms_stress=False,
    only=ANY_KIND,
    saber=False,
    held=False,
    effects=[],
    timer=NO_TIMER,
    plain=True,
    uses=UNLIMITED,
    use=0,
    quick=False,
    stat=0,
    dots=0,
    spends=0,
    dedicates=0,
    dedication=[],
    hero_points=0,
    sized_by_hits=False,
)


def entries_called(entries: list[Entry], names: Sequence[str]) -> list[int]:
    return [at for at, entry in enumerate(entries) if any(map(entry.answers_to, names))]


@dataclass
class SharedParts:
    """What one entry sees of its fight while it is packed, and what it adds to that."""

    scenario: Scenario
    formulas: FormulaPacker
    entries: list[Entry]  # of all sides
    possible: Possibilities
    timers: Timers
    preferences: dict[tuple[str, ...], list[specs.Preference]] = field(default_factory=dict)  # by `target`
    widest_action: int = 1  # the most targets that one action can strike
    called: dict[tuple[str, ...], list[int]] = field(default_factory=dict)  # the answers of `entries_called`

    def entries_called(self, names: list[str]) -> list[int]:
        return self.called.setdefault(tuple(names), entries_called(self.entries, names)) if names else []


class EffectSource(NamedTuple):
    """The weapon, power or trigger that an effect belongs to, and the defaults that it gives."""

    name: str
    to: str
    lasts: int | str | None = None
    sustained: bool = False
    force: Force = Force.NONE
    on_self: bool = False  # its target is always its user


class MovePacker:
    """For one entry of a side."""

    def __init__(self, shared: SharedParts, abilities: Abilities) -> None:
        self.shared, self.formulas = shared, shared.formulas
        self.abilities, self.block, self.rules = abilities, abilities.block, abilities.rules
        self.uses = 0
        self.pools: dict[tuple[str, str, int, int], specs.Pool] = {}  # most of its powers roll the same pool

    def next_use(self) -> int:
        """A new place in each fighter's `uses`, for a move or trigger whose uses are counted."""
        self.uses += 1
        return self.uses - 1

    def pool(self, text: str | None, purpose: str, name: str = "", difficulty: int | None = None) -> specs.Pool:
        """`name` is what a Specialty would list it under."""
        if text is None:
            return NO_POOL
        key = text, purpose, difficulty or self.rules.difficulty, self.block.specialty(name)
        if key not in self.pools:
            self.pools[key] = self._new_pool(*key)
        return self.pools[key]

    def _new_pool(self, text: str, purpose: str, difficulty: int, specialty: int) -> specs.Pool:
        block, rules, parsed = self.block, self.rules, self.block.rolled(text)
        exerted = next(filter(block.dots, parsed.skillsets), None) if block.exertion else None
        return specs.Pool(
            text=str(parsed),
            present=True,
            purpose=member(Purpose, purpose),
            terms=list(map(self.formulas.place_of, parsed.terms)),
            named=parsed.size(block.dots, cap=rules.pool_cap, focus=None) - parsed.flat,
            flat=parsed.flat,
            force=not set(parsed.terms).isdisjoint(FORCE_STATS),
            skillset=self.formulas.place_of(exerted) if exerted else NO_SKILLSET,
            difficulty=difficulty,
            specialty=specialty,
            wound_penalty=rules.wound_penalty if purpose in _COMBAT_ROLLS else 0,
            fewest=1 if purpose in _COMBAT_ROLLS else 0,
        )

    def effect(self, effect: Effect, origin: EffectSource) -> specs.Effect:
        blows, lasting, timers = [], [], self.shared.timers
        to = effect.to or origin.to
        sources = 0 if to == "self" or (to == "target" and origin.on_self) else 1
        sustained = origin.sustained if effect.sustained is None else effect.sustained
        if effect.damage is not None:
            blows.append(blow := copied(NO_MOVE))
            blow.name, blow.type, blow.force = origin.name, Type.ENERGY, origin.force
            blow.damage = self.pool(effect.damage, "damage")
        if effect.is_lasting:
            packed = pack_lasting(self.formulas, effect, origin.name, origin.lasts, sustained)
            lasting.append(timers.add((origin, effect.model_dump_json()), packed, sources))
        now = specs.Effect(
            to=member(To, to),
            of_move=origin.to == "target",
            changes=pack_changes(self.formulas, effect),
            clears=bits(Status, effect.clear),
            push=effect.push - effect.pull,
            blows=blows,
            lasting=lasting,
            brings=self.shared.entries_called(effect.bring),
        )
        if effect.after is None:
            return now
        fuse = bare_timer(origin.name, effect.after, sustained, [now])
        fuse.of_attack = origin.to == to == "target"
        fuse.charges_differ = _is_sized_by_hits(effect)
        fuse = timers.add(None, fuse, MOST_SOURCES if fuse.charges_differ else sources)  # no fuse is shared
        bearer = "target" if to in ("target", "zone") else "self"
        return specs.Effect(member(To, bearer), False, [], 0, 0, [], [fuse], [])

    def move(self, model: Weapon | Power, origin: EffectSource) -> specs.Move:
        """What weapons and powers have in common."""
        self.shared.widest_action = max(self.shared.widest_action, model.shots * model.blast)
        move = copied(NO_MOVE)
        move.name = origin.name
        move.type = member(Type, model.type or "none")
        move.damage = self.pool(model.damage, "damage")
        move.range = model.reach
        move.shots = model.shots
        move.blast = model.blast
        move.pierce = model.pierce
        move.min_damage = model.min_damage
        move.harms_stress = model.harms == "stress"
        move.only = bits(Kind, kinds_affected(model))
        move.effects = [self.effect(effect, origin) for effect in model.effect]
        move.uses = UNLIMITED if model.uses is None else model.uses
        move.plain = isinstance(model, Weapon) and model.uses is None  # there is nothing to pay or to count
        move.use = 0 if move.plain else self.next_use()
        return move

    def weapon(self, name: str, weapon: Weapon) -> specs.Move:
        move = self.move(weapon, EffectSource(name, "target"))
        move.pool = self.pool(weapon.attack, "attack", name, weapon.difficulty)
        move.saber = weapon.saber
        move.held = not weapon.built_in
        return move

    def power(self, name: str, power: Power, do: str) -> specs.Move:
        """`do` is `power`, `aspect` or the name of a maneuver."""
        is_maneuver, aim = do not in ("power", "aspect"), power.aimed_at
        force = member(Force, power.kind or "none")
        move = self.move(power, EffectSource(name, "target", power.lasts, not is_maneuver, force, aim == "self"))
        move.aim = member(Aim, aim)
        purpose = "attack" if aim == "enemy" else "skill" if is_maneuver else "power"
        move.pool = self.pool(power.rolls, purpose, name, power.difficulty)
        move.force = force
        move.against = member(Against, power.opposed_by)
        for stat, dots in power.dots.items():
            move.stat, move.dots = self.formulas.place_of(stat), dots
        move.quick, move.spends, move.dedicates = power.quick, power.spend, power.dedicate
        move.hero_points = hero_point_cost(power, is_aspect=do == "aspect")
        move.sized_by_hits = move.pool.present and any(map(_is_sized_by_hits, power.effect))

        on_target = [each for effect in move.effects if effect.to == To.TARGET for each in effect.lasting]
        if on_target and power.damage is None and not any(e.is_instant and not e.after for e in power.effect):
            move.timer = on_target[0].timer  # all that it does is to last, so it is wasted on one who has it already
        if power.dedicate:
            lasting = [each for effect in move.effects for each in effect.lasting]
            held = bare_timer(name, max(each.rounds for each in lasting), True, [])
            held.dedicates = power.dedicate
            held.until = lasting[0].until if aim == "self" else 0
            move.dedication = [self.shared.timers.add((name, held.rounds, held.until, held.dedicates), held, 0)]
        return move


def _is_sized_by_hits(effect: Effect) -> bool:
    amounts = (*effect.gain.values(), *effect.lose.values(), *effect.set.values())
    return any({"hits", "margin", "ones"} & set(parse_formula(text).names) for text in amounts if isinstance(text, str))
