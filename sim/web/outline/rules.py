"""House rules, as the form shows them."""

from contextlib import suppress
from functools import cache
from typing import Any

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.bundle import rule_sets
from sim.scenario.load import draft_of
from sim.scenario.model.house_rules import GRAMMAR, Rules, other_readings
from sim.scenario.syntax.tree import as_list, get
from sim.web.catalog import own_file
from sim.web.documents import Document
from sim.web.editing.rules import is_on, sets_in
from sim.web.patching import flow, read


def _leaves(values: dict[str, Any], within: str = "") -> dict[str, str]:
    """Each value as it would be typed, by its path."""
    found: dict[str, str] = {}
    for key, value in values.items():
        found |= _leaves(value, f"{within}{key}.") if isinstance(value, dict) else {within + key: flow(value)}
    return found


@cache
def switches() -> list[dict[str, Any]]:
    """Each switch of `rules:`, with the kind of control that it takes. One fight has no use for `recovery`."""
    schema, found = Rules.model_json_schema()["properties"], []
    for key, default in Rules().model_dump(exclude={*GRAMMAR, "recovery"}).items():
        about = schema[key]
        control = "toggle" if isinstance(default, bool) else "choice" if "enum" in about else "text"
        found.append(
            {
                "key": key,
                "description": Rules.model_fields[key].description,
                "control": "number" if type(default) is int else control,
                "defaults": _leaves({key: default}),
                "choices": about.get("enum", []),
                "low": about.get("minimum"),
                "high": about.get("maximum"),
                "is_ruling": key in other_readings(),
            }
        )
    return found


def rules_in_force(document: Document) -> dict[str, Any]:
    files, scenario, written = document.files, document.scenario, get(read(document.text), "rules")
    named = set(map(fold, sets_in(written)))
    on = [name for name in rule_sets() if fold(name) in named]
    for name in files:
        with suppress(BadInput):  # the list of files says what is wrong with it
            own = own_file(files, name)
            on += [name] * (own.kind == "rules" and is_on(own.draft.rules, draft_of(scenario).rules))
    values = scenario.rules.model_dump(exclude=set(GRAMMAR))
    return {
        "values": _leaves(values),
        "own": [fold(key) for item in as_list(written) if isinstance(item, dict) for key in item],
        "sets": on,
    }


def house_rules(document: Document) -> dict[str, Any]:
    """A file of house rules."""
    return {"name": document.reading.title, "description": document.reading.description}
