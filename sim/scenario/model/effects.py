"""Modifiers, effects and triggers: the grammar of house rules, traits, phases and powers."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, ValidationInfo, field_validator, model_validator

from sim.errors import quote
from sim.scenario.model.formulas import EventAmount, EventCondition, RollAmount, RollCondition, parse_formula
from sim.scenario.model.pools import Pool
from sim.scenario.model.possible_conditions import can_hold, without
from sim.scenario.model.values import (
    FORCE_STATS,
    STATS,
    Choice,
    FighterName,
    Many,
    Model,
    Name,
    OrEmpty,
    Rounds,
    Switch,
    Zones,
    fighters,
    refers_to,
    whole,
)
from sim.scenario.model.vocabulary import (
    EVENTS_WITH_NO_ATTACK,
    EVENTS_WITH_NO_FOE,
    OF_THE_ATTACK,
    OF_THE_ROLL,
    RollName,
)

EventName = Literal[
    "fight_starts",
    "round_starts",
    "turn_starts",
    "arrives",
    "attacks",
    "hit",
    "miss",
    "botch",
    "trouble",
    "deflection",
    "resists",
    "is_hit",
    "takes_marks",
    "wounded",
    "traumatized",
    "fells_enemy",
    "ally_falls",
    "falls",
    "is_attacked",
    "is_missed",
    "ally_is_hit",
    "moves",
    "enemy_leaves",
    "enemy_enters",
]
Hindrance = Literal["knocked_down", "disarmed", "stunned"]
Gift = Literal[
    "invisible", "veiled", "sees_through", "wary", "immune_to_mind", "immune_to_telekinesis", "immune_to_energy"
]
Status = Annotated[Literal[Hindrance, Gift], Choice]

HINDRANCES: tuple[str, ...] = get_args(Hindrance)
TRACKS = ("marks", "stress")
AMOUNTS = ("focus", "hero_points", "actions", "moves", "shield", "cover", "armor", "speed")


def _changes(amounts: Iterable[str]) -> object:
    what = "something that can be changed this way, or one of the rules' `counters`"
    return refers_to(what, lambda names: (*amounts, *STATS, *FORCE_STATS, *sorted(names.skillsets)))


Gains = Annotated[dict[Annotated[str, _changes((*TRACKS, *AMOUNTS))], EventAmount], OrEmpty]
Settings = Annotated[dict[Annotated[str, _changes(AMOUNTS)], EventAmount], OrEmpty]
Who = Annotated[
    str,
    refers_to(
        "a side, a stat block or an entry's id",
        lambda names: fighters(names, "everyone", "party", "enemies", *names.sides),
    ),
]


def unknown_on(events: Iterable[str]) -> tuple[str, ...]:
    """The names that have no value on any of these events."""
    has_attack = any(event not in EVENTS_WITH_NO_ATTACK for event in events)
    return () if has_attack or not events else ("margin", *OF_THE_ROLL, *OF_THE_ATTACK)


def unanswerable(events: list[str], condition: str) -> str | None:
    """A name that keeps a condition from ever holding, because these events have no value for it."""
    unknown = unknown_on(events)
    name = next((name for name in parse_formula(condition).names if name in unknown), None)
    return name if name and not can_hold(condition, without(*unknown)) else None


def _label(source: str, occasion: str, condition: str | None) -> str:
    """What results call a rule that has no name."""
    return f"{source} ({occasion} if {condition})" if condition else f"{source} ({occasion})"


class Modifier(Model):
    """A change to some rolls."""

    name: Name | None = Field(None, description="What the replay calls it.")
    rolls: Many[Annotated[Literal[RollName, "all"], Choice]] = Field(
        min_length=1, description="The rolls that it changes."
    )
    against: Switch = Field(False, description="It changes rolls made against its bearer, not the bearer's own.")
    condition: RollCondition | None = Field(None, alias="if", description="It applies only while this holds.")
    dice: RollAmount = Field(0, description="Dice added, or taken away.")
    difficulty: RollAmount = Field(0, description="Steps of difficulty added, or taken away.")
    auto_hits: RollAmount = Field(0, description="Hits added without a roll.")
    reroll: RollAmount = Field(0, description="Failed dice rerolled, as by ranks of a Specialty.")
    explode: Switch = Field(False, description="Each 10 adds a die.")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.model_fields_set & {"dice", "difficulty", "auto_hits", "reroll", "explode"}:
            raise ValueError("this modifier changes nothing; give it dice, difficulty, auto_hits, reroll or explode")
        return self

    @property
    def is_steady(self) -> bool:
        """It changes its bearer's own rolls by the same amounts every time, so a card can count it in."""
        amounts = (self.dice, self.difficulty, self.auto_hits, self.reroll)
        return not (self.against or self.condition or self.explode) and all(isinstance(each, int) for each in amounts)

    def label(self, source: str) -> str:
        return self.name or _label(source, f"on {' or '.join(self.rolls)} rolls", self.condition)


class StartedModifier(Modifier):
    """A modifier that an effect starts."""

    once: Switch = Field(False, description="The effect ends after the first roll that this changes.")


class RuleModifier(Modifier):
    """A modifier in `rules:`."""

    who: Many[Who] = Field([], description="Who bears it: everyone, party, enemies, or names.")


