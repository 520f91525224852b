"""Whatever the form changes, each comment stays with its item."""

import random
import re

import pytest
import yaml

from sim.errors import BadInput
from sim.web.editing import Editing
from sim.web.patching import as_text, read, rewrite
from tests.web.noted import NOTED, astray, notes_in

LIST = "a:  # all\n  # about x\n  - x  # 1\n  - y  # 2\nb: 1\n"


@pytest.mark.parametrize(
    ("before", "wanted", "after"),
    [
        (LIST, "{a: [y, x], b: 1}", "a:  # all\n  - y  # 2\n  # about x\n  - x  # 1\nb: 1\n"),
        (LIST, "{a: [w, x, y], b: 1}", LIST.replace("  # about", "  - w\n  # about")),
        (LIST, "{a: [y], b: 1}", LIST.replace("- x", "# removed: x")),
        (LIST, "{a: [{use: x, n: 2}, y], b: 1}", LIST.replace("- x", "- {use: x, n: 2}")),
        (LIST, "{a: [x, z], b: 1}", LIST.replace("- y  # 2", "# removed: y  # 2\n  - z")),
        (LIST, "{c: [x, y], b: 1}", LIST.replace("a:", "c:")),
        (LIST, "{a: [], b: 1}", LIST.replace("a:", "a: []").replace("- ", "# removed: ")),
        (
            LIST,
            "{a: {members: [x, y], n: 3}, b: 1}",
            "a:  # all\n  members:\n    # about x\n    - x  # 1\n    - y  # 2\n  n: 3\nb: 1\n",
        ),
        ("a:\n  n: 3\n  members:\n    - x  # 1\n", "{a: [x]}", "a:\n  - x  # 1\n"),
        ("a: [x]  # all\n", "{a: {extends: [x], n: 3}}", "a:  # all\n  extends: [x]\n  n: 3\n"),
        ("a: [x,  # 1\n    y]  # 2\n", "{a: [x, y, z]}", "a:\n  - x  # 1\n  - y  # 2\n  - z\n"),
        ("a:\n  # why\n  b: 1\n  c: 2\n", "{a: {c: 2}}", "a:\n  # why\n  # removed: b: 1\n  c: 2\n"),
        ("a: 'no # comment'\nb: |\n  nor # this\nc: 1\n", "{c: 1}", "c: 1\n"),
        (
            "s:\n  - x  # 1\n",
            "{s: [x_2], blocks: {x_2: {extends: x}}}",
            "s:\n  - x_2  # 1\nblocks:\n  x_2: {extends: x}\n",
        ),
    ],
)
def test_a_comment_goes_where_its_item_goes(before, wanted, after):
    assert rewrite(before, yaml.safe_load(wanted)) == after


@pytest.mark.parametrize("new", ["Guard", "sentry"])
def test_a_renamed_item_keeps_its_place_and_its_comments(new):
    text = "blocks:\n  guard: {n: 1}  # 1\n  z: {}\nside:\n  - guard  # 2\n"
    wanted = {"blocks": {new: {"n": 1}, "z": {}}, "side": [new]}
    assert rewrite(text, wanted, [("guard", new)]) == text.replace("guard", new)


def any_value(luck, depth=3):
    shape = luck.choice("sld" if depth else "s")
    if shape == "s":
        return luck.choice(["x", "y", "z", "a # b", None])
    items = [any_value(luck, depth - 1) for _ in range(luck.randrange(4))]
    return items if shape == "l" else {luck.choice(["a", "b", "c", "use"]): item for item in items}


def changed(luck, value):
    if luck.random() < 0.25 or not value or isinstance(value, str):
        return luck.choice([value, value, any_value(luck, 2), [value], {"a": value}])
    if isinstance(value, dict):
        kept = {luck.choice([key] * 5 + ["d"]): changed(luck, item) for key, item in value.items()}
        return luck.choice([kept] * 5 + list(value.values()))
    return luck.sample([changed(luck, item) for item in value], luck.randint(len(value) - 1, len(value)))


