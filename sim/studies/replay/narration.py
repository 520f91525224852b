"""Putting the rules' notes into words. Each method is named for its note; None means nothing to tell."""

from typing import Any

from pydantic import BaseModel, Field

from sim.names import some
from sim.rules.dice.throws import faces_of
from sim.rules.records.enums import FORCE_STATS, Aim, Amount, Botch, Count, Event, Objective, Purpose, State, Status
from sim.rules.records.plans import Idea
from sim.rules.records.specs import Change, Lasting, Modifier, Move, Pool, Step, Trigger
from sim.rules.records.state import Fight, Fighter, Roll, Side
from sim.studies.common.degrees import degree_of
from sim.studies.replay.reasons import reason_for, reason_to_keep_focus
from sim.studies.replay.sheets import Sheet, sheet_of, status_names

ORDINALS = ("first", "second", "third")
LONGEST_DURATION = 10_000

_EXTRA_DICE = {
    Purpose.ATTACK: "for the fumble",
    Purpose.DAMAGE: "for extra hits",
    Purpose.SOAK: "for armor",
}
_STOPS = {
    Count.MISSED: "The attack misses {}.",
    Count.DEFLECTED_FREE: "{} deflects it with ease.",
    Count.DEFLECTED_ROLLED: "{} deflects it.",
    Count.RESISTED: "{} resists it.",
    Count.SOAKED: "{} takes no harm.",
}
_LEAVINGS = {
    State.KNOCKED_OUT: "{} is knocked out.",
    State.SUCCUMBED: "{} succumbs to Stress, and is out of the fight.",
    State.FLED: "{} flees the fight.",
    State.REACHED: "{} has reached the goal, and leaves the field, safe.",
}
_OBJECTIVES = {
    Objective.FELLED: "{} has felled its quarry.",
    Objective.HELD_OUT: "{} has held out.",
    Objective.GOT_AWAY: "{} wins, since the one who had to be felled has got away.",
    Objective.WARD_FELL: "{} has lost the one that it had to protect.",
    Objective.QUARRY_FLED: "{} has lost, since one whom it had to fell has got away.",
    Objective.REACHED: "{} has reached its goal.",
    Objective.TOO_FEW: "{} has lost, since too few are left to reach its goal.",
    Objective.ONLY_ALLIES: "{} has lost, since only its allies are left.",
}


class ShownRoll(BaseModel):
    purpose: str
    pool: str
    difficulty: int
    thrown: list[int] = Field(description="The faces as they first fell.")
    faces: list[int] = Field(description="After rerolls, with any exploded dice at the end.")
    auto_hits: int
    hits: int
    ones: int


def _signed(count: int, thing: str, things: str = "") -> str:
    return "+" * (count > 0) + some(count, thing, things)


def _spaced(faces: list[int]) -> str:
    return " ".join(map(str, faces))


def _words(status: int) -> str:
    words = " and ".join(name.replace("_", " ") for name in status_names(status))
    return words.replace("sees through", "able to see through cover and veils")


