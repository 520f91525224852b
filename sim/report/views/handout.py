"""The handout: paper to print, and the same as a page for Markdown and the terminal."""

from collections.abc import Iterator
from math import ceil

from sim.names import capital, noun, some, spoken
from sim.report.formats.figures import Cell, Count, Phrase, Rate
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.paper import (
    MOST_BOXES,
    Boxes,
    Copies,
    Dials,
    Ground,
    Move,
    Named,
    Paper,
    PaperCard,
    PaperFight,
    Token,
)
from sim.report.formats.shell import shell_words
from sim.report.formats.spreadsheet import Record, fields
from sim.report.parts.headings import fights_text, file_warnings, opening, partial_warning, play_note
from sim.report.parts.margins import aloud, margin_note
from sim.report.parts.sentences import how_hard, how_long, who_is_sidelined
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.studies.handout.cards import CardRoll, Squad, TableCard, Track
from sim.studies.handout.handout import FightHandout, HandoutResult
from sim.studies.handout.scene import Placed, Zone
from sim.studies.handout.tuning import Dial

FEWEST_ROUNDS, MOST_ROUNDS = 10, 24  # boxes to count them in

_FIGURES = {
    "win_rate": "Wins",
    "knocked_out": "Someone is knocked out",
    "wounded": "Someone is Wounded",
    "boxes_spent": "Boxes spent",
    "focus_spent": "Focus spent",
}
_SHAPES = {"Temporary": "light", "Critical": "heavy", "Stress": "dotted", "Wounds": "round heavy"}
_ROLES = {"ally": "ally", "ward": "to be protected"}
_TICKS = {False: "☐◩☒", True: "○○●"}  # by whether a box is round, and then by its marks


def _is_adventure(result: HandoutResult) -> bool:
    return "encounters" in result.scenario


def _about_all(result: HandoutResult) -> Phrase:
    ratings = [(fight.rating, fight.name) for fight in result.fights if fight.rating]
    hardest, name = max(ratings, key=lambda each: each[0].score)
    whole = {1: "its one fight", 2: "both fights"}.get(len(result.fights), f"all {len(result.fights)} fights")
    return Phrase(
        f"The party wins {whole} ",
        Rate.of(result.wins),
        f" of the time. The hardest is {name}, which is {hardest.rating}. Each is rated as the party comes to it.",
    )


def _about(result: HandoutResult, fight: FightHandout) -> list[Phrase]:
    if not (rating := fight.rating):
        return [Phrase(f"The party never got this far in {result.runs:,} tries, so this fight has no rating.")]
    length = how_long(rating.rounds, rating.table, rating.drags)
    return [how_hard(rating, result.thresholds), length, *who_is_sidelined(rating.sidelined)]


def _headline(fight: FightHandout) -> list[Named]:
    if not (rating := fight.rating) or not rating.table:
        return []
    figures = {"Party wins": wins(rating), "Rounds": Count.of(rating.rounds), "Minutes": Count.of(rating.table.minutes)}
    return [Named("Rating", capital(rating.rating)), *(Named(name, aloud(each)) for name, each in figures.items())]


def _effect(fight: FightHandout, dial: Dial) -> Phrase:
    assert fight.rating
    before = fight.rating.rating
    rating = f"still {before}" if dial.rating == before else f"{before} → {dial.rating}"
    return Phrase(f"{_FIGURES[dial.figure]} ", Rate.of(dial.before), " → ", Rate.of(dial.after), f"; {rating}.")


def _ways(fight: FightHandout) -> dict[str, list[Dial]]:
    return {"Going badly": fight.easier, "Too easy": fight.harder}


def _dials(fight: FightHandout) -> list[Dials]:
    def otherwise(dials: list[Dial], way: str) -> str:
        if fight.dials_tried is None:
            return "Stopped before these were measured."
        return f"Nothing {'else ' * len(dials)}that was tried makes this fight clearly {way}." * (len(dials) < 2)

    return [
        Dials(title, [Named(dial.words, aloud(_effect(fight, dial))) for dial in dials], otherwise(dials, way))
        for (title, dials), way in zip(_ways(fight).items(), ("easier", "harder"), strict=True)
        if fight.rating
    ]


def _figures(result: HandoutResult, fight: FightHandout) -> list[Cell]:
    return [*_about(result, fight), *(_effect(fight, dial) for dial in (*fight.easier, *fight.harder))]


def _small_print(result: HandoutResult, *fights: FightHandout, more: tuple[Cell, ...] = ()) -> str:
    margins = margin_note(*more, *(each for fight in fights for each in _figures(result, fight)))
    has_dials = any(fight.easier or fight.harder for fight in fights)
    dials = ["Each dial is measured alone, and over all fights, not only those that call for it."] * has_dials
    return " ".join([*dials, *(line.text for line in margins if isinstance(line, Line))])


