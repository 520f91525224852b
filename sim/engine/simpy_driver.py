"""The SimPy driver: a fight as a discrete-event model.

Each combatant is a process. Rounds, arrivals and expiring effects are events. A tick of the rules'
clock is four steps of SimPy's, so that things due at the same tick happen in the order of STEPS.
"""

from collections.abc import Generator

import simpy

from sim.engine.ledger import Campaign, Ledger, close_fight, sample_round
from sim.rules.combat.roster import is_standing
from sim.rules.flow.clock import expire, prepare_turns, reinforce, start_round, take_turn
from sim.rules.flow.setup import open_fight
from sim.rules.flow.victory import end_round
from sim.rules.records.enums import NEVER, TICKS, State
from sim.rules.records.state import Fighter

Process = Generator[simpy.Event, None, None]

STEPS = ROUND_OPENS, TIMERS, ARRIVALS, ACTION = range(4)


class Simulation:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.fight = ledger.fight
        self.env = simpy.Environment()
        self.order_is_set = self.env.event()
        self.alarms: set[int] = set()  # the ticks for which an `alarm` has been started

    def at(self, tick: int, step: int) -> simpy.Timeout:
        return self.env.timeout(tick * len(STEPS) + step - self.env.now)

    def run(self) -> None:
        sample_round(self.ledger)
        self.env.process(self.rounds())
        for fighter in self.fight.fighters:
            self.env.process(self.combatant(fighter))
            if 1 < fighter.block.arrives < NEVER:
                self.env.process(self.arrival(fighter))
        while not self.fight.over:
            self.env.step()
            if self.fight.next_due not in self.alarms:
                self.alarms.add(self.fight.next_due)
                self.env.process(self.alarm(self.fight.next_due))
        sample_round(self.ledger)

    def rounds(self) -> Process:
        fight = self.fight
        while True:
            start = (fight.round + 1) * TICKS
            yield self.at(start, ROUND_OPENS)
            start_round(fight)
            yield self.at(start, ACTION)
            prepare_turns(fight)
            order_is_set, self.order_is_set = self.order_is_set, self.env.event()
            order_is_set.succeed()
            yield self.at(start + TICKS - 1, ACTION)
            end_round(fight)
            if not fight.over:
                sample_round(self.ledger)

    def combatant(self, fighter: Fighter) -> Process:
        while fighter.state <= State.WAITING:
            yield self.order_is_set
            yield self.at(self.fight.round * TICKS + fighter.place, ACTION)
            if is_standing(fighter):
                take_turn(self.fight, fighter)

    def arrival(self, fighter: Fighter) -> Process:
        yield self.at(fighter.block.arrives * TICKS, ARRIVALS)
        reinforce(self.fight, fighter)

    def alarm(self, tick: int) -> Process:
        yield self.at(tick, TIMERS)
        if self.fight.next_due == tick:  # otherwise its timer has since been ended or restarted
            expire(self.fight)


def simulate(campaign: Campaign, seed: int, number: int) -> int:
    """Play one fight, or one run of an adventure. Return how many of its fights were played."""
    for stage, ledger in enumerate(campaign.ledgers):
        open_fight(ledger.fight, seed, number, stage)
        Simulation(ledger).run()
        if not close_fight(campaign, ledger, number):
            break
    return stage + 1
