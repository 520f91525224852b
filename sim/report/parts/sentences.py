"""A fight in sentences to read aloud. Each is a `Phrase`, so that `margin_note` can answer for its figures."""

from collections.abc import Mapping

from sim.names import capital, listed
from sim.report.formats.figures import Cell, Count, Mean, Phrase, Rate
from sim.report.parts.fights import called, each_of
from sim.report.parts.wins import wins
from sim.scenario.model.scenario import Scenario, Side
from sim.studies.common.results import Estimate
from sim.studies.measures.evening import Evening, Table
from sim.studies.measures.figures import Endings, FightFigures
from sim.studies.measures.rating import NOTABLE, Rating
from sim.studies.measures.thresholds import LABELS, Thresholds, load_thresholds

IN_THE_ANSWER = 3  # sentences; any more follow it
MOST_NAMED = 2  # sentences of one kind
RARE = 0.005  # of fights; such an ending gets no words
SCRATCH = 0.1  # of the party's boxes

_COSTS = {  # the worst first
    "knocked_out": ("someone is knocked out in ", " of fights"),
    "wounded": ("someone is Wounded in ", " of fights"),
    "boxes_spent": ("spends ", " of its boxes"),
    "focus_spent": ("spends ", " of its Focus"),
}


def in_a_row(clauses: list[Phrase]) -> Phrase:
    """Joined by commas, and the last by "and"."""
    parts: list[Cell] = []
    for at, clause in enumerate(clauses):
        parts += ["" if not at else ", " if at + 1 < len(clauses) else ", and ", clause]
    return Phrase(*parts)


def _cost(rating: Rating, thresholds: Thresholds | None) -> Phrase:
    """The cost that does most for the rating."""
    costs = {key: getattr(rating, key) for key in _COSTS}
    bars = [bar for bar in load_thresholds(thresholds).bars() if bar.measure in costs]
    met = [bar for bar in bars if bar.is_met(costs[bar.measure].value)]
    floors = {"knocked_out": NOTABLE, "wounded": NOTABLE, "boxes_spent": SCRATCH}
    notable = (key for key, floor in floors.items() if costs[key].value >= floor)
    if not (key := max(met, key=lambda bar: bar.level).measure if met else next(notable, None)):
        return Phrase("is barely scratched" if rating.boxes_spent.value else "is never hurt")
    return Phrase(_COSTS[key][0], Rate.of(costs[key]), _COSTS[key][1])


def how_hard(rating: Rating, thresholds: Thresholds | None = None, fight: str = "This fight") -> Phrase:
    """Such as: This fight is hard: the party wins 97% of the time, and someone is knocked out in 39% of fights."""
    border = f", and close to {rating.border}" if rating.border else ""
    if rating.border and LABELS.index(rating.border) + 1 < LABELS.index(rating.rating):
        border = ", but only just"  # "hard, and close to trivial" is true, and reads as nonsense
    clauses = [Phrase("the party wins ", wins(rating), " of the time"), _cost(rating, thresholds)]
    if rating.draws.value >= NOTABLE:
        clauses.insert(1, Phrase("draws ", Rate.of(rating.draws)))
    is_stalemate = rating.draws.value > 0.5 > rating.knocked_out.value
    why = ", since neither side can finish the other in time" * is_stalemate
    return Phrase(f"{fight} is {rating.rating}{border}{why}: ", in_a_row(clauses), ".")


def _by_objective(fight: Scenario) -> tuple[list[str], list[str]]:
    """What the party does when it wins by an objective, and when it loses by one."""
    party, others = fight.sides[fight.party], [side for name, side in fight.sides.items() if name != fight.party]

    def named(key: str, *sides: Side) -> str:
        return listed([called(name) for side in sides for name in getattr(side, key)])

    quarry, ward = named("must_fell", party), named("must_protect", party)
    their_quarry, their_ward = named("must_fell", *others), named("must_protect", *others)
    they_run, they_hold = any(side.must_reach for side in others), any(side.hold_out for side in others)
    won = {
        "gets away": party.must_reach,
        "holds out": party.hold_out,
        f"fells {quarry or their_ward}": quarry or their_ward,
        "stops the enemy": they_run,
    }
    lost = {
        "is cut off": party.must_reach,
        f"loses {ward or their_quarry}": ward or their_quarry,
        f"lets {quarry} escape": quarry,
        "lets the enemy through": they_run,
        "runs out of time": they_hold,
    }
    return [words for words in won if won[words]], [words for words in lost if lost[words]]


