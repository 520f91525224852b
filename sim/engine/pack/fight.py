"""Packing a scenario or an adventure into the records that rules read."""

from collections import ChainMap, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sim.engine.ledger import Campaign, Ledger, open_ledger
from sim.engine.pack.forecasts.groups import add_forecasts
from sim.engine.pack.kits import Kit, Numbering, Outfitter, Slot, fitted
from sim.engine.pack.moves import NO_MOVE
from sim.engine.pack.steps import NO_STEP, CountedRule
from sim.engine.pack.timers import share_out_holds
from sim.engine.pack.words import union
from sim.memo import Fixed
from sim.rules.combat.bands import SMALLEST_CROWD, WORD
from sim.rules.dice.luck import GOLDEN, mix
from sim.rules.dice.throws import TRIOS
from sim.rules.records import specs
from sim.rules.records.enums import (
    FARTHEST_ZONE,
    LONGEST_CHAIN,
    NEVER,
    PASSING_BY,
    Event,
    Initiative,
)
from sim.rules.records.plans import Group, Idea, Plan, Reckoning, Sighting
from sim.rules.records.state import Band, Fight, Fighter, Hold, Queue, Side, Terms
from sim.rules.tactics.shortlist import MOST_LOOKED_AT
from sim.scenario.model.scenario import Adventure, Entry, Subject, scenarios_in

EVENTS_PER_BLOW = 12  # an upper bound on the events that one attack on one target sets off
_TRIOS = Fixed(TRIOS)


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
    scenarios, places, packers = scenarios_in(subject), Numbering().places, []
    counters = dict(ChainMap(*(scenario.counters for scenario in scenarios)))
    befores = [None, *subject.encounters] if isinstance(subject, Adventure) else [None]
    for scenario, before in zip(scenarios, befores, strict=False):
        packers.append(FightPacker(Outfitter(scenario, counters, before), places))
        places = packers[-1].numbering.places
    ledgers: list[Ledger] = []
    for packer in packers:  # a second pass, since a fighter's dots need a place for every fight's Skillsets
        fight = packer.fight(places, ledgers[-1].fight.party.proper if ledgers else [])
        fight.has_sequel = packer is not packers[-1]
        add_forecasts(fight, packer.kits)
        ledgers.append(open_ledger(fight, list(packer.counts.values()), list(packer.seats.values())))
    return Packed(Campaign(ledgers), [packer.layout() for packer in packers], list(places))


class Fielded(NamedTuple):
    """An entry that has anyone in it."""

    slot: Slot
    entry: Entry
    listed_at: int  # in its side
    kit: Kit


@lru_cache(maxsize=4096)
def _identity(side: int, entry: int, copy: int) -> int:
    return mix((side << 40 | entry << 20 | copy + 1) * GOLDEN) >> 2


