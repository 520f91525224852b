"""From a draft to checked models, finding all of its faults at once."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sim.scenario.gear import Power, Weapon
from sim.scenario.house_rules import Rules
from sim.scenario.model import MOST_COMBATANTS, MOST_SIDES, Definitions, Scenario, Side
from sim.scenario.problems import BadInput, Place, Problem, fold, quote, suggest
from sim.scenario.reading import as_list, get, key_in, locate, merge, place_of, without
from sim.scenario.sources import SECTIONS, Draft, layer, library
from sim.scenario.stat_block import CARRIED, MANEUVERS, StatBlock
from sim.scenario.values import LONGEST_NAME, Model, Name, Names, Prose, UnknownKey

Checked = TypeVar("Checked", bound=Model)

MODELS: dict[str, type[Model]] = {
    "weapons": Weapon,
    "powers": Power,
    "aspects": Power,
    "maneuvers": Power,
    "combatants": StatBlock,
}
FILE_KEYS = ("include", "extends", "rules", *SECTIONS, "sides")
LONGEST_LINE_OF_DESCENT = 50


class Heading(Model):
    format: Prose = ""
    name: Prose = ""
    description: Prose = ""
    party: Name | None = None


@lru_cache(maxsize=2048)
def _validated(model: type[Model], body: str, names: Names) -> Model:
    """Cached by content, so that a sweep checks only what each cell changes."""
    return model.model_validate(json.loads(body), context=names)


def _explain(error: ErrorDetails, more_keys: tuple[str, ...]) -> str:
    kind, key, value = error["type"], error["loc"][-1] if error["loc"] else "", error["input"]
    if isinstance(value, UnknownKey):
        return f"unknown key {quote(key)}{suggest(key, (*value.known, *more_keys))}"
    if kind == "missing":
        return f"{quote(key)} is missing; add it"
    if kind in ("model_type", "dict_type"):
        return f"must be a mapping, such as {{key: value}}, not {quote(value)}"
    if kind in ("too_short", "too_long"):
        return "cannot be empty" if kind == "too_short" else "can hold only one value"
    return error["msg"].removeprefix("Value error, ")


def members_of(side: Any) -> list[Any]:
    return as_list(get(Side.spelled_out(side), "members"))


def _name_of(item: Any) -> str | None:
    name = get(item, "use") if isinstance(item, dict) else item
    return name if isinstance(name, str) else None


def ids_in(sides: Any) -> tuple[str, ...]:
    found = (get(entry, "id") for side in sides for entry in members_of(side))
    return tuple(str(id) for id in found if isinstance(id, str))


class Resolver:
    def __init__(self, draft: Draft, problems: list[Problem] | None = None) -> None:
        self.draft = draft
        self.problems = list(problems or ())
        self.definitions = layer(library().definitions, draft.definitions)
        self.found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        sides = get(draft.top, "sides")
        self.sides: dict[str, Any] = sides if isinstance(sides, dict) else {}
        tables = (get(block.body, "skillsets") for block in self.definitions["combatants"].values())
        weapons, powers, aspects, _, combatants = (
            tuple(str(each.name) for each in self.definitions[section].values()) for section in SECTIONS
        )
        self.names = Names(
            skillsets=_library_skillsets().union(fold(name) for t in tables if isinstance(t, dict) for name in t),
            weapons=weapons,
            powers=powers,
            aspects=aspects,
            combatants=combatants,
            ids=(*ids_in(self.sides.values()), *draft.ids) if self.sides else None,
            sides=(*map(str, self.sides), *draft.sides),
        )

    def complain(self, message: str, node: object) -> None:
        self.problems.append(Problem(message, place_of(node, self.draft.place)))

    def validate(
        self,
        model: type[Checked],
        body: Any,
        label: str,
        place: Place | None,
        names: Names | None = None,
        more_keys: tuple[str, ...] = (),
    ) -> Checked | None:
        try:
            checked = _validated(model, json.dumps(body, default=str), names or self.names)
        except ValidationError as failure:
            reported = {problem.place for problem in self.problems}
            for error in failure.errors():
                path = [step for step in error["loc"] if step not in ("[key]", "<text>", "<mapping>")]
                at_key = error["type"] == "extra_forbidden" or "[key]" in error["loc"]
                where = locate(body, path, place or self.draft.place, at_key=at_key)
                if where in reported and where and where.line and where != place:
                    continue  # inherited, and already reported for the parent
                shown = path[:-1] if at_key or error["type"] == "missing" else path
                within = ".".join(str(step) for step in (label, *shown) if step not in ("", "members"))
                message = _explain(error, more_keys if len(path) == 1 else ())
                self.problems.append(Problem(f"{within}: {message}" if within else message, where))
            return None
        assert isinstance(checked, model)
        return checked

    def inherited(self, section: str, key: str) -> Any:
        """A definition with all that it extends merged in, or None if that cannot be done."""
        line = [self.definitions[section][key]]
        body = line[0].body
        while (parent := get(line[-1].body, "extends")) is not None:
            definition = self.definitions[section].get(fold(str(parent)))
            if definition is None:
                known = (each.name for each in self.definitions[section].values())
                self.complain(f"extends: {quote(parent)} is not among the {section}{suggest(parent, known)}", parent)
            elif any(definition is each for each in line):
                circle = " -> ".join(each.name for each in (*line, definition))
                self.complain(f"extends goes round in a cycle: {circle}; break it", parent)
            elif len(line) > LONGEST_LINE_OF_DESCENT:
                self.complain(f"extends goes more than {LONGEST_LINE_OF_DESCENT} deep, which is the limit", parent)
            else:
                line.append(definition)
                body = merge(definition.body, body)
                continue
            return None
        return without(body, "extends") if isinstance(body, dict) and key_in(body, "extends") else body

    def spelled_out(self, section: str, item: Any) -> Any:
        """`{use: NAME, ...}` in a stat block's list, with the named definition merged in beneath."""
        name = _name_of(item)
        if not isinstance(item, dict) or name is None:
            return item
        if fold(name) not in self.definitions[section]:
            return name  # so that it is reported as the unknown name that it is
        base = self.inherited(section, fold(name))
        return merge(merge(base, item), {"use": self.definitions[section][fold(name)].name})

    def carried(self, section: str, items: list[Any]) -> tuple[str, ...]:
        keys = [fold(name) for item in items if (name := _name_of(item))]
        if section == "powers" and "all" in keys:
            keys += library().definitions["powers"]
        return tuple(str(self.definitions[section][key].name) for key in keys if key in self.definitions[section])

    def define(self, section: str, name: str) -> Any:
        """The checked model of one definition, or None if it has faults."""
        key = fold(name)
        name = self.definitions[section][key].name
        if name not in self.found[section]:
            body, names = self.inherited(section, key), self.names
            if len(name) > LONGEST_NAME:
                self.complain(f"{quote(name)} is longer than {LONGEST_NAME} characters; shorten it", name)
            if section == "maneuvers" and key not in MANEUVERS:
                self.complain(f"{quote(name)} is not a maneuver{suggest(name, MANEUVERS)}", name)
            if section == "combatants" and isinstance(body, dict):
                lists = {kind: as_list(get(body, kind)) for kind in CARRIED.values()}
                names = names._replace(carried=tuple(self.carried(*each) for each in lists.items()))
                for kind, items in lists.items():
                    if any(isinstance(item, dict) for item in items):
                        body = merge(body, {kind: [self.spelled_out(kind, item) for item in items]})
            label, place = f"{section}.{name}", place_of(name)
            model = None if body is None else self.validate(MODELS[section], body, label, place, names, ("extends",))
            self.found[section][str(name)] = model
            if isinstance(model, Power):
                self.check_power(section, name, model)
            if isinstance(model, StatBlock):
                self.check_steps(name, model, body)
        return self.found[section][name]

    def check_power(self, section: str, name: str, power: Power) -> None:
        if section == "powers" and not (power.dots and power.kind):
            self.complain(f"powers.{name}: a power needs dots, such as {{control: 2}}, and a kind", name)
        if section != "powers" and power.is_passive:
            fix = "put it in an effect, or among the stat block's own modifiers and triggers"
            self.complain(f"{section}.{name}: only a power can be always on; {fix}", name)

    def check_steps(self, name: str, block: StatBlock, body: Any) -> None:
        for at, step in enumerate(block.tactics.actions):
            if step.do == "power" and step.using:
                own = (item for item in block.powers if not isinstance(item, str) and item.use == step.using)
                power = next(own, None) or self.define("powers", step.using)
                if power and not power.is_active:
                    place = locate(body, ("tactics", "actions", at, "with"), place_of(name))
                    message = f"combatants.{name}: {step.using} is always on, and takes no action; remove this step"
                    self.problems.append(Problem(message, place))

    def needs(self, block: StatBlock) -> Iterator[tuple[str, str]]:
        for section in CARRIED.values():
            for item in getattr(block, section):
                if item == "all" and section == "powers":
                    yield from ((section, key) for key in library().definitions[section])
                else:
                    yield section, item if isinstance(item, str) else item.use
        yield from (("maneuvers", step.do) for step in block.tactics.actions if step.do in MANEUVERS)

    def gather(self, blocks: list[str]) -> dict[str, dict[str, Any]]:
        """These stat blocks and all that they carry, by section."""
        wanted = [("combatants", name) for name in blocks]
        for name in blocks:
            if block := self.define("combatants", name):
                wanted += self.needs(block)
        used: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        for section, name in wanted:
            used[section][str(self.definitions[section][fold(name)].name)] = self.define(section, name)
        return used

    def check_own(self) -> None:
        """Check all that the user wrote, whether or not a side uses it."""
        for section in SECTIONS:
            for key in self.draft.definitions[section]:
                self.define(section, key)

    def finish(self) -> None:
        if self.problems:
            raise BadInput(*self.problems)

    def everything(self, *, bundled: bool) -> Definitions:
        """The user's definitions, with or without the rest of the library."""
        self.check_own()
        self.validate(Rules, self.draft.rules, "rules", None)
        for section in SECTIONS if bundled else ():
            for key in self.definitions[section]:
                self.define(section, key)
        self.gather(list(self.found["combatants"]))
        self.finish()
        return Definitions.model_construct(None, **self.found)

    def scenario(self, *, thorough: bool = True) -> Scenario:
        draft = self.draft
        if thorough:
            self.check_own()
        heading = self.validate(Heading, without(draft.top, "sides"), "", None, more_keys=FILE_KEYS)
        rules = self.validate(Rules, draft.rules, "rules", None)
        sides = {
            str(name): self.validate(Side, Side.spelled_out(body), f"sides.{name}", place_of(name))
            for name, body in self.sides.items()
        }
        valid = {name: side for name, side in sides.items() if side}
        used = self.gather([entry.use for side in valid.values() for entry in side.members])
        self.check_sides(valid, rules)
        party = key_in(sides, heading.party) if heading and heading.party else next(iter(sides), None)
        if heading and sides and party is None:
            self.complain(
                f"party: {quote(heading.party)} is not a side{suggest(heading.party, sides)}", get(draft.top, "party")
            )
        self.finish()
        assert heading and rules and party
        scenario = Scenario.model_construct(
            None, **used, name=heading.name, description=heading.description, rules=rules, sides=valid, party=party
        )
        scenario._draft = draft
        return scenario

    def check_sides(self, sides: dict[str, Side], rules: Rules | None) -> None:
        at_sides = key_in(self.draft.top, "sides")
        if not 2 <= len(self.sides) <= MOST_SIDES:
            example = "as in sides: {jedi: [padawan], empire: [stormtrooper]}"
            self.complain(f"a fight needs at least two sides (and at most {MOST_SIDES}), {example}", at_sides)
        if (size := sum(side.size for side in sides.values())) > MOST_COMBATANTS:
            self.complain(f"there are {size:,} combatants; the limit is {MOST_COMBATANTS:,}", at_sides)
        ids: set[str] = set()
        for name, side in sides.items():
            key = key_in(self.sides, name)
            if len(name) > LONGEST_NAME:
                self.complain(f"{quote(name)} is longer than {LONGEST_NAME} characters; shorten it", key)
            if not any(entry.count and entry.arrives != "called" for entry in side.members):
                self.complain(f"sides.{name} has nobody in it; add a stat block, such as [stormtrooper]", key)
            for entry, body in zip(side.members, members_of(self.sides[name]), strict=True):
                if entry.id and fold(entry.id) in ids:
                    self.complain(f"the id {quote(entry.id)} is used twice; rename one", get(body, "id"))
                ids.add(fold(entry.id or ""))
                if rules and isinstance(entry.arrives, int) and entry.arrives > rules.max_rounds:
                    late = f"arrives after the last round, {rules.max_rounds}; lower it, or raise max_rounds"
                    self.complain(f"sides.{name}.{entry.label} {late}", get(body, "arrives"))
            if len(sides) == len(self.sides):
                self.check_objectives(name, sides)

    def check_objectives(self, name: str, sides: dict[str, Side]) -> None:
        enemies = [entry for other, side in sides.items() if other != name for entry in side.members]
        for key, entries, whose in (("must_fell", enemies, "enemy"), ("must_protect", sides[name].members, "ally")):
            for wanted in getattr(sides[name], key):
                if not any(entry.count and entry.answers_to(wanted) for entry in entries):
                    fix = suggest(wanted, (entry.label for entry in entries if entry.count))
                    self.complain(f"sides.{name}.{key}: no {whose} is {quote(wanted)}{fix}", get(self.sides[name], key))


@lru_cache(maxsize=1)
def _library_skillsets() -> frozenset[str]:
    """Kept apart, so that redefining a library stat block does not make its Skillsets typos."""
    tables = (get(block.body, "skillsets") or {} for block in library().definitions["combatants"].values())
    return frozenset(fold(name) for table in tables for name in table)
