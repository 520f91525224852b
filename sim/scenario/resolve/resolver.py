"""From a draft to a scenario: following `extends`, and gathering what the sides use."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property
from itertools import chain
from operator import is_
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BeforeValidator, Field

from sim.errors import Problem, keep_problems, quote
from sim.memo import Memo, by_identity
from sim.names import fold, suggest
from sim.scenario.bundle import FIRST_RELEASE, bundled_powers, powers_in_order, releases
from sim.scenario.files.drafts import SECTIONS, Definition, Draft, Sections, ids_in, layer
from sim.scenario.files.reader import FILE_KEYS, library
from sim.scenario.messages import fix_for_typing
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import MOST_SIDES, Definitions, Scenario, Side, as_side
from sim.scenario.model.stat_block import CARRIED, MANEUVERS, Play, StatBlock
from sim.scenario.model.values import LONGEST_NAME, Model, Name, Names, Prose
from sim.scenario.resolve.checker import Checker
from sim.scenario.resolve.fight_checks import faults_in_fight
from sim.scenario.resolve.own_names import counted_in, counters_in, faults_in_counts_as, skillsets_in, tags_in
from sim.scenario.resolve.side_checks import faults_in
from sim.scenario.syntax.tree import as_list, get, key_in, locate, merge, place_of, without

MODELS: dict[str, type[Model]] = {
    "weapons": Weapon,
    "powers": Power,
    "aspects": Power,
    "maneuvers": Power,
    "combatants": StatBlock,
}
GEAR = SECTIONS[:-1]
LONGEST_LINE_OF_DESCENT = 50

Found = TypeVar("Found")


class Heading(Model):
    format: Prose = ""
    name: Prose = ""
    description: Prose = ""
    elsewhere: Annotated[list[Name], BeforeValidator(as_list)] = Field([])


class PartyHeading(Heading):
    """Of a file that names its party at the top: a party file, or an adventure."""

    play: Play | None = None


def _name_of(item: Any) -> str | None:
    name = get(item, "use") if isinstance(item, dict) else item
    return str(name) if isinstance(name, str | int) else None


@cache
def library_skillsets() -> frozenset[str]:
    """Kept apart, so that redefining a library stat block does not make its Skillsets typos."""
    return frozenset(name for release in ("", *releases()) for name in skillsets_in(library(release)))


@cache
def library_tags() -> frozenset[str]:
    return tags_in(library(""))


class _Memory(NamedTuple):
    """Drafts with the same names share one, as all the edits of one search do."""

    names: Names
    last: dict[Hashable, tuple[Any, Any]]  # the parts of each thing, and what they resolved to


_MEMORIES = Memo[_Memory](16)


@by_identity(256)
def _names_of(section: dict[str, Definition]) -> tuple[str, ...]:
    return tuple([str(each.name) for each in section.values()])


def definitions_in(draft: Draft) -> Sections:
    """Its own, on top of the library's."""
    return layer(library(draft.release).definitions, draft.definitions)


