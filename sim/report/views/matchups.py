"""The view of `matchups`."""

from collections.abc import Iterator
from math import ceil

from sim.names import capital, listed, noun, spoken
from sim.report.formats.figures import SHADES, Cell, Heat, Mean, Phrase, Rate, Rounded
from sim.report.formats.layout import WHISKERS, Block, Chart, Crosstable, Report, Section
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import Bars, Row
from sim.report.formats.spreadsheet import Record, fields
from sim.report.parts.fights import called, fights_of, house_rules
from sim.report.parts.headings import MOST_NAMED, fights_text, file_warnings, partial_warning, title
from sim.report.parts.margins import aloud
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.studies.common.results import Estimate
from sim.studies.matchups.matchups import Duel, MatchupsResult, Ranked
from sim.studies.matchups.minions import Match

CLOSE = 0.25  # of fights, won by the weaker
MOST_TITLED = 5  # contenders; with more, the columns have numbers and not names
MOST_IN_FIGURES = 10  # with more, a terminal's heat map has one shade for each duel
MOST_WITH_SIGNS = 15
MOST_DRAWN = 10
NOTABLE = 0.05  # a share of draws

NO_HARM = "-"
HEAT_MAP = "How often each row beats each column"
SHADE_KEY = f"{SHADES[0]} is under 20%, {SHADES[1]} under 40%, {SHADES[2]} under 60%, {SHADES[3]} under 80%"


class _Told:
    """A result, with its contenders' names as people write them."""

    def __init__(self, result: MatchupsResult) -> None:
        self.result, self.ranking = result, result.ranking
        self.members = {each.name: each.members for each in result.contenders}
        self.cells = {(each.side, each.against): each for each in result.cells}

    def label(self, name: str) -> str:
        """Such as: Jedi knight + padawan ×2."""
        members = enumerate(self.members[name].items())
        return " + ".join((noun if at else spoken)(one) + f" ×{count}" * (count > 1) for at, (one, count) in members)

    def called(self, name: str) -> str:
        """Such as: the Jedi knight and 2 padawans."""
        return listed([_crowd(one, count) if count > 1 else called(one) for one, count in self.members[name].items()])

    def does(self, name: str, verb: str) -> str:
        """Such as: the padawan wins, or 2 padawans win."""
        return f"{self.called(name)} {verb}{'s' * (sum(self.members[name].values()) == 1)}"

    def row(self, side: str) -> list[Duel | None]:
        return [self.cells.get((side, each.name)) for each in self.ranking]

    def is_harmless(self, duel: Duel) -> bool:
        """Both ways."""
        return duel.harmless and self.cells[duel.against, duel.side].harmless

    def pairs(self) -> Iterator[tuple[Duel, Duel]]:
        """Each once, with the higher in the ranking first."""
        for at, each in enumerate(self.ranking):
            yield from ((duel, self.cells[duel.against, duel.side]) for duel in self.row(each.name)[at:] if duel)


def _crowd(name: str, count: int) -> str:
    return f"{count:,} {noun(name, count)}"


def _some(words: list[str]) -> str:
    more = len(words) - MOST_NAMED
    return listed([*words[: MOST_NAMED - 1], f"{more + 1} more"] if more > 0 else words)


# The answer


def _of_two(told: _Told) -> Phrase:
    ahead, behind = next(told.pairs())
    one, other = told.called(ahead.side), told.called(behind.side)
    if told.is_harmless(ahead):
        return Phrase(f"{capital(one)} and {other} did each other no harm in any fight, so neither wins.")
    if not ahead.win_rate:
        return Phrase(f"Neither {one} nor {other} won a single fight: every one was a draw.")
    drawn = (", and ", Rate.of(ahead.draws), " are draws") if ahead.draws.value >= NOTABLE else ()
    if not ahead.beats:
        start = f"{capital(one)} and {other} are evenly matched: they win "
        return Phrase(start, wins(ahead), " and ", wins(behind), " of their fights", *drawn, ".")
    start, unhurt = capital(told.does(ahead.side, "beat")), ", without ever taking a mark" * behind.harmless
    return Phrase(f"{start} {other} in ", wins(ahead), f" of fights{unhurt}", *drawn, ".")


