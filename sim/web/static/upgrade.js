// Moving onto the shelf what the page of Holotable 1.1 kept: one blob for the tab, and one for the browser.

import { history, storeSoon } from "./history.js";
import { released, unkept, writeAgain } from "./storage.js";
import { save } from "./store.js";
import { drawId, freeName, keep, named, put, thing, things } from "./things.js";
import { stem } from "./words.js";

// Each tab that was open has its own blob, with much the same in it.
function shelved(name, text) {
  const tidy = text.replace(/\r\n?/g, "\n");
  const same = named(freeName(name, tidy));
  if (same) return same;
  const id = drawId();
  put(id, { id, name, text: tidy, kind: null, title: stem(name) });
  return thing(id);
}

function unpack({ name = "encounter.yaml", text = null, files = {}, pin, undo = [], jobs = [], seed, runs, tab }) {
  for (const file of Object.entries(files)) shelved(...file);
  if (text === null) return;
  const count = things().length;
  const open = shelved(name, text);
  const isNew = things().length > count;
  if (pin) keep({ pin }, open.id);
  for (const job of [...jobs].reverse()) {
    const { id } = job.name === name ? open : shelved(job.name, job.text);
    keep({ [`answer ${job.id}`]: { ...job, thing: id } }, id);
  }
  const versions = [...undo.map((each) => ({ ...open, name: each.name === name ? open.name : each.name, text: each.text })), open];
  if (isNew) history.undo.push(...undo.map((_, at) => [{ id: open.id, before: versions[at], after: versions[at + 1] }]));
  storeSoon();
  save(Object.fromEntries(Object.entries({ open: open.id, seed, runs, tab }).filter(([, value]) => value !== undefined)));
}

export function upgrade() {
  const blobs = [released.shared.read(""), released.thisTab.read("")].filter(Boolean);
  if (!blobs.length) return;
  blobs.forEach(unpack);
  released.shared.write("", null);
  writeAgain(); // there may be room now
  released.thisTab.write("", unkept.size ? blobs.at(-1) : null);
}
