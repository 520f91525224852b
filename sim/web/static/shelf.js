// The shelf screen: all of the user's things, by kind.

import { button, textInput } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { open } from "./encounter.js";
import { chooser, exportAll } from "./files.js";
import { copy, makeNew, remove, rename, usersOf } from "./shelving.js";
import { saved, show, state } from "./store.js";
import { things } from "./things.js";

// For each kind: what one is called, what several are, and what they are for.
export const KINDS = {
  scenario: ["Encounter", "Encounters", "One fight: the party, the enemies and the ground."],
  adventure: ["Adventure", "Adventures", "Encounters in a row, with the party worn down as it goes."],
  party: ["Party", "Parties", "Your players' characters, to bring to any encounter."],
  definitions: ["Stat block", "Stat blocks", "Enemies and allies of your own."],
  rules: ["House rules", "House rules", "Your table's rules, to switch on in any encounter."],
};

const ui = { renaming: null };

function nameField({ id, title }) {
  const close = () => (show({ renaming: null }, ui), focusOn(`rename-${id}`));
  const onkeydown = (event) => {
    if (event.key === "Escape") event.target.value = title;
    if (event.key === "Escape" || event.key === "Enter") (event.preventDefault(), event.target.blur(), close());
  };
  return textInput(title, (next) => next !== title && rename(id, next), { id: "new-name", "aria-label": `New name for ${title}`, onkeydown, onblur: () => show({ renaming: null }, ui) });
}

function row(each) {
  const { id, name, title } = each;
  const { description, problems = [] } = state.own.files.find((file) => file.name === name) ?? {};
  const users = usersOf(each).map((user) => user.title);
  const action = (label, act, props) => button(label, act, { class: "quiet", "aria-label": `${label} ${title}`, ...props });
  const startRenaming = () => (show({ renaming: id }, ui), focusOn("new-name"), document.activeElement.select());
  return h("li.thing", { key: id },
    ui.renaming === id ? nameField(each) : button([
      h("strong", {}, title, id === saved.open && h("span.note", {}, "Open"), problems.length > 0 && h("span.note.error", {}, "Has errors")),
      description && h("span.dim", {}, description),
      h("small", {}, name, users.length > 0 && ` · used by ${users.join(", ")}`),
    ], () => open(id).then(() => document.querySelector("[role=tab][aria-selected=true]")?.focus()), { class: "name", "aria-label": `Open ${title}` }),
    h(".actions", {},
      action("Rename", startRenaming, { id: `rename-${id}` }),
      action("Copy", () => copy(id)),
      action("Delete", () => remove(id).then(() => focusOn(`new-${each.kind ?? "scenario"}`)), { "data-once": true })));
}

function group([kind, [one, several, about]]) {
  const start = () => makeNew(kind).then((made) => made && (focusOn("title"), document.activeElement.select?.()));
  return h("section.card", { key: kind, "aria-label": several },
    h("header", {}, h("h2", {}, several), button(`New ${one.toLowerCase()}`, start, { id: `new-${kind}`, "data-once": true })),
    h("p.dim", {}, about),
    h("ul", {}, things().filter((each) => (each.kind ?? "scenario") === kind).map(row)));
}

export const shelfScreen = () =>
  h("main.shelf", { key: "shelf", "aria-label": "Your shelf" },
    h("header", {},
      h("div", {}, h("h2", {}, "Your shelf"),
        h("p.dim", {}, "Everything here is kept in this browser as you work. Export it to have a copy, or to use it on the command line.")),
      h(".actions", {}, chooser("import", "Import…", false), button("Export all", exportAll))),
    h(".groups", {}, Object.entries(KINDS).map(group)));
