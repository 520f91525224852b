"""The compiled driver: a plain loop over the clock's entry points."""

from sim.engine.ledger import Campaign, Ledger, close_fight, sample_round
from sim.rules.base import hot_rule, rule
from sim.rules.combat.roster import is_standing
from sim.rules.flow.clock import expire, prepare_turns, reinforce, start_round, take_turn
from sim.rules.flow.setup import open_fight
from sim.rules.flow.victory import end_round
from sim.rules.records.enums import TICKS
from sim.rules.records.state import Fight


@hot_rule
def run_clock_to(fight: Fight, tick: int) -> bool:
    """Return whether the fight goes on."""
    while fight.next_due <= tick and not fight.over:
        expire(fight)
    return not fight.over


@hot_rule
def play_round(fight: Fight) -> None:
    start_round(fight)
    start = fight.now
    if not run_clock_to(fight, start):
        return
    if 1 < fight.round <= fight.last_arrival:
        for fighter in fight.fighters:
            if fighter.block.arrives == fight.round:
                reinforce(fight, fighter)
    prepare_turns(fight)
    for at in range(fight.acting):
        fighter = fight.order[at]
        if not run_clock_to(fight, start + fighter.place):
            return
        if is_standing(fighter):
            take_turn(fight, fighter)
    if run_clock_to(fight, start + TICKS - 1):
        end_round(fight)


@rule
def play_fight(ledger: Ledger) -> None:
    sample_round(ledger)
    while not ledger.fight.over:
        play_round(ledger.fight)
        sample_round(ledger)


@rule
def play_run(campaign: Campaign, seed: int, number: int) -> None:
    """One fight, or one run of an adventure."""
    for stage in range(len(campaign.ledgers)):
        ledger = campaign.ledgers[stage]
        open_fight(ledger.fight, seed, number, stage)
        play_fight(ledger)
        if not close_fight(campaign, ledger, number):
            break
