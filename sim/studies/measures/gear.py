"""A fight in which someone goes without a weapon, a power or an Aspect, and how much use that thing saw."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from sim.engine.pack.steps import CountedRule
from sim.engine.tally import Figure, Totals
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.scenario.model.stat_block import CARRIED, OwnPower, OwnWeapon, StatBlock
from sim.studies.common.results import Estimate

Use = Literal["used", "passive", "never used"]

# Names are compared without the spaces at their ends, so tactics and objectives still find one who is renamed so.
_TWIN = " "


class Thing(NamedTuple):
    """Something that a stat block carries."""

    block: str
    in_party: bool
    do: str  # the step that uses it: attack, power or aspect
    name: str

    @property
    def owner(self) -> str:
        return self.block.removesuffix(_TWIN)


def _each_fight(subject: Subject, change: Callable[[Scenario], Scenario]) -> Subject:
    if isinstance(subject, Scenario):
        return change(subject)
    encounters = [each.model_copy(update={"scenario": change(each.scenario)}) for each in subject.encounters]
    return subject.model_copy(update={"encounters": encounters})


def _fielded(subject: Subject) -> Iterator[tuple[Scenario, str, bool]]:
    for fight in scenarios_in(subject):
        for name, side in fight.sides.items():
            yield from ((fight, entry.use, name == fight.party) for entry in side.members if entry.count)


def with_sides_apart(subject: Subject) -> Subject:
    """The same fights, in which the enemy has its own copy of any stat block that the party has too."""
    ours = {name for _, name, in_party in _fielded(subject) if in_party}

    def apart(fight: Scenario) -> Scenario:
        sides = dict(fight.sides)
        twins: dict[str, StatBlock] = {}
        for name in fight.sides.keys() - {fight.party}:
            members = sides[name].members
            renamed = [e.model_copy(update={"use": e.use + _TWIN}) if e.use in ours else e for e in members]
            twins |= {each.use + _TWIN: fight.combatants[each.use] for each in members if each.use in ours}
            sides[name] = sides[name].model_copy(update={"members": renamed})
        return fight.model_copy(update={"sides": sides, "combatants": fight.combatants | twins}) if twins else fight

    return _each_fight(subject, apart)


def things_in(subject: Subject) -> dict[Thing, Weapon | Power]:
    return {
        Thing(block, in_party, do, name): move
        for fight, block, in_party in _fielded(subject)
        for do, section in CARRIED.items()
        for name, move in fight.carried_by(fight.combatants[block])[section].items()
    }


def _made_useless(name: str, move: Weapon | Power) -> OwnWeapon | OwnPower:
    is_weapon = isinstance(move, Weapon)
    always_on: dict[str, Any] = {"saber": False} if is_weapon else {"modifiers": [], "triggers": [], "status": []}
    own: dict[str, Any] = dict(move) | always_on | {"use": name, "uses": 0}
    return (OwnWeapon if is_weapon else OwnPower).model_construct(**own)


def going_without(subject: Subject, thing: Thing) -> Subject:
    """Its owner keeps a copy that does nothing. So the steps that name it are passed over, and the rest stay as they
    are, as do `powers: all`, the others who carry it, and the stat blocks that extend its owner.
    """
    section = CARRIED[thing.do]

    def without(fight: Scenario) -> Scenario:
        block = fight.combatants.get(thing.block)
        if block is None or (move := fight.carried_by(block)[section].get(thing.name)) is None:
            return fight
        items = {item if isinstance(item, str) else item.use: item for item in getattr(block, section)}
        bare = block.model_copy(update={section: [*(items | {thing.name: _made_useless(thing.name, move)}).values()]})
        return fight.model_copy(update={"combatants": fight.combatants | {thing.block: bare}})

    return _each_fight(subject, without)


def _fired(totals: Totals, thing: Thing) -> list[tuple[CountedRule, Figure]]:
    """The steps and triggers that may have used it."""
    tallies = (tally for tally in totals.tallies if thing.block in tally.layout.columns)
    lines = (each for tally in tallies for each in tally.fired(thing.block).items())
    return [(line, figure) for line, figure in lines if figure.total and (thing.do, thing.name) in line.moves]


def _is_certain(line: CountedRule) -> bool:
    return line.kind == "step" and len(line.moves) == 1


def times_used(totals: Totals, thing: Thing) -> Estimate | None:
    """By all its owner's copies in a run. None if a step or a free attack that fired leaves the weapon open."""
    fired = _fired(totals, thing)
    if not all(_is_certain(line) for line, _ in fired):
        return None
    parts = [Estimate.mean(figure._replace(runs=totals.runs)) for _, figure in fired]
    parts = parts or [Estimate.mean(Figure(totals.runs))]
    low, high = map(sum, zip(*(each.interval for each in parts), strict=True))
    return Estimate(value=sum(each.value for each in parts), interval=(low, high))


def use_of(totals: Totals, thing: Thing, move: Weapon | Power, missed: set[Thing]) -> Use:
    """`missed` are the things without which the fights went otherwise. They show what an open step took up."""

    def was_taken(line: CountedRule) -> bool:
        took = [each for each in line.moves if thing._replace(do=each[0], name=each[1]) in missed] or line.moves[:1]
        return (thing.do, thing.name) in took

    if any(was_taken(line) for line, _ in _fired(totals, thing)):
        return "used"
    is_passive = move.is_passive if isinstance(move, Power) else move.saber and thing in missed  # it deflects
    return "passive" if is_passive else "never used"
