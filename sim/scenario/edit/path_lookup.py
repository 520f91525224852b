"""Following a path through one fight, to the value that it names and a way to write another there."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from pydantic import BaseModel

from sim.errors import BadInput, quote
from sim.names import fold, suggest
from sim.scenario.edit.changes import read_rules, with_sides
from sim.scenario.files.drafts import SECTIONS, Draft, Sections
from sim.scenario.messages import holder_of
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules, stack
from sim.scenario.model.scenario import Definitions, Entry, Goal, Scenario, Side, Start, as_side
from sim.scenario.model.stat_block import CARRIED, MANEUVERS, SPECIAL_ROLLS, Defense, Shield, StatBlock
from sim.scenario.model.values import FORCE_STATS, by_fold, fields_of, keys_of
from sim.scenario.resolve.documents import draft_of
from sim.scenario.resolve.encounters import START_IS_FIRST
from sim.scenario.resolve.resolver import Resolver, definitions_in
from sim.scenario.syntax.tree import as_list, get, key_in, merge

ROOTS = ("rules", *SECTIONS, "sides", "party")
FOR_SEVERAL = tuple(
    key
    for key in (*keys_of(Entry), *keys_of(StatBlock))
    if key not in ("use", "id", "ally", "rules", "description", "faction")
)
"""The keys that can follow a side's name, to reach all its members."""

_ALL = ("*", "all", "each", "everyone")


class Unreachable(BadInput):
    """A path that names nothing in this scenario."""


class Spot(NamedTuple):
    value: Any
    write: Callable[[Any], Draft]
    key: str = ""
    holder: Any = None  # the model or mapping that has this key


def plain(value: Any, *, whole: bool = False) -> Any:
    """As plain data: what was written, or with `whole` the defaults too."""
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_unset=not whole)
    if isinstance(value, dict):
        return {key: plain(item, whole=whole) for key, item in value.items()}
    return [plain(item, whole=whole) for item in value] if isinstance(value, list | tuple) else value


def match(steps: list[str], names: Iterable[str], what: str) -> tuple[str, list[str]]:
    """The name that the path goes on with, and the rest of the path. A name may have dots in it."""
    known = by_fold(tuple(names))
    for length in range(len(steps), 0, -1):
        if name := known.get(fold(".".join(steps[:length]))):
            return name, steps[length:]
    if not steps:
        raise Unreachable(f"the path stops short; go on with one of: {', '.join(list(known.values())[:30])}")
    raise Unreachable(f"{quote(steps[0])} is not {what}{suggest(steps[0], known.values())}")


