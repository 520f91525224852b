"""Fuzz the parsers and the loader: `python -m tests.fuzz.loader --seconds 60 --seed 1`.

Anything may be refused with BadInput. Whatever is accepted must come back from its own document, pack, and
play a fight. Each other outcome is printed once, with the input that caused it.
"""

import argparse
import copy
import json
import random
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

import yaml

from sim.engine.pack.fight import pack
from sim.engine.simpy_driver import simulate
from sim.errors import BadInput
from sim.scenario.advice.warnings import advice_on_fight
from sim.scenario.check import examine
from sim.scenario.edit.paths import edit, value_at
from sim.scenario.files.reader import open_text
from sim.scenario.load import document_of, load, load_document, load_text
from sim.scenario.model import vocabulary
from sim.scenario.model.scenario import scenarios_in
from sim.studies.common.ranges import parse_values

STORED = Path(__file__).parents[1] / "stored" / "format-1"
LONGEST_FIGHT = 300  # turns; longer ones are only packed

ODD = [
    *(None, True, 0, 1, 2, 10, -1, 500, 10**30, 1.5, float("nan"), "", " ", "all", "off", "+1", "-3", "null", "."),
    *("é", "²", "٣", "İ", "\ud800", "\0", "a" * 90, "a+b", "gritty", "kara", "padawan", "extends", "use", "<<"),
    *([], {}, [[]], [None], [{}], {"use": None}, {"use": {}}, {"members": 1}, {"extends": []}, {"rules": 1}),
]
NUMBERS = ["0", "1", "2", "010", "200", "10000", "99999", "1.5", "1e3", "0x1", "1_0", "9" * 40, "²", "٣", "ⅷ"]
WORDS = [
    *(*vocabulary.FACTS, *vocabulary.SCENE, *vocabulary.STATUSES, "target.focus", "target.target", "roll.soak"),
    *(
        "strength",
        "control",
        "blasters",
        "true",
        "never",
        "none",
        "lambda",
        "if",
        "in",
        "é",
        "\u017ftress",
        "a.b.c",
        "min",
    ),
]
SIGNS = ["+", "-", "*", "/", "//", "**", "<", "<=", "==", "=", "!=", " and ", " or ", " not ", "(", ")", ",", " ", "−"]
BYTES = [bytes([byte]) for byte in b"\t\n\r\0\xff :-[]{}&*!|>'\"%@`#,?\\"] + [b"&a ", b"*a", b"<<: ", b"---\n", b'"\\U']


def read(name):
    return yaml.safe_load((STORED / name).read_bytes())


def standing_alone():
    """The stored files with what they name pasted in, and one that leans on the library."""
    fight, party, adventure = read("scenario.yaml"), read("party.yaml"), read("adventure.yaml")
    rules = {key: value for key, value in read("rules.yaml").items() if key != "format"} | {"max_rounds": 12}
    for document in fight, adventure:
        for section in ("weapons", "powers", "aspects", "combatants"):
            document[section] = party[section] | document.get(section, {})
        document["rules"] = rules
    del fight["include"]
    adventure["party"] = party["roster"]
    short = {"extends": "hangar-ambush", "include": ["padawans"], "rules": ["gritty", {"max_rounds": 2}]}
    return [fight, adventure, party, rules, short, document_of(load(STORED / "adventure.yaml"))]


def places_in(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*path, key), data, value
        yield from places_in(value, (*path, key))


def use(subject):
    assert load_document(json.loads(json.dumps(document_of(subject)))) == subject
    advice_on_fight(subject)
    campaign = pack(subject).campaign
    if all(each.size * each.rules.max_rounds <= LONGEST_FIGHT for each in scenarios_in(subject)):
        simulate(campaign, 1, 0)


