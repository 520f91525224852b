"""Packing an entry only if no earlier fight had one just like it.

Whatever a `BlockPacker` reads must be in the key that `Outfitter.kit` makes, or among the questions that it asks again.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from sim.engine.pack.formulas import FormulaPacker
from sim.engine.pack.moves import SharedParts
from sim.engine.pack.revising import copied, revised
from sim.engine.pack.stat_block import BlockPacker
from sim.engine.pack.steps import BlockCounts
from sim.engine.pack.switches import pack_rules
from sim.engine.pack.timers import Timers
from sim.memo import Memo
from sim.names import fold
from sim.rules.records import specs
from sim.rules.records.enums import FIRST_SKILLSET, Prefer
from sim.scenario.model.counters import Counter
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.possible_conditions import can_hold_among
from sim.scenario.model.scenario import Encounter, Scenario
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.usable import Abilities, Possibilities, Question
from sim.scenario.model.values import Model
from sim.scenario.model.vocabulary import TAG

MOST_VERSIONS = 4  # of one entry, that differ in the answers to its questions


class Numbering(NamedTuple):
    """What has been given a number so far, in order."""

    places: tuple[str, ...] = tuple(FormulaPacker({}).places)  # in a fighter's dots
    timers: tuple[Hashable, ...] = ()


class Slot(NamedTuple):
    """Where an entry comes in a fight."""

    side: str
    place: int  # among all the entries
    numbering: Numbering
    twin: "Kit | None"  # the last entry of its stat block, whose counts it shares


@dataclass(frozen=True, eq=False)
class Kit:
    """One entry, packed for any number of copies. Fights share it, so nothing in it may change."""

    abilities: Abilities
    is_party: bool
    counters: str  # the house rules', as text
    moves: dict[tuple[str, str], Weapon | Power]  # by `do` and name, in the order of their numbers
    block: specs.Block  # still to be `fitted`
    rules: specs.Rules
    numbering: Numbering  # with its own added
    timers: Timers
    counts: BlockCounts
    uses: int
    stack_size: int
    widest_action: int
    resumes: bool
    seeks_weakest: bool
    ruled: tuple[bool, ...]  # which of the house rules take it in
    singles_out: list[list[int]]  # the entries that its tactics name
    called: dict[tuple[str, ...], list[int]]  # with `asked`, the questions whose answers it went by
    asked: dict[Question, bool]


_KITS = Memo[tuple[Kit, ...]](512)
_FITTED = Memo[tuple[specs.Block, list[specs.Lasting]]](512)


def _all_but(model: Model, key: str) -> list[object]:
    return [value for name, value in vars(model).items() if name != key]


class Outfitter:
    """Finds or makes the kits of one fight."""

    def __init__(self, scenario: Scenario, counters: dict[str, Counter], before: Encounter | None) -> None:
        self.scenario, self.counters, self.before = scenario, counters, before
        self.entries = [entry for side in scenario.sides.values() for entry in side.members]
        self.possible = Possibilities(scenario, is_fresh=not before)
        sides = {name: _all_but(side, "members") for name, side in scenario.sides.items()}
        self.setting = repr((sides, counters, before and _all_but(before, "scenario"))), self.possible.grounds
        self.runners = {
            name: tuple((self.possible.abilities[name, each.use], each.count) for each in side.runners)
            for name, side in scenario.sides.items()
        }
        self.called: dict[tuple[str, ...], list[int]] = {}

    def answering_to(self, names: tuple[str, ...]) -> list[int]:
        if names not in self.called:
            self.called[names] = [at for at, entry in enumerate(self.entries) if any(map(entry.answers_to, names))]
        return self.called[names]

    def kit(self, slot: Slot) -> Kit:
        entry = self.entries[slot.place]
        own = self.possible.abilities[slot.side, entry.use], repr(_all_but(entry, "count"))
        key = self.setting, self.runners[slot.side], slot, own
        versions = _KITS.get(key, ())
        kit = next(filter(self._suits, versions), None)
        return kit or _KITS.keep(key, (self._new_kit(slot), *versions)[:MOST_VERSIONS])[0]

    def _suits(self, kit: Kit) -> bool:
        size = self.possible.size
        return all(self.answering_to(names) == found for names, found in kit.called.items()) and all(
            can_hold_among(condition, known, size) == answer for (condition, known), answer in kit.asked.items()
        )

    def packed(self, slot: Slot) -> tuple[BlockPacker, specs.Block]:
        """From scratch."""
        formulas, counts = FormulaPacker(self.counters), slot.twin.counts if slot.twin else BlockCounts()
        for name in slot.numbering.places:
            formulas.place_of(name)
        timers = Timers(slot.numbering.timers)
        shared = SharedParts(self.scenario, formulas, self.entries, self.answering_to, self.possible, timers)
        counts = copied(counts, counts=list(counts.counts), lines=dict(counts.lines))
        packer = BlockPacker(shared, slot.side, slot.place, counts)
        return packer, packer.pack(self.before)

    def _new_kit(self, slot: Slot) -> Kit:
        self.possible.asked.clear()
        packer, block = self.packed(slot)
        shared, rules = packer.shared, packer.rules
        return Kit(
            abilities=packer.abilities,
            is_party=slot.side == self.scenario.party,
            counters=repr(self.counters),
            moves={key: packer.move_named(*key) for key in packer.moves},
            block=block,
            rules=pack_rules(rules),
            numbering=Numbering(tuple(shared.formulas.places), tuple(shared.timers.numbers)),
            timers=shared.timers,
            counts=packer.block_counts,
            uses=packer.uses,
            stack_size=shared.formulas.stack_size,
            widest_action=shared.widest_action,
            resumes=packer.resumes(self.before),
            seeks_weakest=any(step.guess == Prefer.WEAKEST for step in block.steps),
            ruled=(*map(packer.is_named_by, rules.modifiers), *map(packer.is_named_by, rules.triggers)),
            singles_out=[each.entries for wishes in shared.preferences.values() for each in wishes if each.entries],
            called=shared.called,
            asked=dict(self.possible.asked),
        )


def _dots(model: StatBlock, places: tuple[str, ...]) -> dict[str, list[int]]:
    tags = {TAG + fold(tag) for tag in model.tags}
    dots = [1 if name in tags else model.dots(name) for name in places]
    stand_ins = map(places.index, map(model.stand_in, places)) if model.counts_as else range(len(places))
    exertion = [0] * FIRST_SKILLSET + dots[FIRST_SKILLSET:] if model.exertion else []
    return {"dots": dots, "stand_ins": list(stand_ins), "exertion": exertion}


def fitted(kit: Kit, places: tuple[str, ...], holds: dict[int, range]) -> tuple[specs.Block, list[specs.Lasting]]:
    """Its block and its lasting effects, with what is known only once every entry is packed."""
    key = kit, places, *map(holds.__getitem__, kit.timers.sources)
    if found := _FITTED.get(key):
        return found
    own = kit.timers.own
    ranges = {own[at]: {"first_hold": holds[at].start, "end_of_holds": holds[at].stop} for at in kit.timers.sources}
    parts: list[Any] = [kit.block, *own.values()]
    block, *lasting = revised(parts, ranges)
    return _FITTED.keep(key, (copied(block, **_dots(kit.abilities.block, places)), lasting))
