"""The pages of `library`: lists, and the stat card."""

from collections import Counter
from collections.abc import Iterator

from sim.catalog.cards import Card, CardMove, Dice
from sim.catalog.library import PLURALS, Detail, Item, LibraryResult
from sim.names import fold, listed, noun, some, spoken
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.shell import shell_words
from sim.scenario.model.effects import Modifier, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.values import FORCE_STATS, STATS
from sim.scenario.syntax.writer import on_one_line
from sim.scenario.words.house_rules import rules_told, told
from sim.scenario.words.moves import all_it_does, terms_words
from sim.scenario.words.stat_blocks import nature_words
from sim.scenario.words.tactics import tactics_words

MOST_BOXES_DRAWN = 20

_HOW_TO_USE = {
    "weapon": "Arm a stat block with it: weapons: [{}]",
    "power": "A stat block has it with powers: [{}], or with powers: all and the dots",
    "aspect": "Give it to a stat block that has hero_points: aspects: [{}]",
    "maneuver": "List it in a stat block's tactics: actions: [{}]",
    "rule_set": "Try it: holotable compare hangar-ambush --with {}",
    "party": "Try it: holotable run hangar-ambush --party {}",
    "scenario": "Try it: holotable run {}",
    "adventure": "Try it: holotable run {}",
}


def _dots(count: int) -> str:
    return "●" * count + "○" * (5 - count)


def _boxes(count: int) -> str:
    return "[ ]" * count if count <= MOST_BOXES_DRAWN else f"[ ] × {count}"


def _dice(dice: Dice | None) -> str:
    return "" if dice is None else dice.pool if dice.pool == str(dice.dice) else f"{dice.dice} ({dice.pool})"


def _stats(card: Card) -> Grid:
    block = card.block
    groups = [STATS[:3], STATS[3:6], STATS[6:], *([FORCE_STATS] if any(map(block.dots, FORCE_STATS)) else [])]
    rows = [
        [cell for stat in row for cell in (stat.capitalize(), _dots(block.dots(stat)))]
        for row in zip(*groups, strict=True)
    ]
    return Grid(["Stat", "Dots"] * len(groups), rows, 2 * len(groups), titled=False)


def _tracks(card: Card) -> Grid:
    block, is_living = card.block, card.block.kind == "living"
    tracks = {
        "Shield": block.shield.marks if block.shield else 0,
        "Temporary": block.boxes.temporary,
        "Critical": block.boxes.critical,
        "Wounds": block.max_wounds if block.boxes.critical else 0,
        "Stress": block.stress_boxes * is_living,
        "Traumas": block.max_traumas * is_living,
        "Focus": card.focus,
        "Hero Points": block.hero_points,
    }
    return Grid(["Track", "Boxes"], [[name, _boxes(size)] for name, size in tracks.items() if size], 2, titled=False)


def _pools(card: Card) -> Grid:
    armor = f" + {card.block.armor} armor" * bool(card.block.armor)
    rows = [
        [name.capitalize(), str(each.dice), each.pool + armor * (name == "soak")] for name, each in card.pools.items()
    ]
    return Grid(["Roll", "Dice", "Pool"], rows, 3)


def _notes(move: Weapon | Power, *, is_aspect: bool = False) -> str:
    """A power's own description goes before ours."""
    if isinstance(move, Weapon) or not move.description:
        return all_it_does(move, is_aspect=is_aspect)
    return f"{move.description} {terms_words(move, is_aspect=is_aspect) if move.is_active else 'Always on.'}".strip()


def _powers(title: str, moves: list[CardMove]) -> Grid:
    rows = [
        [
            spoken(move.name),
            *(str(dice.dice) if dice else "" for dice in (move.roll, move.damage)),
            _notes(move.definition, is_aspect=title == "Aspect"),
        ]
        for move in moves
    ]
    return Grid([title, "Dice", "Damage", "What it does"], rows, 4)


def _traits(card: Card) -> Iterator[str]:
    block = card.block
    yield f"Moves {some(block.speed, 'zone')} and takes {some(block.actions, 'action')} a turn."
    yield from nature_words(block)
    if block.specialties:
        yield "Specialties: " + ", ".join(f"{noun(name)} {rank}" for name, rank in block.specialties.items())
    for own, others in block.counts_as.items():
        yield f"{own} counts as {' and '.join(others)}." if others else f"{own} adds to no roll in a fight."
    traits: list[Modifier | Trigger] = [*block.modifiers, *block.triggers]
    yield from (f"{trait.name or 'Trait'}: {trait.text}" for trait in map(told, traits))
    for rule in rules_told(Rules.model_validate(block.rules), Rules()):
        yield f"House rule{f' ({rule.name})' * bool(rule.name)}: {rule.text}"
    if (tactics := block.tactics).model_fields_set:
        yield " ".join(("Tactics:", *tactics_words(tactics, tactics.play, tactics.actions)))


