"""Files with no fight in them: stat blocks, and parties."""

import os
from dataclasses import replace

from sim.errors import Place, Problem
from sim.names import fold, printable
from sim.scenario.bundle import parties
from sim.scenario.files.drafts import Draft, ids_in, party_side, play_in
from sim.scenario.files.reader import FILE_KEYS, Reader, library, open_file
from sim.scenario.files.sources import Disk, Source
from sim.scenario.model.scenario import Definitions, Side
from sim.scenario.resolve.fight_checks import faults_in_starts
from sim.scenario.resolve.resolver import Heading, PartyHeading, Resolver
from sim.scenario.syntax.tree import get, key_in, place_of, text_at, without

PARTY_KEYS = ("roster", "party", "sides", "encounters")


def load_definitions(*sources: Source) -> Definitions:
    """The whole library, with the definitions of these files on top."""
    reader = Reader(Disk())
    draft = reader.draft({"include": [os.fspath(source) for source in sources]})
    return Resolver(replace(draft, rules={}), reader.problems).everything(bundled=True)


def check_definitions(draft: Draft, problems: list[Problem]) -> Definitions:
    """Stat blocks, and perhaps a roster."""
    resolver = Resolver(draft, problems)
    key = next(filter(None, (key_in(draft.top, key) for key in PARTY_KEYS)), None)
    heading = PartyHeading if key else Heading
    resolver.validate(heading, without(draft.top, *PARTY_KEYS), "", None, None, (*FILE_KEYS, *PARTY_KEYS))
    if key:
        if key_in(draft.top, "roster") and (second := key_in(draft.top, "party")):
            resolver.complain("this file has both a roster and a party; keep the roster", second)
        side = resolver.validate(Side, without(party_side(draft), "rules"), "roster", place_of(key))
        if side and not side.size:
            resolver.complain("the roster has nobody in it; add a stat block, such as [padawan]", key)
        elif side and not side.proper:
            resolver.complain("the roster has only allies in it; take `ally: true` from one of them", key)
        if side:
            blocks = resolver.gather([entry.use for entry in side.members])["combatants"]
            for message, node in faults_in_starts("roster", party_side(draft), side, blocks):
                resolver.complain(message, node)
    return resolver.everything(bundled=False)


def load_party(source: Source | Draft) -> Draft:
    """A party from a file, a bundled party's name, or stat blocks' names with commas between."""
    if isinstance(source, Draft):
        return source
    text = os.fspath(source)
    names = [name for name in map(printable, text.split(",")) if name]
    are_blocks = "," in text or fold(text) in library().definitions["combatants"]
    if are_blocks and not key_in(parties(), text) and not os.path.exists(text):
        place = Place("--party")
        draft = Draft({"name": ", ".join(names), "roster": [text_at(name, place) for name in names]}, place=place)
        check_definitions(draft, [])
        return draft
    reader, file, document = open_file(source, parties(), "a party")
    if isinstance(fights := get(document, "encounters"), list) and fights and get(document, "party") is None:
        saved = get(fights[0], "scenario")  # a saved adventure has its party in each fight
        document = saved if isinstance(saved, dict) else document
    draft = reader.draft(document)
    check_definitions(draft, reader.problems)
    side, sides = party_side(draft), get(draft.top, "sides")
    return replace(
        draft,
        top={"name": get(draft.top, "name") or file.path.stem, "roster": side["members"]} | play_in(side),
        rules=side["rules"],
        ids=ids_in(sides.values() if isinstance(sides, dict) else ()),
    )
