"""Setting a fight up: fresh, or with what the party carries from the last one."""

from sim.rules.base import count_bits, hot_rule, rule
from sim.rules.combat.bands import disband
from sim.rules.combat.roster import count_fall, enter_field
from sim.rules.dice.luck import seed_fight
from sim.rules.effects.durations import refresh
from sim.rules.records.enums import DRAW, NEVER, Kind, Objective, State, Status
from sim.rules.records.specs import Counter
from sim.rules.records.state import Fight, Fighter, Side


@hot_rule
def fill(values: list[int], value: int) -> None:
    for at in range(len(values)):
        values[at] = value


@hot_rule
def copy(values: list[int], source: list[int]) -> None:
    for at in range(len(source)):
        values[at] = source[at]


@hot_rule
def reset(fighter: Fighter) -> None:
    block = fighter.block
    if fighter.changed:
        copy(fighter.dots, block.dots)
    copy(fighter.exertion, block.exertion)
    fill(fighter.uses, 0)
    fill(fighter.round_uses, 0)
    if fighter.timers:
        fill(fighter.due, 0)
    fighter.state = State.WAITING
    fighter.status = block.status | (Status.SURPRISED if block.surprised else 0)
    fighter.marks_left = block.track
    fighter.stress_left = 2 * block.stress_boxes
    fighter.focus = fighter.full_focus = block.focus
    fighter.hero_points = block.hero_points
    fighter.armor = block.armor
    fighter.shield = block.shield
    fighter.actions = block.actions
    fighter.speed = block.speed
    fighter.zone = block.zone
    fighter.cover = block.cover
    fighter.hooks = block.hooks
    fighter.hooks_against = block.hooks_against
    fighter.listens = block.listens
    fighter.fumble = fighter.deflected = fighter.dedicated = fighter.timers = 0
    fighter.wounds = fighter.wound_places = fighter.trauma_places = 0
    fighter.actions_left = fighter.moves_left = 0
    fighter.focus_buys = 0.0
    fighter.turns = fighter.idle_turns = fighter.rolls = fighter.harm_dealt = fighter.harm_taken = fighter.healed = 0
    fighter.fell_at = NEVER
    fighter.changed = fighter.sustains = fighter.shaken_off = fighter.newly_wounded = fighter.gave_up = False


@hot_rule
def set_counter(fighter: Fighter, counter: Counter, value: int) -> None:
    fighter.dots[counter.term] = value
    fighter.changed |= value > 0


@rule
def take_up_sheet(fight: Fight, fighter: Fighter) -> None:
    """For one who does not start fresh. With a full track, it sits this fight out."""
    fighter.changed |= fighter.hero_points > 0  # so that its rolls look for a chance to spend them
    refresh(fight, fighter)
    if fighter.marks_left == 0:
        fighter.state = State.KNOCKED_OUT
    elif fighter.stress_left == 0 and fighter.block.kind == Kind.LIVING:
        fighter.state = State.SUCCUMBED


@rule
def resume(fight: Fight, fighter: Fighter) -> None:
    start = fighter.block.start
    fighter.marks_left -= start.marks
    fighter.stress_left -= start.stress
    fighter.wounds = start.wounds
    fighter.wound_places = (1 << start.wounds) - 1
    fighter.trauma_places = (1 << start.traumas) - 1
    fighter.focus = start.focus
    fighter.hero_points = start.hero_points
    for counter in fighter.block.counters:
        set_counter(fighter, counter, counter.start)
    take_up_sheet(fight, fighter)


@rule
def carry_over(fight: Fight, hero: Fighter, before: Fighter) -> None:
    """Start as the last fight ended, plus what the pause restored."""
    pause = hero.block.pause
    hero.marks_left = min(hero.marks_left, before.marks_left + pause.marks)
    hero.stress_left = min(hero.stress_left, before.stress_left + pause.stress)
    hero.focus = min(hero.focus, before.focus + pause.focus)
    hero.wound_places = before.wound_places & ~pause.ends_wounds
    hero.wounds = count_bits(hero.wound_places)
    hero.trauma_places = before.trauma_places & ~pause.ends_traumas
    if not pause.rests:
        copy(hero.exertion, before.exertion)
    if not pause.new_session:
        hero.hero_points = before.hero_points
    for counter in hero.block.counters:
        set_counter(hero, counter, before.dots[counter.term] if counter.is_carried else 0)
    take_up_sheet(fight, hero)


@hot_rule
def reset_side(side: Side) -> None:
    if side.is_banded:
        disband(side)
    side.standing = side.fallen = side.still_to_arrive = side.safe = 0
    side.quarry_left = side.quarry
    side.spare_runners = side.runners - side.goal_takes
    side.failed = Objective.UNDECIDED
    side.beaten = False
    side.outlook.until = 0
    fill(side.at_least, 0)
    fill(side.in_zone, 0)
    for rank in range(len(side.members)):
        fighter = side.members[rank]
        reset(fighter)
        side.by_health[rank] = fighter
        fighter.rank = rank


@hot_rule
def field_side(fight: Fight, side: Side) -> None:
    for fighter in side.members:
        if fighter.state != State.WAITING:
            count_fall(fight, fighter)
        elif fighter.block.arrives == 1:
            enter_field(fighter)
        elif fighter.block.arrives != NEVER:
            side.still_to_arrive += 1
            fight.last_arrival = max(fight.last_arrival, fighter.block.arrives)


@rule
def open_fight(fight: Fight, seed: int, number: int, stage: int) -> None:
    seed_fight(fight, seed, number, stage)
    fight.round = fight.now = fight.turn_began = fight.last_arrival = 0
    fight.next_due = NEVER
    fight.over = fight.unsettled = fight.by_objective = fight.queue.cut_short = False
    fight.winner = DRAW
    for group in fight.groups:
        group.standing = group.first = 0
    for side in fight.sides:
        reset_side(side)
    for fighter in fight.resumed:
        resume(fight, fighter)
    for at in range(len(fight.veterans)):
        carry_over(fight, fight.party.proper[at], fight.veterans[at])
    for side in fight.sides:
        field_side(fight, side)
    fight.acting = len(fight.fighters)
    for fighter in fight.fighters:
        fight.order[fighter.number] = fighter
        fighter.place = fighter.number + 1
