"""The view of `levers`."""

from collections.abc import Iterator

from sim.names import capital, possessive, spoken
from sim.report.formats.figures import Cell, Change, Phrase, Points, Rate, value_text
from sim.report.formats.layout import Card, Chart, Report, Section, body_of
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import Forest, Tornado, short
from sim.report.formats.spreadsheet import LAST, Record, fields
from sim.report.parts.changes import key_words, value_words
from sim.report.parts.differences import (
    POINTS,
    STARS,
    VERDICTS,
    change_row,
    ratings_text,
    rules_among,
    stars_note,
    unfired_warning,
    what_moved,
)
from sim.report.parts.fights import called
from sim.report.parts.gear import GearWords
from sim.report.parts.headings import fights_text, opening
from sim.report.parts.margins import aloud, margin_note, small_table
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.studies.levers import Gear, Lever, LeversResult, Ruling, Shift
from sim.studies.measures.rating import NOTABLE

UNTRIED = "so some changes were not tried, and one of those may matter more"
MOST_ROWS = 25
MOST_CHARTED = 16
STRONGEST_DOTS = 6
STRONGEST_RULINGS = 3
STRONGEST_GEAR = 6


def _ways(lever: Lever) -> list[tuple[str, Shift]]:
    return [(way, shift) for way, shift in (("less", lever.less), ("more", lever.more)) if shift]


def reading_text(ruling: Ruling) -> str:
    """Such as: Wound penalty: 0 → 1."""
    return f"{capital(key_words([ruling.rule]))}: {value_words(ruling.value)} → {value_words(ruling.reading)}"


def _stat(lever: Lever) -> str:
    """Such as: Dexterity."""
    return key_words(["skillsets", lever.stat] if f".skillsets.{lever.stat}" in lever.path else [lever.stat])


def dot_text(lever: Lever, way: str) -> str:
    """Such as: Padawan's Dexterity: 3 → 4."""
    after = lever.value + (1 if way == "more" else -1)
    return f"{possessive(spoken(lever.combatant))} {_stat(lever)}: {lever.value} → {after}"


def is_clear(shift: Shift) -> bool:
    """It clearly moves the party's wins or its Wounds."""
    return shift.win_rate.clear or shift.wounds.clear


def _stronger_way(lever: Lever) -> tuple[str, Shift]:
    def size(way: tuple[str, Shift]) -> list[float]:
        return [abs(each.value) * each.clear for each in (way[1].win_rate, way[1].wounds)]

    return max(_ways(lever), key=size)


def _effect(shift: Shift) -> Phrase:
    if shift.win_rate.clear:
        way = "raises" if shift.win_rate.value > 0 else "lowers"
        return Phrase(f"{way} the party's chance of winning (", Points.of(shift.win_rate), " points)")
    way = "more" if shift.wounds.value > 0 else "fewer"
    return Phrase(f"gives the party {way} Wounds (", Change.of(shift.wounds), " a fight)")


def _sentences(result: LeversResult) -> list[Phrase]:
    is_fight = "encounters" not in result.scenario
    rated = f"{'This fight' if is_fight else 'The hardest fight'} is {result.rating}"
    won = f"party {'wins' if is_fight else 'gets through the whole adventure'} "
    draws = Rate(result.baseline.draw_rate, result.baseline.draw_interval)
    drawn: list[Cell] = [", and draws ", draws] if draws.value >= NOTABLE else []
    said = [
        Phrase(
            f"{rated}: the {won}" if result.rating else f"The {won}", wins(result.baseline), " of the time", *drawn, "."
        )
    ]
    if not result.levers or not is_clear((strongest := _stronger_way(result.levers[0]))[1]):
        said.append(Phrase("No one dot clearly changes that." if result.levers else "No one dot changes any fight."))
    else:
        dot = f"{possessive(called(result.levers[0].combatant))} {_stat(result.levers[0])}"
        said.append(Phrase(f"The dot that matters most is {dot}: one {strongest[0]} ", _effect(strongest[1]), "."))
    for ruling in [each for each in result.rulings if is_clear(each.shift)][:1]:
        rule, reading = key_words([ruling.rule]), value_words(ruling.reading)
        said.append(
            Phrase(f'Of the rulings, "{rule}" matters most: reading it as {reading} ', _effect(ruling.shift), ".")
        )
    return said


def answer(result: LeversResult) -> str:
    return aloud(*_sentences(result))


def warnings(result: LeversResult) -> list[Line]:
    return unfired_warning(rules_among(result.never_fired))


# The page, for the terminal and Markdown


def _wins(shift: Shift | None) -> Cell:
    return Points.starred(shift.win_rate) if shift else ""


def _wounds(shift: Shift | None) -> Cell:
    return Change.starred(shift.wounds) if shift else ""


