"""Rows, the picker, parties and objectives, edited through the form."""

import pytest

import sim
from sim.errors import BadInput
from sim.scenario.bundle import examples
from sim.web.documents import Document
from sim.web.editing import Editing
from sim.web.outline import outline
from sim.web.patching import read
from tests.web.table import CREW

FIGHT = "sides:\n  a: [padawan]   # ours\n  b: [stormtrooper]\n"


def example(name):
    return examples()[name].read_text("utf-8")


class Form:
    def __init__(self, text, **files):
        self.document = Document(text=text, files={f"{name}.yaml": each for name, each in files.items()})

    def do(self, do, **edit):
        self.document = Editing(**dict(self.document), edit={"do": do, **edit}).edited()
        return self

    def on_row(self, side, index, do, **edit):
        row = self.rows(side)[index]
        return self.do(do, side=side, index=index, use=row["use"], id=row["id"], **edit)

    def side(self, name):
        return next(each for each in outline(self.document)["encounter"]["sides"] if each["name"] == name)

    def rows(self, side):
        return self.side(side)["members"]

    def value(self, path):
        return sim.value_at(self.document.scenario, path)

    @property
    def sides(self):
        return self.document.scenario.sides


def test_a_second_group_and_a_wave_are_rows_of_their_own():
    form = Form(FIGHT).do("add", side="b", name="stormtrooper", apart=True, pristine=True)
    form.on_row("b", 1, "place", key="count", value="+1").on_row("b", 1, "wave").on_row("b", 1, "wave")
    rows = [(row["title"], row["count"], row["arrives"]) for row in form.rows("b")]
    assert rows == [
        ("Stormtrooper", 1, 1),
        ("Stormtrooper 2", 2, 1),
        ("Stormtrooper 3", 2, 3),
        ("Stormtrooper 4", 2, 5),
    ]
    assert "# ours" in form.document.text


def test_a_late_click_on_a_row_does_not_hit_the_next_of_the_same_stat_block():
    form = Form(example("hold-the-line"))
    click = {"side": "droids", "index": 0, "use": "battle_droid", "id": None}
    form.do("remove", **click).do("remove", **click)
    with pytest.raises(BadInput, match="look again"):
        form.do("place", **click, key="count", value=1)
    assert [(row["title"], row["count"]) for row in form.rows("droids")] == [
        ("Second wave", 8),
        ("Super battle droid", 3),
    ]


def test_what_names_a_row_follows_its_new_name():
    form = Form(example("night-raid")).do("objective", side="raiders", key="must_fell", name="guards")
    form.on_row("garrison", 2, "name_row", name="Night Watch")
    assert form.sides["raiders"].must_fell == ["commander", "Night Watch"]
    assert form.value("combatants.commander.triggers.alarm.bring") == ["Night Watch"]
    with pytest.raises(BadInput, match="else in this fight is called"):
        form.on_row("garrison", 1, "name_row", name="night watch")


@pytest.mark.parametrize(
    ("name", "side", "index", "uses"),
    [
        ("night-raid", "garrison", 2, ["The commander's trigger “alarm”, which calls it in"]),
        ("night-raid", "garrison", 0, ["The party's objective to fell it"]),
        (
            "escort-the-senator",
            "escort",
            2,
            ["The party's objective to protect it", "The assassin's choice of targets, which goes for it"],
        ),
    ],
)
def test_removing_a_row_says_what_uses_it_and_can_take_that_too(name, side, index, uses):
    form = Form(example(name))
    row = form.rows(side)[index]
    assert [each.casefold().removeprefix("the ") for each in row["used_by"]] == [each.casefold()[4:] for each in uses]
    with pytest.raises(BadInput, match="is needed for"):
        form.on_row(side, index, "remove")
    form.on_row(side, index, "remove", with_uses=True)
    assert row["title"] not in [each["title"] for each in form.rows(side)]
    assert not any(each["used_by"] for each in form.rows(side) if name != "night-raid")


def test_a_row_that_another_file_names_can_be_removed():
    form = Form("extends: night-raid\n").on_row("garrison", 2, "remove")
    assert len(form.rows("garrison")) == 2


def test_a_house_rule_for_a_removed_row_does_not_become_everyone_s():
    rule = "rules: {modifiers: [{who: vip, rolls: [attack], dice: +2}]}\n"
    form = Form(rule + "sides: {a: [padawan], b: [stormtrooper, {use: sith, id: vip}]}\n")
    assert form.on_row("b", 1, "remove", with_uses=True).document.scenario.rules.modifiers == []


