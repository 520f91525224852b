"""Where each value and each comment of a text was written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

REMOVED = "# removed: "  # before what is left of an item that had a comment

_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _blanked(between_values: str) -> str:
    return re.sub("#.*", lambda comment: " " * len(comment[0]), between_values)


@dataclass
class Node:
    event: Any
    start: int
    end: int
    children: list[Node] = field(default_factory=list)
    target: Node | None = None  # of an alias

    @property
    def is_block(self) -> bool:
        return isinstance(self.event, yaml.CollectionStartEvent) and not self.event.flow_style

    @property
    def pairs(self) -> list[tuple[Node, Node]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @property
    def word(self) -> str:
        """Of a key. A list or a mapping has none."""
        event = (self.target or self).event
        return str(event.value) if isinstance(event, yaml.ScalarEvent) else ""

    @property
    def data(self) -> Any:
        """With aliases written out, so a collection's is only for a text that `read` has found within the limits."""
        if self.target:
            return self.target.data
        if isinstance(self.event, yaml.ScalarEvent):
            return None if not self.event.style and self.event.value.lower() in ("", "~", "null") else self.event.value
        if isinstance(self.event, yaml.SequenceStartEvent):
            return [child.data for child in self.children]
        return {key.word: value.data for key, value in self.pairs}


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *(match.end() for match in _BREAK.finditer(text)), len(text)]
        self.anchors: dict[str, Node] = {}
        self.aliases: list[Node] = []
        self.scalars: list[Node] = []
        events: Iterator[Any] = iter(yaml.parse(text, _Loader))
        self.root = self.node(next(event for event in events if isinstance(event, yaml.NodeEvent)), events)
        self.code = self._without_comments()

    def _without_comments(self) -> str:
        """The text with spaces in their place, so that every offset holds in both."""
        parts, at = [], 0
        for each in self.scalars:
            start = self.line_end(each.start) if each.event.style in ("|", ">") else each.start
            parts += [_blanked(self.text[at:start]), self.text[start : each.end]]
            at = max(start, each.end)
        return "".join(parts) + _blanked(self.text[at:])

    def offset(self, mark: Any) -> int:
        return int(self.line_starts[mark.line] + mark.column)

    def node(self, event: Any, events: Iterator[Any]) -> Node:
        node = Node(event, self.offset(event.start_mark), self.offset(event.end_mark))
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                node.children.append(self.node(inner, events))
            node.end = node.children[-1].end if node.is_block else self.offset(inner.end_mark)
        else:  # a `|` or `>` text takes in the line breaks after it
            node.end = node.start + len(self.text[node.start : node.end].rstrip())
        if isinstance(event, yaml.ScalarEvent):
            self.scalars.append(node)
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

    def spans(self, node: Node) -> list[tuple[int, int]]:
        """Each item of a collection, with its key or its dash."""
        if isinstance(node.event, yaml.MappingStartEvent):
            return [(key.start, value.end) for key, value in node.pairs]
        if not node.is_block:
            return [(item.start, item.end) for item in node.children]
        return [(self.code.rfind("-", 0, item.start), item.end) for item in node.children]

    def column(self, at: int) -> int:
        return at - self.line_start(at)

    def starts_line(self, at: int) -> bool:
        return not self.text[self.line_start(at) : at].strip()

    def comments(self, start: int, end: int) -> list[tuple[int, str]]:
        """Those that start between these offsets, each with its own."""
        found = (start + each.start() for each in re.finditer("#", self.text[start:end]))
        firsts = {self.line_end(at): at for at in reversed(list(found)) if self.code[at] == " "}
        return sorted((at, self.text[at:until]) for until, at in firsts.items())

    def heading(self, at: int) -> int:
        """Where the comments right above the item at `at` start. Those at the very top are about the whole file."""
        start = self.line_start(at)
        while start:
            above = self.line_start(start - 1)
            line = self.text[above:start].strip()
            if not line or line.startswith(REMOVED) or self.code[above:start].strip():
                return start
            start = above
        return self.line_start(at)
