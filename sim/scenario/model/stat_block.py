"""A combatant's stat block, and its tactics."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Discriminator, Field, Tag, ValidationInfo, field_validator, model_validator

from sim.errors import quote
from sim.names import fold
from sim.scenario.model.effects import Modifier, Trigger
from sim.scenario.model.formulas import RerollCondition, RollCondition, StepCondition
from sim.scenario.model.gear import Focus, Kind, Power, Type, Weapon
from sim.scenario.model.house_rules import LocalRules
from sim.scenario.model.pools import SKILLSET, Pool, Sum, parse_pool
from sim.scenario.model.values import (
    FORCE_STATS,
    STATS,
    SWITCH_WORDS,
    Choice,
    Dots,
    Many,
    Model,
    Name,
    Names,
    OrEmpty,
    Prose,
    Switch,
    Zones,
    fighters,
    names_in,
    one_of,
    read_name,
    refers_to,
    whole,
)
from sim.scenario.syntax.tree import get, merge

Maneuver = Literal["assist", "repair", "first_aid", "take_cover", "intimidate"]
MANEUVERS: tuple[str, ...] = get_args(Maneuver)
Level = Literal["as_written", "sensible"]
LEVELS: tuple[str, ...] = get_args(Level)
Play = Annotated[Level, Choice]
CARRIED = {"attack": "weapons", "power": "powers", "aspect": "aspects"}
"""The steps that take a `with`, and where a stat block lists what they can take."""

PREFERENCES = (
    *("random", "weakest", "strongest", "most_hurt", "nearest", "farthest"),
    *("most_dangerous", "non_deflector", "force_user"),
)
SPECIAL_ROLLS = ("defense", "deflect", "resist")
DEFAULT_FOCUS = 5
USUAL_POOLS = {
    "defense": "dexterity",
    "soak": "endurance + athletics",
    "deflect": "control + lightsabers",
    "resist": "resist + willpower",
}

Stat = Annotated[int, whole(0, 10)]
BoxCount = Annotated[int, whole(0, 500)]
Preference = Annotated[str, refers_to("a way to pick targets, or a name", lambda n: fighters(n, *PREFERENCES))]


def _read_skillset(value: object) -> str:
    name = fold(read_name(value))
    if name in STATS or name in FORCE_STATS:
        raise ValueError(f"{name} is no Skillset; move it to {'stats' if name in STATS else 'force'}")
    if not SKILLSET.fullmatch(name):
        raise ValueError(f"{quote(value)} cannot name a Skillset; use letters, digits and spaces")
    return name


class Stats(Model):
    strength: Stat = 2
    dexterity: Stat = 2
    endurance: Stat = 2
    charisma: Stat = 2
    empathy: Stat = 2
    composure: Stat = 2
    intelligence: Stat = 2
    wisdom: Stat = 2
    willpower: Stat = 2


class Force(Model):
    control: Dots = 0
    sense: Dots = 0
    resist: Dots = 0


class Boxes(Model):
    temporary: BoxCount = 5
    critical: BoxCount = 5

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if self.temporary + self.critical == 0:
            raise ValueError("a combatant needs at least one box")
        return self


class Defense(Model):
    melee: Pool | None = None
    ranged: Pool | None = None


class Shield(Model):
    marks: Annotated[int, whole(0, 1000)] = Field(description="Marks that it takes before any reach the track.")
    regrows: Annotated[int, whole(0, 1000)] = Field(1, description="Marks that it gets back as each round starts.")
    lets_through: Many[Type] = Field([], description="Types of attack that it does not stop.")

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"marks": value} if isinstance(value, str | int) else value


class Step(Model):
    """One line of a priority list."""

    do: Annotated[
        Literal[
            "attack",
            "power",
            "aspect",
            "recenter",
            Maneuver,
            "shake_it_off",
            "advance",
            "retreat",
            "flee",
            "wait",
            "as_usual",
        ],
        Choice,
    ] = Field(description="The action.")
    using: Name | None = Field(None, alias="with", description="The weapon, power or Aspect.")
    condition: StepCondition | None = Field(None, alias="if", description="The step applies only if this holds.")
    target: Many[Preference] = Field([], description="Replaces the tactics' `target` for this step.")

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"do": value} if isinstance(value, str) else value

    @field_validator("using")
    @classmethod
    def _is_carried(cls, name: str | None, info: ValidationInfo) -> str | None:
        do, names = info.data.get("do"), names_in(info)
        if name is None or do is None:
            return name
        if do not in CARRIED:
            raise ValueError(f"{do} takes no `with`; remove it")
        if names and names.carried:
            return one_of(name, names.carried[list(CARRIED).index(do)], f"among this stat block's {CARRIED[do]}")
        return name

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.do in ("power", "aspect") and self.using is None:
            raise ValueError(f"say which {self.do}, as in with: NAME")
        if self.target and self.do not in (*CARRIED, *MANEUVERS, "as_usual"):
            raise ValueError(f"{self.do} has no target; remove it")
        return self


class Tactics(Model):
    play: Play = Field("as_written", description="With `sensible`, it decides well all that these keys leave open.")
    target: Many[Preference] = Field(["random"], description="Whom it aims at: preferences in order, ties drawn.")
    focus_reserve: Focus = Field(0, description="Focus that it will not spend.")
    actions: Many[Step] = Field([], description="The first that applies and can be done; after them, an attack.")
    buy_hits_if: RollCondition = Field(
        "roll.attack and roll.difficulty >= 8", description="When a Hero Point buys a stat's dice as hits."
    )
    reroll_if: RerollCondition = Field(
        "(roll.attack and hits <= 1 and roll.dice >= 4) or (roll.soak and margin - hits >= marks_left)",
        description="When a Hero Point rerolls the failed dice.",
    )
    exert_if: RollCondition = Field(
        "roll.attack or roll.deflect or roll.resist or (roll.soak and margin >= marks_left)",
        description="When it spends Exertion.",
    )


class OwnWeapon(Weapon):
    """A weapon with changes that hold for one stat block."""

    use: Annotated[str, refers_to("a weapon", lambda names: names.weapons)]


class OwnPower(Power):
    """A power or Aspect with changes that hold for one stat block."""

    use: Name


_BY_SHAPE = Discriminator(lambda value: "<mapping>" if isinstance(value, dict | Model) else "<text>")
_TEXT, _MAPPING = Tag("<text>"), Tag("<mapping>")

CarriedWeapon = Annotated[
    Annotated[str, refers_to("a weapon", lambda names: names.weapons), _TEXT] | Annotated[OwnWeapon, _MAPPING],
    _BY_SHAPE,
]
CarriedPower = Annotated[
    Annotated[str, refers_to("a power", lambda names: ("all", *names.powers)), _TEXT] | Annotated[OwnPower, _MAPPING],
    _BY_SHAPE,
]
CarriedAspect = Annotated[
    Annotated[str, refers_to("an Aspect", lambda names: names.aspects), _TEXT] | Annotated[OwnPower, _MAPPING],
    _BY_SHAPE,
]
TAKES_A_SPECIALTY = "a weapon, a power or a roll that takes a Specialty"


def special_rolls(names: Names) -> tuple[str, ...]:
    """All that a Specialty can help."""
    return *SPECIAL_ROLLS, *names.weapons, *names.powers, *names.aspects, *MANEUVERS, *names.elsewhere


Specialty = Annotated[str, refers_to(TAKES_A_SPECIALTY, lambda names: (*special_rolls(names), *names.counted))]
Folded = Annotated[str, BeforeValidator(lambda value: fold(read_name(value)))]


class StatBlock(Model):
    description: Prose = Field("", description="A line for the stat card.")
    faction: Name | None = Field(None, description="Whom it fights beside, for `library` and `build`.")
    tags: Many[Name] = Field([], description="Words to search by, such as minion or boss.")
    kind: Kind = Field("living", description="A droid has no Stress and no mind to work on.")
    stats: Stats = Field(default_factory=Stats, description="The nine stats, 0 to 10; 2 when left out.")
    force: Force = Field(default_factory=Force, description="Control, Sense and Resist, 0 to 5.")
    focus: Focus | None = Field(None, description=f"Focus when full: {DEFAULT_FOCUS} with any Force dot, else 0.")
    skillsets: Annotated[dict[Annotated[str, BeforeValidator(_read_skillset)], Dots], OrEmpty] = Field(
        {}, description="Any names that you like, 0 to 5."
    )
    specialties: Annotated[dict[Specialty, Annotated[int, whole(0, 10)]], OrEmpty] = Field(
        {}, description="Ranks, by weapon or power, for `defense`, `deflect` or `resist`, or by a name in `counts_as`."
    )
    counts_as: Annotated[dict[Folded, Many[Folded]], OrEmpty] = Field(
        {}, description="For its own Skillsets and Specialties, what each stands in for: `{gunslinger: blasters}`."
    )
    usual_pools: Switch = Field(
        False, description="Those of `defense`, `soak`, `deflect` and `resist` that it leaves out are a library hero's."
    )
    initiative: Pool = Field("dexterity + wisdom", description="The initiative pool.")
    defense: Annotated[Annotated[Pool, _TEXT] | Annotated[Defense, _MAPPING], _BY_SHAPE] | None = Field(
        None, description="The pool against attacks, or one each for `melee` and `ranged`. Left out, none is rolled."
    )
    soak: Pool = Field("endurance", description="The soak pool, before armor.")
    deflect: Pool = Field("control", description="The deflect pool.")
    resist: Pool = Field("resist", description="The pool against Force powers.")
    resolve: Pool = Field("composure", description="The pool against fear and mind powers.")
    armor: Annotated[int, whole(0, 100)] = Field(0, description="Dice added to soak.")
    shield: Shield | None = Field(None, description="Takes marks before the track does.")
    boxes: Boxes = Field(default_factory=Boxes, description="`temporary` and `critical` boxes; 5 each when left out.")
    max_wounds: Annotated[int, whole(0, 3)] = Field(3, description="Wounds that it can take.")
    stress_boxes: Annotated[int, whole(1, 500)] = Field(5, description="Boxes of its Stress track.")
    max_traumas: Annotated[int, whole(0, 3)] = Field(3, description="Traumas that it can take.")
    speed: Zones = Field(1, description="Zones that it may move in its turn.")
    actions: Annotated[int, whole(0, 10)] = Field(1, description="Actions in its turn.")
    weapons: Many[CarriedWeapon] = Field([], description="Names, or `{use: NAME, ...}` with changes of its own.")
    powers: Many[CarriedPower] = Field([], description="Likewise; `all` is every bundled power within its dots.")
    aspects: Many[CarriedAspect] = Field([], description="Likewise; each use costs a Hero Point.")
    hero_points: Annotated[int, whole(0, 10)] = Field(0, description="Hero Points at the start.")
    exertion: Switch = Field(False, description="It has a point of Exertion for each dot of each Skillset.")
    bonus: Annotated[int, whole(8, 10)] | None = Field(None, description="Its Bonus rating.")
    modifiers: Many[Modifier] = Field([], description="Traits that change rolls.")
    triggers: Many[Trigger] = Field([], description="Traits and phases that events set off.")
    rules: LocalRules = Field({}, description="House rules for this stat block alone.")
    tactics: Tactics = Field(default_factory=Tactics, description="What it does in its turn.")

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        if isinstance(value, dict) and SWITCH_WORDS.get(fold(str(get(value, "usual_pools")))):
            return merge(USUAL_POOLS, value)
        return super().spelled_out(value)

    @field_validator("weapons", "powers", "aspects")
    @classmethod
    def _each_once(cls, items: list[Any]) -> list[Any]:
        names = [item if isinstance(item, str) else item.use for item in items]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"{quote(name)} is listed twice; remove one, or define a second with extends: {name}")
        return items

    @property
    def full_focus(self) -> int:
        if self.focus is not None:
            return self.focus
        return DEFAULT_FOCUS if any(self.dots(stat) for stat in FORCE_STATS) else 0

    @property
    def track(self) -> int:
        """Marks that fill its boxes."""
        return 2 * (self.boxes.temporary + self.boxes.critical)

    @property
    def defenses(self) -> tuple[str | None, str | None]:
        """Its pools against melee and against ranged attacks."""
        defense = self.defense
        return (defense.melee, defense.ranged) if isinstance(defense, Defense) else (defense, defense)

    def stand_in(self, name: str) -> str:
        """The best of its own Skillsets that is or counts as `name`, or else `name`. It is its own stand-in."""
        best = name
        for own, others in self.counts_as.items():
            if name in others and self.skillsets.get(own, -1) > self.skillsets.get(best, -1):
                best = own
        is_stat = name in STATS or name in FORCE_STATS  # a Specialty can count as `resist`
        return name if best == name or is_stat else self.stand_in(best)

    def dots(self, name: str) -> int:
        """Its dots in a stat, a Force stat or a Skillset."""
        group = vars(self.force) if name in FORCE_STATS else vars(self.stats) if name in STATS else self.skillsets
        dots: int = group.get(self.stand_in(name) if self.counts_as else name, 0)
        return dots

    def rolled(self, pool: str) -> Sum:
        """A pool as this one rolls it, with its own Skillsets standing in."""
        parsed = parse_pool(pool)
        return Sum(tuple(map(self.stand_in, parsed.terms)), parsed.flat) if self.counts_as else parsed

    def specialty(self, name: str) -> int:
        """The rank of its best Specialty that is or counts as this weapon, power or roll."""
        best = self.specialties.get(name, 0)
        for own, rank in self.specialties.items():
            if rank > best and fold(name) in self.counts_as.get(fold(own), ()):
                best = rank
        return best

    def has_dots_for(self, power: Power) -> bool:
        for stat, dots in power.dots.items():  # noqa: SIM110 (quicker than `all`, and searches call this very often)
            if getattr(self.force, stat) < dots:
                return False
        return True
