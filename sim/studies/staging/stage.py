"""The fight that enemies are put into: a party on a bare field, or a scene that the user wrote."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import cycle
from typing import Any

from sim.errors import BadInput, Problem, quote
from sim.names import fold, listed, noun
from sim.scenario.edit.paths import Edits, edit
from sim.scenario.files.drafts import SECTIONS, Draft, Sections, ids_in, layer, members_of, on_top, party_side
from sim.scenario.files.reader import library
from sim.scenario.load import (
    ENEMIES,
    PARTY,
    RuleSource,
    Source,
    draft_of,
    load_party,
    read_play,
    read_rules,
    roster_of,
    with_party,
    with_play,
    with_rules,
)
from sim.scenario.model.house_rules import stack
from sim.scenario.model.scenario import Entry, Scenario, Subject, as_side
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.resolve.party_scope import drawn_on, in_release, with_party_scope
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, place_of, without
from sim.studies.staging.scene import Place, Scene, is_place, place_of_entry, read_scene

Lineup = tuple[tuple[str, int], ...]
"""Stat blocks, and how many of each."""

MUSTERED = 60  # copies of one enemy that can move, so that a side has enough for its goal while it is checked


def uses_in(entries: Any) -> list[str]:
    return [fold(get(Entry.spelled_out(entry), "use")) for entry in as_list(entries)]


def name_of(lineup: Lineup) -> str:
    """Such as: 1 inquisitor and 4 stormtroopers."""
    return listed([f"{count} {noun(use, count)}" for use, count in lineup])


def _side(members: list[Any], **more: Any) -> Any:
    """In its short form, if it has nothing but members."""
    said = {key: value for key, value in more.items() if value}
    return said | {"members": members} if said else members


def _check_no_clash(other: Draft, whose: str, roster: Draft) -> None:
    for section in SECTIONS:
        for key, own in roster.definitions[section].items():
            if (twin := other.definitions[section].get(key)) and twin.body != own.body:
                clash = f"{quote(own.name)} is also defined by the {whose}, at {place_of(twin.name)}; rename one"
                raise BadInput(Problem(clash, place_of(own.name)))


def _is_as_written(blocks: Iterable[StatBlock]) -> bool:
    """A side's `play` would overrule a member that asks to be played as written."""
    return any("play" in each.tactics.model_fields_set and each.tactics.play == "as_written" for each in blocks)


