"""Throwing d10s, twelve at a time.

One 64-bit draw is read as a decimal fraction, and its first twelve digits are the dice, so an added
die leaves the others alone. They sit side by side in one integer, five bits each. Only a 10 has its top bit
set, only a 1 has neither of the top two, and a single addition sets the top bit of each die that reaches a number.
"""

from itertools import product

from sim.rules.base import count_bits, hot_rule, note, rule, scale, stride
from sim.rules.dice.luck import later_key, mix
from sim.rules.records.enums import Note
from sim.rules.records.state import Dice, Fight

HANDFUL = 12
ONE_EACH = sum(1 << 5 * die for die in range(HANDFUL))  # a 1 in each die's five bits
TOP_BITS = ONE_EACH << 4
FACES = (0, *range(8, 17))  # the five bits of each face, from 1 to 10
TRIOS = [a | b << 5 | c << 10 for a, b, c in product(FACES, repeat=3)]  # each number from 000 to 999 as three dice

# Serial numbers of a roll's later throws, far enough apart for any number of handfuls.
SPECIALTY_THROW = 1 << 10
HERO_THROW = 2 << 10
EXPLOSION_THROW = 3 << 10


def faces_of(handful: int, dice: int) -> list[int]:
    return [FACES.index(handful >> 5 * die & 31) + 1 for die in range(dice)]


@hot_rule
def three_dice(fight: Fight, bits: int, shift: int) -> int:
    """The three digits after the point, once it has been moved by multiplying by `shift`."""
    return fight.trios[scale(stride(0, bits, shift), 1000)]


@hot_rule
def throw_handful(fight: Fight, key: int, dice: int, difficulty: int) -> Dice:
    bits = mix(key)
    handful = three_dice(fight, bits, 1) | three_dice(fight, bits, 1000) << 15
    if dice > 6:
        handful |= three_dice(fight, bits, 1000_000) << 30 | three_dice(fight, bits, 1000_000_000) << 45
    note(fight, Note.FACES, handful, dice)
    in_play = TOP_BITS & ((1 << 5 * dice) - 1)
    successes = count_bits((handful + (10 - difficulty) * ONE_EACH) & in_play)
    return Dice(successes, count_bits(handful & in_play), dice - count_bits((handful | handful << 1) & in_play))


@hot_rule
def together(some: Dice, more: Dice) -> Dice:
    return Dice(some.successes + more.successes, some.tens + more.tens, some.ones + more.ones)


@rule
def throw_many(fight: Fight, key: int, dice: int, difficulty: int) -> Dice:
    thrown, first = Dice(0, 0, 0), 0
    while first < dice:
        handful = throw_handful(fight, later_key(key, first), min(HANDFUL, dice - first), difficulty)
        thrown = together(thrown, handful)
        first += HANDFUL
    return thrown


@hot_rule
def throw(fight: Fight, key: int, dice: int, difficulty: int) -> Dice:
    if dice > HANDFUL:
        return throw_many(fight, key, dice, difficulty)
    return throw_handful(fight, key, dice, difficulty)


@hot_rule
def use_specialty(fight: Fight, key: int, thrown: Dice, dice: int, difficulty: int, rank: int) -> Dice:
    """Reroll up to `rank` failed dice that are not 1s. The new faces stand."""
    again = min(rank, dice - thrown.successes - thrown.ones)
    note(fight, Note.REROLL)
    return together(thrown, throw(fight, later_key(key, SPECIALTY_THROW), again, difficulty))


@rule
def explode_tens(fight: Fight, key: int, thrown: Dice, difficulty: int) -> Dice:
    """Each 10 adds a die, and so does each 10 among those."""
    tens = thrown.tens
    serial = EXPLOSION_THROW
    while tens > 0:
        note(fight, Note.EXPLODE)
        more = throw_many(fight, later_key(key, serial), tens, difficulty)
        thrown = together(thrown, more)
        serial += tens
        tens = more.tens
    return thrown
