"""A JSON Schema of the files that users write, for editors.

The models describe a file after it is resolved. This adds what may be written before that: short forms,
`extends`, `include`, and rule sets by name.
"""

from typing import Any, Literal

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from sim.scenario.bundle import examples, parties, releases, rule_sets
from sim.scenario.files.drafts import SECTIONS
from sim.scenario.files.formats import FORMAT
from sim.scenario.files.reader import library
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.values import SWITCH_WORDS
from sim.scenario.resolve.encounters import EncounterText, OwnPlace, Placing
from sim.studies.common.base_result import Result

Schema = dict[str, Any]

_ROOTS = (Scenario, EncounterText, Placing, OwnPlace)
_MERGED = ("Shield", "Side")  # what they lack may come from what is extended
_TEXT: Schema = {"type": ["string", "number", "boolean"]}  # to an editor, `name: 66` is a number
_PROSE: Schema = {"type": [*_TEXT["type"], "null"]}
_NOT_FOR_EDITORS = ("title", "ruling", "readings")


class SchemaResult(Result):
    command: Literal["schema"] = "schema"
    json_schema: Schema


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _one_or_more(item: Schema, **limits: Any) -> Schema:
    return _either(item, {"type": ["array", "null"], "items": item, **limits})


def _name(bundled: Any) -> Schema:
    """Any text, with the bundled names offered."""
    return _TEXT | {"examples": [str(name) for name in bundled]}


def _has_any(keys: Any) -> Schema:
    return _either(*({"required": [key]} for key in keys))


def _words(*words: str) -> str:
    """A pattern for these in any letter case."""
    return f"^({'|'.join(''.join(f'[{letter}{letter.upper()}]' for letter in word) for word in words)})$"


def _digits(low: int, high: int) -> str:
    """A pattern for a whole number in quotes. Of a wide range it checks only the length."""
    numbers = "|".join(map(str, range(low, high + 1))) if high <= 20 else f"[0-9]{{1,{len(str(high))}}}"
    return f"^([+{'−–-' if low < 0 else ''}] ?)?0*({numbers})$"


def _scalar(node: Schema) -> Schema:
    """The loader reads every value as text. An editor, by YAML 1.2, takes 66 for a number and `no` for text."""
    if node.get("const") == "off":
        return {
            "enum": ["off", False, *(form(word) for word in ("off", "no") for form in (str.title, str.upper)), "no"]
        }
    if node.get("type") == "boolean":
        return node | {"type": ["boolean", "string"], "pattern": _words(*SWITCH_WORDS)}
    if node.get("type") == "integer" and "maximum" in node:
        return node | {"type": ["integer", "string"], "pattern": _digits(node["minimum"], node["maximum"])}
    if node.get("type") == "string" and not node.keys() & {"enum", "const"}:
        return node | (_PROSE if node.get("default") == "" else _TEXT)
    return node


def _as_typed(node: Any) -> Any:
    """One item stands for a list of one, and a mapping may be left empty."""
    if isinstance(node, list):
        return list(map(_as_typed, node))
    if not isinstance(node, dict):
        return node
    typed = {key: _as_typed(value) for key, value in node.items() if key not in _NOT_FOR_EDITORS}
    if any(each in node.get("anyOf", ()) for each in ({"type": "integer"}, {"type": "boolean"})):
        return typed | {"anyOf": node["anyOf"]}  # a pool or a formula, which is not any text
    if typed.get("type") == "array":
        del typed["type"]
        limits = {key: typed.pop(key) for key in ("minItems", "maxItems") if key in typed}
        return _one_or_more(typed.pop("items"), **limits) | typed
    if typed.get("type") == "object" and "required" not in typed:
        return typed | {"type": ["object", "null"]}
    return _scalar(typed)


