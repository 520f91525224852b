"""Every fault is told at once, with its place and the likely fix."""

import re
import subprocess
import sys

import pytest

import sim
from sim import BadInput
from sim.cli import main
from sim.scenario.load import load_document
from tests.helpers import ROOT, scenario

DUEL = "sides: {jedi: [padawan], empire: [stormtrooper]}\n"


def block(text):
    return f"{DUEL}combatants:\n  x: {{{text}}}"


def errors(source):
    return [f"{each.where}: {each.message}" for each in sim.check(source).files[0].errors]


def warnings(source):
    [file] = sim.check(source).files
    assert not file.errors
    return [f"{each.where}: {each.message}" for each in file.warnings]


# The ^ marks the place that the message must point to.
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("^", "the file is empty"),
        ("^# nothing\n", "the file is empty"),
        ("^- padawan", "key: value"),
        ("^sides: {jedi: [padawan]}", "at least two sides"),
        ("^sides: [padawan, stormtrooper]", "at least two sides"),
        ("^name: No fight", "at least two sides"),
        ("sides: {a: [padawan], ^b: []}", "nobody in it"),
        ("sides: {a: [padawan], b: [^stormtroper]}", "did you mean stormtrooper?"),
        ("sides: {a: [padawan], b: [^6 stormtroopers]}", "write {use: stormtrooper, count: 6}"),
        ("sides: {a: [padawan], b: [^stormtrooper x6]}", "write {use: stormtrooper, count: 6}"),
        ("sides: {a: [padawan], b: [{^stormtrooper: 6}]}", "{use: stormtrooper, count: 6}"),
        ("sides: {a: [padawan], b: {^stormtrooper: 6}}", "{use: stormtrooper, count: 6}"),
        ("sides:\n  a: ^padawan, padawan\n  b: [padawan]", "in brackets"),
        ("sides: {a: [padawan], b: [{use: padawan, count: ^yes}]}", "whole number"),
        ("sides: {a: [padawan], b: [{use: padawan, count: ^2.5}]}", "whole number"),
        ("sides: {a: [padawan], b: [{use: padawan, ^count:2}]}", "space after the colon"),
        ("sides: {a: [padawan], b: [{use: padawan, ^armor: 2}]}", "belongs in a stat block"),
        ("sides: {a: [padawan], b: [{use: padawan, arrives: ^101}]}", "after the last round"),
        ("sides: {a: [{use: padawan, id: x}], b: [{use: padawan, id: ^X}]}", "used twice"),
        ("sides: {a: {members: padawan, must_fell: [^padawan]}, b: [droideka]}", "no enemy"),
        ("^sides: {a: [{use: padawan, count: 2000}], b: [padawan]}", "2,001 combatants"),
        (DUEL + "party: ^jeddi", "did you mean jedi?"),
        (DUEL + "^wound_penalty: 1", "move it under rules:"),
        (DUEL + "^combatant: {}", "did you mean combatants?"),
        (DUEL + "^weapons: [pike]", "mapping of names"),
        (DUEL + "format: ^2", "reads format 1"),
        (DUEL + "rules: ^grity", "did you mean gritty?"),
        (DUEL + "rules: {difficulty: ^11}", "from 2 to 10"),
        (DUEL + "rules: {damage: ^gros}", "did you mean gross?"),
        (DUEL + "rules: {^wound_erases: [1, 2]}", "must list 3 values"),
        (DUEL + "rules: {modifiers: [{rolls: attack, dice: 1, who: ^empyre}]}", "did you mean empire?"),
        (DUEL + "rules: {modifiers: [^{rolls: attack}]}", "changes nothing"),
        (DUEL + "rules: {triggers: [{when: ^bocth, lose: {actions: 1}}]}", "did you mean botch?"),
        (DUEL + "rules: {triggers: [{when: hit, gain: {^focsu: 1}}]}", "did you mean focus?"),
        (DUEL + "rules: {triggers: [{when: hit, if: ^roll.dice > 1, gain: {focus: 1}}]}", "no value here"),
        (DUEL + "powers: {^zap: {damage: 3, pool: 3}}", "needs dots"),
        (DUEL + "powers: {zap: {extends: wave, effect: {status: ^stuned}}}", "did you mean stunned?"),
        (DUEL + "weapons: {pike: {^atack: 3, damage: 3, type: melee}}", "did you mean attack?"),
        (DUEL + "weapons: {^pike: {attack: 3, damage: 3}}", '"type" is missing'),
        (DUEL + "maneuvers: {^dance: {extends: assist}}", "not a maneuver"),
        (DUEL + "name: a\n^Name: b", "line 2 and line 3"),
        (DUEL + "---\n^name: b", "second document"),
        (DUEL + "name: ^!!python/object:os.system x", "YAML tag"),
        (DUEL + "name: ^*nothing", "alias"),
        (DUEL + "rules:\n^\tdifficulty: 7", "not tabs"),
        ("^```yaml\n" + DUEL + "```", "remove the ```"),
        (DUEL + "name: Ambush^: part two", "quotes"),
        (DUEL + "include: ^nowhere.yaml\ncombatants: {x: {extends: y, weapons: [z], soak: q}}", "cannot find"),
        (block("stats: {^dexterty: 3}"), "did you mean dexterity?"),
        (block("stats: {^dex: 3}"), "did you mean dexterity?"),
        (block("^dexterity: 3"), "move it under stats:"),
        (block("^blasters: 3"), "move it under skillsets:"),
        (block("boxes: ^5"), "{temporary: 2, critical: 0}"),
        (block("weapons: [^{attack: 3, damage: 3, type: melee}]"), "define it under weapons:"),
        (block("weapons: {^pike: {attack: 3, damage: 3, type: melee}}"), "list only its name"),
        (DUEL + "combatants:\n  x:\n  ^armor: 3", "check the indentation"),
        (DUEL + "party: ^[padawan]", "use one of: jedi, empire"),
        ("sides:\n  a:\n    ^-padawan\n    -padawan\n  b: [padawan]", "space after the -"),
        ("sides:\n  a:\n    - use: padawan\n    - ^count: 3\n  b: [padawan]", "an entry is one item"),
        (block("^count: 3"), "side's entry"),
        (block("description: fast, ^quiet"), "put quotes"),
        (block("skillsets: {^dexterity: 3}"), "move it to stats"),
        (block("soak: ^endurence + 1"), "did you mean endurance?"),
        (block("soak: ^endurance + armor"), "by itself"),
        (block("soak: ^3d10"), "not a pool"),
        (block("extends: ^padwan, tactics: {actions: [{do: attack, with: lightsaber}]}"), "did you mean padawan?"),
        (block("extends: ^x"), "x -> x"),
        (DUEL + "combatants: {a: {extends: ^b}, b: {extends: c}, c: {extends: a}}", "a -> b -> c -> a"),
        (DUEL + "combatants: {child: {extends: base}, base: {armor: ^lots}}", "combatants.base.armor"),
        (block("weapons: [^light_saber]"), "did you mean lightsaber?"),
        (block("^weapons: [lightsaber, {use: lightsaber, damage: 3}]"), "listed twice"),
        (block("powers: [{use: ^all, spend: 0}]"), "takes no changes"),
        (block("tactics: {actions: [{do: attack, with: ^lightsaber}]}"), "this stat block's weapons"),
        (block("tactics: {actions: [{do: wait, if: ^focus}]}"), "not a condition"),
        (block("tactics: {actions: [{do: wait, if: ^focus = 1}]}"), "compare with =="),
        (block("tactics: {actions: [{do: wait, if: ^fokus < 1}]}"), "did you mean focus?"),
        (block("tactics: {actions: [{do: wait, if: ^exit(1)}]}"), "cannot be used here"),
        ("^encounters: [{enemies: padawan}, {enemies: padawan}]", "needs a party"),
        ("party: ^nowhere.yaml\nencounters: [{enemies: padawan}]", "cannot find a party"),
        ("party: [padawan]\n^encounters: []", "1 to 50"),
        ("party: [padawan]\nencounters: [{^enemys: padawan}]", "did you mean enemies?"),
        ("party: [padawan]\nencounters: [{enemies: padawan, then: ^brether}]", "did you mean breather?"),
        ("party: [padawan]\nencounters: [{enemies: padawan, ^party: [padawan]}]", "named once"),
        ("party: [^padwan]\nencounters: [{enemies: padawan}, {enemies: padawan}]", "did you mean padawan?"),
        ("roster: [^padwan]", "did you mean padawan?"),
        ("difficulty: 7\n^ten_hit: 1", "did you mean ten_hits?"),
    ],
)
def test_one_fault_gives_one_message_at_its_place(write, text, words):
    before = text[: text.index("^")].split("\n")
    [message] = errors(write("a.yaml", text.replace("^", "").encode()))
    assert message.startswith(f"a.yaml:{len(before)}:{len(before[-1]) + 1}: ") and words in message