def _token(fight: FightHandout, placed: Placed, names_sides: bool) -> Token:
    when = {1: "", "called": "when called"}.get(placed.arrives, f"round {placed.arrives}")
    is_party = placed.side == fight.party
    side = noun(placed.side) * (names_sides and not is_party)
    notes = (side, when, f"cover {placed.cover}" * bool(placed.cover), "surprised" * placed.surprised)
    return Token(placed.who, ", ".join(filter(None, notes)), "party" if is_party else "enemy", bool(when))


def _tokens(fight: FightHandout, zone: Zone) -> list[Token]:
    names_sides = len({placed.side for each in fight.zones for placed in each.entries}) > 2
    goals = [Token("Goal", "of the party" if side == fight.party else noun(side), "goal") for side in zone.goal_of]
    return [*(_token(fight, placed, names_sides) for placed in zone.entries), *goals]


def _ground(fight: FightHandout) -> Iterator[Ground]:
    """A long stretch of empty zones is drawn as one."""
    last = fight.zones[0].number - 1
    for zone in fight.zones:
        empty = range(last + 1, zone.number)
        if len(empty) > 2:
            yield Ground(f"Zones {empty[0]}–{empty[-1]}", [])
        else:
            yield from (Ground(f"Zone {number}", []) for number in empty)
        yield Ground(f"Zone {zone.number}", _tokens(fight, zone))
        last = zone.number


def _roll(roll: CardRoll | None, difficulty: int, *more: str) -> Named:
    if roll is None:
        return Named("", "")
    notes = (
        f"difficulty {roll.difficulty}" * (roll.difficulty != difficulty),
        f"reroll {roll.rerolls}" * bool(roll.rerolls),
        f"{'+' * (roll.auto_hits > 0)}{some(roll.auto_hits, 'hit')}" * bool(roll.auto_hits),
    )
    return Named(str(roll.dice), ", ".join(filter(None, (*notes, *more))))