class Fuzzer:
    """Each kind of trial yields its input, and then tries it."""

    def __init__(self, seed):
        self.luck = random.Random(seed)
        self.documents = standing_alone()
        self.subjects = [load_document(document) for document in self.documents[:2]]
        self.pieces = [(path[-1], value) for each in self.documents[:2] for path, _, value in places_in(each)]
        self.paths = [path for path, _, _ in places_in(self.subjects[0].model_dump())]

    def value(self, key=None):
        kin = [value for name, value in self.pieces if name == key] or ODD
        sources = (ODD, kin, kin, [self.luck.choice(self.pieces)[1]], [self.formula()])
        return copy.deepcopy(self.luck.choice(self.luck.choice(sources)))

    def formula(self):
        pick = self.luck.choice
        parts = [pick(SIGNS if at % 2 else pick((WORDS, WORDS, NUMBERS, SIGNS))) for at in range(pick((1, 3, 3, 5, 7)))]
        return "".join(parts)

    def mutated(self):
        document = copy.deepcopy(self.luck.choice(self.documents))
        for _ in range(self.luck.choice((1, 1, 2))):
            places = list(places_in(document)) or [(("name",), document, None)]
            depth = len(self.luck.choice(places)[0]) - self.luck.randrange(3)
            path, holder, _ = self.luck.choice([each for each in places if len(each[0]) == depth] or places)
            key, how = path[-1], self.luck.randrange(4)
            if how == 0 and len(holder) > 1:
                del holder[key]
            elif how == 1 and isinstance(holder, dict):
                key = self.luck.choice([str(self.luck.choice(self.pieces)[0]), "extends", "rules", "include"])
                holder[key] = self.value(key)
            else:
                holder[key] = self.value(key)
        return document

    def documents_trial(self):
        yield (document := self.mutated())
        use(load_document(document))

    def types_trial(self):
        document, value = self.luck.choice(self.documents[:2]), self.luck.choice(ODD)
        path, holder, before = self.luck.choice(list(places_in(document)))
        yield path, value
        holder[path[-1]] = value
        try:
            use(load_document(document))
        finally:
            holder[path[-1]] = before

    def check_trial(self):
        yield (text := json.dumps(self.mutated()))
        examine(open_text(text, "a.yaml"))

    def bytes_trial(self):
        source = bytearray(yaml.dump(self.luck.choice(self.documents[:5]), Dumper=yaml.CSafeDumper).encode())
        for _ in range(self.luck.randint(1, 3)):
            at = self.luck.randrange(len(source) + 1)
            source[at : at + self.luck.choice((0, 1, 9))] = self.luck.choice(BYTES)
        yield bytes(source)
        use(load_text(source.decode(errors="surrogateescape")))

    def formulas_trial(self):
        place = self.luck.choice(("weapons.blade.damage", "rules.modifiers.0.if", "rules.triggers.0.gain.focus"))
        yield (edits := {place: self.formula()})
        use(edit(self.subjects[0], edits))

    def paths_trial(self):
        steps = [str(step) for step in self.luck.choice(self.paths)]
        if self.luck.random() < 0.3:
            steps.insert(self.luck.randint(1, len(steps)), str(self.luck.choice(self.pieces)[0]))
        subject = self.luck.choice(self.subjects)
        path = "encounters.1." * (subject is self.subjects[1] and self.luck.random() < 0.5) + ".".join(steps)
        if self.luck.random() < 0.2:
            path = path[: self.luck.randrange(len(path))]
        yield path, (value := self.luck.choice(["+1", "-1", self.value(steps[-1])]))
        with suppress(BadInput):
            edit(subject, {path: value_at(subject, path)})
        use(edit(subject, {path: value}))

    def ranges_trial(self):
        parts = (*NUMBERS, "9" * 18, "..", "..", "..", "…", ",", "+", "-", "−", " ", "[", "]", "{", "net")
        yield (text := "".join(self.luck.choices(parts, k=self.luck.randint(1, 7))))
        values = parse_values(text)
        assert values and parse_values(",".join(map(str, values)))
        edit(self.subjects[0], {"rules.pool_cap": values[0]})


KINDS = [name for name in vars(Fuzzer) if name.endswith("_trial")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="one kind of trial, such as paths")
    arguments = parser.parse_args()
    fuzzer, counts, findings = Fuzzer(arguments.seed), Counter(), set()
    kinds = [name for name in KINDS if name.endswith(f"{arguments.only}_trial")]
    spent = dict.fromkeys(kinds, 0.0)
    while sum(spent.values()) < arguments.seconds:
        kind, started = min(kinds, key=spent.get), time.process_time()
        trial = getattr(fuzzer, kind)()
        given = next(trial)
        try:
            next(trial, None)
            counts[kind, "accepted"] += 1
        except BadInput as error:
            counts[kind, "refused"] += bool(str(error).encode())
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (frame.filename, frame.lineno) not in findings:
                findings.add((frame.filename, frame.lineno))
                print(f"{kind}: {given!a}\n{traceback.format_exc(-4)}")
        spent[kind] += time.process_time() - started
    for kind in kinds:
        print(f"{kind}: {counts[kind, 'accepted']} accepted, {counts[kind, 'refused']} refused")
    sys.exit(1 if findings else 0)


if __name__ == "__main__":
    main()