def test_all_of_a_files_faults_come_at_once(write):
    write("gear.yaml", "weapon: {}\nweapons: {pike: {attack: 3, damage: 3, type: mele}}")
    text = """
        include: gear.yaml
        rules: nope.yaml
        combatants:
          kara:
            extends: nobody
            armor: -1
            armor: 2
            stats: {strenght: 3, wisdom: 11}
            weapons: [pyke]
        sides:
          a: [{use: kara, count: many}]
          b: [stormtroper]
    """
    places = [":".join(message.split(":")[:2]) for message in errors(write("a.yaml", text))]
    assert places == [*(f"a.yaml:{line}" for line in (2, 5, 6, 7, 8, 8, 9, 11, 12)), "gear.yaml:1", "gear.yaml:2"]


def test_files_that_name_each_other(write):
    write("b.yaml", "include: a.yaml")
    assert errors(write("a.yaml", DUEL + "include: b.yaml")) == [
        "b.yaml:1:10: these files name each other in a cycle: a.yaml -> b.yaml -> a.yaml; break it"
    ]
    assert "cycle" in errors(write("r.yaml", "extends: r.yaml\ndifficulty: 7"))[0]


def test_included_files_may_share_a_file_but_not_disagree(write):
    write("gear.yaml", "combatants: {x: {armor: 1}}")
    write("b.yaml", "include: gear.yaml")
    assert not errors(write("a.yaml", DUEL + "include: [b.yaml, gear.yaml]"))
    write("b.yaml", "combatants: {x: {armor: 2}}")
    assert "b.yaml:1:14 and gear.yaml:1:14" in errors("a.yaml")[0]


