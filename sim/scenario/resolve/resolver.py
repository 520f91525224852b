"""From a draft to checked models, finding all of its faults at once."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_core import ErrorDetails

from sim.errors import BadInput, Place, Problem, keep_problems, quote
from sim.names import fold, nearest, suggest
from sim.scenario.files.drafts import SECTIONS, Definition, Draft, as_side, layer
from sim.scenario.files.drafts import ids_in as ids_in
from sim.scenario.files.drafts import members_of as members_of
from sim.scenario.files.reader import FILE_KEYS, library
from sim.scenario.files.yaml_tree import Text, as_list, get, key_in, locate, merge, place_of, trace, without
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import MOST_SIDES, Definitions, Origin, Scenario, Side
from sim.scenario.model.stat_block import CARRIED, MANEUVERS, StatBlock
from sim.scenario.model.values import LONGEST_NAME, Model, Name, Names, Prose
from sim.scenario.resolve.messages import explain, fix_for_typing, unknown_name
from sim.scenario.resolve.side_checks import faults_in

Checked = TypeVar("Checked", bound=Model)
Key = tuple[str, str]
"""A section, and a folded name in it."""

MODELS: dict[str, type[Model]] = {
    "weapons": Weapon,
    "powers": Power,
    "aspects": Power,
    "maneuvers": Power,
    "combatants": StatBlock,
}
LONGEST_LINE_OF_DESCENT = 50
MOST_RESOLVED = 5_000_000  # characters, with all that is inherited written out

_as_json = json.JSONEncoder(default=str, check_circular=False).encode


class Heading(Model):
    format: Prose = ""
    name: Prose = ""
    description: Prose = ""
    elsewhere: Annotated[list[Name], BeforeValidator(as_list)] = Field([])


@lru_cache(maxsize=2048)
def _validated(model: type[Model], body: str, names: Names) -> Model:
    """Cached by content, so that a sweep checks each value once."""
    return model.model_validate(json.loads(body), context=names)


def _name_of(item: Any) -> str | None:
    name = get(item, "use") if isinstance(item, dict) else item
    return str(name) if isinstance(name, str | int) else None


def _skillsets_in(draft: Draft) -> list[str]:
    tables = (get(block.body, "skillsets") for block in draft.definitions["combatants"].values())
    return [fold(name) for table in tables if isinstance(table, dict) for name in table]


@cache
def library_skillsets() -> frozenset[str]:
    """Kept apart, so that redefining a library stat block does not make its Skillsets typos."""
    return frozenset(_skillsets_in(library()))


class Resolver:
    """With `before`, it keeps what that resolver found, except where the draft has changed."""

    def __init__(self, draft: Draft, problems: list[Problem] | None = None, before: "Resolver | None" = None) -> None:
        self.draft = draft
        self.problems = list(problems or ())
        self.resolved = 0
        self.definitions = layer(library().definitions, draft.definitions)
        self.found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        self.drawn_on: dict[Key, set[Key]] = {}
        self.every_power: dict[str, Any] = {}
        sides = get(draft.top, "sides")
        self.sides: dict[str, Any] = sides if isinstance(sides, dict) else {}
        ids, skillsets = (*ids_in(self.sides.values()), *draft.ids), _skillsets_in(draft)
        elsewhere = tuple(map(str, as_list(get(draft.top, "elsewhere"))))
        weapons, powers, aspects, _, combatants = (
            tuple(map(attrgetter("name"), self.definitions[section].values())) for section in SECTIONS
        )
        self.names = Names(
            skillsets=library_skillsets().union(skillsets, map(fold, elsewhere)),
            weapons=weapons,
            powers=powers,
            aspects=aspects,
            combatants=combatants,
            ids=tuple(dict.fromkeys(ids)) if self.sides else None,
            sides=tuple(self.sides),
            elsewhere=elsewhere,
        )
        own = (each.name for section in draft.definitions.values() for each in section.values())
        self.own_names = tuple(map(str, (*own, *skillsets, *ids, *elsewhere)))
        if before and before.names == self.names:
            self.keep_unchanged(before)

    def keep_unchanged(self, before: "Resolver") -> None:
        changed = {
            (section, key)
            for section, old in before.draft.definitions.items()
            if (new := self.draft.definitions[section]) is not old
            for key in new.keys() | old.keys()
            if new.get(key) is not old.get(key)
        }
        self.found = {section: dict(found) for section, found in before.found.items()}
        self.drawn_on = dict(before.drawn_on)
        if all(section != "powers" for section, _ in changed):
            self.every_power = before.every_power
        for (section, key), sources in before.drawn_on.items() if changed else ():
            if not changed.isdisjoint(sources):
                del self.found[section][self.definitions[section][key].name], self.drawn_on[section, key]

    def complain(self, message: str, node: object) -> None:
        keep_problems(self.problems, Problem(message, place_of(node, self.draft.place)))

    def validate(
        self,
        model: type[Checked],
        body: Any,
        label: str,
        place: Place | None,
        names: Names | None = None,
        more_keys: tuple[str, ...] = (),
        *,
        is_whole: bool = True,
    ) -> Checked | None:
        """With `is_whole` false, part of the body is missing, and faults that this could explain are left out."""
        text, names = _as_json(body), names or self.names
        self.resolved += len(text)
        if self.resolved > MOST_RESOLVED:
            limit = f"with extends written out, this is over {MOST_RESOLVED:,} characters, which is the limit"
            raise BadInput(Problem(limit, place or self.draft.place))
        try:
            checked = _validated(model, text, names)
        except ValidationError as failure:
            reported, errors = {problem.place for problem in self.problems}, failure.errors()
            for error in errors:
                if not self.is_a_consequence(error, errors, is_whole):
                    problem = self.problem(error, body, label, place, names, more_keys)
                    is_inherited = problem.place in reported and problem.place not in (None, place, self.draft.place)
                    if not is_inherited:
                        keep_problems(self.problems, problem)
            return None
        assert isinstance(checked, model)
        return checked if is_whole else None

    def is_a_consequence(self, error: ErrorDetails, errors: list[ErrorDetails], is_whole: bool) -> bool:
        if error["type"] == "missing":  # a misspelled key is one fault, not two
            strays = (other["loc"] for other in errors if other["type"] == "extra_forbidden")
            *within, key = error["loc"]
            is_meant = (
                key in ("use", "members") or "<mapping>" in within or nearest(loc[-1], [str(key)])
                for loc in strays
                if [*loc[:-1]] == within
            )
            return not is_whole or any(is_meant)
        if unknown_name(error):
            return not self.draft.is_whole
        return not is_whole and not error["loc"] and error["type"] == "value_error"

    def problem(
        self, error: ErrorDetails, body: Any, label: str, place: Place | None, names: Names, more_keys: tuple[str, ...]
    ) -> Problem:
        path = [step for step in error["loc"] if step not in ("[key]", "<text>", "<mapping>")]
        at_key = error["type"] == "extra_forbidden" or "[key]" in error["loc"]
        shown = path[:-1] if at_key or error["type"] == "missing" else path
        within = ".".join(str(step) for step in (label, *shown) if step not in ("", "members"))
        written, where = trace(body, path, place or self.draft.place, at_key=at_key)
        if isinstance(body, Text) and body.starts_line:
            where = body.place
        message = explain(error, None if at_key else written, names, more_keys if len(path) == 1 else ())
        return Problem(f"{within}: {message}" if within else message, where)

    def lineage(self, section: str, key: str) -> list[Definition]:
        """A definition, then what it extends, as far as that can be followed."""
        known = self.definitions[section]
        line = [known[key]]
        while (parent := get(line[-1].body, "extends")) is not None:
            definition, where = known.get(fold(str(parent))), f"{section}.{line[-1].name}.extends"
            if definition is None:
                if self.draft.is_whole:
                    others = (each.name for each in known.values() if each is not line[-1])
                    fix = "; name one" if isinstance(parent, list | dict) else suggest(parent, others)
                    fix = fix_for_typing(parent, known) or fix
                    self.complain(f"{where}: {quote(parent)} is not among the {section}{fix}", parent)
            elif loop := [at for at, each in enumerate(line) if each is definition]:
                circle = line[loop[0] :]
                start = min(range(len(circle)), key=lambda at: (circle[at].bundled, circle[at].name))
                names = " -> ".join(each.name for each in (*circle[start:], *circle[: start + 1]))
                self.complain(f"extends goes round in a cycle: {names}; break it", get(circle[start].body, "extends"))
            elif len(line) > LONGEST_LINE_OF_DESCENT:
                self.complain(f"extends goes more than {LONGEST_LINE_OF_DESCENT} deep, which is the limit", parent)
                self.finish()
            else:
                line.append(definition)
                continue
            break
        return line

    def inherited(self, section: str, key: str) -> Any:
        """A definition with all that it extends merged in."""
        return _merged(self.lineage(section, key))

    def spelled_out(self, section: str, item: Any, sources: set[Key]) -> Any:
        """`{use: NAME, ...}` in a stat block's list, with the named definition merged in beneath."""
        name = _name_of(item)
        if not isinstance(item, dict) or name is None:
            return item
        if fold(name) not in self.definitions[section]:
            if fold(name) == "all" and len(item) > 1:
                self.complain(f"{section}: `all` takes no changes; name the one to change", get(item, "use"))
            return get(item, "use")  # so that it is reported as the unknown name that it is
        line = self.lineage(section, fold(name))
        sources.update((section, fold(each.name)) for each in line)
        return merge(merge(_merged(line), item), {"use": line[0].name})

    def carried(self, section: str, items: list[Any]) -> tuple[str, ...]:
        known, keys = self.definitions[section], [fold(name) for item in items if (name := _name_of(item))]
        if section == "powers" and "all" in keys:
            keys += library().definitions["powers"]
        return tuple([known[key].name for key in keys if key in known])

    def define(self, section: str, name: str) -> Any:
        """The checked model of one definition, or None if it has faults."""
        key = fold(name)
        name = self.definitions[section][key].name
        if name in self.found[section]:
            return self.found[section][name]
        if len(name) > LONGEST_NAME:
            self.complain(f"{quote(name)} is longer than {LONGEST_NAME} characters; shorten it", name)
        if section == "maneuvers" and key not in MANEUVERS:
            self.complain(f"{quote(name)} is not a maneuver{suggest(name, MANEUVERS)}", name)
        if section == "powers" and key == "all":
            self.complain("powers: `all` stands for every bundled power; give this one another name", name)
        line, names = self.lineage(section, key), self.names
        body, is_whole = _merged(line), get(line[-1].body, "extends") is None
        sources = self.drawn_on[section, key] = {(section, fold(each.name)) for each in line}
        if section == "combatants" and isinstance(body, dict):
            lists = {kind: as_list(get(body, kind)) for kind in CARRIED.values()}
            names = names._replace(carried=tuple(self.carried(*each) for each in lists.items() if is_whole))
            for kind, items in lists.items():
                if any(isinstance(item, dict) for item in items):
                    body = merge(body, {key_in(body, kind): [self.spelled_out(kind, item, sources) for item in items]})
        label, place = f"{section}.{name}", place_of(name)
        model = self.validate(MODELS[section], body, label, place, names, ("extends",), is_whole=is_whole)
        self.found[section][str(name)] = model
        if isinstance(model, Power):
            self.check_power(section, name, model)
        if isinstance(model, StatBlock):
            self.check_steps(name, model, body)
        return model

    def check_power(self, section: str, name: str, power: Power) -> None:
        if section == "powers" and not (power.dots and power.kind):
            self.complain(f"powers.{name}: a power needs dots, such as {{control: 2}}, and a kind", name)
        if section != "powers" and power.is_passive:
            fix = "put it in an effect, or among the stat block's own modifiers and triggers"
            self.complain(f"{section}.{name}: only a power can be always on; {fix}", name)

    def check_steps(self, name: str, block: StatBlock, body: Any) -> None:
        for section in ("powers", "aspects"):
            for item in getattr(block, section):
                if isinstance(item, Power):
                    self.check_power(section, name, item)
        for at, step in enumerate(block.tactics.actions):
            if step.do == "power" and step.using:
                owned = (item for item in block.powers if not isinstance(item, str) and item.use == step.using)
                power = next(owned, None) or self.define("powers", step.using)
                self.drawn_on["combatants", fold(name)] |= self.drawn_on.get(("powers", fold(step.using)), set())
                if power and not power.is_active:
                    place = locate(body, ("tactics", "actions", at, "with"), place_of(name))
                    message = f"combatants.{name}: {step.using} is always on, and takes no action; remove this step"
                    keep_problems(self.problems, Problem(message, place))

    def needs(self, block: StatBlock) -> Iterator[tuple[str, str]]:
        for section in CARRIED.values():
            for item in getattr(block, section):
                yield section, item if isinstance(item, str) else item.use
        yield from (("maneuvers", step.do) for step in block.tactics.actions if step.do in MANEUVERS)

    def gather(self, blocks: list[str]) -> dict[str, dict[str, Any]]:
        """These stat blocks and all that they carry, by section."""
        wanted = dict.fromkeys(("combatants", name) for name in blocks)
        for _, name in list(wanted):
            if block := self.define("combatants", name):
                wanted |= dict.fromkeys(self.needs(block))
        used: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        for section, name in wanted:
            if name == "all" and section == "powers":
                used[section] |= self.bundled_powers()
            else:
                used[section][str(self.definitions[section][fold(name)].name)] = self.define(section, name)
        return used

    def bundled_powers(self) -> dict[str, Any]:
        if not self.every_power:
            names = (self.definitions["powers"][key].name for key in library().definitions["powers"])
            self.every_power = {str(name): self.define("powers", name) for name in names}
        return self.every_power

    def check_own(self) -> None:
        """Check all that the user wrote, used or not. Parents come first, so that a fault is told as theirs."""
        for section in SECTIONS:
            for key in self.draft.definitions[section]:
                for each in reversed(self.lineage(section, key)):
                    self.define(section, each.name)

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
        """Without `thorough`, definitions that no side uses are not looked at."""
        draft = self.draft
        if thorough:
            self.check_own()
        heading = self.validate(
            Heading, without(draft.top, "sides", "party"), "", None, None, (*FILE_KEYS, "sides", "party")
        )
        rules = self.validate(Rules, draft.rules, "rules", None)
        sides = {
            str(name): side
            for name, body in list(self.sides.items())[: MOST_SIDES + 1]
            if (side := self.validate(Side, as_side(body), f"sides.{name}", place_of(name)))
        }
        used = self.gather([entry.use for side in sides.values() for entry in side.members])
        for message, node in faults_in(draft.top, sides, rules) if self.sides or draft.is_whole else ():
            self.complain(message, node)
        named = get(draft.top, "party")
        party = next(iter(self.sides), None) if named is None else key_in(self.sides, str(named))
        if self.sides and party is None:
            self.complain(f"party: {quote(named)} is not the name of a side{suggest(named, self.sides)}", named)
        self.finish()
        assert heading and rules and party
        scenario = Scenario.model_construct(
            None, **used, name=heading.name, description=heading.description, rules=rules, sides=sides, party=str(party)
        )
        scenario._origin = Origin(self.own_names, self, tuple(vars(scenario).values()))
        return scenario


def _merged(line: list[Definition]) -> Any:
    body = line[0].body
    for parent in line[1:]:
        body = merge(parent.body, body)
    return without(body, "extends") if isinstance(body, dict) and key_in(body, "extends") else body
