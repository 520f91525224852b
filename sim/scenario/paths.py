"""Paths such as `combatants.veteran.armor`: reading the value that one names, and changing it.

An edit is made to the draft, as if the user had typed it into the file, so it reaches whatever
extends the edited definition.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from sim.scenario.gear import Power, Weapon
from sim.scenario.house_rules import Rules
from sim.scenario.load import draft_of, redrafted, with_sides
from sim.scenario.model import Adventure, Definitions, Entry, Scenario, Side, Subject, scenarios_in
from sim.scenario.pools import parse_pool
from sim.scenario.problems import BadInput, Place, Problem, fold, quote, suggest
from sim.scenario.reading import as_list, key_in, merge, parse
from sim.scenario.resolve import Resolver
from sim.scenario.sources import SECTIONS, Draft
from sim.scenario.stat_block import CARRIED, Defense, Shield, StatBlock
from sim.scenario.values import keys_of, read_whole

Edits = Mapping[str, Any] | Iterable[tuple[str, Any]]

_SIGNED = re.compile(r"[+\-−] ?[0-9]+")
_OPEN_MAPPINGS = ("skillsets", "specialties", "gain", "lose", "set", "dots")  # any key may be added
_POOLS = (
    *("attack", "damage", "pool", "roll", "initiative", "defense"),
    *("melee", "ranged", "soak", "deflect", "resist", "resolve"),
)


class Unreachable(BadInput):
    """A path that names nothing in this scenario."""


@dataclass(frozen=True)
class Spot:
    """What a path names: its value now, and how to write another into a draft."""

    value: Any
    write: Callable[[Any], Draft]
    key: str = ""


def _plain(value: Any, *, whole: bool = False) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_unset=not whole)
    if isinstance(value, dict):
        return {key: _plain(item, whole=whole) for key, item in value.items()}
    return [_plain(item, whole=whole) for item in value] if isinstance(value, list) else value


def _match(steps: list[str], names: Iterable[str], what: str) -> tuple[str, list[str]]:
    """The name that the path goes on with, and the rest of the path. A name may have dots in it."""
    known = {fold(name): name for name in names}
    for length in range(len(steps), 0, -1):
        if name := known.get(fold(".".join(steps[:length]))):
            return name, steps[length:]
    if not steps:
        raise Unreachable(f"the path stops short; go on with one of: {', '.join(list(known.values())[:30])}")
    raise Unreachable(f"{quote(steps[0])} is not {what}{suggest(steps[0], known.values())}")


class _Finder:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.draft = draft_of(scenario)

    def find(self, steps: list[str]) -> Spot:
        draft = self.draft
        root, steps = _match(steps, ("rules", *SECTIONS, "sides", "party"), "where a path can start")
        if root == "party" and not steps:
            return Spot(self.scenario.party, lambda value: replace(draft, top=merge(draft.top, {"party": value})))
        if root == "rules":
            return self.descend(
                Spot(self.scenario.rules, lambda new: replace(draft, rules=merge(draft.rules, new))), steps
            )
        if root in SECTIONS:
            return self.definition(root, steps)
        name, steps = _match(steps, self.scenario.sides, "a side") if root == "sides" else (self.scenario.party, steps)
        return self.side(name, steps)

    def definition(self, section: str, steps: list[str]) -> Spot:
        resolver = Resolver(self.draft)
        known = resolver.definitions[section]
        name, steps = _match(steps, (each.name for each in known.values()), f"among the {section}")
        model, body = resolver.define(section, name), known[fold(name)].body
        resolver.finish()
        spot = Spot(model, lambda new: self.draft.defining(section, name, merge(body, new)))
        if isinstance(model, StatBlock) and len(steps) > 1 and fold(steps[0]) in CARRIED.values():
            return self.carried(resolver, name, spot, fold(steps[0]), steps[1:])
        return self.descend(spot, steps)

    def carried(self, resolver: Resolver, owner: str, block: Spot, section: str, steps: list[str]) -> Spot:
        """One stat block's own copy of a weapon, power or Aspect."""
        have = Definitions.model_construct(None, **resolver.gather([owner])).carried_by(block.value)[section]
        name, steps = _match(steps, have, f"among the {section} of {owner}")
        body = resolver.inherited("combatants", fold(owner))
        items = [Entry.spelled_out(item) for item in as_list(body.get(key_in(body, section)))]
        names = [fold(item[key_in(item, "use")]) for item in items]
        if fold(name) not in names:  # it has this one through `all`
            items, names = [*items, {"use": name}], [*names, fold(name)]

        def write(new: Any) -> Draft:
            changed = [merge(item, new) if key == fold(name) else item for item, key in zip(items, names, strict=True)]
            return block.write({section: [item if len(item) > 1 else next(iter(item.values())) for item in changed]})

        return self.descend(Spot(have[name], write), steps)

    def side(self, name: str, steps: list[str]) -> Spot:
        side = self.scenario.sides[name]
        spot = Spot(side, lambda new: with_sides(self.draft, {name: merge(_plain(side), new)}))
        labels = [label for entry in side.members for label in (entry.label, entry.use)]
        label, rest = _match(steps, (*keys_of(Side), *labels), f"in sides.{name}")
        if label not in labels:
            return self.descend(spot, steps)
        found = [at for at, entry in enumerate(side.members) if fold(entry.label) == fold(label)]
        if not any(side.members[at].id for at in found):
            with_ids = [at for at, entry in enumerate(side.members) if entry.answers_to(label)]
            found = with_ids if len(with_ids) > 1 or not found else found
        if len(found) > 1:
            raise BadInput(f"sides.{name} has {len(found)} entries of {label}; give each an id, and use that")
        return self.descend(spot, ["members", str(found[0]), *rest])

    def descend(self, spot: Spot, steps: list[str]) -> Spot:
        while steps:
            spot, steps = self.child(spot, steps)
        return spot

    def child(self, spot: Spot, steps: list[str]) -> tuple[Spot, list[str]]:
        """One step down. What is written to a mapping is merged into it; a list is written whole."""
        value = spot.value
        if isinstance(value, list):
            index, steps = _match(steps, map(str, range(len(value))), "a place in this list, counting from 0")
            at, items = int(index), _plain(value)
            return Spot(
                value[at], lambda new: spot.write([*items[:at], merge(items[at], new), *items[at + 1 :]])
            ), steps
        if spot.key == "defense" and not isinstance(value, Defense):
            both = {"melee": value, "ranged": value}
            return Spot(Defense.model_construct(None, **both), lambda new: spot.write(both | new)), steps
        if spot.key == "shield" and value is None:
            return Spot(Shield(marks=0), lambda new: spot.write({"marks": 0} | new)), steps
        if spot.key == "rules" and isinstance(value, dict):
            return Spot(Rules.model_validate(merge(_plain(self.scenario.rules), value)), spot.write), steps
        if isinstance(value, BaseModel):
            fields = dict(zip(keys_of(type(value)), type(value).model_fields, strict=True))
            key, steps = _match(steps, fields, "a key here")
            found = getattr(value, fields[key])
            found = self.implied(value, key) if found is None else found
            kept = _plain(value) if isinstance(value, Shield) else {}  # it may have been written as one number
        elif isinstance(value, dict):
            key, steps = _match(steps, (*value, *self.addable(spot.key, steps[0])), f"known in {spot.key}")
            found, kept = value.get(key, 0), {}
        else:
            raise Unreachable(f"{spot.key} is a single value, with no {quote(steps[0])} inside it")
        return Spot(found, lambda new: spot.write(kept | {key: new}), key), steps

    def addable(self, mapping: str, key: str) -> Iterable[str]:
        if mapping == "skillsets":
            return sorted(Resolver(self.draft).names.skillsets)
        return [key] if mapping in _OPEN_MAPPINGS else []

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
        return None


