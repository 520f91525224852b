"""Values as a file has them, and as they are written into one."""

from typing import Any

from sim.names import printable
from sim.scenario.syntax.parser import parse
from sim.scenario.syntax.writer import WIDTH, on_one_line


def as_text(value: Any) -> Any:
    """A copy in which every scalar is text, as the loader would read it."""
    if isinstance(value, dict):
        return {printable(str(key)): as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_text(item) for item in value]
    return None if value is None else str(value).lower() if isinstance(value, bool) else printable(str(value))


def flow(value: Any) -> str:
    return on_one_line(as_text(value), as_typed=True)


def as_lines(value: dict[str, Any] | list[Any], indent: int) -> str:
    """A line or more for each item, each after a line break."""
    margin = "\n" + " " * indent
    if isinstance(value, dict):
        return "".join(f"{margin}{flow(key)}:{after_key(item, indent)}" for key, item in value.items())
    return "".join(f"{margin}- {flow(item)}" for item in value)


def after_key(value: Any, indent: int) -> str:
    if value and isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        if any(isinstance(item, dict | list) for item in items) or indent + len(flow(value)) > WIDTH:
            return as_lines(value, indent + 2)
    return f" {flow(value)}"


def read(text: str) -> Any:
    return as_text(parse(text.encode(errors="replace"), "the text", []))
