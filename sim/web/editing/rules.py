"""Edits to house rules: those of an encounter, a party or an adventure, or a file of them."""

import re
from typing import Any, Literal

from pydantic import BaseModel

from sim.errors import BadInput, quote
from sim.names import fold, listed, spoken
from sim.scenario.model.counters import by_name
from sim.scenario.model.house_rules import GRAMMAR, Rules, stack
from sim.scenario.model.values import read_name
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, merge, place_of, without
from sim.scenario.words.effects import rule_words
from sim.web.catalog import FROM_LIBRARY, rule_set
from sim.web.documents import Document
from sim.web.editing.core import FileEditor
from sim.web.patching import as_text
from sim.web.sentences.rows import STALE, Change, changed_keys, in_plain_words
from sim.web.sheets.changes import change_rules
from sim.web.tables import drop, ending_in_mapping, put, with_keys

LISTS = ("modifiers", "triggers")
_HEADING = ("name", "description", "format")


def is_on(rules: dict[str, Any], among: dict[str, Any]) -> bool:
    return bool(as_text(stack(among, rules)) == as_text(among))


def sets_in(rules: Any) -> list[str]:
    """The rule sets and files that a `rules:` value names."""
    named = (sets_in(get(item, "extends")) if isinstance(item, dict) else item.split("+") for item in as_list(rules))
    return [name.strip() for names in named for name in names]


def rules_using(rules: Rules, counter: str) -> list[tuple[str, int]]:
    """The list and place of each modifier and trigger that reads or changes a counter."""
    word = re.compile(rf"(?<![\w']){re.escape(counter)}(?!\w)")
    dumps = (
        (key, at, each.model_dump_json(exclude_unset=True, exclude={"name"}))
        for key in LISTS
        for at, each in enumerate(getattr(rules, key))
    )
    return [(key, at) for key, at, dump in dumps if word.search(dump)]


