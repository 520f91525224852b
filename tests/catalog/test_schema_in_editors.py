"""The JSON Schema agrees with the loader when a file is read as editors read it, by YAML 1.2."""

import re
from typing import ClassVar

import pytest
import yaml
from jsonschema import Draft202012Validator

import sim

VALIDATOR = Draft202012Validator(sim.schema().json_schema)
DUEL = "sides: {a: [padawan], b: [thug]}\n"


class Editor(yaml.SafeLoader):
    yaml_implicit_resolvers: ClassVar = {}

    def construct_mapping(self, node, deep=False):
        return {key.value: self.construct_object(value, deep) for key, value in node.value}


for tag, pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "[-+]?[0-9]+",
    "float": r"[-+]?[0-9]*\.[0-9]+",
}.items():
    Editor.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"({pattern})$"), None)


def block(text):
    return f"{DUEL}combatants: {{x: {{{text}}}}}"


def verdicts(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text, encoding="utf-8")
    return sim.check(tmp_path / "a.yaml").ok, VALIDATOR.is_valid(yaml.load(text, Editor))


@pytest.mark.parametrize(
    "text",
    [
        *(DUEL + f"rules: {{ones_cancel: {word}}}" for word in ("no", "Yes", "ON", "off", "true", '"false"')),
        *(DUEL + f"rules: {{redirect: {word}}}" for word in ("off", "no", "OFF", "false", "3")),
        *(DUEL + f"{key}: {value}" for key in ("name", "description") for value in ("66", "1.5", "true", "")),
        block("tags: [501, true], faction: 501, description: 7, exertion: yes"),
        block('armor: +1, speed: "2", stats: {strength: 3.0}, boxes: {temporary: "12"}, extends: null'),
        block("modifiers: {name: 66, rolls: attack, dice: +1, against: yes, if: no}"),
        block("powers: {use: shove, priority: -3, quick: on}"),
        "combatants: {66: {}, 99: {extends: 66, tactics: {target: 66}}}\nparty: 1\n"
        "sides: {1: [66], 2: {members: {use: 99, id: 7, surprised: no}, must_fell: 66}}",
        "party: [padawan]\nencounters: [{name: 1, enemies: thug, mends: yes, party: {surprised: yes}}]",
        "name: 66\nextends: [gritty, morale]\nones_cancel: no",
        "extends: hangar-ambush",
    ],
)
def test_both_accept(tmp_path, text):
    assert verdicts(tmp_path, text) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        DUEL + "extends: [hangar-ambush]",
        "extends: [hangar-ambush]",
        "extends: [gritty]\nroster: [padawan]",
        *(DUEL + f"rules: {{ones_cancel: {word}}}" for word in ("maybe", "1", "nope")),
        *(block(f"armor: {word}") for word in ("-1", "yes", "1.5", "lots")),
        DUEL + "name: [66]",
        block("tags: [[501]]"),
        block("soak: 1.5"),
        block('force: {control: "6"}'),
    ],
)
def test_both_refuse(tmp_path, text):
    assert verdicts(tmp_path, text) == (False, False)