class Resolver(Checker):
    """One draft, on top of the library. Each definition is checked when it is first needed."""

    def __init__(self, draft: Draft, problems: list[Problem] | None = None) -> None:
        self.definitions = definitions_in(draft)
        self.found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        sides = get(draft.top, "sides")
        self.sides: dict[str, Any] = sides if isinstance(sides, dict) else {}
        ids, skillsets = (*ids_in(self.sides.values()), *draft.ids), skillsets_in(draft)
        elsewhere = tuple(map(str, as_list(get(draft.top, "elsewhere"))))
        weapons, powers, aspects, _, combatants = map(_names_of, self.definitions.values())
        counters = {fold(name): name for name in counters_in(draft)}
        names = Names(
            skillsets=library_skillsets().union(skillsets, counters, map(fold, elsewhere)),
            weapons=weapons,
            powers=powers,
            aspects=aspects,
            combatants=combatants,
            ids=tuple(dict.fromkeys(ids)) if self.sides else None,
            sides=tuple(self.sides),
            elsewhere=elsewhere,
            counters=tuple(counters),
            tags=library_tags() | tags_in(draft),
        )
        self.memory = _MEMORIES.get(scope := (names, draft.release)) or _MEMORIES.keep(scope, _Memory(names, {}))
        super().__init__(draft, self.memory.names, problems)  # equal to `names`, and quicker to compare
        own = chain.from_iterable(map(_names_of, draft.definitions.values()))
        self.own_names = (*own, *skillsets, *counters, *ids, *elsewhere)
        for key, name in counters.items():
            if key in skillsets or key in library_skillsets():
                self.complain(f"counters: {quote(name)} is a Skillset; give the counter another name", name)

    @cached_property
    def all_powers(self) -> list[str]:
        """What `all` stands for. A saved record holds every power that it meant, and gains none that came later."""
        own = self.draft.definitions["powers"]
        if own.keys() >= set(bundled_powers(FIRST_RELEASE)):
            return [key for key in powers_in_order() if key in own]
        return bundled_powers(self.draft.release)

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

    def spelled_out(self, section: str, item: Any) -> Any:
        """`{use: NAME, ...}` in a stat block's list, with the named definition merged in beneath."""
        name = _name_of(item)
        if not isinstance(item, dict) or name is None:
            return item
        if fold(name) not in self.definitions[section]:
            if fold(name) == "all" and len(item) > 1:
                self.complain(f"{section}: `all` takes no changes; name the one to change", get(item, "use"))
            return get(item, "use")  # so that it is reported as the unknown name that it is
        line = self.lineage(section, fold(name))
        return merge(merge(_merged(line), item), {"use": line[0].name})

    def carried(self, section: str, items: list[Any]) -> tuple[str, ...]:
        known, keys = self.definitions[section], [fold(name) for item in items if (name := _name_of(item))]
        if section == "powers" and "all" in keys:
            keys += self.all_powers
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
        body, model = self.definition(section, key)
        self.found[section][str(name)] = model
        if isinstance(model, Power):
            self.check_power(section, name, model)
        if isinstance(model, StatBlock):
            self.check_steps(name, model, body)
            for message, node in faults_in_counts_as(model, body, self.names):
                if place_of(node) not in {problem.place for problem in self.problems} - {None}:  # as its parent's
                    self.complain(f"combatants.{name}.counts_as: {message}", node)
        return model

    def definition(self, section: str, key: str) -> tuple[Any, Model | None]:
        line = self.lineage(section, key)
        parts = [each.body for each in line]
        if section == "combatants":
            parts += map(self.draft.definitions.get, CARRIED.values())
        return self.remembered((section, key), parts, lambda: self.resolved_body(section, line))

    def heading(self) -> Heading | None:
        body, others = without(self.draft.top, "sides", "party"), (*FILE_KEYS, "sides", "party")
        parts = [*body, *body.values()]
        return self.remembered("heading", parts, lambda: self.validate(Heading, body, "", None, None, others))

    def rules(self) -> Rules | None:
        body = self.draft.rules
        return self.remembered("rules", [body], lambda: self.validate(Rules, body, "rules", None))

    def side(self, name: str, body: Any) -> Side | None:
        return self.remembered(
            ("sides", name), [body], lambda: self.validate(Side, as_side(body), f"sides.{name}", place_of(name))
        )

    def remembered(self, key: Hashable, parts: list[Any], resolve: Callable[[], Found]) -> Found:
        """From an earlier draft, if that had the very same parts and no fault. An edit leaves most alone."""
        found: Found
        old, found = self.memory.last.get(key, (None, None))
        if old is None or len(old) != len(parts) or not all(map(is_, old, parts)):
            found = resolve()
            if self.draft.is_whole and not self.problems:
                self.memory.last[key] = parts, found
        return found

    def resolved_body(self, section: str, line: list[Definition]) -> tuple[Any, Model | None]:
        """A definition with all that it extends and carries merged in, and its model."""
        name, names = line[0].name, self.names
        body, is_whole = _merged(line), get(line[-1].body, "extends") is None
        if section == "combatants" and isinstance(body, dict):
            lists = {kind: as_list(get(body, kind)) for kind in CARRIED.values()}
            carried = tuple(self.carried(*each) for each in lists.items() if is_whole)
            names = names._replace(carried=carried, counted=counted_in(body))
            for kind, items in lists.items():
                if any(isinstance(item, dict) for item in items):
                    body = merge(body, {key_in(body, kind): [self.spelled_out(kind, item) for item in items]})
        label, place = f"{section}.{name}", place_of(name)
        return body, self.validate(MODELS[section], body, label, place, names, ("extends",), is_whole=is_whole)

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
                if power and not power.is_active:
                    place = locate(body, ("tactics", "actions", at, "with"), place_of(name))
                    message = f"combatants.{name}: {step.using} is always on, and takes no action; remove this step"
                    keep_problems(self.problems, Problem(message, place))

    def gather(self, blocks: Iterable[str]) -> dict[str, dict[str, Any]]:
        """These stat blocks and all that they carry, by section."""
        combatants = {self.spelling("combatants", name): self.define("combatants", name) for name in blocks}
        needs = [_needs(block) for block in combatants.values() if block]
        gear = {section: self.gear(section, [key for each in needs for key in each[section]]) for section in GEAR}
        return gear | {"combatants": combatants}

    def gear(self, section: str, keys: list[str]) -> dict[str, Any]:
        """By name, the models of some weapons, powers, Aspects or maneuvers."""
        wanted = list(dict.fromkeys(keys))
        if section == "powers" and "all" in wanted:
            at = wanted.index("all")
            wanted[at : at + 1] = self.all_powers
        if not wanted:
            return {}
        # By folded name, the spelling and the model of those that have passed every check.
        sound: dict[str, tuple[str, Model]] = self.remembered(section, [self.definitions[section]], dict)
        found = {}
        for key in wanted:
            name, model = sound.get(key) or (self.spelling(section, key), self.define(section, key))
            found[name] = self.found[section][name] = model
            if model and not self.problems:
                sound[key] = name, model
        return found

    def spelling(self, section: str, name: str) -> str:
        return str(self.definitions[section][fold(name)].name)

    def check_own(self) -> None:
        """Check all that the user wrote, used or not. Parents come first, so that a fault is told as theirs."""
        for section in SECTIONS:
            for key in self.draft.definitions[section]:
                for each in reversed(self.lineage(section, key)):
                    self.define(section, each.name)

    def everything(self, *, bundled: bool) -> Definitions:
        """The user's definitions, with or without the rest of the library."""
        self.check_own()
        self.rules()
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
        heading, rules = self.heading(), self.rules()
        sides = {
            str(name): side
            for name, body in list(self.sides.items())[: MOST_SIDES + 1]
            if (side := self.side(name, body))
        }
        used = self.gather({entry.use: None for side in sides.values() for entry in side.members})
        for message, node in faults_in(draft.top, sides, rules) if self.sides or draft.is_whole else ():
            self.complain(message, node)
        named = get(draft.top, "party")
        party = next(iter(self.sides), None) if named is None else key_in(self.sides, str(named))
        if self.sides and party is None:
            self.complain(f"party: {quote(named)} is not the name of a side{suggest(named, self.sides)}", named)
        self.finish()
        assert heading and rules and party
        fields = dict(
            used, name=heading.name, description=heading.description, rules=rules, sides=sides, party=str(party)
        )
        scenario = Scenario.resolved(fields, self.own_names, draft)
        for message, node in faults_in_fight(self.sides, scenario):
            self.complain(message, node)
        self.finish()
        return scenario


@by_identity(256)
def _needs(block: StatBlock) -> dict[str, list[str]]:
    """For each section of GEAR, the folded names of the definitions that it names."""
    lists = {section: getattr(block, section) for section in CARRIED.values()}
    named = {key: [fold(each if isinstance(each, str) else each.use) for each in lists[key]] for key in lists}
    return named | {"maneuvers": [step.do for step in block.tactics.actions if step.do in MANEUVERS]}


def _merged(line: list[Definition]) -> Any:
    body = line[0].body
    for parent in line[1:]:
        body = merge(parent.body, body)
    return without(body, "extends") if isinstance(body, dict) and key_in(body, "extends") else body
