"""What the coach thinks of trying: first ideas for each member, and small changes to a piece that looks good."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sim.errors import BadInput
from sim.scenario.edit.paths import edit
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.stat_block import PREFERENCES, StatBlock
from sim.scenario.model.usable import Abilities, Possibilities
from sim.scenario.model.values import FORCE_STATS
from sim.studies.coach import conditions as when
from sim.studies.coach.conditions import Clause
from sim.studies.coach.pieces import Action, Drop, Piece, Setting, Who
from sim.studies.coach.team import Team

MOST_NAMES = 10  # of enemies to go for
MOST_PREFERENCES = 3  # in one target list
MOST_CLAUSES = 2  # in one condition

_WAYS = tuple(way for way in PREFERENCES if way != "random")
_TIE_BREAKS = ("weakest", "most_hurt", "most_dangerous")
# The steps that need nothing carried, and the conditions to try first. None stands for always.
_FOR_ANYONE: dict[str, tuple[Clause | None, ...]] = {
    "take_cover": (None, when.FIRST_ROUND, when.OUT_OF_REACH),
    "first_aid": (when.target_marked(4), when.target_marked(9)),
    "repair": (when.target_marked(4),),
    "assist": (None, when.OUT_OF_REACH),
    "intimidate": (None,),
    "shake_it_off": (when.HALF_HEALTH, when.OUT_OF_REACH),
    "retreat": (None, when.ENGAGED, when.HALF_HEALTH, when.WOUNDED),
    "advance": (None,),
    "wait": (when.OUT_OF_REACH, when.FIRST_ROUND),
}


def _steps(who: Who, do: str, using: str | None, *clauses: Clause | None) -> Iterator[Action]:
    return (Action(who, do, using, (clause,) if clause else ()) for clause in clauses)


def _hurt(healing: Power, marks: int) -> Clause:
    return when.marked(marks) if healing.aimed_at == "self" else when.target_marked(marks)


def _first_conditions(block: StatBlock, power: Power) -> Iterator[Clause | None]:
    yield None
    if any("marks" in effect.lose for effect in power.effect):
        yield _hurt(power, 6)
    elif any("focus" in effect.gain for effect in power.effect):
        yield when.focus_down_to(1)
    else:
        yield when.crowd_of(3) if power.blast > 1 else when.FIRST_ROUND if power.damage is None else when.OUT_OF_REACH
    if block.has_dots_for(power):
        yield when.NEVER
        if power.spend or power.dedicate:
            yield when.focus_from(max(2, block.full_focus - 1))


class Ideas:
    def __init__(self, team: Team) -> None:
        self.team = team
        self.possible = [Possibilities(fight, is_fresh=fight is team.first) for fight in team.fights]
        self.abilities = {name: self.possible[0].abilities[team.side, name] for name in team.members}
        self.maneuvers = {do: power for do, (_, power) in team.maneuvers[0].items()}
        foes = [own.block for each in self.possible for own in each.abilities.values() if own.side != team.side]
        self.armors = sorted({block.armor for block in foes})[1:][-3:]  # the least would pick out nobody
        self.has_choice = sum(entry.count for entry in team.foes) > 1
        has_force = any(block.dots(stat) for block in foes for stat in FORCE_STATS)
        self.ways = [way for way in _WAYS if has_force or way not in ("force_user", "non_deflector")]

    @cached_property
    def names(self) -> list[str]:
        """Of enemies, the fewest first, since a boss is more likely to matter than one of many."""
        heads = Counter[str]()
        for entry in self.team.foes:
            heads.update(dict.fromkeys((entry.use, entry.label), entry.count))
        everyone = sum(entry.count for entry in self.team.foes)
        names = sorted((name for name in heads if heads[name] < everyone), key=heads.__getitem__)
        return list(filter(self._can_be_named, names[:MOST_NAMES]))

    def _can_be_named(self, name: str) -> bool:
        """In a saved adventure, a fight may not know of another's enemies."""
        try:
            edit(self.team.apart, {f"combatants.{self.team.fielded(self.team.members[0])}.tactics.target": [name]})
        except BadInput:
            return False
        return name not in PREFERENCES

    def _of(self, name: str) -> Iterator[Piece]:
        own, who = self.abilities[name], (name,)
        block, tactics = own.block, own.block.tactics
        if self.team.plays[name] == "sensible":
            yield Setting(who, "play", "as_written")
        if self.has_choice:
            yield from (Setting(who, "target", (word,)) for word in (*self.names, *self.ways))
            yield from (Setting(who, "target", ("most_hurt", name)) for name in self.names)  # finish what is begun
            if "target" in tactics.model_fields_set:
                yield Setting(who, "target", ())
        yield from (Drop(who, at) for at, step in enumerate(tactics.actions) if step.do != "flee")
        if block.full_focus:
            reserves = {0, 1, 2, block.full_focus // 2, block.full_focus} - {tactics.focus_reserve}
            yield from (Setting(who, "focus_reserve", n) for n in sorted(reserves) if n <= block.full_focus)
            lows = map(when.focus_down_to, range(block.full_focus))
            yield from _steps(who, "recenter", None, when.NEVER, when.OUT_OF_REACH, *lows)
        for key, clauses in when.SPENDING.items():
            if block.exertion if key == "exert_if" else block.hero_points or block.bonus == 10:
                yield from (Setting(who, key, clause) for clause in clauses)
        for using, weapon in own.weapons.items() if len(own.weapons) > 1 else ():
            clauses_of_weapon = (when.crowd_of(3) if weapon.blast > 1 else when.AT_A_DISTANCE, when.ENGAGED)
            yield from _steps(who, "attack", using, None, *clauses_of_weapon, *map(when.target_armored, self.armors))
        if own.weapons and (own.powers or own.aspects):
            yield Action(who, "attack")
        if own.weapons and any(fight.sides[self.team.side].must_reach for fight in self.team.fights):
            yield from _steps(who, "attack", None, None, when.ENGAGED, when.FIRST_ROUND)  # before it runs
        for do, using, power in self._powers(own):
            if self._could_use(own, power, do):
                yield from _steps(who, do, using, *_first_conditions(block, power))
        for do, first in _FOR_ANYONE.items():
            if do not in self.maneuvers or self._could_use(own, self.maneuvers[do], do):
                yield from _steps(who, do, None, *first)

    def _could_use(self, own: Abilities, power: Power, do: str) -> bool:
        return any(each.can_use(own, power, is_aspect=do == "aspect") for each in self.possible)

    def _powers(self, own: Abilities) -> Iterator[tuple[str, str, Power]]:
        """Those that it has, active ones only."""
        for do, powers in (("power", own.powers), ("aspect", own.aspects)):
            yield from ((do, name, power) for name, power in powers.items() if power.is_active)

    @cached_property
    def for_each(self) -> list[Piece]:
        return list(dict.fromkeys(piece for name in self.team.members for piece in self._of(name)))

    @cached_property
    def for_all(self) -> list[Piece]:
        """Each idea once, for all the members that it suits."""
        suited: dict[Piece, Who] = {}
        for piece in self.for_each:
            idea = for_anyone(piece)
            suited[idea] = (*suited.get(idea, ()), *piece.who)
        return [replace(idea, who=who) for idea, who in suited.items()]

    def near(self, piece: Piece) -> list[Piece]:
        """Pieces that differ from this one in one way."""
        if isinstance(piece, Drop):
            return []
        others: Iterator[Piece] = self._near_action(piece) if isinstance(piece, Action) else self._near_setting(piece)
        found = (*(replace(piece, who=who) for who in self._other_whos(piece)), *simpler(piece), *others)
        return [each for each in dict.fromkeys(found) if each != piece]

    def _other_whos(self, piece: Setting | Action) -> Iterator[Who]:
        if isinstance(piece, Setting) and piece.key == "play":
            able = {name for name, play in self.team.plays.items() if play != piece.value}
        else:
            able = {each.who[0] for each in self.for_each if _kind(each) == _kind(piece)}
        groups = [able, *({*piece.who} ^ {name} for name in self.team.members if name in able)]
        groups += [{name} for name in piece.who]
        return (tuple(name for name in self.team.members if name in group) for group in groups if group)

    def _near_setting(self, piece: Setting) -> Iterator[Setting]:
        if piece.key == "target" and isinstance(order := piece.value, tuple):
            yield from (replace(piece, value=each) for each in self._near_order(order))
        elif piece.key in when.SPENDING:
            yield from (replace(piece, value=clause) for clause in when.SPENDING[piece.key])
        elif isinstance(piece.value, int):
            yield from (replace(piece, value=n) for n in (piece.value - 1, piece.value + 1) if 0 <= n <= 10)

    def _near_order(self, order: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        for word in (*self.names, *_TIE_BREAKS):
            rest = tuple(each for each in order if each != word)[: MOST_PREFERENCES - 1]
            yield from ((*rest, word), (word, *rest))

    def _move(self, action: Action) -> Weapon | Power | None:
        own = self.abilities[action.who[0]]
        if action.do == "attack":
            return own.weapons[action.using] if action.using else next(iter(own.weapons.values()))
        moves = {(do, using): power for do, using, power in self._powers(own)}
        return moves.get((action.do, str(action.using))) or self.maneuvers.get(action.do)

    def _near_action(self, action: Action) -> Iterator[Action]:
        move, full = self._move(action), max(self.team.blocks[name].full_focus for name in action.who)
        is_hostile = isinstance(move, Weapon) or (move is not None and move.aimed_at == "enemy")
        clauses = [*when.OF_THE_FIGHT]
        if action.do == "recenter":
            clauses += map(when.focus_down_to, range(full))
        elif action.do == "power":
            clauses += map(when.focus_from, range(2, full + 1))
        if is_hostile:
            clauses += [*when.OF_AN_ENEMY, *map(when.target_armored, self.armors)]
        elif move is None:
            clauses += when.OF_THE_NEAREST
        elif isinstance(move, Power) and any("marks" in effect.lose for effect in move.effect):
            clauses += (_hurt(move, marks) for marks in (2, 4, 6, 9))
        now = tuple(clause for clause in action.when if clause != when.NEVER)
        for clause in clauses:
            rest = tuple(each for each in now if each.about != clause.about)[: MOST_CLAUSES - 1]
            yield replace(action, when=(*rest, clause))
        if is_hostile and self.has_choice and now == action.when:
            yield from (replace(action, target=(word,)) for word in (*self.names, *_TIE_BREAKS))


def for_anyone(piece: Piece) -> Piece:
    """The idea in a piece, whoever it is for. A stat block's listed steps are its own."""
    return piece if isinstance(piece, Drop) else replace(piece, who=())


def _kind(piece: Piece) -> object:
    return (piece.do, piece.using) if isinstance(piece, Action) else piece.slot


def simpler(piece: Piece) -> Iterator[Piece]:
    """The same piece with one clause or one preference less."""
    if isinstance(piece, Action):
        for clause in piece.when if when.NEVER not in piece.when else ():
            yield replace(piece, when=tuple(each for each in piece.when if each != clause))
        if piece.target:
            yield replace(piece, target=())
    elif isinstance(piece, Setting) and piece.key == "target" and isinstance(order := piece.value, tuple):
        for word in order if len(order) > 1 else ():
            yield replace(piece, value=tuple(each for each in order if each != word))