class Stage:
    """Call `prepare` once the enemies to choose from are known, and then `scenario` for each line-up of them."""

    def __init__(
        self,
        party: Source | Draft | None,
        scene: Source | Subject | None,
        roster: Draft,
        rules: list[RuleSource],
        play: str | None,
        enemy_play: str | None,
    ) -> None:
        if party is None and scene is None:
            raise BadInput("say whom to build for with --party, such as --party padawans, or give a --scene to fill")
        self.rules, self.play, self.enemy_play = rules, read_play(play, "--play"), read_play(enemy_play, "--enemy-play")
        self.newcomers = None if party is None else load_party(party)
        self.scene: str | None = None
        self.side = ENEMIES
        self.kept: list[Entry] = []  # on that side
        self.present: Counter[str] = Counter()  # all the enemies that the scene has
        self.at_stake: set[str] = set()  # stat blocks of which more would change an objective
        self.places: list[Place] = [{}]
        self.set_for: dict[str, dict[str, Any]] = {}  # what --set says of the entries of each stat block
        self.scope = Draft().definitions  # the party's, until they are written into the draft
        if self.newcomers:
            _check_no_clash(self.newcomers, "party", roster)
        if scene is None:
            assert self.newcomers
            self._on_bare_field(self.newcomers, roster)
        else:
            self._in_scene(read_scene(scene), roster)
        self.own = layer(self.draft.definitions, self.newcomers.definitions if self.newcomers else self.scope)

    def _on_bare_field(self, ours: Draft, roster: Draft) -> None:
        members, table = as_list(roster_of(ours)), roster.rules
        for each in self.rules:
            table = stack(table, read_rules(each))
        self.party, self.scope = str(get(ours.top, "name")), in_release(ours, roster.release, members).definitions
        ids = (*ids_in([members]), *ours.ids)
        draft = Draft(definitions=roster.definitions, rules=table, ids=ids, release=roster.release)
        both = replace(draft, definitions=layer(ours.definitions, roster.definitions))
        self.blocks = Resolver(both).everything(bundled=True).combatants
        self.friends, self.unlisted = uses_in(members), set(ours.definitions["combatants"])
        play = self.play or party_side(ours).get("play")
        play = play or (None if _is_as_written(get(self.blocks, name) for name in self.friends) else "sensible")
        sides = {PARTY: _side(members, play=play, rules=ours.rules), ENEMIES: _side([], play=self.enemy_play)}
        self.draft = replace(draft, top={"sides": sides})

    def _in_scene(self, written: Draft, roster: Draft) -> None:
        _check_no_clash(written, "scene", roster)
        scene = Scene.of(on_top(roster, written), has_other_party=self.newcomers is not None)
        self.scene, self.draft = str(get(written.top, "name")), scene.draft
        self.side, self.kept, self.places = scene.side, scene.kept, scene.places
        self.blocks = Resolver(self.draft).everything(bundled=True).combatants
        self.party = ", ".join(dict.fromkeys(entry.use for entry in scene.party if not entry.ally))
        self.friends = [fold(entry.use) for entry in scene.party if entry.ally or not self.newcomers]
        self.unlisted = written.definitions["combatants"].keys() - library(written.release).definitions["combatants"]
        if self.newcomers:
            self.party = str(get(self.newcomers.top, "name"))
            self.friends += uses_in(roster_of(self.newcomers))
            self.unlisted |= self.newcomers.definitions["combatants"].keys()

    def prepare(self, pool: list[str], left_out: list[str], edits: Edits) -> Scenario:
        """Makes the changes once, with every enemy listed so that a path can name any. Returns a fight to check."""
        if self.scene is None and not edits:
            return self.scenario(((pool[0], 1),))
        new = [name for name in pool if all(entry.use != name for entry in self.kept)]
        muster = {name: int(bool(self.blocks[name].speed and self.blocks[name].actions)) for name in new}
        muster |= {max(new, key=muster.__getitem__): MUSTERED} if new else {}
        written = [*members_of(get(self.draft.top, "sides")[self.side]), *({"use": n, "count": muster[n]} for n in new)]
        fight: Subject = Resolver(self._with(written)).scenario(thorough=self.scene is not None)
        assert isinstance(fight, Scenario)
        fight = edit(self._as_asked(fight) if self.scene is not None else fight, edits)
        assert isinstance(fight, Scenario)
        members = fight.sides[self.side].members
        kept, mustered = members[: len(self.kept)], members[len(self.kept) :]
        if [(entry.use, entry.count) for entry in mustered] != list(muster.items()):
            raise BadInput("--set cannot say which enemies there are, or how many; use --boss, --enemies or a --scene")
        self.set_for = {entry.use: entry.model_dump(exclude_defaults=True, exclude={"count"}) for entry in mustered}
        kept = [entry.model_copy(update={"count": 0}) if entry.use in left_out else entry for entry in kept]
        self.places = self.places or self._usual_places(kept)
        self.kept = [entry for entry in kept if not is_place(entry)]
        others = (side for name, side in fight.sides.items() if name not in (fight.party, self.side))
        for entry in (*self.kept, *(entry for side in others for entry in side.members)):
            self.present += Counter({entry.use: entry.count})
        named = {fold(name) for side in fight.sides.values() for name in (*side.must_fell, *side.must_protect)}
        self.at_stake = {name for name in self.present if fold(name) in named}
        self.draft, self.scope = draft_of(fight), Draft().definitions
        for lineup in ((), ((pool[0], 1),), ((pool[0], MUSTERED),)):
            with suppress(BadInput):
                return self.scenario(lineup)
        return fight

    def joined_by(self, name: str, own: Sections, others: Iterable[str]) -> "Stage":
        """A prepared stage with one more enemy, whose `own` definitions change neither the party nor `others`."""
        stage, known = copy(self), self._with([*others])
        sides = get(known.top, "sides")
        mustered = replace(known, top=known.top | {"sides": sides | {self.side: [*members_of(sides[self.side]), name]}})
        joined = with_party_scope(mustered, own, newcomer=name, is_apart=True)
        stage.draft, stage.scope = replace(joined, top=known.top), Draft().definitions
        stage.blocks = self.blocks | {name: Resolver(joined).define("combatants", name)}
        return stage

    def _as_asked(self, fight: Scenario) -> Subject:
        """With the party, rules and levels of play that the options name."""
        changed = with_party(fight, self.newcomers) if self.newcomers else fight
        for each in self.rules:
            changed = with_rules(changed, each)
        assert isinstance(changed, Scenario)
        side = changed.sides[changed.party]
        is_said = side.play or _is_as_written(changed.combatants[entry.use] for entry in side.members)
        return with_play(changed, self.play or (None if is_said else "sensible"), self.enemy_play)

    def _usual_places(self, entries: list[Entry]) -> list[Place]:
        """With no place marked, new enemies join the largest group of those that are first on the field."""
        sizes = (before.count for before in self.kept)  # as the scene has them, before any were taken out
        groups = [(e.arrives, -size, at) for at, (e, size) in enumerate(zip(entries, sizes, strict=True))]
        first = min((group for group in groups if group[0] != "called"), default=None)
        return [place_of_entry(entries[first[-1]]) if first else {}]

    def _with(self, members: list[Any], name: str | None = None) -> Draft:
        sides = get(self.draft.top, "sides")
        side = _side(members, **without(as_side(sides[self.side]), "members"))
        named = {} if name is None else {"name": name}
        top = named | without(self.draft.top, "sides", *named) | {"sides": sides | {self.side: side}}
        return with_party_scope(replace(self.draft, top=top), self.scope)

    def _members(self, lineup: Lineup) -> list[Any]:
        """New enemies are dealt out among the places in turn, and join an entry that is just like theirs."""
        entries: list[dict[str, Any]] = [
            {"use": each.use, "count": 1} | each.model_dump(exclude_defaults=True) for each in self.kept
        ]
        places = cycle(self.places)
        for use, count in lineup:
            for _ in range(count):
                entry: dict[str, Any] = {"use": use, "count": 0} | next(places) | self.set_for.get(use, {})
                if (same := next((each for each in entries if each | {"count": 0} == entry), None)) is None:
                    entries.append(same := entry)
                same["count"] += 1
        short = [without(entry, "count") if entry["count"] == 1 else entry for entry in entries]
        return [entry if len(entry) > 1 else entry["use"] for entry in short]

    def scenario(self, lineup: Lineup, name: str = "") -> Scenario:
        return Resolver(self._with(self._members(lineup), name)).scenario(thorough=False)

    def document(self, lineup: Lineup, name: str) -> dict[str, Any]:
        """A short file that needs only the library: the users' own definitions are copied in as they wrote them."""
        draft = self._with(self._members(lineup), name)
        resolver = Resolver(draft)
        own_blocks = [key for key in self.own["combatants"] if key in resolver.definitions["combatants"]]
        used = drawn_on(resolver, [*resolver.scenario(thorough=False).combatants, *own_blocks])
        own = {
            section: {
                each.name: each.body
                for key, each in draft.definitions[section].items()
                if key in self.own[section] or (section, key) in used
            }
            for section in SECTIONS
        }
        about = {"description": get(draft.top, "description")}
        return {"name": name, **about, **draft.include, "rules": draft.rules, **own, **without(draft.top, *about)}
