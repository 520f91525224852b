"""From the bytes of a YAML or JSON file to a tree.

Scalars stay text, for the models to read. YAML's own guesses would take `no` for false, `010` for 8
and `1:30` for 90.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from sim.errors import BadInput, Place, Problem, quote
from sim.names import fold, printable
from sim.scenario.syntax.big_records import is_record, without_figures
from sim.scenario.syntax.slips import DASH_FIX, ITEM_KEYS, Lines
from sim.scenario.syntax.tree import Items, Table, Text, as_list, place_of, text_at

LARGEST_FILE = 2_000_000  # bytes
DEEPEST = 40
MOST_VALUES = 200_000  # with aliases written out

_TOO_DEEP = f"nested more than {DEEPEST} levels deep, which is the limit"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_SURROGATES = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)


class _Builder:
    def __init__(self, events: Iterator[Any], lines: Lines) -> None:
        self.events = events
        self.lines = lines
        self.last_scalar: Any = None
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = 0
        self.deepest = 0
        self.faults: list[Problem] = []

    def place(self, mark: Any) -> Place:
        return Place(self.lines.file, mark.line + 1, mark.column + 1)

    def count(self, values: int, depth: int, place: Place) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > DEEPEST:
            raise BadInput(Problem(_TOO_DEEP, place))
        if self.values > MOST_VALUES:
            raise BadInput(Problem(f"more than {MOST_VALUES:,} values (aliases count in full), the limit", place))

    def node(self, event: Any, depth: int) -> Any:
        place = self.place(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise BadInput(Problem(f"the alias *{event.anchor} names nothing finished above it", place))
            node, values, height = self.anchors[str(event.anchor)]
            self.count(values, depth + height, place)
            return node
        if event.tag and not event.tag.endswith((":str", ":int", ":bool", ":map", ":seq")):
            fix = "remove it, or put quotes around text that starts with !"
            self.faults.append(Problem(f"the YAML tag {quote(event.tag)} means nothing here; {fix}", place))
        values, deepest, self.deepest = self.values, self.deepest, 0
        self.count(1, depth, place)
        if isinstance(event, yaml.ScalarEvent):
            self.values += len(event.value) // 100  # so that aliases of one long text count too
            is_null = not event.style and event.value.lower() in ("", "~", "null")
            node = None if is_null else text_at(event.value, place)
            self.last_scalar = event
            if node is not None and not event.style:
                self.note_slips(node, event)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(self.children(depth))
            node.place = place
        else:
            node = self.table(list(self.children(depth)), place)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return node

    def note_slips(self, text: Text, event: Any) -> None:
        if cut := self.lines.cut_after(event):
            text.cut = printable(cut)
        if event.end_mark.line > event.start_mark.line:
            text.is_wrapped = True
        if self.lines.is_first(event.start_mark):
            text.starts_line = True

    def children(self, depth: int) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def table(self, children: list[Any], place: Place) -> Table:
        table = Table()
        table.place = place
        seen: dict[str, Text] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text) or not key:
                fix = 'put quotes around a name such as "null"'
                self.faults.append(Problem(f"a key must be a name, not {quote(key)}; {fix}", place_of(key, place)))
            elif first := seen.get(fold(key)):
                again = f"{quote(key)} is given twice, on line {first.place.line} and line {key.place.line}"
                fix = DASH_FIX if fold(key) in ITEM_KEYS and key.place.column == first.place.column else ""
                self.faults.append(Problem(f"{again}; {fix or 'remove or rename one'}", key.place))
            else:
                seen[fold(key)] = key
                table[key] = value
        for base in as_list(table.pop("<<", None)):
            if not isinstance(base, dict):
                raise BadInput(Problem("<< must be followed by a mapping or an alias of one", place))
            table.update({key: value for key, value in base.items() if fold(key) not in seen})
            seen |= {fold(key): key for key in base}
        return table


def parse(source: bytes, file: str, problems: list[Problem]) -> Any:
    """The one document in `source`. Repeated keys go to `problems`, so that checking can go on."""
    if len(source) > MOST_VALUES and is_record(source):  # a smaller one is within the limits, and keeps its lines
        try:
            return _from_json(without_figures(source), Place(file), 0)
        except (ValueError, RecursionError):
            if len(source) > LARGEST_FILE:
                raise BadInput(
                    Problem("this record is cut short or damaged; run the study again", Place(file))
                ) from None
    if len(source) > LARGEST_FILE:
        raise BadInput(Problem(f"larger than {LARGEST_FILE:,} bytes, which is the limit", Place(file, 1, 1)))
    try:
        text = source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        raise _not_text(error.reason, error.object[: error.start], file) from None
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # text pasted from a web page has them
    if text.startswith("{"):  # JSON writes an emoji as two escapes, which YAML refuses
        text = _SURROGATES.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
    lines = Lines(text, file)
    builder = _Builder(iter(yaml.parse(text, _Loader)), lines)
    document = None
    try:
        for event in builder.events:
            if isinstance(event, yaml.NodeEvent) and (node := builder.node(event, 0)) is not None:
                if document is not None:
                    raise BadInput(Problem("a second document starts here; remove the --- line", node.place))
                document = node
    except yaml.reader.ReaderError as error:
        raise _not_text(error.reason, text.encode()[: error.position], file) from None
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # the scanner reads ahead, and has a limit of its own
            raise BadInput(Problem(_TOO_DEEP, builder.place(error.problem_mark))) from None
        raise BadInput(lines.problem(error, builder.last_scalar)) from None
    problems += builder.faults
    return document


def _not_text(reason: str, before: bytes, file: str) -> BadInput:
    place = Place(file, before.count(b"\n") + 1, 1)
    return BadInput(Problem(f"not plain UTF-8 text ({reason}); save it as UTF-8", place))


def _from_json(value: Any, place: Place, depth: int) -> Any:
    """The tree that the same text gives as YAML, less the lines."""
    if depth > DEEPEST:
        raise BadInput(Problem(_TOO_DEEP, place))
    node: Table | Items
    if isinstance(value, dict):
        node = Table({text_at(key, place): _from_json(item, place, depth + 1) for key, item in value.items()})
    elif isinstance(value, list):
        node = Items(_from_json(item, place, depth + 1) for item in value)
    else:
        return None if value is None else text_at(value if isinstance(value, str) else json.dumps(value), place)
    node.place = place
    return node


def plain_tree(data: object) -> Any:
    """Data from a program rather than a file, held to the same limits and made of the same types."""
    values = 0

    def node(value: object, depth: int) -> Any:
        nonlocal values
        values += 1 + (len(value) // 100 if isinstance(value, str) else 0)
        if depth > DEEPEST or values > MOST_VALUES:
            raise BadInput(f"more than {DEEPEST} levels or {MOST_VALUES:,} values, which is the limit")
        if isinstance(value, Text | Table | Items | None):
            return value
        if isinstance(value, list | tuple):
            return [node(item, depth + 1) for item in value]
        if not isinstance(value, dict):
            if isinstance(value, int) and abs(value) >= 10**18:
                raise BadInput("a number is far too large")
            return value if isinstance(value, int) else printable(str(value))
        table: dict[str, tuple[str, Any]] = {}
        for key, item in value.items():
            name = key if isinstance(key, Text) else printable(str(key))
            if not name or fold(name) in table:
                raise BadInput(f"{quote(name)} is given twice; remove one" if name else "a key cannot be empty")
            table[fold(name)] = (name, node(item, depth + 1))
        return dict(table.values())

    return node(data, 0)
