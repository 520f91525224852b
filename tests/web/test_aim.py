"""An edit reaches whom it was meant for, in its own file and in those that draw on it, and nobody else."""

import pytest

from sim.errors import BadInput
from sim.web.documents import Document
from sim.web.editing import Editing
from sim.web.entries import for_the_form

CREW = "roster: [Kira]\ncombatants:\n  Kira: {extends: padawan}\n"
RAID = "include: crew.yaml\nsides: {a: {members: [Kira], must_protect: Kira}, b: [sith]}  # ours\n"
TWO = "combatants:\n  A: {extends: padawan}\n  B: {extends: padawan}\n"


def renamed(**files):
    files = {f"{name}.yaml": text for name, text in files.items()}
    edit = {"do": "sheet", "use": "Kira", "index": 0, "path": ["name"], "value": "Vex"}
    request = Editing(name="crew.yaml", text=CREW, files=files, edit=edit)
    return {name.removesuffix(".yaml"): text for name, text in request.followers(request.edited()).items()}


def test_all_that_draws_on_a_character_follows_its_new_name():
    following = {
        "harder": "extends: raid.yaml\ncombatants: {Kira: {extends: Kira, armor: 3}}\n",
        "raid": RAID,
        "typo": RAID.replace("[sith]", "[{use: sith, cont: 2}]"),
        "edited": RAID.replace("[Kira]", "[{use: Mine, id: Kira}]") + "combatants: {Mine: {extends: Kira}}\n",
        "trip": "party: crew.yaml\nencounters: [{enemies: [sith], party: {Kira: {zone: 1}}}]\n",
    }
    others = {"own": RAID + "combatants: {Kira: {extends: sith}}\n", "heir": "extends: own.yaml\n" + RAID[19:]}
    assert renamed(**following, **others) == {name: text.replace("Kira", "Vex") for name, text in following.items()}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RAID.replace("sith", "Vex") + "combatants: {Vex: {extends: sith}}\n", "has someone called"),
        (RAID + "combatants: {vex: {extends: sith}, Kira: {extends: Kira, armor: 1}}\n", "has someone called"),
        (RAID.replace("[sith]", "[{use: sith, id: vex}]"), "has someone called"),
        (RAID.replace("crew.yaml", "[crew.yaml, foes.yaml]"), "would not be the same"),
        (RAID.replace("crew.yaml", "[crew.yaml, foes.yaml]") + "nmae: typo\n", "has someone called"),
        (RAID + "name: [", "cannot be read"),
    ],
    ids=range(6),
)
def test_a_name_that_another_file_cannot_take_is_refused(text, words):
    with pytest.raises(BadInput, match=f"raid.yaml draws on this file, and {words}"):
        renamed(raid=text, foes="combatants: {Vex: {extends: sith}}\n")


def fight(party, blocks=TWO):
    return f"{blocks}sides:\n  a: [{party}]\n  b: [sith]\n"


def late(seen, now, side="a"):
    edit = {"do": "sheet", "side": side, "use": "A", "id": None, "index": 0, "path": ["armor"], "value": 3}
    return Editing(text=now, seen=seen, edit=edit).edited()


@pytest.mark.parametrize(
    ("seen", "now", "side"),
    [
        (fight("A, B"), fight("B, A"), "a"),
        (fight("A"), fight("smuggler"), "a"),
        (fight("A"), fight("padawan"), "a"),
        (fight("A"), fight("C", TWO + "  C: {extends: padawan}\n"), "a"),
        (fight("A, {use: A, id: x}"), fight("{use: A, id: x}, A"), "a"),
        (TWO, TWO.replace("B", "C").replace("A", "B"), None),
    ],
    ids=range(6),
)
def test_a_late_edit_is_refused_if_someone_else_has_its_row(seen, now, side):
    with pytest.raises(BadInput, match="look again"):
        late(seen, now, side)


@pytest.mark.parametrize(
    "now", [fight("A, B").replace("A", "C"), fight("C, B", TWO + "  C: {extends: A}\n"), fight("{use: A, id: x}, B")]
)
def test_a_late_edit_finds_a_row_that_was_renamed_or_given_its_own_stat_block(now):
    after = late(fight("A, B"), now).scenario
    assert [after.combatants[each.use].armor for each in after.sides["a"].members] == [3, 0]


def test_an_answer_that_goes_by_places_does_not_hit_a_neighbour():
    edit = {"do": "set", "values": {"sides.a.members.0.count": 2}}
    with pytest.raises(BadInput, match="ask again"):
        Editing(text=fight("B, A"), seen=fight("A, B"), edit=edit).edited()
    after = Editing(text=fight("A, B, sith"), seen=fight("A, B"), edit=edit).edited().scenario
    assert [each.count for each in after.sides["a"].members] == [2, 1, 1]


@pytest.mark.parametrize(
    ("side", "more", "words"),
    [
        ("[]", "", "has nobody in it who comes without being called"),
        ("[{use: padawan, ally: true}]", "", "one of them must be more than an ally"),
        ("[{use: padawan, start: {marks: TRACK, wounds: WOUNDS}}]", "", "let someone start less hurt"),
        ("[{use: padawan, start: {marks: TRACK}}]", "", "add one to its wounds instead"),
        ("{members: [padawan], must_reach: {zone: 2, count: 2}}", "", "lower it, or send more"),
        ("{members: [padawan], must_reach: 0}", "", "choose another zone"),
        ("{members: [padawan], must_reach: 19}", ", hold_out: 1", "the round that the other side holds out to"),
        ("[padawan, {use: wookiee, arrives: 2, surprised: true}]", "", "switch Surprised off"),
        ("[{use: padawan, cover: 1}]", "", "move it to another zone"),
        ("[padawan, {use: wookiee, arrives: 101}]", "", "raise Max rounds"),
        ("{members: [padawan], rules: {triggers: {when: hit, bring: sith}}}", "", "set it to arrive If called"),
    ],
)
def test_the_loader_s_messages_are_put_in_the_form_s_words(side, more, words):
    """The form finds them by their text, so this fails if one is reworded."""
    plain = Document(text=fight("padawan")).scenario
    block = plain.combatants["padawan"]
    side = side.replace("TRACK", str(block.track)).replace("WOUNDS", str(block.max_wounds))
    try:
        reading = Document(text=f"sides:\n  a: {side}\n  b: {{members: [sith]{more}}}\n").reading
        problems = reading.warnings
    except BadInput as error:
        problems = error.problems
    assert words in " ".join(for_the_form(each.message, plain) for each in problems)