def _added(spot: Spot, amount: int) -> Any:
    value = spot.value
    if isinstance(value, Defense):
        return {key: _added(Spot(pool, spot.write, key), amount) for key, pool in value}
    if isinstance(value, Shield):
        return _plain(value) | {"marks": value.marks + amount}
    if isinstance(value, int) and not isinstance(value, bool):
        return value + amount
    if spot.key in _POOLS and value is None:
        return str(amount) if amount else None
    if spot.key in _POOLS and isinstance(value, str) and value not in ("net", "gross", "once", "each_round", "listed"):
        pool = parse_pool(value)
        return str(pool._replace(flat=pool.flat + amount))
    raise BadInput(f"it is {quote(_plain(value))}, which cannot be added to; give the value itself, with no sign")


def is_signed(value: Any) -> bool:
    return isinstance(value, str) and _SIGNED.fullmatch(value.strip()) is not None


def _written(spot: Spot, value: Any) -> Any:
    if is_signed(value):
        return _added(spot, read_whole(value) or 0)
    if isinstance(value, str) and (value.strip().startswith(("[", "{")) or fold(value) in ("", "null", "~")):
        problems: list[Problem] = []
        value = parse(value.encode(errors="replace"), "the value", problems)
        if problems:
            raise BadInput(*problems)
    return _plain(value)