_LAUGHS = "a: &a [x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n" for old, new in zip("abcdefg", "bcdefgh", strict=True)
)
_HEIRS = ", ".join(f"h{number}: {{extends: x}}" for number in range(10))


@pytest.mark.parametrize(
    "text",
    [
        lambda: "#" * 2_000_001,
        lambda: "a: " + "[" * 5000 + "]" * 5000,
        lambda: _LAUGHS,
        lambda: DUEL + "combatants:\n" + "".join(f"  x{n}: {{}}\n" for n in range(2001)),
        lambda: DUEL + "combatants:\n  x60: {}\n" + "".join(f"  x{n}: {{extends: x{n + 1}}}\n" for n in range(60)),
        lambda: DUEL + f"combatants: {{x: {{description: {'a' * 600_000}}}, {_HEIRS}}}",
        lambda: "sides: {a: [padawan], b: [" + "padawan," * 2001 + "]}",
        lambda: "sides:\n" + "".join(f"  s{n}: [padawan]\n" for n in range(21)),
        lambda: DUEL + f"include: [{'a.yaml,' * 101}]",
        lambda: block(f"tags: [{'a,' * 101}]"),
    ],
)
def test_input_past_a_limit_is_refused(write, text):
    [message] = errors(write("a.yaml", text()))
    assert "limit" in message


@pytest.mark.parametrize(
    "text", ["sides: {a: [padawan], b: [" + "x," * 2000 + "]}", DUEL + "name: a\n" * 2000], ids=["names", "keys"]
)
def test_a_flood_of_errors_is_cut_short(write, text):
    found = errors(write("a.yaml", text))
    assert len(found) == 201 and "stopped at 200 errors" in found[-1]


def test_a_thousand_combatants_load():
    assert scenario("sides: {a: [{use: padawan, count: 1000}], b: [" + "stormtrooper," * 1000 + "]}").size == 2000


@pytest.mark.parametrize(
    "document", [None, [], {1: 2}, {"sides": {"a": 1.5, "A": ()}}, {"format": 2}, {"name": 10**5000}]
)
def test_plain_data_that_is_no_scenario(document):
    with pytest.raises(BadInput):
        load_document(document)


def test_plain_data_that_holds_itself():
    document = {}
    document["sides"] = document
    with pytest.raises(BadInput, match="limit"):
        load_document(document)


