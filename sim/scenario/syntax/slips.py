"""Slips in the YAML itself: the line where each starts, and its fix.

A parser stops where it can go no further, which is often some lines after the slip.
"""

import re
from typing import Any

import yaml

from sim.errors import Place, Problem, quote

_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as YAML counts them
_HASH = re.compile(r":? (#[^\s#].*)")  # a comment that is meant as one has a space after the #
_UNSPACED = re.compile(r"(^|\s)(-[^\W\d]|-[{\[]|\w+:[^\s/])")
ITEM_KEYS = ("use", "do", "rolls", "when", "enemies")  # only an item of a list has these
_ITEM = re.compile(rf"\s*(\{{|({'|'.join(ITEM_KEYS)}|name): )", re.IGNORECASE)
_UNCLOSED = "the quote that opens here is never closed; add a {} where the text ends"
DASH_FIX = "put a dash and a space before each item of the list"


def hash_fix(text: str) -> str:
    return f"a # after a space starts a comment, so put quotes around text that has one, as in {quote(text)}"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _code(line: str) -> str:
    return re.split(r"(?:^|\s)#", line, maxsplit=1)[0].strip()


class Lines:
    """A file's text, by the parser's line numbers, which count from 0."""

    def __init__(self, text: str, file: str) -> None:
        self.lines = [*_LINE_BREAK.split(text), ""]
        self.file = file

    def cut_after(self, scalar: Any) -> str:
        """What a # may have cut off the end of this unquoted text."""
        found = _HASH.match(self.lines[scalar.end_mark.line], scalar.end_mark.column)
        return found[1].strip() if found else ""

    def is_first(self, mark: Any) -> bool:
        return mark.column < 200 and not self.lines[mark.line][: mark.column].strip()

    def start_of(self, at: int) -> Place:
        return Place(self.file, at + 1, _indent(self.lines[at]) + 1)

    def sibling(self, at: int, step: int) -> int | None:
        """The nearest line above or below that is indented as this one is, within the same block."""
        for other in range(at + step, len(self.lines) if step > 0 else -1, step):
            if _code(line := self.lines[other]) and _indent(line) <= _indent(self.lines[at]):
                return other if _indent(line) == _indent(self.lines[at]) else None
        return None

    def is_among_items(self, at: int) -> bool:
        near = next((each for step in (-1, 1) if (each := self.sibling(at, step)) is not None), None)
        return near is not None and self.lines[near].lstrip().startswith("- ")

    def problem(self, error: yaml.MarkedYAMLError, last: Any) -> Problem:
        """`last` is the last scalar that was read."""
        stop: Any = error.problem_mark
        start: Any = error.context_mark or stop
        fault, context, line = str(error.problem), str(error.context), self.lines[stop.line]
        runs_on = last is not None and last.start_mark.line < last.end_mark.line == stop.line
        if "quoted scalar" in context and "escape" not in fault:
            return self.unclosed(start)
        if runs_on and last.style in ("'", '"'):  # a later quote closed it
            return self.unclosed(last.start_mark)
        if "simple key" in context:
            return self.unmarked(start.line)
        if last is not None and not last.style and "flow" not in context:
            at, before = last.start_mark.line, self.lines[last.start_mark.line][: last.start_mark.column]
            is_alone = at < stop.line and _code(self.lines[at]) == last.value and "block" in context
            if is_alone or (runs_on and not before.strip(" -")):
                return self.unmarked(at)
        if last is not None and self.has_cut(last.start_mark.line):
            return self.hashed(last.start_mark.line)
        if "\t" in line:
            fix = "indent with spaces, not tabs"
        elif "```" in line:
            fix = "remove the ``` lines that were pasted with it"
        elif _UNSPACED.search(line):
            fix = "put a space after each - that starts an item, and after each colon"
        elif "flow" in context:
            if self.has_cut(start.line):
                return self.hashed(start.line)
            fix = f"check the commas and the closing bracket of what starts on line {start.line + 1}"
        elif (undashed := self.undashed(stop, fault)) is not None:
            return self.no_dash(undashed)
        else:
            fix = 'check the indentation, and put quotes around text that has ": " in it'
        return Problem(f"not valid YAML ({fault}); {fix}", Place(self.file, stop.line + 1, stop.column + 1))

    def undashed(self, stop: Any, fault: str) -> int | None:
        """The first line of a list that the parser could not take for an item."""
        line = self.lines[stop.line]
        if stop.column != _indent(line):
            return None
        first: int = stop.line
        while (above := self.sibling(first, -1)) is not None:
            first = above
        if first < stop.line and _ITEM.match(self.lines[first]) and line.lstrip().startswith(("- ", "{")):
            return first
        is_item = _ITEM.match(line) or re.fullmatch(r"[^-:][^:]*", _code(line))
        return stop.line if is_item and "'-'" in fault else None

    def unmarked(self, at: int) -> Problem:
        """A line that is neither a key nor an item."""
        line = self.lines[at]
        code = _code(line).removeprefix("- ")
        if code[:1] in ("'", '"') and code.count(code[0]) % 2 and not self.has_cut(at):
            return Problem(_UNCLOSED.format(code[0]), self.start_of(at))
        if self.has_cut(at):
            return self.hashed(at)
        if "```" in code:
            message = "not valid YAML; remove the ``` lines that were pasted with it"
        elif code.startswith(("//", "/*", ";")):
            message = "not valid YAML; start a comment with #"
        elif _UNSPACED.match(code):
            message = "not valid YAML; put a space after each - that starts an item, and after each colon"
        elif code.startswith("{") or (self.is_among_items(at) and not line.lstrip().startswith("- ")):
            return self.no_dash(at)
        else:
            message = f"{quote(code)} has no colon after its key; write it as `key: value`"
        return Problem(message, self.start_of(at))

    def has_cut(self, at: int) -> bool:
        """Whether a # hides the colon of this line's key, or the bracket that would close it."""
        line = self.lines[at]
        code, hidden = _code(line), found[1] if (found := _HASH.search(line)) else ""
        is_open = sum(map(code.count, "[{")) > sum(map(code.count, "]}"))
        return bool(re.search(r"[\]}]", hidden) if is_open else ":" not in code and re.search(":( |$)", hidden))

    def hashed(self, at: int) -> Problem:
        found = re.search(r"([^\s:,\[{-][^:,\[{]*? )(#[^\s#][^:,\]}]*)", self.lines[at][:2000])
        place = Place(self.file, at + 1, found.start(2) + 1) if found else self.start_of(at)
        return Problem(f"the rest of this line is lost: {hash_fix(found[0].strip() if found else 'Guard #1')}", place)

    def no_dash(self, at: int) -> Problem:
        return Problem(f"{quote(_code(self.lines[at]))} has no dash; {DASH_FIX}", self.start_of(at))

    def unclosed(self, mark: Any) -> Problem:
        sign = self.lines[mark.line][mark.column : mark.column + 1]
        return Problem(_UNCLOSED.format(sign), Place(self.file, mark.line + 1, mark.column + 1))