def _others(result: LeversResult) -> Page:
    """Changes that move only the enemy's figures. The other tables, which hold the party's, would show nothing."""
    changes = [(dot_text(each, way), shift) for each in result.levers for way, shift in _ways(each)]
    changes += [(reading_text(each), each.shift) for each in result.rulings]
    rows = [(label, what_moved(shift.other_changes, 1)) for label, shift in changes if shift.other_changes is not None]
    more = [Line(f"{len(rows) - MOST_ROWS} more are in the JSON.", "aside")] if len(rows) > MOST_ROWS else []
    heading = Line("Changes that leave the party's figures as they are, but not the fights", "heading")
    return [heading, Grid(["Change", "What it does"], rows[:MOST_ROWS], words=2), *more] if rows else []


def _dots(result: LeversResult) -> Page:
    levers = [each for each in result.levers if any(shift.moves_party for shift in each.shifts)]
    rows: list[list[Cell]] = [
        [
            spoken(each.combatant),
            _stat(each),
            str(each.value),
            *(f(way) for f in (_wins, _wounds) for way in (each.less, each.more)),
        ]
        for each in levers[:MOST_ROWS]
    ]
    columns = ["Stat block", "Stat", "Now", "Wins, 1 less", "Wins, 1 more", "Wounds, 1 less", "Wounds, 1 more"]
    weaker = len(levers) - len(rows)
    tried = f" of the {result.idle_runs:,} tried" if result.idle_runs else ""
    notes = [
        *([f"{weaker} weaker levers are in the JSON and the CSV."] if weaker else []),
        *(
            [f"{len(result.idle)} {'other ' * bool(result.levers)}stats changed no fight{tried}."]
            if result.idle
            else []
        ),
    ]
    page: Page = [Line("What one dot is worth to the party (wins in points)", "heading")]
    return [
        *page,
        *([Grid(columns, rows, words=2)] if rows else []),
        *([Line(" ".join(notes), "aside")] if notes else []),
    ]


def _matters(shift: Shift) -> bool:
    return is_clear(shift) or any(change.clear for change in shift.rating_changes)


def _rulings(result: LeversResult) -> Page:
    rows: list[list[Cell]] = [
        [
            reading_text(each),
            ratings_text(each.shift.rating_changes) or "the same",
            _wins(each.shift),
            _wounds(each.shift),
            Change.starred(each.shift.rounds),
        ]
        for each in result.rulings
        if _matters(each.shift)
    ]
    none = "It was stopped before all of them were played." if result.partial else "None."
    rest = [reading_text(each) for each in result.rulings if not _matters(each.shift)]
    return [
        Line("Rulings that change the answer, if your table reads them another way", "heading"),
        Grid(["Read as", "Rating", "Wins", "Wounds", "Rounds"], rows, words=2) if rows else Line(none),
        *([Line(f"No clear difference to wins or Wounds: {'; '.join(rest)}.")] if rest else []),
    ]


def _rating(result: LeversResult, shift: Shift) -> str:
    """Such as: hard → deadly. In an adventure, it names the fights that change."""
    is_adventure = "encounters" in result.scenario
    moves = (f"{each.encounter}: " * is_adventure + f"{each.before} → {each.after}" for each in shift.rating_changes)
    return "; ".join(moves) or result.rating or "the same"


def _most_missed(words: GearWords) -> list[Gear]:
    return [each for each in words.strongest if is_clear(each.without)][:STRONGEST_GEAR]


def _summary(result: LeversResult, said: list[Phrase]) -> Page:
    """The strongest dots, each in its stronger direction, then the strongest rulings, and then what is most missed."""
    ways = ((lever, *_stronger_way(lever)) for lever in result.levers)
    dots = [(dot_text(lever, way), shift) for lever, way, shift in ways if is_clear(shift)]
    rulings = [(reading_text(each), each.shift) for each in result.rulings if is_clear(each.shift)]
    words = GearWords(result.gear)
    gear = [(f"{words.label(each)}: taken away", each.without) for each in _most_missed(words)]
    rows: list[list[Cell]] = [
        [
            label,
            _rating(result, shift),
            Points.of(shift.win_rate) if shift.win_rate.clear else "unclear",
            Change.of(shift.wounds) if shift.wounds.clear else "unclear",
        ]
        for label, shift in (*dots[:STRONGEST_DOTS], *rulings[:STRONGEST_RULINGS], *gear)
    ]
    grid = Grid(["Change", "Rating", "Wins, in points", "Party's Wounds"], rows, words=2)
    if rows:
        return [*small_table(grid, *said), *words.rest(_most_missed(words))]
    costly = words.strongest[:STRONGEST_GEAR]  # nothing moves the wins or the Wounds
    return [*(small_table(words.costs(costly), *said) if costly else margin_note(*said)), *words.rest(costly)]


