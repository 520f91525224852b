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

import { onOtherTab, shared, unkept, writeWork } from "./storage.js";
import { saved, show, tell } from "./store.js";

const shelf = new Map();
const beside = new Map();

// As `fold` in sim/names.py, so that the page and the server agree on which names are one.
const folded = (name) =>
  name.replace(/[\xad\u200b\u200e\u200f\u2060\ufeff]/g, "").normalize("NFKC").toLowerCase()
    .replace(/[^\0-\x7fı]/gu, (letter) => letter.toUpperCase().toLowerCase())
    .split(/[\s-]+/).filter(Boolean).join("_");

export const thing = (id) => shelf.get(id);
export const opened = () => thing(saved.open);
export const named = (name) => [...shelf.values()].find((each) => folded(each.name) === folded(name));
export const things = (...kinds) =>
  [...shelf.values()].filter((each) => !kinds.length || kinds.includes(each.kind)).sort((a, b) => a.title.localeCompare(b.title) || a.name.length - b.name.length);

export const kept = (id = saved.open) => beside.get(id) ?? beside.set(id, {}).get(id);

export function keep(fields, id = saved.open) {
  for (const [field, value] of Object.entries(fields)) {
    if (value === null) delete kept(id)[field];
    else kept(id)[field] = value;
    writeWork(`kept ${id} ${field}`, value);
  }
  show();
}

export const drawId = () => crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "t");

// With a `text`, the name of a thing that has that very text will do too.
export function freeName(name, text) {
  const [, stem, ending] = name.match(/^(.*?)(\.[^.]*)?$/s);
  for (let number = 2; named(name) && named(name).text !== text; number++) name = `${stem}-${number}${ending ?? ""}`;
  return name;
}

// A stored thing has a `clock`: how many writes each tab had made when it last wrote that thing.
// So a tab can tell whether another saw its latest version before writing over it.
const TAB = drawId();
const TABS_REMEMBERED = 20;
const clocks = new Map(); // as this tab last knew them
let writes = 0;

function store(id, next, clock) {
  const others = Object.entries(clock ?? {}).filter(([tab]) => tab !== TAB).slice(-TABS_REMEMBERED);
  clocks.set(id, Object.fromEntries([...others, [TAB, ++writes]]));
  shelf.delete(id);
  if (next) shelf.set(id, { ...next, name: freeName(next.name) });
  writeWork(`thing ${id}`, next && { ...thing(id), clock: clocks.get(id) });
}

export function keepBoth({ name, text, kind, title }) {
  const id = drawId();
  store(id, { id, name, text, kind, title });
  tell(`${title} was also changed in another tab. Both versions are on your shelf; the other is ${thing(id).name}.`);
}

function stored(id) {
  const { clock, ...found } = shared.read(`thing ${id}`) ?? {};
  const isNews = Object.entries(clock ?? {}).some(([tab, count]) => count > (clocks.get(id)?.[tab] ?? 0));
  return { clock, isNews, found: clock && found };
}

// Null takes it off the shelf.
export function put(id, next) {
  const { clock, isNews, found } = stored(id);
  const isUnseen = isNews && found.text !== thing(id)?.text && found.text !== next?.text;
  store(id, next, clock);
  if (isUnseen) keepBoth(found);
}

// What the server makes of a text is no change to it.
export const describe = (id, { kind, title }) =>
  thing(id) && shelf.set(id, { ...thing(id), kind: kind ?? thing(id).kind, title: title ?? thing(id).title });

function takeInThing(id) {
  const { clock, isNews, found } = stored(id);
  const mine = thing(id);
  if (found ? !isNews : unkept.has(`thing ${id}`)) return;
  const isOverwritten = mine && found && (clocks.get(id)?.[TAB] ?? 0) > (clock[TAB] ?? 0) && Object.keys(clocks.get(id)).at(-1) === TAB;
  unkept.delete(`thing ${id}`);
  clocks.set(id, clock);
  shelf.delete(id);
  if (!found) return;
  const namesake = named(found.name); // two tabs made a thing of this name at once, and both settle it the same way
  shelf.set(id, found);
  const yielding = namesake && (namesake.id > id ? namesake : found);
  if (yielding) put(yielding.id, yielding);
  if (isOverwritten && mine.text !== found.text) keepBoth(mine);
}

function takeIn(key) {
  const [, what, id, field] = key.match(/^(\S*) ?(\S*) ?(.*)$/s);
  if (what === "thing") takeInThing(id);
  if (what === "kept") {
    kept(id)[field] = shared.read(key);
    if (kept(id)[field] === null) delete kept(id)[field];
  }
  return { what, id, field };
}

// `listen` is given { what: "thing" or "kept", id, field }.
export const onTakenIn = (listen) => onOtherTab((key) => /^(thing|kept) /.test(key) && listen(takeIn(key)));

// Pins and answers stay for as long as Undo could bring their thing back.
export function forgetAllBut(ids) {
  for (const [id, fields] of beside) {
    if (!thing(id) && !ids.includes(id)) Object.keys(fields).forEach((field) => shared.write(`kept ${id} ${field}`, null));
  }
}

shared.keys().forEach(takeIn);
