"""What a scenario fixes before the first die is rolled. `engine/pack/` makes these from the models.

Text fields are for the replay: the kernel does not have them.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from sim.rules.records.enums import Against, Aim, Amount, Botch, Do, Event, Force, Kind, Op, Prefer, Purpose, To, Type


@dataclass(slots=True, eq=False)
class Rules:
    """The switches of `rules:`, as they apply to one stat block."""

    pool_cap: int
    ten_hits: int
    ones_cancel: bool
    trouble_ones: int
    botch: Botch
    trouble_exposes: bool
    extra_hits_add_damage: bool
    gross_damage: bool
    deflect_dots: list[int]  # by Type
    deflects_per_round: list[int]  # by rating, from 0
    rolled_deflection: bool
    overreach_cost: int
    focus_limits_rating: bool
    recenter_min_dice: int
    wound_erases: list[int]  # X's erased by the first, second and third Wound
    room_per_x: int  # marks that an erased X makes room for
    overflow_carries: bool
    resist_dots: list[int]  # by Force
    unsafe_sabers: bool
    redirect: int  # the margin that sends a bolt back, or 0 when off
    trauma_erases: list[int]
    third_trauma_breaks: bool
    seconds_per_turn: int
    seconds_per_roll: int


@dataclass(slots=True, eq=False)
class Pool:
    """Dice to roll, such as `dexterity + blasters + 2`."""

    text: str
    present: bool  # false if the stat block or move has no such pool
    purpose: Purpose
    terms: list[int]  # its stats and Skillsets, as places in the roller's dots
    named: int  # the terms' dice, worked out ahead; good until a stat changes, and not for Force rolls
    flat: int  # dice from plain numbers
    force: bool  # a Force stat is among its terms
    skillset: int  # the term that Exertion is spent from, or NO_SKILLSET
    difficulty: int
    specialty: int  # failed dice that may be rerolled
    wound_penalty: int  # dice lost for each Wound
    fewest: int  # dice that it never drops below


@dataclass(slots=True, eq=False)
class Link:
    """One step of an amount, or one check of a condition. A condition is known by its first link."""

    op: Op
    reader: int = 0  # with the next two, the number that it reads: see `conditions/facts.py`
    argument: int = 0
    of_target: bool = False
    least: int = 0  # in a condition: the range that passes
    most: int = 0
    code: list[Link] = field(default_factory=list)  # for Op.AMOUNT
    within: Link = field(init=False, repr=False)  # what comes next if the number is in that range
    outside: Link = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.within = self.outside = self


@dataclass(slots=True, eq=False)
class Formula:
    """An amount."""

    code: list[Link]
    constant: int  # its value when there is no code


@dataclass(slots=True, eq=False)
class Modifier:
    name: str
    rolls: int  # a bit for each Purpose
    against: bool  # it changes rolls aimed at its bearer
    condition: Link
    dice: Formula
    difficulty: Formula
    auto_hits: Formula
    reroll: Formula
    explode: bool
    once: bool  # the first roll that it changes ends its effect
    count: int = -1  # its place in the stat block's counts; one that an effect starts has none


@dataclass(slots=True, eq=False)
class Change:
    """One amount that an effect gains, loses or sets."""

    name: str
    what: Amount
    term: int  # for Amount.DOTS, the place in the dots
    sign: int  # +1 to gain, -1 to lose, 0 to set
    amount: Formula
    most: int = 0  # for Amount.DOTS
    is_counter: bool = False
    is_brief: bool = False  # it is a counter that the next round resets


@dataclass(slots=True, eq=False)
class Counter:
    """One of the house rules' counters, as one entry has it."""

    term: int  # its place in the dots
    start: int
    each_round: bool  # it resets then
    is_carried: bool  # from the adventure's last fight
    count: int  # its place in the stat block's counts, unless it resets each round


@dataclass(slots=True, eq=False)
class Lasting:
    """The part of an effect that lasts for a time, or a fuse. Every fighter has a timer for each of these."""

    name: str
    timer: int  # its place in a fighter's `due`
    rounds: int
    until: int  # Event bits that end it early
    status: int  # Status bits
    modifiers: list[Modifier]
    dedicates: int  # Focus tied up while it lasts
    sustained: bool  # it ends when its source falls
    then: list[Effect]  # a fuse: what happens when the time is up
    charges_differ: bool = False  # a fuse whose size comes from the roll that lit it, so each charge needs a Hold
    of_attack: bool = False  # a fuse that a weapon or power leaves on its target
    first_hold: int = 0  # with end_of_holds, its range in a fighter's `holds`
    end_of_holds: int = 0


