"""The page's questions, put to the same studies as the command line's."""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel, Field

from sim.engine.workers.requests import Options
from sim.engine.workers.threads import cores
from sim.errors import BadInput, quote
from sim.scenario.files.drafts import Draft
from sim.scenario.load import draft_of, with_rules
from sim.studies.balance.balance import balance
from sim.studies.build.build import build
from sim.studies.compare import compare
from sim.studies.levers import levers
from sim.studies.measures.thresholds import Label
from sim.studies.run import run
from sim.web import answers, limits
from sim.web.catalog import FROM_LIBRARY, own_file, rule_set
from sim.web.documents import Playing, needed_by
from sim.web.estimate import Kernel
from sim.web.jobs import Answer, Job
from sim.web.patching import as_text

LEVER_THRIFT = 4  # a hundred changes are played, so each gets this many times fewer fights
MOST_COUNTS_VARIED = 4  # entries; the largest are taken


class Question(Playing):
    def answer(self, options: Options) -> Answer:
        raise NotImplementedError

    def work(self, kernel: Kernel) -> Callable[[Job], Answer]:
        self.scenario  # noqa: B018 - a bad text is refused before a job starts

        def work(job: Job) -> Answer:
            while not kernel.settled.wait(0.1):
                job.say("Waiting for the fast engine…")
                job.advance(0)
            kernel.check()
            # One core is left for the live figures.
            shown, result = self.answer({"engine": kernel.engine, "workers": max(1, cores() - 1), "watcher": job})
            return Answer(shown | {"play_note": answers.play_note(result.party_play)}, result)

        return work


class Report(Question):
    ask: Literal["report"]

    def answer(self, options: Options) -> Answer:
        return Answer({}, run(self.scenario, self.runs, self.seed, **options))


class Balance(Question):
    ask: Literal["balance"]
    target: Label
    block: str | None = None  # whose stats may change; with none, the enemies' numbers do

    def counts(self) -> list[answers.Dial]:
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
        dials = []
        for entry, path, is_alone in entries:
            low = max(int(is_alone), entry.count - each // 2)
            high = min(low + each - 1, 3 * entry.count + 12, entry.count + room)
            dials.append(answers.Dial(path, f"{answers.titled(entry.label)} count", list(range(low, high + 1))))
        return dials

    def stats(self, name: str) -> list[answers.Dial]:
        if name not in self.scenario.combatants:
            raise BadInput(f"nobody in this fight is {quote(name)}")
        block = self.scenario.combatants[name]
        numbers = {
            "stats.dexterity": (block.stats.dexterity, 1, 10),
            "stats.endurance": (block.stats.endurance, 1, 10),
            "armor": (block.armor, 0, 100),
        }
        dials = [
            answers.Dial(
                f"combatants.{name}.{key}",
                key.removeprefix("stats.").capitalize(),
                [value for value in range(now - 2, now + 4) if min(low, now) <= value <= high],
            )
            for key, (now, low, high) in numbers.items()
        ]
        armed = [key for key, weapon in self.scenario.weapons_of(block).items() if weapon.damage]
        for key in armed[:1]:
            path = f"combatants.{name}.weapons.{key}.damage"
            dials.append(answers.Dial(path, f"{answers.titled(key)} damage", [f"{by:+}" for by in range(-3, 5)]))
        return dials

    def answer(self, options: Options) -> Answer:
        dials = self.counts() if self.block is None else self.stats(self.block)
        vary = {dial.path: dial.values for dial in dials}
        result = balance(self.scenario, vary, self.target, self.runs, self.seed, **options)
        return Answer(answers.balanced(result, dials, self.target), result)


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

    def answer(self, options: Options) -> Answer:
        tables = [rule_set(self.files, each.name, each.source) for each in self.sets]
        for table in tables:
            limits.within_limits(with_rules(self.scenario, table))
        result = compare(self.scenario, tables, self.runs, self.seed, **options)
        for each, variant, row in zip(self.sets, result.variants, result.rows, strict=True):
            variant.name = row.variant = each.name
        edits = [{"do": "rule_set", "on": True, "wins": True, **each.model_dump()} for each in self.sets]
        return Answer(answers.compared(result, edits), result)


class Build(Question):
    ask: Literal["build"]
    difficulty: Label
    source: str = FROM_LIBRARY  # of the enemies
    faction: str | None = None
    boss: str | None = None

    def answer(self, options: Options) -> Answer:
        draft, side = draft_of(self.scenario), self.scenario.sides[self.scenario.party]
        roster = [entry.model_dump(exclude_defaults=True) for entry in side.members]
        needs = needed_by(draft, [entry.use for entry in side.members], "")
        party = Draft({"name": "this party", "roster": roster, "play": side.play}, needs, side.rules)
        enemies = None
        if self.source != FROM_LIBRARY:
            own = own_file(self.files, self.source).draft
            enemies = Draft(definitions=own.definitions, place=own.place, release=own.release)
        result = build(
            party,
            self.difficulty,
            self.runs,
            self.seed,
            faction=self.faction,
            roster=enemies,
            boss=self.boss,
            rules=as_text(draft.rules) or None,
            **options,
        )
        return Answer(answers.built(result), result)


AnyQuestion = Report | Balance | Levers | Compare | Build
