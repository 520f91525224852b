"""Whether a combatant's forecasts could change with the number of copies in some entry."""

from itertools import chain

from sim.engine.pack.forecasts.likeness import amounts_of, formulas_of, names_read
from sim.engine.pack.forecasts.triggers import FORESEEN
from sim.engine.pack.words import bits
from sim.memo import by_identity
from sim.rules.records.enums import Event
from sim.scenario.model.effects import Modifier, Trigger
from sim.scenario.model.gear import Power
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.possible_conditions import CROWDS
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.usable import Abilities


@by_identity(512)
def counts_heads(own: Abilities) -> bool:
    """Whether any formula that a forecast might work out asks how many allies or enemies there are."""
    bearers: list[Rules | StatBlock | Power] = [own.rules, own.block, *own.powers.values()]
    modifiers: list[Modifier] = [each for bearer in bearers for each in bearer.modifiers]
    modifiers += (each for effect in own.effects for each in effect.start)
    triggers = [each for each in own.effects if isinstance(each, Trigger) and bits(Event, each.when) & FORESEEN]
    names = names_read(
        *chain(*map(formulas_of, modifiers), *map(amounts_of, own.effects)), *(each.condition for each in triggers)
    )
    if names & {"armed", "can_strike"} or any(each.free_attack for each in triggers):
        names |= names_read(*(each.condition for each in own.weapons.values()))
    return not CROWDS.isdisjoint(names)