def _of_many(told: _Told) -> list[Phrase]:
    best, *others = told.ranking
    if not best.win_rate:
        return [Phrase("Nobody won a single fight: every one was a draw.")]
    rivals = [each for each in others if (duel := told.cells.get((best.name, each.name))) and not duel.beats]
    level = [told.called(each.name) for each in rivals if each.interval[1] >= best.interval[0]]
    beaten = "all the others" if best.beats == len(others) else f"{best.beats} of the {best.met} others"
    beaten += " met so far" * (best.met < len(others))
    but = f", though {_some(level)} may be as strong" if level else ""
    start = f"{capital(told.does(best.name, 'come'))} first, beating {beaten} and winning "
    said = [Phrase(start, wins(best), f" of fights{but}.")]
    ahead, behind = max(told.pairs(), key=lambda pair: min(each.win_rate for each in pair))
    if behind.win_rate > ahead.win_rate:
        ahead, behind = behind, ahead
    if behind.win_rate >= CLOSE:
        who = f"{told.called(ahead.side)} against {told.called(ahead.against)}"
        said.append(Phrase(f"The closest fight is {who}: ", wins(ahead), " to ", wins(behind), "."))
    elif not told.result.partial:
        said.append(Phrase("None of the fights is close."))
    return said


def _of_minions(told: _Told) -> list[Phrase]:
    """For the strongest hero that any crowd can match."""
    matches, most = told.result.matches, told.result.most_minions
    if not matches:
        return []
    match = next((each for each in matches if each.count), matches[0])
    hero = told.called(match.hero)
    if match.unopposed:
        return [Phrase(f"{capital(hero)} cannot hurt {noun(match.minion, 2)}, so no number of them is a fair match.")]
    if match.count == 1:
        return [Phrase(f"One {noun(match.minion)} is already a match for {hero}.")]
    if match.count:
        return [Phrase(f"It takes {'about ' * match.close}{_crowd(match.minion, match.count)} to match {hero}.")]
    crowd = f"Even {_crowd(match.minion, most)}"
    return [Phrase(f"{crowd} never left a mark on {hero}." if match.harmless else f"{crowd} are no match for {hero}.")]


def answer(told: _Told) -> str:
    return aloud(*([_of_two(told)] if len(told.ranking) == 2 else _of_many(told)), *_of_minions(told))


# The tables


def _heat(told: _Told, duel: Duel | None) -> Cell:
    if duel is None:
        return ""
    if told.is_harmless(duel):
        return NO_HARM
    drawn = f"; {Rate.of(duel.draws)} are draws" if duel.draws.value else ""
    meaning = f"{told.label(duel.side)} against {told.label(duel.against)}: wins {wins(duel)}{drawn}"
    return Heat(duel.win_rate, meaning, len(told.ranking) > MOST_WITH_SIGNS)


def _heat_map(told: _Told, most_titled: int = MOST_TITLED) -> Grid:
    """Rows and columns are in the order of the ranking."""
    labels = [told.label(each.name) for each in told.ranking]
    numbers = [str(at) for at in range(1, len(labels) + 1)]
    rows: list[list[Cell]] = [
        [f"{number}. {label}", *(_heat(told, duel) for duel in told.row(each.name))]
        for number, label, each in zip(numbers, labels, told.ranking, strict=True)
    ]
    return Grid(["Wins against", *(labels if len(labels) <= most_titled else numbers)], rows)


def _beats(each: Ranked) -> str:
    return f"{each.beats} of {each.met}"


def _in_figures(told: _Told) -> Page:
    grid = _heat_map(told)
    if len(told.ranking) == 2:
        return [] if told.is_harmless(told.result.cells[0]) else [grid]
    rows = [[*row, Rounded(wins(each))] for row, each in zip(grid.rows, told.ranking, strict=True)]
    return [Grid([*grid.columns, "Average"], rows)]


