"""The page of `odds`."""

from sim.report.formats.page import Grid, Line, Page, bar, percent
from sim.studies.odds import OddsResult
from sim.studies.replay.narration import some

NEGLIGIBLE = 0.0005


def _spread(title: str, chances: list[float]) -> Grid:
    rows = [
        [
            str(count),
            percent(chance),
            percent(1 - sum(chances[:count]) if chance else sum(chances[count:])),
            bar(chance, 40),
        ]
        for count, chance in enumerate(chances)
        if sum(chances[count:]) >= NEGLIGIBLE and (count == 0 or sum(chances[: count + 1]) >= NEGLIGIBLE)
    ]
    return Grid([title, "Exactly", "At least", ""], rows, words=0)


def _degrees(degrees: dict[str, float]) -> Line:
    return Line(", ".join(f"{name} {percent(chance)}" for name, chance in degrees.items()).capitalize() + ".")


def odds_page(result: OddsResult) -> Page:
    specialty = f", Specialty {result.specialty}" if result.specialty else ""
    page: Page = [
        Line(f"{some(result.dice, 'die', 'dice')} at difficulty {result.difficulty}{specialty}: exact odds", "title"),
        Line(
            f"At least one hit {percent(1 - result.hits[0])} of the time; {result.mean:.2f} hits on average.", "answer"
        ),
        _degrees(result.degrees),
        Line(f"Botch {percent(result.botch)}, Troubled {percent(result.troubled)}."),
        _spread("Hits", result.hits),
    ]
    if contest := result.against:
        answer = Line(f"It gets past the opposition {percent(contest.success)} of the time.", "answer")
        page += [answer, _degrees(contest.degrees), _spread("Hits left", contest.hits_left)]
    if blow := result.attack:
        answer = Line(f"The attack hurts {percent(blow.hurt)} of the time; {blow.mean:.2f} marks on average.", "answer")
        page += [answer, _spread("Marks", blow.marks)]
    return page
