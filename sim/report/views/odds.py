"""The view of `odds`, which is only a page."""

from sim.report.formats.figures import Bar, Cell, Percent
from sim.report.formats.page import Grid, Line, Page
from sim.studies.odds import OddsResult
from sim.studies.replay.narration import some

NEGLIGIBLE = 0.0005


def _spread(title: str, chances: list[float]) -> Grid:
    rows: list[list[Cell]] = [
        [
            str(count),
            Percent(chance),
            Percent(1 - sum(chances[:count]) if chance else sum(chances[count:])),
            Bar(chance, 40),
        ]
        for count, chance in enumerate(chances)
        if sum(chances[count:]) >= NEGLIGIBLE and (count == 0 or sum(chances[: count + 1]) >= NEGLIGIBLE)
    ]
    return Grid([title, "Exactly", "At least", ""], rows, words=0)


def _degrees(degrees: dict[str, float]) -> Line:
    return Line(", ".join(f"{name} {Percent(chance)}" for name, chance in degrees.items()).capitalize() + ".")


def odds_page(result: OddsResult) -> Page:
    specialty = f", Specialty {result.specialty}" if result.specialty else ""
    page: Page = [
        Line(f"{some(result.dice, 'die', 'dice')} at difficulty {result.difficulty}{specialty}: exact odds", "title"),
        Line(
            f"At least one hit {Percent(1 - result.hits[0])} of the time; {result.mean:.2f} hits on average.", "answer"
        ),
        _degrees(result.degrees),
        Line(f"Botch {Percent(result.botch)}, Troubled {Percent(result.troubled)}."),
        _spread("Hits", result.hits),
    ]
    if contest := result.against:
        answer = Line(f"It gets past the opposition {Percent(contest.success)} of the time.", "answer")
        page += [answer, _degrees(contest.degrees), _spread("Hits left", contest.hits_left)]
    if blow := result.attack:
        answer = Line(f"The attack hurts {Percent(blow.hurt)} of the time; {blow.mean:.2f} marks on average.", "answer")
        page += [answer, _spread("Marks", blow.marks)]
    return page
