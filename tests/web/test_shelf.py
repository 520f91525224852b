"""The shelf's files mean on the page what they mean on a disk, and go in and out whole."""

import base64
import io
import json
import random
import zipfile

import pytest

import sim
from sim.errors import BadInput
from sim.scenario.bundle import examples
from sim.web import limits
from sim.web.blanks import BLANKS
from sim.web.catalog import uploaded
from sim.web.documents import Document
from sim.web.editing import Editing
from sim.web.outline import FORMS, outline
from sim.web.patching.layout import Node
from sim.web.shelving import ENDINGS, Exporting, Importing, Renaming
from tests.doc_examples import files_in
from tests.doc_tables import PAGES
from tests.helpers import ROOT
from tests.web.table import CREW, PATROL

DOCKS = "include: [crew.yaml]  # ours\nrules: morale+ours.yaml\nsides: {a: [kessa], b: [stormtrooper]}\n"
TRIP = "party: Crew.yaml\nencounters:\n  - fights/docks.yaml  # first\n  - {enemies: [droideka]}\n"
CAMPAIGN = {"crew.yaml": CREW, "ours.yaml": "ten_hits: 1\n", "docks.yaml": DOCKS, "trip.yaml": TRIP}


def document(name, files):
    return Document(name=name, text=files[name], files={key: text for key, text in files.items() if key != name})


def check_as_on_disk(path, files):
    """Equal scenarios play the same fights, and the order of the sides decides whose luck is whose."""
    try:
        expected = sim.load(path)
    except BadInput:
        return
    try:
        found = document(path.name, files)
        subject = found.subject
    except BadInput as error:
        assert "past this page's limit" in str(error), path
        return
    assert subject == expected, path
    if isinstance(expected, sim.Scenario):
        alone = (
            sim.load_text(Editing(**dict(found), edit={"do": "open"}).edited().text, path.name)
            if found.reading.draws_on
            else subject
        )
        for each in (subject, alone):
            assert (each, each.party, list(each.sides)) == (expected, expected.party, list(expected.sides)), path


def test_every_scenario_in_the_manual_is_the_same_as_on_the_command_line(tmp_path):
    for number, page in enumerate(PAGES):
        (folder := tmp_path / str(number)).mkdir()
        for name, text in (files := files_in(page.read_text("utf-8"))).items():
            (folder / name).write_text(text, "utf-8")
        for name in files:
            check_as_on_disk(folder / name, files)


def test_every_scenario_in_the_bundle_and_the_tests_is_too():
    for folder in {path.parent for path in (*examples().values(), *(ROOT / "tests").rglob("*.yaml"))}:
        files = {path.name: path.read_text("utf-8") for path in folder.glob("*.yaml")}
        for name in files:
            check_as_on_disk(folder / name, files)


def test_a_variant_has_the_figures_of_the_command_line(client, tmp_path):
    manual = files_in((ROOT / "docs/reference/format.md").read_text("utf-8"))
    for name, text in manual.items():
        (tmp_path / name).write_text(text, "utf-8")
    request = document("hangar-hard.yaml", manual).model_dump() | {"seed": 3, "runs": 200}
    figures = json.loads(client.post("/api/estimate", json=request).text.splitlines()[-1])
    assert figures["cost"] == sim.run(sim.load(tmp_path / "hangar-hard.yaml"), 200, 3).cost.model_dump(mode="json")


def test_a_reading_follows_the_files_that_it_draws_on():
    armors = (CAMPAIGN | {"crew.yaml": CREW.replace("armor: 1", f"armor: {armor}")} for armor in (1, 2, 1))
    assert [document("docks.yaml", files).scenario.combatants["kessa"].armor for files in armors] == [1, 2, 1]
    gritty = Document(text=PATROL + "rules: gritty.yaml\n")
    assert gritty.scenario.rules.ten_hits != 1
    assert Document(text=gritty.text, files={"gritty.yaml": "ten_hits: 1"}).scenario.rules.ten_hits == 1


def test_a_typo_in_an_included_file_is_shown_at_its_line():
    shown = outline(document("docks.yaml", CAMPAIGN | {"crew.yaml": CREW.replace("armor", "armr")}))
    [error] = shown["errors"]
    assert shown["kind"] == "scenario" and "did you mean armor" in error["message"]
    assert (error["elsewhere"]["file"], error["elsewhere"]["line"]) == ("crew.yaml", 5)