class Effect(Model):
    """Something that happens to someone."""

    to: (
        Annotated[Literal["self", "target", "allies", "enemies", "allies_here", "enemies_here", "zone"], Choice] | None
    ) = Field(None, description="Who receives it: by default a trigger's owner, or a power's or weapon's target.")
    gain: Gains = Field({}, description="Amounts added. Marks are not soaked; Focus stops at full.")
    lose: Gains = Field({}, description="Amounts taken away. Losing marks is healing.")
    set: Settings = Field({}, description="Values for the rest of the fight. Here `actions` is for each turn.")
    damage: Pool | None = Field(None, description="A damage pool, rolled against soak.")
    push: Zones = Field(0, description="Zones moved away from the source.")
    pull: Zones = Field(0, description="Zones moved toward the source.")
    clear: Many[Annotated[Literal[Hindrance, Gift, "exposed", "surprised"], Choice]] = Field(
        [], description="Statuses ended."
    )
    status: Many[Status] = Field([], description="Statuses started.")
    start: Many[StartedModifier] = Field([], description="Modifiers started.")
    lasts: Annotated[int | Literal["fight"], whole(1, 10_000, "fight")] | None = Field(
        None,
        description="Rounds that `status` and `start` last, or `fight`. By default 1 for knocked_down, "
        "disarmed and stunned, and the fight otherwise.",
    )
    until: Many[Annotated[EventName, Choice]] = Field([], description="The bearer's events that end it early.")
    sustained: Switch | None = Field(
        None, description="It ends when its source falls. By default true for powers and Aspects."
    )
    after: Rounds | None = Field(None, description="A fuse: all of this happens so many rounds later.")
    bring: Many[FighterName] = Field([], description="Waiting entries that arrive at once.")

    @field_validator("gain", "lose", "set")
    @classmethod
    def _not_negative(cls, amounts: dict[str, int | str]) -> dict[str, int | str]:
        for name, amount in amounts.items():
            if isinstance(amount, int) and amount < 0:
                raise ValueError(f"{name} cannot be negative here; use gain to add and lose to take away")
        return amounts

    @property
    def is_lasting(self) -> bool:
        return bool(self.status or self.start)

    @property
    def is_instant(self) -> bool:
        return any((self.gain, self.lose, self.set, self.damage, self.push, self.pull, self.clear, self.bring))

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.is_lasting or self.is_instant):
            raise ValueError("this has no effect; give it gain, lose, set, damage, status, start or bring")
        if (self.lasts or self.until) and not self.is_lasting:
            raise ValueError("only status and start can last; gain, lose and set are for the rest of the fight")
        return self


class Trigger(Effect):
    """An effect that an event sets off."""

    name: Name | None = Field(None, description="What results and the replay call it.")
    when: Many[Annotated[EventName, Choice]] = Field(min_length=1, description="The event, or several.")
    condition: EventCondition | None = Field(None, alias="if", description="It fires only if this holds.")
    once: Switch = Field(False, description="At most once a fight, for each combatant.")
    times: Annotated[int, whole(1, 10_000)] | None = Field(None, description="At most so often a fight.")
    per_round: Annotated[int, whole(1, 10_000)] | None = Field(None, description="At most so often a round.")
    roll: Pool | None = Field(None, description="A pool that must get a hit for the effects to follow.")
    also: Many[Effect] = Field([], description="More effects, such as ones for somebody else.")
    free_attack: Annotated[Literal["melee", "ranged", "any"], Choice] | None = Field(
        None, description="Its owner attacks the event's target once, for no action, with such a weapon."
    )
    take_hit: Switch = Field(False, description="On `ally_is_hit`: the hit lands on its owner instead.")

    @property
    def is_instant(self) -> bool:
        return bool(self.free_attack or self.take_hit) or super().is_instant

    @model_validator(mode="after")
    def _can_react(self) -> Self:
        if self.take_hit and set(self.when) != {"ally_is_hit"}:
            raise ValueError("take_hit needs a hit that is about to land; write when: ally_is_hit")
        if self.free_attack and (event := next((each for each in self.when if each in EVENTS_WITH_NO_FOE), None)):
            fix = "use an event such as is_missed or enemy_leaves, or write gain: {actions: 1}"
            raise ValueError(f"{event} gives a free_attack no enemy to aim at; {fix}")
        if self.after and (self.free_attack or self.take_hit):
            raise ValueError("free_attack and take_hit cannot wait for a fuse; put what has `after` under also")
        return self

    @model_validator(mode="after")
    def _one_limit(self) -> Self:
        if self.once and self.times not in (None, 1):
            raise ValueError("once and times disagree; keep one of them")
        return self

    @field_validator("condition")
    @classmethod
    def _asks_what_its_event_knows(cls, condition: str | None, info: ValidationInfo) -> str | None:
        events = info.data.get("when", [])
        if condition and (name := unanswerable(events, condition)):
            fix = "remove that test, or use an event of an attack, such as hit or fells_enemy"
            raise ValueError(f"{quote(name)} has no value on {' or '.join(events)}, so this could never fire; {fix}")
        return condition

    def label(self, source: str) -> str:
        return self.name or _label(source, f"when {' or '.join(self.when)}", self.condition)


class RuleTrigger(Trigger):
    """A trigger in `rules:`. Each combatant that it names has it as its own."""

    who: Many[Who] = Field([], description="Who has it: everyone, party, enemies, or names.")
