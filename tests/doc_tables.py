"""The manual's tables, made from the code. `python -m tests.doc_tables` brings docs/ up to date.

A page asks for one of TABLES with two comments, and whatever lies between them is replaced:

    <!-- table: Weapon -->
    <!-- /table -->
"""

import inspect
import re
from collections import Counter
from functools import cache, partial
from typing import Literal, get_args, get_origin, get_type_hints

import typer
import yaml
from pydantic import BaseModel

import sim
from sim import errors
from sim.cli.commands import program
from sim.engine.pack import moves
from sim.rules.flow import clock
from sim.rules.records import enums
from sim.scenario.files import reader
from sim.scenario.load import EncounterText, load_definitions
from sim.scenario.model import counters, formulas, scenario, values, vocabulary
from sim.scenario.model.effects import Effect, EventName, Modifier, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Entry, Goal, Side, Start
from sim.scenario.model.stat_block import Shield, StatBlock, Step, Tactics
from sim.scenario.resolve import checker, resolver
from sim.scenario.syntax import parser
from sim.studies import odds
from sim.studies.balance import candidates
from sim.studies.build import build
from sim.studies.common import ranges
from sim.studies.common.base_result import Result
from sim.studies.common.results import Estimate, Played
from sim.studies.matchups import contenders, minions
from sim.studies.measures.rating import FLOORS
from sim.studies.measures.thresholds import LABELS, Tests, load_thresholds
from sim.studies.price import price
from sim.studies.replay import replay
from sim.studies.sweep import sweep
from sim.web import limits as web
from tests.catalog.test_bestiary import TARGETS
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", ROOT / "results" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MARKED = re.compile(r"(<!-- table: ([\w ]+) -->\n).*?(<!-- /table -->)", re.DOTALL)
COMMANDS = typer.main.get_command(program()).commands