@pytest.mark.parametrize("text", [FIGHT, "extends: base.yaml\n"])
def test_objectives_are_added_changed_and_removed(text):
    form = Form(text, base=FIGHT).do("add", side="a", name="youngling", ally=True)
    for key in ("hold_out", "must_fell", "must_protect", "must_reach"):
        form.do("objective", side="a", key=key)
    form.do("objective", side="a", key="hold_out", round="+1").do("objective", side="a", key="must_reach", zone="-1")
    for name in ("padawan", "youngling"):
        form.do("objective", side="a", key="must_reach", name=name, count=2)
    side = form.sides["a"]
    assert (side.hold_out, side.must_fell, side.must_protect) == (6, ["stormtrooper"], ["youngling"])
    assert side.must_reach.model_dump() == {"zone": 3, "who": ["padawan", "youngling"], "count": 2}
    side = form.on_row("a", 1, "remove", with_uses=True).sides["a"]
    assert (side.must_protect, side.must_reach.who, side.must_reach.count) == ([], ["padawan"], 1)
    for key in ("hold_out", "must_fell", "must_reach"):
        form.do("objective", side="a", key=key, on=False)
    assert form.sides["a"].model_dump() == Form(FIGHT).sides["a"].model_dump()


def test_the_state_at_the_start_holds_only_what_is_not_fresh():
    form = (
        Form(FIGHT).on_row("a", 0, "start", key="wounds", value="+1").on_row("a", 0, "start", key="focus", value="-1")
    )
    start = form.sides["a"].members[0].start
    assert start.model_dump(exclude_unset=True) == {"wounds": 1, "focus": form.value("combatants.padawan.focus") - 1}
    assert form.on_row("a", 0, "start").document.text == FIGHT
    droid = form.do("add", side="b", name="battle_droid").rows("b")[1]
    assert {"stress", "focus"}.isdisjoint(each["key"] for each in droid["start_fields"])


def test_warnings_and_refusals_stand_by_their_row_in_the_form_s_words():
    form = Form(example("hangar-ambush")).on_row("empire", 1, "place", key="cover", value="2")
    form.on_row("empire", 2, "place", key="arrives", value="called")
    first, second, third = (" ".join(row["warnings"]) for row in form.rows("empire"))
    assert not first and second.startswith("Cover counts only") and "nobody calls it" in third
    with pytest.raises(BadInput) as refusal:
        Form(FIGHT).on_row("a", 0, "place", key="ally", value=True)
    assert str(refusal.value).startswith("The party has only allies in it") and "`" not in str(refusal.value)


def test_a_whole_side_is_surprised_and_a_third_comes_and_goes():
    form = Form(example("hold-the-line")).do("side", side="droids", surprised=True, play="sensible")
    assert [row["surprised"] for row in form.rows("droids")] == [True, False, False]
    form.do("add", side="rivals", name="nexu", is_new_side=True)
    assert list(form.sides) == ["clones", "droids", "rivals"]
    form.on_row("rivals", 0, "remove").do("side", side="droids", surprised=False, play=None)
    assert form.document.scenario == sim.load("hold-the-line")


def test_adding_picks_the_very_stat_block_on_the_card():
    brutes = {name: f"combatants: {{brute: {{extends: pirate, armor: {n}}}}}" for name, n in (("one", 1), ("two", 2))}
    form = Form(example("sith-duel"), **brutes)
    for source in ("one.yaml", "two.yaml", "two.yaml"):
        form.do("add", side="sith", name="brute", source=source, follow=True, apart=True)
    form.do("add", side="sith", name="sith", pristine=True, apart=True)
    library = sim.value_at(sim.load_text("sides: {a: [padawan], b: [sith]}"), "combatants.sith.armor")
    assert [form.value(f"combatants.{row['use']}.armor") for row in form.rows("sith")] == [6, 1, 2, 2, library]


@pytest.mark.parametrize("follow", [True, False])
def test_a_newcomer_may_name_someone_who_stays_behind(follow):
    ours = "combatants: {Dax: {extends: smuggler, tactics: {target: [Big Boss, Stormtrooper]}}}"
    form = Form(FIGHT, ours=ours).do("add", side="a", name="Dax", source="ours.yaml", follow=follow)
    assert form.value("combatants.Dax.tactics.target") == ["big_boss", "stormtrooper"]


