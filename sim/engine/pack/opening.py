"""What each entry rolls as a fight opens. The rules themselves make the rolls, on stand-ins."""

from collections.abc import Iterator
from dataclasses import replace

from sim.engine.pack.effects import pack_modifier
from sim.engine.pack.fight import FightPacker
from sim.engine.pack.forecasts.stand_ins import stand_in
from sim.engine.pack.kits import Numbering, Outfitter
from sim.engine.pack.moves import NO_MOVE
from sim.engine.pack.stat_block import BlockPacker
from sim.rules.combat.limits import could_deflect, resists_freely, within_rating
from sim.rules.dice.rolls import roll
from sim.rules.effects.powers import pay_for
from sim.rules.flow.setup import open_fight
from sim.rules.records.enums import EVERY_ROLL, Force, Type
from sim.rules.records.moment import with_move
from sim.rules.records.specs import Move, Pool
from sim.rules.records.state import Fight, Fighter, Terms
from sim.scenario.model.scenario import Scenario

ANY_NUMBER = 1001  # of easy deflections: more than a house rule can name


class Opening:
    """One entry, before anything has happened to it. Of its modifiers, only the steady ones count."""

    def __init__(self, fight: Fight, fighter: Fighter, packer: BlockPacker) -> None:
        self.fight, self.packer = fight, packer
        borne = [
            *filter(packer.is_named_by, packer.rules.modifiers),
            *packer.block.modifiers,
            *(each for power in packer.passives.values() for each in power.modifiers),
        ]
        steady = [pack_modifier(packer.formulas, each, "") for each in borne if each.is_steady]
        self.fighter = replace(fighter, block=replace(fighter.block, modifiers=steady))

    def _double(self) -> Fighter:
        double = stand_in(self.fighter)
        double.uses, double.round_uses = list(double.uses), list(double.round_uses)
        double.exertion = [0] * len(double.exertion)
        double.hooks = EVERY_ROLL  # no short cut, so that the roll leaves its terms behind
        return double

    def terms(self, pool: Pool, extra_dice: int = 0, move: Move = NO_MOVE) -> Terms:
        """A power is paid for first, which can leave it fewer dice."""
        double = self._double()
        if not move.plain:
            pay_for(self.fight, double, move)
            double.focus, double.hero_points = max(0, double.focus), 0
        roll(self.fight, double, pool, extra_dice, with_move(double, move))
        return replace(self.fight.terms)

    def easy_deflections(self) -> dict[str, int]:
        """For each type of attack that it can deflect at all, how many a round need no overreach."""
        found, double = {}, self._double()
        for kind in Type:
            if could_deflect(double, move := replace(NO_MOVE, type=kind)):
                double.deflected = 0
                while double.deflected < ANY_NUMBER and within_rating(double, move):
                    double.deflected += 1
                found[kind.name.lower()] = double.deflected
        return found

    def free_resistances(self) -> list[str]:
        kinds = (kind for kind in Force if kind > Force.SELF)
        return [kind.name.lower() for kind in kinds if resists_freely(self.fighter, replace(NO_MOVE, force=kind))]


def openings(scenario: Scenario) -> Iterator[Opening]:
    """Of each entry that has anyone in it, in the order listed."""
    outfitter = Outfitter(scenario, scenario.counters, None)
    packer = FightPacker(outfitter, Numbering().places)
    fight = packer.fight(packer.numbering.places, [])
    open_fight(fight, 0, 0, 0)
    by_entry = {fighter.block.entry: fighter for fighter in fight.fighters}
    return (Opening(fight, by_entry[each.slot.place], outfitter.packed(each.slot)[0]) for each in packer.fielded)