def ways_to_end(endings: Endings | None, fight: Scenario | None) -> dict[str, Rate]:
    """What the party does, and how often. Empty if fights end only with one side on the floor."""
    if not endings or not (endings.won_by_objective.value or endings.fled.value or endings.lost_by_objective.value):
        return {}
    won, lost = map(" or ".join, _by_objective(fight)) if fight else ("", "")
    ways = {
        won or "wins by an objective": endings.won_by_objective,
        "beats the enemy outright": endings.enemy_beaten,
        "flees": endings.fled,
        lost or "loses by an objective": endings.lost_by_objective,
        "is wiped out": endings.wiped_out,
    }
    return {words: Rate.of(each) for words, each in ways.items() if each.value}


def how_it_ends(endings: Endings | None, fight: Scenario | None) -> list[Phrase]:
    """Only if fights often end in flight or by an objective."""
    if (
        not endings
        or max(endings.won_by_objective.value, endings.fled.value, endings.lost_by_objective.value) < NOTABLE
    ):
        return []
    seen = [(words, rate) for words, rate in ways_to_end(endings, fight).items() if rate.value > RARE]
    clauses = [Phrase(f"{words} in ", rate, "" if at else " of fights") for at, (words, rate) in enumerate(seen)]
    return [Phrase("The party ", in_a_row(clauses), ".")]


def who_flees(figures: FightFigures, fight: Scenario | None) -> list[Phrase]:
    """Of enemies that there is only one of. A quarry's escape is told by `how_it_ends`."""
    sides = [side for name, side in fight.sides.items() if name != fight.party] if fight else []
    quarry = fight.sides[fight.party].must_fell if fight else []
    entries = (entry for side in sides for entry in side.members if not any(map(entry.answers_to, quarry)))
    alone = ((entry, block) for entry in entries if (block := figures.combatants.get(entry.use)) and block.count == 1)
    return [
        Phrase(f"{capital(called(entry.label))} flees in ", Rate.of(block.estimate("fled_rate")), " of fights.")
        for entry, block in alone
        if entry.count and block.fled_rate >= NOTABLE and not any(side.must_reach for side in sides)
    ][:MOST_NAMED]


def about(estimate: Estimate | Mean, unit: str, plural: str = "s") -> Phrase:
    """Such as: about 7 rounds."""
    number = (count := Count.of(estimate)).rounded()[0]
    return Phrase("about " * number[0].isdigit(), count, f" {unit}{plural * (number != '1')}")


def how_long(rounds: Estimate | Mean, table: Table | None, drags: bool = False) -> Phrase:
    """A record that was saved without `table` has only its rounds."""
    minutes: list[Cell] = [", or ", about(table.minutes, "minute"), " at the table"] if table else []
    return Phrase("It drags: it takes " if drags else "It takes ", about(rounds, "round"), *minutes, ".")


def _sidelined(name: str, evening: Evening) -> Phrase:
    who = capital(each_of(name, evening.count))
    if evening.out_by_round and evening.out_by_round[0].value == 1:
        return Phrase(f"{who} is out before it starts.")
    missed = Phrase(f"{who} is sidelined, missing ", about(evening.turns_missed, "turn"))
    if not evening.sits_out or 2 * evening.falls.value * evening.sits_out.value < evening.turns_missed.value:
        return Phrase(missed, " a fight.")  # mostly while still standing
    when = f"usually in round {evening.usual_round}" if evening.usual_round else "usually before it starts"
    return Phrase(missed, " a fight: they fall in ", Rate.of(evening.falls), f" of fights, {when}.")


def who_is_sidelined(sidelined: Mapping[str, Evening]) -> list[Phrase]:
    """The worst off first."""
    names = sorted(sidelined, key=lambda name: -sidelined[name].turns_missed.value)
    more = len(names) - MOST_NAMED
    rest = [Phrase(f"So {'is' if more == 1 else 'are'} {more} more of the party.")] * (more > 0)
    return [*(_sidelined(name, sidelined[name]) for name in names[:MOST_NAMED]), *rest]


def about_a_fight(
    figures: FightFigures, rating: Rating | None, fight: Scenario | None, thresholds: Thresholds | None = None
) -> list[Phrase]:
    """A record from an earlier release has no rating."""
    unrated = Phrase("The party wins ", wins(figures.sides[figures.party]), " of the time.")
    return [
        how_hard(rating, thresholds) if rating else unrated,
        *how_it_ends(figures.endings, fight),
        *who_flees(figures, fight),
        how_long(Mean(figures.rounds.mean, figures.rounds.interval), figures.table, bool(rating and rating.drags)),
        *who_is_sidelined(rating.sidelined if rating else {}),
    ]