def test_a_stat_block_from_the_shelf_follows_its_file():
    form = Form(FIGHT, crew=CREW).do("party", name="crew.yaml", source="crew.yaml", follow=True)
    later = Form(form.document.text, crew=CREW.replace("armor: 1", "armor: 3"))
    assert later.value("combatants.kessa.armor") == 3
    later.do("set", values={"combatants.kessa.armor": 5}).do("party", name="padawans")
    assert set(read(later.document.text)) == {"sides"}


def test_an_edited_stat_block_is_kept_when_its_row_goes():
    form = Form(example("rancor-pit")).on_row("padawans", 0, "remove").do("add", side="padawans", name="sapper")
    assert form.document.scenario.combatants == sim.load("rancor-pit").combatants


@pytest.mark.parametrize("fight", ["sith-duel", "hangar-ambush"])
@pytest.mark.parametrize(
    "party",
    [
        "rules: gritty\nroster: [jedi_knight, padawan]",
        "weapons: {lightsaber: {extends: lightsaber, damage: 2}}\nroster: [jedi_knight, padawan]",
        "combatants: {padawan: {extends: padawan, armor: 9}}\nroster: [padawan]",
    ],
)
def test_nothing_of_the_old_party_stays_behind(fight, party, tmp_path):
    form = Form(example(fight), ours=party).do("party", name="ours.yaml", source="ours.yaml", follow=True)
    (tmp_path / "ours.yaml").write_text(party)
    expected = sim.with_party(sim.load(fight), tmp_path / "ours.yaml")
    assert sim.run(form.document.scenario, 50, 1).combatants == sim.run(expected, 50, 1).combatants
    assert bool(form.side("jedi")["own_rules"]) == ("rules" in party)
    assert form.do("party", name="knight-and-padawan").document.scenario == sim.load(fight)


def test_a_fight_is_mended_when_its_party_s_file_changes_or_goes():
    form = Form(FIGHT, crew=CREW).do("party", name="crew.yaml", source="crew.yaml", follow=True)
    text = form.do("objective", side="a", key="must_protect", name="kessa").document.text
    renamed = Form(text, crew=CREW.replace("kessa", "kess"))
    assert outline(renamed.document)["repair"] == ["Take out Kessa, and put in Kess.", "Take them out of an objective."]
    assert [row["use"] for row in renamed.do("repair").rows("a")] == ["padawan", "kess"]
    assert [row["use"] for row in Form(text).do("repair").rows("a")] == ["padawan"]


def test_a_fight_is_mended_though_rows_of_the_lost_party_were_edited():
    text = """\
include: [crew.yaml]
combatants:
  twin: {extends: big_hand}
  kessa: {extends: kessa, armor: 3}
  big_hand: {extends: old_hand, armor: 3}
  thug: {extends: thug, armor: 3}
sides: {a: [kessa, big_hand, twin], b: [thug]}
"""
    assert outline(Form(text).document)["repair"][1:3] == [
        "Drop your changes to Kessa.",
        "Drop Big hand, which is made from Old hand.",
    ]
    mended = Form(text).do("repair")
    assert [row["use"] for row in mended.rows("a")] == ["padawan"]
    assert list(read(mended.document.text)["combatants"]) == ["thug"]
    without_kessa = Form(text, crew=CREW.replace("kessa", "kess")).do("repair")
    assert [row["use"] for row in without_kessa.rows("a")][:2] == ["big_hand", "twin"]


@pytest.mark.parametrize(("other", "fix"), [("two", "import that file"), ("crews", "did you mean crews.yaml?")])
def test_a_lost_file_is_not_mistaken_for_an_unlike_one(other, fix):
    [error] = outline(Form(f"include: [crew.yaml]\n{FIGHT}", **{other: FIGHT}).document)["errors"]
    assert fix in error["message"]


def test_a_party_of_which_only_allies_are_left_is_given_a_stand_in():
    text = "include: [crew.yaml]\nsides: {a: [kessa, {use: clone_trooper, ally: true}], b: [thug]}\n"
    assert [row["use"] for row in Form(text).do("repair").rows("a")] == ["clone_trooper", "padawan"]


def test_an_objective_says_so_if_its_name_takes_in_several_rows():
    enemies = "[thug, {use: thug, id: lookout}, rancor]"
    form = Form(f"sides: {{a: {{members: [padawan], must_fell: [thug]}}, b: {enemies}}}\n")
    [fell] = (each for each in outline(form.document)["encounter"]["sides"][0]["objectives"] if each["is_set"])
    assert (fell["others"], fell["titles"]) == (["rancor"], {"thug": "Every thug", "rancor": "Rancor"})
