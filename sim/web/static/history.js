// Undo and Redo. A step is a list of changes, { id, before, after }, each to one thing; null is "not on the shelf".
// Each tab has its own steps. They are held in memory, and stored as far as there is room.

import { tabThenShared } from "./storage.js";
import { show } from "./store.js";
import { keepBoth, put, thing } from "./things.js";

const MOST_STEPS = 100;
const STORING_PAUSE = 400; // ms

// Stored, each text is written once, and the steps have its number.
const withTexts = (steps, swap) =>
  steps.map((step) => step.map(({ id, before, after }) => ({
    id, before: before && { ...before, text: swap(before.text) }, after: after && { ...after, text: swap(after.text) },
  })));

function restored({ texts, undo, redo }) {
  const text = (number) => texts[number];
  return { undo: withTexts(undo, text), redo: withTexts(redo, text) };
}

export const history = { ...restored(tabThenShared.read("history") ?? { undo: [], redo: [] }), isKept: true };

function storeLast(count) {
  const numbers = new Map();
  const number = (text) => numbers.get(text) ?? numbers.set(text, numbers.size).get(text);
  const [undo, redo] = [history.undo, history.redo].map((steps) => withTexts(steps.slice(-count), number));
  return tabThenShared.write("history", { undo, redo, texts: [...numbers.keys()] });
}

let storing = null;

function store() {
  storing = clearTimeout(storing);
  const all = Math.max(1, history.undo.length, history.redo.length);
  let count = all;
  while (count && !storeLast(count)) count >>= 1;
  if (history.isKept !== (count === all)) show({ isKept: count === all }, history);
}

export function storeSoon() {
  storing ??= setTimeout(store, STORING_PAUSE);
}

addEventListener("pagehide", () => storing && store());

// `afters` has each thing as it is to be, by id. With `isSameStep`, one Undo takes back this and the step before.
export function commit(afters, isSameStep = false) {
  const step = (isSameStep && history.undo.pop()) || [];
  for (const [id, after] of Object.entries(afters)) {
    const change = step.find((each) => each.id === id) ?? step[step.push({ id, before: thing(id) ?? null }) - 1];
    put(id, after);
    change.after = thing(id) ?? null;
  }
  Object.assign(history, { undo: [...history.undo, step].slice(-MOST_STEPS), redo: [] });
  storeSoon();
}

// `way` is "undo" or "redo". Gives the step that was taken.
export function travel(way) {
  const step = history[way].pop();
  if (!step) return null;
  for (const { id, before, after } of step) {
    const [from, to] = way === "undo" ? [after, before] : [before, after];
    const now = thing(id);
    put(id, to);
    if (now && now.text !== from?.text && now.text !== to?.text) keepBoth(now);
  }
  history[way === "undo" ? "redo" : "undo"].push(step);
  storeSoon();
  return step;
}
