"""Packing the switches of `rules:`."""

from sim.memo import by_identity
from sim.rules.records import specs
from sim.rules.records.enums import NEVER, UNLIMITED, Botch
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Encounter

FIRST, SECOND, THIRD = 1, 2, 4  # the places of Wounds and Traumas, as bits
RESET_BY = {  # for each pause of an adventure, the kinds of counter that it resets
    "nothing": ("round", "fight"),
    "breather": ("round", "fight"),
    "rest": ("round", "fight", "rest"),
    "session": ("round", "fight", "rest", "session"),
}


def _number(value: int | str) -> int:
    """`all` and `unlimited` become a number that is never reached."""
    return value if isinstance(value, int) else UNLIMITED


@by_identity(256)
def pack_rules(rules: Rules) -> specs.Rules:
    deflect, resist = rules.deflect_dots, rules.resist_dots
    return specs.Rules(
        pool_cap=rules.pool_cap,
        ten_hits=rules.ten_hits,
        ones_cancel=rules.ones_cancel,
        trouble_ones=rules.trouble_ones,
        botch=Botch[rules.botch.upper()],
        trouble_exposes=rules.trouble == "exposed",
        extra_hits_add_damage=rules.extra_hits_add_damage,
        gross_damage=rules.damage == "gross",
        deflect_dots=[NEVER, NEVER, deflect.blaster, deflect.projectile, deflect.energy],
        deflects_per_round=[0, *map(_number, rules.deflects_per_round)],
        rolled_deflection=rules.deflection == "rolled",
        overreach_cost=rules.overreach_cost,
        focus_limits_rating=rules.focus_limits == "dice_and_rating",
        recenter_min_dice=rules.recenter_min_dice,
        wound_erases=list(map(_number, rules.wound_erases)),
        room_per_x=2 if rules.erased_x_leaves == "empty" else 1,
        overflow_carries=rules.wound_overflow == "carries",
        resist_dots=[NEVER, NEVER, resist.mind, resist.telekinetic, resist.energy],
        unsafe_sabers=rules.unsafe_sabers,
        redirect=0 if rules.redirect == "off" else rules.redirect,
        trauma_erases=list(map(_number, rules.trauma_erases)),
        third_trauma_breaks=rules.third_trauma_breaks,
        seconds_per_turn=rules.seconds_per_turn,
        seconds_per_roll=rules.seconds_per_roll,
    )


def pack_pause(rules: Rules, before: Encounter | None) -> specs.Pause:
    """What the party recovers between the encounter `before` and this one."""
    then = before.then if before else "nothing"
    mended = THIRD if before and before.mends else 0
    if then == "nothing":  # the scene is over, but shaking off a second Trauma takes a pause
        return specs.Pause(0, 0, 0, FIRST | mended, FIRST | mended, rests=False, new_session=False)
    recovery = getattr(rules.recovery, then)
    return specs.Pause(
        marks=_number(recovery.marks),
        stress=_number(recovery.stress),
        focus=_number(recovery.focus),
        ends_wounds=FIRST | (SECOND if then == "session" else 0) | mended,
        ends_traumas=FIRST | SECOND | mended,
        rests=then != "breather",
        new_session=then == "session",
    )
