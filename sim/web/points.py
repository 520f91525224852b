"""What stat blocks are worth against the open encounter's party, and what its enemies come to."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from math import hypot
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from sim.errors import BadInput
from sim.names import capital, fold, listed, spoken
from sim.report.formats.figures import Count
from sim.report.parts.fights import roll_call
from sim.report.views import price as view
from sim.scenario.edit.paths import Edits
from sim.scenario.files.drafts import Draft
from sim.scenario.load import PARTY, draft_of, load_text
from sim.scenario.model.scenario import Definitions, Scenario, scenarios_in
from sim.scenario.resolve.party_scope import brought_by
from sim.scenario.resolve.resolver import Resolver
from sim.studies.price.appraisal import Worth, rating_by
from sim.studies.staging.stage import Stage
from sim.web.catalog import FROM_LIBRARY, own_file
from sim.web.documents import Document, needed_by
from sim.web.limits import within_limits
from sim.web.pricing import SEED, Library, PriceList, PriceLists, Wanted

USUAL_PARTY = "padawans"  # to measure by, where there is no encounter, or for a member of its party
MOST_BLOCKS = 400
_LOOKS = ("description", "faction", "extends")  # which change no fight


def _digest(*parts: Any) -> str:
    return sha256(json.dumps(parts, default=str).encode()).hexdigest()


def _fingerprint(resolver: Resolver, name: str) -> str | None:
    """Alike for stat blocks that fight alike. None if there is no such stat block."""
    if fold(name) not in resolver.definitions["combatants"]:
        return None
    found = Definitions.model_construct(None, **resolver.gather([name]))
    [block] = found.combatants.values()
    body, moves = brought_by(block, found)
    return _digest({key: each for key, each in body.items() if key not in _LOOKS}, [*moves.items()], found.maneuvers)


@cache
def _library_fingerprints(release: str) -> dict[str, str | None]:
    resolver = Resolver(Draft(release=release))
    return {name: _fingerprint(resolver, name) for name in resolver.definitions["combatants"]}


@cache
def _usual() -> Scenario:
    text = f"party: {USUAL_PARTY}\nplay: sensible\nencounters: [{{enemies: [stormtrooper]}}]"
    return scenarios_in(load_text(text))[0]


class _Party(NamedTuple):
    """An encounter's party, fresh and on a bare field, without its allies."""

    scenario: Scenario

    @property
    def roster(self) -> list[dict[str, Any]]:
        entries = self.scenario.sides[self.scenario.party].proper
        return [each.model_dump(include={"use", "count", "id"}, exclude_defaults=True) for each in entries]

    @property
    def words(self) -> str:
        side = self.scenario.sides[self.scenario.party]
        return roll_call(side.model_copy(update={"members": side.proper}))

    @property
    def plays(self) -> tuple[str | None, str | None]:
        fight = self.scenario
        theirs = next(side for name, side in fight.sides.items() if name != fight.party)
        return fight.sides[fight.party].play, theirs.play

    def stage(self) -> tuple[Stage, Edits]:
        fight, draft, (play, enemy_play) = self.scenario, draft_of(self.scenario), self.plays
        own = needed_by(draft, [each["use"] for each in self.roster], draft.release)
        names = (*draft.ids, *fight.combatants, *(each.label for side in fight.sides.values() for each in side.members))
        party = Draft({"name": self.words, "roster": self.roster}, own, fight.sides[fight.party].rules, ids=names)
        level = fight.level_of(fight.party)
        stage = Stage(party, None, Draft(rules=draft.rules, release=draft.release), [], level, enemy_play)
        return stage, {} if level else {f"sides.{PARTY}.play": play}

    def prices(self, lists: PriceLists) -> PriceList:
        fight, draft = self.scenario, draft_of(self.scenario)
        members = [(_fingerprint(Resolver(draft), each["use"]), each.get("count")) for each in self.roster]
        rules = fight.rules.model_dump(), fight.sides[fight.party].rules
        return lists.against(_digest(members, rules, self.plays, draft.release), self.stage)


class _Asked:
    """What one request wants to know against one party."""

    def __init__(self, party: _Party, lists: PriceLists) -> None:
        self.party, self.prices = party, party.prices(lists)
        self.library = self.prices.library
        self.release = draft_of(party.scenario).release
        self.wanted: dict[str, Wanted] = {}
        worths, prints = self.library.result.worth if self.library else {}, _library_fingerprints(self.release)
        self.bundled = {prints[fold(name)]: each for name, each in worths.items()}

    def worth(self, resolver: Resolver, name: str) -> Worth | str | None:
        """Or why it has none. None until it is known."""
        if self.prices.problem or (key := _fingerprint(resolver, name)) is None:
            return self.prices.problem or "there is no such stat block"
        if (known := self.bundled.get(key) or self.prices.worths.get(key)) is None:
            self.wanted[key] = Wanted(name, partial(needed_by, resolver.draft, [name], self.release))
        return known

    def shown(self, resolver: Resolver, name: str) -> dict[str, Any]:
        worth, shown = self.worth(resolver, name), {"against": self.party.words, "is_ready": True}
        if isinstance(worth, str):
            return shown | {"points": None, "remark": worth}
        if worth is None or self.library is None:
            return shown | {"is_ready": False}
        remark = view.UNPRICED.get(worth.kind) or view.like(self.library.result, name, worth.points)
        points = None if worth.points is None else view.points_text(worth)
        return shown | {"points": points, "margin": view.give_or_take(worth), "remark": remark}


