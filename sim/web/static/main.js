// The frame of the page, and its start.

import { call, download } from "./api.js";
import { askTab } from "./ask.js";
import { button, menu, textInput } from "./controls.js";
import { draw, focusOn, h } from "./dom.js";
import { change, inTurn, open, reread, undo } from "./encounter.js";
import { chooser, shelf, shelve } from "./files.js";
import { ask, follow, progress } from "./jobs.js";
import { oddsPanel } from "./odds.js";
import { rulesTab } from "./rules.js";
import { sidesTab } from "./sides.js";
import { complain, onChange, save, saved, show, state } from "./store.js";
import { scrollLog, watchTab } from "./watch.js";
import { findings, yamlTab } from "./yaml.js";

const TABS = {
  encounter: ["Encounter", sidesTab],
  rules: ["House rules", rulesTab],
  ask: ["Ask", askTab],
  watch: ["Watch", watchTab],
  yaml: ["YAML", yamlTab],
};

const openExample = (name) => open({ name: `${name}.yaml`, text: state.library.examples.find((each) => each.name === name).text });

function toolbar() {
  const examples = state.library.examples.map(({ name, title, is_adventure }) => [name, is_adventure ? `${title} (adventure)` : title]);
  return h("header.toolbar", {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Holotable"),
    menu("Examples", examples, openExample),
    chooser("open", "Open…", true),
    button("Undo", undo, { "aria-disabled": !saved.undo.length }),
    button("Download YAML", () => inTurn(() => download(saved.name, saved.text))),
    button("Save report", () => ask("The report", { ask: "report" })));
}

function turnTo(tab) {
  state.hasNews &&= tab !== "ask";
  save({ tab });
  scrollLog();
}

function tabs() {
  const keys = Object.keys(TABS);
  const onkeydown = (event) => {
    const at = keys.indexOf(saved.tab);
    const to = { ArrowRight: (at + 1) % keys.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    turnTo(keys.at(to));
    focusOn(`tab-${saved.tab}`);
  };
  return h(".tabs", { role: "tablist", onkeydown }, keys.map((tab) =>
    button([TABS[tab][0], tab === "ask" && state.hasNews && h("span.note", {}, "answered")], () => turnTo(tab), {
      id: `tab-${tab}`, role: "tab", "aria-controls": "panel", "aria-selected": tab === saved.tab, tabindex: tab === saved.tab ? 0 : -1,
    })));
}

function panel({ encounter, encounters, errors }) {
  if (encounter || saved.tab === "yaml") return TABS[saved.tab][1](encounter);
  const choose = (name, at) => button(name, () => change({ do: "open", encounter: at }));
  if (encounters.length) {
    return h("section.card", {}, h("h2", {}, "This is an adventure"),
      h("p.dim", {}, "The page holds one fight at a time. Which one? Undo brings you back here."), h(".actions", {}, encounters.map(choose)));
  }
  return [h("section.card", {}, h("h2", {}, "The YAML has errors"), h("ul.findings", {}, findings(errors, "error"))), shelf()];
}

function page() {
  const { outline, notice } = state;
  const toasts = h(".toasts", { key: "toasts" },
    saved.jobs.filter((job) => job.state === "running").map(progress),
    notice && h(".notice", { key: "notice", role: "alert" }, h("p", {}, notice), button("×", () => show({ notice: null }), { class: "quiet", "aria-label": "Dismiss" })));
  if (!outline) return [toasts];
  const { name, description } = outline.encounter ?? {};
  document.title = name ? `${name} · Holotable` : "Holotable";
  return [
    toolbar(),
    h(".layout", { key: "layout" },
      h(".title", {},
        textInput(name ?? saved.name, (name) => change({ do: "rename", name }), { "aria-label": "Encounter name", disabled: !name }),
        h("p.dim", {}, description)),
      oddsPanel(),
      h("main", {}, tabs(), h(".panel", { id: "panel", key: saved.tab, role: "tabpanel", "aria-labelledby": `tab-${saved.tab}` }, panel(outline)))),
    toasts,
  ];
}

// Removing a focused field makes it report its change, in the middle of a redraw.
let isDrawing = false;
function redraw() {
  if (isDrawing) return queueMicrotask(redraw);
  isDrawing = true;
  try {
    const app = document.getElementById("app");
    app.toggleAttribute("data-waiting", state.isEditing);
    draw(app, page());
  } finally {
    isDrawing = false;
  }
}

async function start() {
  state.library = await call("library");
  if (Object.keys(saved.files).length) inTurn(() => shelve(saved.files));
  await (saved.text === null ? openExample(state.library.first_example) : reread());
  // Text that the server refuses outright must still be there to mend.
  if (!state.outline && saved.text !== null) show({ outline: { errors: [{ message: state.notice }], warnings: [], encounters: [] } });
  saved.jobs.filter((job) => job.state === "running").forEach(follow);
}

onChange(redraw);
start().catch(complain);
