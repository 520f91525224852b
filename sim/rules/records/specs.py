"""What a scenario fixes before the first die is rolled. Text fields exist only in Python."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class Rules:
    pool_cap: int
    ten_hits: int
    ones_cancel: bool
    trouble_ones: int
    botch: int
    trouble_exposes: bool
    extra_hits_add_damage: bool
    gross_damage: bool
    deflect_dots: list[int]  # by Type
    deflects_per_round: list[int]  # by rating, from 0
    rolled_deflection: bool
    overreach_cost: int
    focus_limits_rating: bool
    recenter_min_dice: int
    wound_erases: list[int]
    room_per_x: int
    overflow_carries: bool
    resist_dots: list[int]  # by Force
    unsafe_sabers: bool
    redirect: int  # the margin, or 0 when off
    trauma_erases: list[int]
    third_trauma_breaks: bool


@dataclass(slots=True, eq=False)
class Pool:
    text: str
    present: bool
    purpose: int
    terms: list[int]  # places in the roller's dots
    named: int  # what the terms give while no stat has changed and Focus does not matter
    flat: int
    force: bool
    skillset: int  # the term that Exertion is spent from, or -1
    difficulty: int
    specialty: int
    wound_penalty: int
    fewest: int


@dataclass(slots=True, eq=False)
class Formula:
    """A condition or an amount, in postfix: pairs of an Op and its argument."""

    code: list[int]
    constant: int  # its value when there is no code


@dataclass(slots=True, eq=False)
class Modifier:
    name: str
    rolls: int  # a bit for each Purpose
    against: bool  # it changes rolls aimed at its bearer
    condition: Formula
    dice: Formula
    difficulty: Formula
    auto_hits: Formula
    reroll: Formula
    explode: bool
    once: bool
    count: int = -1  # its place in the stat block's counts; one that an effect starts has none


@dataclass(slots=True, eq=False)
class Change:
    name: str
    what: int
    term: int  # for Amount.DOTS
    sign: int  # +1 to gain, -1 to lose, 0 to set
    amount: Formula


@dataclass(slots=True, eq=False)
class Lasting:
    """The part of an effect that sits on the clock. Each fighter has a timer for each."""

    name: str
    timer: int
    rounds: int
    until: int  # Event bits
    status: int
    modifiers: list[Modifier]
    dedicates: int
    sustained: bool  # it ends when its source falls
    then: list[Effect]  # a fuse: what happens when the time is up
    charges_differ: bool = False  # a fuse whose size comes from the roll that lit it
    first_hold: int = 0
    end_of_holds: int = 0


@dataclass(slots=True, eq=False)
class Effect:
    to: int
    of_move: bool  # its harm counts as that of the weapon or power, as a trigger's does not
    changes: list[Change]
    clears: int
    push: int
    blows: list[Move]
    lasting: list[Lasting]
    brings: list[int]  # entries


@dataclass(slots=True, eq=False)
class Trigger:
    name: str
    event: int
    condition: Formula
    pool: Pool
    effects: list[Effect]
    per_fight: int
    per_round: int
    use: int  # its place in a fighter's uses
    count: int  # its place in the stat block's counts


@dataclass(slots=True, eq=False)
class Move:
    """A weapon, power, Aspect or maneuver."""

    name: str
    aim: int
    type: int
    force: int
    pool: Pool
    damage: Pool
    against: int
    range: int
    shots: int
    blast: int
    pierce: int
    min_damage: int
    harms_stress: bool
    only: int  # Kind bits
    saber: bool
    held: bool  # disarming takes it away
    effects: list[Effect]
    timer: int  # it is wasted on one who has this timer running; -1 if never
    plain: bool  # aimed at an enemy, and nothing below applies
    uses: int
    use: int
    quick: bool
    stat: int
    dots: int
    spends: int
    dedicates: int
    dedication: list[Lasting]
    hero_points: int
    sized_by_hits: bool


@dataclass(slots=True, eq=False)
class Preference:
    kind: int
    entries: list[int]  # for Prefer.NAMED


@dataclass(slots=True, eq=False)
class Step:
    do: int
    move: Move
    condition: Formula  # its own and its move's, as far as they hold whoever the target is
    target_condition: Formula  # the rest
    preferences: list[Preference]
    guess: int  # RANDOM or WEAKEST when that is all it asks of a target, else -1
    plain: bool  # a plain move with no condition
    count: int


@dataclass(slots=True, eq=False)
class Pause:
    """What the time since the last fight gives back."""

    marks: int
    stress: int
    focus: int
    ends_wounds: int  # a bit for each place
    ends_traumas: int
    rests: bool
    new_session: bool


@dataclass(slots=True, eq=False)
class Block:
    """A stat block as one entry of a side fields it."""

    name: str
    entry: int
    kind: int
    dots: list[int]
    focus: int
    focus_reserve: int
    temporary: int
    critical: int
    track: int  # marks that fill it
    max_wounds: int
    stress_boxes: int
    max_traumas: int
    armor: int
    speed: int
    actions: int
    shield: int
    shield_regrows: int
    shield_lets_through: int  # a bit for each Type
    has_saber: bool
    keeps_saber: bool  # when disarmed
    weapons: list[Move]  # those with no `if`
    weapons_with_if: list[Step]
    danger: int
    initiative: Pool
    melee_defense: Pool
    ranged_defense: Pool
    soak: Pool
    deflect: Pool
    resist: Pool
    resolve: Pool
    recenter: Pool
    willpower: Pool
    hero_points: int
    exertion: list[int]  # by place in dots
    bonus: int
    buy_hits_if: Formula
    reroll_if: Formula
    exert_if: Formula
    steps: list[Step]
    modifiers: list[Modifier]
    triggers: list[Trigger]
    status: int
    hooks: int  # Purpose bits of its own rolls that anything might change
    hooks_against: int
    listens: int  # Event bits
    zone: int
    cover: int
    arrives: int  # the round; 1 to start on the field, NEVER to wait for a trigger
    surprised: bool
    hunted_by: int  # a bit for each side that wins by felling it
    protected: bool
    pause: Pause
