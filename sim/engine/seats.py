"""Adding up each player's evening. A seat is the members of the party proper who go by one name."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, auto

from sim.engine.sums import Ratios, add_ratio, empty_ratios
from sim.rules.base import hot_rule, rule
from sim.rules.records.enums import NEVER, TICKS
from sim.rules.records.state import Fight, Fighter

FALL_ROUNDS = 30  # a later fall is put down to the round after these


class Share(IntEnum):
    """A seat's ratios. The first three are of the party proper's totals."""

    HARM_DEALT = 0
    HARM_TAKEN = auto()
    HEALING = auto()
    TURNS_MISSED = auto()  # of the turns that it had or would have had
    SAT_OUT = auto()  # turns, for each fall


SHARES = len(Share)


@dataclass(slots=True)
class Evenings:
    shares: Ratios  # by seat and Share
    falls: list[int]  # by seat and round; those who were out from the start are in round 0


def empty_evenings(seats: int) -> Evenings:
    return Evenings(empty_ratios(seats * SHARES), [0] * (seats * (FALL_ROUNDS + 2)))


@hot_rule
def turns_sat_out(fight: Fight, fighter: Fighter) -> int:
    """How often its place in the order came up after it fell."""
    if fighter.fell_at == NEVER:
        return 0
    return (fight.now - fighter.place) // TICKS - (max(TICKS, fighter.fell_at) - fighter.place) // TICKS


@rule
def add_evenings(evenings: Evenings, fight: Fight, seats: list[list[Fighter]]) -> None:
    all_dealt = all_taken = all_healed = 0
    for hero in fight.party.proper:
        all_dealt += hero.harm_dealt
        all_taken += hero.harm_taken
        all_healed += hero.healed
    for seat in range(len(seats)):
        dealt = taken = healed = turns = idle = sat_out = falls = 0
        for hero in seats[seat]:
            dealt += hero.harm_dealt
            taken += hero.harm_taken
            healed += hero.healed
            turns += hero.turns
            idle += hero.idle_turns
            if hero.fell_at < NEVER:
                falls += 1
                sat_out += turns_sat_out(fight, hero)
                evenings.falls[seat * (FALL_ROUNDS + 2) + min(hero.fell_at // TICKS, FALL_ROUNDS + 1)] += 1
        at = seat * SHARES
        add_ratio(evenings.shares, at + Share.HARM_DEALT, dealt, all_dealt)
        add_ratio(evenings.shares, at + Share.HARM_TAKEN, taken, all_taken)
        add_ratio(evenings.shares, at + Share.HEALING, healed, all_healed)
        add_ratio(evenings.shares, at + Share.TURNS_MISSED, idle + sat_out, turns + sat_out)
        add_ratio(evenings.shares, at + Share.SAT_OUT, sat_out, falls)
