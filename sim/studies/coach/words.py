"""A piece of advice, as one would say it at the table."""

from sim.names import listed
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.words.tactics import DOING, PREFERRED, SPENDING, step_words
from sim.studies.coach.conditions import NEVER, Clause
from sim.studies.coach.pieces import Action, Drop, Piece, Plan, Setting
from sim.studies.coach.team import Team


def spoken(name: str) -> str:
    """Such as Jedi Knight for jedi_knight. A name with capitals of its own keeps them."""
    words = name.replace("_", " ").split() or [name]
    return " ".join(word[0].upper() + word[1:] if name.islower() else word for word in words)


def _foe(team: Team, word: str) -> str:
    if word in PREFERRED:
        return PREFERRED[word]
    entries = [entry for entry in team.foes if entry.answers_to(word)]
    is_crowd = sum(entry.count for entry in entries) > 1 and any(entry.use == word for entry in entries)
    return "any " * is_crowd + spoken(word)


def _setting(team: Team, piece: Setting) -> str:
    value = piece.value
    if isinstance(value, Clause):
        return f"never {SPENDING[piece.key]}" if value == NEVER else f"{SPENDING[piece.key]} {value.words}"
    if isinstance(value, tuple):
        if not value:
            return "ignore the stat block's order of targets"
        first, *rest = (_foe(team, word) for word in value)
        return ", then ".join((f"go first for {first}", *rest))
    if piece.key == "play":
        return "play sensibly" if value == "sensible" else "play just as the stat block says"
    return f"keep {value} Focus in reserve" if value else "keep no Focus in reserve"


def _doing(step: Action) -> str:
    if step.using:
        return f"{'attack with' if step.do == 'attack' else 'use'} {spoken(step.using)}"
    return DOING[step.do]


def _is_confined(team: Team, plan: Plan, action: Action) -> bool:
    """Whether it is something that they would otherwise do unasked, and now do only by this step."""
    changes = (team.changes(plan, name) for name in action.who)
    is_whole = not any(step["do"] == "as_usual" for each in changes for step in each["actions"])
    if action.do == "attack":
        plays = (team.changes(plan, name).get("play", team.plays[name]) for name in action.who)
        return is_whole and bool(action.using) and all(play == "sensible" for play in plays)
    return is_whole and action.do in ("power", "aspect", "recenter")


def _overreach(team: Team, action: Action) -> str:
    if action.do != "power" or action.using is None:
        return ""
    blocks = [team.blocks[name] for name in action.who]
    powers = ((team.first.powers | team.first.powers_of(block))[action.using] for block in blocks)
    has_dots = list(map(StatBlock.has_dots_for, blocks, powers))
    return "" if all(has_dots) else " (overreaching if you must)" if any(has_dots) else " (an overreach)"


def _action(team: Team, plan: Plan, action: Action) -> str:
    doing, aim = _doing(action), "".join(f"; aim for {_foe(team, word)}" for word in action.target)
    if NEVER in action.when:
        return f"never {doing}"
    has_more = any(team.blocks[name].powers or team.blocks[name].aspects for name in action.who)
    doing += ", before any power or Aspect," if has_more and (action.do, action.using) == ("attack", None) else ""
    doing += _overreach(team, action)
    if action.when:
        only = ", and only then" * _is_confined(team, plan, action)
        times = "".join(f" {clause.words}" for clause in action.when if clause.about == "round")
        states = " and ".join(clause.words for clause in action.when if clause.about != "round")
        return f"{doing}{times}{f' when {states}' if states else ''}{only}{aim}"
    return f"{doing} whenever you can{aim}"


def words_for(team: Team, plan: Plan, piece: Piece) -> str:
    """Such as: Jedi Knight and Padawan: go first for any Droideka."""
    who = "Everyone" if piece.who == team.members and len(piece.who) > 2 else listed(list(map(spoken, piece.who)))
    if isinstance(piece, Drop):
        step = team.blocks[piece.who[0]].tactics.actions[piece.at]
        return f'{who}: drop the step "{step_words(step)}"'
    return f"{who}: {_action(team, plan, piece) if isinstance(piece, Action) else _setting(team, piece)}"
