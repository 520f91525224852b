"""A stat block's new name, in the other files that draw on its own. All of them follow, or the name is refused."""

from typing import Any

from sim.errors import BadInput, quote
from sim.names import fold, spoken
from sim.scenario.model.scenario import scenarios_in
from sim.scenario.syntax.tree import get, tables_in
from sim.web.documents import Document
from sim.web.mentions import NAMING
from sim.web.naming import is_said, named_in
from sim.web.patching import read, rewrite
from sim.web.reading import reading_of
from sim.web.sheets.names import blocks_in, rename_in
from sim.web.tables import drop, put

Shelf = dict[str, str]


def _followers(shelf: Shelf, name: str) -> list[list[str]]:
    """At any remove, even with errors. Each heads a list of the files that it draws on, and comes after them."""
    names = {file: named_in(text, shelf) for file, text in shelf.items()}
    reach = [[file] for file in shelf]
    for found in reach:
        for each in found:
            found += [other for other in names[each] if other not in found]
    return sorted((found for found in reach if name in found[1:]), key=len)


def _fighters(shelf: Shelf, file: str) -> list[Any] | None:
    """Each row's stat block, but for the names in it. None if the file has errors."""
    try:
        subject = reading_of(shelf[file], file, shelf).subject
    except BadInput:
        return None
    found = [
        fight.combatants[entry.use].model_dump(mode="json", exclude={"extends"})
        for fight in (scenarios_in(subject) if subject else ())
        for side in fight.sides.values()
        for entry in side.members
    ]
    for table in tables_in(found):
        for key in NAMING:
            drop(table, [key])
    return found


def _is_named(tree: Any, name: str) -> bool:
    ids = (id for table in tables_in(tree) if isinstance(id := get(table, "id"), str))
    return fold(name) in map(fold, (*blocks_in(tree), *ids))


def _following(text: str, old: str, new: str, *, is_gone: bool) -> str:
    try:
        tree = read(text)
    except BadInput:
        if any(is_said(name, text) for name in (old, new)):
            raise BadInput("cannot be read, so it cannot follow the new name; mend it first") from None
        return text
    if fold(new) != fold(old) and _is_named(tree, new):
        raise BadInput(f"has someone called {quote(new)} already; choose another name")
    own = get(blocks_in(tree), old)
    if not (is_gone and isinstance(tree, dict)) or (own and fold(str(get(own, "extends"))) != fold(old)):
        return text
    rename_in(tree, old, new)
    if own:
        put(own, ["extends"], new)
    try:
        return rewrite(text, tree, [(old, new)])
    except BadInput:
        raise BadInput("is laid out so that it cannot follow the new name; rename in the YAML tabs") from None


def followed(before: Document, after: Document, old: str, new: str) -> Shelf:
    """The texts that change, by file name."""
    was, now = (each.files | {each.name: each.text} for each in (before, after))
    had, has = (blocks_in(read(each.text)) for each in (before, after))
    is_gone = bool(had.keys() - has.keys())  # or else the row has a new stat block, and the old one stays
    for file, *drawn_on in _followers(was, before.name):
        fighters = _fighters(was, file)
        try:
            for other in drawn_on if fighters is None else ():  # it cannot be compared, so look for a namesake
                if other != before.name:
                    _following(was[other], old, new, is_gone=False)
            text = _following(was[file], old, new, is_gone=is_gone)
        except BadInput as error:
            raise BadInput(f"{file} draws on this file, and {error.problems[0].message}") from None
        if fighters is None or _fighters(now | {file: text}, file) == fighters:
            now[file] = text
        elif _fighters(now, file) != fighters:  # if it is the same, its `old` was someone else, from another file
            raise BadInput(
                f"{file} draws on this file, and would not be the same with {spoken(old)} called {quote(new)}; "
                "choose another name, or change that file first"
            )
    return {file: now[file] for file in before.files if file != before.name and now[file] != was[file]}
