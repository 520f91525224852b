"""Who takes part: stat blocks and groups of them, from names, factions, tags and files."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, Field

from sim.errors import BadInput, Place, Problem, quote
from sim.names import capital, fold, listed, noun, printable, suggest
from sim.scenario.bundle import examples, parties
from sim.scenario.files.drafts import SECTIONS, Draft, ids_in
from sim.scenario.files.reader import Opened, Reader
from sim.scenario.files.sources import Disk, File
from sim.scenario.load import Source, check_definitions, drafts_of, subject_of
from sim.scenario.model.scenario import MOST_COMBATANTS, Adventure, Scenario, Side, Subject, scenarios_in
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.big_records import is_record
from sim.scenario.syntax.parser import plain_tree
from sim.scenario.syntax.tree import as_list, get, key_in
from sim.studies.staging.enemy_pool import has_tag, is_path
from sim.studies.staging.stage import uses_in

MOST_CONTENDERS = 50
LARGEST_GROUP = MOST_COMBATANTS // 2
MOST_IN_A_TITLE = 3

_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (r"(?P<name>.+?) ?[x×*] ?(?P<count>[0-9]{1,9})", r"(?P<count>[0-9]{1,9}) ?[x×*]? (?P<name>.+)")
]
_GOES_ON = re.compile(r"\+|[x×*][0-9]+ ?(\+|$)", re.IGNORECASE)


class Contender(BaseModel):
    """A stat block, or a group that fights as one side."""

    name: str = Field(description="The stat block's, or for a group one like `jedi_knight + padawan x2`.")
    members: dict[str, int] = Field(description="How many of each stat block.")

    @classmethod
    def of(cls, members: dict[str, int]) -> Self:
        return cls(name=" + ".join(name + f" x{n}" * (n > 1) for name, n in members.items()), members=members)


class _Saved(BaseModel):
    """What it takes to play a record of `matchups` again."""

    name: str
    contenders: list[Contender]
    minions: list[str]
    play: str | None
    definitions: dict[str, Any]


class _Given(NamedTuple):
    """What one file brings."""

    name: str
    draft: Draft
    lineups: list[dict[str, int]]
    saved: _Saved | None = None
    party: dict[str, int] | None = None  # its roster, as one group


def _saved_in(file: File) -> _Saved | None:
    try:
        record = json.loads(source) if is_record(source := file.read(None)) else {}
        return _Saved.model_validate(record) if record.get("command") == "matchups" else None
    except (ValueError, RecursionError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(Problem("this record is cut short or damaged; run the study again", Place(file.name))) from None


def _fighting_in(subject: Subject) -> _Given:
    fights, drafts = scenarios_in(subject), drafts_of(subject)
    entries = [entry for fight in fights for side in fight.sides.values() for entry in side.members]
    # Its tactics and house rules may name its sides and its entries.
    ids = (*(entry.id for entry in entries if entry.id), *(side for fight in fights for side in fight.sides))
    own = {kind: {key: d for each in drafts for key, d in each.definitions[kind].items()} for kind in SECTIONS}
    shared = {key: rule for key, rule in drafts[0].rules.items() if all(d.rules.get(key) == rule for d in drafts)}
    draft = replace(drafts[0], definitions=own, rules=shared, ids=ids)
    return _Given(subject.name, draft, [{entry.use: 1} for entry in entries if entry.count])


def _read(source: Subject | Source) -> _Given:
    """A file stands for those who fight in it, or else for its roster, or else for the stat blocks that it defines."""
    if isinstance(source, Scenario | Adventure):
        return _fighting_in(source)
    reader = Reader(Disk())
    file = reader.find(os.fspath(source), examples() | parties(), "a file")
    if saved := _saved_in(file):
        lineups = [each.members for each in saved.contenders]
        return _Given(saved.name, reader.draft(plain_tree(saved.definitions)), lineups, saved)
    document = reader.enter(file)
    draft = reader.draft(document)
    if key_in(draft.top, "encounters") or len(get(draft.top, "sides") or ()) > 1:
        return _fighting_in(subject_of(Opened(reader, file, document)))
    check_definitions(draft, reader.problems)
    roster = get(draft.top, "roster")
    lineups = [{name: 1} for name in uses_in(roster) or draft.definitions["combatants"]]
    name = printable(str(get(draft.top, "name") or file.path.stem))
    party = Counter[str]()
    for entry in Resolver(draft).checked(Side, {"members": roster}).members if roster else ():
        party[entry.use] += entry.count
    return _Given(name, replace(draft, ids=ids_in([roster or []])), lineups, party=+party)


def _joined(drafts: Iterable[Draft]) -> Draft:
    reader, whole = Reader(Disk()), Draft()
    for each in drafts:
        ids = (*whole.ids, *each.ids, *map(str, as_list(get(each.top, "elsewhere"))))
        whole = replace(reader.joined(whole, each, ""), ids=tuple(dict.fromkeys(ids)))
    if reader.problems:
        raise BadInput(*reader.problems)
    return whole


def _put_together(words: Iterable[str]) -> list[str]:
    """A group that was typed without quotes comes as several words."""
    texts: list[str] = []
    for word in words:
        if texts and (texts[-1].endswith("+") or texts[-1].isdigit() or _GOES_ON.match(word)):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _word(at: int, source: Subject | Source) -> str:
    """A scenario that is loaded already goes by a made-up path."""
    return f"loaded/{at}" if isinstance(source, Scenario | Adventure) else os.fspath(source)


def _is_file(word: str) -> bool:
    return is_path(word) or bool(key_in(examples() | parties(), word))


class Cast:
    """The files that were named, on top of the library, and the contenders that words stand for among them."""

    def __init__(self, names: list[Subject | Source], include: list[Subject | Source]) -> None:
        given = [(_word(at, each), each) for at, each in enumerate((*include, *names))]
        self.words = _put_together(word for word, _ in given[len(include) :])
        self.files = {word: _read(each) for at, (word, each) in enumerate(given) if at < len(include) or _is_file(word)}
        self.draft = _joined(each.draft for each in self.files.values())
        self.blocks: dict[str, StatBlock] = Resolver(self.draft).everything(bundled=True).combatants
        self.saved = next((self.files[word].saved for word in self.words if word in self.files), None)
        self.factions = sorted({fold(block.faction) for block in self.blocks.values() if block.faction})
        self.tags = sorted({fold(tag) for block in self.blocks.values() for tag in block.tags})

    def block(self, text: str) -> str | None:
        """By its name, or by the plural of that."""
        plurals = (name for name in self.blocks if fold(noun(fold(name), 2)) == fold(text))
        return key_in(self.blocks, text) or next(plurals, None)

    def named(self, text: str, what: str = "a stat block", others: Iterable[str] = (), option: str = "") -> str:
        if (name := self.block(text)) is None:
            close = suggest(text, (*self.blocks, *others))
            fix = close if "did you mean" in close else "; `holotable library` lists them, and --include adds your own"
            raise BadInput(f"{option}{quote(text)} is not {what}{fix}")
        return str(name)

    def among(self, factions: list[str], tags: list[str]) -> list[str]:
        """The stat blocks of any of these factions that have any of these tags."""
        for option, wanted, known in (("faction", factions, self.factions), ("tag", tags, self.tags)):
            for word in wanted:
                if fold(word) not in known:
                    raise BadInput(f"--{option}: no stat block has the {option} {quote(word)}{suggest(word, known)}")
        found = [
            str(name)
            for name, block in self.blocks.items()
            if not factions or fold(block.faction or "") in map(fold, factions)
            if not tags or any(has_tag(block, fold(tag)) for tag in tags)
        ]
        if not found:
            raise BadInput("no stat block has both that --faction and that --tag; leave one out")
        return found

    def _group(self, text: str) -> dict[str, int]:
        members = Counter[str]()
        for part in map(str.strip, text.split("+")):
            match = None if self.block(part) else next(filter(None, (each.fullmatch(part) for each in _COUNTED)), None)
            count = int(match["count"]) if match else 1
            if not (part and count):
                raise BadInput(f'{quote(text)} is not a group; write one like "jedi_knight + padawan x2"')
            if part == text and not match:
                return {self.named(part, "a stat block, a faction, a tag or a file", (*self.factions, *self.tags)): 1}
            members[self.named(match["name"] if match else part)] += count
        if members.total() > LARGEST_GROUP:
            raise BadInput(f"{quote(text)} has {members.total():,} in it; the limit for a group is {LARGEST_GROUP:,}")
        return dict(members)

    def _lineups(self, text: str) -> Iterator[dict[str, int]]:
        """A stat block comes before a faction or a tag of its name."""
        if name := key_in(self.blocks, text):
            yield {str(name): 1}
        elif text in self.files:
            if not (lineups := self.files[text].lineups):
                raise BadInput(Problem("this file has no stat blocks; define some under combatants:", Place(text)))
            if (party := self.files[text].party) and self.words[1:]:  # alone, its members meet each other
                lineups = [party]
            yield from ({self.named(name): count for name, count in each.items()} for each in lineups)
        elif fold(text) in self.factions:
            yield from ({name: 1} for name in self.among([text], []))
        elif tag := next((tag for tag in self.tags if fold(text) in (tag, fold(noun(tag, 2)), f"{tag}es")), None):
            yield from ({name: 1} for name in self.among([], [tag]))
        elif "," in text:
            yield from (each for part in text.split(",") if part.strip() for each in self._lineups(part.strip()))
        else:
            yield self._group(printable(text))

    def title(self, more: list[str]) -> str:
        """What was asked for, such as: Rancor, Jedi and padawan ×3."""
        words = [
            self.files[word].name if word in self.files else re.sub(r"\bX(?=\d)", "×", noun(printable(word)))
            for word in (*self.words, *more)
        ]
        return capital(listed([*words[:MOST_IN_A_TITLE], *["others"] * (len(words) > MOST_IN_A_TITLE)]))

    def contenders(self, factions: list[str], tags: list[str], minions: list[str]) -> list[Contender]:
        """Each once, in the order named. One who would be alone meets the minions."""
        texts = self.words
        if not (factions or tags) and all(fold(text) in self.factions for text in texts):  # as in: jedi sith
            lineups = [{name: 1} for text in texts for name in self.among([text], [])]
        else:
            lineups = [each for text in texts for each in self._lineups(text)]
        lineups += ({name: 1} for name in (self.among(factions, tags) if factions or tags else ()))
        found: dict[object, Contender] = {}
        for members in (*lineups, *({name: 1} for name in minions if len(lineups) == 1)):
            found.setdefault(frozenset(members.items()), Contender.of(members))
        if len(found) < 2:
            so_far = "".join(f"only {each.name} is named, and " for each in found.values())
            fix = "name stat blocks, a faction, a tag or a file, as in: holotable matchups rancor jedi"
            raise BadInput(f"{so_far}a matchup takes two; {fix}")
        if len(found) > MOST_CONTENDERS:
            raise BadInput(f"that is {len(found):,} to match up, and the limit is {MOST_CONTENDERS}; name fewer")
        return list(found.values())