class Narrator:
    def __init__(self, fight: Fight, terms: list[str]) -> None:
        self.fight = fight
        self.terms = terms
        self.erased: dict[Fighter, int] = {}
        self.stress_erased: dict[Fighter, int] = {}
        self.throws: list[tuple[str, list[int]]] = [("", [])]  # of the roll being made, each with how it came about
        self.asides: list[str] = []  # what changed that roll
        self.needed = 0  # its difficulty
        self.shown: ShownRoll | None = None
        self.reason: str | None = None  # for the move that sensible play has just chosen

    def sheet(self, fighter: Fighter) -> Sheet:
        return sheet_of(fighter, self.erased.get(fighter, 0), self.stress_erased.get(fighter, 0))

    def boxes(self, fighter: Fighter) -> str:
        sheet = self.sheet(fighter)
        return " ".join(f"[{row}]" for row in (sheet.temporary, sheet.critical) if row)

    # The clock

    def round(self) -> str:
        return f"Round {self.fight.round}"

    def order(self) -> str:
        return f"Order of turns: {', '.join(each.name for each in self.fight.order[: self.fight.acting])}."

    def turn(self, fighter: Fighter) -> str:
        return f"{fighter.name}'s turn"

    def idle(self, fighter: Fighter, actions_taken: int) -> str | None:
        if actions_taken or fighter.state != State.STANDING or self.fight.over:
            return None
        why = _words(fighter.status & (Status.SURPRISED | Status.STUNNED))
        return f"{fighter.name} is {why}, and cannot act." if why else f"{fighter.name} has no action this turn."

    def wait(self, fighter: Fighter) -> str:
        return f"{fighter.name} waits."

    def arrive(self, fighter: Fighter) -> str:
        return f"{fighter.name} arrives in zone {fighter.zone}."

    def move(self, fighter: Fighter, before: int, cover: int) -> str:
        return f"{fighter.name} moves from zone {before} to zone {fighter.zone}{', out of cover' * bool(cover)}."

    def makes_for_goal(self, fighter: Fighter) -> str:
        return f"{fighter.name} runs for zone {fighter.side.goal}."

    def objective(self, side: Side, how: Objective) -> str:
        return _OBJECTIVES[how].format(side.name)

    # Sensible play

    def choice(self, fighter: Fighter, idea: Idea, step: Step) -> None:
        self.reason = reason_for(self.fight, fighter, idea, step)

    def because(self) -> str:
        """The end of the sentence that tells of the move just chosen."""
        reason, self.reason = self.reason, None
        return f": {reason}." if reason else "."

    def closes_in(self, fighter: Fighter, idea: Idea) -> str:
        aim = "for a better shot" if idea.reach < idea.step.move.range else f"to use {idea.step.move.name}"
        return f"{fighter.name} makes for {idea.target.name}, {aim}."

    def holds(self, fighter: Fighter) -> str:
        return f"{fighter.name} {'keeps its cover' if fighter.cover else 'stays put'}, and lets the enemy come."

    def saves_focus(self, jedi: Fighter, hits: int) -> str:
        return f"{jedi.name} does not overreach against {some(hits, 'hit')}: {reason_to_keep_focus(jedi)}."

    # Rolls

    def faces(self, handful: int, dice: int) -> None:
        self.throws[-1][1].extend(faces_of(handful, dice))

    def reroll(self) -> None:
        self.throws.append(("rerolls", []))

    def hero_reroll(self, hero: Fighter) -> None:
        self.throws.append(("a Hero Point rerolls", []))

    def explode(self) -> None:
        self.throws.append(("tens add", []))

    def modifier(self, modifier: Modifier, dice: int, difficulty: int, auto_hits: int, rerolls: int) -> None:
        parts = [
            dice and _signed(dice, "die", "dice"),
            difficulty and f"{difficulty:+} difficulty",
            auto_hits and _signed(auto_hits, "automatic hit"),
            rerolls and _signed(rerolls, "reroll"),
            modifier.explode and "tens explode",
        ]
        if any(parts):
            self.asides.append(f"{modifier.name}: {', '.join(str(part) for part in parts if part)}")

    def cover(self, target: Fighter) -> None:
        self.asides.append(f"cover: +{target.cover} difficulty")

    def exert(self, hero: Fighter, skillset: int) -> None:
        self.asides.append(f"Exertion: -1 difficulty, {hero.exertion[skillset]} left in {self.terms[skillset]}")

    def buy_hits(self, hero: Fighter, hits: int) -> None:
        self.asides.append(f"a Hero Point buys {some(hits, 'hit')}")

    def bonus(self, hero: Fighter, rating: int) -> None:
        self.asides.append(f"Bonus {rating}: {('+1 die', 'Exertion restored', 'gains a Hero Point')[rating - 8]}")

    def pool(self, roller: Fighter, pool: Pool, extra_dice: int) -> None:
        lost = roller.wounds * pool.wound_penalty
        limited = any(term < FORCE_STATS and roller.dots[term] > roller.focus for term in pool.terms)
        found = [
            extra_dice and pool.purpose in _EXTRA_DICE and f"{extra_dice:+} {_EXTRA_DICE[pool.purpose]}",
            lost and f"-{lost} for Wounds",
            limited and f"Focus {roller.focus} limits the Force dice",
        ]
        self.asides = [str(aside) for aside in found if aside]

    def difficulty(self, difficulty: int) -> None:
        self.needed = difficulty

    def roll(self, roller: Fighter, pool: Pool, auto_hits: int, rolled: Roll) -> str:
        thrown, difficulty = self.throws[0][1], self.needed
        faces, story = list(thrown), [_spaced(thrown) or "nothing"]
        for how, new in self.throws[1:]:
            if how == "tens add":
                faces += new
                story.append(f"{how} {_spaced(new)}")
            elif new:
                places = [at for at, face in enumerate(faces) if face < difficulty and (face > 1 or how != "rerolls")]
                story.append(f"{how} {_spaced([faces[at] for at in places[: len(new)]])} to {_spaced(new)}")
                for at, face in zip(places, new, strict=False):
                    faces[at] = face
        purpose = pool.purpose.name.lower()
        text = "Focus" if pool.purpose == Purpose.RECENTER else pool.text
        terms = "; ".join([text, *self.asides])
        facts: dict[str, Any] = {
            "difficulty": difficulty,
            "auto_hits": auto_hits,
            "hits": rolled.hits,
            "ones": rolled.ones,
        }
        self.shown = ShownRoll(purpose=purpose, pool=text, thrown=thrown, faces=faces, **facts)
        self.throws, self.asides = [("", [])], []
        dice = f"{some(len(thrown), 'die', 'dice')} at {difficulty}"
        return f"{roller.name} rolls {purpose} ({terms}), {dice}: {', '.join(story)} = {some(rolled.hits, 'hit')}."

    def drain(self, roller: Fighter, focus: int) -> str | None:
        return f"The 1s cost {roller.name} {focus} Focus, leaving {roller.focus}." if focus else None

    # Attacks

    def use(self, fighter: Fighter, target: Fighter, move: Move, shot: int) -> str:
        if move.aim != Aim.ENEMY:
            return f"{fighter.name} uses {move.name}{'' if target is fighter else f' on {target.name}'}{self.because()}"
        which = f" (shot {shot + 1} of {move.shots})" if move.shots > 1 else ""
        return f"{fighter.name} attacks {target.name} with {move.name}{which}{self.because()}"

    def free_attack(self, fighter: Fighter, target: Fighter, weapon: Move) -> str:
        return f"{fighter.name} makes a free attack on {target.name} with {weapon.name}."

    def takes_hit(self, guard: Fighter, target: Fighter) -> str:
        return f"{guard.name} takes the hit that was meant for {target.name}."

    def pay(self, fighter: Fighter, move: Move) -> str | None:
        costs = [
            move.spends and f"costs {move.spends} Focus, leaving {fighter.focus}",
            move.hero_points and f"costs {some(move.hero_points, 'Hero Point')}, leaving {fighter.hero_points}",
            move.uses <= LONGEST_DURATION and f"has {some(move.uses - fighter.uses[move.use], 'use')} left",
            move.quick and "takes no action",
        ]
        return f"It {'; it '.join(str(cost) for cost in costs if cost)}." if any(costs) else None

    def fizzle(self, fighter: Fighter, what: Move | Trigger) -> str:
        return f"With no hit, {what.name} comes to nothing."

    def caught(self, fighter: Fighter, move: Move) -> str:
        return f"{fighter.name} is caught by {move.name}."

    def botch(self, attacker: Fighter, ones: int, cut: bool) -> str:
        costs = {
            Botch.NONE: ".",
            Botch.FUMBLE: f": its next attack has {some(ones, 'die', 'dice')} fewer.",
            Botch.SELF_HARM: ", and hurts itself.",
        }
        return f"{attacker.name} botches{costs[attacker.rules.botch]}{' The saber cuts its wielder.' * cut}"

    def trouble(self, attacker: Fighter) -> str:
        exposed = f": {attacker.name} is exposed until its next turn" if attacker.rules.trouble_exposes else ""
        return f"The roll is Troubled{exposed}."

    def defenseless(self, target: Fighter) -> str:
        why = _words(target.status & (Status.EXPOSED | Status.SURPRISED | Status.KNOCKED_DOWN | Status.STUNNED))
        return f"{target.name} is {why}, and rolls no defense."

    def overreach(self, jedi: Fighter, cost: int) -> str:
        return f"{jedi.name} overreaches for {cost} Focus, leaving {jedi.focus}."

    def no_focus(self, jedi: Fighter) -> str:
        return f"{jedi.name} has no Focus to spare for overreaching."

    def immune(self, fighter: Fighter) -> str:
        return f"{fighter.name} is immune to such powers."

    def stopped(self, target: Fighter, how: Count) -> str:
        return _STOPS[how].format(target.name)

    def hit(self, attacker: Fighter, target: Fighter, hits: int) -> str:
        return f"It lands on {target.name} with {some(hits, 'hit')} left: {degree_of(hits)}."

    def redirect(self, jedi: Fighter, attacker: Fighter, margin: int) -> str:
        return f"Winning by {margin}, {jedi.name} sends the bolt back at {attacker.name}."

    # Harm

    def shield(self, target: Fighter, marks: int) -> str:
        return f"{target.name}'s shield takes {some(marks, 'mark')}, and has {target.shield} left."

    def regrow(self, fighter: Fighter) -> str:
        return f"{fighter.name}'s shield grows back to {fighter.shield}."

    def marks(self, fighter: Fighter, marks: int, source: Fighter) -> str:
        return f"{fighter.name} takes {some(marks, 'mark')}: {self.boxes(fighter)}"

    def wound(self, fighter: Fighter, place: int, erased: int, carried: int) -> str:
        self.erased[fighter] = erased
        return f"{fighter.name} takes a {ORDINALS[place]} Wound, {self.erasing(erased, carried)}: {self.boxes(fighter)}"

    def stress(self, fighter: Fighter, marks: int) -> str:
        return f"{fighter.name} takes {marks} Stress: [{self.sheet(fighter).stress}]"

    def trauma(self, fighter: Fighter, place: int, erased: int, carried: int) -> str:
        self.stress_erased[fighter] = erased
        boxes = self.sheet(fighter).stress
        return f"{fighter.name} takes a {ORDINALS[place]} Trauma, {self.erasing(erased, carried)}: [{boxes}]"

    def erasing(self, erased: int, carried: int) -> str:
        return f"erasing {some(erased, 'X', 'Xs')}" + (f", and {carried} of the blow carries on" if carried else "")

    def leave(self, fighter: Fighter) -> str:
        if fighter.gave_up:
            return f"{fighter.name} gives up the fight."
        return _LEAVINGS[fighter.state].format(fighter.name)

    def recenter(self, jedi: Fighter, regained: int) -> str:
        return f"{jedi.name} recenters and regains {regained} Focus, making {jedi.focus}{self.because()}"

    def shake_it_off(self, fighter: Fighter, marks: int, stress: int, trauma: int) -> str:
        cleared = f"{some(marks, 'mark')} and {stress} Stress{', and its first Trauma' * trauma}"
        return f"{fighter.name} shakes off {cleared}: {self.boxes(fighter)}"

    # Effects

    def trigger(self, fighter: Fighter, trigger: Trigger) -> str:
        return f"Trigger for {fighter.name}: {trigger.name}."

    def change(self, fighter: Fighter, change: Change, amount: int) -> str:
        name = change.name.replace("_", " ")
        if change.what == Amount.MARKS:
            return f"{fighter.name} heals {some(amount, 'mark')}: {self.boxes(fighter)}"
        if change.what == Amount.STRESS:
            return f"{fighter.name} sheds {amount} Stress: [{self.sheet(fighter).stress}]"
        verb = "gains" if change.sign > 0 else "loses"
        if change.sign and change.what in (Amount.ACTIONS, Amount.MOVES):
            return f"{fighter.name} {verb} {some(amount, name[:-1])}."
        field = "moves_left" if change.what == Amount.MOVES else change.name
        is_dots = change.what == Amount.DOTS
        now = fighter.dots[fighter.block.stand_ins[change.term]] if is_dots else getattr(fighter, field)
        if change.is_counter:
            return f"{fighter.name}'s count of {name} is now {now}."
        return (
            f"{fighter.name} {verb} {amount} {name}, and has {now}."
            if change.sign
            else f"{fighter.name} now has {now} {name}."
        )

    def start(self, fighter: Fighter, lasting: Lasting) -> str:
        ends = [f"after {some(lasting.rounds, 'round')}"] if lasting.rounds <= LONGEST_DURATION else []
        ends += [f"on {event.name.lower()}" for event in Event if lasting.until & event]
        span = f"; it ends {' or '.join(ends)}" if ends else " for the rest of the fight"
        if lasting.dedicates:
            return f"{fighter.name} dedicates {lasting.dedicates} Focus to {lasting.name}."
        what = f"{_words(lasting.status)} ({lasting.name})" if lasting.status else f"under {lasting.name}"
        return f"{fighter.name} is {what}{span}."

    def end(self, fighter: Fighter, lasting: Lasting) -> str:
        if lasting.dedicates:
            return f"The Focus that {fighter.name} dedicated to {lasting.name} is free again."
        if lasting.status:
            return f"{fighter.name} is no longer {_words(lasting.status)} by {lasting.name}."
        return f"For {fighter.name}, {lasting.name} ends."

    def clear(self, fighter: Fighter, status: int) -> str:
        return f"{fighter.name} is no longer {_words(status)}."

    def fuse(self, fighter: Fighter, lasting: Lasting, burning: int) -> str:
        if burning:
            return f"Another fuse of {lasting.name} is lit beside {fighter.name}, to go off with the first."
        return f"The fuse of {lasting.name} is lit beside {fighter.name}: {some(lasting.rounds, 'round')} to go."

    def fuse_ends(self, fighter: Fighter, lasting: Lasting) -> str:
        return f"The fuse of {lasting.name} runs out."

    def cut_short(self, fighter: Fighter) -> str:
        return f"Triggers have reached their limit, so one of {fighter.name}'s is skipped."
