"""Weapons, powers, Aspects and maneuvers."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.scenario.model.effects import Effect, Gift, Modifier, Trigger
from sim.scenario.model.formulas import StepCondition
from sim.scenario.model.pools import Pool
from sim.scenario.model.values import Choice, Difficulty, Many, Model, OrEmpty, Prose, Switch, Zones, whole

Type = Annotated[Literal["melee", "blaster", "projectile", "energy"], Choice]
Kind = Annotated[Literal["living", "droid"], Choice]
ForceStat = Annotated[Literal["control", "sense", "resist"], Choice]
Focus = Annotated[int, whole(0, 10)]

DEFAULT_RANGE = 3


class Move(Model):
    """What weapons and powers have in common."""

    description: Prose = Field("", description="A line for the stat card.")
    difficulty: Difficulty | None = Field(None, description="Replaces the rules' difficulty for its own roll.")
    pierce: Annotated[int, whole(0, 100)] = Field(0, description="Armor that it ignores.")
    min_damage: Annotated[int, whole(0, 1000)] = Field(0, description="Marks that a hit gives at the least.")
    shots: Annotated[int, whole(1, 20)] = Field(1, description="Attacks in one action.")
    blast: Annotated[int, whole(1, 50)] = Field(1, description="Enemies in one zone that one attack roll catches.")
    uses: Annotated[int, whole(0, 1000)] | None = Field(None, description="Actions that it is good for in a fight.")
    only: Kind | None = Field(None, description="The one kind that it works on.")
    harms: Annotated[Literal["boxes", "stress"], Choice] = Field(
        "boxes", description="The track that its damage marks. Against Stress, `resolve` stands in for soak."
    )
    effect: Many[Effect] = Field([], description="What it does when it lands, besides damage.")
    condition: StepCondition | None = Field(None, alias="if", description="It can be used only while this holds.")


class Weapon(Move):
    attack: Pool = Field(description="The attack pool.")
    damage: Pool | None = Field(None, description="The damage pool.")
    type: Type = Field(description="What it takes to deflect it.")
    saber: Switch = Field(False, description="Its holder can deflect energy, even if it never attacks with it.")
    range: Zones | None = Field(None, description=f"Zones that it reaches: 0 for melee, else {DEFAULT_RANGE}.")
    built_in: Switch = Field(False, description="It cannot be taken away: a claw, or a droid's arm.")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.damage is None and not self.effect:
            raise ValueError("a weapon needs damage, such as damage: 8, or an effect")
        return self

    @property
    def reach(self) -> int:
        return self.range if self.range is not None else 0 if self.type == "melee" else DEFAULT_RANGE


class Power(Move):
    """A Force power. Aspects and maneuvers are written the same way, with no dots."""

    dots: Annotated[dict[ForceStat, Annotated[int, whole(1, 5)]], OrEmpty] = Field(
        {}, max_length=1, description="The dots that it calls for, such as `{control: 2}`."
    )
    kind: Annotated[Literal["telekinetic", "energy", "mind", "self"], Choice] | None = Field(
        None, description="How it is resisted. Left out, it is not the Force and cannot be."
    )
    aim: Annotated[Literal["enemy", "ally", "self"], Choice] | None = Field(
        None, description="At whom: by default an enemy if it has damage or a kind other than `self`, else oneself."
    )
    pool: Pool | None = Field(None, description="What is rolled: by default the Force stat of its dots.")
    reach: Zones = Field(0, description="Zones that it reaches.")
    damage: Pool | None = Field(None, description="The damage pool.")
    type: Type | None = Field(None, description="With a type, it is defended and deflected as a weapon is.")
    against: Annotated[Literal["defense", "resolve", "nothing"], Choice] | None = Field(
        None, description="The pool that opposes it: `defense` with a type, `resolve` for the mind, else nothing."
    )
    lasts: Annotated[int | Literal["fight"], whole(1, 10_000, "fight")] | None = Field(
        None, description="The duration of those of its effects that state none."
    )
    spend: Focus = Field(0, description="Focus that each use costs.")
    dedicate: Focus = Field(0, description="Focus that cannot be spent while it lasts.")
    hero_points: Annotated[int, whole(0, 10)] | None = Field(
        None, description="Hero Points that each use costs: 1 for an Aspect, else 0."
    )
    quick: Switch = Field(False, description="It takes no action, and can be used once a round.")
    use_if: StepCondition | None = Field(None, description="When one with no listed actions uses it.")
    priority: Annotated[int, whole(-100, 100)] = Field(0, description="Such a one tries higher numbers first.")
    modifiers: Many[Modifier] = Field([], description="Always on, for one who has the dots.")
    triggers: Many[Trigger] = Field([], description="Always on, for one who has the dots.")
    status: Many[Annotated[Gift, Choice]] = Field([], description="Always on, for one who has the dots.")

    @property
    def is_active(self) -> bool:
        return bool(self.effect) or self.damage is not None

    @property
    def is_passive(self) -> bool:
        return bool(self.modifiers or self.triggers or self.status)

    @property
    def aimed_at(self) -> str:
        return self.aim or ("self" if self.kind in ("self", None) and self.damage is None else "enemy")

    @property
    def opposed_by(self) -> str:
        return self.against or ("defense" if self.type else "resolve" if self.kind == "mind" else "nothing")

    @property
    def rolls(self) -> str | None:
        return self.pool or next(iter(self.dots), None)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if not (self.is_active or self.is_passive):
            raise ValueError("this does nothing; give it damage, an effect, modifiers, triggers or a status")
        if self.is_active and self.aimed_at == "enemy" and self.rolls is None:
            raise ValueError("what is aimed at an enemy needs a roll; give it a pool")
        if self.aimed_at != "enemy" and (self.damage is not None or self.blast > 1 or self.shots > 1):
            raise ValueError("damage, blast and shots need aim: enemy; to reach several friends use to: allies")
        if (self.dedicate or self.lasts) and not any(effect.is_lasting for effect in self.effect):
            raise ValueError("dedicate and lasts need an effect with a status or a start")
        if not self.is_active and (self.spend or self.hero_points or self.uses is not None or self.condition):
            raise ValueError("what is always on has no cost, uses or if; put it in an effect, under start")
        return self
