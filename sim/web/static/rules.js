// The House rules tab.

import { button, field, numberInput, select, textInput, toggle } from "./controls.js";
import { h } from "./dom.js";
import { change, set } from "./encounter.js";
import { state } from "./store.js";
import { spaced, titled } from "./words.js";

const row = (id, title, description, ...controls) =>
  h("li.rule", { key: id },
    h("div", {}, h("label", { for: id }, title), h("p.dim", { id: `${id}-about` }, description.replaceAll("`", ""))),
    h(".controls", {}, controls));

function setRow(rules, { name, source, title, description }, at) {
  const id = `set-${at}`;
  const flip = (on) => change({ do: "rule_set", name, source, on });
  const label = source || titled(title.replaceAll("-", " "));
  return row(id, label, description, toggle(rules.sets.includes(name), flip, { id, "aria-describedby": `${id}-about` }));
}

function switchRow(rules, { key, description, control, choices, low, high, defaults }) {
  const id = `rule-${key}`;
  const value = rules.values[key];
  const put = (next) => set(`rules.${key}`, next);
  const marked = (path) => `${rules.values[path] === defaults[path] ? "" : "changed"} ${defaults[path]?.length > 4 ? "long" : ""}`;
  const part = (path, at) =>
    field(spaced(path.split(".").slice(1).join(" ")),
      textInput(rules.values[path], (next) => set(`rules.${path}`, next), { id: at ? null : id, class: marked(path) }));
  const props = { id, "aria-describedby": `${id}-about`, class: marked(key) };
  const controls = {
    toggle: () => toggle(value === "true", put, props),
    choice: () => select(choices, value, put, props),
    number: () => numberInput(value, low, high, put, props),
    text: () => (value ? textInput(value, put, props) : h(".parts", { role: "group", "aria-label": titled(key) }, Object.keys(defaults).map(part))),
  };
  const reset = () => change({ do: "reset_rule", key }).then(() => document.getElementById(id).focus());
  return row(id, titled(key), description,
    rules.own.includes(key) && button("Reset", reset, { class: "quiet", "aria-label": `Reset ${titled(key)}` }),
    controls[control]());
}

export function rulesTab({ rules }) {
  const card = (title, about, rows, kind) =>
    h("section.card", { "aria-label": title }, h("header", {}, h("h2", {}, title)), h("p.dim", {}, about), h("ul", { class: kind }, rows));
  const switches = (isRuling) => state.library.switches.filter((each) => each.is_ruling === isRuling).map((each) => switchRow(rules, each));
  return [
    card("Rule sets", "Switch on as many as you like. Where two disagree, the one switched on later wins.",
      [...state.own.rule_sets, ...state.library.rule_sets].map((each, at) => setRow(rules, each, at)), "two-up"),
    card("Rulings", "Where the rules sheet can be read in more than one way. These win over any rule set.", switches(true)),
    card("Numbers", "Dice, costs and limits.", switches(false)),
  ];
}
