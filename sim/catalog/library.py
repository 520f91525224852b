"""What is bundled: list it, search it, or look at one thing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from sim.catalog.cards import Card, card_of
from sim.errors import BadInput, quote
from sim.names import fold, suggest, unaccented
from sim.scenario.bundle import examples, parties, rule_sets
from sim.scenario.load import Source, load_definitions, open_file
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.scenario import Definitions
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.syntax.writer import as_file
from sim.scenario.words.house_rules import bundled_sets
from sim.scenario.words.moves import all_it_does
from sim.studies.common.base_result import Result

SECTION_OF = {
    "stat_block": "combatants",
    "weapon": "weapons",
    "power": "powers",
    "aspect": "aspects",
    "maneuver": "maneuvers",
}
PLURALS = {
    "stat_block": "Stat blocks",
    "weapon": "Weapons",
    "power": "Powers",
    "aspect": "Aspects",
    "maneuver": "Maneuvers",
    "rule_set": "Rule sets",
    "party": "Parties",
    "scenario": "Scenarios",
    "adventure": "Adventures",
}
_OTHER_WORDS = {"combatants": "stat_block", "rules": "rule_set"}


class Item(BaseModel):
    kind: str = Field(description="Such as `stat_block`, `weapon` or `rule_set`.")
    name: str
    description: str
    faction: str | None = None
    tags: list[str] = Field([], description="A power's are its dots and its kind, and a weapon's is its type.")


class Detail(Item):
    yaml: str = Field(description="Ready to be copied into a file.")
    card: Card | None = None
    words: str = Field("", description="What a weapon, a power or a rule set does, in plain sentences.")


class LibraryResult(Result):
    command: Literal["library"] = "library"
    query: str | None
    found: Detail | None = Field(description="The one of exactly that name.")
    items: list[Item] = Field(description="Everything, or all that match.")


def _item(kind: str, name: str, model: StatBlock | Weapon | Power) -> Item:
    item = Item(kind=kind, name=name, description=model.description)
    if isinstance(model, StatBlock):
        item.faction, item.tags = model.faction, model.tags
    elif isinstance(model, Weapon):
        item.tags = [model.type]
    elif model.kind:
        item.tags = [*(f"{stat} {dots}" for stat, dots in model.dots.items()), model.kind]
    return item


def _files() -> dict[str, dict[str, Path]]:
    return {"rule_set": rule_sets(), "party": parties(), "scenario": examples()}


def _items(definitions: Definitions) -> Iterator[Item]:
    for kind, section in SECTION_OF.items():
        items = [_item(kind, name, model) for name, model in getattr(definitions, section).items()]
        yield from sorted(items, key=lambda item: fold(item.faction or ""))
    for kind, paths in _files().items():
        for name, path in paths.items():
            document = open_file(path, {}, "a bundled file").document
            is_adventure = "encounters" in document
            yield Item(kind="adventure" if is_adventure else kind, name=name, description=str(document["description"]))


def _named(items: list[Item], query: str) -> Item | None:
    """Accents may be left out, unless they are all that tells two names apart."""
    alike = [item for item in items if unaccented(item.name) == unaccented(query)]
    if len({fold(item.name) for item in alike}) > 1:
        alike = [item for item in alike if fold(item.name) == query]
    return alike[0] if alike else None


def _matching(items: list[Item], query: str) -> list[Item]:
    """All of one kind, as for `weapons`; or else those with every word of the query in them."""
    kinds = _OTHER_WORDS | {fold(word): kind for kind, plural in PLURALS.items() for word in (kind, plural)}
    if query in kinds:
        return [item for item in items if item.kind == kinds[query]]
    if tagged := [item for item in items if "_" in query and query in map(unaccented, item.tags)]:
        return tagged
    words = [word.removesuffix("s") if len(word) > 3 else word for word in query.split("_")]
    texts = (unaccented(" ".join((item.name, item.faction or "", *item.tags, item.description))) for item in items)
    return [item for item, text in zip(items, texts, strict=True) if all(word in text for word in words)]


def written(model: BaseModel) -> dict[str, Any]:
    """What was written of a definition, without its defaults."""
    return model.model_dump(exclude_unset=True)


def _detail(item: Item, definitions: Definitions) -> Detail:
    if section := SECTION_OF.get(item.kind):
        model = getattr(definitions, section)[item.name]
        document = {section: {item.name: written(model)}}
        text = as_file(document, width=1000)
        if isinstance(model, StatBlock):
            return Detail(**dict(item), yaml=text, card=card_of(definitions, model))
        words = all_it_does(model, is_aspect=item.kind == "aspect", is_maneuver=item.kind == "maneuver")
        return Detail(**dict(item), yaml=text, words=words)
    path = _files().get(item.kind, examples())[item.name]
    rules = bundled_sets()[item.name].rules if item.kind == "rule_set" else []
    return Detail(**dict(item), yaml=path.read_text(encoding="utf-8"), words=" ".join(rule.text for rule in rules))


def library(name: str | None = None, *, include: list[Source] | None = None) -> LibraryResult:
    """Everything bundled, or what `name` names or matches. `include` adds the definitions in the user's files."""
    definitions = load_definitions(*include or ())
    items, query = list(_items(definitions)), fold(name or "")
    if not query:
        return LibraryResult(query=None, found=None, items=items)
    exact, matches = _named(items, query), _matching(items, unaccented(query))
    if not (exact or matches):
        close = suggest(name, (item.name for item in items))
        fix = close if "did you mean" in close else "; `holotable library` lists it all"
        raise BadInput(f"nothing in the library matches {quote(name)}{fix}")
    return LibraryResult(query=name, found=_detail(exact, definitions) if exact else None, items=matches)
