"""Who is in a party or a file of stat blocks, and what a new one starts as."""

from typing import Any

from sim.names import fold
from sim.scenario.files.drafts import Draft, roster_of
from sim.scenario.model.scenario import Definitions, Entry
from sim.scenario.resolve.party_scope import as_item
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, without
from sim.web.patching import as_text
from sim.web.sheets.gear import listed_in
from sim.web.tables import put

BLANK = {"skillsets": {"blasters": 2}, "usual_pools": True, "weapons": ["blaster_pistol"], "powers": "all"}
BLANK_HERO = BLANK | {"hero_points": 3, "exertion": True, "tactics": {"play": "sensible"}}


def roster_in(resolver: Resolver) -> list[Entry]:
    draft = resolver.draft
    is_party = key_in(draft.top, "roster") or key_in(draft.top, "party")
    return [resolver.checked(Entry, entry) for entry in roster_of(draft)] if is_party else []


def members_in(tree: dict[str, Any], resolver: Resolver) -> list[Entry]:
    """The roster, and then with a count of 0 the file's other stat blocks."""
    roster = roster_in(resolver)
    fielded = {fold(entry.use) for entry in roster}
    return roster + [Entry(use=name, count=0) for name in get(tree, "combatants") or {} if fold(name) not in fielded]


def copy_of(name: str, source: Draft, tree: dict[str, Any], here: Resolver) -> dict[str, Any]:
    """A stat block written out, to stand in `tree` as it does in `source`. Gear that is new here is defined."""
    theirs = Resolver(source)
    found, block = Definitions.model_construct(None, **theirs.gather([name])), theirs.define("combatants", name)
    body: dict[str, Any] = without(as_text(theirs.inherited("combatants", fold(name))), "extends")
    for section, moves in found.carried_by(block).items():
        items = []
        for key in listed_in(block, section):
            if key == "all":
                items.append(key)
            elif fold(key) in here.definitions[section]:
                items.append(as_item(key, moves[key], here.define(section, key)))
            else:
                put(tree, [section, key], moves[key].model_dump(exclude_unset=True, exclude={"use"}))
                items.append(key)
        if items != as_list(get(body, section)):
            put(body, [section], items)
    return body
