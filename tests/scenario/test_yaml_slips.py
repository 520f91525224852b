"""A slip in the YAML itself is told at the line where it starts, with its own fix."""

import pytest

import sim

DUEL = "sides: {jedi: [padawan], empire: [stormtrooper]}\n"
KARA = DUEL + "combatants:\n  kara:\n"
FOES = "sides:\n  jedi: [padawan]\n  foes:\n"


# The ^ marks the line that the message must point to.
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        (KARA + "    extends: padawan\n^    armor 2\n\n    # fast\n    speed: 2\n", "no colon"),
        (KARA + "    extends: padawan\n^    armor 2", "no colon"),
        (KARA + "^    extends padawan\n    armor: 2\n", "no colon"),
        (KARA + "^    extends padawan\n", "a colon after"),
        (DUEL + "combatants:\n^  kara\n    extends: padawan\n", "no colon"),
        (DUEL + "combatants:\n^  kara  # the hero\n    extends: padawan\n", "no colon"),
        (DUEL + "^combatants\n  kara: {}\n", "no colon"),
        ("^sides\n  jedi: [padawan]\n", "no colon"),
        ("sides:\n  jedi: [padawan]\n^  foes\n    - thug\n", "no colon"),
        ("sides:\n^  jedi\n    - padawan\n  foes: [thug]\n", "no colon"),
        ("sides:\n^  jedi [padawan]\n  foes: [thug]\n", "no colon"),
        (FOES + "^    - use thug\n      count: 3\n", "no colon"),
        (FOES + "    - use: thug\n^      count 3\n    - pirate\n", "no colon"),
        (FOES + "^    - {use: thug, count 3}\n", "a colon after count"),
        (KARA + "^    stats {strength: 3}\n    armor: 2\n", "a colon after stats"),
        (KARA + "    armor: 2\n^    stats {strength: 3}\n", "a colon after stats"),
        ('^name: "Ambush\n' + DUEL, 'never closed; add a "'),
        ("^name: 'Ambush\n" + DUEL, "never closed; add a '"),
        ('^name: "Ambush\n' + DUEL + 'description: "At dawn"\n', "never closed"),
        ("^name: 'Ambush\n" + DUEL + "description: The Twi'lek waits\n", "never closed"),
        (DUEL + 'combatants:\n^  "Old Ben: {}\n  "Kara": {}\n', "never closed"),
        (DUEL + 'combatants:\n  kara: {}\n^  "Old Ben: {}\n  "Dax": {}\n', "never closed"),
        (FOES + '^    - {use: "thug, count: 2}\n    - {use: "pirate"}\n', "never closed"),
        (FOES + "    - thug\n^    pirate\n    - nexu\n", "no dash"),
        (FOES + "    - thug\n^    pirate\n", "no dash"),
        (FOES + "    - thug\n^    {use: pirate, count: 2}\n    - nexu\n", "no dash"),
        (FOES + "    - {use: thug}\n^      {use: pirate}\n", "no dash"),
        (FOES + "    - use: thug\n^    use: pirate\n", "no dash"),
        (FOES + "  - thug\n^  pirate\n  - nexu\n", "no dash"),
        (FOES + "^    thug\n    - {use: pirate}\n", "no dash"),
        (FOES + "^    {use: thug}\n    - pirate\n", "no dash"),
        (FOES + "^    {use: thug}\n    {use: pirate}\n", "no dash"),
        (FOES + "^    use: thug\n    count: 2\n    - pirate\n", "no dash"),
        (FOES + "^    thug\n    - pirate\n", "put a dash"),
        (FOES + "^    thug\n    pirate\n", "put a dash"),
        (FOES + "    - use: thug\n^      use: pirate\n", "put a dash"),
        (DUEL + "combatants:\n^  Guard #1:\n    extends: thug\n", 'as in "Guard #1"'),
        (DUEL + "combatants:\n  kara: {}\n^  Guard #1: {extends: thug}\n  dax: {}\n", 'as in "Guard #1"'),
        (DUEL + "combatants:\n^  Guard #1: {extends: thug}\n", 'as in "Guard #1"'),
        ("sides:\n^  jedi: [padawan, Guard #1]\n  foes: [thug]\n", 'as in "Guard #1"'),
        (FOES + "^    - {use: thug, id: wave #2, count: 3}\n    - pirate\n", 'as in "wave #2"'),
        ('combatants: {"Guard #1": {}}\n' + FOES + "^    - Guard #1\n", 'as in "Guard #1"'),
        (KARA + '^    extends: Guard #a\n  "Guard #a": {}\n', 'as in "Guard #a"'),
        ("^// my first fight\n" + DUEL, "start a comment with #"),
        (FOES + "^    - thgu #the muscle\n", "did you mean thug?"),
        (KARA + "    armor: 1\n^      speed: 2\n", "check the indentation"),
        (KARA + "    armor: 1\n^   speed: 2\n", "check the indentation"),
    ],
)
def test_the_line_and_the_fix(write, text, words, encoding):
    line = text[: text.index("^")].count("\n") + 1
    saved = text.replace("^", "").replace("\n", "\r\n" if encoding == "utf-16" else "\n").encode(encoding)
    errors = sim.check(write("a.yaml", saved)).files[0].errors
    assert [(each.line, words in each.message) for each in errors] == [(line, True)], errors


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("name: Hangar #2\n" + DUEL, "Hangar #2"),
        ("name: #1 Squad\n" + DUEL, "#1 Squad"),
        ("name: Raid #2\nparty: [padawan]\nencounters: {enemies: thug}", "Raid #2"),
        (FOES + "    - use: thug\n      id: wave #2\n", "wave #2"),
        ('combatants: {"thug #2": {extends: thug}}\n' + FOES + "    - thug #2\n", "thug #2"),
        ("name: Hangar  # 2 rooms\n" + DUEL, None),
        ('name: "Hangar #2"\n' + DUEL, None),
        (FOES + "    - use: thug #muscle\n      count: 2 #1 per player\n", None),
    ],
)
def test_a_hash_that_cuts_text_short(write, text, whole):
    [file] = sim.check(write("a.yaml", text)).files
    assert not file.errors
    assert [each.message.rpartition("as in ")[2] for each in file.warnings] == ([f'"{whole}"'] if whole else [])
