"""Random numbers as a hash of where they are needed, so that any fight can be played alone.

A draw is keyed by seed, fight, whose turn it is, round, beat and purpose. Two variants of a fight
therefore meet the same luck, even after they have gone different ways. A beat is one action, one shot,
or one roll that is no fixed part of an attack.
"""

from sim.rules.base import hot_rule, mixed_halves, scale, stride
from sim.rules.records.enums import Purpose
from sim.rules.records.state import Fight

# Odd constants from wyhash and SplitMix64, written as signed 64-bit numbers.
STRIDE = 0xA0761D6478BD642F - 2**64
SALT = 0xE7037ED1A0B428DB - 2**64
GOLDEN = 0x9E3779B97F4A7C15 - 2**64
BEAT = 16 * STRIDE % 2**63  # from one beat's luck to the next: past the keys of every Purpose

# The occasions on which a fighter has luck of its own in a round. Each timer is one, from FIRST_TIMER on.
TURN = 0
INITIATIVE = 1
UPKEEP = 2
ARRIVAL = 3
FIRST_TIMER = 4
HUNCH = 1 << 40  # past every timer


@hot_rule
def mix(key: int) -> int:
    return mixed_halves(key, key ^ SALT)


@hot_rule
def seed_fight(fight: Fight, seed: int, number: int, stage: int) -> None:
    """`number` is the run, and `stage` the encounter within an adventure."""
    of_seed = mix(stride(STRIDE, seed, GOLDEN))
    fight.key = mix(stride(mix(stride(of_seed, number, STRIDE)), stage, GOLDEN))


@hot_rule
def luck_for(fight: Fight, identity: int, occasion: int) -> int:
    return mix(stride(stride(fight.key, 1, identity), occasion << 16 | fight.round, GOLDEN))


@hot_rule
def use_luck_of(fight: Fight, identity: int, occasion: int) -> None:
    """From here on, draw from this fighter's luck for this occasion."""
    fight.luck = luck_for(fight, identity, occasion)


@hot_rule
def next_beat(fight: Fight) -> None:
    """Move on to fresh luck. Within a beat, each purpose is drawn for at most once."""
    fight.luck = stride(fight.luck, 1, BEAT)


@hot_rule
def key_for(fight: Fight, purpose: Purpose) -> int:
    return stride(fight.luck, purpose, STRIDE)


@hot_rule
def later_key(key: int, serial: int) -> int:
    """Another key for the same roll: for its rerolls, or its dice past the twelfth."""
    return stride(key, serial, GOLDEN)


@hot_rule
def pick(fight: Fight, purpose: Purpose, choices: int) -> int:
    """A random number from 0 to `choices - 1`."""
    return scale(mix(key_for(fight, purpose)), choices)