def _in_shades(told: _Told) -> Page:
    def strip(name: str) -> str:
        cells = (_heat(told, duel) for duel in told.row(name))
        shades = (SHADES[cell.step] if isinstance(cell, Heat) else str(cell) or "?" for cell in cells)
        return "".join("\\" if each.name == name else shade for each, shade in zip(told.ranking, shades, strict=True))

    rows: list[list[Cell]] = [
        [f"{at}. {told.label(each.name)}", Rounded(wins(each)), _beats(each), strip(each.name)]
        for at, each in enumerate(told.ranking, 1)
    ]
    grid = Grid(["Ranking", "Average wins", "Beats", "Against each"], rows)
    key = SHADE_KEY + ", and ? was not played" * any(each.met < len(rows) - 1 for each in told.ranking)
    return [grid, Line(f"A shade is a row's wins against one of the others, in the same order: {key}.", "aside")]


def _margin(result: MatchupsResult) -> str:
    points = ceil(round(100 * max(wins(each).reach for each in result.cells), 1)) or 1
    return f"The luck of the dice could move a percentage by {points} point{'s' * (points > 1)} (95% intervals)."


def _count(match: Match | None, most: int) -> str:
    if match is None:
        return ""
    if match.count is None:
        return "never" if match.harmless else "unopposed" if match.unopposed else f"more than {most}"
    return f"{'about ' * match.close}{match.count}"


def _crowds(told: _Told) -> Page:
    result = told.result
    found = {(each.hero, each.minion): each for each in result.matches}
    rows = [
        [told.label(hero), *(_count(found.get((hero, name)), result.most_minions) for name in result.minions)]
        for hero in dict.fromkeys(each.hero for each in result.matches)
    ]
    notes = ["That many win at least as often as they lose."]
    if any(each.harmless for each in result.matches):
        notes.append(f'"Never" means that {result.most_minions} of them did not leave a mark in any fight.')
    if any(each.unopposed for each in result.matches):
        notes.append('"Unopposed" means that they never took a mark.')
    grid = Grid(["To match", *(spoken(name, 2) for name in result.minions)], rows)
    return [Line("How many it takes", "heading"), grid, Line(" ".join(notes), "aside")] if rows else []


def _crowd_figures(told: _Told) -> Page:
    rows: list[list[Cell]] = [
        [
            told.label(each.hero),
            spoken(each.minion, 2),
            _count(each, told.result.most_minions),
            Rate.of(each.win_rate),
            Rate.of(each.with_one_fewer) if each.with_one_fewer else "",
        ]
        for each in told.result.matches
    ]
    grid = Grid(["To match", "With", "It takes", "They win", "With one fewer"], rows, words=2)
    return [Line("How often that many win", "heading"), grid] if rows else []


def _ranking(told: _Told) -> Page:
    rows: list[list[Cell]] = [
        [str(each.rank), told.label(each.name), wins(each), Rate.of(each.draws), _beats(each)] for each in told.ranking
    ]
    grid = Grid(["Rank", "Contender", "Average wins", "Average draws", "Clearly beats"], rows, words=2)
    return [Line("The ranking", "heading"), grid]


def _drawn(told: _Told) -> list[Duel]:
    drawn = (duel for duel, _ in told.pairs() if duel.draws.value >= NOTABLE and not told.is_harmless(duel))
    return sorted(drawn, key=lambda duel: -duel.draws.value)


def _harmless_note(told: _Told) -> Page:
    pairs = [
        f"{told.called(duel.side)} against {told.called(duel.against)}"
        for duel, _ in told.pairs()
        if told.is_harmless(duel)
    ]
    said = f"Neither did the other any harm in any fight, so neither wins ({NO_HARM}): {_some(pairs)}."
    return [Line(said)] if pairs and told.ranking[2:] else []


def _draws_note(told: _Told) -> Page:
    if not (drawn := _drawn(told)):
        return []
    last = told.result.definitions["rules"]["max_rounds"]
    why = f"A draw, in which neither has won after {last:,} rounds or both are out, is a win for nobody."
    if len(told.ranking) == 2:
        return [Line(why, "aside")]
    most = drawn[0]
    pair = f"{told.called(most.side)} against {told.called(most.against)} ({Rounded(Rate.of(most.draws))} of fights)"
    where = f"in {len(drawn)} pairs, most of all" if drawn[1:] else "for"
    return [Line(f"Draws are common {where} {pair}. {why}", "aside")]


