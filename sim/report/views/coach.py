"""The view of `coach`."""

import textwrap
from collections.abc import Iterator

from sim.names import spoken
from sim.report.formats.figures import Cell, Change, Mean, Phrase, Points, Rate
from sim.report.formats.layout import WHISKERS, Card, Chart, Listing, Report, Section, body_of
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import BLUE, GREY, SKY, Bars, Forest, Row
from sim.report.formats.shell import shell_words
from sim.report.formats.spreadsheet import LAST, Record
from sim.report.parts.headings import fights_text, opening
from sim.report.parts.margins import aloud, small_table
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.scenario.syntax.writer import on_one_line
from sim.studies.coach.coach import Advice, CoachResult, Showing
from sim.studies.coach.effort import FULL_SEARCH
from sim.studies.common.results import Estimate

SLIGHT = 0.005  # a gain in win rate
_COST = "Cost is to the coached side: 1 for each Wound, Trauma and fall, plus marks as a share of each track."
_OVERLAP = "The pieces overlap, so their points need not add up. Of two actions that apply, take the earlier."


def _who(result: CoachResult) -> str:
    return "the party" if result.is_party else f"the {spoken(result.side)} side"


def _is_clear(difference: Estimate | None) -> bool:
    return difference is not None and not difference.interval[0] <= 0 <= difference.interval[1]


def _outcome(result: CoachResult) -> Phrase:
    before, best = result.before, result.best
    wins_what = "gets through the whole adventure" if "encounters" in result.scenario else "wins"
    won = Phrase(f"{_who(result)} {wins_what} ", wins(best), " of the time")
    if not result.advice:
        yet = " so far" * result.partial
        if best.win_rate in (0, 1):
            return Phrase(f"No tactics tried{yet} change the outcome, or clearly lower the cost: ", won, ".")
        return Phrase(f"No tactics tried{yet} do clearly better than its own: ", won, ".")
    if result.gain is None:
        return Phrase("With the best plan so far, ", won, ", against ", wins(before), " as it is.")
    if result.gain.interval[0] > 0:
        return Phrase("Coached, ", won, ", up from ", wins(before), ".")
    if best.cost.interval[1] < before.cost.interval[0]:
        return Phrase("Coached, ", won, ", much as before, but it gets hurt less.")
    return Phrase("Coached, ", won, ", against ", wins(before), " as it is: no clear difference.")


def sentences(result: CoachResult) -> list[Phrase]:
    before, after = result.before.rating, result.best.rating
    fight = "hardest fight" if "encounters" in result.scenario else "fight"
    rating = f"is {after}" if before == after else f"goes from {before} to {after}"
    either_way = " either way" * bool(result.advice and before == after)
    return [_outcome(result), *[Phrase(f"For the party, the {fight} {rating}{either_way}.")] * bool(after)]


def answer(result: CoachResult) -> str:
    """With each figure's ±, for a file's comments."""
    return " ".join(map(str, sentences(result)))


def remark_on(advice: Advice) -> Cell:
    """Its cost, if it may add next to no wins. It says if neither is clear."""
    assert advice.worth and advice.cost
    if advice.worth.interval[1] < 0 and advice.cost.value >= 0:
        return "; better ignored"
    if _is_clear(advice.cost) and advice.worth.interval[0] < SLIGHT:
        return Phrase("; cost ", Change.of(advice.cost))
    return "" if _is_clear(advice.worth) else "; may be luck"


def _advice(advice: Advice) -> Phrase:
    if advice.worth is None or advice.cost is None:
        return Phrase(f"{advice.text}.")
    return Phrase(f"{advice.text} (", Points.of(advice.worth), " points", remark_on(advice), ").")


def advice_text(advice: Advice) -> str:
    return str(_advice(advice))


def _showings(result: CoachResult) -> dict[str, Showing]:
    """Those that differ, by label."""
    shown = {"As it is" if result.sensible.values else "As it is (sensible)": result.before}
    best = "Best so far" if result.partial else "Coached"
    if result.sensible.values:
        shown[f"{best} (sensible)" if result.sensible.values == result.best.values else "Sensible"] = result.sensible
    return shown | ({best: result.best} if result.best.values not in ({}, result.sensible.values) else {})


# The page, for the terminal and Markdown


def _advice_lines(result: CoachResult) -> Page:
    lines: Page = []
    for at, advice in enumerate(result.advice, 1):
        lines.append(Line(f"{at}. {aloud(_advice(advice))}"))
        if at == 1 and result.rule_of_thumb:
            lines.append(Line(f"Or follow one simple rule. {aloud(_advice(result.rule_of_thumb))}", indent=3))
    return lines


