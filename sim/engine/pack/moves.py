"""Packing a stat block's pools, weapons, powers and effects."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sim.engine.pack.grammar import Grammar, bits, pack_timer
from sim.rules.records import specs
from sim.rules.records.enums import ANY_KIND, NEVER, Against, Aim, Force, Kind, Purpose, Status, To, Type
from sim.scenario.model.effects import Effect
from sim.scenario.model.formulas import parse_formula
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.pools import parse_pool
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.usable import Bounds
from sim.scenario.model.values import FORCE_STATS

MOST_SOURCES = 20  # of one effect on one bearer, that are told apart

_HAMPERED = (Purpose.ATTACK, Purpose.DEFENSE, Purpose.DEFLECT)  # by Wounds, and never below one die
NO_POOL = specs.Pool("", False, 0, [], 0, 0, False, -1, 0, 0, 0, 0)
NO_MOVE = specs.Move(
    name="",
    aim=Aim.ENEMY.value,
    type=Type.NONE.value,
    force=Force.NONE.value,
    pool=NO_POOL,
    damage=NO_POOL,
    against=Against.DEFENSE.value,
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
    timer=-1,
    plain=True,
    uses=NEVER,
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


@dataclass
class Stage:
    """What the stat blocks of one fight share while they are packed."""

    scenario: Scenario
    grammar: Grammar
    entries: list[Entry]
    bounds: Bounds
    lasting: dict[object, specs.Lasting] = field(default_factory=dict)
    sources: Counter[specs.Lasting] = field(default_factory=Counter)  # how many could start each on one bearer
    widest_action: int = 1  # the most targets that one action can strike

    def entries_called(self, names: list[str]) -> list[int]:
        return [at for at, entry in enumerate(self.entries) if any(map(entry.answers_to, names))]

    def timed(self, key: object, lasting: specs.Lasting, sources: int) -> specs.Lasting:
        """Give a lasting effect its timer. The same effect from two sources shares one."""
        lasting.timer = len(self.lasting)
        lasting = self.lasting.setdefault(key, lasting)
        self.sources[lasting] += sources
        return lasting

    def share_out_holds(self) -> int:
        """Give a stretch of every fighter's holds to each effect whose sources matter. Return their number."""
        holds = 0
        for lasting in self.lasting.values():
            lasting.first_hold = holds
            if lasting.sustained or lasting.then:
                holds += max(1, min(MOST_SOURCES, self.sources[lasting]))
            lasting.end_of_holds = holds
        return holds


class EffectSource(NamedTuple):
    """The weapon, power or trigger that an effect belongs to, and the defaults that it gives."""

    name: str
    to: str
    lasts: int | str | None = None
    sustained: bool = False
    force: int = Force.NONE.value
    on_self: bool = False  # its target is always its user


