"""The page of `rate`, and how other pages show a rating."""

from itertools import groupby

from sim.report.formats.page import Grid, Line, Page, file_warnings, mean_text, percent, percent_range, rate_text
from sim.report.views.differences import fights_text
from sim.studies.common.results import Estimate
from sim.studies.measures.rating import Rating
from sim.studies.rate.rate import RatedEncounter, RateResult

COSTS = {
    "knocked_out": "Someone out",
    "wounded": "Someone Wounded",
    "boxes_spent": "Boxes spent",
    "focus_spent": "Focus spent",
}


def label_text(rating: Rating) -> str:
    """Such as hard, or hard (nearly deadly)."""
    return f"{rating.rating} (nearly {rating.border})" if rating.border else rating.rating


def score_text(rating: Rating) -> str:
    """Such as 57 ±2. Rounded down, so that it stays within its rating's stretch of the scale."""
    reach = max(abs(edge - rating.score) for edge in rating.score_interval)
    return f"{int(rating.score)} ±{max(1, round(reach))}"


def wins_text(rating: Rating) -> str:
    return rate_text(Estimate(value=rating.win_rate, interval=rating.interval))


def targeting_text(encounter: RatedEncounter, is_partial: bool) -> str:
    sharp = encounter.targeting
    if sharp is None:
        return "No other way of picking targets was tried." if is_partial else "The enemy has only one target to pick."
    if not sharp.is_harder:
        return "No other way of picking targets that was tried makes the enemy clearly more dangerous."
    move = "stays" if sharp.rating == encounter.rating else "becomes"
    return (
        f"If the enemy picks its targets well (target: [{', '.join(sharp.target)}]), it {move} {label_text(sharp)}: "
        f"score {score_text(sharp)}, and the party wins {wins_text(sharp)}."
    )


def _sharp_cell(encounter: RatedEncounter) -> str:
    sharp = encounter.targeting
    return f"{sharp.rating}, {score_text(sharp)}" if sharp and sharp.is_harder else "the same" if sharp else "–"


def _border(rating: Rating) -> Page:
    return [Line(f"It is on the border with {rating.border}.", "warning")] if rating.border else []


def _one_fight(encounter: RatedEncounter, is_partial: bool) -> Page:
    ratings: list[Rating] = [
        encounter,
        *([encounter.targeting] if encounter.targeting and encounter.targeting.is_harder else []),
    ]
    figures = [
        ["Rating", *(each.rating for each in ratings)],
        ["Score", *map(score_text, ratings)],
        ["Party wins", *map(wins_text, ratings)],
        *([title, *(rate_text(getattr(each, key)) for each in ratings)] for key, title in COSTS.items()),
        ["Rounds", *(mean_text(each.rounds) for each in ratings)],
    ]
    return [
        Line(f"{encounter.party} against {encounter.enemies}", "aside"),
        Line(encounter.reasons, "answer"),
        *_border(encounter),
        Line(targeting_text(encounter, is_partial)),
        Grid(["Figure", "As written", "Targets picked well"][: 1 + len(ratings)], figures),
    ]


def _fights(encounters: list[RatedEncounter]) -> Page:
    rows = [
        [each.scenario, each.party, label_text(each), score_text(each), wins_text(each), _sharp_cell(each)]
        for each in encounters
    ]
    return [
        Grid(["Encounter", "Party", "Rating", "Score", "Party wins", "Targets picked well"], rows, words=3),
        *(Line(f"{each.scenario}, for {each.party}: {each.reasons}") for each in encounters),
    ]


def _adventure(result: RateResult, encounters: list[RatedEncounter]) -> Page:
    whole = next(each for each in result.adventures if each.source == encounters[0].source)
    rows, reasons = [], []
    for each in encounters:
        rows.append(
            [each.scenario, "fresh", label_text(each), score_text(each), wins_text(each), "", _sharp_cell(each)]
        )
        if each is not encounters[0] and each.reached:
            worn = each.worn
            cells = [label_text(worn), score_text(worn), wins_text(worn)] if worn else ["never reached", "", ""]
            rows.append([each.scenario, "worn down", *cells, rate_text(each.reached), ""])
        state = "worn down" if each.worn and each is not encounters[0] else "fresh"
        reasons.append(Line(f"{each.scenario}, {state}: {(each.worn or each).reasons}"))
    return [
        Line(f"{whole.name}, for {whole.party}", "heading"),
        Line(f"The party wins every fight in {percent(whole.win_rate)} of runs ({percent_range(whole.interval)})."),
        Grid(["Encounter", "Met", "Rating", "Score", "Party wins", "Reached", "Targets picked well"], rows, words=3),
        *reasons,
    ]


def rate_page(result: RateResult) -> Page:
    encounters = result.encounters
    fights_each = fights_text([each.runs for each in encounters])
    is_single = len(encounters) == 1 and not result.adventures
    title = f"{encounters[0].scenario}: {fights_each}" if is_single else f"Ratings: {fights_each} each"
    page: Page = [Line(f"{title}, seed {result.seed}", "title")]
    if result.partial:
        page.append(Line("PARTIAL: stopped early, so some fights or whole encounters are missing.", "warning"))
    page += file_warnings(result.file_warnings)
    if is_single:
        return page + _one_fight(encounters[0], result.partial)
    for source, group in groupby(encounters, lambda each: None if each.adventure is None else each.source):
        fights = list(group)
        page += _fights(fights) if source is None else _adventure(result, fights)
    return page
