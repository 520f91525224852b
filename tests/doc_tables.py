"""The manual's tables, made from the models. `python -m tests.doc_tables` brings docs/ up to date.

A page asks for one with two comments, and whatever lies between them is replaced:

    <!-- table: Weapon -->
    <!-- /table -->
"""

import re
from functools import partial
from typing import Literal, get_args, get_origin

import yaml
from pydantic import BaseModel

from sim.scenario.load import EncounterText
from sim.scenario.model import vocabulary
from sim.scenario.model.effects import Effect, Modifier, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Entry, Side
from sim.scenario.model.stat_block import Shield, StatBlock, Step, Tactics
from tests.helpers import ROOT

PAGES = sorted((ROOT / "docs").glob("*.md"))
MARKED = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- /table -->)", re.DOTALL)


def table(heads, rows):
    lines = (heads, ["---"] * len(heads), *rows)
    return "".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |\n" for line in lines)


def code(value):
    plain = value.model_dump() if isinstance(value, BaseModel) else value
    return f"`{yaml.safe_dump([plain], default_flow_style=True, sort_keys=False, width=1000).strip()[1:-1]}`"


def default_of(field):
    if field.is_required():
        return "required"
    return "" if field.default_factory or field.default in (None, "", [], {}) else code(field.default)


def words_in(annotation):
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [word for part in get_args(annotation) for word in words_in(part)]


def meaning_of(field):
    """Its description, with any words that it takes and that the description leaves out."""
    text, words = field.description or "", dict.fromkeys(words_in(field.annotation))
    if all(f"`{word}`" in text for word in words):
        return text
    return f"{text} Takes {'a number or ' * (len(words) == 1)}{', '.join(f'`{word}`' for word in words)}."


def fields(model, but=BaseModel):
    inherited = () if but is BaseModel else but.model_fields
    own = {name: field for name, field in model.model_fields.items() if name not in inherited}
    rows = [(f"`{field.alias or name}`", default_of(field), meaning_of(field)) for name, field in own.items()]
    return table(("Key", "Default", "Meaning"), rows)


def switches():
    rows = [
        (f"`{name}`", default_of(field), "ruling" if field.json_schema_extra["ruling"] else "sheet", meaning_of(field))
        for name, field in Rules.model_fields.items()
        if field.json_schema_extra
    ]
    return table(("Switch", "Default", "From", "Meaning"), rows)


def names(words):
    rows = [(f"`{name}`", "test" if word.is_test else "number", word.meaning) for name, word in words.items()]
    return table(("Name", "Kind", "Meaning"), rows)


MODELS = (StatBlock, Weapon, Power, Entry, Side, EncounterText, Tactics, Step, Shield, Modifier, Effect)
TABLES = {model.__name__: partial(fields, model) for model in MODELS} | {
    "Trigger": partial(fields, Trigger, but=Effect),
    "switches": switches,
    "facts": partial(names, vocabulary.FACTS),
    "scene": partial(names, vocabulary.SCENE),
    "statuses": lambda: table(("Status", "Meaning"), [(f"`{k}`", v) for k, v in vocabulary.STATUSES.items()]),
}


def refreshed(text):
    return MARKED.sub(lambda found: found[1] + TABLES[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8")