CLEAN = """\
combatants:
  old_guard:
    max_wounds: 1
    exertion: true
    soak: endurance + athletics
    weapons: [blaster_rifle]
    tactics: {actions: [{do: wait, if: focus <= 1 and round > 2}]}
sides:
  a: [{use: old_guard, count: 10}]
  b: [padawan]
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace("10", '"10"').replace("true", "Yes").encode(),
        CLEAN.replace("10", "010").replace(": 1\n", ": 1.0\n").encode(),
        re.sub(
            "combatants|max_wounds|endurance|blaster_rifle|wait|focus|and|use|padawan", lambda m: m[0].upper(), CLEAN
        ),
        CLEAN.replace("max_wounds", "Max Wounds").replace("use: old_guard", "use: Old-Guard").replace("<=", "≤"),
        CLEAN.replace("endurance + athletics", "endurance\xa0+athletics\u200b").replace("[padawan]", "padawan"),
    ],
)
def test_a_file_reads_the_same_however_it_is_typed_or_saved(write, saved):
    assert sim.load(write("scenario.yaml", saved)) == scenario(CLEAN)


def test_text_in_another_encoding_is_refused_at_its_line(write):
    [message] = errors(write("a.yaml", (DUEL + "name: Padmé is here").encode("cp1252")))
    assert message.startswith("a.yaml:2:") and "save it as UTF-8" in message


@pytest.mark.parametrize("name", ["no", "010", "1:30", "<script>", "'[red]'", "=1+1", "Padmé", "達人", "'null'"])
def test_any_name_stays_as_it_was_typed(name):
    fight = scenario(f"combatants:\n  {name}: {{}}\nsides:\n  {name}:\n    - {name}\n  b: [padawan]")
    name = name.strip("'")
    assert (fight.party, fight.sides[name].members[0].use) == (name, name)
    assert sim.edit(fight, {f"sides.{name}.{name}.count": 2}).size == 3


def test_accents_match_however_they_are_composed():
    assert "Padmé" in scenario("combatants: {Padmé: {}}\nsides: {a: [PADME\u0301], b: [padawan]}").combatants


def test_a_message_carries_no_terminal_codes():
    with pytest.raises(BadInput) as caught:
        scenario(DUEL + 'party: "\\e[31mred"')
    assert "\x1b" not in str(caught.value)


GOOD = "extends: stormtrooper, "


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (block(GOOD + "soak: endurance"), "soak pool has no Skillset"),
        (block(GOOD + "force: {control: 2}"), "deflect pool has no Skillset"),
        (block(GOOD + "specialties: {lightsaber: 1}"), "does not carry"),
        (block(GOOD + "weapons: [lightsaber], skillsets: {lightsaber: 1}"), "roll lightsabers"),
        (block(GOOD + "weapons: []"), "only wait"),
        (block(GOOD + "armor: +1"), "sets it to 1"),
        (DUEL + "combatants: {padawan: {soak: athletics}}", "add extends: padawan"),
        (DUEL + "rules: {modifiers: {rolls: attack, dice: 1, who: droideka}}", "not in this fight"),
        ("sides: {a: [padawan], b: [padawan, {use: padawan, arrives: called}]}", "no effect has bring"),
        ("sides: {a: [padawan], b: [{use: padawan, cover: 1}]}", "other zones"),
        ("sides: {a: [padawan], b: {members: padawan, hold_out: 101}}", "max_rounds"),
    ],
)
def test_warnings(write, text, words):
    [message] = warnings(write("a.yaml", text))
    assert re.match(r"a\.yaml:\d+:\d+: ", message) and words in message


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (DUEL, "scenario"),
        ("extends: hangar-ambush", "scenario"),
        ("party: [padawan]\nencounters: [{enemies: padawan}]", "adventure"),
        ("roster: [padawan]", "party"),
        ("combatants: {x: {extends: padawan}}", "definitions"),
        ("extends: gritty", "rules"),
        ("extends: [gritty, mine.yaml]", "rules"),
        ("extends: mine.yaml", "rules"),
        ("rules: {difficulty: 7}", "rules"),
    ],
)
def test_check_tells_the_kinds_of_file_apart(write, text, kind):
    write("mine.yaml", "difficulty: 7")
    [file] = sim.check(write("a.yaml", text)).files
    assert (file.kind, file.errors, file.warnings) == (kind, [], [])


@pytest.mark.parametrize("command", ["check", "run"])
def test_bad_input_exits_2(write, capsys, command):
    with pytest.raises(SystemExit) as stopped:
        main([command, write("a.yaml", DUEL + "rules: {dificulty: 7}")])
    output = capsys.readouterr()
    assert (stopped.value.code, output.out) == (2, "")
    assert output.err.startswith("a.yaml:2:9: ")


@pytest.mark.parametrize("arguments", [["--help"], ["check", "hangar-ambush"]])
def test_help_and_check_never_import_numba(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "sim", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sim.cli" in imported and not imported & {"numba", "numpy"}
