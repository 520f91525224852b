// Changing things, and keeping the open one's outline and figures in step with its text.
// Each change is one step of Undo. These wait their turn, show their own errors, and give undefined if refused.
//
//   change(edit)                     to the open thing, against the text that the user was looking at; gives the outline
//   changeThing(id, edit)            to any thing, open or not, as it now is; gives its outline
//   create({ name, text }, { edit, isOpening = true })
//                                    a new thing, under a name that is free; gives the thing
//   open(id)                         goes to a thing
//   inOneStep(async () => ...)       the changes that it awaits are undone together
//
//   current(id)   { name, text, files }, as requests carry a thing (the open one, with no id); playing() adds seed and runs
//   snapshot(more)   the open thing with only the files that it draws on, and any more, to keep as a pin or a question
//   onRead(listen)   listens for each new outline of the open thing

import { call, stream } from "./api.js";
import { commit, travel } from "./history.js";
import { complain, save, saved, show, state, tell } from "./store.js";
import { describe, drawId, freeName, kept, named, onTakenIn, opened, thing, things } from "./things.js";
import { counted, stem } from "./words.js";

const TYPING_PAUSE = 120; // ms
const SITTING_PAUSE = 3000; // after which more typing is a new step of Undo

// What is past the limits is left out, the largest first, or it would spoil every request about the others.
export function textsOf(list) {
  const { largest_file, largest_shelf, most_files } = state.library.limits;
  const sizes = new Map(list.map((each) => [each, new TextEncoder().encode(each.text).length]));
  let total = 0;
  const fits = (each, at) => at < most_files && sizes.get(each) <= largest_file && (total += sizes.get(each)) <= largest_shelf;
  const fitting = new Set([...list].sort((a, b) => sizes.get(a) - sizes.get(b)).filter(fits));
  return Object.fromEntries(list.filter((each) => fitting.has(each)).map(({ name, text }) => [name, text]));
}

export const leftOutOf = ({ name, files }) => things().map((each) => each.name).filter((each) => each !== name && !Object.hasOwn(files, each));

export function current(id = saved.open) {
  const { name, text } = thing(id);
  return { name, text, files: textsOf(things().filter((other) => other.id !== id)) };
}

export const playing = () => ({ ...current(), seed: saved.seed, runs: saved.runs });
export const snapshot = (more = []) =>
  ({ ...current(), files: textsOf(things().filter(({ name }) => [...state.outline.draws_on, ...more].includes(name))) });

let latest = new AbortController(); // only the latest estimate may show its figures

function outdate() {
  latest.abort();
  latest = new AbortController();
  show({ isStale: true });
  return latest.signal;
}

