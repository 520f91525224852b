// The page's state. `saved` outlives a reload; the encounter's YAML text in it is the one source of truth.

const KEY = "holotable-1";
const MOST_UNDOS = 30;

export const drawSeed = () => Math.floor(Math.random() * 1e6);

function stored() {
  try {
    // A tab keeps its own work; a new tab starts from the latest.
    return JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export const saved = {
  name: "encounter.yaml",
  text: null,
  seed: drawSeed(),
  runs: 10000,
  pin: null,
  files: {},
  undo: [],
  jobs: [],
  tab: "encounter",
  ...stored(),
};

export const state = {
  library: null,
  own: { files: [], blocks: [], parties: [], rule_sets: [] },
  outline: null, // the text, as the server last read it
  figures: null,
  isStale: false, // the figures are from before the last change
  isEditing: false, // a change is on its way to the server
  hasNews: false, // an answer came while another tab was open
  notice: null,
};

let listener = () => {};
export const onChange = (redraw) => (listener = redraw);

export function show(changes = {}, target = state) {
  Object.assign(target, changes);
  listener();
}

export function save(changes = {}) {
  Object.assign(saved, changes);
  saved.undo = saved.undo.slice(-MOST_UNDOS);
  for (;;) {
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(saved));
      break;
    } catch {
      if (saved.undo.shift()) continue;
      state.notice = "This browser will not keep your work through a reload. Download it before you leave.";
      break;
    }
  }
  listener();
}

export const complain = (error) => show({ notice: error.message });
