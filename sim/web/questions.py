"""The page's questions, put to the same studies as the command line's."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, Field

from sim.engine.workers.requests import Options
from sim.engine.workers.threads import cores
from sim.errors import BadInput, quote
from sim.names import fold, listed, possessive
from sim.report.parts.fights import called
from sim.scenario.files.drafts import SECTIONS, Draft
from sim.scenario.load import draft_of, with_rules
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.resolve.documents import words_in
from sim.studies.balance.balance import BalanceResult, balance
from sim.studies.build.build import Proposal, build
from sim.studies.coach.coach import coach
from sim.studies.compare import compare, compare_several
from sim.studies.handout.handout import handout
from sim.studies.levers import levers
from sim.studies.measures.thresholds import Label
from sim.studies.rate.rate import rate
from sim.studies.run import run
from sim.studies.staging.scene import Scene
from sim.web import answers, limits
from sim.web.catalog import FROM_LIBRARY, own_file, rule_set
from sim.web.documents import Playing
from sim.web.editing import Editing
from sim.web.editing.advice import Enemies
from sim.web.estimate import Kernel
from sim.web.jobs import Answer, Job
from sim.web.wording import play_note

LEVER_THRIFT = 4  # a hundred changes are played, so each gets this many times fewer fights
MOST_COUNTS_VARIED = 4  # entries; the largest are taken
MOST_BLOCKS_VARIED = 2  # one after the other, if no numbers will do

Vary = dict[str, list[Any]]


class Question(Playing):
    id: str | None = Field(
        None, pattern="^[a-z0-9]{8,32}$"
    )  # the page's own, so that asking again starts no second job

    def answer(self, options: Options) -> Answer:
        raise NotImplementedError

    def work(self, kernel: Kernel) -> Callable[[Job], Answer]:
        self.subject  # noqa: B018 - a bad text is refused before a job starts

        def work(job: Job) -> Answer:
            while not kernel.settled.wait(0.1):
                job.say("Waiting for the fast engine…")
                job.advance(0)
            kernel.check()
            # One core is left for the live figures.
            shown, result = self.answer({"engine": kernel.engine, "workers": max(1, cores() - 1), "watcher": job})
            return Answer({"play_note": play_note(result.party_play)} | shown, result)

        return work


class Report(Question):
    ask: Literal["report"]

    def answer(self, options: Options) -> Answer:
        return Answer({}, run(self.subject, self.runs, self.seed, **options))


class Rate(Question):
    ask: Literal["rate"]

    def answer(self, options: Options) -> Answer:
        result = rate(self.scenario, self.runs, self.seed, **options)
        return Answer(answers.rated(result, self.scenario), result)


class Coach(Question):
    ask: Literal["coach"]
    side: str | None = None

    def answer(self, options: Options) -> Answer:
        result = coach(self.subject, self.runs, self.seed, side=self.side, **options)
        return Answer(answers.coached(result, self.subject), result)


class Handout(Question):
    ask: Literal["handout"]

    def answer(self, options: Options) -> Answer:
        result = handout(self.subject, self.runs, self.seed, **options)
        return Answer(answers.handed_out(result), result)


class Balance(Question):
    ask: Literal["balance"]
    target: Label
    block: str | None = None  # whose stats may change; with none, the enemies' numbers do, and failing that their stats

    def counts(self) -> Vary:
        scenario = self.scenario
        entries = [
            (entry, f"sides.{name}.members.{at}.count", len(side.members) == 1)
            for name, side in scenario.sides.items()
            for at, entry in enumerate(side.members)
            if name != scenario.party
        ]
        entries = sorted(entries, key=lambda each: -each[0].count)[:MOST_COUNTS_VARIED]
        each = int(limits.MOST_CANDIDATES ** (1 / len(entries)))
        room = (limits.MOST_COMBATANTS - scenario.size) // len(entries)
        vary = {}
        for entry, path, is_alone in entries:
            low = max(int(is_alone), entry.count - each // 2)
            high = min(low + each - 1, 3 * entry.count + 12, entry.count + room)
            vary[path] = list(range(low, high + 1))
        return vary

    def stats(self, name: str) -> Vary:
        if name not in self.scenario.combatants:
            raise BadInput(f"nobody in this fight is {quote(name)}")
        block = self.scenario.combatants[name]
        numbers = {
            "stats.dexterity": (block.stats.dexterity, 1, 10),
            "stats.endurance": (block.stats.endurance, 1, 10),
            "armor": (block.armor, 0, 100),
        }
        vary: Vary = {
            f"combatants.{name}.{key}": [value for value in range(now - 2, now + 4) if min(low, now) <= value <= high]
            for key, (now, low, high) in numbers.items()
        }
        armed = [key for key, weapon in self.scenario.weapons_of(block).items() if weapon.damage]
        return vary | {
            f"combatants.{name}.weapons.{key}.damage": [f"{by:+}" for by in range(-3, 5)] for key in armed[:1]
        }

    def leaders(self) -> list[str]:
        """The enemies of which there are fewest, the toughest first. A change to them must not reach the party."""
        scenario, counts = self.scenario, dict[str, int]()
        ours = {entry.use for entry in scenario.sides[scenario.party].members}
        for entry in (entry for side in scenario.sides.values() for entry in side.members if entry.count):
            counts[entry.use] = counts.get(entry.use, 0) + entry.count
        theirs = (name for name in counts if name not in ours)
        return sorted(theirs, key=lambda name: (counts[name], -scenario.combatants[name].stats.endurance))

    def answer(self, options: Options) -> Answer:
        tried: dict[str, BalanceResult] = {}
        for name in [self.block] if self.block else [None, *self.leaders()[:MOST_BLOCKS_VARIED]]:
            vary = self.stats(name) if name else self.counts()
            what = f"{possessive(called(name))} stats" if name else "their numbers"
            tried[what] = result = balance(self.scenario, vary, self.target, self.runs, self.seed, **options)
            if result.reached:
                break
        else:
            result = min(tried.values(), key=lambda each: answers.miss(each.best, self.target))
        shown = answers.balanced(result, self.scenario, self.target)
        if tried.keys() > {"their numbers"}:
            failed = [what for what, each in tried.items() if not each.reached]
            shown["notes"].insert(0, f"No change to {listed(failed, 'or')} makes it {self.target}.")
        if self.block and self.block not in self.leaders():
            shown["notes"].insert(0, f"The party fields {called(self.block)} too, so these changes reach both sides.")
        return Answer(shown, result)


class Levers(Question):
    ask: Literal["levers"]

    def answer(self, options: Options) -> Answer:
        result = levers(self.scenario, max(1, self.runs // LEVER_THRIFT), self.seed, **options)
        return Answer(answers.levered(result), result)


class RuleSet(BaseModel):
    name: str
    source: str = FROM_LIBRARY


class Compare(Question):
    ask: Literal["compare"]
    sets: list[RuleSet] = Field(min_length=1, max_length=50)

    def switching(self, each: RuleSet, *, on: bool) -> dict[str, Any]:
        return {"do": "rule_set", "on": on, "wins": True, **each.model_dump()}

    def title(self, each: RuleSet) -> str:
        name = each.name if each.source == FROM_LIBRARY else own_file(self.files, each.source).title
        return answers.titled(name.replace("-", " "))

    def without(self, each: RuleSet) -> Scenario:
        request = self.model_dump(include={"name", "text", "files"}) | {"edit": self.switching(each, on=False)}
        return Editing.model_validate(request).edited().scenario

    def answer(self, options: Options) -> Answer:
        """A set that is on already is compared with going without it."""
        scenario, changed, offers = self.scenario, dict[str, Scenario](), list[dict[str, Any]]()
        tables = [rule_set(self.files, each.name, each.source) for each in self.sets]
        for each, table in zip(self.sets, tables, strict=True):
            title, other = self.title(each), limits.within_limits(with_rules(scenario, table))
            if is_on := other.rules.model_dump() == scenario.rules.model_dump():
                title, other = f"going without {title}", self.without(each)
            changed[f"{title} ({each.name})" if title in changed else title] = other
            offers.append({"edit": self.switching(each, on=not is_on)})
        if len(tables) == 1 and is_on:
            scenario, offers[0]["verb"] = other, "Switch off"
        elif not all(offer["edit"]["on"] for offer in offers):
            result = compare_several(scenario, changed, self.runs, self.seed, **options)
            return Answer(answers.compared(result, offers), result)
        result = compare(scenario, tables, self.runs, self.seed, **options)
        for each, variant, row in zip(self.sets, result.variants, result.rows, strict=True):
            variant.name = row.variant = self.title(each)
        return Answer(answers.compared(result, offers), result)


class Build(Question):
    ask: Literal["build"]
    difficulty: Label
    source: str = FROM_LIBRARY  # of the enemies
    faction: str | None = None
    boss: str | None = None

    def roster(self) -> Draft | None:
        """Where the encounter has its own version of something in that file, the encounter's is the one to play."""
        if self.source == FROM_LIBRARY:
            return None
        own, here = own_file(self.files, self.source).draft, draft_of(self.scenario).definitions
        rest = {each: {k: one for k, one in own.definitions[each].items() if k not in here[each]} for each in SECTIONS}
        return Draft({"roster": list(own.definitions["combatants"])}, rest, place=own.place, release=own.release)

    def is_at_stake(self, entry: Entry) -> bool:
        """An objective names it, so the fight would be another without it."""
        for side in self.scenario.sides.values():
            named = (*side.must_fell, *side.must_protect, *(side.must_reach.who if side.must_reach else ()))
            if any(map(entry.answers_to, named)):
                return True
        return False

    def answer(self, options: Options) -> Answer:
        scenario, draft = self.scenario, draft_of(self.scenario)
        scene = Scene.of(draft, has_other_party=False)
        gone = (at for at, entry in enumerate(scene.kept) if not self.is_at_stake(entry))
        edits: dict[str, Any] = {f"sides.{scene.side}.members.{at}.count": 0 for at in gone}
        edits[f"sides.{scenario.party}.play"] = scenario.sides[scenario.party].play  # which `build` would make sensible
        choices: dict[str, Any] = {"faction": self.faction, "roster": self.roster(), "boss": self.boss}
        result = build(None, self.difficulty, self.runs, self.seed, scene=scenario, edits=edits, **choices, **options)
        bodies = [own.body for each in draft.definitions.values() for own in each.values()]
        named = set(words_in([bodies, draft.rules, [side.rules for side in scenario.sides.values()]]))

        def edit_for(proposal: Proposal) -> dict[str, Any]:
            entries = map(Entry.model_validate, proposal.scenario["sides"][scene.side]["members"])
            kept = (each for each in entries if each.count or fold(each.id or "") in named)
            members = [each.model_dump(exclude_defaults=True) for each in kept]
            return Enemies(side=scene.side, members=members, source=self.source).model_dump()

        return Answer(answers.built(result, edit_for), result)


AnyQuestion = Report | Rate | Coach | Handout | Balance | Levers | Compare | Build