class MovePacker:
    def __init__(self, stage: Stage, block: StatBlock, rules: Rules, copies: int) -> None:
        self.stage = stage
        self.grammar = stage.grammar
        self.block = block
        self.rules = rules
        self.copies = copies
        self.uses = 0

    def next_use(self) -> int:
        self.uses += 1
        return self.uses - 1

    def pool(self, text: str | None, purpose: Purpose, name: str = "", difficulty: int | None = None) -> specs.Pool:
        """`name` is what a Specialty would list it under."""
        if text is None:
            return NO_POOL
        block, parsed = self.block, parse_pool(text)
        exerted = [name for name in parsed.skillsets if block.exertion and block.dots(name)]
        return specs.Pool(
            text=text,
            present=True,
            purpose=purpose.value,
            terms=[self.grammar.term(term) for term in parsed.terms],
            named=min(self.rules.pool_cap, sum(map(block.dots, parsed.terms))),
            flat=parsed.flat,
            force=any(term in FORCE_STATS for term in parsed.terms),
            skillset=self.grammar.term(exerted[0]) if exerted else -1,
            difficulty=difficulty or self.rules.difficulty,
            specialty=block.specialties.get(name, 0),
            wound_penalty=self.rules.wound_penalty if purpose in _HAMPERED else 0,
            fewest=1 if purpose in _HAMPERED else 0,
        )

    def effect(self, effect: Effect, origin: EffectSource) -> specs.Effect:
        blows, lasting = [], []
        to = To[(effect.to or origin.to).upper()]
        sources = 0 if to == To.SELF or (to == To.TARGET and origin.on_self) else self.copies
        if effect.damage is not None:
            damage = self.pool(effect.damage, Purpose.DAMAGE)
            blows.append(replace(NO_MOVE, name=origin.name, type=Type.ENERGY.value, force=origin.force, damage=damage))
        if effect.is_lasting:
            packed = self.grammar.lasting(effect, origin.name, origin.lasts, origin.sustained)
            lasting.append(self.stage.timed((origin, effect.model_dump_json()), packed, sources))
        now = specs.Effect(
            to=to.value,
            of_move=origin.to == "target",
            changes=self.grammar.changes(effect),
            clears=bits(Status, effect.clear),
            push=effect.push - effect.pull,
            blows=blows,
            lasting=lasting,
            brings=self.stage.entries_called(effect.bring),
        )
        if effect.after is None:
            return now
        sustained = origin.sustained if effect.sustained is None else effect.sustained
        fuse = pack_timer(origin.name, effect.after, sustained, [now])
        fuse.charges_differ = _is_sized_by_hits(effect)
        fuse = self.stage.timed(object(), fuse, MOST_SOURCES if fuse.charges_differ else sources)
        return specs.Effect(
            (To.TARGET if to in (To.TARGET, To.ZONE) else To.SELF).value, False, [], 0, 0, [], [fuse], []
        )

    def move(self, name: str, move: Weapon | Power, origin: EffectSource) -> specs.Move:
        """What weapons and powers have in common."""
        self.stage.widest_action = max(self.stage.widest_action, move.shots * move.blast)
        plain = isinstance(move, Weapon) and move.uses is None
        return replace(
            NO_MOVE,
            name=name,
            type=Type[(move.type or "none").upper()].value,
            damage=self.pool(move.damage, Purpose.DAMAGE),
            range=move.reach,
            shots=move.shots,
            blast=move.blast,
            pierce=move.pierce,
            min_damage=move.min_damage,
            harms_stress=move.harms == "stress",
            only=Kind[move.only.upper()].value if move.only else ANY_KIND,
            effects=[self.effect(effect, origin) for effect in move.effect],
            plain=plain,
            uses=NEVER if move.uses is None else move.uses,
            use=0 if plain else self.next_use(),
        )

    def weapon(self, name: str, weapon: Weapon) -> specs.Move:
        move = self.move(name, weapon, EffectSource(name, "target"))
        move.pool = self.pool(weapon.attack, Purpose.ATTACK, name, weapon.difficulty)
        move.saber = weapon.saber
        move.held = not weapon.built_in
        if move.harms_stress:
            move.only &= Kind.LIVING
        return move

    def power(self, name: str, power: Power, do: str) -> specs.Move:
        """`do` is `power`, `aspect` or the name of a maneuver."""
        is_maneuver = do not in ("power", "aspect")
        force = Force[(power.kind or "none").upper()].value
        move = self.move(
            name, power, EffectSource(name, "target", power.lasts, not is_maneuver, force, power.aimed_at == "self")
        )
        move.aim = Aim[power.aimed_at.upper()].value
        purpose = Purpose.ATTACK if move.aim == Aim.ENEMY else Purpose.SKILL if is_maneuver else Purpose.POWER
        move.pool = self.pool(power.rolls, purpose, name, power.difficulty)
        move.force = force
        against = power.against or ("defense" if power.type else "resolve" if power.kind == "mind" else "nothing")
        move.against = Against[against.upper()].value
        if move.harms_stress or power.kind == "mind":
            move.only &= Kind.LIVING
        for stat, dots in power.dots.items():
            move.stat, move.dots = self.grammar.term(stat), dots
        move.quick, move.spends, move.dedicates = power.quick, power.spend, power.dedicate
        move.hero_points = int(do == "aspect") if power.hero_points is None else power.hero_points
        move.sized_by_hits = move.pool.present and any(map(_is_sized_by_hits, power.effect))

        lasting = [each for effect in move.effects for each in effect.lasting]
        on_target = [each for effect in move.effects if effect.to == To.TARGET for each in effect.lasting]
        if on_target and power.damage is None and not any(e.is_instant and not e.after for e in power.effect):
            move.timer = on_target[0].timer
        if power.dedicate:
            held = pack_timer(name, max(each.rounds for each in lasting), True, [])
            held.dedicates = power.dedicate
            held.until = lasting[0].until if move.aim == Aim.SELF else 0
            move.dedication = [self.stage.timed((name, held.rounds, held.until, held.dedicates), held, 0)]
        return move


def _is_sized_by_hits(effect: Effect) -> bool:
    amounts = (*effect.gain.values(), *effect.lose.values(), *effect.set.values())
    return any({"hits", "margin", "ones"} & set(parse_formula(text).names) for text in amounts if isinstance(text, str))
