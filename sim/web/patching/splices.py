"""The next small change that brings a text nearer to what is wanted."""

from typing import Any, NamedTuple

import yaml

from sim.names import fold
from sim.scenario.syntax.tree import get, key_in
from sim.web.patching.layout import REMOVED, Layout, Node
from sim.web.patching.matching import Matcher
from sim.web.patching.values import after_key, as_lines, flow


class Splice(NamedTuple):
    start: int
    end: int
    text: str
    carries: bool = False  # the comments that it covers are in its text


def _shifted(lines: str, by: int) -> str:
    """Each line after the first."""
    first, *rest = lines.split("\n")
    moved = (" " * by + line if by > 0 else line[min(-by, len(line) - len(line.lstrip())) :] for line in rest)
    return "\n".join([first, *(line if line.strip() else "" for line in moved)])


class Splicer(Layout):
    def __init__(self, text: str, matcher: Matcher) -> None:
        super().__init__(text)
        self.matcher = matcher

    def mended(self, have: Any, want: Any) -> str | None:
        if (splice := self.inside(self.root, have, want)) is None:
            return None
        text = self.text
        for alias in reversed(self.aliases):  # those whose anchor is about to go, or to move
            is_covered = alias.target and splice.start <= alias.target.start < splice.end
            if is_covered and (splice.carries or alias.start >= splice.end):
                text = text[: alias.start] + flow(alias.data) + text[alias.end :]
        if text != self.text:
            return text
        line = self.line_start(splice.start)
        left = "" if splice.carries else self.left_of(splice.start, splice.end)
        return text[:line] + left + text[line : splice.start] + splice.text + text[splice.end :]

    def left_of(self, start: int, end: int) -> str:
        """The lines with comments in what is taken out, as comments: none is lost, and none passes to a neighbour."""
        lines = ""
        for at, _ in self.comments(start, end):
            line = self.text[self.line_start(at) : self.line_end(at)]
            lines += (line if self.starts_line(at) else self.as_removed(line)) + "\n"
        return lines

    @staticmethod
    def as_removed(line: str) -> str:
        return line[: len(line) - len(line.lstrip())] + REMOVED + line.lstrip().removeprefix("- ")

    def inside(self, node: Node, have: Any, want: Any) -> Splice | None:
        """A change within a collection, or None if it has to be written anew."""
        if not (node.children and want and type(have) is type(want)):
            return None
        return self.in_list(node, have, want) if isinstance(want, list) else self.in_mapping(node, have, want)

    def in_list(self, node: Node, have: list[Any], want: list[Any]) -> Splice | None:
        pairs = self.matcher.pairs(have, want)
        if (new := next((at for at in range(len(want)) if at not in pairs), None)) is not None:
            until = min((at for at in pairs if at > new), default=len(want))
            return self.added(node, want[new:until], pairs.get(until))
        if gone := set(range(len(have))) - set(pairs.values()):
            return self.removed(node, max(gone))
        if (to := next((at for at in range(len(want)) if pairs[at] != at), None)) is not None:
            return self.moved(node, pairs[to], to)
        at = next(at for at in range(len(want)) if have[at] != want[at])
        item = node.children[at]
        return self.inside(item, have[at], want[at]) or Splice(item.start, item.end, flow(want[at]))

    def in_mapping(self, node: Node, have: dict[str, Any], want: dict[str, Any]) -> Splice | None:
        own = {fold(key.word): at for at, (key, _) in enumerate(node.pairs)}
        if (names := self.matcher.renamed(have, want)) and fold(names[0]) in own:
            key, _ = node.pairs[own[fold(names[0])]]
            return Splice(key.start, key.end, flow(names[1]))
        changed = [key for key in want if key_in(have, key) is None or get(have, key) != want[key]]
        if new := {key: want[key] for key in changed if fold(key) not in own}:
            return self.added(node, new) if node.is_block or self.text[node.end - 1] == "}" else None
        for name in changed:
            key, value = node.pairs[own[fold(name)]]
            old = get(have, name)
            if node.is_block and not value.is_block and value.children and self.comments(value.start, value.end):
                return self.unfolded(key, value)
            return self.inside(value, old, want[name]) or self.replaced(node, key, value, old, want[name])
        gone = next(fold(key) for key in have if key_in(want, key) is None)
        return self.removed(node, own[gone]) if gone in own else None

    def added(self, node: Node, items: dict[str, Any] | list[Any], before: int | None = None) -> Splice | None:
        start, end = self.spans(node)[-1 if before is None else before]
        if not node.is_block:
            written = flow(items)[1:-1]
            return Splice(end, end, f", {written}") if before is None else Splice(start, start, f"{written}, ")
        lines = as_lines(items, self.column(start))
        if before is None:
            return Splice(self.line_end(end), self.line_end(end), lines)
        return Splice(self.heading(start), self.heading(start), f"{lines[1:]}\n") if self.starts_line(start) else None

    def removed(self, node: Node, at: int) -> Splice:
        spans = self.spans(node)
        start, end = spans[at]
        if node.is_block and self.starts_line(start):
            line, until = self.line_start(start), self.line_end(start)
            is_headed = self.heading(start) < line and not self.comments(line, until)
            first = f"{self.as_removed(self.text[line:until])}\n" * is_headed
            return Splice(line, self.line_end(end) + 1, first + self.left_of(line, self.line_end(end)), carries=True)
        return Splice(start, spans[at + 1][0], "") if at + 1 < len(spans) else Splice(spans[at - 1][1], end, "")

    def moved(self, node: Node, at: int, to: int) -> Splice | None:
        """Up the list."""
        spans = self.spans(node)
        if not (node.is_block and self.starts_line(spans[to][0])):
            return None
        top, start, end = self.heading(spans[to][0]), self.heading(spans[at][0]), self.line_end(spans[at][1])
        return Splice(top, end, f"{self.text[start:end]}\n{self.text[top : start - 1]}", carries=True)

    def unfolded(self, key: Node, value: Node) -> Splice:
        """Brackets with comments in them become a line for each item, so that items can come and go."""
        spans, margin = self.spans(value), "\n" + " " * (self.column(key.start) + 2)
        dash = "- " * isinstance(value.event, yaml.SequenceStartEvent)
        written = ":"
        for (_, after), item in zip([(0, key.end), *spans], [*spans, None], strict=True):
            for at, comment in self.comments(after, item[0] if item else value.end):
                written += (margin if self.starts_line(at) else "  ") + comment
            written += margin + dash + _shifted(self.text[item[0] : item[1]], len(margin)) if item else ""
        return Splice(key.end, value.end, written, carries=True)

    def replaced(self, parent: Node, key: Node, value: Node, have: Any, want: Any) -> Splice:
        if not parent.is_block:
            is_empty = value.start == value.end
            return (
                Splice(key.end, value.end, f": {flow(want)}")
                if is_empty
                else Splice(value.start, value.end, flow(want))
            )
        end, key_line = self.line_end(value.end), self.line_end(key.end)
        if value.is_block and self.comments(key_line, end) and (splice := self.nested_anew(key, value, have, want)):
            return splice
        after = after_key(want, self.column(key.start))
        if value.end <= key_line and value.start < value.end and not after.startswith("\n"):
            return Splice(value.start, value.end, flow(want))
        remark = self.text[len(self.code[:key_line].rstrip()) : key_line]
        first, newline, rest = after.partition("\n")
        left = "\n" + self.left_of(key_line, end)
        return Splice(key.end, end, f":{first}{remark}{left[:-1]}{newline}{rest}", carries=True)

    def nested_anew(self, key: Node, value: Node, have: Any, want: Any) -> Splice | None:
        """The same lines a level deeper or shallower, as when a list of members becomes a side with `members:`."""
        start, end, first = self.line_end(key.end), self.line_end(value.end), self.spans(value)[0][0]
        indent = self.column(key.start) + 2
        if (under := self.matcher.within(want, have)) is not None:
            opening = "-" if isinstance(under, int) else f"{flow(under)}:"
            lines = _shifted(self.text[start:end], indent + 2 - self.column(first))
            return Splice(start, end, f"\n{' ' * indent}{opening}{lines}", carries=True)
        if not isinstance(kept := self.matcher.within(have, want), str):
            return None
        if len(have) > 1:
            return self.inside(value, have, {kept: have[kept]})
        inner = value.children[-1]
        if not inner.is_block:
            return None
        remark = "".join(f"\n{' ' * indent}{each}" for _, each in self.comments(start, self.line_end(first)))
        lines = _shifted(self.text[self.line_end(first) : end], indent - self.column(self.spans(inner)[0][0]))
        return Splice(start, end, remark + lines, carries=True)