class Finder:
    def __init__(self, scenario: Scenario, *, is_sequel: bool = False) -> None:
        self.scenario, self.is_sequel = scenario, is_sequel  # of another fight, in an adventure
        self.draft = draft_of(scenario)
        self.side_rules: dict[str, Any] = {}  # beneath those of the stat block that the path is in
        self.addable_names: tuple[str, ...] = ()  # to the `specialties` or `counts_as` of that stat block

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.draft)

    @cached_property
    def definitions(self) -> Sections:
        """Most paths need no more of a resolver than this."""
        return definitions_in(self.draft)

    def find(self, steps: list[str]) -> Spot:
        draft = self.draft
        if fold(steps[0]) not in ROOTS:
            self.check_start(steps)
        root, steps = match(steps, ROOTS, "where a path can start")
        if root == "party" and not steps:
            return Spot(self.scenario.party, lambda new: replace(draft, top=merge(draft.top, {"party": new})), root)
        if root == "rules":
            spot = Spot(self.scenario.rules, lambda new: replace(draft, rules=merge(draft.rules, new)))
            if not steps:
                return Spot(spot.value, lambda new: spot.write(_stacked(draft.rules, new)), root)
            return self.descend(spot, steps)
        if root == "combatants" and not steps:
            return Spot(self.scenario.combatants, self.with_new_blocks, root)
        if root in SECTIONS:
            return self.definition(root, steps)
        return self.side(*self.side_named(root, steps))

    def side_named(self, root: str, steps: list[str]) -> tuple[str, list[str]]:
        return match(steps, self.scenario.sides, "a side") if root == "sides" else (self.scenario.party, steps)

    def with_new_blocks(self, bodies: Any) -> Draft:
        """For a later edit to field."""
        known, draft = self.definitions["combatants"], self.draft
        if not isinstance(bodies, dict):
            raise Unreachable(f"the path stops short; go on with one of: {', '.join(self.scenario.combatants)}")
        for name, body in bodies.items():
            if fold(name) in known:
                raise BadInput(f"{quote(name)} is a stat block already; to change it, go on with combatants.{name}")
            draft = draft.defining("combatants", name, body)
        return draft

    def check_start(self, steps: list[str]) -> None:
        names = {"rules": keys_of(Rules), "sides": self.scenario.sides, **self.definitions}
        for root, known in names.items():
            if fold(steps[0]) in map(fold, known):
                raise Unreachable(f"the start of the path is missing; did you mean {'.'.join((root, *steps))}?")

    def named(self, section: str, steps: list[str]) -> tuple[str, list[str]]:
        known = self.definitions[section]
        for length in range(len(steps), 0, -1):
            if definition := known.get(fold(".".join(steps[:length]))):
                return definition.name, steps[length:]
        return match(steps, (each.name for each in known.values()), f"among the {section}")

    def defined(self, section: str, name: str) -> Definitions:
        """The scenario if it uses this definition, or else just the definition with all that it needs."""
        if name in getattr(self.scenario, section):
            return self.scenario
        resolver = Resolver(self.draft)
        found = (
            resolver.gather([name]) if section == "combatants" else {section: {name: resolver.define(section, name)}}
        )
        resolver.finish()
        return Definitions.model_construct(None, **found)

    def definition(self, section: str, steps: list[str]) -> Spot:
        name, steps = self.named(section, steps)
        definitions, body = self.defined(section, name), self.definitions[section][fold(name)].body
        model = getattr(definitions, section)[name]
        spot = Spot(model, lambda new: self.draft.defining(section, name, merge(body, new)))
        first = fold(steps[0]) if steps and isinstance(model, StatBlock) else ""
        if first in CARRIED.values() and len(steps) > 1:
            return self.carried(name, spot, first, definitions.carried_by(model)[first], steps[1:])
        if first == "skillsets" and len(steps) == 2 and model.counts_as and fold(steps[1]) not in model.skillsets:
            steps = [first, model.stand_in(fold(steps[1]))]
        if first == "counts_as":
            self.addable_names = (*model.skillsets, *model.specialties)
        if first == "specialties":
            moves = (move for moves in definitions.carried_by(model).values() for move in moves)
            self.addable_names = (*SPECIAL_ROLLS, *MANEUVERS, *moves)
        if first == "rules":
            sides = (side for side in self.scenario.sides.values() if any(e.use == name for e in side.members))
            self.side_rules = next((side.rules for side in sides), {})
        return self.descend(spot, steps)

    def carried(self, owner: str, block: Spot, section: str, have: dict[str, Any], steps: list[str]) -> Spot:
        """One stat block's own copy of a weapon, power or Aspect."""
        name, steps = match(steps, have, f"among the {section} of {owner}")
        written = as_list(get(self.resolver.inherited("combatants", fold(owner)), section))
        items = {fold(str(get(item, "use") or item)): item for item in written}
        own = Entry.spelled_out(items.get(fold(name), name))  # not listed, if it has this one through `all`

        def write(new: Any) -> Draft:
            draft = block.write({section: list((items | {fold(name): merge(own, new)}).values())})
            for heir in self.definitions["combatants"].values():  # those that extend it keep theirs
                if fold(str(get(heir.body, "extends"))) == fold(owner) and key_in(heir.body, section) is None:
                    draft = draft.defining("combatants", heir.name, merge(heir.body, {section: written}))
            return draft

        return self.descend(Spot(have[name], write), steps)

    def side(self, name: str, steps: list[str]) -> Spot:
        side, written = self.scenario.sides[name], get(get(self.draft.top, "sides"), name)
        spot = Spot(side, lambda new: with_sides(self.draft, {name: merge(as_side(written), new)}))
        if not steps:
            return Spot(side, lambda new: spot.write(Side.spelled_out(new)), "sides")
        labels = [label for entry in side.members for label in (entry.use, entry.label)]
        if fold(steps[0]) in _ALL and fold(steps[0]) not in map(fold, labels):
            whole = "party" if name == self.scenario.party else f"sides.{name}"
            raise Unreachable(f"to reach them all, name nobody; did you mean {'.'.join((whole, *steps[1:]))}?")
        label, rest = match(steps, (*labels, *keys_of(Side), *FOR_SEVERAL), f"in sides.{name}")
        if label not in labels:
            return self.descend(spot, steps)
        found = [at for at, entry in enumerate(side.members) if entry.id and fold(entry.id) == fold(label)]
        found = found or [at for at, entry in enumerate(side.members) if entry.answers_to(label)]
        if len(found) > 1:
            ways = " or ".join(f"sides.{name}.{side.members[at].id or f'members.{at}'}" for at in found[:3])
            raise BadInput(f"sides.{name} has {len(found)} entries of {label}; give each an id, or write {ways}")
        members = Spot(side.members, lambda new: spot.write({"members": new}), "members")
        return self.descend(members, [str(found[0]), *rest])

    def descend(self, spot: Spot, steps: list[str]) -> Spot:
        while steps:
            spot, steps = self.item(spot, steps) if isinstance(spot.value, list) else self.child(spot, steps)
        if spot.key == "rules":
            return spot._replace(write=lambda new: spot.write(_stacked(spot.value, new)))
        if isinstance(spot.value, Shield):  # a lone number is its marks
            return spot._replace(
                write=lambda new: spot.write(new and merge(plain(spot.value), Shield.spelled_out(new)))
            )
        if isinstance(spot.value, Goal | Start):
            return spot._replace(write=lambda new: spot.write(_over(spot.value, new)))
        return spot

    def item(self, spot: Spot, steps: list[str]) -> tuple[Spot, list[str]]:
        """One step into a list, by number or by name. A list of one needs neither. It is written back whole."""
        items = spot.value
        names = [getattr(item, "name", None) for item in items]
        places = {name: at for at, name in enumerate(names) if name and names.count(name) == 1}
        places |= {str(at): at for at in range(len(items))}
        if len(items) == 1 and isinstance(items[0], BaseModel) and fold(steps[0]) in keys_of(type(items[0])):
            at = 0
        else:
            place, steps = match(steps, places, f"a place in {spot.key}, counting from 0")
            at = places[place]

        def write(new: Any) -> Draft:
            written = plain(items)
            written[at] = merge(written[at], new)
            return spot.write(written)

        return Spot(items[at], write, "" if isinstance(items[at], BaseModel) else spot.key), steps

    def child(self, spot: Spot, steps: list[str]) -> tuple[Spot, list[str]]:
        """One step into a mapping. What is written there is merged into it."""
        value, kept = spot.value, {}  # `kept` is for what may have been written in a short form
        if spot.key == "defense" and isinstance(spot.holder, StatBlock) and not isinstance(value, Defense):
            kept = {"melee": value, "ranged": value}
            value = Defense.model_construct(None, **kept)
        elif spot.key == "shield" and isinstance(spot.holder, StatBlock):
            value = value or Shield(marks=0)
            kept = plain(value)
        elif spot.key == "start" and isinstance(spot.holder, Entry):
            block, kept = self.scenario.combatants[spot.holder.use], plain(value or {})
            given = {key: each for key, each in kept.items() if each is not None}
            value = Start().model_copy(update={"focus": block.full_focus, "hero_points": block.hero_points} | given)
        elif spot.key == "must_reach" and isinstance(spot.holder, Side):
            kept = plain(value or {})
            value = Goal.model_construct(None, **{"zone": None} | kept | {"count": spot.holder.runners_needed or None})
        elif spot.key == "rules" and isinstance(value, dict):
            switches = self.scenario.rules.model_dump(exclude_unset=True)
            under = merge(switches, self.side_rules) | {"modifiers": [], "triggers": []}  # those are not its own
            value = Rules.model_validate(merge(under, value))
        if isinstance(value, BaseModel):
            fields = fields_of(value.__class__)
            if fold(steps[0]) not in fields:
                _check_neighbours(value, steps[0])
            key, steps = match(steps, fields, "a key here")
            if key == "start" and self.is_veteran(value):
                raise Unreachable(START_IS_FIRST)
            found = getattr(value, fields[key])
            found = self.implied(value, key) if found is None else found
        elif isinstance(value, dict):
            key, steps = match(steps, (*self.addable(spot.key, steps[0]), *value), f"known in {spot.key}")
            found = value.get(key, [] if spot.key == "counts_as" else 0)
        else:
            raise Unreachable(f"{spot.key} is a single value, with no {quote(steps[0])} inside it")
        return Spot(found, lambda new: spot.write(kept | {key: new}), key, value), steps

    def is_veteran(self, entry: Any) -> bool:
        return self.is_sequel and any(each is entry for each in self.scenario.sides[self.scenario.party].proper)

    def addable(self, mapping: str, key: str) -> Iterable[str]:
        if mapping == "skillsets":
            return sorted(self.resolver.names.skillsets)
        if mapping in ("specialties", "counts_as"):
            return self.addable_names
        return FORCE_STATS if mapping == "dots" else [key]

    def implied(self, model: BaseModel, key: str) -> Any:
        """What a value left out comes to."""
        if isinstance(model, StatBlock) and key == "focus":
            return model.full_focus
        if isinstance(model, Weapon) and key == "range":
            return model.reach
        if isinstance(model, Power) and key == "pool":
            return model.rolls
        if isinstance(model, Weapon | Power) and key == "difficulty":
            return self.scenario.rules.difficulty
        if isinstance(model, Side) and key == "play":
            return next(self.scenario.level_of(name) for name, side in self.scenario.sides.items() if side is model)
        return None

    def is_used(self, steps: list[str]) -> bool:
        """Whether anyone in the fight has the value that a path names, and not one of its own in its place."""
        section = fold(steps[0])
        name, steps = self.named(section, steps[1:])
        if section == "combatants" and list(map(fold, steps)) == ["tactics", "play"]:
            free = (entry.use for side in self.scenario.sides.values() if not side.play for entry in side.members)
            return any(each.name == name for use in free for each in self.resolver.lineage(section, fold(use)))
        if section == "combatants":
            is_fielded = name in self.scenario.combatants
            if is_fielded or (len(steps) > 1 and fold(steps[0]) in CARRIED.values()):
                return is_fielded
        for user, own in self.users(section, steps):
            line = self.resolver.lineage(section, fold(user))
            nearer = [own, *(each.body for each in takewhile(lambda each: each.name != name, line))]
            if len(nearer) <= len(line) and not any(_replaces(body, steps) for body in nearer):
                return True
        return False

    def users(self, section: str, steps: list[str]) -> Iterable[tuple[str, Any]]:
        """The definitions in play, each with the changes that its bearer has made to it."""
        scenario = self.scenario
        if section not in CARRIED.values() or (section == "powers" and steps and fold(steps[0]) == "dots"):
            yield from ((name, {}) for name in getattr(scenario, section))
            return
        for owner, block in scenario.combatants.items():
            written = as_list(get(self.resolver.inherited("combatants", fold(owner)), section))
            changes = {fold(str(get(item, "use"))): item for item in written if isinstance(item, dict)}
            carried = getattr(scenario, f"{section}_of")(block)
            yield from ((name, changes.get(fold(name), {})) for name in carried)


def _check_neighbours(model: BaseModel, key: str) -> None:
    if holder := holder_of(key, type(model)):
        raise Unreachable(f"{quote(key)} is not a key here; did you mean {holder}.{key}?")
    if isinstance(model, Entry) and fold(key) in keys_of(StatBlock):
        raise Unreachable(f"{quote(key)} belongs to the stat block; did you mean combatants.{model.use}.{key}?")


def _replaces(body: Any, steps: list[str]) -> bool:
    """Whether this body has its own value at the path, so that what it extends has no say."""
    for step in steps:
        if not isinstance(body, dict):
            return True
        if (key := key_in(body, step)) is None:
            return False
        body = body[key]
    return not isinstance(body, dict)


def _over(old: Goal | Start, new: Any) -> Any:
    """What is not given stays, so that a goal that is only moved is still for the same runners."""
    return None if new is None else merge(plain(old), type(old).spelled_out(new))


def _stacked(rules: dict[str, Any], more: Any) -> dict[str, Any]:
    return stack(rules, read_rules(more, files=False))