def _boxes(track: Track) -> Boxes:
    shape, size = _SHAPES.get(track.name, "round"), track.marks_a_box
    if track.boxes > MOST_BOXES:
        return Boxes(track.name, [], shape, f"of {size * track.boxes}" + f", from {track.marked}" * bool(track.marked))
    marks = [max(0, min(size, track.marked - size * at)) * (2 // size) for at in range(track.boxes)]
    return Boxes(track.name, marks, shape)


def _copies(squads: list[Squad]) -> Iterator[Copies]:
    first = 1
    for squad in squads:
        title = f"{spoken(squad.id)}: {squad.place}" if squad.id else capital(squad.place)
        yield Copies(title, range(first, first + squad.count), list(map(_boxes, squad.tracks)))
        first += squad.count


def _card(fight: FightHandout, card: TableCard) -> PaperCard:
    count, usual = sum(squad.count for squad in card.squads), fight.difficulty
    armor = f"with {card.armor} armor" * bool(card.armor)
    numbers = [(capital(name), _roll(roll, usual, armor * (name == "soak"))) for name, roll in card.rolls.items()]
    if not any(name.endswith("defense") for name in card.rolls):
        numbers.insert("initiative" in card.rolls, ("Defense", Named("none", "")))
    numbers += [("Speed", Named(str(card.speed), "")), ("Actions", Named(str(card.actions), ""))]
    notes = [Named(trait.name, trait.words) for trait in card.traits]
    favorites = f" What it uses most: {', '.join(map(spoken, card.favorites))}." * bool(card.favorites)
    return PaperCard(
        title=spoken(card.name) + f" × {count}" * (count > 1),
        label=_ROLES.get(card.role, noun(card.side)),
        description=card.description,
        numbers=numbers,
        moves=[Move(spoken(m.name), _roll(m.roll, usual), _roll(m.damage, usual), m.words) for m in card.moves],
        notes=[*notes, *[Named("Tactics", card.tactics + favorites)] * bool(card.tactics)],
        copies=list(_copies(card.squads)),
    )


def _key(fight: FightHandout) -> str:
    tracks = {track.name for card in fight.cards for squad in card.squads for track in squad.tracks}
    stress = " A full Stress track brings a Trauma, and one who has none to take leaves the fight." * (
        "Stress" in tracks
    )
    force = " A Force stat gives no more dice than the Focus left, and each 1 on its roll drains a Focus."
    return (
        f"The cards give dice as the fight opens, at difficulty {fight.difficulty} unless they say otherwise. "
        "Ranges are in zones. A square box takes a slash and then an X, and a round one takes one mark. "
        f"With its last box crossed, one who has no Wound to take falls.{stress}{force * ('Focus' in tracks)}"
    )


def _fight(result: HandoutResult, at: int) -> PaperFight:
    fight = result.fights[at]
    rounds = ceil(2 * fight.rating.rounds.value) if fight.rating else 0
    return PaperFight(
        title=f"{at + 1}. {fight.name}" if _is_adventure(result) else fight.name,
        description=fight.description,
        headline=_headline(fight),
        answer=aloud(*_about(result, fight)),
        lists={
            "Objectives": fight.objectives or ["The last side standing wins."],
            "Waves": fight.waves,
            "House rules": fight.house_rules,
            "Afterwards": [fight.afterwards] * bool(fight.afterwards),
        },
        ground=list(_ground(fight)),
        rounds=max(FEWEST_ROUNDS, min(MOST_ROUNDS, rounds)),
        dials=_dials(fight),
        small_print=_small_print(result, fight, more=(_about_all(result),) * (at == 0)),
        key=_key(fight),
        cards=[_card(fight, card) for card in fight.cards],
    )


def _basis(result: HandoutResult) -> str:
    return fights_text([result.runs]).replace("fight", "run" if _is_adventure(result) else "fight")


def handout_paper(result: HandoutResult) -> Paper:
    cautions = (*partial_warning(result), *file_warnings(result))
    as_written = " The party plays as written, and real players may do better." * bool(play_note(result))
    return Paper(
        title=result.name,
        opening=f"{result.description} {aloud(_about_all(result))}".strip() * _is_adventure(result),
        warnings=[line.text for line in cautions if isinstance(line, Line)],
        fights=[_fight(result, at) for at in range(len(result.fights))],
        basis=f"Holotable {result.version}, {_basis(result)}, seed {result.seed}.{as_written}",
    )


def _noted(name: str, note: str) -> str:
    return f"{name} ({note})" if note else name


def _card_page(card: PaperCard) -> Page:
    page: Page = [Line(_noted(card.title, card.label), "subheading")]
    page += [Line(card.description)] * bool(card.description)
    page.append(Grid([name for name, _ in card.numbers], [[_noted(*each) for _, each in card.numbers]], 0))
    if card.moves:
        rows = [[move.name, _noted(*move.roll), _noted(*move.damage), move.words] for move in card.moves]
        page.append(Grid(["Action", "Roll", "Damage", "What it does"], rows, 4))
    page += [Line(f"{name}: {text}" if name else text, indent=2) for name, text in card.notes]
    for copies in card.copies:
        ticks = [
            f"____ {each.instead}" if each.instead else " ".join(_TICKS["round" in each.shape][n] for n in each.marks)
            for each in copies.tracks
        ]
        columns = [copies.title, *(each.label for each in copies.tracks)]
        page.append(Grid(columns, [[str(number), *ticks] for number in copies.numbers], len(columns)))
    return page


def _fight_page(fight: PaperFight, is_one_of_several: bool) -> Page:
    page: Page = [Line(fight.title, "heading"), Line(fight.answer)] * is_one_of_several
    page += details(Line(fight.description)) * bool(fight.description)
    rows = [
        [way.title, *row] for way in fight.dials for row in (*way.rows, *[(way.otherwise, "")] * bool(way.otherwise))
    ]
    page += [Grid(["If it is", "Then", "What that does"], rows, 3)] * bool(rows)
    zones = [[zone.title, "; ".join(_noted(each.text, each.note) for each in zone.tokens)] for zone in fight.ground]
    page += details(Line("The ground", "subheading"), Grid(["Where", "Who"], zones, 2))
    for title, lines in fight.lists.items():
        page += details(Line(title, "subheading"), *(Line(line, indent=2) for line in lines)) if lines else []
    cards = (block for card in fight.cards for block in _card_page(card))
    return page + details(*cards, Line(fight.key, "aside"))


def handout_page(result: HandoutResult) -> Page:
    paper, is_adventure = handout_paper(result), _is_adventure(result)
    answer = aloud(_about_all(result)) if is_adventure else paper.fights[0].answer
    page = opening(result, result.name, _basis(result), answer)
    page += [block for fight in paper.fights for block in _fight_page(fight, is_adventure)]
    small_print = _small_print(result, *result.fights, more=(_about_all(result),))
    return page + [Line(small_print, "aside")] * bool(small_print)


def handout_records(result: HandoutResult) -> Iterator[Record]:
    """A row for each fight as it is, and one for each dial."""
    for fight in result.fights:
        rated = {"rating": fight.rating.rating, "win_rate": wins(fight.rating)} if fight.rating else {}
        yield {"fight": fight.name, "way": "as it is", "dial": None, **rated}
        for way, dials in (("easier", fight.easier), ("harder", fight.harder)):
            for dial in dials:
                what = {"fight": fight.name, "way": way, "dial": dial.words, "rating": dial.rating}
                moved = fields(dial, "figure", "before", "after", "change")
                yield what | {"win_rate": wins(dial), **moved, "set": shell_words(*_options(dial))}


def _options(dial: Dial) -> Iterator[str]:
    return (word for setting in dial.set for word in ("--set", setting))


def _commands(result: HandoutResult, scenario: str) -> Page:
    same = f"--seed {result.seed} --runs {result.runs}"
    checks = [
        Line(f"holotable run {scenario} {same} {shell_words(*_options(dial))}", "command")
        for fight in result.fights
        for dial in (*fight.easier, *fight.harder)
    ]
    again = details(Line("Each dial's figures again", "heading"), *checks) if checks else []
    return [
        *again,
        Line("The page to print, with its cards and boxes to tick, is the HTML file that --out DIR saves.", "aside"),
    ]


VIEW = View(HandoutResult.model_validate, handout_page, handout_paper, handout_records, _commands, is_document=True)