@pytest.mark.parametrize("kind", FORMS)
def test_each_new_thing_is_valid(kind):
    shown = outline(Document(**BLANKS[kind]))
    assert (shown["kind"], shown["errors"], shown["warnings"]) == (kind, [], [])


def imported(chosen, files=None, **options):
    sources = {
        name: base64.b64encode(each if isinstance(each, bytes) else each.encode()) for name, each in chosen.items()
    }
    found = Importing(files=files or {}, chosen=sources, **options).imported()
    return found | {"texts": {each["name"]: each["text"] for each in found["things"]}}


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("variant", ["extends: base.yaml\n", "extends: base.yaml\nnmae: typo\n"])
def test_of_files_chosen_together_the_one_that_draws_on_the_others_opens(order, variant):
    assert imported(dict([("base.yaml", PATROL), ("variant.yaml", variant)][::order]))["open"] == "variant.yaml"
    assert imported(dict(list(CAMPAIGN.items())[::order]))["open"] == "trip.yaml"


def test_an_export_is_read_by_the_command_line_and_comes_back_whole(tmp_path):
    packed = Exporting(files=CAMPAIGN).zipped()
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    assert sim.load(tmp_path / "trip.yaml") == document("trip.yaml", CAMPAIGN).subject
    tidied = TRIP.replace("Crew", "crew").replace("fights/", "")
    assert imported({"shelf.zip": packed})["texts"] == CAMPAIGN | {"trip.yaml": tidied}


def test_an_import_keeps_both_of_two_namesakes_and_each_keeps_its_own_files():
    newer = {"crew.yaml": CREW.replace("armor: 1", "armor: 3"), "ours.yaml": CAMPAIGN["ours.yaml"], "docks.yaml": DOCKS}
    found = imported(newer, CAMPAIGN)
    assert (list(found["texts"]), found["open"]) == (["crew-2.yaml", "ours.yaml", "docks-2.yaml"], "docks-2.yaml")
    assert found["clashes"] == ["crew.yaml", "docks.yaml"]
    assert document("docks-2.yaml", CAMPAIGN | found["texts"]).scenario.combatants["kessa"].armor == 3
    assert imported(newer, CAMPAIGN, replace=True)["texts"] == newer


def test_namesakes_in_two_folders_of_a_zip_stay_apart():
    fight = "include: [../b/crew.yaml]\nsides: {a: [kessa], b: [droideka]}\n"
    files = {"a/crew.yaml": CREW, "b/crew.yaml": CREW.replace("armor: 1", "armor: 3"), "a/fight.yaml": fight}
    texts = imported({"all.zip": zipped(files | {"__MACOSX/._crew.yaml": "\0", "map.png": "?"})})["texts"]
    assert len(texts) == 3 and document("fight.yaml", texts).scenario.combatants["kessa"].armor == 3


def test_files_come_in_as_people_save_them():
    saved = json.dumps(sim.run(sim.load_text(PATROL), 1, 1, engine="simpy").model_dump(mode="json"))
    texts = imported({"crew.yaml": CREW.replace("\n", "\r\n").encode("utf-16"), "run.json": saved, "empty.yaml": ""})[
        "texts"
    ]
    assert (texts["crew.yaml"], texts["empty.yaml"]) == (CREW, "")
    assert sim.load_text(texts["run.yaml"]) == sim.load_text(PATROL)


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"a.yaml": "é".encode("latin-1")}, "a.yaml is not plain UTF-8"),
        ({"a.yaml": "#" * (limits.LARGEST_FILE + 1)}, "a.yaml is larger than 200,000 bytes"),
        ({"a.zip": "not one"}, "damaged"),
        ({"a.zip": zipped({"map.png": ""})}, "no YAML files"),
        ({"a.zip": zipped({"a.yaml": " " * 10**7})}, "the shelf holds 2,000,000 bytes"),
        ({f"{number}.yaml": "" for number in range(201)}, "the shelf holds 200"),
    ],
    ids=range(6),
)
def test_an_import_that_cannot_be_taken_says_why(chosen, words):
    with pytest.raises(BadInput, match=words):
        imported(chosen)


