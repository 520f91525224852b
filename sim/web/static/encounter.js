// Changing the encounter, and keeping its outline and figures in step with its text.

import { call, stream } from "./api.js";
import { complain, save, saved, show, state } from "./store.js";

const TYPING_PAUSE = 120; // ms

export const current = () => ({ name: saved.name, text: saved.text });
export const playing = () => ({ ...current(), seed: saved.seed, runs: saved.runs });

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
    for await (const figures of stream("estimate", { ...playing(), pin: saved.pin }, signal)) {
      if (signal.aborted) return;
      show({ figures, isStale: false });
    }
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
}

// Changes go one at a time, each made to the text that the last one left.
let queue = Promise.resolve();
let waiting = 0;

export function inTurn(work) {
  show({ isEditing: ++waiting > 0 });
  const finish = () => show({ isEditing: --waiting > 0 });
  return (queue = queue.then(work).catch(complain).then(finish));
}

async function submit(document, edit, { isUndoable = true } = {}) {
  const before = current();
  const outline = await call("edit", { ...document, files: saved.files, edit });
  if (saved.text !== before.text) return; // typed over meanwhile
  if (isUndoable && before.text !== null && outline.text !== before.text) saved.undo.push(before);
  state.outline = outline;
  if (isUndoable) state.notice = null;
  // The text as typed stays, so that the cursor does not jump.
  save({ name: document.name, text: edit ? outline.text : document.text });
  estimate();
}

export const change = (edit) => inTurn(() => submit(current(), edit));
export const set = (path, value) => change({ do: "set", values: { [path]: value } });
export const reread = () => inTurn(() => submit(current(), null, { isUndoable: false }));
export const open = (document, edit = { do: "open" }) => inTurn(() => submit(document, edit));

export const undo = () =>
  inTurn(async () => {
    if (!saved.undo.length) return;
    await submit(saved.undo.at(-1), null, { isUndoable: false });
    save({ undo: saved.undo.slice(0, -1) });
  });

let pause = null;
let typed = null;

export function type(text) {
  if (saved.text !== typed) saved.undo.push(current());
  save({ text: (typed = text) });
  outdate();
  clearTimeout(pause);
  pause = setTimeout(reread, TYPING_PAUSE);
}

export function replan(changes) {
  save(changes);
  estimate();
}
