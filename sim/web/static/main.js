// The frame of the page, and its start.

import { adventureTab } from "./adventure.js";
import { call } from "./api.js";
import { adventureAskTab, askTab } from "./ask.js";
import { castTab } from "./cast.js";
import { adventurePanel, inAdventure } from "./chain.js";
import { button, menu, textInput } from "./controls.js";
import { draw, focusOn, h } from "./dom.js";
import { open, redo, refresh, undo } from "./encounter.js";
import { chooser, downloadOpen } from "./files.js";
import { keepingFocus } from "./focus.js";
import { history } from "./history.js";
import { ask, follow, jobs, progress } from "./jobs.js";
import "./keys.js";
import { notices } from "./notices.js";
import { oddsPanel } from "./odds.js";
import { repairs } from "./repairs.js";
import { rulesTab } from "./rules.js";
import { KINDS, shelfScreen } from "./shelf.js";
import { openExample, rename } from "./shelving.js";
import { descriptionOf, sidesTab } from "./sides.js";
import { complain, onChange, save, saved, show, state } from "./store.js";
import { forgetAllBut, opened, things } from "./things.js";
import { upgrade } from "./upgrade.js";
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

  adventure: { form: "adventure", aside: adventurePanel, tabs: { adventure: ["Adventure", adventureTab], rules: ["House rules", rulesTab], ask: ["Ask", adventureAskTab] } },

  party: { form: "cast", tabs: { cast: ["Party", castTab], rules: ["House rules", rulesTab] } },
  definitions: { form: "cast", tabs: { cast: ["Stat blocks", castTab] } },
  rules: { form: "house_rules", tabs: { rules: ["House rules", rulesTab] } },
};

const screen = () => SCREENS[state.outline.kind ?? opened().kind ?? "scenario"];
const tabsHere = () => ({ ...screen().tabs, yaml: ["YAML", yamlTab] });
const tabHere = () => (saved.tab in tabsHere() ? saved.tab : Object.keys(tabsHere())[0]);

function toolbar() {
  const examples = state.library.examples.map(({ name, title, is_adventure }) => [name, is_adventure ? `${title} (adventure)` : title]);
  const isShown = !state.isOnShelf && state.outline;
  const turn = () => (state.isOnShelf && opened() ? open(saved.open) : (show({ isOnShelf: true }), refresh()));
  return h("header.toolbar", {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Holotable"),
    button("Shelf", turn, { id: "to-shelf", "aria-pressed": state.isOnShelf }),
    menu("Examples", examples, openExample),
    chooser("open", "Open…", true),
    button("Undo", undo, { "aria-disabled": !history.undo.length, "aria-keyshortcuts": "Control+Z" }),
    button("Redo", redo, { "aria-disabled": !history.redo.length, "aria-keyshortcuts": "Control+Shift+Z" }),
    button("Download YAML", () => isShown && downloadOpen(), { "aria-disabled": !isShown }),
    button("Save report", () => hasReport() && ask("The report", { ask: "report" }), { "aria-disabled": !hasReport() }));
}

const hasReport = () => !state.isOnShelf && Boolean(state.outline?.encounter ?? state.outline?.adventure);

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

function workbench(outline) {
  const { id, title, kind } = opened();
  const aside = screen().aside?.();
  // A form that is behind its text would aim at the wrong rows.
  const isBehind = tabHere() !== "yaml" && state.isOffline;
  return h(".layout", { key: "layout", class: !aside && "alone" },
    h(".title", {},
      textInput(title, (next) => rename(id, next), { id: "title", key: id, "aria-label": `${KINDS[kind ?? "scenario"][0]} name` }),
      descriptionOf(outline), inAdventure()),
    aside,
    h("main", {}, tabs(),
      h(".panel", { id: "panel", key: `${id} ${tabHere()}`, role: "tabpanel", "aria-labelledby": `tab-${tabHere()}`, inert: isBehind }, panel(outline))));
}

function page() {
  const toasts = h(".toasts", { key: "toasts" }, jobs().filter((job) => job.state === "running").map(progress), notices());
  if (!state.library) return [toasts];
  const isOnShelf = state.isOnShelf || (!opened() && !state.isEditing);
  document.title = `${isOnShelf ? "Your shelf" : opened()?.title ?? "Opening"} · Holotable`;
  return [toolbar(), isOnShelf ? shelfScreen() : opened() && state.outline && workbench(state.outline), toasts].filter(Boolean);
}

// Removing a focused field makes it report its change, in the middle of a redraw.
let isDrawing = false;
function redraw() {
  if (isDrawing) return queueMicrotask(redraw);
  isDrawing = true;
  try {
    const app = document.getElementById("app");
    app.toggleAttribute("data-waiting", state.isEditing);
    keepingFocus(app, () => draw(app, page()));
  } finally {
    isDrawing = false;
  }
}

async function start() {
  const library = await call("library");
  upgrade();
  state.library = library;
  forgetAllBut([...history.undo, ...history.redo].flat().map(({ id }) => id));
  if (saved.open || things().length) await open(saved.open);
  else await openExample(library.first_example).then(() => (history.undo = []));
  jobs().filter((job) => job.state === "running").forEach(follow);
}

onChange(redraw);
start().catch(complain);
