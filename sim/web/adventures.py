"""An adventure's fights: how each is written, and how each rates when the party is fresh and when it is worn down."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.engine.tally import Totals
from sim.errors import BadInput
from sim.report.formats.figures import Phrase, Rate
from sim.report.parts.margins import aloud
from sim.report.parts.sentences import how_hard
from sim.scenario.files.sources import file_name
from sim.scenario.model.scenario import Adventure, Encounter, Scenario
from sim.scenario.resolve.adventures import has_same_party
from sim.scenario.syntax.tree import as_list, get, key_in
from sim.studies.common.results import Estimate
from sim.studies.measures.rating import Rating, rating_of
from sim.web.catalog import own_file
from sim.web.documents import Document, Playing
from sim.web.estimate import Kernel, looks

_SHOWN = {"rating", "border", "score", "score_interval", "runs", "win_rate", "interval", "reasons", "knocked_out"}


class Fight(NamedTuple):
    encounter: Encounter
    written: dict[str, Any]
    named: str | None  # the scenario that it names
    file: str | None  # which of the user's files that is


def adventure_in(document: Document) -> Adventure:
    if not isinstance(subject := document.subject, Adventure):
        raise BadInput("this is one fight, and not an adventure")
    return subject


def fights_in(document: Document) -> list[Fight]:
    encounters, fights = adventure_in(document).encounters, []
    for encounter, body in zip(encounters, as_list(get(document.reading.draft.top, "encounters")), strict=True):
        written = body if isinstance(body, dict) else {"scenario": body}
        named = name if isinstance(name := get(written, "scenario"), str) else None
        fights.append(Fight(encounter, written, named, named and key_in(document.files, file_name(named))))
    return fights


def _about(document: Document, fight: Fight) -> dict[str, Any]:
    """With how the fight in the adventure differs from its file played alone."""
    here, alone = fight.encounter.scenario, fight.file and own_file(document.files, fight.file).subject
    return {
        "name": here.name,
        "file": fight.file,
        "has_other_party": isinstance(alone, Scenario) and not has_same_party(here, alone),
        "has_other_rules": isinstance(alone, Scenario) and here.rules.model_dump() != alone.rules.model_dump(),
    }


def _shown(rating: Rating | None) -> dict[str, Any] | None:
    return rating.model_dump(include=_SHOWN) if rating else None


def _rated(adventure: Adventure, about: list[dict[str, Any]], by_subject: list[Totals]) -> dict[str, Any]:
    """The adventure's own totals come first, and then those of each fight alone."""
    whole, fights, met = by_subject[0], [], []
    for scenario, said, worn, fresh in zip(adventure.scenarios, about, whole.tallies, by_subject[1:], strict=True):
        rating = rating_of(scenario, worn) if worn.runs else None
        met += [(rating, scenario.name)] if rating else []
        reached = Estimate.rate(whole.won._replace(total=worn.runs, squares=worn.runs))
        ratings = {"fresh": _shown(rating_of(scenario, fresh.tallies[0])), "worn": _shown(rating)}
        fights.append(said | ratings | {"reached": reached.model_dump()})
    hardest, name = max(met, key=lambda each: each[0].score)
    won = Estimate.rate(whole.won)
    return {
        "runs": whole.runs,
        "win_rate": won.value,
        "interval": won.interval,
        "hardest": _shown(hardest),
        "fights": fights,
        "answer": aloud(
            Phrase("The party gets through it all ", Rate.of(won), " of the time."),
            how_hard(hardest, fight=f"Its hardest fight, {name},"),
        ),
    }


def adventure_ratings(kernel: Kernel, request: Playing) -> Iterator[dict[str, Any]]:
    """The figures of `rate` for the same seed: a quick look, then sharper ones. A bad text is refused at once."""
    adventure, about = adventure_in(request), [_about(request, fight) for fight in fights_in(request)]
    played = looks(kernel, (adventure, *adventure.scenarios), request.seed, request.runs)
    return (_rated(adventure, about, by_subject) | status for by_subject, status in played)
