"""The game's words, as numbers. A member's name is the word that a scenario file uses.

Add new members at the end: luck is keyed by the values of Purpose and Event. A set of Status, Event or Kind bits is
an `int`, since arithmetic on an IntFlag takes seven times as long in Python.
"""

from enum import IntEnum, auto

TICKS = 4096  # ticks in a round: its start, then one for each place in the order
NEVER = 1 << 40  # a round or tick that never comes
UNLIMITED = NEVER  # a limit that is never reached
DRAW = -1  # in place of the winning side's number
NO_TIMER = NO_SKILLSET = -1
FARTHEST_ZONE = 20
MOST_ACTIONS = 20  # in one turn, whatever tactics and triggers say
LONGEST_CHAIN = 8  # triggers setting off triggers
MOST_HERO_POINTS = 10


class Stat(IntEnum):
    """Places in a fighter's dots. Skillsets follow, and counters and tags are kept among them."""

    CONTROL = 0
    SENSE = auto()
    RESIST = auto()
    STRENGTH = auto()
    DEXTERITY = auto()
    ENDURANCE = auto()
    CHARISMA = auto()
    EMPATHY = auto()
    COMPOSURE = auto()
    INTELLIGENCE = auto()
    WISDOM = auto()
    WILLPOWER = auto()


FORCE_STATS = 3
FIRST_SKILLSET = len(Stat)


class Purpose(IntEnum):
    """What a random number is drawn for. Those before TARGET are rolls."""

    ATTACK = 0
    DEFENSE = auto()
    DEFLECT = auto()
    RESIST = auto()
    DAMAGE = auto()
    SOAK = auto()
    RESOLVE = auto()
    INITIATIVE = auto()
    RECENTER = auto()
    POWER = auto()
    SKILL = auto()
    TARGET = auto()
    SECOND_LOOK = auto()  # a target found by searching
    TIE = auto()


EVERY_ROLL = (1 << Purpose.TARGET) - 1


class Type(IntEnum):
    """An attack's type. Those after MELEE are ranged."""

    NONE = 0
    MELEE = auto()
    BLASTER = auto()
    PROJECTILE = auto()
    ENERGY = auto()


class Force(IntEnum):
    """A power's kind."""

    NONE = 0
    SELF = auto()
    MIND = auto()
    TELEKINETIC = auto()
    ENERGY = auto()


class Kind(IntEnum):
    LIVING = 1
    DROID = 2


ANY_KIND = Kind.LIVING | Kind.DROID


class Botch(IntEnum):
    NONE = 0
    FUMBLE = auto()
    SELF_HARM = auto()


class Initiative(IntEnum):
    ONCE = 0
    EACH_ROUND = auto()
    LISTED = auto()
    BY_SIDE = auto()


class State(IntEnum):
    """WAITING is yet to arrive. Those after it are out of the fight."""

    STANDING = 0
    WAITING = auto()
    KNOCKED_OUT = auto()
    SUCCUMBED = auto()
    FLED = auto()
    REACHED = auto()  # its side's goal, and is safe


class Objective(IntEnum):
    """How an objective decided things for a side."""

    UNDECIDED = 0
    FELLED = auto()
    HELD_OUT = auto()
    GOT_AWAY = auto()
    WARD_FELL = auto()
    QUARRY_FLED = auto()
    REACHED = auto()
    TOO_FEW = auto()  # are left to reach the goal
    ONLY_ALLIES = auto()  # are left


class Status(IntEnum):
    """Bits of a fighter's status."""

    EXPOSED = 1
    SURPRISED = 2
    KNOCKED_DOWN = 4
    DISARMED = 8
    STUNNED = 16
    INVISIBLE = 32
    VEILED = 64
    SEES_THROUGH = 128
    WARY = 256
    IMMUNE_TO_MIND = 512
    IMMUNE_TO_TELEKINESIS = 1024
    IMMUNE_TO_ENERGY = 2048


PASSING = Status.EXPOSED | Status.SURPRISED  # ended by the turn or round, with no timer
DEFENSELESS = Status.EXPOSED | Status.SURPRISED | Status.KNOCKED_DOWN | Status.STUNNED
HINDRANCES = Status.KNOCKED_DOWN | Status.DISARMED | Status.STUNNED
IDLE = Status.SURPRISED | Status.STUNNED


class Event(IntEnum):
    """What a trigger can wait for, as bits."""

    FIGHT_STARTS = 1 << 0
    ROUND_STARTS = 1 << 1
    TURN_STARTS = 1 << 2
    ATTACKS = 1 << 3
    HIT = 1 << 4
    MISS = 1 << 5
    BOTCH = 1 << 6
    TROUBLE = 1 << 7
    DEFLECTION = 1 << 8
    RESISTS = 1 << 9
    IS_HIT = 1 << 10
    TAKES_MARKS = 1 << 11
    WOUNDED = 1 << 12
    TRAUMATIZED = 1 << 13
    FELLS_ENEMY = 1 << 14
    ALLY_FALLS = 1 << 15
    FALLS = 1 << 16
    ARRIVES = 1 << 17
    IS_ATTACKED = 1 << 18
    IS_MISSED = 1 << 19
    ALLY_IS_HIT = 1 << 20
    MOVES = 1 << 21
    ENEMY_LEAVES = 1 << 22
    ENEMY_ENTERS = 1 << 23
    FREE_ATTACK = 1 << 24  # no trigger waits for this: it is how a trigger's attack waits in the queue


