"""Warnings about a stat block that will not fight as its sheet says."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import dropwhile
from typing import Any, NamedTuple

from sim.names import fold
from sim.scenario.advice.stand_ins import as_typed, guess_counts_as
from sim.scenario.bundle import releases
from sim.scenario.files.drafts import Draft
from sim.scenario.files.reader import library
from sim.scenario.model.default_tactics import NEVER_HOLDS
from sim.scenario.model.pools import parse_pool
from sim.scenario.model.scenario import Definitions, Side
from sim.scenario.model.stat_block import MANEUVERS, SPECIAL_ROLLS, USUAL_POOLS, StatBlock
from sim.scenario.resolve.resolver import Resolver, library_skillsets
from sim.scenario.syntax.tree import get, key_in, tables_in

MOST_LISTED = 6

_OWN_POOLS = ("attack", "pool", "initiative", "defense", "melee", "ranged", "soak", "deflect", "resist", "resolve")
_WHEN_TO = {"first_aid": "target.health <= 50", "repair": "target.health <= 50", "intimidate": "round == 1"}
_NO_FORMULAS = ("name", "description", "faction", "tags", "use", "id", "with", "extends")


class Doubt(NamedTuple):
    path: tuple[str, ...]  # within the stat block
    message: str
    is_grave: bool = True  # False for what is often meant, which only `check` tells
    add: str | None = None  # a line for the stat block that would mend it
    key: str = ""  # that it is about, where the path is the whole stat block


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


def _lacks_defense(block: StatBlock) -> bool:
    return "defense" not in block.model_fields_set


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

    def doubts(self, name: str, body: Any) -> Iterator[Doubt]:
        """`body` is the stat block as written, with what it extends merged in."""
        block = self.definitions.combatants[name]
        yield from self.on_skillsets(block, body)
        yield from self.on_maneuvers(block, body)
        yield from self.on_what_it_carries(block)
        if self.plays_as_written(name) and (unused := self.never_used(block)):
            fix = "only listed steps are taken, so end them with {do: as_usual}, or add one for each that it should use"
            yield Doubt(("tactics", "actions"), f"its actions never use {_listed(unused)}; {fix}")
        if not (block.tactics.actions or any(self.definitions.carried_by(block).values())):
            written = self.draft.definitions["combatants"].get(fold(name))
            is_bundled_too = fold(name) in library().definitions["combatants"]
            replaces = is_bundled_too and written is not None and get(written.body, "extends") is None
            fix = f"; to build on the library's and not replace it, add extends: {name}" if replaces else ""
            yield Doubt((), f"it has no weapons, powers or actions, so it will only wait{fix}", replaces, key="weapons")
        elif _lacks_defense(block):
            line, own = "usual_pools: true", "a pool, as in defense: dexterity, or defense: null if none is meant"
            fix = f"add {line} to defend, soak, deflect and resist as the library's heroes do, or else {own}"
            add = None if key_in(body, "usual_pools") else line
            yield Doubt((), f"it rolls no defense; {fix}", add=add, key="defense")
            return
        yield from self.on_pools(block)

    def on_skillsets(self, block: StatBlock, written: Any) -> Iterator[Doubt]:
        lacking: dict[str, list[str]] = {}
        rolled: set[str] = set()
        for name, weapon in self.definitions.weapons_of(block).items():
            terms = block.rolled(weapon.attack).skillsets
            rolled.update(terms)
            if terms and block.skillsets.keys().isdisjoint(terms):
                lacking.setdefault(terms[0], []).append(name)
        idle = self.idle_skillsets(block)
        for name in sorted(block.skillsets.keys() - rolled - block.counts_as.keys()):
            for close in get_close_matches(name, rolled - block.skillsets.keys(), n=1, cutoff=0.8):
                lacking.pop(close, None)
                idle = [each for each in idle if each != name]
                yield Doubt(
                    ("skillsets", name), f"it has the Skillset {name}, but its weapons roll {close}; did you mean that?"
                )
        faults = {
            term: f"it has no dots in {term}, which it rolls with {_listed(each)}" for term, each in lacking.items()
        }
        if idle:
            yield self.on_idle_skillsets(block, written, idle, faults)
            return
        for term, fault in faults.items():
            fix = f"add {term} to its skillsets (0 if it is untrained), or name in counts_as a Skillset that stands in"
            yield Doubt(("weapons",), f"{fault}; {fix}")

    def on_idle_skillsets(self, block: StatBlock, written: Any, idle: list[str], lacking: dict[str, str]) -> Doubt:
        """`lacking` says what is wrong with each Skillset that its weapons roll in vain."""
        spelled = {str(key_in(get(written, "skillsets"), name)): block.skillsets[name] for name in idle}
        names = _listed(list(spelled))
        fault = f"its {f'Skillsets {names} are' if idle[1:] else f'Skillset {names} is'} in no pool or formula"
        fault = ", and ".join((fault, *lacking.values()))
        guess = as_typed(guess_counts_as(spelled, self.rolled_without_dots(block), lacking))
        if block.counts_as or key_in(written, "counts_as"):
            return Doubt(("counts_as",), f"{fault}; add to its counts_as, where [] is for nothing, as in {guess}")
        line = f"counts_as: {{{guess}}}"
        return Doubt(("skillsets", idle[0]), f"{fault}; say what each stands in for, as in {line}", add=line)

    def rolled_without_dots(self, block: StatBlock) -> list[str]:
        """The Skillsets that it lacks, of those that it rolls, or would with the usual pools or for a maneuver."""
        usual = USUAL_POOLS if _lacks_defense(block) else {}
        pools = [each.attack for each in self.definitions.weapons_of(block).values()]
        pools += [each.rolls or "0" for each in self.definitions.powers_of(block).values()]
        own = {key: getattr(block, key) for key in ("initiative", "soak", "resist", "resolve")}
        own |= {"deflect": block.deflect} if block.force.control else {}
        pools += [pool if key in block.model_fields_set else usual.get(key, pool) for key, pool in own.items()]
        terms = [term for pool in (*pools, *filter(None, block.defenses)) for term in block.rolled(pool).skillsets]
        wanted = dict.fromkeys((*terms, "medicine", "mechanics", "intimidation"))
        return [term for term in wanted if block.stand_in(term) not in block.skillsets]

    def idle_skillsets(self, block: StatBlock) -> list[str]:
        invented = [name for name, dots in block.skillsets.items() if dots and name not in library_skillsets()]
        if not invented:
            return []
        moves = (move for each in self.definitions.carried_by(block).values() for move in each.values())
        own = _words_in([each.model_dump(exclude_defaults=True) for each in (block, *moves)])
        own.update(block.counts_as)
        return [name for name in invented if name not in own and name not in self.skillsets_for_anyone]

    def on_pools(self, block: StatBlock) -> Iterator[Doubt]:
        for key, pool, example in (("soak", block.soak, "athletics"), ("deflect", block.deflect, "lightsabers")):
            if not parse_pool(pool).skillsets and (key == "soak" or block.force.control):
                message = f"its {key} pool has no Skillset; the rules let you add one, as in {key}: {pool} + {example}"
                yield Doubt((key,), message, is_grave=False)

    def on_maneuvers(self, block: StatBlock, written: Any) -> Iterator[Doubt]:
        """Nobody tries one unless a step says so, not even in sensible play."""
        steps = {step.do for step in block.tactics.actions}
        if untried := [name for name in _WHEN_TO if block.specialty(name) and name not in steps]:
            wanted = ", ".join(f"{{do: {name}, if: {_WHEN_TO[name]}}}" for name in untried)
            line = None if key_in(written, "tactics") else f"tactics: {{actions: [{wanted}, as_usual]}}"
            fix = line or (wanted if steps else f"actions: [{wanted}, as_usual]") + " to its tactics"
            message = f"it has a Specialty in {_listed(untried)}, but no step tells it when to try that; add {fix}"
            yield Doubt(("specialties",), message, is_grave=False, add=line)

    def on_what_it_carries(self, block: StatBlock) -> Iterator[Doubt]:
        carried = (name for each in self.definitions.carried_by(block).values() for name in each)
        helped = {*SPECIAL_ROLLS, *MANEUVERS, *map(fold, carried)}
        for name in block.specialties:
            others = block.counts_as.get(fold(name), [name])
            if others and helped.isdisjoint(map(fold, (name, *others))):
                yield Doubt(("specialties", name), f"it has a Specialty in {_listed(others)}, which it does not carry")
        for name, power in self.definitions.powers_of(block).items():
            if not power.is_active and not block.has_dots_for(power):
                yield Doubt(("powers",), f"{name} is always on only for one who has its dots, so it does nothing here")
        if block.aspects and not block.hero_points and not self.gives_hero_points:
            yield Doubt(
                (), "each use of an Aspect costs a Hero Point, and it has none; add hero_points: 1", key="aspects"
            )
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