def table(heads, rows):
    head, *body = (f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |\n" for line in (heads, *rows))
    return "".join((head, "|---" * len(heads), "|\n", *body))


def listed(words):
    return ", ".join(f"`{word}`" for word in words)


def grouped(pairs):
    """The names that share each key, from (key, name) pairs."""
    groups = {}
    for key, name in pairs:
        groups.setdefault(key, []).append(name)
    return groups


# The file format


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
    if tuple(words) == get_args(EventName):
        return f"{text} Takes [events](#events)."
    return f"{text} Takes {'a number or ' * (len(words) == 1)}{listed(words)}."


def keys_of(model, *but):
    """Its fields by key, less those that it inherits from the models in `but`."""
    inherited = {name for base in but for name in base.model_fields}
    return {field.alias or name: field for name, field in model.model_fields.items() if name not in inherited}


def fields(model, *but):
    rows = [(f"`{key}`", default_of(field), meaning_of(field)) for key, field in keys_of(model, *but).items()]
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


# Commands and options


def options_of(command):
    """A row of a table for each option."""
    return [
        (
            f"`{' '.join(filter(None, (each.opts[0], each.metavar)))}`".replace("|", "`, `"),
            each.help + " Required." * each.required + f" By default `{each.default}`." * bool(each.default),
        )
        for each in command.params
        if each.param_type_name == "option"
    ]


def shared_options():
    """Those that mean the same in three commands or more."""
    uses = Counter(row for command in COMMANDS.values() for row in options_of(command))
    return [row for row, count in uses.items() if count >= 3]


def shared_options_table():
    """An option that is shared in two wordings is listed once, in the first."""
    meanings = {}
    for option, meaning in shared_options():
        meanings.setdefault(option, meaning)
    return table(("Option", "Meaning"), list(meanings.items()))


def command(name):
    found, shared = COMMANDS[name], shared_options()
    usage = " ".join(("holotable", name, *(each.metavar for each in found.params if each.param_type_name != "option")))
    own = [row for row in options_of(found) if row not in shared]
    taken, others = (
        [re.search(r"--[\w-]+", row[0])[0] for row in shared if (row in options_of(found)) == has]
        for has in (True, False)
    )
    replaced = {option for each in found.params for option in each.opts}  # by one of its own, below
    others = [option for option in others if option not in replaced]
    also = listed(taken) if len(taken) < len(others) else "all" + f" but {listed(others)}" * bool(others)
    text = f"`{usage}`: {found.help}\n" + f"\nShared options: {also}.\n" * bool(taken)
    return text + f"\n{table(('Option', 'Meaning'), own)}" * bool(own)


# JSON keys

SAID_IN_THE_TEXT = (BaseModel, Estimate)


def models_in(annotation):
    """The models in a type, less those that the page on scenario files describes."""
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        return [] if annotation.__module__.startswith("sim.scenario.model") else [annotation]
    return [model for part in get_args(annotation) for model in models_in(part)]


def link(model):
    return model.__name__ if model in SAID_IN_THE_TEXT else f"[{model.__name__}](#{model.__name__.lower()})"


def shape_of(annotation):
    """Such as `List of Row`, for a key that holds models."""
    if get_origin(annotation) in (list, dict):
        inner = shape_of(get_args(annotation)[-1])
        return inner and (f"List of {inner}" if get_origin(annotation) is list else f"{inner}, by name")
    if inspect.isclass(annotation):
        return "".join(map(link, models_in(annotation)))
    return next(filter(None, map(shape_of, get_args(annotation))), "")


def bases_of(model):
    return [base for base in models_in(tuple[model.__bases__]) if base is not BaseModel]


def keys_table(model, *but):
    """Keys whose names say it all are only listed."""
    groups = grouped(
        (f"{shape}. {field.description}" if shape and field.description else shape or field.description or "", key)
        for key, field in keys_of(model, *but).items()
        for shape in [shape_of(field.annotation)]
    )
    plain = groups.pop("", ())
    rows = [(listed(keys), text) for text, keys in groups.items()]
    parts = (
        rows and table(("Key", "Holds"), rows),
        plain and f"{'Other keys' if rows else 'Keys'}: {listed(plain)}.\n",
    )
    return "\n".join(filter(None, parts))


def model_sections(model, done):
    """A section for it, and one for each model inside it that has none yet."""
    if model in done:
        return
    done.add(model)
    bases = bases_of(model)
    named = [base for base in bases if base not in (Result, Played)]
    about = [inspect.cleandoc(model.__doc__ or ""), *(f"Extends {link(base)}." for base in named)]
    parts = (f"### {model.__name__}", " ".join(filter(None, about)), keys_table(model, *bases))
    yield "\n\n".join(filter(None, parts))
    inside = [each for field in model.model_fields.values() for each in models_in(field.annotation)]
    for each in (*named, *inside):
        yield from model_sections(each, done)


def json_keys():
    done, sections = {*SAID_IN_THE_TEXT, Result, Played}, []
    for name in (name for name in COMMANDS if name in sim.__all__):
        sections.append(f"## {name}\n")
        for model in models_in(get_type_hints(getattr(sim, name))["return"]):
            sections += model_sections(model, done)
    return "\n".join(sections)


# The library


@cache
def bundled(*kinds):
    return [item for item in sim.library().items if item.kind in kinds]


def described(head, *kinds):
    return table((head, "Description"), [(f"`{item.name}`", item.description) for item in bundled(*kinds)])


def sorted_by(heads, pairs):
    return table(heads, [(key, listed(names)) for key, names in grouped(pairs).items()])


def powers():
    def row(name, power):
        notes = {
            f"{power.spend} Focus": power.spend,
            f"{power.dedicate} dedicated": power.dedicate,
            "quick": power.quick,
            "always on": power.is_passive,
            power.type: power.type,
        }
        dots = ", ".join(f"{stat.title()} {dots}" for stat, dots in power.dots.items())
        return dots, f"`{name}`", power.description, ", ".join(note for note, applies in notes.items() if applies)

    rows = [row(*each) for each in load_definitions().powers.items()]
    return table(("Dots", "Power", "Description", "Notes"), rows)


def parties():
    def members(name):
        fight = sim.with_party(sim.load_text("sides: {party: [padawan], foes: [thug]}"), name)
        return ", ".join(
            f"`{each.use}`" + f" ×{each.count}" * (each.count > 1) for each in fight.sides["party"].members
        )

    return table(("Party", "Members"), [(f"`{item.name}`", members(item.name)) for item in bundled("party")])


def who_beats_whom():
    def lineup(text):
        return re.sub(r"[a-z_]+", r"`\g<0>`", text)

    rows = [(lineup(side), lineup(against), f"{least}% to {most}%") for side, against, least, most in TARGETS]
    return table(("Side", "Against", "Should win"), rows)


def skillsets():
    found = {name for block in load_definitions().combatants.values() for name in block.skillsets}
    return f"The Skillsets in use are {listed(sorted(found))}.\n"


# Ratings and limits


def ratings():
    def tests(label):
        limits = getattr(load_thresholds(), label, ())
        return " or ".join(f"`{test}: {limit:.0%}`" for test, limit in limits if limit) or "None of these"

    rows = [(label, tests(label), f"{FLOORS[at]} to {FLOORS[at + 1]}") for at, label in enumerate(LABELS)]
    return table(("Rating", "Tests", "Score"), reversed(rows))


LIMITS = {
    "files": {
        "Combatants in a fight": scenario.MOST_COMBATANTS,
        "Sides": scenario.MOST_SIDES,
        "Encounters in an adventure": scenario.MOST_ENCOUNTERS,
        "Stat blocks, weapons or powers in a file, each": reader.MOST_DEFINITIONS,
        "Items in any other list": values.LONGEST_LIST,
        "Characters in a name": values.LONGEST_NAME,
        "Characters in a condition": formulas.LONGEST_FORMULA,
        "Bytes in a file": parser.LARGEST_FILE,
        "Values in a file, with YAML aliases written out": parser.MOST_VALUES,
        "Levels of nesting": parser.DEEPEST,
        "Files drawn in": reader.MOST_FILES,
        "Steps of `extends`": resolver.LONGEST_LINE_OF_DESCENT,
        "Characters, with every `extends` written out": checker.MOST_RESOLVED,
        "Errors told at once": errors.MOST_PROBLEMS,
    },
    "fights": {
        "Actions in a turn": enums.MOST_ACTIONS,
        "Hero Points held": enums.MOST_HERO_POINTS,
        "Triggers in a chain, each set off by the last": enums.LONGEST_CHAIN,
        "Sources of one effect on one bearer that are told apart": moves.MOST_SOURCES,
        "Charges of one fuse that go off on one target": clock.MOST_CHARGES,
    },
    "commands": {
        "Dice in a pool for `odds`": odds.MOST_DICE,
        "Events in a `replay`": replay.MOST_EVENTS,
        "Encounters from `build`": build.MOST_COUNT,
        "Stat blocks to `price`": price.MOST_PRICED,
        "Mixes that `price` fits": price.MOST_FITTED,
        "Candidates for `balance`": candidates.MOST_CANDIDATES,
        "Stat blocks and groups in `matchups`": contenders.MOST_CONTENDERS,
        "Combatants in one such group": contenders.LARGEST_GROUP,
        "Minions that `matchups` sets on one hero": minions.MOST_MINIONS,
        "Cells of a `sweep`": sweep.MOST_CELLS,
        "Values of one `--vary`": ranges.MOST_VALUES,
    },
    "web": {
        "Bytes in a file": web.LARGEST_FILE,
        "Things on the shelf": web.MOST_FILES,
        "Bytes in all of them": web.LARGEST_SHELF,
        "Combatants in a fight": web.MOST_COMBATANTS,
        "`max_rounds`": web.MOST_ROUNDS,
        "Fights behind the odds": web.MOST_RUNS,
        "Seconds of play for the odds": web.LONGEST_ESTIMATE,
        "Events in a fight to watch": web.MOST_EVENTS,
        "Questions at a time": web.MOST_JOBS,
        "Seconds for a question": web.LONGEST_JOB,
    },
}


def limits(kind):
    return table(("What", "At most"), [(what, f"{most:,}") for what, most in LIMITS[kind].items()])


MODELS = (StatBlock, Entry, Start, Side, Goal, EncounterText, Tactics, Step, Shield, Modifier, Effect)
SHARED_BY_GEAR = Weapon.__base__
TABLES = {
    **{model.__name__: partial(fields, model) for model in MODELS},
    **{f"command {name}": partial(command, name) for name in COMMANDS},
    **{f"limits of {kind}": partial(limits, kind) for kind in LIMITS},
    "weapons and powers": partial(fields, SHARED_BY_GEAR),
    "Weapon": partial(fields, Weapon, SHARED_BY_GEAR),
    "Power": partial(fields, Power, SHARED_BY_GEAR),
    "Trigger": partial(fields, Trigger, Effect),
    "Counter": partial(fields, counters.Counter),
    "switches": switches,
    "facts": partial(names, vocabulary.FACTS),
    "scene": partial(names, vocabulary.SCENE),
    "statuses": lambda: table(("Status", "Meaning"), [(f"`{k}`", v) for k, v in vocabulary.STATUSES.items()]),
    "shared options": shared_options_table,
    "keys of every study": partial(keys_table, Played),
    "JSON keys": json_keys,
    "stat blocks": lambda: sorted_by(("Faction", "Stat blocks"), ((i.faction, i.name) for i in bundled("stat_block"))),
    "who beats whom": who_beats_whom,
    "skillsets": skillsets,
    "weapons": lambda: sorted_by(("Type", "Weapons"), ((item.tags[0], item.name) for item in bundled("weapon"))),
    "powers": powers,
    "aspects": partial(described, "Aspect", "aspect"),
    "rule sets": partial(described, "Rule set", "rule_set"),
    "parties": parties,
    "ratings": ratings,
    "rating tests": lambda: table(("Test", "Met when"), [(f"`{k}`", f.description) for k, f in keys_of(Tests).items()]),
}


def refreshed(text):
    return MARKED.sub(lambda found: found[1] + TABLES[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8")
