// Rows that read like sentences, and open into menus. The server says what parts a row can have, and words it.
// A row tells its owner of a change through `send({ how, path, value, among })`.

import { button, menu, numberInput, select, textInput } from "./controls.js";
import { h } from "./dom.js";
import { show, state } from "./store.js";
import { spaced } from "./words.js";

const ui = { open: null, asking: null };

export const within = (send, ...steps) => (change) => send({ ...change, path: [...steps, ...(change.path ?? [])] });
const among = (send, items, at) => (change) => within(send, at)({ among: items.length, ...change });
const setter = (send, ...path) => (value) => send({ how: "set", path, value });
const adder = (send) => (value) => send({ how: "add", value });

export const once = { "data-once": true }; // see keys.js
export const cross = (label, act) => button("×", act, { class: "quiet small", "aria-label": label });
const including = (options, value) => (options.some(([each]) => each === value) ? options : [[value, spaced(value)], ...options]);
const wordsFor = (options, value) => including(options, value).find(([each]) => each === value)[1];

export function chips(label, values, options, add, remove) {
  const others = options.filter(([each]) => !values.includes(each));
  return h(".chips", {},
    values.map((value, at) => h("span.chip", { key: value }, wordsFor(options, value),
      cross(`${label}: remove ${wordsFor(options, value)}`, () => remove(value)))),
    others.length > 0 && menu(`${label}: add`, others, add, { class: "more short" }, "Add…"));
}

function several(part, values, options, send) {
  const others = options.filter(([each]) => !values.includes(each));
  const one = (value, at) => [
    select([[value, wordsFor(options, value)], ...others], value, setter(among(send, values, at)), { "aria-label": part.label, class: "subject" }),
    values.length > Number(part.required) && cross(`${part.label}: remove ${wordsFor(options, value)}`, () => among(send, values, at)({ how: "remove" })),
  ];
  return h(".line", {}, values.map((value, at) => h("span.one", {}, one(value, at))),
    others.length > 0 && menu(`${part.label}: add`, others, adder(send), { class: "more short" }, "Add…"));
}

function condition(part, { joint, tests }, menus, send) {
  const { subjects, ways } = state.library.grammar;
  const options = [...subjects[part.of], ...menus.subjects];
  const line = (test, at) => {
    const put = among(within(send, "tests"), tests, at);
    return h(".line", { key: at },
      at > 0 && select([["and", "and"], ["or", "or"]], joint, setter(send, "joint"), { "aria-label": "And or or" }),
      test.text
        ? [h("span", {}, test.words), textInput(test.text, setter(put, "text"), { "aria-label": "Test, as a formula", class: "formula" })]
        : [
          select(including(options, test.name), test.name, setter(put, "name"), { "aria-label": "What is tested", class: "subject" }),
          select(test.value ? ways.number : ways.test, test.way, setter(put, "way"), { "aria-label": "How it is tested" }),
          test.value && textInput(test.value, setter(put, "value"), { "aria-label": "Compared with", class: "amount" }),
        ],
      tests.length > 1 && cross("Remove this test", () => put({ how: "remove" })));
  };
  return h(".lines", {}, tests.map(line), menu("Add a test", options, adder(send), { class: "more" }));
}

function amounts(part, items, options, send) {
  const others = options.filter(([each]) => !items.some(({ name }) => name === each));
  const line = ({ name, amount }, at) => {
    const put = among(send, items, at);
    return h(".line", { key: at },
      textInput(amount, setter(put, "amount"), { "aria-label": `${part.label}: how much`, class: "amount" }),
      select([[name, wordsFor(options, name)], ...others], name, setter(put, "name"), { "aria-label": `${part.label}: what`, class: "subject" }),
      items.length > 1 && cross(`${part.label}: remove ${wordsFor(options, name)}`, () => put({ how: "remove" })));
  };
  return h(".lines", {}, items.map(line), !part.always && menu(`${part.label}: add`, others, adder(send), { class: "more short" }, "And…"));
}

const optionsOf = (part, menus) => menus[part.of] ?? part.choices;

function control(part, value, menus, send) {
  const options = optionsOf(part, menus);
  const props = { "aria-label": part.label };
  const inner = (values, at) =>
    h(".nested", { key: at }, clauses(part.of, values, menus, among(send, value, at)),
      value.length > 1 && cross(`${part.label}: remove this one`, () => among(send, value, at)({ how: "remove" })));
  switch (part.control) {
    case "one": return select(including(options, value), value, setter(send), props);
    case "many": return several(part, value ?? [], options, send);
    case "number": return numberInput(value, part.low, part.high, setter(send), { ...props, class: "amount" });
    case "amount": return textInput(value, setter(send), { ...props, class: "amount" });
    case "text": return textInput(value ?? "", setter(send), { ...props, placeholder: "none" });
    case "condition": return condition(part, value, menus, send);
    case "amounts": return amounts(part, value, options, send);
    case "rows": return h(".lines", {}, value.map(inner), button("Another", () => send({ how: "add" }), { class: "more", "aria-label": `${part.label}: another` }));
    default: return h("span", {}, "yes");
  }
}