def levers_page(result: LeversResult) -> Page:
    shifts = [*(shift for each in result.levers for shift in each.shifts), *(each.shift for each in result.rulings)]
    fights = fights_text([shift.runs for shift in shifts if not shift.identical] or [result.baseline.runs])
    gear = GearWords(result.gear)
    then: Page = [Line(aloud(each)) for each in gear.answer()]
    return [
        *opening(result, result.name, f"{fights} for each change on the same luck", answer(result), UNTRIED, then=then),
        *warnings(result),
        *_summary(result, [*_sentences(result), *gear.answer()]),
        *details(*_dots(result), *_rulings(result), *_others(result), *stars_note(result.comparisons)),
        *details(*gear.table(), *stars_note(result.gear_comparisons)),
    ]


# The HTML report


def _tornado(result: LeversResult, key: str, heading: str, axis: str) -> Chart:
    def size(lever: Lever) -> float:
        return max(abs(float(getattr(shift, key).value)) for shift in lever.shifts)

    def change(shift: Shift | None) -> Change | None:
        return (Points if key == "win_rate" else Change).starred(getattr(shift, key)) if shift else None

    levers = sorted(result.levers, key=size, reverse=True)[:MOST_CHARTED]
    sides = {"One less": [change(each.less) for each in levers], "One more": [change(each.more) for each in levers]}
    labels = [f"{short(spoken(lever.combatant), 24)}: {_stat(lever)} {lever.value}" for lever in levers]
    plot = Tornado(labels, sides, axis, "points" if key == "win_rate" else "number")
    return Chart(heading, plot, f"At the right: one less / one more. {STARS}")


def _gear_charts(result: LeversResult) -> Iterator[Chart]:
    """Of the wins if they move, and of the cost if it says more."""
    words = GearWords(result.gear)
    gear = [each for each in result.gear if each.missed][:MOST_CHARTED]
    heading = "Going without a weapon, power or Aspect"
    if any(each.without.win_rate.clear for each in gear):
        rows = [change_row(words.label(each), Points.starred(each.without.win_rate)) for each in gear]
        yield Chart(f"{heading}: who wins", Forest(rows, POINTS, key=VERDICTS), STARS)
    if any(each.marks_spent.clear and not each.without.win_rate.clear for each in gear):
        rows = [change_row(words.label(each), Change.starred(each.marks_spent), more_helps=False) for each in gear]
        yield Chart(f"{heading}: the cost", Forest(rows, "Change in the party’s marks", "number", key=VERDICTS), STARS)


def levers_report(result: LeversResult) -> Report:
    drawn = []
    if result.levers:
        drawn.append(_tornado(result, "win_rate", "What one dot does to who wins", POINTS))
    if any(shift.wounds.clear for lever in result.levers for shift in lever.shifts):
        drawn.append(_tornado(result, "wounds", "What it does to the cost", "Change in the party’s Wounds"))
    rulings = [each for each in result.rulings if not each.shift.identical][:MOST_CHARTED]
    if rows := [change_row(reading_text(each), Points.starred(each.shift.win_rate)) for each in rulings]:
        drawn.append(Chart("Rulings read another way", Forest(rows, POINTS, key=VERDICTS), STARS))
    drawn += _gear_charts(result)
    meanings = {capital(key_words([each.rule])): each.meaning for each in rulings}
    sections = [
        Section("", drawn),
        Section("The figures", body_of(levers_page(result))),
        Section("What the rulings mean", [Line(f"{rule}: {meaning}") for rule, meaning in meanings.items()]),
        *typical_section(result.scenario, result.seed, result.typical_loss),
    ]
    basis = f"{result.baseline.runs:,} fights for each change, on the same luck"
    rated = [Card("Rating", result.rating.capitalize())] if result.rating else []
    return Report(result.name, answer(result), basis, sections, [*rated, Card("Party wins", wins(result.baseline))])


# The CSV file


def _shift_record(shift: Shift) -> Record:
    changes = fields(shift, "win_rate", "wounds", "rounds", prefix="change_in_")
    return changes | {"rating_changes": ratings_text(shift.rating_changes), "runs": shift.runs}


def levers_records(result: LeversResult) -> Iterator[Record]:
    for lever in result.levers:
        for step, shift in ((-1, lever.less), (1, lever.more)):
            if shift:
                where = {"kind": "dot", "path": lever.path, "now": lever.value, "tried": lever.value + step}
                yield where | _shift_record(shift)
    for ruling in result.rulings:
        readings = {"now": value_text(ruling.value), "tried": value_text(ruling.reading)}
        yield {"kind": "ruling", "path": f"rules.{ruling.rule}"} | readings | _shift_record(ruling.shift)
    for each in result.gear:
        path = f"combatants.{each.combatant}.{each.kind}s.{each.name}"
        more = fields(each, "in_party", "use", "times_used") | fields(each, "marks_spent", prefix="change_in_")
        where = {"kind": each.kind, "path": path, "now": "with", "tried": "without"}
        yield where | _shift_record(each.without) | {LAST: more}


VIEW = View(LeversResult.model_validate, levers_page, levers_report, levers_records)
