"""Edits to house rules."""

from typing import Any, Literal

from sim.names import fold
from sim.scenario.model.counters import by_name
from sim.scenario.model.house_rules import GRAMMAR, stack
from sim.scenario.syntax.tree import as_list, get, key_in, merge, without
from sim.web.catalog import FROM_LIBRARY, rule_set
from sim.web.editing.core import Edit, Editor, put
from sim.web.patching import as_text


def is_on(rules: dict[str, Any], among: dict[str, Any]) -> bool:
    return bool(as_text(stack(among, rules)) == as_text(among))


def sets_in(rules: Any) -> list[str]:
    """The rule sets that a `rules:` value names."""
    named = (sets_in(get(item, "extends")) if isinstance(item, dict) else item.split("+") for item in as_list(rules))
    return [name.strip().removesuffix(".yaml") for names in named for name in names]


def _without_set(rules: Any, name: str) -> Any:
    if isinstance(rules, dict):
        kept = _without_set(get(rules, "extends"), name)
        return without(rules, "extends") | ({"extends": kept} if kept else {})
    if isinstance(rules, list):
        return [kept for item in rules if (kept := _without_set(item, name))]
    return "+".join(each for each in sets_in(rules) if fold(each) != fold(name))


def _left_of(key: str, there: Any, taken: Any) -> Any:
    if fold(key) == "counters":
        return without(by_name(there), *map(fold, by_name(taken)))
    return [each for each in as_list(there) if each not in as_list(taken)]


class ResetRule(Edit):
    do: Literal["reset_rule"]
    key: str

    def apply(self, editor: Editor) -> None:
        for switches in as_list(get(editor.tree, "rules")):
            if isinstance(switches, dict):
                switches.pop(key_in(switches, self.key), None)
        editor.tidy_rules()


class SwitchRuleSet(Edit):
    do: Literal["rule_set"]
    name: str
    source: str = FROM_LIBRARY
    on: bool
    wins: bool = False  # over the encounter's own switches, as in `compare`

    def apply(self, editor: Editor) -> None:
        rules, table = get(editor.tree, "rules"), rule_set(editor.files, self.name, self.source)
        if self.source != FROM_LIBRARY:
            self.write_out(table, editor.switches())
        elif not self.on:
            put(editor.tree, "rules", _without_set(rules, self.name))
        elif isinstance(rules, dict):
            put(rules, "extends", [*as_list(get(rules, "extends")), self.name])
            for key in table if self.wins else ():
                if key_in(rules, key) and fold(key) not in GRAMMAR:
                    put(rules, key, merge(get(rules, key), table[key]))
        else:
            put(editor.tree, "rules", [*as_list(rules), self.name])
        editor.tidy_rules()

    def write_out(self, own: dict[str, Any], switches: dict[str, Any]) -> None:
        """The user's own rules are written out, since the text may name no file."""
        for key, value in (stack(switches, own) if self.on else own).items():
            put(switches, key, value if self.on else _left_of(key, get(switches, key), value))
            if not self.on and not (fold(key) in GRAMMAR and get(switches, key)):
                del switches[str(key_in(switches, key))]


Edits = ResetRule | SwitchRuleSet
