"""Who beats whom: every pair of some stat blocks, a ranking, and how many minions it takes to match a hero."""

from collections.abc import Iterable
from math import ceil
from statistics import fmean
from typing import Any, Literal, Unpack

from pydantic import BaseModel, Field

from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.edit.paths import Edits, in_order
from sim.scenario.load import RuleSource, Source, read_play
from sim.scenario.model.scenario import Subject
from sim.studies.common.precision import Budget
from sim.studies.common.results import (
    Estimate,
    Interrupted,
    Interval,
    Played,
    one_or_more,
    seed_or_drawn,
    warnings_about,
)
from sim.studies.matchups.contenders import MOST_CONTENDERS, Cast, Contender
from sim.studies.matchups.duels import FIRST, Arena, Outcome
from sim.studies.matchups.minions import MOST_MINIONS, Match, find_matches
from sim.studies.staging.enemy_pool import has_tag

DEFAULT_RUNS = 2000

Outcomes = dict[tuple[str, str], Outcome]


class Duel(BaseModel):
    """How `side` fares against `against`. Each was listed first in half of the fights."""

    side: str
    against: str
    win_rate: float
    interval: Interval
    draws: Estimate = Field(description="Fights that neither won.")
    rounds: Estimate
    runs: int
    beats: bool = Field(description="`side` wins more often than it loses, by more than the dice would explain.")
    harmless: bool = Field(description="`side` never won, and never left a mark on the other.")


class Ranked(BaseModel):
    """A contender's figures, averaged over the others that it met."""

    name: str
    rank: int = Field(description="From 1, by `win_rate` and then by fewest losses. Equals share one.")
    win_rate: float
    interval: Interval
    draws: Estimate
    beats: int = Field(description="How many of them it clearly beats.")
    met: int = Field(description="All the others, unless the study was cut short.")


class MatchupsResult(Played):
    command: Literal["matchups"] = "matchups"
    name: str = Field(description="What was asked for, as a title.")
    seed: int
    runs: int | None = Field(description="As asked for. Each cell says how many it had.")
    precision: float | None
    play: str | None = Field(description="How everyone played. Null if each did as its stat block says.")
    as_written: list[str] = Field(description="The stat blocks that played as written.")
    contenders: list[Contender] = Field(description="In the order named.")
    cells: list[Duel] = Field(description="Every pair, both ways round, in the order of the ranking.")
    ranking: list[Ranked] = Field(description="The strongest first.")
    minions: list[str] = Field(description="The stat blocks that `matches` counts.")
    most_minions: int = Field(MOST_MINIONS, description="The largest crowd that is tried.")
    matches: list[Match] = Field(description="For each minion and each other contender.")
    definitions: dict[str, Any] = Field(description="The stat blocks and the rules, as a file of their own.")


def _words(given: str | Iterable[str] | None) -> list[str]:
    return [word.strip() for text in one_or_more(given) for word in str(text).split(",") if word.strip()]


def _duel(side: Contender, against: Contender, outcome: Outcome) -> Duel:
    return Duel(
        side=side.name,
        against=against.name,
        win_rate=outcome.wins.mean,
        interval=outcome.wins.wilson(),
        draws=Estimate.rate(outcome.draws),
        rounds=Estimate.mean(outcome.rounds),
        runs=outcome.runs,
        beats=outcome.is_clear and outcome.wins.total > outcome.losses.total,
        harmless=outcome.is_harmless_to(against.members),
    )


def _duels(contenders: list[Contender], outcomes: Outcomes) -> list[Duel]:
    pairs = ((one, other) for one in contenders for other in contenders if (one.name, other.name) in outcomes)
    return [_duel(one, other, outcomes[one.name, other.name]) for one, other in pairs]


def _average(estimates: list[Estimate]) -> Estimate:
    """All duels share their luck, so their errors may not cancel."""
    low, high = map(fmean, zip(*(each.interval for each in estimates), strict=True))
    return Estimate(value=fmean(each.value for each in estimates), interval=(low, high))


def _ranking(cells: list[Duel]) -> list[Ranked]:
    met: dict[str, list[Duel]] = {}
    for duel in cells:
        met.setdefault(duel.side, []).append(duel)
    wins = {
        name: _average([Estimate(value=each.win_rate, interval=each.interval) for each in met[name]]) for name in met
    }
    draws = {name: _average([each.draws for each in met[name]]) for name in met}
    merit = {name: (round(wins[name].value, 12), round(draws[name].value, 12)) for name in met}
    ranked = [
        Ranked(
            name=name,
            rank=1 + sum(other > merit[name] for other in merit.values()),
            win_rate=wins[name].value,
            interval=wins[name].interval,
            draws=draws[name],
            beats=sum(each.beats for each in duels),
            met=len(duels),
        )
        for name, duels in met.items()
    ]
    return sorted(ranked, key=lambda each: each.rank)