def _within(subject: Subject, path: str) -> tuple[list[int], list[str]]:
    """Which of a subject's fights a path may reach, and the path within them."""
    steps = [step.strip() for step in path.split(".")]
    scenarios = scenarios_in(subject)
    if not isinstance(subject, Adventure) or fold(steps[0]) != "encounters":
        return list(range(len(scenarios))), steps
    names = [scenario.name for scenario in scenarios]
    name, steps = _match(steps[1:], (*map(str, range(1, len(names) + 1)), *names), "an encounter")
    if names.count(name) > 1:
        raise BadInput(f"several encounters are called {quote(name)}; use its number, counting from 1")
    at = names.index(name) if name in names else int(name) - 1
    return [at], ["sides", *steps] if steps and fold(steps[0]) == "enemies" else steps


def _spots(subject: Subject, path: str) -> dict[int, Spot]:
    fights, steps = _within(subject, path)
    scenarios, spots, failures = scenarios_in(subject), {}, []
    for at in fights:
        try:
            spots[at] = _Finder(scenarios[at]).find(steps)
        except Unreachable as failure:
            failures.append(failure)
    if not spots:
        raise failures[0]
    if len(spots) > 1 and [fold(step) for step in steps[:2]] == ["sides", "enemies"]:
        raise BadInput("it reaches several encounters; start it with encounters.NAME.enemies")
    return spots


def _blamed(error: BadInput, path: str) -> BadInput:
    return type(error)(*(Problem(problem.message, Place(path[:200])) for problem in error.problems))


def value_at(subject: Subject, path: str) -> Any:
    """The value that a path names, as plain data, defaults included."""
    try:
        return _plain(next(iter(_spots(subject, path).values())).value, whole=True)
    except BadInput as error:
        raise _blamed(error, path) from None


def _in_play(subject: Subject) -> list[Any]:
    """All that decides its fights: no definition counts that nobody carries."""
    return [
        (
            each.rules,
            each.sides,
            each.party,
            each.maneuvers,
            [(b, each.carried_by(b)) for b in each.combatants.values()],
        )
        for each in scenarios_in(subject)
    ]


def _edit_one(subject: Subject, path: str, value: Any) -> Subject:
    spots = _spots(subject, path)
    drafts = [draft_of(scenario) for scenario in scenarios_in(subject)]
    for at, spot in spots.items():
        written = _written(spot, value)
        if not spot.key and not isinstance(written, dict) and isinstance(spot.value, BaseModel):
            raise Unreachable(f"the path stops short; go on with one of: {', '.join(keys_of(type(spot.value)))}")
        drafts[at] = spot.write(written)
    edited = redrafted(subject, drafts)
    if _in_play(edited) == _in_play(subject) and value_at(edited, path) != value_at(subject, path):
        raise Unreachable("nobody in this fight uses that value, so changing it would change nothing")
    return edited


def edit(subject: Subject, edits: Edits) -> Subject:
    """A copy with each path set to its value, in order. A signed text such as "+1" is added."""
    for path, value in edits.items() if isinstance(edits, Mapping) else edits:
        try:
            subject = _edit_one(subject, path, value)
        except BadInput as error:
            raise _blamed(error, path) from None
    return subject


def split_edit(text: str, option: str = "--set") -> tuple[str, str]:
    """`PATH=VALUE` as typed on a command line."""
    path, equals, value = text.partition("=")
    if not (equals and path.strip() and value.strip()):
        raise BadInput(f"{option} takes PATH=VALUE, as in combatants.padawan.armor=2, not {quote(text)}")
    return path.strip(), value.strip()