PASSING_BY = Event.ENEMY_LEAVES | Event.ENEMY_ENTERS


class Aim(IntEnum):
    ENEMY = 0
    ALLY = auto()
    SELF = auto()


class Against(IntEnum):
    """The pool that opposes an attack roll."""

    DEFENSE = 0
    RESOLVE = auto()
    NOTHING = auto()


class To(IntEnum):
    """Who receives an effect."""

    SELF = 0
    TARGET = auto()
    ALLIES = auto()
    ENEMIES = auto()
    ALLIES_HERE = auto()
    ENEMIES_HERE = auto()
    ZONE = auto()


class Amount(IntEnum):
    """What an effect can change."""

    DOTS = 0
    FOCUS = auto()
    HERO_POINTS = auto()
    MARKS = auto()
    STRESS = auto()
    ACTIONS = auto()
    MOVES = auto()
    SHIELD = auto()
    COVER = auto()
    ARMOR = auto()
    SPEED = auto()


class Do(IntEnum):
    USE = 0  # a weapon, power, Aspect or maneuver
    RECENTER = auto()
    SHAKE_IT_OFF = auto()
    ADVANCE = auto()
    RETREAT = auto()
    FLEE = auto()
    WAIT = auto()
    CHOOSE = auto()  # sensibly, among the step's options
    MAKE_FOR_GOAL = auto()


class Prefer(IntEnum):
    """Ways to choose among targets."""

    NONE = -1
    RANDOM = 0
    WEAKEST = auto()
    STRONGEST = auto()
    NEAREST = auto()
    FARTHEST = auto()
    MOST_DANGEROUS = auto()
    MOST_HURT = auto()
    NON_DEFLECTOR = auto()
    FORCE_USER = auto()
    NAMED = auto()
    IN_RANGE = auto()


class Op(IntEnum):
    """What one link of a condition or an amount does."""

    READ = 0  # one number. In an amount, what came before it goes on the stack
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MIN = auto()
    MAX = auto()
    AMOUNT = auto()  # the rest are for conditions
    OTHER_WEAPONS = auto()  # after `armed` or `can_strike` came out false, try the weapons that have an `if`
    HOLDS = auto()
    FAILS = auto()


class Spend(IntEnum):
    """The spending that tactics can leave to sensible play, as bits."""

    BUY_HITS_IF = 1
    REROLL_IF = 2
    EXERT_IF = 4


class Count(IntEnum):
    """Places in a stat block's counts for one fight. Those of its steps and triggers follow."""

    MISSED = 0
    DEFLECTED_FREE = auto()
    DEFLECTED_ROLLED = auto()
    RESISTED = auto()
    SOAKED = auto()
    HURT = auto()
    AFFECTED = auto()
    MARKS_DEALT = auto()
    MARKS_TAKEN = auto()
    SELF_HARM = auto()
    STRESS_DEALT = auto()
    DOWN = auto()
    SUCCUMBED = auto()
    FLED = auto()
    WOUNDS = auto()
    TRAUMAS = auto()
    FOCUS_LEFT = auto()
    MARKS_LEFT = auto()
    HERO_POINTS_LEFT = auto()
    REACHED = auto()
    HEALED = auto()
    TURNS_MISSED = auto()


class Note(IntEnum):
    """What rules tell the replay. Each has a method of the same name in `studies/replay/narration.py`."""

    ROUND = auto()
    ORDER = auto()
    TURN = auto()
    IDLE = auto()
    WAIT = auto()
    ARRIVE = auto()
    MOVE = auto()
    USE = auto()
    FIZZLE = auto()
    CAUGHT = auto()
    POOL = auto()
    DIFFICULTY = auto()
    FACES = auto()
    REROLL = auto()
    HERO_REROLL = auto()
    EXPLODE = auto()
    ROLL = auto()
    MODIFIER = auto()
    COVER = auto()
    EXERT = auto()
    BUY_HITS = auto()
    BONUS = auto()
    DRAIN = auto()
    PAY = auto()
    BOTCH = auto()
    TROUBLE = auto()
    DEFENSELESS = auto()
    OVERREACH = auto()
    NO_FOCUS = auto()
    IMMUNE = auto()
    STOPPED = auto()
    HIT = auto()
    REDIRECT = auto()
    SHIELD = auto()
    MARKS = auto()
    WOUND = auto()
    STRESS = auto()
    TRAUMA = auto()
    LEAVE = auto()
    RECENTER = auto()
    SHAKE_IT_OFF = auto()
    TRIGGER = auto()
    CHANGE = auto()
    REGROW = auto()
    START = auto()
    END = auto()
    CLEAR = auto()
    FUSE = auto()
    FUSE_ENDS = auto()
    OBJECTIVE = auto()
    CUT_SHORT = auto()
    CHOICE = auto()
    CLOSES_IN = auto()
    HOLDS = auto()
    SAVES_FOCUS = auto()
    MAKES_FOR_GOAL = auto()
    FREE_ATTACK = auto()
    TAKES_HIT = auto()