export async function estimate() {
  const signal = outdate();
  if (!state.outline?.encounter || !opened()) return;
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

let waiting = 0;

function whileWaiting(work) {
  show({ isEditing: ++waiting > 0 });
  return work.catch(complain).finally(() => show({ isEditing: --waiting > 0 }));
}

// Changes go one at a time, each made to the text that the last one left.
let queue = Promise.resolve();
export const inTurn = (work) => (queue = whileWaiting(queue.then(work)));

const listeners = [estimate];
export const onRead = (listen) => listeners.push(listen);

let readings = 0; // only the latest is shown

function present(outline) {
  readings++;
  describe(saved.open, outline);
  show({ outline });
  listeners.forEach((listen) => listen(outline));
}

async function read() {
  const mine = ++readings;
  outdate();
  if (!opened()) return show({ outline: null, figures: null, isOnShelf: true });
  const request = current();
  // Text that the server refuses outright must still be there to mend.
  const refused = ({ message }) => ({ text: request.text, errors: [{ message }], warnings: [], encounters: [], draws_on: [] });
  const outline = await call("edit", request).catch(refused);
  if (mine === readings && opened()?.text === request.text) present(outline);
}

let surveys = 0;

export async function survey() {
  const mine = ++surveys;
  const own = await call("files", { files: textsOf(things()) });
  if (mine !== surveys) return;
  for (const { name, kind, likely_kind, title } of own.files) describe(named(name)?.id, { kind: kind ?? likely_kind, title });
  const others = (list) => list.filter(({ source }) => source !== opened()?.name);
  show({ own: { ...own, blocks: others(own.blocks), parties: others(own.parties), rule_sets: others(own.rule_sets) } });
}

// Reading takes no turn, so that Undo and the shelf work while the server is away.
export const reread = () => whileWaiting(read());

export function refresh() {
  const reading = reread();
  reading.then(survey).catch(complain);
  return reading;
}

let joining = null; // while changes are being made into one step
let sitting = null; // while the user types: the timer that ends it

export async function inOneStep(work) {
  joining = { hasBegun: false };
  try {
    return await work();
  } finally {
    joining = null;
  }
}

export const endSitting = () => (sitting = clearTimeout(sitting));

// One step of Undo, for work that has its turn. `afters` has each thing as it is to be, or null, by id.
export function record(afters) {
  endSitting();
  state.notice = null;
  commit(afters, joining?.hasBegun);
  if (joining) joining.hasBegun = true;
}

const asRead = (old, { text, kind, title }) => ({ ...old, text, kind: kind ?? old.kind, title: title ?? old.title });

// After a renaming: what the server was not sent cannot have followed.
export function tellOfStragglers(request) {
  const left = leftOutOf(request).filter((name) => named(name).text.toLowerCase().includes(request.name.toLowerCase()));
  if (left.length) tell(`The new name has not reached ${left.join(", ")}, past this page's limits. Change it there by hand.`);
}

async function submit(id, edit, seen) {
  if (!thing(id)) throw new Error("That is no longer on your shelf.");
  const request = current(id);
  const outline = await call("edit", { ...request, edit, seen: seen === request.text ? undefined : seen });
  const followers = Object.entries(outline.followers ?? {}).map(([name, text]) => ({ ...named(name), text }));
  const isOutrun = thing(id)?.text !== request.text || Object.keys(outline.followers ?? {}).some((name) => named(name)?.text !== request.files[name]);
  if (isOutrun) return submit(id, edit, seen); // typed over meanwhile, here or in another tab
  if (outline.text !== request.text) record(Object.fromEntries([asRead(thing(id), outline), ...followers].map((each) => [each.id, each])));
  if (outline.followers) tellOfStragglers(request);
  if (followers.length) survey().catch(complain);
  if (id === saved.open) present(outline);
  else await refresh();
  return outline;
}

export const changeThing = (id, edit, seen) => inTurn(() => submit(id, edit, seen));
export const change = (edit) => changeThing(saved.open, edit, state.outline?.text);

let cameFrom = null;

export function goTo(id) {
  if (id !== saved.open) {
    cameFrom = saved.open;
    Object.assign(state, { outline: null, figures: null });
  }
  endSitting();
  state.isOnShelf = false;
  save({ open: id });
  return refresh();
}

export async function open(id) {
  await inTurn(() => (state.notice = null));
  await goTo(id);
}

function checkRoom(text) {
  const { most_files, largest_shelf } = state.library.limits;
  const fix = "Export it, then delete what you no longer need.";
  if (things().length >= most_files) throw new Error(`The shelf holds ${most_files} things, and is full. ${fix}`);
  if (new Blob([text, ...things().map((each) => each.text)]).size > largest_shelf) {
    throw new Error(`The shelf holds ${counted(largest_shelf)} bytes, and is full. ${fix}`);
  }
}

export const create = ({ name, text }, { edit, isOpening = true } = {}) =>
  inTurn(async () => {
    checkRoom(text);
    const made = { id: drawId(), name: freeName(name), kind: null, title: stem(name) };
    const outline = await call("edit", { name: made.name, text, files: textsOf(things()), edit });
    record({ [made.id]: asRead(made, outline) });
    await (isOpening ? goTo(made.id) : survey());
    return thing(made.id);
  });

// The page goes to where the step can be seen, unless it is there already.
const retrace = (way) =>
  inTurn(() => {
    endSitting();
    state.notice = null;
    const [id] = (travel(way) ?? []).map((each) => each.id).sort((a, b) => (b === saved.open) - (a === saved.open));
    if (!id) return;
    const isDrawnOn = state.outline?.draws_on.includes(thing(id)?.name);
    if (!state.isOnShelf && !opened() && thing(cameFrom)) goTo(cameFrom);
    else if (state.isOnShelf || !thing(id) || isDrawnOn) refresh();
    else goTo(id);
  });

export const undo = () => retrace("undo");
export const redo = () => retrace("redo");

let pause = null;

export function type(text) {
  state.notice = null;
  commit({ [saved.open]: { ...opened(), text } }, Boolean(sitting));
  endSitting();
  sitting = setTimeout(endSitting, SITTING_PAUSE);
  outdate();
  clearTimeout(pause);
  pause = setTimeout(reread, TYPING_PAUSE);
}

let news = null;

onTakenIn(({ what, id, field }) => {
  if (what === "kept") return id === saved.open && field === "pin" ? estimate() : show();
  if (id === saved.open) endSitting();
  if (id === saved.open && !opened()) {
    Object.assign(state, { outline: null, isOnShelf: true });
    tell("What you had open was deleted in another tab. Undo there brings it back.");
  }
  show();
  clearTimeout(news);
  news = setTimeout(refresh, TYPING_PAUSE);
});
