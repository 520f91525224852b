"""What the edits to an encounter's sides share."""

import re
from collections.abc import Iterable
from typing import Any

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.files.drafts import SECTIONS
from sim.scenario.model.scenario import Entry, Scenario, as_side
from sim.scenario.syntax.tree import as_list, get, key_in, without
from sim.web.documents import Document
from sim.web.editing.core import Edit, Editor
from sim.web.entries import for_the_form
from sim.web.mentions import mentions_in
from sim.web.tables import put


class SceneEdit(Edit):
    """Its refusals speak of the form, and not of the file."""

    def made_to(self, document: Document) -> str:
        scenario = document.scenario
        try:
            return super().made_to(document)
        except BadInput as error:
            raise BadInput(*(for_the_form(each.message, scenario) for each in error.problems)) from None


def entries_in(scenario: Scenario) -> list[Entry]:
    return [entry for side in scenario.sides.values() for entry in side.members]


def short(entry: Any) -> Any:
    return get(entry, "use") if isinstance(entry, dict) and len(entry) == 1 else entry


def stepped(now: Any, value: Any) -> Any:
    """A number with a sign is added to what is there, so that quick clicks add up."""
    if not (isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", value)):
        return value
    return max(0, now + int(value)) if value[0] in "+-" and isinstance(now, int) else int(value)


def put_on_side(editor: Editor, name: str, key: str, value: Any) -> None:
    """An empty value clears the key. Only null does so for a side that the file takes from one that it extends."""
    sides = editor.section("sides")
    side = dict(as_side(get(sides, name) or {}))
    if value or (key_in(editor.tree, "extends") and get(as_side(get(get(editor.draft.top, "sides"), name)), key)):
        put(side, [key], value or None)
    else:
        side = without(side, key)
    put(sides, [name], get(side, "members") if list(map(fold, side)) == ["members"] else side)


def keep_known(editor: Editor, ids: Iterable[str], *, is_reworded: bool) -> None:
    """These rows' names are going. Where a mention of one will stay, as in another file, it must not become a typo."""
    draft = editor.draft
    whole = {each: {own.name: own.body for own in draft.definitions[each].values()} for each in SECTIONS}
    everywhere = [each.name for each in mentions_in(whole | {"rules": draft.rules, "sides": get(draft.top, "sides")})]
    here = [each.name for each in mentions_in(editor.tree)] if is_reworded else []
    if named := [name for name in ids if everywhere.count(fold(name)) > here.count(fold(name))]:
        put(editor.tree, ["elsewhere"], [*as_list(get(draft.top, "elsewhere")), *named])
