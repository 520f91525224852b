"""The scenario that a result keeps, such that making the study's edits to it gives the same fights again."""

from collections.abc import Callable, Iterable
from typing import Any

from pydantic_core import to_jsonable_python

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.edit.paths import Edits, edit
from sim.scenario.load import RuleSource, document_of, draft_of, load_document, with_rules
from sim.scenario.model.scenario import Adventure, Scenario, Subject
from sim.scenario.resolve.party_scope import drawn_on
from sim.scenario.resolve.resolver import Resolver


def _as_written(scenario: Scenario) -> dict[str, Any]:
    """With what it takes from the library too, which may be retuned."""
    resolver = Resolver(draft := draft_of(scenario))
    used = drawn_on(resolver, [*scenario.combatants, *draft.definitions["combatants"]])
    for section, own in draft.definitions.items():
        used.update((section, fold(each.name)) for key in own for each in resolver.lineage(section, key))
    written = {
        section: {each.name: each.body for key, each in found.items() if (section, key) in used}
        for section, found in resolver.definitions.items()
    }
    return (
        document_of(scenario) | draft.include | {key: to_jsonable_python(each) for key, each in written.items() if each}
    )


def _agree(change: Callable[[Subject, Any], Subject], resolved: Subject, tried: Iterable[tuple[Any, Subject]]) -> bool:
    try:
        return all(change(resolved, how) == changed for how, changed in tried)
    except BadInput:
        return False


def document_to_edit(
    subject: Subject, tried: Iterable[tuple[Edits, Subject]], ruled: Iterable[tuple[RuleSource, Subject]] = ()
) -> dict[str, Any]:
    """`tried` holds edits and what they made of the subject, and `ruled` the same for house rules.

    Resolving drops `extends`, and definitions that nobody carries. If a change needs those, they are kept as written.
    """
    document = document_of(subject)
    resolved = load_document(document)
    if _agree(edit, resolved, tried) and _agree(with_rules, resolved, ruled):
        return document
    if not isinstance(subject, Adventure):
        return _as_written(subject)
    fights = zip(document["encounters"], subject.scenarios, strict=True)
    return document | {"encounters": [encounter | {"scenario": _as_written(each)} for encounter, each in fights]}
