// The shelf's things. Each is an ordinary file, { id, name, text, kind, title }, saved under its own key.
// `name` is the file name by which others name it. `kind` is scenario, adventure, party, definitions or rules.
// Read them here, and change them through encounter.js.
//
//   opened()               the open thing
//   thing(id), named(name) another, or undefined
//   things(...kinds)       those of these kinds, or all, in order of title
//   kept(id)               what is kept beside a thing (the open one, with no id), by field: `pin`, and
//                          `answer <its id>` for each answer, so that two tabs never write over each other's
//   keep(fields, id)       sets some of those fields and redraws; null removes one. Undo leaves them alone.

import { onOtherTab, shared } from "./storage.js";
import { saved, show } from "./store.js";

const shelf = new Map();
const beside = new Map();

const folded = (name) => name.toLowerCase().replace(/[\s_-]+/g, "_");

export const thing = (id) => shelf.get(id);
export const opened = () => thing(saved.open);
export const named = (name) => [...shelf.values()].find((each) => folded(each.name) === folded(name));
export const things = (...kinds) =>
  [...shelf.values()].filter((each) => !kinds.length || kinds.includes(each.kind)).sort((a, b) => a.title.localeCompare(b.title));

export const kept = (id = saved.open) => beside.get(id) ?? beside.set(id, {}).get(id);

export function keep(fields, id = saved.open) {
  for (const [field, value] of Object.entries(fields)) {
    if (value === null) delete kept(id)[field];
    else kept(id)[field] = value;
    shared.write(`kept ${id} ${field}`, value);
  }
  show();
}

export const drawId = () => crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");

export function freeName(name) {
  const [, stem, ending] = name.match(/^(.*?)(\.[^.]*)?$/s);
  for (let number = 2; named(name); number++) name = `${stem}-${number}${ending ?? ""}`;
  return name;
}

// Null takes it off the shelf.
export function put(id, next) {
  if (next) shelf.set(id, next);
  else shelf.delete(id);
  shared.write(`thing ${id}`, next);
}

function takeIn(key) {
  const [, what, id, field] = key.match(/^(\S+) ?(\S*) ?(.*)$/s);
  const value = shared.read(key);
  if (what === "thing") value ? shelf.set(id, value) : shelf.delete(id);
  if (what === "kept") value === null ? delete kept(id)[field] : (kept(id)[field] = value);
}

shared.keys().forEach(takeIn);
onOtherTab((key) => (takeIn(key), show()));
