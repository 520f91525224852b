"""A scenario and an adventure, with everything that they use resolved into them."""

from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BeforeValidator, Field, PrivateAttr

from sim.names import fold
from sim.scenario.bundle import powers_in_order
from sim.scenario.model.counters import MOST_COUNTED, Counter, CounterName
from sim.scenario.model.gear import Focus, Power, Weapon
from sim.scenario.model.house_rules import LocalRules, Rules, stack
from sim.scenario.model.stat_block import CARRIED, Play, StatBlock
from sim.scenario.model.values import (
    Choice,
    FighterName,
    Many,
    Model,
    Name,
    OrEmpty,
    Prose,
    Rounds,
    Switch,
    Zones,
    refers_to,
    whole,
)
from sim.scenario.syntax.tree import as_list, key_in

MOST_COMBATANTS = 2000
MOST_SIDES = 20
MOST_ENCOUNTERS = 50

Carried = TypeVar("Carried", Weapon, Power)
Cover = Annotated[int, whole(0, 2)]
Arrival = Annotated[int | Literal["called"], whole(1, 10_000, "called")]
Pause = Annotated[Literal["nothing", "breather", "rest", "session"], Choice]


class Start(Model):
    """The sheet as it is when the fight opens. What is left out is as in the stat block."""

    marks: Annotated[int, whole(0, 2000)] = Field(0, description="Marks now on its damage track: 1 a slash, 2 an X.")
    wounds: Annotated[int, whole(0, 3)] = Field(0, description="Wounds that it has already.")
    stress: Annotated[int, whole(0, 1000)] = Field(0, description="Marks now on its Stress track.")
    traumas: Annotated[int, whole(0, 3)] = Field(0, description="Traumas that it has already.")
    focus: Focus | None = Field(None, description="Focus left.")
    hero_points: Annotated[int, whole(0, 10)] | None = Field(None, description="Hero Points left.")
    counters: Annotated[dict[CounterName, Annotated[int, whole(0, MOST_COUNTED)]], OrEmpty] = Field(
        {}, description="What the house rules' counters stand at."
    )


class Entry(Model):
    """Some copies of one stat block, on one side."""

    use: Annotated[str, refers_to("a stat block", lambda names: names.combatants)] = Field(
        description="The stat block."
    )
    count: Annotated[int, whole(0, MOST_COMBATANTS)] = Field(1, description="How many.")
    id: Name | None = Field(None, description="Tells this entry apart from others of the same stat block.")
    zone: Zones = Field(0, description="Where it starts.")
    cover: Cover = Field(0, description="Added to the difficulty of shots from other zones, until it moves.")
    arrives: Arrival = Field(
        1, description="The round at whose start it enters, or `called` to wait for a trigger's `bring`."
    )
    surprised: Switch = Field(False, description="It neither acts nor rolls defense in round 1.")
    ally: Switch = Field(False, description="It helps, but its fall is no cost, and it cannot win without the rest.")
    start: Start | None = Field(None, description="Its marks, Wounds, Focus and so on as the fight opens.")

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"use": value} if isinstance(value, str) else value

    @property
    def label(self) -> str:
        return self.id or self.use

    def answers_to(self, name: str) -> bool:
        return fold(name) in (fold(self.use), fold(self.label))


def _entries(value: Any) -> list[Any]:
    if len(entries := as_list(value)) > MOST_COMBATANTS:
        raise ValueError(f"has {len(entries):,} entries; the limit is {MOST_COMBATANTS:,} combatants")
    return entries


def as_side(value: Any) -> dict[str, Any]:
    """A side may be written as only its entries."""
    return value if isinstance(value, dict) and key_in(value, "use") is None else {"members": value}


class Goal(Model):
    """A zone to get to. Whoever ends a move there leaves the field, safe."""

    zone: Zones = Field(description="The zone.")
    who: Many[FighterName] = Field([], description="Those who make for it. By default, all but allies.")
    count: Annotated[int, whole(1, MOST_COMBATANTS)] | None = Field(
        None, description="How many of them must get there. By default, all."
    )

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"zone": value} if isinstance(value, str | int) else value

    def is_for(self, entry: Entry) -> bool:
        return any(map(entry.answers_to, self.who)) if self.who else not entry.ally


class Side(Model):
    """A list of entries, or a mapping that has them as `members`."""

    members: Annotated[list[Entry], BeforeValidator(_entries)] = Field(description="Its entries.")
    rules: LocalRules = Field({}, description="House rules for this side alone.")
    play: Play | None = Field(None, description="How well all its members play, whatever their own tactics say.")
    hold_out: Rounds | None = Field(None, description="It wins if anyone of it stands at the end of this round.")
    must_fell: Many[FighterName] = Field([], description="It wins once all of these enemies have fallen.")
    must_protect: Many[FighterName] = Field([], description="It loses when any of these allies falls.")
    must_reach: Goal | None = Field(None, description="It wins by getting to a zone, and loses if too few are left to.")

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return value if isinstance(value, Side) else as_side(value)

    @property
    def size(self) -> int:
        return sum(entry.count for entry in self.members)

    @property
    def proper(self) -> list[Entry]:
        """The entries that it fields, without its allies."""
        return [entry for entry in self.members if entry.count and not entry.ally]

    @property
    def runners(self) -> list[Entry]:
        """The entries that make for its `must_reach` zone."""
        return [entry for entry in self.members if entry.count and self.must_reach and self.must_reach.is_for(entry)]

    @property
    def runners_needed(self) -> int:
        return (self.must_reach and self.must_reach.count) or sum(entry.count for entry in self.runners)


