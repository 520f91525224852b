"""Changing YAML text in place, so that its comments and layout survive.

`rewrite` mends the first difference between what the text says and what is wanted, and reads the
text again, until none is left. So what it returns is known to say what was meant.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from sim.errors import BadInput
from sim.names import fold, printable
from sim.scenario.syntax.parser import parse
from sim.scenario.syntax.tree import get, key_in
from sim.scenario.syntax.writer import WIDTH, on_one_line

MOST_SPLICES = 500

_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def as_text(value: Any) -> Any:
    """A copy in which every scalar is text, as the loader would read it."""
    if isinstance(value, dict):
        return {printable(str(key)): as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_text(item) for item in value]
    return None if value is None else str(value).lower() if isinstance(value, bool) else printable(str(value))


def flow(value: Any) -> str:
    return on_one_line(as_text(value), as_typed=True)


def _lines(value: dict[str, Any] | list[Any], indent: int) -> str:
    """A line or more for each item, each after a line break."""
    margin = "\n" + " " * indent
    if isinstance(value, dict):
        return "".join(f"{margin}{flow(key)}:{_after_key(item, indent)}" for key, item in value.items())
    return "".join(f"{margin}- {flow(item)}" for item in value)


def _after_key(value: Any, indent: int) -> str:
    if value and isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        if any(isinstance(item, dict | list) for item in items) or indent + len(flow(value)) > WIDTH:
            return _lines(value, indent + 2)
    return f" {flow(value)}"


@dataclass
class _Node:
    event: Any
    start: int
    end: int
    children: list[_Node] = field(default_factory=list)
    target: _Node | None = None  # of an alias

    @property
    def is_block(self) -> bool:
        return isinstance(self.event, yaml.CollectionStartEvent) and not self.event.flow_style

    @property
    def pairs(self) -> list[tuple[_Node, _Node]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @property
    def data(self) -> Any:
        if self.target:
            return self.target.data
        if isinstance(self.event, yaml.ScalarEvent):
            return None if not self.event.style and self.event.value.lower() in ("", "~", "null") else self.event.value
        if isinstance(self.event, yaml.SequenceStartEvent):
            return [child.data for child in self.children]
        return {key.data: value.data for key, value in self.pairs}


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class _Layout:
    """Where each value of a text was written."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *(match.end() for match in _BREAK.finditer(text)), len(text)]
        self.anchors: dict[str, _Node] = {}
        self.aliases: list[_Node] = []
        events: Iterator[Any] = iter(yaml.parse(text, _Loader))
        self.root = self.node(next(event for event in events if isinstance(event, yaml.NodeEvent)), events)

    def offset(self, mark: Any) -> int:
        return int(self.line_starts[mark.line] + mark.column)

    def node(self, event: Any, events: Iterator[Any]) -> _Node:
        node = _Node(event, self.offset(event.start_mark), self.offset(event.end_mark))
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                node.children.append(self.node(inner, events))
            node.end = node.children[-1].end if node.is_block else self.offset(inner.end_mark)
        else:  # a `|` or `>` text takes in the line breaks after it
            node.end = node.start + len(self.text[node.start : node.end].rstrip())
        if isinstance(event, yaml.AliasEvent):
            node.target = self.anchors[str(event.anchor)]
            self.aliases.append(node)
        elif event.anchor:
            self.anchors[event.anchor] = node
        return node

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        return found if (found := self.text.find("\n", at)) >= 0 else len(self.text)

    def spans(self, node: _Node) -> list[tuple[int, int]]:
        """Each item of a collection, with its key or its dash."""
        if isinstance(node.event, yaml.MappingStartEvent):
            return [(key.start, value.end) for key, value in node.pairs]
        if not node.is_block:
            return [(item.start, item.end) for item in node.children]
        return [(self.text.rfind("-", 0, item.start), item.end) for item in node.children]

    def added(self, node: _Node, items: dict[str, Any] | list[Any]) -> _Splice:
        start, end = self.spans(node)[-1]
        if not node.is_block:
            return _Splice(end, end, f", {flow(items)[1:-1]}")
        return _Splice(self.line_end(end), self.line_end(end), _lines(items, start - self.line_start(start)))

    def removed(self, node: _Node, at: int) -> _Splice:
        spans = self.spans(node)
        start, end = spans[at]
        if node.is_block and not self.text[self.line_start(start) : start].strip():
            return _Splice(self.line_start(start), self.line_end(end) + 1, "")
        return _Splice(start, spans[at + 1][0], "") if at + 1 < len(spans) else _Splice(spans[at - 1][1], end, "")

    def inside(self, node: _Node, have: Any, want: Any) -> _Splice | None:
        """A change within a collection, or None if it has to be written anew."""
        if not (node.children and want and type(have) is type(want)):
            return None
        if isinstance(want, list):
            at = next((at for at, (old, new) in enumerate(zip(have, want, strict=False)) if old != new), None)
            if len(have) > len(want):
                return self.removed(node, len(want) if at is None else at)
            if at is None:
                return self.added(node, want[len(have) :])
            item = node.children[at]
            return self.inside(item, have[at], want[at]) or _Splice(item.start, item.end, flow(want[at]))
        own = {fold(key.data): at for at, (key, _) in enumerate(node.pairs)}
        changed = [key for key in want if key_in(have, key) is None or get(have, key) != want[key]]
        if new := {key: want[key] for key in changed if fold(key) not in own}:
            return self.added(node, new) if node.is_block or self.text[node.end - 1] == "}" else None
        for name in changed:
            key, value = node.pairs[own[fold(name)]]
            return self.inside(value, get(have, name), want[name]) or self.replaced(node, key, value, want[name])
        gone = next(fold(key) for key in have if key_in(want, key) is None)
        return self.removed(node, own[gone]) if gone in own else None

    def replaced(self, parent: _Node, key: _Node, value: _Node, want: Any) -> _Splice:
        after = _after_key(want, key.start - self.line_start(key.start)) if parent.is_block else f" {flow(want)}"
        if value.is_block or value.start == value.end or after.startswith("\n"):
            return _Splice(key.end, value.end, f":{after}")
        return _Splice(value.start, value.end, flow(want))

    def mended(self, have: Any, want: Any) -> str:
        splice = self.inside(self.root, have, want)
        if splice is None:
            raise _cannot()
        text = self.text
        for alias in reversed(self.aliases):  # those whose anchor is about to go
            if alias.start >= splice.end and alias.target and splice.start <= alias.target.start < splice.end:
                text = text[: alias.start] + flow(alias.data) + text[alias.end :]
        return text[: splice.start] + splice.text + text[splice.end :]


def _cannot() -> BadInput:
    return BadInput("the form cannot make this change to YAML that is laid out like this; make it in the YAML tab")


def _spelled_like(want: Any, have: Any) -> Any:
    """With each key spelled as the text spells it."""
    if isinstance(want, dict) and isinstance(have, dict):
        spellings = {fold(key): key for key in have}
        want = {spellings.get(fold(key), key): item for key, item in want.items()}
        return {key: _spelled_like(item, have.get(key)) for key, item in want.items()}
    if isinstance(want, list) and isinstance(have, list) and len(want) == len(have):
        return list(map(_spelled_like, want, have))
    return want


def read(text: str) -> Any:
    return as_text(parse(text.encode(errors="replace"), "the text", []))


def rewrite(text: str, wanted: dict[str, Any]) -> str:
    """`text`, changed as little as it takes for it to say `wanted`."""
    have, wanted = read(text), as_text(wanted)
    for _ in range(MOST_SPLICES):
        if have == (want := _spelled_like(wanted, have)):
            return text
        text = _Layout(text).mended(have, want)
        try:
            have = read(text)
        except BadInput:
            break
    raise _cannot()
