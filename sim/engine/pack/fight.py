"""Packing a scenario or an adventure into the records that rules read."""

from collections import ChainMap, Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sim.engine.ledger import Campaign, Ledger, open_ledger
from sim.engine.pack.forecasts.groups import add_forecasts
from sim.engine.pack.formulas import FormulaPacker
from sim.engine.pack.moves import NO_MOVE, SharedParts
from sim.engine.pack.stat_block import BlockPacker
from sim.engine.pack.steps import NO_STEP, BlockCounts, CountedRule
from sim.engine.pack.switches import pack_rules
from sim.engine.pack.words import union
from sim.names import fold
from sim.rules.dice.luck import GOLDEN, mix
from sim.rules.dice.throws import TRIOS
from sim.rules.records import specs
from sim.rules.records.enums import (
    FARTHEST_ZONE,
    FIRST_SKILLSET,
    LONGEST_CHAIN,
    NEVER,
    PASSING_BY,
    Event,
    Initiative,
    Prefer,
)
from sim.rules.records.plans import Group, Idea, Plan, Reckoning, Sighting
from sim.rules.records.state import Fight, Fighter, Hold, Queue, Side, Terms
from sim.rules.tactics.shortlist import MOST_LOOKED_AT
from sim.scenario.model.scenario import Adventure, Encounter, Scenario, Subject, scenarios_in
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.usable import Possibilities
from sim.scenario.model.vocabulary import TAG

EVENTS_PER_BLOW = 12  # an upper bound on the events that one attack on one target sets off


class BlockColumns(NamedTuple):
    """A ledger keeps the counts of all stat blocks in one row. These are one stat block's columns of it."""

    start: int  # the first; one for each Count comes first
    copies: int  # the fighters that add to them
    lines: dict[CountedRule, int]  # the columns of its steps, triggers and modifiers, counted from `start`


class Layout(NamedTuple):
    """What the numbers of one fight's ledger stand for."""

    sides: tuple[str, ...]
    columns: dict[str, BlockColumns]  # by stat block
    seats: dict[str, int]  # the party proper: how many there are of each label, in the order of the ledger's seats


@dataclass
class Packed:
    campaign: Campaign
    layouts: list[Layout]
    terms: list[str]  # the names of the places in a fighter's dots


def pack(subject: Subject) -> Packed:
    formulas = FormulaPacker(dict(ChainMap(*(scenario.counters for scenario in scenarios_in(subject)))))
    befores = [None, *subject.encounters] if isinstance(subject, Adventure) else [None]
    packers = [
        FightPacker(scenario, formulas, before)
        for scenario, before in zip(scenarios_in(subject), befores, strict=False)
    ]
    ledgers: list[Ledger] = []
    for packer in packers:  # a second pass, since a fighter's dots need a place for every fight's Skillsets
        fight = packer.fight(ledgers[-1].fight.party.proper if ledgers else [])
        fight.has_sequel = packer is not packers[-1]
        add_forecasts(fight)
        counts = [block_counts.counts for block_counts in packer.counts_by_block.values()]
        ledgers.append(open_ledger(fight, counts, list(packer.seats.values())))
    return Packed(Campaign(ledgers), [packer.layout() for packer in packers], list(formulas.places))


