"""The scenario that a result keeps, such that making the study's edits to it gives the same fights again."""

from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import Any

from pydantic_core import to_jsonable_python

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.edit.paths import Edits, edit
from sim.scenario.files.drafts import SECTIONS
from sim.scenario.load import RuleSource, document_of, draft_of, load_document, with_rules
from sim.scenario.model.scenario import Adventure, Scenario, Subject, scenarios_in
from sim.scenario.resolve.party_scope import drawn_on
from sim.scenario.resolve.resolver import Resolver

Used = set[tuple[str, str]]
"""Definitions, by section and folded name."""


def _brought_in(before: Scenario, after: Scenario) -> Used:
    """If a change fields or hands out something new, all that the changed fight draws on."""
    if all(getattr(after, section).keys() <= getattr(before, section).keys() for section in SECTIONS):
        return set()
    return drawn_on(Resolver(draft_of(after)), list(after.combatants))


def _as_written(scenario: Scenario, more: Used) -> dict[str, Any]:
    """With what it takes from the library too, which may be retuned."""
    resolver = Resolver(draft := draft_of(scenario))
    used = more | drawn_on(resolver, [*scenario.combatants, *draft.definitions["combatants"]])
    for section, own in draft.definitions.items():
        used.update((section, fold(each.name)) for key in own for each in resolver.lineage(section, key))
    written = {
        section: {each.name: each.body for key, each in found.items() if (section, key) in used}
        for section, found in resolver.definitions.items()
    }
    return (
        document_of(scenario) | draft.include | {key: to_jsonable_python(each) for key, each in written.items() if each}
    )


def _agrees(change: Callable[[Subject, Any], Subject], resolved: Subject, how: Any, changed: Subject) -> bool:
    try:
        return change(resolved, how) == changed
    except BadInput:
        return False


def document_to_edit(
    subject: Subject, tried: Iterable[tuple[Edits, Subject]], ruled: Iterable[tuple[RuleSource, Subject]] = ()
) -> dict[str, Any]:
    """`tried` holds edits and what they made of the subject, and `ruled` the same for house rules.

    Resolving drops `extends`, and definitions that nobody carries. If a change needs those, they are kept as written.
    """
    document, fights = document_of(subject), scenarios_in(subject)
    resolved, is_enough = load_document(document), True
    brought: list[Used] = [set() for _ in fights]
    for change, (how, changed) in chain(zip(repeat(edit), tried), zip(repeat(with_rules), ruled)):
        for used, before, after in zip(brought, fights, scenarios_in(changed), strict=True):
            used.update(_brought_in(before, after))
        is_enough = is_enough and not any(brought) and _agrees(change, resolved, how, changed)
    if is_enough:
        return document
    written = list(map(_as_written, fights, brought))
    if not isinstance(subject, Adventure):
        return written[0]
    pairs = zip(document["encounters"], written, strict=True)
    return document | {"encounters": [encounter | {"scenario": each} for encounter, each in pairs]}