def _pairs(contenders: list[Contender]) -> list[tuple[Contender, Contender]]:
    """In rounds, so that everyone has met as many others whenever the study is stopped."""
    size = len(contenders)
    places = ((at, other) for other in range(size) for at in range(other))
    in_rounds = sorted(places, key=lambda pair: min(pair[1] - pair[0], size + pair[0] - pair[1]))
    return [(contenders[at], contenders[other]) for at, other in in_rounds]


def _usual_minions(arena: Arena, contenders: list[Contender], ranking: list[Ranked]) -> list[str]:
    """Those that are tagged so. If none is, or all are, the stat block that comes last."""
    members = {each.name: list(each.members) for each in contenders}
    blocks = list(dict.fromkeys(name for each in ranking for name in members[each.name]))
    tagged = [name for name in blocks if has_tag(arena.muster.combatants[name], "minion")]
    last = members[ranking[-1].name]
    return tagged if 0 < len(tagged) < len(blocks) else last * (len(last) == 1)


def matchups(
    names: Subject | Source | Iterable[Subject | Source] = (),
    runs: int | None = None,
    seed: int | None = None,
    *,
    faction: str | Iterable[str] | None = None,
    tag: str | Iterable[str] | None = None,
    include: Subject | Source | Iterable[Subject | Source] | None = None,
    minion: str | Iterable[str] | None = None,
    rules: RuleSource | Iterable[RuleSource] | None = None,
    edits: Edits = (),
    play: str | None = None,
    precision: float | None = None,
    **options: Unpack[Options],
) -> MatchupsResult:
    """Play every pair of these stat blocks, groups such as "padawan x3", factions, tags and files, in one zone.

    `runs` is for each pair. Ctrl-C raises `Interrupted`, with the pairs so far.
    """
    seed, whole = seed_or_drawn(seed), Budget.of(runs, precision, DEFAULT_RUNS)
    budget = Budget(ceil(whole.most / 2), whole.width)
    cast = Cast(one_or_more(names), one_or_more(include))
    play = read_play(play or (cast.saved.play if cast.saved else None), "--play")
    asked = _words(minion) or (cast.saved.minions if cast.saved else [])
    minions = list(dict.fromkeys(cast.named(name, option="--minion: ") for name in asked))
    if len(minions) > MOST_CONTENDERS:
        raise BadInput(f"--minion names {len(minions):,} stat blocks, and the limit is {MOST_CONTENDERS}; name fewer")
    contenders = cast.contenders(_words(faction), _words(tag), minions)
    blocks = list(dict.fromkeys((*(name for each in contenders for name in each.members), *minions)))
    changes = in_order(edits)
    arena = Arena(cast.draft, blocks, one_or_more(rules), changes, play)
    outcomes: Outcomes = {}
    matches: list[Match] = []

    def result(*, partial: bool) -> MatchupsResult:
        cells = _duels(contenders, outcomes)
        ranking = _ranking(cells)
        place = {each.name: at for at, each in enumerate(ranking)}
        return MatchupsResult(
            name=cast.title([*_words(faction), *_words(tag)]),
            partial=partial,
            file_warnings=warnings_about(arena.muster),
            seed=seed,
            runs=runs,
            precision=precision,
            play=play,
            as_written=[name for name, level in arena.muster.levels_on(FIRST).items() if level == "as_written"],
            contenders=contenders,
            cells=sorted(cells, key=lambda each: (place[each.side], place[each.against])),
            ranking=ranking,
            minions=minions,
            matches=sorted(matches, key=lambda each: (place[each.hero], minions.index(each.minion))),
            definitions=arena.definitions(),
        )

    with Runner(**options) as runner:
        try:
            duels = {(one.name, other.name): (one.members, other.members) for one, other in _pairs(contenders)}
            for (one, other), outcome in arena.play_out(runner, duels, seed, budget):
                outcomes |= {(one, other): outcome, (other, one): outcome.turned}
            minions = minions or _usual_minions(arena, contenders, _ranking(_duels(contenders, outcomes)))
            crowds = [(hero, name) for hero in contenders for name in minions if hero.members.keys() - {*minions}]
            for match in find_matches(runner, arena, crowds, outcomes, seed, budget):
                matches.append(match)
        except KeyboardInterrupt:
            if outcomes:
                raise Interrupted(result(partial=True)) from None
            raise
    return result(partial=False)