class FightPacker:
    """Packs the stat blocks of one fight as it is made, and the rest in `fight`."""

    def __init__(self, outfitter: Outfitter, places: tuple[str, ...]) -> None:
        """`places` are those in a fighter's dots that earlier fights have taken."""
        self.outfitter, self.scenario, self.numbering = outfitter, outfitter.scenario, Numbering(places)
        self.fielded: list[Fielded] = []
        self.latest: dict[str, Kit] = {}  # by stat block
        listed = ((name, *each) for name, side in self.scenario.sides.items() for each in enumerate(side.members))
        for place, (side, listed_at, entry) in enumerate(listed):
            if entry.count:
                slot = Slot(side, place, self.numbering, self.latest.get(entry.use))
                kit = self.latest[entry.use] = outfitter.kit(slot)
                self.fielded.append(Fielded(slot, entry, listed_at, kit))
                self.numbering = kit.numbering
        self.kits = [each.kit for each in self.fielded]
        self.singled_out = set(map(frozenset, (entries for kit in self.kits for entries in kit.singles_out)))
        self.holds = share_out_holds((each.kit.timers, each.entry.count) for each in self.fielded)
        self.counts = {name: list(kit.counts.counts) for name, kit in self.latest.items()}
        self.groups: dict[object, Group] = {}
        self.seats: dict[str, list[Fighter]] = {}  # the party proper, by label
        self.resumed: list[Fighter] = []
        self.lasting: dict[int, specs.Lasting] = {}  # by timer

    def layout(self) -> Layout:
        columns, start = {}, 0
        for name, kit in self.latest.items():
            copies = sum(each.entry.count for each in self.fielded if each.entry.use == name)
            columns[name] = BlockColumns(start, copies, kit.counts.lines)
            start += len(kit.counts.counts)
        return Layout(tuple(self.scenario.sides), columns, {label: len(each) for label, each in self.seats.items()})

    def group_key(self, fielded: Fielded) -> object:
        """Entries of one stat block and side are one group, unless something picks one of them out by its id."""
        block = fielded.kit.block
        named = [block.entry in entries for entries in self.singled_out]
        called = fielded.entry.label if block.arrives == NEVER else None
        role = block.hunted_by, block.protected, block.is_ally, block.is_runner
        return fielded.slot.side, block.name, role, called, *named, *fielded.kit.ruled

    def fighters(self, sides: dict[str, Side], places: tuple[str, ...]) -> list[Fighter]:
        found: list[Fighter] = []
        timers, holds = len(self.numbering.timers), sum(map(len, self.holds.values()))
        crowds, numbered = defaultdict[str, int](int), defaultdict[str, int](int)
        for each in self.fielded:
            crowds[each.entry.label] += each.entry.count
        for fielded in self.fielded:
            slot, entry, listed_at, kit = fielded
            block, lasting = fitted(kit, places, self.holds)
            for one in lasting:
                self.lasting.setdefault(one.timer, one)
            side, label, counts = sides[slot.side], entry.label, self.counts[entry.use]
            group = self.groups.setdefault(self.group_key(fielded), Group(len(self.groups), side))
            first = len(found)
            for copy in range(entry.count):
                numbered[label] += 1
                fighter = Fighter(
                    name=f"{label} {numbered[label]}" if crowds[label] > 1 else label,
                    number=len(found),
                    identity=_identity(side.number, listed_at, copy),
                    block=block,
                    rules=kit.rules,
                    side=side,
                    group=group,
                    counts=counts,
                    dots=list(block.dots),
                    exertion=list(block.exertion),
                    uses=[0] * kit.uses,
                    round_uses=[0] * kit.uses,
                    due=[0] * timers,
                    holds=[Hold(NO_MOVE) for _ in range(holds)],
                )
                found.append(fighter)
            copies = found[first:]
            side.members += copies
            group.members += copies
            self.resumed += copies if kit.resumes else []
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
            enemies = [(each.entry.count, each.kit) for each in self.fielded if each.slot.side != side.name]
            side.ranked = any(kit.seeks_weakest for _, kit in enemies)
            side.at_least = [0] * (max(each.block.track for each in side.members) + 2 if side.ranked else 0)
            side.quarry = sum(count for count, kit in enemies if kit.block.hunted_by >> side.number & 1)
            crowd = sum(count for count, _ in enemies)
            side.faces_crowd = crowd >= max(SMALLEST_CROWD, len(enemies) ** 2)  # many entries make too many bands
        for side in sides:
            if any(other.faces_crowd for other in sides if other is not side):
                side.bands = [Band([0] * (len(side.members) // WORD + 1)) for _ in side.members]

    def queue(self, fighters: int, heard: int) -> Queue:
        """Big enough for the events of the widest action, even if its effects then reach every fighter."""
        strikes_back = any(trigger.attacks for kit in self.kits for trigger in kit.block.triggers)
        blows = (max(kit.widest_action for kit in self.kits) + fighters) * (LONGEST_CHAIN if strikes_back else 1)
        size = EVENTS_PER_BLOW * blows if heard else 0
        who, others, margins, hits, ones, depths = ([0] * size for _ in range(6))
        return Queue([Event.HIT] * size, who, others, [NO_MOVE] * size, margins, hits, ones, depths)

    def plan(self, anyone: Fighter) -> Plan:
        def sightings(count: int) -> list[Sighting]:
            return [Sighting(anyone, reckoned) for _ in range(count if is_needed else 0)]

        reckoned, is_needed = Reckoning(anyone.group), any(kit.block.is_sensible for kit in self.kits)
        now, later, quick = (Idea(NO_STEP, anyone) for _ in range(3))
        return Plan(
            now, later, quick, sightings(len(self.groups)), sightings(MOST_LOOKED_AT), Sighting(anyone, reckoned)
        )

    def fight(self, places: tuple[str, ...], veterans: list[Fighter]) -> Fight:
        scenario = self.scenario
        sides = {name: self.side(name, number) for number, name in enumerate(scenario.sides)}
        fighters = self.fighters(sides, places)
        self.line_up(list(sides.values()))
        lasting = [self.lasting[timer] for timer in range(len(self.lasting))]
        sizes = [each.end_of_holds - each.first_hold for each in lasting if each.then]
        heard = union([each.until for each in lasting] + [kit.block.listens for kit in self.kits])
        return Fight(
            fighters=fighters,
            sides=list(sides.values()),
            party=sides[scenario.party],
            veterans=veterans,
            resumed=self.resumed,
            initiative=Initiative[scenario.rules.initiative.upper()],
            max_rounds=scenario.rules.max_rounds,
            lasting=lasting,
            going_off=[Hold(NO_MOVE) for _ in range(max(sizes, default=0))],
            no_move=NO_MOVE,
            trios=_TRIOS,
            order=list(fighters),
            ranks=[0] * len(fighters),
            candidates=list(fighters),
            stack=[0] * max(kit.stack_size for kit in self.kits),
            groups=list(self.groups.values()),
            plan=self.plan(fighters[0]),
            terms=Terms(),
            queue=self.queue(len(fighters), heard),
            moves_matter=bool(heard & PASSING_BY) or any(side.goal_takes for side in sides.values()),
            heard=heard,
            upkeep=bool(veterans or self.resumed or lasting or self.outfitter.counters)
            or any(kit.uses or kit.block.shield or kit.block.surprised or kit.block.arrives > 1 for kit in self.kits),
        )