def _draws(told: _Told) -> Page:
    rows: list[list[Cell]] = [
        [told.label(each.side), told.label(each.against), Rate.of(each.draws), Mean.of(each.rounds)]
        for each in _drawn(told)[:MOST_DRAWN]
    ]
    grid = Grid(["Contender", "Against", "Draws", "Rounds"], rows, words=2)
    return [Line("The pairs that draw most", "heading"), grid] if rows else []


def _play_note(result: MatchupsResult) -> Page:
    """Only where it makes the fights uneven."""
    if len(result.as_written) in (0, len(result.definitions["combatants"])):
        return []
    who = f"{capital(_some([*map(called, result.as_written)]))} play{'s' * (len(result.as_written) == 1)}"
    return [Line(f"{who} as written, and the rest sensibly. With --play sensible, all play alike.", "aside")]


def _setting(result: MatchupsResult) -> Page:
    everyone = [*result.definitions["combatants"]]
    fights = fights_of(result.definitions | {"sides": {"party": everyone, "enemies": everyone[:1]}})
    how = Line("Both start fresh in one zone, and each is listed first in half of their fights.", "aside")
    return [Line("House rules in force", "heading"), house_rules(fights), how] if fights else []


def _basis(result: MatchupsResult) -> str:
    return f"{fights_text([each.runs for each in result.cells])} for each pair"


def matchups_page(result: MatchupsResult) -> Page:
    told = _Told(result)
    is_small = len(told.ranking) <= MOST_IN_FIGURES
    crowds = _crowds(told)
    return [
        title(result, result.name, _basis(result)),
        *partial_warning(result, "so some pairs or counts are missing, and the ranking is from the pairs played"),
        Line(answer(told), "answer"),
        *file_warnings(result),
        *(_in_figures(told) if is_small else _in_shades(told)),
        *([] if all(map(told.is_harmless, result.cells)) else [Line(_margin(result), "aside")]),
        *_harmless_note(told),
        *_draws_note(told),
        *_play_note(result),
        *(crowds if result.matches[1:] else []),
        *([] if is_small else details(Line(f"{HEAT_MAP}, in percent", "heading"), _heat_map(told))),
        *details(*_ranking(told), *_draws(told), *_crowd_figures(told), *_setting(result)),
    ]


def matchups_report(result: MatchupsResult) -> Report:
    told = _Told(result)
    caption = f"Percentages; darker is more often. Columns are in the order of the rows. {_margin(result)}"
    bars = Bars([Row(told.label(each.name), wins(each)) for each in told.ranking], "Wins, on average over the others")
    first: list[Block] = [
        *file_warnings(result),
        Crosstable(HEAT_MAP, _heat_map(told, MOST_IN_FIGURES - 2), caption),
        *_harmless_note(told),
        *_draws_note(told),
        *_play_note(result),
        *_crowds(told),
        Chart("From the strongest to the weakest", bars, WHISKERS),
    ]
    figures = [*_ranking(told), *_draws(told), *_crowd_figures(told), *_setting(result)]
    return Report(result.name, answer(told), _basis(result), [Section("", first), Section("The figures", figures)])


def matchups_records(result: MatchupsResult) -> Iterator[Record]:
    for duel in result.cells:
        won = Estimate(value=duel.win_rate, interval=duel.interval)
        yield {"row": "duel", **fields(duel, "side", "against"), "win_rate": won} | fields(
            duel, "draws", "rounds", "runs", "harmless"
        )
    for each in result.ranking:
        won = Estimate(value=each.win_rate, interval=each.interval)
        yield {"row": "ranking", "side": each.name, "win_rate": won} | fields(each, "draws", "rank", "beats")
    for match in result.matches:
        who = {"row": "match", "side": match.minion, "against": match.hero}
        yield who | fields(match, "win_rate", "runs", "harmless", "count", "close")


VIEW = View(MatchupsResult.model_validate, matchups_page, matchups_report, matchups_records)
