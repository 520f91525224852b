"""Whom `build` may set against a party, and a line-up of them as a scenario."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sim.errors import BadInput, Problem, quote
from sim.names import fold, suggest
from sim.scenario.bundle import parties
from sim.scenario.files.drafts import SECTIONS, Draft, ids_in, layer, party_side
from sim.scenario.load import (
    ENEMIES,
    PARTY,
    RuleSource,
    Source,
    check_definitions,
    load_party,
    open_file,
    read_play,
    read_rules,
    roster_of,
)
from sim.scenario.model.house_rules import stack
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.resolve.party_scope import in_release, with_party_scope
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, place_of

FRIENDS = ("jedi", "republic")  # factions that are enemies only when asked for

Lineup = tuple[tuple[str, int], ...]
"""Stat blocks, and how many of each."""


def has_tag(block: StatBlock, tag: str) -> bool:
    return tag in map(fold, block.tags)


def _uses(entries: Any) -> list[str]:
    return [fold(get(Entry.spelled_out(entry), "use")) for entry in as_list(entries)]


def _side(members: list[Any], **more: Any) -> Any:
    """In its short form, if it has nothing but members."""
    said = {key: value for key, value in more.items() if value}
    return said | {"members": members} if said else members


def _read_roster(source: Source) -> Draft:
    reader, _, document = open_file(source, parties(), "a roster")
    draft = reader.draft(document)
    check_definitions(draft, reader.problems)
    return draft


def _listed_in(draft: Draft) -> list[str]:
    """A file's `roster`, or else all the stat blocks that it defines."""
    names = _uses(get(draft.top, "roster")) or list(draft.definitions["combatants"])
    if not names:
        fix = "define some under combatants:, or list them, as in roster: [stormtrooper, droideka]"
        raise BadInput(Problem(f"this file has no stat blocks to build from; {fix}", draft.place))
    return names


def _check_no_clash(party: Draft, roster: Draft) -> None:
    for section in SECTIONS:
        for key, own in roster.definitions[section].items():
            if (other := party.definitions[section].get(key)) and other.body != own.body:
                clash = f"{quote(own.name)} is also defined by the party, at {place_of(other.name)}; rename one"
                raise BadInput(Problem(clash, place_of(own.name)))


class EnemyPool:
    """The party, and the enemies to choose from."""

    def __init__(
        self,
        party: Source | Draft,
        roster: Source | Draft | None,
        factions: Iterable[str],
        boss: str | None,
        without: Iterable[str],
        rules: Iterable[RuleSource],
        play: str | None = None,
        enemy_play: str | None = None,
    ) -> None:
        ours = load_party(party)
        theirs = Draft() if roster is None else roster if isinstance(roster, Draft) else _read_roster(roster)
        listed = [] if roster is None else _listed_in(theirs)
        _check_no_clash(ours, theirs)
        self.party = str(get(ours.top, "name"))
        members = as_list(roster_of(ours))
        self.ours = in_release(ours, theirs.release, members).definitions
        table = theirs.rules
        for each in rules:
            table = stack(table, read_rules(each))
        self.draft = Draft(definitions=theirs.definitions, rules=table, ids=ids_in([members]), release=theirs.release)
        both = replace(self.draft, definitions=layer(ours.definitions, theirs.definitions))
        self.blocks = Resolver(both).everything(bundled=True).combatants
        play = read_play(play, "--play") or party_side(ours).get("play") or self._usual_play(members)
        self.side = _side(members, play=play, rules=ours.rules)
        self.enemy_play = read_play(enemy_play, "--enemy-play")
        self.boss = None if boss is None else self._named(boss, "--boss")
        left_out = {self.boss, *(self._named(name, "--without") for name in without)}
        pool = [self._named(name, "--roster") for name in dict.fromkeys(listed)] or self._library(ours)
        pool = [name for name in pool if fold(name) not in _uses(members)] or pool
        pool = self._of_factions(pool, list(factions), by_default=roster is None)
        self.pool = [name for name in pool if name not in left_out]
        if not self.pool and not self.boss:
            raise BadInput("--without leaves nobody to build from; leave out fewer")

    def _usual_play(self, members: list[Any]) -> str | None:
        """A side's `play` would overrule a member that asks to be played as written."""
        tactics = (get(self.blocks, name).tactics for name in _uses(members))
        is_asked = any("play" in each.model_fields_set and each.play == "as_written" for each in tactics)
        return None if is_asked else "sensible"

    def _named(self, name: str, option: str) -> str:
        if (key := key_in(self.blocks, name)) is None:
            raise BadInput(f"{option}: {quote(name)} is not a stat block{suggest(name, self.blocks)}")
        return key

    def _library(self, party: Draft) -> list[str]:
        return [name for name in self.blocks if fold(name) not in party.definitions["combatants"]]

    def _of_factions(self, pool: list[str], factions: list[str], *, by_default: bool) -> list[str]:
        known = sorted({self.faction(name) for name in pool} - {""})
        wanted = [fold(name) for text in factions for name in text.split(",")]
        for name in wanted:
            if name not in known:
                raise BadInput(f"--faction: no stat block here has the faction {quote(name)}{suggest(name, known)}")
        if wanted:
            return [name for name in pool if self.faction(name) in wanted]
        if by_default:
            return [n for n in pool if self.faction(n) not in FRIENDS and not has_tag(self.blocks[n], "hero")]
        return pool

    def faction(self, name: str) -> str:
        return fold(self.blocks[name].faction or "")

    def _draft(self, lineup: Lineup, name: str) -> Draft:
        enemies = [use if count == 1 else {"use": use, "count": count} for use, count in lineup]
        sides = {PARTY: self.side, ENEMIES: _side(enemies, play=self.enemy_play)}
        draft = replace(self.draft, top={"name": name, "sides": sides})
        return with_party_scope(draft, self.ours)

    def scenario(self, lineup: Lineup, name: str = "") -> Scenario:
        return Resolver(self._draft(lineup, name)).scenario(thorough=False)

    def document(self, lineup: Lineup, name: str) -> dict[str, Any]:
        """A short file that needs only the library: the users' own definitions are copied in as they wrote them."""
        draft = self._draft(lineup, name)
        own = {section: {each.name: each.body for each in draft.definitions[section].values()} for section in SECTIONS}
        return {"name": name, **draft.include, "rules": draft.rules, **own, **draft.top}