def _left_out(fight: Scenario) -> str:
    entries = [entry for side in fight.sides.values() for entry in side.members if entry.count]
    sides = fight.sides.values()
    found = {
        "range": len({each.zone for each in entries}) > 1,
        "cover": any(each.cover for each in entries),
        "waves": any(each.arrives != 1 for each in entries),
        "surprise": any(each.surprised for each in entries),
        "allies": any(each.ally for each in fight.sides[fight.party].members),
        "earlier harm": any(each.start for each in entries),
        "objectives": any(each.hold_out or each.must_fell or each.must_protect or each.must_reach for each in sides),
        "third side": len(sides) > 2,
    }
    named = [words for words, is_here in found.items() if is_here]
    return f"They leave out this fight's {listed(named)}, which the rating counts." * bool(named)


def _budgets(library: Library) -> Iterator[dict[str, Any]]:
    for label, budget in library.result.budgets.items():
        if budget:
            yield {
                "rating": label,
                "least": budget[0],
                "most": budget[1],
                "text": view.budget_text(library.result, label),
            }


def _total(asked: _Asked, resolver: Resolver) -> dict[str, Any]:
    fight, counts = asked.party.scenario, dict[str, int]()
    for entry in (entry for name, side in fight.sides.items() if name != fight.party for entry in side.members):
        counts[entry.use] = counts.get(entry.use, 0) + entry.count
    worths = {name: asked.worth(resolver, name) for name, count in counts.items() if count}
    shown: dict[str, Any] = {"against": asked.party.words, "seed": SEED, "is_ready": True}
    if asked.prices.problem:
        return shown | {"problem": f"There are no points for this party: {asked.prices.problem}."}
    if not (library := asked.library):
        return shown | {"is_ready": False}
    if not any(library.result.budgets.values()):
        return shown | {"problem": view.answer(library.result)}
    shown |= {"budgets": list(_budgets(library)), "trust": view.trust(library.result), "left_out": _left_out(fight)}
    if None in worths.values():
        return shown | {"is_ready": False}
    priced = {name: each for name, each in worths.items() if isinstance(each, Worth) and each.points is not None}
    if unpriced := [spoken(name) for name in worths if name not in priced]:
        return shown | {"problem": f"{capital(listed(unpriced))} cannot be priced, so there is no total."}
    points = sum(counts[name] * (each.points or 0) for name, each in priced.items())
    figures = {name: Count(each.points or 0, each.interval) for name, each in priced.items() if each.interval}
    reach = hypot(*(counts[name] * each.reach for name, each in figures.items()))
    is_least = any(each.kind == "overwhelming" for each in priced.values())
    margin = "or more" if is_least else f"±{max(1, reach):.0f}"
    return shown | {"points": points, "margin": margin, "rating": rating_by(library.result.budgets, points)}


class Block(BaseModel, frozen=True):
    name: str
    source: str = FROM_LIBRARY  # as the open file has it, or else one of `files`
    pristine: bool = False  # with no source: the library's, even if the open file has its own of that name
    is_enemy: bool = False  # it is to be one, even if the party fields it too


class Pointing(Document):
    against: str | None = None  # for a file with no fight in it: the one of `files` whose party to measure by
    blocks: list[Block] = Field([], max_length=MOST_BLOCKS)
    has_total: bool = False

    def _fight(self) -> Scenario:
        subject = self.reading.subject
        with suppress(BadInput):
            subject = subject or own_file(self.files | {self.name: self.text}, self.against or "").subject
        return within_limits(scenarios_in(subject)[0]) if subject else _usual()

    def answer(self, lists: PriceLists) -> dict[str, Any]:
        """What is known so far. Asking is what keeps the work going, so the page asks until all `is_ready`."""
        fight, asked = self._fight(), dict[PriceList, _Asked]()
        members = {fold(entry.use) for entry in fight.sides[fight.party].proper}

        @cache
        def against(is_usual: bool) -> _Asked:
            new = _Asked(_Party(_usual() if is_usual else fight), lists)
            return asked.setdefault(new.prices, new)

        @cache
        def scope(source: str, pristine: bool = False) -> Resolver:
            if source != FROM_LIBRARY:
                return Resolver(own_file(self.files, source).draft)
            if pristine:
                return Resolver(Draft(release=draft_of(fight).release))
            return Resolver(draft_of(fight) if self.reading.subject else self.reading.draft)

        def shown(block: Block) -> dict[str, Any]:
            # A member is measured by another party, or each of its dots would change the yardstick too.
            is_usual = fold(block.name) in members and not block.is_enemy
            try:
                return against(is_usual).shown(scope(block.source, block.pristine), block.name)
            except BadInput:
                return {"is_ready": True, "points": None, "remark": "its file has errors"}

        total = _total(against(False), scope(FROM_LIBRARY)) if self.has_total and self.reading.subject else None
        # A sheet is being looked at, and a picker only browsed.
        found = {block: shown(block) for block in sorted(self.blocks, key=lambda block: block.is_enemy)}
        for each in asked.values():
            each.prices.want(each.wanted)
        return {"total": total, "worths": [found[block] for block in self.blocks]}
