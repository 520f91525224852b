"""The names of the user's files, and the places where one file names another."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath

import yaml

from sim.names import fold, unaccented
from sim.scenario.files.sources import file_name
from sim.web.patching import flow
from sim.web.patching.layout import Layout, Node

NAMING_KEYS = {"include", "extends", "party", "rules", "encounters", "scenario"}
LONGEST_STEM = 60


def free_name(name: str, taken: Iterable[str]) -> str:
    path, used, number = PurePosixPath(name), set(map(fold, taken)), 1
    while fold(name) in used:
        name = f"{path.stem}-{(number := number + 1)}{path.suffix}"
    return name


def name_for(title: str) -> str:
    """One that any system takes, and that a shell needs no quotes for."""
    stem = "-".join(re.findall(r"[^\W_]+", unaccented(title).replace("'", "")))[:LONGEST_STEM] or "untitled"
    return f"{stem}-1.yaml" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else f"{stem}.yaml"


def _mentions(node: Node, key: str = "") -> Iterator[Node]:
    if isinstance(node.event, yaml.MappingStartEvent):
        for name, value in node.pairs:
            yield from _mentions(value, fold(name.word))
    elif isinstance(node.event, yaml.SequenceStartEvent):
        for item in node.children:
            yield from _mentions(item, key)
    elif key in NAMING_KEYS and isinstance(node.event, yaml.ScalarEvent) and node.data:
        yield node


def _found_in(text: str) -> list[Node] | None:
    try:
        return list(_mentions(Layout(text).root))
    except (yaml.YAMLError, StopIteration, KeyError, RecursionError):  # it is no YAML, and its own errors say so
        return None


def is_said(name: str, text: str) -> bool:
    """Anywhere in it. Of a text that is no YAML, nothing more can be known."""
    words = "[ _-]".join(map(re.escape, fold(name).split("_")))
    found = re.finditer(rf"{words}(?![\w-])", text := text.casefold())
    return any(not re.match(r"[\w-]", text[each.start() - 1 : each.start()]) for each in found)


def named_in(text: str, names: Iterable[str]) -> list[str]:
    """Which of these files a text names itself, even if it has errors."""
    if (nodes := _found_in(text)) is None:
        return [name for name in names if is_said(name, text)]
    said = {fold(file_name(part)) for node in nodes for part in (node.data, *node.data.split("+"))}
    return [name for name in names if fold(name) in said]


def following(text: str, new_name: Callable[[str], str | None]) -> str:
    """With each file that it names called by its `new_name`, if it has one."""
    for node in reversed(_found_in(text) or []):
        parts = [new_name(part.strip()) or part for part in node.data.split("+")]
        if (name := new_name(node.data) or "+".join(parts)) != node.data:
            anchor = f"&{node.event.anchor} " if node.event.anchor else ""
            text = text[: node.start] + anchor + flow(name) + text[node.end :]
    return text
