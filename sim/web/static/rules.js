// The House rules tab, of an encounter, a party or a file of rules.

import { button, field, menu, numberInput, select, textInput, toggle } from "./controls.js";
import { h } from "./dom.js";
import { change } from "./encounter.js";
import { namer, openRow, sentence, sentences, within } from "./sentences.js";
import { saved, state } from "./store.js";
import { spaced, titled } from "./words.js";

const row = (id, title, description, note, ...controls) =>
  h("li.rule", { key: id },
    h("div", {}, h("label", { for: id }, title), h("p.dim", { id: `${id}-about` }, description.replaceAll("`", "")), note && h("p.warning", {}, note)),
    h(".controls", {}, controls));

// The list of what is in force grows above the switches, which must not move from under the pointer.
async function steadily(id, edit) {
  const top = () => document.getElementById(id)?.getBoundingClientRect().top;
  const [before, scrolled] = [top(), scrollY];
  const outline = await change(edit);
  if (scrollY === scrolled && top() !== undefined) scrollBy(0, top() - before);
  return outline;
}

function setRow(rules, { name, source, title, description }, at) {
  const id = `set-${at}`;
  const flip = (on) => steadily(id, { do: "rule_set", name, source, on, wins: true, follows: true });
  const { note, is_fixed } = rules.about_sets[name] ?? {};
  const label = source ? title : titled(title.replaceAll("-", " "));
  return row(id, label, description, note, toggle(rules.sets.includes(name), flip, { id, disabled: is_fixed, "aria-describedby": `${id}-about` }));
}

function switchRow(rules, { key, description, control, choices, low, high, defaults }) {
  const id = `rule-${key}`;
  const value = rules.values[key];
  const putAt = (path) => (next) => steadily(id, { do: "switch", key: path, value: next });
  const put = putAt(key);
  const marked = (path) => `${rules.values[path] === defaults[path] ? "" : "changed"} ${defaults[path]?.length > 4 ? "long" : ""}`;
  const part = (path, at) =>
    field(spaced(path.split(".").slice(1).join(" ")),
      textInput(rules.values[path], putAt(path), { id: at ? null : id, class: marked(path) }));
  const props = { id, "aria-describedby": `${id}-about`, class: marked(key) };
  const controls = {
    toggle: () => toggle(value === "true", put, props),
    choice: () => select(choices, value, put, props),
    number: () => numberInput(value, low, high, put, props),
    text: () => (value ? textInput(value.replace(/^\[|\]$/g, ""), put, props) : h(".parts", { role: "group", "aria-label": titled(key) }, Object.keys(defaults).map(part))),
  };
  const reset = () => steadily(id, { do: "reset_rule", key }).then(() => document.getElementById(id).focus());
  return row(id, titled(key), description, null,
    rules.own.includes(key) && button("Reset", reset, { class: "quiet", "aria-label": `Reset ${titled(key)}` }),
    controls[control]());
}

function inForce(rules, menus) {
  const send = (edit) => change({ do: "rule", ...edit });
  const id = `${saved.open} rules`;
  const starters = state.library.grammar.starters.rules;
  const start = (value) => {
    const { list } = starters.find(({ name }) => name === value);
    send({ how: "add", path: [list], value }).then((outline) => outline && openRow(`${id} ${list} ${rules[list].length}`));
  };
  const rows = [
    rules.told.map((row, at) => sentence(`${id} told ${at}`, row)),
    rules.counters.map((row) => sentence(`${id} counters ${row.name}`, row, menus, within(send, "counters", row.name))),
    ["modifiers", "triggers"].map((list) => sentences(`${id} ${list}`, rules[list], menus, within(send, list))),
  ].flat(2);
  return h("section.card.party", { "aria-label": "In force" },
    h("header", {}, h("h2", {}, "In force")),
    h("p.dim", {}, rows.length ? "Every house rule that holds here, with where it comes from. Click one of your own to change it." : "None yet: the game is played by the rules sheet."),
    h("ul", {}, rows),
    h(".actions", {}, menu("Add a rule of your own", starters.map(({ name, label }) => [name, label]), start),
      namer("A counter of your own", "or a counter: Momentum", (value) => send({ how: "add", path: ["counters"], value }))));
}

export function rulesTab({ rules, menus }) {
  const card = (title, about, rows, kind) =>
    h("section.card", { "aria-label": title }, h("header", {}, h("h2", {}, title)), h("p.dim", {}, about), h("ul", { class: kind }, rows));
  const switches = (isRuling) =>
    state.library.switches.filter((each) => each.is_ruling === isRuling && !(each.is_for_adventures && state.outline.encounter)).map((each) => switchRow(rules, each));
  return [
    inForce(rules, menus),
    card("Rule sets", "Switch on as many as you like. Where two disagree, the one switched on later wins.",
      [...state.own.rule_sets, ...state.library.rule_sets].map((each, at) => setRow(rules, each, at)), "two-up"),
    card("Rulings", "Where the rules sheet can be read in more than one way. A change here overrules the sets that are on.", switches(true)),
    card("Numbers", "Dice, costs and limits.", switches(false)),
  ];
}
