"""A JSON Schema of the files that users write, for editors.

The models describe a file after it is resolved. This adds what may be written before that: short forms,
`extends`, `include`, and rule sets by name.
"""

from typing import Any, Literal

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from sim.scenario.adventures import EncounterText, Placing
from sim.scenario.model import Scenario
from sim.scenario.sources import FORMAT, SECTIONS, examples, library, parties, rule_sets
from sim.studies.results import Result

Schema = dict[str, Any]

_MERGED = ("Shield", "Side")  # what they lack may come from what is extended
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
    return {"type": "string", "examples": [str(name) for name in bundled]}


def _has_any(keys: Any) -> Schema:
    return _either(*({"required": [key]} for key in keys))


def _as_typed(node: Any) -> Any:
    """One item stands for a list of one, a mapping may be left empty, and YAML may read `off` as false."""
    if isinstance(node, list):
        return list(map(_as_typed, node))
    if not isinstance(node, dict):
        return node
    typed = {key: _as_typed(value) for key, value in node.items() if key not in _NOT_FOR_EDITORS}
    if typed.get("type") == "array":
        del typed["type"]
        limits = {key: typed.pop(key) for key in ("minItems", "maxItems") if key in typed}
        return _one_or_more(typed.pop("items"), **limits) | typed
    if typed.get("type") == "object" and "required" not in typed:
        return typed | {"type": ["object", "null"]}
    return {"enum": ["off", False]} if typed.get("const") == "off" else typed


def _allow_short_forms(models: dict[str, Schema]) -> None:
    bundled = {section: [each.name for each in library().definitions[section].values()] for section in SECTIONS}
    for name in _MERGED:
        del models[name]["required"]
    for name, parents in (("Weapon", "weapons"), ("Power", "powers"), ("StatBlock", "combatants")):
        model = models[name]
        model["properties"]["extends"] = _name(bundled[parents]) | {"description": "Start from this one."}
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
    models["Side"] = _either(_one_or_more(_ref("Entry")), models["Side"])

    text = {"type": "string"}
    names = _one_or_more(_name(rule_sets()))
    models["Switches"] = models["Rules"]
    models["Switches"]["properties"] |= {"extends": names, "name": text, "description": text}
    models["Rules"] = _one_or_more(_either(_name(rule_sets()), _ref("Switches")))


def _describe_encounters(models: dict[str, Schema]) -> None:
    encounter, side = models["EncounterText"]["properties"], models["Side"]["anyOf"][-1]["properties"]
    models["Placing"]["properties"] |= {key: value for key, value in side.items() if key != "members"}
    for key, name in (("enemies", "Side"), ("party", "Placing"), ("rules", "Rules")):
        encounter[key] |= _ref(name)


def schema() -> SchemaResult:
    """One schema for scenarios, adventures, parties, files of stat blocks and files of house rules."""
    _, generated = models_json_schema([(model, "validation") for model in (Scenario, EncounterText, Placing)])
    models = _as_typed(generated["$defs"])
    keys = models.pop("Scenario")["properties"]
    switches = {key: _ref(f"Switches/properties/{key}") for key in models["Rules"]["properties"]}
    _allow_short_forms(models)
    _describe_encounters(models)
    keys |= {
        "format": {"const": FORMAT, "description": "The version of the file format."},
        "extends": _one_or_more(_name(examples())) | {"description": "A scenario or a rule set to start from."},
        "include": _one_or_more({"type": "string"}) | {"description": "Files with more definitions."},
        "elsewhere": _one_or_more({"type": "string"}) | {"doNotSuggest": True},
        "party": _either(_name(parties()), _ref("Side"))
        | {"description": "The side whose chances are reported. In an adventure: a party's file, name or entries."},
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
            # Only a file of house rules has switches at its top.
            {
                "if": _has_any(("sides", "encounters", "roster", "rules", *SECTIONS)),
                "then": {"propertyNames": {"enum": list(keys)}},
            },
            {"if": {"not": _has_any(["extends"])}, "then": {"properties": {"sides": {"minProperties": 2}}}},
        ],
        "$defs": models,
    }
    return SchemaResult(json_schema=document)