def _table(result: CoachResult) -> Grid:
    has_party = not result.is_party
    rows: list[list[Cell]] = [
        [
            label,
            each.rating or "–",
            wins(each),
            *[Rate.of(each.party_wins)] * has_party,
            Mean.of(each.cost),
            Mean.of(each.rounds),
        ]
        for label, each in _showings(result).items()
    ]
    return Grid(
        ["Play", "Rating", *[f"{spoken(result.side)} wins"] * has_party, "Party wins", "Cost", "Rounds"], rows, 2
    )


def footnotes(result: CoachResult) -> Page:
    notes = [_OVERLAP] if len(result.advice) > 1 and not result.partial else []
    if not result.partial:
        fresh = f"The figures are from {fights_text([result.runs])} each on a fresh seed."
        notes.append(f"Tried {result.candidates:,} plans in {result.fights:,} fights. {fresh}")
    short = f"The search was short. For a full one, ask for --runs {FULL_SEARCH} or more."
    return [
        *[Line(short, "aside")] * (result.runs < FULL_SEARCH),
        Line(_COST, "aside"),
        *details(*(Line(note, "aside") for note in notes)),
    ]


def coach_page(result: CoachResult) -> Page:
    so_far = "so this is the leading plan, neither pruned nor confirmed"
    said, advice = sentences(result), [_advice(each) for each in (*result.advice, result.rule_of_thumb) if each]
    return [
        *opening(result, result.name, f"coaching {spoken(result.side)}", aloud(*said), so_far),
        *_advice_lines(result),
        *small_table(_table(result), *said, *advice),
        *footnotes(result),
    ]


def _settings(result: CoachResult) -> list[str]:
    """Each as PATH=VALUE."""
    return [
        f"{path}={value if isinstance(value, str) else on_one_line(value)}"
        for path, value in result.best.values.items()
    ]


def _keep_it(result: CoachResult, scenario: str) -> Page:
    side = () if result.is_party else ("--side", result.side)
    words = shell_words(*side, "--runs", str(result.runs), "--seed", str(result.seed), "--write", "coached.yaml")
    return [Line(f"Keep it: holotable coach {scenario} {words}", "command")] if result.advice and result.gain else []


# The HTML report


def _charts(result: CoachResult) -> list[Chart]:
    inks = (GREY, SKY, BLUE) if result.sensible.values else (GREY, BLUE)
    won = [Row(label, wins(each), ink) for (label, each), ink in zip(_showings(result).items(), inks, strict=False)]
    worths = [
        Row(textwrap.shorten(f"{at}. {each.text.rpartition(': ')[2]}", 44, placeholder="…"), Points.of(each.worth))
        for at, each in enumerate(result.advice, 1)
        if each.worth
    ]
    charts = [Chart(f"How often {_who(result)} wins", Bars(won), WHISKERS)]
    return charts + (
        [Chart("What each piece is worth", Forest(worths, "Points of win rate"), WHISKERS)] if worths else []
    )


def coach_report(result: CoachResult) -> Report:
    edits = [Listing("Each line is a value for --set", "\n".join(_settings(result)))] if result.advice else []
    sections = [
        Section("The advice" if result.advice else "The figures", body_of(coach_page(result))),
        Section("", _charts(result)),
        Section("As tactics", edits),
        *typical_section(
            result.coached, result.confirm_seed, result.typical_loss, result.typical_win, of="the coached fight"
        ),
    ]
    cards = [Card(label, wins(each)) for label, each in _showings(result).items()]
    basis = f"{fights_text([each.runs for each in _showings(result).values()])} each"
    return Report(result.name, aloud(*sentences(result)), basis, sections, cards, f"Coaching {spoken(result.side)}.")


# The CSV file


def coach_records(result: CoachResult) -> Iterator[Record]:
    common = {"side": result.side, "advice": None}
    for row, each in (("before", result.before), ("sensible", result.sensible), ("best", result.best)):
        figures = {"win_rate": wins(each), "cost": each.cost, "rounds": each.rounds, "runs": each.runs}
        yield {"row": row} | common | figures | {"confirm_seed": result.confirm_seed, LAST: {"rating": each.rating}}
    for row, advice in (*(("advice", each) for each in result.advice), ("rule_of_thumb", result.rule_of_thumb)):
        if advice:
            yield {"row": row} | common | {"advice": advice.text, "worth": advice.worth, "cost_change": advice.cost}


VIEW = View(CoachResult.model_validate, coach_page, coach_report, coach_records, _keep_it)
