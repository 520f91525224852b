// The frame of the page, and its start.

import { adventureTab } from "./adventure.js";
import { call, download } from "./api.js";
import { askTab } from "./ask.js";
import { castTab } from "./cast.js";
import { adventurePanel, inAdventure } from "./chain.js";
import { button, menu, textInput } from "./controls.js";
import { draw, focusOn, h } from "./dom.js";
import { change, create, inTurn, open, redo, undo } from "./encounter.js";
import { chooser } from "./files.js";
import { history } from "./history.js";
import { ask, follow, jobs, progress } from "./jobs.js";
import { oddsPanel } from "./odds.js";
import { repairs } from "./repairs.js";
import { rulesTab } from "./rules.js";
import { shelfScreen } from "./shelf.js";
import { descriptionOf, sidesTab } from "./sides.js";
import { complain, onChange, save, saved, show, state } from "./store.js";
import { opened } from "./things.js";
import { scrollLog, watchTab } from "./watch.js";
import { findings, yamlTab } from "./yaml.js";

// For each kind of thing: the key of its form in the outline, its tabs before the YAML, and what stays beside them.
// A tab is a label, and a function that is given the form.
const SCREENS = {
  scenario: {
    form: "encounter",
    aside: oddsPanel,
    tabs: { encounter: ["Encounter", sidesTab], rules: ["House rules", rulesTab], ask: ["Ask", askTab], watch: ["Watch", watchTab] },
  },

  adventure: { form: "adventure", aside: adventurePanel, tabs: { adventure: ["Adventure", adventureTab], rules: ["House rules", rulesTab] } },

  party: { form: "cast", tabs: { cast: ["Party", castTab], rules: ["House rules", rulesTab] } },
  definitions: { form: "cast", tabs: { cast: ["Stat blocks", castTab] } },
  rules: { form: "house_rules", tabs: { rules: ["House rules", rulesTab] } },
};

const screen = () => SCREENS[state.outline.kind ?? opened().kind];
const tabsHere = () => ({ ...screen().tabs, yaml: ["YAML", yamlTab] });
const tabHere = () => (saved.tab in tabsHere() ? saved.tab : Object.keys(tabsHere())[0]);

const openExample = (name) => create({ name: `${name}.yaml`, text: state.library.examples.find((each) => each.name === name).text });

function toolbar() {
  const examples = state.library.examples.map(({ name, title, is_adventure }) => [name, is_adventure ? `${title} (adventure)` : title]);
  return h("header.toolbar", {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Holotable"),
    button("Shelf", () => show({ isOnShelf: true })),
    menu("Examples", examples, openExample),
    chooser("open", "Open…"),
    button("Undo", undo, { "aria-disabled": !history.undo.length }),
    button("Redo", redo, { "aria-disabled": !history.redo.length }),
    button("Download YAML", () => inTurn(() => download(opened().name, opened().text))),
    button("Save report", () => ask("The report", { ask: "report" })));
}

function turnTo(tab) {
  state.hasNews &&= tab !== "ask";
  save({ tab });
  scrollLog();
}

function tabs() {
  const keys = Object.keys(tabsHere());
  const onkeydown = (event) => {
    const at = keys.indexOf(tabHere());
    const to = { ArrowRight: (at + 1) % keys.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    turnTo(keys.at(to));
    focusOn(`tab-${tabHere()}`);
  };
  return h(".tabs", { role: "tablist", onkeydown }, keys.map((tab) =>
    button([tabsHere()[tab][0], tab === "ask" && state.hasNews && h("span.note", {}, "answered")], () => turnTo(tab), {
      id: `tab-${tab}`, role: "tab", "aria-controls": "panel", "aria-selected": tab === tabHere(), tabindex: tab === tabHere() ? 0 : -1,
    })));
}

function panel(outline) {
  const form = outline[screen().form];
  if (form || tabHere() === "yaml") return tabsHere()[tabHere()][1](form);
  return h("section.card", {}, h("h2", {}, "The YAML has errors"), h("ul.findings", {}, findings(outline.errors, "error")), repairs(outline));
}

function page() {
  const { outline, notice } = state;
  const toasts = h(".toasts", { key: "toasts" },
    jobs().filter((job) => job.state === "running").map(progress),
    notice && h(".notice", { key: "notice", role: "alert" }, h("p", {}, notice), button("×", () => show({ notice: null }), { class: "quiet", "aria-label": "Dismiss" })));
  if (state.isOnShelf) return [toolbar(), shelfScreen(), toasts];
  if (!outline || !opened()) return [state.library && toolbar(), toasts].filter(Boolean);
  const { title: name } = outline;
  document.title = name ? `${name} · Holotable` : "Holotable";
  return [
    toolbar(),
    h(".layout", { key: "layout" },
      h(".title", {},
        textInput(name ?? opened().name, (name) => change({ do: "rename", name }), { "aria-label": "Encounter name", disabled: !name }),
        descriptionOf(outline), inAdventure()),
      screen().aside?.(),
      h("main", {}, tabs(), h(".panel", { id: "panel", key: `${saved.open} ${tabHere()}`, role: "tabpanel", "aria-labelledby": `tab-${tabHere()}` }, panel(outline)))),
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
  const old = JSON.parse(localStorage.getItem("holotable-1"));
  if (old && !opened()) save({ seed: old.seed, runs: old.runs });
  await (opened() ? open(saved.open) : old?.text ? create(old) : openExample(state.library.first_example));
  jobs().filter((job) => job.state === "running").forEach(follow);
}

onChange(redraw);
start().catch(complain);
