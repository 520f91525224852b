// A row of a side: how many, where and when, in what state, and the way to its sheet.

import { button, field, select, stepper, textInput, toggle } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { change } from "./encounter.js";
import { sheet } from "./sheet.js";
import { saved, show, state } from "./store.js";
import { spaced, titled } from "./words.js";

const ui = { open: null, removing: null, starting: null }; // each the key of a row

export const labelled = (label, control) => h(".field", {}, h("span", { "aria-hidden": true }, label), control);
export const switched = (label, isOn, flip, props) => h("label.switch", {}, toggle(isOn, flip, props), label);
export const warnings = (messages) => messages.map((message) => h("p.warning", {}, message));

function placing({ key, entry, name, send, put }) {
  const isStarting = entry.start || ui.starting === key;
  const start = ({ key, label, value, most }) =>
    labelled(label, stepper(`${name} starts with: ${label}`, value, 0, most, (value) => send("start", { key, value })));
  const flipStart = (isOn) => (show({ starting: isOn ? key : null }, ui), isOn || (entry.start && send("start")));
  return h(".placing", { role: "group", "aria-label": `${name} in this fight` },
    h(".fields", {},
      field("Name of this row", textInput(spaced(entry.id ?? ""), (name) => send("name_row", { name }), { placeholder: titled(entry.use) })),
      button("Add a later wave", () => send("wave"), { "data-once": true })),
    h(".fields", {},
      switched("Surprised", entry.surprised, put("surprised")),
      switched("Only an ally", entry.ally, put("ally"), { title: "It helps, but its fall is no cost, and it cannot win alone." }),
      switched("Starts hurt or spent", Boolean(isStarting), flipStart)),
    isStarting && h(".fields", {}, entry.start_fields.map(start)));
}

function removal({ entry, name }, remove, id) {
  const keep = () => (show({ removing: null }, ui), focusOn(id));
  return h(".removal", { role: "alertdialog", "aria-label": `Remove ${name}?`, onkeydown: ({ key }) => key === "Escape" && keep() },
    h("p", {}, h("strong", {}, name), " is still needed for:"),
    h("ul", {}, entry.used_by.map((use) => h("li", {}, use))),
    h(".actions", {},
      button(`Remove ${entry.used_by.length > 1 ? "those" : "that"} too`, remove, { class: "primary" }),
      button("Keep it", keep, { id: "keep-row" })));
}

export function entryRow(side, entry, index, afterwards) {
  const { blocks, choices } = state.outline.encounter;
  const [name, block] = [entry.title, blocks[entry.use]];
  const key = `${saved.open} ${side.name} ${index}`;
  const send = (what, more) => change({ do: what, side: side.name, index, use: entry.use, id: entry.id, ...more });
  const put = (key) => (value) => send("place", { key, value });
  const row = { key, entry, name, send, put };
  const isOpen = ui.open === key;

  const remove = async () => {
    show({ removing: null }, ui);
    if (!(await send("remove", { with_uses: entry.used_by.length > 0 }))) return;
    if (ui.open?.startsWith(`${saved.open} ${side.name} `)) show({ open: null, starting: null }, ui); // this side's rows have moved
    focusOn(afterwards);
  };
  const onCross = () => (entry.used_by.length ? (show({ removing: key }, ui), focusOn("keep-row")) : remove());

  const rounds = [...new Set([1, 2, 3, 4, 5, 6, 7, 8, 9, 10].filter((at) => at <= choices.most_rounds).concat(entry.arrives, "called"))];
  const notes = [entry.id && block.sheet.title.toLowerCase() !== name.toLowerCase() && block.sheet.title, entry.ally && "Ally", entry.start && "Not fresh", entry.surprised && "Surprised", block.is_changed && "Edited"];
  const doubts = isOpen ? [] : block.sheet.warnings.map(({ message }) => message);
  return h("li.entry", { key },
    h(".row", {},
      button([
        h("strong", {}, name, notes.filter(Boolean).map((note) => h("span.note", {}, note))),
        h("span.dim", {}, block.description || spaced(Object.keys(block.weapons).join(", "))),
      ], () => show({ open: isOpen ? null : key }, ui), { class: "who", "aria-expanded": isOpen, "aria-label": `${name}: stat block` }),
      labelled("Count", stepper(`${name} count`, entry.count, 0, state.library.limits.most_combatants, put("count"))),
      labelled("Zone", stepper(`${name} zone`, entry.zone, 0, choices.most_zone, put("zone"))),
      labelled("Cover", select(choices.covers, entry.cover, put("cover"), { "aria-label": `${name} cover` })),
      labelled("Arrives", select(rounds.map((at) => [at, { 1: "At once", called: "If called" }[at] ?? `Round ${at}`]),
        entry.arrives, put("arrives"), { "aria-label": `${name} arrives` })),
      button("×", onCross, { id: `remove ${key}`, class: "quiet cross", "aria-label": `Remove ${name}` })),
    warnings([...entry.warnings, ...doubts]),
    ui.removing === key && entry.used_by.length > 0 && removal(row, remove, `remove ${key}`),
    isOpen && [placing(row), sheet(entry.use, side, index)]);
}