@pytest.mark.parametrize(
    ("name", "title", "new"),
    [
        ("crew.yaml", "Zoë's lot", "zoes-lot.yaml"),
        ("ours.yaml", "Docks", "docks-2.yaml"),
        ("docks.yaml", "../?", "untitled.yaml"),
    ],
)
def test_things_that_name_a_renamed_one_follow_it(name, title, new):
    found = Renaming(**dict(document(name, CAMPAIGN)), title=title).renamed()
    after = {new if key == name else key: text for key, text in (CAMPAIGN | found["texts"]).items()}
    assert (found["name"], document(new, after).reading.title) == (new, title)
    fights = [document("trip.yaml", files).subject.scenarios[0] for files in (CAMPAIGN, after)]
    assert len({json.dumps(each.model_dump(mode="json", exclude={"name"})) for each in fights}) == 1
    assert "  # first" in after["trip.yaml"] and "removed" not in "".join(after.values())


def test_all_that_can_be_chosen_comes_back_from_an_export_and_the_rest_is_named():
    assert f'accept: "{",".join(ENDINGS)},.zip"' in (ROOT / "sim/web/static/files.js").read_text("utf-8")
    files = {f"crew{ending}": "roster: [padawan]\n" for ending in ENDINGS}
    more = zipped({"crew.yaml": "roster: [sith]\n", "maps/": "", "maps/bay.png": "?", ".DS_Store": "?"})
    found = imported({"shelf.zip": Exporting(files=files).zipped(), "more.zip": more})
    assert (found["texts"], found["skipped"]) == (files | {"crew-2.yaml": "roster: [sith]\n"}, ["bay.png"])


def test_an_import_keeps_a_namesake_that_is_too_large_to_send():
    found = imported({"Crew.yaml": CREW, "a.yaml": "include: Crew.yaml\n"}, unsent=["crew.yaml"])
    assert found["texts"] == {"Crew-2.yaml": CREW, "a.yaml": "include: Crew-2.yaml\n"}
    assert found["clashes"] == ["crew.yaml"]


@pytest.mark.parametrize(("count", "size", "most"), [(4, 190_000, 10), (150, 1, 200)])
def test_zips_are_unpacked_only_as_far_as_there_is_room(count, size, most, monkeypatch):
    packed, read = zipped({f"{number}.yaml": "#" * size for number in range(count)}), []
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda _, each: read.append(each) or io.BytesIO())
    with pytest.raises(BadInput, match="the shelf holds"):
        imported({f"{number}.zip": packed for number in range(5)})
    assert len(read) == most


def test_no_request_carries_more_than_the_shelf_holds():
    with pytest.raises(ValueError, match="the shelf holds 2,000,000 bytes"):
        Document(text=PATROL, files={f"{number}.yaml": "é" * 95_000 for number in range(11)})


def test_an_alias_that_is_a_key_is_not_written_out(monkeypatch):
    data = Node.data.fget
    monkeypatch.setattr(Node, "data", property(lambda node: pytest.fail("expanded") if node.children else data(node)))
    files = {"x.yaml": "a: &a [x, x]\n? *a\n: 1\nb: &b include\n*b : crew.yaml\n", "crew.yaml": CREW}
    assert uploaded(files)["files"][0]["draws_on"] == ["crew.yaml"]


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from slots(node[key])


def test_odd_yaml_is_shown_with_its_errors():
    side = {"members": ["padawan", "lost"], "must_fell": ["nope"], "must_reach": {"zone": 2, "who": ["lost"]}}
    rules = ["gone.yaml", {"triggers": [{"when": "hit", "bring": "nope", "also": [{"gain": {"focus": 1}}]}]}]
    fight = {"include": ["gone.yaml"], "rules": rules, "sides": {"a": side, "b": [{"use": "nope", "id": "n"}]}}
    trip = {"party": "gone.yaml", "encounters": ["gone.yaml", {"scenario": "gone.yaml"}]}
    luck, texts = random.Random(1), ["sides: {a: [padawan], b: [{use: nope, id: [a]}]}"]
    for _ in range(25):
        holder, key = luck.choice(list(slots(tree := json.loads(json.dumps(luck.choice([fight, fight, trip]))))))
        holder[key] = luck.choice([None, 3, [], {}, ["a"], [["a"]], {"a": "b"}, [None], {"use": ["a"]}])
        texts.append(json.dumps(tree))
    assert all(outline(Editing(text=text).edited())["errors"] for text in texts)
