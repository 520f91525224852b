"""Who may be set against a party."""

import os
import re
from collections.abc import Iterable

from sim.errors import BadInput, Problem, quote
from sim.names import fold, suggest
from sim.scenario.bundle import parties
from sim.scenario.files.drafts import Draft
from sim.scenario.load import Source, check_definitions, open_file
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.syntax.tree import get, key_in
from sim.studies.staging.stage import Stage, uses_in

FRIENDS = ("jedi", "republic")  # factions that are enemies only when asked for
MOST_COPIES = 60
MOST_SUPPORT = 2  # copies of a stat block with that tag


def has_tag(block: StatBlock, tag: str) -> bool:
    return tag in map(fold, block.tags)


def is_usual_enemy(block: StatBlock) -> bool:
    return fold(block.faction or "") not in FRIENDS and not has_tag(block, "hero")


def is_path(word: str) -> bool:
    """Among words that may also name stat blocks."""
    return bool(re.search(r"[/\\]|\.(ya?ml|json)$", word, re.IGNORECASE) or os.path.isfile(word))


def read_roster(source: Source | Draft) -> Draft:
    if isinstance(source, Draft):
        return source
    reader, _, document = open_file(source, parties(), "a roster")
    draft = reader.draft(document)
    check_definitions(draft, reader.problems)
    return draft


def _listed_in(draft: Draft) -> list[str]:
    """A file's `roster`, or else all the stat blocks that it defines."""
    names = uses_in(get(draft.top, "roster")) or list(draft.definitions["combatants"])
    if not names:
        fix = "define some under combatants:, or list them, as in roster: [stormtrooper, droideka]"
        raise BadInput(Problem(f"this file has no stat blocks to build from; {fix}", draft.place))
    return names


class EnemyPool:
    """The enemies to choose from."""

    def __init__(
        self, stage: Stage, roster: Draft | None, factions: Iterable[str], boss: str | None, without: Iterable[str]
    ) -> None:
        self.blocks = stage.blocks
        self.boss = None if boss is None else self.named(boss, "--boss")
        self.left_out = [self.named(name, "--without") for name in without]
        pool = [self.named(name, "--roster") for name in dict.fromkeys(_listed_in(roster) if roster else ())]
        pool = pool or [name for name in self.blocks if fold(name) not in stage.unlisted]
        pool = [name for name in pool if fold(name) not in stage.friends] or pool
        pool = self._of_factions(pool, list(factions), by_default=roster is None)
        self.pool = [name for name in pool if name not in (self.boss, *self.left_out)]
        if not self.pool and not self.boss:
            raise BadInput("--without leaves nobody to build from; leave out fewer")

    def named(self, name: str, option: str) -> str:
        if (key := key_in(self.blocks, name)) is None:
            raise BadInput(f"{option}: {quote(name)} is not a stat block{suggest(name, self.blocks)}")
        return key

    def _of_factions(self, pool: list[str], factions: list[str], *, by_default: bool) -> list[str]:
        known = sorted({self.faction(name) for name in pool} - {""})
        wanted = [fold(name) for text in factions for name in text.split(",")]
        for name in wanted:
            if name not in known:
                raise BadInput(f"--faction: no stat block here has the faction {quote(name)}{suggest(name, known)}")
        if wanted:
            return [name for name in pool if self.faction(name) in wanted]
        if by_default:
            return [name for name in pool if is_usual_enemy(self.blocks[name])]
        return pool

    def faction(self, name: str) -> str:
        return fold(self.blocks[name].faction or "")