def _in_short(card: Card) -> Iterator[str]:
    """How it fights, and how much it can take."""
    block = card.block
    for weapon in [each for each in card.weapons if each.roll and each.damage][:1]:
        assert weapon.roll and weapon.damage
        dice = some(weapon.roll.dice, "die", "dice")
        yield f"With its {noun(weapon.name)}, it attacks with {dice}, and rolls {weapon.damage.dice} for damage."
    has = [some(block.boxes.temporary + block.boxes.critical, "box", "boxes")]
    has += [f"{card.focus} Focus"] * bool(card.focus) + [some(len(card.powers), "Force power")] * bool(card.powers)
    yield f"It has {listed(has)}."


def card_page(found: Detail, card: Card) -> Page:
    labels = ", ".join(filter(None, (found.faction, *found.tags)))
    skillsets = "; ".join(f"{spoken(name)} {_dots(dots)}" for name, dots in card.block.skillsets.items())
    page: Page = [Line(spoken(found.name) + f" ({labels})" * bool(labels), "title")]
    page.append(Line(" ".join(filter(None, (found.description, *_in_short(card)))), "answer"))
    page += [Line("Stats", "heading"), _stats(card), Line(f"Skillsets: {skillsets or 'none'}")]
    page += [Line("Boxes", "heading"), _tracks(card), _pools(card)]
    if card.weapons:
        rows = [
            [spoken(each.name), _dice(each.roll), _dice(each.damage), _notes(each.definition)] for each in card.weapons
        ]
        page.append(Grid(["Weapon", "Attack", "Damage", "Notes"], rows, 4))
    page += [_powers(title, moves) for title, moves in (("Power", card.powers), ("Aspect", card.aspects)) if moves]
    return [
        *page,
        *map(Line, _traits(card)),
        Line("Dice are counted at full Focus, before powers and traits.", "aside"),
        Line(f"Put it on a side: {{use: {on_one_line([found.name])[1:-1]}, count: 2}}", "aside"),
    ]


def _listing(items: list[Item]) -> Page:
    page: Page = []
    for kind, plural in PLURALS.items():
        rows = [
            [item.name, ", ".join(filter(None, (item.faction, *item.tags))), item.description]
            for item in items
            if item.kind == kind
        ]
        if rows:
            kept = [0, 1, 2] if any(row[1] for row in rows) else [0, 2]
            columns = [("Name", "Tags", "Description")[at] for at in kept]
            grid = Grid(columns, [[row[at] for at in kept] for row in rows], len(kept), titled=False)
            page += [Line(f"{plural} ({len(rows)})", "heading"), grid]
    return page


def _found(items: list[Item]) -> Line:
    counts = Counter(item.kind for item in items)
    kinds = [
        f"{counts[kind]} {noun(kind) if counts[kind] == 1 else plural.lower()}"
        for kind, plural in PLURALS.items()
        if counts[kind]
    ]
    return Line(f"Found {listed(kinds) or 'nothing'}. Each is listed by the name to type.", "answer")


def _is_akin(item: Item, name: str) -> bool:
    return fold(name) in fold(f"{item.name} {item.faction}")


def library_page(result: LibraryResult) -> Page:
    found = result.found
    if found is None:
        hint = "holotable library NAME shows one in full. Any other word searches, as in: holotable library droid"
        return [_found(result.items), *_listing(result.items), Line("More", "heading"), Line(hint, "aside")]
    if found.card:
        page = card_page(found, found.card)
    else:
        page = [Line(f"{spoken(found.name)} ({noun(found.kind)})", "title")]
        page += [Line(found.words, "answer")] * bool(found.words)
        page += [Line(line.strip(), "command", 2 + len(line) - len(line.lstrip())) for line in found.yaml.splitlines()]
        how = _HOW_TO_USE[found.kind]
        page.append(Line(how.format(shell_words(found.name) if "holotable" in how else found.name), "aside"))
    if others := [item.name for item in result.items if item.name != found.name and _is_akin(item, found.name)]:
        page.append(Line(f"See also: {', '.join(others)}", "aside"))
    return page
