"""The view of `odds`, which is only a page."""

from sim.names import some
from sim.report.formats.figures import Bar, Cell, Percent
from sim.report.formats.page import Grid, Line, Page, details
from sim.studies.odds import OddsResult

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
    return Line(
        "Degrees of success: " + ", ".join(f"{name} {Percent(chance)}" for name, chance in degrees.items()) + "."
    )


def odds_page(result: OddsResult) -> Page:
    """The answer and its table are of the last step that was asked about: the roll, the contest or the attack."""
    specialty = f", Specialty {result.specialty}" if result.specialty else ""
    title = f"{some(result.dice, 'die', 'dice')} at difficulty {result.difficulty}{specialty}: exact odds"
    any_hit = Percent(1 - result.hits[0])
    said = [f"The roll gets at least one hit {any_hit} of the time, and {result.mean:.2f} hits on average."]
    tables: list[Page] = [[_spread("Hits", result.hits), *details(_degrees(result.degrees))]]
    if contest := result.against:
        said = [f"The roll gets past the opposition {Percent(contest.success)} of the time."]
        tables.append([_spread("Hits left", contest.hits_left), *details(_degrees(contest.degrees))])
    if blow := result.attack:
        said.insert(
            0, f"The attack hurts {Percent(blow.hurt)} of the time, and gives {blow.mean:.2f} marks on average."
        )
        tables.append([_spread("Marks", blow.marks)])
    said.append(f"It botches {Percent(result.botch)} of the time, and is Troubled {Percent(result.troubled)}.")
    *earlier, last = tables
    mean = [Line(f"Before anything cancels them, the roll has {result.mean:.2f} hits on average.")] * bool(contest)
    rest = [block for table in reversed(earlier) for block in table]
    return [Line(title, "title"), Line(" ".join(said), "answer"), *last, *details(*rest, *mean)]