def _allow_short_forms(models: dict[str, Schema]) -> None:
    bundled = {section: [each.name for each in library().definitions[section].values()] for section in SECTIONS}
    for name in _MERGED:
        del models[name]["required"]
    for name, parents in (("Weapon", "weapons"), ("Power", "powers"), ("StatBlock", "combatants")):
        model = models[name]
        model["properties"]["extends"] = _name(bundled[parents]) | _PROSE | {"description": "Start from this one."}
        if required := model.pop("required", None):
            model |= {"if": {"not": {"required": ["extends"]}}, "then": {"required": required}}
    for name in ("OwnWeapon", "OwnPower"):
        models[name]["required"] = ["use"]

    block, entry, step = (models[name]["properties"] for name in ("StatBlock", "Entry", "Step"))
    for section, own in (("weapons", "OwnWeapon"), ("powers", "OwnPower"), ("aspects", "OwnPower")):
        block[section] |= _one_or_more(_either(_name(bundled[section]), _ref(own)))
    entry["use"] |= _name(bundled["combatants"])
    models["Entry"] = _either(entry["use"], models["Entry"])
    models["Step"] = _either(step["do"], models["Step"])
    models["Shield"] = _either(models["Shield"]["properties"]["marks"], models["Shield"])
    models["Goal"] = _either(models["Goal"]["properties"]["zone"], models["Goal"])
    models["Side"] = _either(_one_or_more(_ref("Entry")), models["Side"])

    names = _one_or_more(_name(rule_sets()))
    models["Switches"] = models["Rules"]
    models["Switches"]["properties"] |= {"extends": names, "name": _PROSE, "description": _PROSE}
    models["Rules"] = _one_or_more(_either(_name(rule_sets()), _ref("Switches")))


def _describe_encounters(models: dict[str, Schema]) -> None:
    encounter, side = models["EncounterText"]["properties"], models["Side"]["anyOf"][-1]["properties"]
    models["Placing"]["properties"] |= {key: value for key, value in side.items() if key != "members"}
    for key, name in (("enemies", "Side"), ("party", "Placing"), ("rules", "Rules")):
        encounter[key] |= _ref(name)
    models["Placing"]["additionalProperties"] = _ref("OwnPlace") | {"type": "object"}
    encounter["allies"] |= _one_or_more(_ref("Entry"))
    encounter["scenario"] |= _either(_name(examples()), {"type": "object"})
    models["EncounterText"] = _either(_name(examples()), models["EncounterText"])


def schema() -> SchemaResult:
    """One schema for scenarios, adventures, parties, files of stat blocks and files of house rules."""
    _, generated = models_json_schema([(model, "validation") for model in _ROOTS])
    models = _as_typed(generated["$defs"])
    keys = models.pop("Scenario")["properties"]
    switches = {key: _ref(f"Switches/properties/{key}") for key in models["Rules"]["properties"]}
    _allow_short_forms(models)
    _describe_encounters(models)
    keys |= {
        "format": {"enum": [FORMAT, str(FORMAT), None], "description": "The version of the file format."},
        "extends": _one_or_more(_name(examples())) | {"description": "A scenario or a rule set to start from."},
        "include": _one_or_more(_name(releases()))
        | {"description": "Files with more definitions, or an earlier library."},
        "elsewhere": _one_or_more(_TEXT) | {"doNotSuggest": True},
        "party": _either(_name(parties()), _ref("Side"))
        | {"description": "The side whose chances are reported. In an adventure: a party's file, name or entries."},
        "play": models["Side"]["anyOf"][-1]["properties"]["play"]
        | {"description": "In a party's file or an adventure, how well the party plays."},
        "roster": _one_or_more(_ref("Entry")) | {"description": "In a party's file, its members."},
        "encounters": _one_or_more(_ref("EncounterText"), minItems=1) | {"description": "An adventure's fights."},
    }
    document = {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "Holotable file",
        "type": "object",
        "properties": keys | {key: switch | {"doNotSuggest": True} for key, switch in switches.items()},
        "additionalProperties": False,
        "allOf": [
            # Only a file of house rules has switches at its top, or extends a list.
            {
                "if": _has_any(("sides", "party", "encounters", "roster", "include", "rules", *SECTIONS)),
                "then": {"propertyNames": {"enum": list(keys)}, "properties": {"extends": _PROSE}},
            },
            {"properties": {"extends": {"items": {"not": {"enum": list(examples())}}}}},
            {"if": {"not": _has_any(["extends"])}, "then": {"properties": {"sides": {"minProperties": 2}}}},
        ],
        "$defs": models,
    }
    return SchemaResult(json_schema=document)