class Definitions(Model):
    """Stat blocks, and what they carry."""

    weapons: dict[str, Weapon] = Field({}, description="Weapons, by name.")
    powers: dict[str, Power] = Field({}, description="Force powers, by name.")
    aspects: dict[str, Power] = Field({}, description="Aspects, by name.")
    maneuvers: dict[str, Power] = Field({}, description="Changes to the maneuvers that anyone can try.")
    combatants: dict[str, StatBlock] = Field({}, description="Stat blocks, by name.")

    def weapons_of(self, block: StatBlock) -> dict[str, Weapon]:
        return _carried(block.weapons, self.weapons)

    def aspects_of(self, block: StatBlock) -> dict[str, Power]:
        return _carried(block.aspects, self.aspects)

    def powers_of(self, block: StatBlock) -> dict[str, Power]:
        """Those that it lists, and for `all` those within its dots or named in its tactics."""
        listed = _carried([item for item in block.powers if item != "all"], self.powers)
        if "all" not in block.powers:
            return listed
        stepped = {step.using for step in block.tactics.actions if step.do == "power"}
        mine = {fold(name): name for name in self.powers}
        bundled = (mine[key] for key in powers_in_order() if key in mine)
        return {
            name: self.powers[name] for name in bundled if name in stepped or block.has_dots_for(self.powers[name])
        } | listed

    def carried_by(self, block: StatBlock) -> dict[str, dict[str, Weapon] | dict[str, Power]]:
        found = (self.weapons_of(block), self.powers_of(block), self.aspects_of(block))
        return dict(zip(CARRIED.values(), found, strict=True))


def _carried(items: list[Any], defined: dict[str, Carried]) -> dict[str, Carried]:
    return dict((item, defined[item]) if isinstance(item, str) else (item.use, item) for item in items)


class Origin(NamedTuple):
    """What a scenario was resolved from, so that edits can follow `extends`."""

    names: tuple[str, ...] = ()  # all that the user's files name, in this fight or not
    draft: Any = None
    fields: tuple[Any, ...] = ()  # as resolved, since `model_copy` can make a scenario that the draft does not describe

    def __deepcopy__(self, memo: Any) -> "Origin":
        return self  # nothing in it changes


class Scenario(Definitions):
    """One fight. It holds what its sides use and nothing else, and its dump is a valid scenario file."""

    name: Prose = Field("", description="A title. By default, the file's name.")
    description: Prose = Field("", description="What it is about.")
    rules: Rules = Field(default_factory=Rules, description="House rules: switches, a set's name, a file, or a list.")
    sides: dict[str, Side] = Field(description="Two or more sides, by name.")
    party: Name = Field(description="The side whose chances are reported. By default, the first.")

    _origin: Origin = PrivateAttr(Origin())

    @classmethod
    def resolved(cls, fields: dict[str, Any], names: tuple[str, ...], draft: Any) -> "Scenario":
        """From all its fields, in order and already checked. It is much quicker than `model_construct`."""
        scenario, private = cls.__new__(cls), {"_origin": Origin(names, draft, tuple(fields.values()))}
        scenario.__setstate__(
            {
                "__dict__": fields,
                "__pydantic_fields_set__": set(fields),
                "__pydantic_extra__": None,
                "__pydantic_private__": private,
            }
        )
        return scenario

    @property
    def origin(self) -> Origin:
        assert self.__pydantic_private__  # pydantic's own way to `_origin` is slow
        found: Origin = self.__pydantic_private__["_origin"]
        return found

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.__dict__ == other.__dict__

    def __getstate__(self) -> dict[Any, Any]:
        return super().__getstate__() | {"__pydantic_private__": {"_origin": Origin(self.origin.names)}}

    @property
    def size(self) -> int:
        return sum(side.size for side in self.sides.values())

    @property
    def counters(self) -> dict[str, Counter]:
        """Wherever one is declared, everyone has it. The scenario's own declaration comes first."""
        owners: list[StatBlock | Side] = [*self.combatants.values(), *self.sides.values()]
        local = (each.rules.get("counters", {}) for each in owners)
        return {name: Counter(**body) for each in local for name, body in each.items()} | self.rules.counters

    def play_of(self, side: str, block: StatBlock) -> str:
        return self.sides[side].play or block.tactics.play

    def levels_on(self, side: str) -> dict[str, str]:
        """How each stat block that this side fields plays."""
        fielded = (entry.use for entry in self.sides[side].members if entry.count)
        return {name: self.play_of(side, self.combatants[name]) for name in fielded}

    def level_of(self, side: str) -> str | None:
        """How a whole side plays, or None if its members differ."""
        levels = set(self.levels_on(side).values())
        return levels.pop() if len(levels) == 1 else None

    def rules_for(self, side: str, block: StatBlock) -> Rules:
        """The rules that a stat block plays by: the scenario's, under its side's, under its own."""
        if not (self.sides[side].rules or block.rules):
            return self.rules
        mine = self.rules.model_dump(exclude_unset=True)
        return Rules.model_validate(stack(stack(mine, self.sides[side].rules), block.rules))


class Encounter(Model):
    scenario: Scenario
    then: Pause = "nothing"
    mends: Switch = False


class Adventure(Model):
    """A chain of fights with one party."""

    name: Prose = ""
    description: Prose = ""
    encounters: list[Encounter]

    @property
    def scenarios(self) -> list[Scenario]:
        return [encounter.scenario for encounter in self.encounters]


Subject = Scenario | Adventure


def scenarios_in(subject: Subject) -> list[Scenario]:
    return subject.scenarios if isinstance(subject, Adventure) else [subject]
