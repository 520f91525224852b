"""House rules, as the form shows them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from sim.errors import BadInput
from sim.names import capital, fold, listed, noun, spoken
from sim.scenario.bundle import rule_sets
from sim.scenario.model.counters import by_name
from sim.scenario.model.house_rules import GRAMMAR, Rules, other_readings, stack
from sim.scenario.model.scenario import Scenario
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, place_of, without
from sim.scenario.words.effects import rule_words
from sim.scenario.words.fights import called, side_words
from sim.scenario.words.house_rules import counter_told, rules_told
from sim.web.catalog import FROM_LIBRARY, own_file, rule_set
from sim.web.documents import Document
from sim.web.editing.rules import LISTS, RulesEditor, is_on, rules_using, sets_in
from sim.web.patching import as_text, flow
from sim.web.sentences.rows import row
from sim.web.sheets.menus import menus
from sim.web.sheets.view import local_rules, rule_rows


def _leaves(values: dict[str, Any], within: str = "") -> dict[str, str]:
    """Each value as it would be typed, by its path."""
    found: dict[str, str] = {}
    for key, value in values.items():
        found |= _leaves(value, f"{within}{key}.") if isinstance(value, dict) else {within + key: flow(value)}
    return found


@cache
def switches() -> list[dict[str, Any]]:
    """Each switch of `rules:`, with the kind of control that it takes."""
    schema, found = Rules.model_json_schema()["properties"], []
    for key, default in Rules().model_dump(exclude=set(GRAMMAR)).items():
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
                "is_for_adventures": key == "recovery",
            }
        )
    return found


@cache
def _bundled_sets() -> dict[str, dict[str, Any]]:
    return {name: rule_set({}, name, FROM_LIBRARY) for name in rule_sets()}


def _pieces(rules: dict[str, Any], among: dict[str, Any]) -> Iterator[Any]:
    """Each switch, counter, modifier and trigger of `rules` as `among` has it, which knows its file."""
    yield from (key_in(among, key) for key in without(rules, *GRAMMAR))
    yield from (key_in(by_name(get(among, "counters")), name) for name in by_name(get(rules, "counters")))
    for key in LISTS:
        yield from (each for each in as_list(get(among, key)) if each in as_list(get(rules, key)))


def _file_of(node: Any) -> str:
    return place.file if (place := place_of(node)) else ""


class InForce:
    """All the rules that a text plays by, and where each comes from."""

    def __init__(self, document: Document) -> None:
        self.document, self.editor = document, RulesEditor(document)
        self.rules, self.written = self.editor.rules, self.editor.in_force

    def source(self, node: Any) -> str:
        """Nothing, for the text's own."""
        if (file := _file_of(node)) in ("", self.document.name):
            return ""
        return file if file in self.document.files else capital(Path(file).stem.replace("-", " "))

    def sets(self) -> Iterator[tuple[str, dict[str, Any]]]:
        yield from _bundled_sets().items()
        for name in self.document.files:
            with suppress(BadInput):  # the shelf says what is wrong with it
                if (own := own_file(self.document.files, name)).kind == "rules":
                    yield name, own.draft.rules

    def sets_on(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """A set is on if the text names it, if another file does, or if all its rules hold anyway."""
        named = set(map(self.editor.means, sets_in(self.editor.written)))
        files = set(map(_file_of, _pieces(self.written, self.written)))
        for name, table in self.sets():
            pieces, file = list(_pieces(table, self.written)), str(rule_sets().get(name, name))
            if fold(name) in named or file in files:
                before, after = as_text(stack(self.written, table)), as_text(self.written)
                changed = [noun(key) for key in without(table, *GRAMMAR) if get(before, key) != get(after, key)]
                note = f"Overruled since: {listed(changed)}." if changed else ""
                is_fixed = fold(name) not in named
                note = f"{'Another file that this one draws on switches it on.' * is_fixed} {note}".strip()
                yield name, {"note": note, "is_fixed": is_fixed}
            elif any(pieces) and is_on(table, self.written):
                sources = list(dict.fromkeys(filter(None, map(self.source, pieces))))
                yield name, {"note": f"It comes with {listed(sources)}." * bool(sources), "is_fixed": bool(sources)}

    def rows(self, key: str) -> Iterator[dict[str, Any]]:
        written = as_list(get(self.written, key))
        return map(self.sourced, rule_rows(f"rule_{key[:-1]}", getattr(self.rules, key), written), written)

    def sourced(self, shown: dict[str, Any], node: Any) -> dict[str, Any]:
        """A row from another file is told, and changed there."""
        return shown | {"source": source, "form": None} if (source := self.source(node)) else shown

    def counters(self) -> Iterator[dict[str, Any]]:
        for name, counter in self.rules.counters.items():
            users = [rule_words(getattr(self.rules, key)[at]) for key, at in rules_using(self.rules, name)]
            shown = row("counter", counter, counter_told(name, counter).text, name=name, title=spoken(name))
            shown["values"]["resets"] = counter.resets
            yield self.sourced(shown | {"used_by": users}, key_in(by_name(get(self.written, "counters")), name))

    def told(self) -> Iterator[dict[str, Any]]:
        """The switches that are not at their defaults, and the rules of one side or one stat block."""
        for said in rules_told(self.rules, Rules()):
            if said.switch:
                yield {"words": said.text, "source": self.source(key_in(self.written, said.switch))}
        if isinstance(fight := self.document.reading.subject, Scenario):
            owners = {side_words(fight, name): side.rules for name, side in fight.sides.items()}
            owners |= {called(name): block.rules for name, block in fight.combatants.items()}
            for owner, rules in owners.items():
                yield from (each | {"source": f"Only for {owner}"} for each in local_rules(rules, self.rules))


def rules_in_force(document: Document) -> dict[str, Any]:
    found = InForce(document)
    sets = dict(found.sets_on())
    return {
        "values": _leaves(found.rules.model_dump(exclude=set(GRAMMAR))),
        "own": [fold(key) for mapping in found.editor.mappings() for key in mapping],
        "sets": list(sets),
        "about_sets": sets,
        "told": list(found.told()),
        "counters": list(found.counters()),
        **{key: list(found.rows(key)) for key in LISTS},
    }


def house_rules(document: Document) -> dict[str, Any]:
    """A file of house rules."""
    return {
        "name": document.reading.title,
        "description": document.reading.description,
        "rules": rules_in_force(document),
        "menus": menus(Resolver(document.reading.draft), []),
    }
