"""Warnings about a stat block that will not fight as its sheet says."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import dropwhile
from typing import Any, NamedTuple

from sim.names import fold
from sim.scenario.bundle import releases
from sim.scenario.files.drafts import Draft
from sim.scenario.files.reader import library
from sim.scenario.model.default_tactics import NEVER_HOLDS
from sim.scenario.model.pools import parse_pool
from sim.scenario.model.scenario import Definitions, Side
from sim.scenario.model.stat_block import MANEUVERS, SPECIAL_ROLLS, StatBlock
from sim.scenario.resolve.resolver import Resolver, library_skillsets
from sim.scenario.syntax.tree import get, tables_in

MOST_LISTED = 6

_OWN_POOLS = ("attack", "pool", "initiative", "defense", "melee", "ranged", "soak", "deflect", "resist", "resolve")
_NO_FORMULAS = ("name", "description", "faction", "tags", "use", "id", "with", "extends")


class Doubt(NamedTuple):
    path: tuple[str, ...]  # within the stat block
    message: str
    is_grave: bool = True  # False for what is often meant, which only `check` tells


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_LISTED
    return f"{', '.join(names[:MOST_LISTED])} and {more} more" if more > 1 else ", ".join(names)


def _words_in(data: Any, *skipped: str) -> set[str]:
    """Every name that its pools and formulas may hold."""
    words: set[str] = set()
    for table in tables_in(data):
        for key, value in table.items():
            if isinstance(value, str) and fold(key) not in (*_NO_FORMULAS, *skipped):
                words.update(re.findall(r"[\w']+", value.casefold()), map(fold, value.split("+")))
    return words


@cache
def _bundled_with_actions() -> list[StatBlock]:
    return [
        resolver.define("combatants", key)
        for resolver in (Resolver(Draft(release=release)) for release in ("", *releases()))
        for key in resolver.definitions["combatants"]
        if get(get(resolver.inherited("combatants", key), "tactics"), "actions")
    ]


class Cast:
    """Checked stat blocks, with the draft whose rules they fight by, and the sides that field them."""

    def __init__(self, definitions: Definitions, draft: Draft, sides: Iterable[Side]) -> None:
        self.sides = list(sides)
        self.definitions = definitions
        self.draft = draft

    @cached_property
    def everything(self) -> list[Any]:
        return [self.definitions.model_dump(exclude_defaults=True), self.draft.rules, self.draft.top]

    @cached_property
    def gives_hero_points(self) -> bool:
        """Whether anything here might, since an ally or a house rule can give them too."""
        return any(
            get(get(table, key), "hero_points") for table in tables_in(self.everything) for key in ("gain", "set")
        )

    @cached_property
    def skillsets_for_anyone(self) -> set[str]:
        """The library's, which its gear and maneuvers roll, and those that a rule or an effect may ask of anyone."""
        maneuvers = [each.model_dump(exclude_defaults=True) for each in self.definitions.maneuvers.values()]
        return {*library_skillsets(), *_words_in(maneuvers), *_words_in(self.everything, *_OWN_POOLS)}

    def doubts(self, name: str) -> Iterator[Doubt]:
        block = self.definitions.combatants[name]
        yield from self.on_skillsets(block)
        yield from self.on_pools(block)
        yield from self.on_what_it_carries(block)
        if self.plays_as_written(name) and (unused := self.never_used(block)):
            fix = "only listed steps are taken, so end them with {do: as_usual}, or add one for each that it should use"
            yield Doubt(("tactics", "actions"), f"its actions never use {_listed(unused)}; {fix}")
        if not (block.tactics.actions or any(self.definitions.carried_by(block).values())):
            written = self.draft.definitions["combatants"].get(fold(name))
            is_bundled_too = fold(name) in library().definitions["combatants"]
            replaces = is_bundled_too and written is not None and get(written.body, "extends") is None
            fix = f"; to build on the library's and not replace it, add extends: {name}" if replaces else ""
            yield Doubt((), f"it has no weapons, powers or actions, so it will only wait{fix}", replaces)
        elif "defense" not in block.model_fields_set:
            yield Doubt(
                (), "it rolls no defense; add a pool, as in defense: dexterity, or defense: null if that is meant"
            )

    def on_skillsets(self, block: StatBlock) -> Iterator[Doubt]:
        lacking: dict[str, list[str]] = {}
        rolled: set[str] = set()
        for name, weapon in self.definitions.weapons_of(block).items():
            terms = parse_pool(weapon.attack).skillsets
            rolled.update(terms)
            if terms and block.skillsets.keys().isdisjoint(terms):
                lacking.setdefault(terms[0], []).append(name)
        misspelled: set[str] = set()
        for name in sorted(block.skillsets.keys() - rolled):
            for close in get_close_matches(name, rolled - block.skillsets.keys(), n=1, cutoff=0.8):
                misspelled.update((name, close))
                yield Doubt(
                    ("skillsets", name), f"it has the Skillset {name}, but its weapons roll {close}; did you mean that?"
                )
        idle = [name for name in self.idle_skillsets(block) if name not in misspelled]
        if idle:
            fault = f"Skillsets {_listed(idle)} are" if idle[1:] else f"Skillset {idle[0]} is"
            fix = "add it to the pools that it helps, or leave it out"
            message = f"its {fault} in no pool or formula; such a one adds no dice, so {fix}"
            yield Doubt(("skillsets", idle[0]), message)
        for term, weapons in lacking.items():
            if term not in misspelled:
                own = f"write {{use: {weapons[0]}, attack: ...}} with a Skillset that it has"
                fix = f"add {term} to its skillsets (0 if it is untrained), or {own}"
                yield Doubt(("weapons",), f"it has no dots in {term}, which it rolls with {_listed(weapons)}; {fix}")

    def idle_skillsets(self, block: StatBlock) -> list[str]:
        invented = [name for name, dots in block.skillsets.items() if dots and name not in library_skillsets()]
        if not invented:
            return []
        moves = (move for each in self.definitions.carried_by(block).values() for move in each.values())
        own = _words_in([each.model_dump(exclude_defaults=True) for each in (block, *moves)])
        return [name for name in invented if name not in own and name not in self.skillsets_for_anyone]

    def on_pools(self, block: StatBlock) -> Iterator[Doubt]:
        for key, pool, example in (("soak", block.soak, "athletics"), ("deflect", block.deflect, "lightsabers")):
            if not parse_pool(pool).skillsets and (key == "soak" or block.force.control):
                message = f"its {key} pool has no Skillset; the rules let you add one, as in {key}: {pool} + {example}"
                yield Doubt((key,), message, is_grave=False)

    def on_what_it_carries(self, block: StatBlock) -> Iterator[Doubt]:
        carried = self.definitions.carried_by(block)
        for name in block.specialties:
            if name not in (*SPECIAL_ROLLS, *MANEUVERS) and not any(name in each for each in carried.values()):
                yield Doubt(("specialties", name), f"it has a Specialty in {name}, which it does not carry")
        for name, power in self.definitions.powers_of(block).items():
            if not power.is_active and not block.has_dots_for(power):
                yield Doubt(("powers",), f"{name} is always on only for one who has its dots, so it does nothing here")
        if block.aspects and not block.hero_points and not self.gives_hero_points:
            yield Doubt((), "each use of an Aspect costs a Hero Point, and it has none; add hero_points: 1")
        after = dropwhile(lambda step: step.do != "as_usual" or step.condition, block.tactics.actions)
        if any(step.do == "flee" for step in after):
            yield Doubt(("tactics", "actions"), "it flees only when as_usual finds nothing to do; put as_usual last")

    def plays_as_written(self, name: str) -> bool:
        """On any side that fields it. Sensible play uses the powers that no step names."""
        own = self.definitions.combatants[name].tactics.play
        levels = [side.play or own for side in self.sides if any(entry.use == name for entry in side.members)]
        return "as_written" in (levels or [own])

    def never_used(self, block: StatBlock) -> list[str]:
        """The powers and Aspects that no step takes."""
        steps = {(step.do, step.using) for step in block.tactics.actions}
        if not steps or ("as_usual", None) in steps:
            return []
        named = {item if isinstance(item, str) else item.use for item in block.powers}
        powers = {
            name: power
            for name, power in self.definitions.powers_of(block).items()
            if name in named or not (power.use_if in NEVER_HOLDS or _picks_among_all(block))
        }
        moves = (("aspect", self.definitions.aspects_of(block)), ("power", powers))
        return [name for do, each in moves for name, move in each.items() if move.is_active and (do, name) not in steps]


def _picks_among_all(block: StatBlock) -> bool:
    """Whether its list reads as a choice among `powers: all`: it names some and ends in a catch-all, or is bundled."""
    steps = block.tactics.actions
    is_whole = steps[-1].do != "power" and steps[-1].condition is None
    is_bundled = any(steps == each.tactics.actions and "all" in each.powers for each in _bundled_with_actions())
    return is_bundled or (is_whole and any(step.do == "power" for step in steps))
