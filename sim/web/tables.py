"""Changing the mappings of a text's tree, whose keys may be spelled in any way."""

from typing import Any

from sim.scenario.syntax.tree import key_in


def put(table: dict[str, Any], path: list[str], value: Any) -> None:
    """Keys keep the spelling that the text gives them."""
    key = key_in(table, path[0]) or path[0]
    if path[1:]:
        table[key] = table[key] if isinstance(table.get(key), dict) else {}
        put(table[key], path[1:], value)
    else:
        table[key] = value


def drop(table: Any, path: list[str]) -> None:
    """And whatever mapping that leaves empty."""
    if isinstance(table, dict) and (key := key_in(table, path[0])):
        if path[1:]:
            drop(table[key], path[1:])
        if not (path[1:] and table[key]):
            del table[key]


def with_keys(item: dict[str, Any], keys: dict[str, Any]) -> dict[str, Any]:
    """A copy. None takes a key away."""
    item = dict(item)
    for key, value in keys.items():
        drop(item, [key]) if value is None else put(item, [key], value)
    return item


def ending_in_mapping(rules: Any) -> Any:
    """A `rules:` value that says the same, and is or ends in a mapping, which has the last word."""
    if isinstance(rules, list):
        return rules if rules and isinstance(rules[-1], dict) else [*rules, {}]
    return rules if isinstance(rules, dict) else {"extends": rules} if rules else {}