class FightPacker:
    """Packs the stat blocks of one fight as it is made, and the rest in `fight`."""

    def __init__(self, scenario: Scenario, formulas: FormulaPacker, before: Encounter | None) -> None:
        self.scenario, self.before = scenario, before
        self.formulas = formulas
        self.counts_by_block: dict[str, BlockCounts] = {}
        fielded = [(name, entry) for name, side in scenario.sides.items() for entry in side.members]
        possible = Possibilities(scenario, is_fresh=not before)
        self.shared = SharedParts(scenario, formulas, [entry for _, entry in fielded], possible)
        self.groups: dict[object, Group] = {}
        self.seats: dict[str, list[Fighter]] = {}  # the party proper, by label
        self.resumed: list[Fighter] = []
        self.blocks: list[tuple[BlockPacker, specs.Block]] = []
        for number, (side, entry) in enumerate(fielded):
            if entry.count:
                block_counts = self.counts_by_block.setdefault(entry.use, BlockCounts())
                block_counts.copies += entry.count
                packer = BlockPacker(self.shared, side, number, block_counts)
                self.blocks.append((packer, packer.pack(before)))

    def layout(self) -> Layout:
        columns, start = {}, 0
        for name, block_counts in self.counts_by_block.items():
            columns[name] = BlockColumns(start, block_counts.copies, block_counts.lines)
            start += len(block_counts.counts)
        return Layout(tuple(self.scenario.sides), columns, {label: len(each) for label, each in self.seats.items()})

    def set_dots(self, model: StatBlock, block: specs.Block) -> None:
        places, tags = self.formulas.places, {TAG + fold(tag) for tag in model.tags}
        block.dots = [1 if name in tags else model.dots(name) for name in places]
        block.stand_ins = [places[model.stand_in(name)] for name in places] if model.counts_as else [*places.values()]
        if model.exertion:
            block.exertion = [0] * FIRST_SKILLSET + block.dots[FIRST_SKILLSET:]

    def group_key(self, packer: BlockPacker, block: specs.Block) -> object:
        """Entries of one stat block and side are one group, unless something picks one of them out by its id."""
        wishes = (each for preferences in self.shared.preferences.values() for each in preferences)
        named = (block.entry in each.entries for each in wishes if each.entries)
        ruled = (*map(packer.is_named_by, packer.rules.modifiers), *map(packer.is_named_by, packer.rules.triggers))
        called = packer.entry.label if block.arrives == NEVER else None
        role = block.hunted_by, block.protected, block.is_ally, block.is_runner
        return packer.side, block.name, role, called, *named, *ruled

    def fighters(self, sides: dict[str, Side]) -> list[Fighter]:
        found: list[Fighter] = []
        timers, holds = len(self.shared.timers.by_key), self.shared.timers.share_out_holds()
        crowds = Counter[str]()
        for entry in self.shared.entries:
            crowds[entry.label] += entry.count
        numbered = Counter[str]()
        for packer, block in self.blocks:
            self.set_dots(packer.block, block)
            side, entry, rules = sides[packer.side], packer.entry, pack_rules(packer.rules)
            listed_at = next(at for at, each in enumerate(self.scenario.sides[side.name].members) if each is entry)
            label = entry.label
            group = self.groups.setdefault(self.group_key(packer, block), Group(len(self.groups), side))
            first = len(found)
            for copy in range(entry.count):
                numbered[label] += 1
                fighter = Fighter(
                    name=f"{label} {numbered[label]}" if crowds[label] > 1 else label,
                    number=len(found),
                    identity=mix((side.number << 40 | listed_at << 20 | copy + 1) * GOLDEN) >> 2,
                    block=block,
                    rules=rules,
                    side=side,
                    group=group,
                    counts=packer.block_counts.counts,
                    dots=list(block.dots),
                    exertion=list(block.exertion),
                    uses=[0] * packer.uses,
                    round_uses=[0] * packer.uses,
                    due=[0] * timers,
                    holds=[Hold(NO_MOVE) for _ in range(holds)],
                )
                found.append(fighter)
            copies = found[first:]
            side.members += copies
            group.members += copies
            self.resumed += copies if packer.resumes(self.before) else []
            if not entry.ally:
                side.proper += copies
                if side.name == self.scenario.party:
                    self.seats.setdefault(label, []).extend(copies)
        return found

    def side(self, name: str, number: int) -> Side:
        model = self.scenario.sides[name]
        return Side(
            name=name,
            number=number,
            members=[],
            on_field=[],
            by_health=[],
            at_least=[],
            in_zone=[0] * (FARTHEST_ZONE + 1),
            ranked=False,
            hold_out=model.hold_out or NEVER,
            quarry=0,
            goal=model.must_reach.zone if model.must_reach else 0,
            goal_takes=model.runners_needed,
            runners=sum(entry.count for entry in model.runners),
        )

    def line_up(self, sides: list[Side]) -> None:
        for side in sides:
            side.foe = sides[1 - side.number] if len(sides) == 2 else side
            side.on_field, side.by_health = list(side.members), list(side.members)
            enemies = [(packer.entry.count, block) for packer, block in self.blocks if packer.side != side.name]
            side.ranked = any(step.guess == Prefer.WEAKEST for _, block in enemies for step in block.steps)
            side.at_least = [0] * (max(each.block.track for each in side.members) + 2 if side.ranked else 0)
            side.quarry = sum(count for count, block in enemies if block.hunted_by >> side.number & 1)

    @cached_property
    def heard(self) -> int:
        untils = (each.until for each in self.shared.timers.by_key.values())
        return union([*untils, *(block.listens for _, block in self.blocks)])

    def queue(self, fighters: int) -> Queue:
        """Big enough for the events of the widest action, even if its effects then reach every fighter."""
        strikes_back = any(trigger.attacks for _, block in self.blocks for trigger in block.triggers)
        blows = (self.shared.widest_action + fighters) * (LONGEST_CHAIN if strikes_back else 1)
        size = EVENTS_PER_BLOW * blows if self.heard else 0
        who, others, margins, hits, ones, depths = ([0] * size for _ in range(6))
        return Queue([Event.HIT] * size, who, others, [NO_MOVE] * size, margins, hits, ones, depths)

    def plan(self, anyone: Fighter) -> Plan:
        def sightings(count: int) -> list[Sighting]:
            return [Sighting(anyone, reckoned) for _ in range(count if is_needed else 0)]

        reckoned, is_needed = Reckoning(anyone.group), any(block.is_sensible for _, block in self.blocks)
        now, later, quick = (Idea(NO_STEP, anyone) for _ in range(3))
        return Plan(
            now, later, quick, sightings(len(self.groups)), sightings(MOST_LOOKED_AT), Sighting(anyone, reckoned)
        )

    def fight(self, veterans: list[Fighter]) -> Fight:
        scenario = self.scenario
        sides = {name: self.side(name, number) for number, name in enumerate(scenario.sides)}
        fighters = self.fighters(sides)
        self.line_up(list(sides.values()))
        sizes = [each.end_of_holds - each.first_hold for each in self.shared.timers.by_key.values() if each.then]
        return Fight(
            fighters=fighters,
            sides=list(sides.values()),
            party=sides[scenario.party],
            veterans=veterans,
            resumed=self.resumed,
            initiative=Initiative[scenario.rules.initiative.upper()],
            max_rounds=scenario.rules.max_rounds,
            lasting=list(self.shared.timers.by_key.values()),
            going_off=[Hold(NO_MOVE) for _ in range(max(sizes, default=0))],
            no_move=NO_MOVE,
            trios=TRIOS,
            order=list(fighters),
            ranks=[0] * len(fighters),
            candidates=list(fighters),
            stack=[0] * self.formulas.stack_size,
            groups=list(self.groups.values()),
            plan=self.plan(fighters[0]),
            terms=Terms(),
            queue=self.queue(len(fighters)),
            moves_matter=bool(self.heard & PASSING_BY) or any(side.goal_takes for side in sides.values()),
            heard=self.heard,
            upkeep=bool(veterans or self.resumed or self.shared.timers.by_key or self.formulas.counters)
            or any(each.uses or block.shield or block.surprised or block.arrives > 1 for each, block in self.blocks),
        )