@dataclass(slots=True, eq=False)
class Effect:
    to: To
    of_move: bool  # it belongs to a weapon or power, which triggers then see as the cause of its harm
    changes: list[Change]
    clears: int  # Status bits
    push: int  # zones; negative to pull
    blows: list[Move]  # its `damage`, if any
    lasting: list[Lasting]  # none or one: records have no None
    brings: list[int]  # numbers of the entries that it calls in


@dataclass(slots=True, eq=False)
class Trigger:
    name: str
    event: Event
    condition: Link
    pool: Pool
    effects: list[Effect]
    per_fight: int
    per_round: int
    use: int  # its place in a fighter's uses
    count: int  # its place in the stat block's counts
    attacks: list[Step]  # the weapons for its free attack, if it makes one
    takes_hit: bool


@dataclass(slots=True, eq=False)
class Move:
    """A weapon, power, Aspect or maneuver."""

    name: str
    aim: Aim
    type: Type
    force: Force
    pool: Pool
    damage: Pool
    against: Against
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
    timer: int  # the effect that it starts, so as not to aim at one who has it; or NO_TIMER
    plain: bool  # a weapon with unlimited uses, to which no field below applies
    uses: int  # in one fight
    use: int  # its place in a fighter's uses
    quick: bool  # it takes no action
    stat: int  # with `dots`, the Force rating that it needs
    dots: int
    spends: int  # Focus
    dedicates: int  # Focus
    dedication: list[Lasting]  # the timer that ties up that Focus, if any
    hero_points: int
    sized_by_hits: bool  # its effects read the roll, so it is rolled even on an ally
    number: int = 0  # its place in its user's `Group.prospects`


@dataclass(slots=True, eq=False)
class Preference:
    kind: Prefer
    entries: list[int]  # for Prefer.NAMED


@dataclass(slots=True, eq=False)
class Step:
    """One line of a stat block's tactics."""

    do: Do
    move: Move
    condition: Link  # the parts of its `if` and its move's that do not mention the target
    target_condition: Link  # the parts that do
    preferences: list[Preference]
    guess: Prefer  # RANDOM or WEAKEST if that is all it asks of a target, which saves a search; else NONE
    plain: bool  # a choice, or a plain move with no condition
    count: int  # its place in the stat block's counts
    is_judged: bool = False  # sensible play picks among the targets that tie
    is_drawn: bool = False  # unless the tactics ask for a random one
    is_picky: bool = False  # it tells apart the members of a group, so each must be looked at
    is_last_resort: bool = False  # any plain weapon does more on every enemy, so it comes last among `attacks`
    attacks: list[Step] = field(default_factory=list)  # for Do.CHOOSE: the options that spend an action on an enemy
    others: list[Step] = field(default_factory=list)  # and the rest
    roams: bool = False  # for Do.CHOOSE: with nothing better to do, it runs or waits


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
class Start:
    """The sheet as the fight opens."""

    marks: int
    wounds: int
    stress: int
    traumas: int
    focus: int
    hero_points: int


@dataclass(slots=True, eq=False)
class Block:
    """A stat block, with what one entry of a side adds to it. The entry's copies share it."""

    name: str
    entry: int  # the entry's number in the fight
    kind: Kind
    dots: list[int]  # by Stat, and then the Skillsets
    stand_ins: list[int]  # for each place in the dots, the one that counts as it: as a rule, itself
    counters: list[Counter]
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
    danger: int  # how hard it hits, for Prefer.MOST_DANGEROUS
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
    bonus: int  # its Bonus rating, or 0
    buy_hits_if: Link
    reroll_if: Link
    exert_if: Link
    is_sensible: bool
    judges: int  # Spend bits
    steps: list[Step]
    modifiers: list[Modifier]
    triggers: list[Trigger]
    status: int  # Status bits that it always has
    hooks: int  # a bit for each Purpose of its own rolls that a modifier or spending might change
    hooks_against: int  # likewise, for rolls made against it
    listens: int  # Event bits that its triggers wait for
    zone: int
    cover: int
    arrives: int  # the round; 1 to start on the field, NEVER to wait for a trigger
    surprised: bool
    hunted_by: int  # a bit for each side that wins by felling it
    protected: bool  # its side loses if it falls
    is_ally: bool  # its fall is no cost to its side
    is_runner: bool  # it makes for its side's goal
    start: Start
    pause: Pause