export function clauses(form, values, menus, send, hidden = []) {
  const parts = state.library.grammar.forms[form].filter(({ key }) => !hidden.includes(key));
  const isShown = (part) => part.always || part.key in values;
  const canAdd = (part) => !isShown(part) && menus[part.of]?.length !== 0 && (!part.needs.length || part.needs.some((key) => key in values));
  const add = (key) => send({ how: "add", path: [key], value: optionsOf(parts.find((part) => part.key === key), menus)[0]?.[0] });
  const clause = (part) =>
    h(".clause", { key: part.key, role: "group", "aria-label": `${part.label}…` },
      h("span.label", { title: part.about }, part.label),
      control(part, values[part.key], menus, within(send, part.key)),
      !part.always && cross(`Remove “${part.label}”`, () => send({ how: "remove", path: [part.key] })));
  const offers = parts.filter(canAdd).map(({ key, label }) => [key, label]);
  return h(".clauses", {}, parts.filter(isShown).map(clause),
    offers.length > 0 && menu("Add a part", offers, add, { class: "more", key: "more" }));
}

// Removing what others name asks first, and then takes them too.
export function removal(id, name, users, remove) {
  const ask = (asking) => show({ asking }, ui);
  return {
    button: cross(`Remove ${name}`, () => (users?.length ? ask(id) : remove(false))),
    question: ui.asking === id && users?.length > 0 && h(".asking", { key: "asking", role: "alert" },
      h("p", {}, `${name} is used by:`), h("ul", {}, users.map((words) => h("li", {}, words))),
      h(".actions", {}, button(users.length > 1 ? "Remove them all" : "Remove both", () => (ask(null), remove(true)), once), button("Keep it", () => ask(null)))),
  };
}

export const openRow = (id) => show({ open: id }, ui);

// `row` has its `words`; with a `form` and `values` it can be opened. `moves` are the places that it can move by.
export function sentence(id, row, menus, send, { moves = [], isFixed = false, inline, hidden, label = row.title || row.words } = {}) {
  const isOpen = ui.open === id && Boolean(row.form);
  const text = [row.title && h("strong", {}, row.title), row.source && h("span.note", {}, row.source), h("span", { class: row.title && "dim" }, row.words)];
  const { button: remove, question } = removal(id, label, row.used_by, (also) => send({ how: "remove", also }));
  const move = (by) => button(by < 0 ? "↑" : "↓", () => moves.includes(by) && send({ how: "move", value: by }),
    { ...once, class: "quiet small", "aria-label": `Move ${label} ${by < 0 ? "up" : "down"}`, "aria-disabled": !moves.includes(by) });
  return h("li.sentence", { key: id, role: "group", "aria-label": label },
    h(".head", {},
      row.form ? button(text, () => openRow(isOpen ? null : id), { class: "who", "aria-expanded": isOpen }) : h(".told", {}, text),
      inline,
      h(".tools", {}, moves.length > 0 && [-1, 1].map(move), row.form && !isFixed && remove)),
    row.note && h("p.warning", {}, row.note),
    question,
    isOpen && clauses(row.form, row.values, menus, send, hidden));
}

export const movesAt = (at, { length }) => [at > 0 && -1, at < length - 1 && 1].filter(Boolean);

// Rows known by their place in a list.
export const sentences = (id, rows, menus, send, isOrdered = false) =>
  rows.map((row, at) => sentence(`${id} ${at}`, row, menus, (change) => {
    if (!change.path && ui.open?.startsWith(`${id} `)) openRow(null);
    return among(send, rows, at)(change);
  }, { moves: isOrdered ? movesAt(at, rows) : [] }));

// A name of one's own, which Enter or the button adds.
export function namer(label, placeholder, add) {
  const onsubmit = (event) => {
    event.preventDefault();
    const [input] = event.target.elements;
    const name = input.value.trim();
    if (name) add(name).then((outline) => outline && (input.value.trim() === name && (input.value = "")));
    else input.focus();
  };
  return h("form.namer", { key: label, onsubmit },
    h("input", { "aria-label": label, placeholder, autocomplete: "off" }), h("button", { "aria-label": `Add: ${label}` }, "Add"));
}
