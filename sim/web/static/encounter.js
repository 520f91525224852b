// Changing things, and keeping the open one's outline and figures in step with its text.
// Each change is one step of Undo. These wait their turn, show their own errors, and give undefined if refused.
//
//   change(edit), set(path, value)   to the open thing, against the text that the user was looking at; gives the outline
//   changeThing(id, edit)            to any thing, open or not, as it now is; gives its outline
//   create({ name, text }, { edit, isOpening = true })
//                                    a new thing, under a name that is free; gives the thing
//   open(id)                         goes to a thing
//   inOneStep(async () => ...)       the changes that it awaits are undone together
//
//   current(id)   { name, text, files }, as requests carry a thing (the open one, with no id); playing() adds seed and runs
//   snapshot()    the open thing with only the files that it draws on, to keep as a pin
//   onRead(listen)   listens for each new outline of the open thing

import { call, stream } from "./api.js";
import { commit, travel } from "./history.js";
import { complain, save, saved, show, state } from "./store.js";
import { drawId, freeName, kept, opened, thing, things } from "./things.js";
import { stem } from "./words.js";

const TYPING_PAUSE = 120; // ms

export const textsOf = (list) => Object.fromEntries(list.map(({ name, text }) => [name, text]));

export function current(id = saved.open) {
  const { name, text } = thing(id);
  return { name, text, files: textsOf(things().filter((other) => other.id !== id)) };
}

export const playing = () => ({ ...current(), seed: saved.seed, runs: saved.runs });
export const snapshot = () => ({ ...current(), files: textsOf(things().filter(({ name }) => state.outline.draws_on.includes(name))) });

let latest = new AbortController(); // only the latest estimate may show its figures

function outdate() {
  latest.abort();
  latest = new AbortController();
  show({ isStale: true });
  return latest.signal;
}

export async function estimate() {
  const signal = outdate();
  if (!state.outline?.encounter) return;
  try {
    for await (const figures of stream("estimate", { ...playing(), pin: kept().pin }, signal)) {
      if (signal.aborted) return;
      show({ figures, isStale: false });
    }
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
}

export function replan(changes) {
  save(changes);
  estimate();
}

// Changes go one at a time, each made to the text that the last one left.
let queue = Promise.resolve();
let waiting = 0;

export function inTurn(work) {
  show({ isEditing: ++waiting > 0 });
  return (queue = queue.then(work).catch(complain).finally(() => show({ isEditing: --waiting > 0 })));
}

const listeners = [estimate];
export const onRead = (listen) => listeners.push(listen);

function present(outline) {
  show({ outline });
  listeners.forEach((listen) => listen(outline));
}

async function read() {
  if (!opened()) return show({ outline: null, isOnShelf: true });
  // Text that the server refuses outright must still be there to mend.
  const refused = ({ message }) => ({ text: opened().text, errors: [{ message }], warnings: [], encounters: [], draws_on: [] });
  present(await call("edit", current()).catch(refused));
}

async function survey() {
  const own = await call("files", { files: textsOf(things()) });
  const others = (list) => list.filter(({ source }) => source !== opened()?.name);
  show({ own: { files: own.files, blocks: others(own.blocks), parties: others(own.parties), rule_sets: others(own.rule_sets) } });
}

let joining = null; // while changes are being made into one step

export async function inOneStep(work) {
  joining = { hasBegun: false };
  try {
    return await work();
  } finally {
    joining = null;
  }
}

function record(afters) {
  commit(afters, joining?.hasBegun);
  if (joining) joining.hasBegun = true;
  state.notice = null;
}

const asRead = (old, { text, kind, title }) => ({ ...old, text, kind: kind ?? old.kind, title: title ?? old.title });

async function submit(id, edit) {
  if (!thing(id)) throw new Error("That is no longer on your shelf.");
  const outline = await call("edit", { ...current(id), edit });
  if (outline.text !== thing(id).text) record({ [id]: asRead(thing(id), outline) });
  if (id === saved.open) present(outline);
  else await Promise.all([read(), survey()]);
  return outline;
}

export const changeThing = (id, edit) => inTurn(() => submit(id, edit));
export const change = (edit) => changeThing(saved.open, edit);
export const set = (path, value) => change({ do: "set", values: { [path]: value } });
export const reread = () => inTurn(read);

async function goTo(id) {
  if (id !== saved.open) Object.assign(state, { outline: null, figures: null });
  outdate();
  state.isOnShelf = false;
  save({ open: id });
  await Promise.all([read(), survey()]);
}

export const open = (id) => inTurn(() => goTo(id));

export const create = ({ name, text }, { edit, isOpening = true } = {}) =>
  inTurn(async () => {
    const made = { id: drawId(), name: freeName(name), kind: "scenario", title: stem(name) };
    const outline = await call("edit", { name: made.name, text, files: textsOf(things()), edit });
    record({ [made.id]: asRead(made, outline) });
    await (isOpening ? goTo(made.id) : survey());
    return thing(made.id);
  });

const retrace = (way) =>
  inTurn(async () => {
    const step = travel(way);
    if (step) await goTo(step.map(({ id }) => id).find(thing) ?? saved.open);
  });

export const undo = () => retrace("undo");
export const redo = () => retrace("redo");

let pause = null;
let typed = null;

export function type(text) {
  commit({ [saved.open]: { ...opened(), text } }, opened().text === typed);
  typed = text;
  outdate();
  clearTimeout(pause);
  pause = setTimeout(reread, TYPING_PAUSE);
}
