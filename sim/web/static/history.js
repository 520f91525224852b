// Undo and Redo. A step is a list of changes, { id, before, after }, each to one thing; null is "not on the shelf".

import { tabThenShared } from "./storage.js";
import { put, thing } from "./things.js";

const MOST_STEPS = 100;

export const history = { undo: [], redo: [], ...tabThenShared.read("history") };

const store = () => tabThenShared.write("history", history);

// `afters` has each thing as it is to be, by id. With `isSameStep`, one Undo takes back this and the step before.
export function commit(afters, isSameStep = false) {
  const step = (isSameStep && history.undo.pop()) || [];
  for (const [id, after] of Object.entries(afters)) {
    const earlier = step.find((each) => each.id === id);
    if (earlier) earlier.after = after;
    else step.push({ id, before: thing(id) ?? null, after });
    put(id, after);
  }
  Object.assign(history, { undo: [...history.undo, step].slice(-MOST_STEPS), redo: [] });
  store();
}

// `way` is "undo" or "redo". Gives the step that was taken.
export function travel(way) {
  const step = history[way].pop();
  if (!step) return null;
  for (const { id, before, after } of step) put(id, way === "undo" ? before : after);
  history[way === "undo" ? "redo" : "undo"].push(step);
  store();
  return step;
}