@pytest.mark.parametrize("style", [False, None, True])
def test_any_change_to_any_document_keeps_every_comment(style):
    for seed in range(100):
        luck = random.Random(seed)
        before = {key: any_value(luck) for key in "ab"}
        lines = (
            yaml.safe_dump(before, default_flow_style=style, width=9999).replace(", ", ",\n" + " " * 12).splitlines()
        )
        text = "".join(f"# {at}a\n" * (luck.random() < 0.2) + f"{line}  # {at}b\n" for at, line in enumerate(lines))
        after = {key: changed(luck, item) for key, item in before.items()}
        rewritten = rewrite(text, after)
        assert read(rewritten) == as_text(after), seed
        assert sorted(re.findall(r"# \d+\w", rewritten)) == sorted(re.findall(r"# \d+\w", text)), seed


def any_edit(luck, shown):
    side = luck.choice(shown["sides"])
    index, entry = luck.choice(list(enumerate(side["members"])))
    row, block = f"sides.{side['name']}.members.{index}", f"combatants.{entry['use']}"
    aim = {"side": side["name"], "index": index, "use": entry["use"]}
    on_sheet = [
        ("set", ["armor"], 2),
        ("set", ["stats", "dexterity"], "+1"),
        ("add", ["weapons"], "lightsaber"),
        ("set", ["weapons", "blaster_pistol", "damage"], "9"),
        ("remove", ["weapons", "blaster_rifle"], None),
        ("add", ["skillsets"], "Slicing"),
        ("add", ["steps"], "attack"),
    ]
    values = {
        f"{row}.count": "+1",
        f"{row}.zone": luck.randrange(3),
        f"{block}.armor": luck.randrange(3),
        f"{block}.stats.dexterity": luck.randint(1, 4),
        f"sides.{side['name']}.play": luck.choice(["sensible", "null"]),
        "rules.max_rounds": luck.randint(20, 30),
    }
    return luck.choice(
        [
            *({"do": "set", "values": {path: value}} for path, value in values.items()),
            {"do": "add", "side": side["name"], "name": luck.choice(["wookiee", "padawan"])},
            {"do": "remove", "side": side["name"], "index": index, "use": entry["use"]},
            {"do": "party", "name": luck.choice(["padawans", "knight-and-padawan"])},
            {"do": "rule_set", "name": luck.choice(["morale", "gritty", "darkness"]), "on": luck.random() < 0.5},
            {"do": "reset_rule", "key": "max_rounds"},
            {"do": "restore", "name": entry["use"]},
            {"do": "rename", "name": "Wharf"},
            *({"do": "sheet", "how": how, "path": path, "value": value} | aim for how, path, value in on_sheet),
            *({"do": do} | aim for do in ("restore_row", "share", "wave", "remove")),
            {"do": "place", "key": luck.choice(["zone", "cover", "count"]), "value": luck.randrange(3)} | aim,
            {"do": "name_row", "name": "Vex"} | aim,
            {
                "do": "side",
                "side": side["name"],
                "surprised": luck.random() < 0.5,
                "play": luck.choice(["sensible", None]),
            },
            {"do": "switch", "key": "max_rounds", "value": 25},
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_form_edits_leaves_each_comment_by_its_item(seed):
    luck, text, made = random.Random(seed), NOTED, 0
    for _ in range(15):
        sides = [{"name": name, **side.model_dump()} for name, side in Editing(text=text).scenario.sides.items()]
        edit = any_edit(luck, {"sides": sides})
        try:
            before, text = text, Editing(text=text, edit=edit).edited().text
        except BadInput as error:
            assert "laid out" not in str(error)
            continue
        made += text != before
        assert notes_in(text) == notes_in(NOTED), edit
        assert not astray(text), edit
    assert made >= 4


def test_a_click_that_was_aimed_at_rows_which_have_since_moved_is_refused():
    now = NOTED.replace("    - ace  # <ace>\n", "").replace("<padawan>\n  empire", "<padawan>\n    - wookiee\n  empire")
    more = {"do": "set", "values": {"sides.heroes.members.1.count": "+1"}}
    with pytest.raises(BadInput, match="have changed since"):
        Editing(text=now, seen=NOTED, edit=more).edited()
    elsewhere = {"do": "set", "values": {"sides.empire.members.0.count": "+1"}}
    assert "count: 4" in Editing(text=now, seen=NOTED, edit=elsewhere).edited().text
    once = Editing(text=NOTED, edit=more).edited().text
    assert "{use: padawan, count: 3}" in Editing(text=once, seen=NOTED, edit=more).edited().text