class RulesEditor(FileEditor):
    """`written` is the text's `rules:` value. A file of rules may have it at its top instead."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.in_force, self.is_file = document.reading.draft.rules, document.reading.kind == "rules"
        self.rules = Resolver(document.reading.draft).checked(Rules, self.in_force)
        self.is_at_top = self.is_file and key_in(self.tree, "rules") is None
        self.written: Any = without(self.tree, *_HEADING) if self.is_at_top else get(self.tree, "rules")

    def whole(self) -> dict[str, Any]:
        """An emptied file of rules keeps the key, which is what tells its kind."""
        written: Any = [each for each in self.written if each] if isinstance(self.written, list) else self.written
        if self.is_at_top:
            return {key: each for key, each in self.tree.items() if fold(key) in _HEADING} | (written or {"rules": {}})
        return with_keys(self.tree, {"rules": written or ({} if self.is_file else None)})

    def text(self) -> str:
        self.tree = self.whole()
        return super().text()

    def mappings(self) -> list[dict[str, Any]]:
        return [each for each in as_list(self.written) if isinstance(each, dict)]

    def last(self) -> dict[str, Any]:
        """The mapping that has the last word."""
        self.written = ending_in_mapping(self.written)
        return self.mappings()[-1]

    def unsay(self, path: list[str]) -> None:
        for each in self.mappings():
            drop(each, path)

    def unsay_switches(self, table: dict[str, Any], within: tuple[str, ...] = ()) -> None:
        for key, value in without(table, *GRAMMAR).items():
            self.unsay_switches(value, (*within, key)) if isinstance(value, dict) else self.unsay([*within, key])

    def means(self, name: str) -> str:
        """A name under `rules:`, as the page knows the set: a file by its name, and a bundled one with no ending."""
        return fold(name if key_in(self.files, name) else name.removesuffix(".yaml"))

    def without_set(self, rules: Any, name: str) -> Any:
        if isinstance(rules, dict):
            return with_keys(rules, {"extends": self.without_set(get(rules, "extends"), name) or None})
        if isinstance(rules, list):
            return [kept for item in rules if (kept := self.without_set(item, name))]
        return "+".join(each for each in sets_in(rules) if self.means(each) != fold(name))

    def is_own(self, node: Any) -> bool:
        return (place := place_of(node)) is not None and place.file == self.document.name

    def holder(self, key: str, at: int) -> tuple[dict[str, Any], int]:
        """Where the text has the modifier or trigger that is at this place among those in force."""
        items = as_list(get(self.in_force, key))
        if not self.is_own(items[at]):
            raise BadInput("this rule comes from another file; change it there")
        alike = [
            (mapping, place)
            for mapping in self.mappings()
            for place, item in enumerate(as_list(get(mapping, key)))
            if item == as_text(items[at])
        ]
        return alike[items[:at].count(items[at])]

    def keep(self, mapping: dict[str, Any], key: str, value: Any) -> None:
        put(mapping, [key], value) if value else drop(mapping, [key])


class RulesEdit(BaseModel):
    def apply(self, editor: RulesEditor) -> None:
        raise NotImplementedError

    def made_to(self, document: Document) -> str:
        with in_plain_words():
            self.apply(editor := RulesEditor(document))
            return editor.text()


class ResetRule(RulesEdit):
    do: Literal["reset_rule"]
    key: str

    def apply(self, editor: RulesEditor) -> None:
        editor.unsay([self.key])


class SetSwitch(RulesEdit):
    """A switch that is put back as it was leaves nothing behind, to overrule a set that comes later."""

    do: Literal["switch"]
    key: str
    value: str | int | bool

    def apply(self, editor: RulesEditor) -> None:
        key, *inside = path = self.key.split(".")
        if key not in Rules.model_fields or key in GRAMMAR:
            raise BadInput(f"{quote(key)} is not a switch")
        is_list, value = isinstance(getattr(editor.rules, key), list), self.value
        change: dict[str, Any] = {}
        put(change, path, re.findall(r"[^\s,\[\]]+", str(value)) if is_list else value)
        resolver, written = Resolver(editor.document.reading.draft), as_text(editor.written)
        editor.unsay(path)
        reader, whole = editor.document.opened().reader, editor.whole()
        under = reader.rules(editor.written) if editor.is_file else reader.draft(whole).rules
        rules = [resolver.checked(Rules, each, "rules") for each in (under, merge(under, as_text(change)))]
        if getattr(rules[0], key) != getattr(rules[1], key):
            editor.written = written
            put(editor.last(), [key], merge(get(editor.last(), key), change[key]) if inside else change[key])


class SwitchRuleSet(RulesEdit):
    do: Literal["rule_set"]
    name: str
    source: str = FROM_LIBRARY
    on: bool
    wins: bool = False  # over the text's own switches, as in `compare`
    follows: bool = False  # one of the user's files is named, where by default its rules are written out

    def apply(self, editor: RulesEditor) -> None:
        table, name = as_text(rule_set(editor.files, self.name, self.source)), self.source or self.name
        is_named = fold(name) in map(editor.means, sets_in(editor.written))
        editor.written = editor.without_set(editor.written, name)
        if not self.on:
            if not is_named:
                self.take_out(table, editor)
        elif self.source != FROM_LIBRARY and not self.follows:
            editor.last().update(stack(editor.last(), table))
        else:
            if self.wins:
                editor.unsay_switches(table)
            if isinstance(editor.written, dict):
                put(editor.written, ["extends"], [*as_list(get(editor.written, "extends")), name])
            else:
                editor.written = [*as_list(editor.written or None), name]

    def take_out(self, table: dict[str, Any], editor: RulesEditor) -> None:
        """Its rules, where they are written out."""
        editor.unsay_switches(table)
        for mapping in editor.mappings():
            for key in LISTS:
                if taken := as_list(get(table, key)):
                    editor.keep(mapping, key, [each for each in as_list(get(mapping, key)) if each not in taken])
            if names := by_name(get(table, "counters")):
                editor.keep(mapping, "counters", without(by_name(get(mapping, "counters")), *map(fold, names)))


class EditRule(RulesEdit, Change):
    """To a modifier, a trigger or a counter. Places count among all that are in force."""

    do: Literal["rule"]

    def apply(self, editor: RulesEditor) -> None:
        match self.path:
            case ["modifiers" | "triggers" as key, *rest]:
                change, models, mapping = self.beyond(1), getattr(editor.rules, key), editor.last()
                if rest:
                    mapping, place = editor.holder(key, at := change.place_in(models, rest[0]))
                    among = self.among if any(isinstance(step, int) for step in rest[1:]) else None
                    change = change.model_copy(update={"path": [place, *rest[1:]], "among": among})
                    models = [models[at]] * (place + 1)
                change_rules(items := as_list(get(mapping, key)), models, f"rule_{key[:-1]}", change)
                editor.keep(mapping, key, items)
            case ["counters"]:
                counters = by_name(get(editor.last(), "counters"))
                editor.keep(editor.last(), "counters", merge({fold(read_name(self.value)): {}}, counters))
            case ["counters", str(name), *_] if name in editor.rules.counters:
                self.change_counter(editor, name)
            case _:
                raise BadInput(STALE)

    def change_counter(self, editor: RulesEditor, name: str) -> None:
        if not self.path[2:] and (users := rules_using(editor.rules, name)):
            if not self.also:
                said = listed([rule_words(getattr(editor.rules, key)[at]) for key, at in users], "And")
                raise BadInput(f"{spoken(name)} is used by: {said} Remove that first, or with it.")
            for key, (mapping, place) in [(key, editor.holder(key, at)) for key, at in reversed(users)]:
                editor.keep(mapping, key, [each for at, each in enumerate(as_list(get(mapping, key))) if at != place])
        for mapping in editor.mappings():
            if spelling := key_in(counters := by_name(get(mapping, "counters")), name):
                if self.path[2:]:
                    counter = editor.rules.counters[name]
                    keys = changed_keys("counter", counter, self.beyond(2))
                    counters[spelling] = with_keys(counter.model_dump(exclude_unset=True), keys)
                else:
                    del counters[spelling]
                editor.keep(mapping, "counters", counters)


Edits = ResetRule | SetSwitch | SwitchRuleSet | EditRule
