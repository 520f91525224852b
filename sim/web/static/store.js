// The page's state. The user's own work is in things.js, and is changed through encounter.js.
//
//   state, show(changes, target = state)   what is on the screen, and redrawing it
//   saved, save(changes)                   this tab's settings, which outlive a reload
//   complain(error)                        a notice at the foot of the page
//   tell(words, { label, act })            the same, perhaps with a button

import { tabThenShared } from "./storage.js";

export const drawSeed = () => Math.floor(Math.random() * 1e6);

export const saved = {
  open: null, // the id of the open thing
  tab: "encounter",
  seed: drawSeed(),
  runs: 10000,
  ...tabThenShared.read("settings"),
};

export const state = {
  library: null,
  own: { files: [], blocks: [], parties: [], rule_sets: [] }, // what the shelf offers to the open thing; a `source` is a thing's name
  outline: null, // the open thing, as the server last read it
  figures: null,
  isStale: false, // the figures are from before the last change
  isEditing: false, // a change is on its way to the server
  isOffline: false, // requests are waiting for the server to come back
  isOnShelf: false,
  hasNews: false, // an answer came while another tab was open
  notice: null,
  offer: null, // a button beside that notice
};

let listener = () => {};
export const onChange = (redraw) => (listener = redraw);

export function show(changes = {}, target = state) {
  Object.assign(target, changes);
  listener();
}

export function save(changes = {}) {
  tabThenShared.write("settings", Object.assign(saved, changes));
  listener();
}

export const tell = (notice, offer) => show({ notice, offer: offer && { notice, ...offer } });
export const complain = (error) => tell(error.message);
