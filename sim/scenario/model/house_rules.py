"""The switches of `rules:`."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo

from sim.names import fold
from sim.scenario.model.counters import Counters, by_name
from sim.scenario.model.effects import RuleModifier, RuleTrigger
from sim.scenario.model.values import LONGEST_LIST, Choice, Difficulty, Many, Model, Rounds, Switch, whole
from sim.scenario.syntax.tree import as_list, get, merge

WHOLE_FIGHT = ("initiative", "max_rounds")
GRAMMAR = ("counters", "modifiers", "triggers")  # the keys of `rules:` that are no switch

DotsNeeded = Annotated[int, whole(0, 6)]
Seconds = Annotated[int, whole(0, 600)]
Volume = Annotated[int | Literal["unlimited"], whole(0, 1000, "unlimited")]
Marks = Annotated[int | Literal["all"], whole(0, 1000, "all")]


def sheet(default: Any, description: str) -> Any:
    """A switch whose default the rules sheet states."""
    return Field(default, description=description, json_schema_extra={"ruling": False})


def ruling(default: Any, description: str, *readings: Any) -> Any:
    """A switch whose default is our own. `readings` are the others that a table might take."""
    return Field(default, description=description, json_schema_extra={"ruling": True, "readings": list(readings)})


def exactly(length: int, what: str) -> AfterValidator:
    def check(values: list[Any]) -> list[Any]:
        if len(values) != length:
            raise ValueError(f"must list {length} values, {what}, not {len(values)}")
        return values

    return AfterValidator(check)


class DeflectDots(Model):
    blaster: DotsNeeded = 3
    projectile: DotsNeeded = 4
    energy: DotsNeeded = 5


class ResistDots(Model):
    mind: DotsNeeded = 1
    telekinetic: DotsNeeded = 2
    energy: DotsNeeded = 3


class Breather(Model):
    marks: Marks = 4
    stress: Marks = 4
    focus: Marks = 2


class Rest(Model):
    marks: Marks = 10
    stress: Marks = "all"
    focus: Marks = "all"


class Session(Model):
    marks: Marks = "all"
    stress: Marks = "all"
    focus: Marks = "all"


class Recovery(Model):
    breather: Breather = Field(default_factory=Breather)
    rest: Rest = Field(default_factory=Rest)
    session: Session = Field(default_factory=Session)


class Rules(Model):
    """House rules. A key left out keeps its default."""

    pool_cap: Annotated[int, whole(0, 100)] = sheet(10, "The most dice that a pool's named terms give.")
    wound_penalty: Annotated[int, whole(0, 10)] = ruling(
        0, "Dice lost from attack, defense and deflect rolls for each Wound.", 1
    )
    difficulty: Difficulty = sheet(6, "The face that a die must reach.")
    ten_hits: Annotated[int, whole(1, 10)] = sheet(2, "Hits that a 10 is worth.")
    ones_cancel: Switch = sheet(False, "Each 1 takes away a hit.")
    trouble_ones: Annotated[int, whole(1, 100)] = ruling(3, "1s that make a roll Troubled.", 4)
    botch: Annotated[Literal["fumble", "self_harm", "none"], Choice] = ruling(
        "fumble", "What each 1 of a botched attack costs: a die on the next attack, or a mark.", "self_harm", "none"
    )
    trouble: Annotated[Literal["exposed", "none"], Choice] = ruling(
        "exposed", "Whether a Troubled attacker loses its defense roll until its next turn.", "none"
    )
    initiative: Annotated[Literal["once", "each_round", "listed", "by_side"], Choice] = ruling(
        "once",
        "When the order of turns is rolled; `listed` plays the file's order.",
        "each_round",
    )
    max_rounds: Rounds = ruling(100, "Rounds after which a fight is a draw.")
    extra_hits_add_damage: Switch = ruling(False, "Each hit past the first adds a damage die.", True)
    damage: Annotated[Literal["net", "gross"], Choice] = ruling(
        "net", "Marks when damage beats soak: the difference, or every damage hit.", "gross"
    )
    deflect_dots: DeflectDots = sheet(DeflectDots(), "Control needed to deflect each type with ease.")
    deflects_per_round: Annotated[Many[Volume], exactly(5, "for Control 1 to 5")] = ruling(
        [0, 0, 2, 4, "unlimited"],
        "Easy deflections in a round, for Control 1 to 5.",
        [0, 0, "unlimited", "unlimited", "unlimited"],
    )
    deflection: Annotated[Literal["free", "rolled"], Choice] = ruling(
        "free", "Whether an easy deflection needs a roll.", "rolled"
    )
    overreach_cost: Annotated[int, whole(0, 10)] = sheet(1, "Focus paid to try what is above one's dots.")
    focus_limits: Annotated[Literal["dice", "dice_and_rating"], Choice] = ruling(
        "dice", "Whether low Focus also lowers the Control that deflection goes by.", "dice_and_rating"
    )
    recenter_min_dice: Annotated[int, whole(0, 10)] = ruling(1, "The fewest dice rolled to recenter.", 0)
    recenter_difficulty: Difficulty = ruling(6, "The difficulty of recentering.")
    wound_erases: Annotated[Many[Marks], exactly(3, "one for each Wound")] = sheet(
        ["all", 3, 1], "Critical X's erased by the first, second and third Wound."
    )
    erased_x_leaves: Annotated[Literal["empty", "slash"], Choice] = ruling(
        "empty", "Whether an erased box has room for two marks or for one.", "slash"
    )
    wound_overflow: Annotated[Literal["absorbed", "carries"], Choice] = ruling(
        "absorbed", "Whether a Wound or Trauma swallows the rest of the blow.", "carries"
    )
    resist_dots: ResistDots = sheet(ResistDots(), "Resist needed to stand against each kind of power for free.")
    unsafe_sabers: Switch = ruling(False, "A botch with a saber cuts a wielder who has less than Control 2.", True)
    redirect: Annotated[int | Literal["off"], whole(1, 100, "off")] = ruling(
        "off", "A deflect roll that wins by this margin sends a blaster bolt back."
    )
    trauma_erases: Annotated[Many[Marks], exactly(3, "one for each Trauma")] = sheet(
        ["all", 3, 1], "Stress X's erased by the first, second and third Trauma."
    )
    third_trauma_breaks: Switch = ruling(False, "The third Trauma breaks at once, not at the next full track.", True)
    recovery: Recovery = ruling(Recovery(), "Marks, Stress and Focus given back by each pause of an adventure.")
    seconds_per_turn: Seconds = Field(20, description="At the table, to say what one does. For the minutes only.")
    seconds_per_roll: Seconds = Field(10, description="At the table, to gather, roll and read a pool. Likewise.")
    counters: Counters = Field(
        {}, description="Numbers of your own naming, for effects to change and conditions to read."
    )
    modifiers: Many[RuleModifier] = Field([], description="Changes to rolls.")
    triggers: Many[RuleTrigger] = Field([], description="Effects that events set off.")


def other_readings() -> dict[str, list[Any]]:
    """For each ruling, the values that it would have at a table that reads the sheet otherwise."""
    extras: dict[str, Any] = {name: field.json_schema_extra for name, field in Rules.model_fields.items()}
    return {name: extra["readings"] for name, extra in extras.items() if extra and extra.get("readings")}


def stack(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """One set of rules on another. Switches replace; counters, modifiers and triggers add up, but not twice."""
    stacked: dict[str, Any] = merge(under, over)
    for key in stacked:
        if fold(key) in ("modifiers", "triggers"):
            kept = as_list(get(under, key))
            stacked[key] = [*kept, *(item for item in as_list(get(over, key)) if item not in kept[:LONGEST_LIST])]
        elif fold(key) == "counters":
            stacked[key] = merge(by_name(get(under, key)), by_name(get(over, key)))
    return stacked


def _read_local(value: object, info: ValidationInfo) -> dict[str, Any]:
    changes = Rules.model_validate(value, context=info.context).model_dump(exclude_unset=True)
    for key in WHOLE_FIGHT:
        if key in changes:
            raise ValueError(f"{key} holds for the whole fight; move it to the scenario's own rules")
    return changes


LocalRules = Annotated[dict[str, Any], PlainValidator(_read_local, json_schema_input_type=Rules)]
"""The rules of one side or stat block: only the keys that it changes."""
