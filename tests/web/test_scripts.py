"""The page's own bookkeeping, run by Node with no browser."""

import json
import shutil
import subprocess

import pytest

from sim.names import fold
from tests.helpers import ROOT

NAMES = ["a-b", "A - b", "a_b", "a__b", "_a_b", "-a b", "a\u200b_b", "\uff41_b", "Maß", "MASS", "é", "e\u0301", "e"]
STORED = {"crew-backup.yaml": "same", "crew-2.yaml": "same", "crew.yaml": "same", "a.yaml": "another"}

SCRIPT = """
const [names, files] = JSON.parse(process.argv[2]);
const storage = () => Object.create({
  getItem(key) { return this[key] ?? null; },
  setItem(key, value) { this[key] = value; },
  removeItem(key) { delete this[key]; },
});
for (const key of ["localStorage", "sessionStorage"]) Object.defineProperty(globalThis, key, { value: storage() });
Object.assign(globalThis, { window: globalThis, addEventListener() {} });
globalThis.crypto ??= (await import("node:crypto")).webcrypto;
localStorage["holotable-1"] = sessionStorage["holotable-1"] = JSON.stringify({ name: "a.yaml", text: "open", files });
const { named, put, things } = await import("./things.js");
(await import("./upgrade.js")).upgrade();
const upgraded = Object.fromEntries(things().map(({ name, text }) => [name, text]));
const firsts = names.map((name, id) => named(name)?.name ?? (put(id, { id, name, title: name }), name));
(await import("./store.js")).state.library = { limits: { largest_file: 6, largest_shelf: 10, most_files: 9 } };
const { textsOf } = await import("./encounter.js");
const sent = textsOf(["1234567", "ééé", "1234", "12"].map((text) => ({ name: text, text })));
console.log(JSON.stringify({ upgraded, firsts, sent }));
process.exit();
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    if not shutil.which("node"):
        pytest.skip("these tests need node on the PATH")
    folder = shutil.copytree(ROOT / "sim/web/static", tmp_path_factory.mktemp("page") / "static")
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "try.js").write_text(SCRIPT, "utf-8")
    return json.loads(subprocess.check_output(["node", folder / "try.js", json.dumps([NAMES, STORED])]))


def test_each_file_that_a_release_stored_is_shelved_once(found):
    assert found["upgraded"] == STORED | {"a-2.yaml": "open"}


def test_the_page_and_the_server_agree_on_which_names_are_one(found):
    assert found["firsts"] == [next(first for first in NAMES if fold(first) == fold(name)) for name in NAMES]


def test_an_overfull_shelf_is_sent_without_its_largest(found):
    assert set(found["sent"]) == {"1234", "12"}
