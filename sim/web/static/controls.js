// The controls that the tabs share.

import { h, mark } from "./dom.js";
import { show, state } from "./store.js";
import { titled } from "./words.js";

export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const badge = (rating) => h("span.badge", { class: rating }, titled(rating));

// `options` are values, or lists of a value, its label and perhaps the heading that it stands under.
export function select(options, value, pick, props) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, titled(String(option))]));
  const under = (heading) => pairs.filter((each) => each[2] === heading).map(([each, label]) => h("option", { value: String(each) }, label));
  return h("select", { value, onchange: ({ target }) => pick(target.value), ...props },
    [...new Set(pairs.map((each) => each[2]))].map((label) => (label ? h("optgroup", { label }, under(label)) : under(label))));
}

// Choosing from a menu acts at once, so arrow keys open it rather than choose.
export function menu(label, options, pick, props, shown = `${label}…`) {
  const onkeydown = (event) => event.key.startsWith("Arrow") && (event.preventDefault(), event.target.showPicker());
  return select([["", shown], ...options], "", (value) => value && pick(value), { "aria-label": label, onkeydown, ...props });
}

// A field shows what is played, or is marked wrong. What was refused stays to be mended, until Escape.
async function send(input, enter) {
  mark(input, "sent");
  const entering = enter();
  const isRefused = entering instanceof Promise && (await entering) === undefined && state.notice;
  mark(input, isRefused ? "wrong" : null, isRefused);
  show();
}

const onkeydown = ({ key, target }) => key === "Escape" && (mark(target, null), show());

export const textInput = (value, enter, props) =>
  h("input", { value, spellcheck: "false", autocomplete: "off", onkeydown, onchange: ({ target }) => send(target, () => enter(target.value.trim())), ...props });

export function numberInput(value, min, max, enter, props) {
  const onchange = ({ target }) =>
    target.checkValidity() ? send(target, () => enter(Number(target.value))) : (mark(target, "wrong", target.validationMessage), show({ notice: target.validationMessage }));
  return h("input", { type: "number", value, min, max, required: true, onchange, onkeydown, ...props });
}

// Its buttons send "+1" and "-1", so that quick clicks add up.
export function stepper(label, value, min, max, enter) {
  const step = (sign, word, by, isAtEnd) =>
    button(sign, () => isAtEnd || enter(by), { "aria-label": `${label}: ${word}`, "aria-disabled": isAtEnd, tabindex: -1 });
  return h("span.stepper", {},
    step("−", "less", "-1", value <= min),
    numberInput(value, min, max, enter, { "aria-label": label }),
    step("+", "more", "+1", value >= max));
}

// As on a character sheet: click a dot to fill up to it, or the last filled one to rub it out.
export function dots(label, value, most, enter, shown = most) {
  const onkeydown = (event) => {
    const steps = { ArrowRight: "+1", ArrowUp: "+1", ArrowLeft: "-1", ArrowDown: "-1", Home: 0, End: most };
    const next = /^\d$/.test(event.key) ? Math.min(most, Number(event.key)) : steps[event.key];
    if (next === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (next !== (value === 0 ? "-1" : value === most ? "+1" : null)) enter(next);
  };
  const dot = (at) => h("span.dot", { class: at <= value && "filled", onclick: () => enter(at === value ? at - 1 : at) });
  const slider = { role: "slider", tabindex: 0, "aria-valuemin": 0, "aria-valuemax": most, "aria-valuenow": value };
  return h(".dotted", { key: label },
    h("span", { "aria-hidden": true }, label),
    h("span.dots", { ...slider, "aria-label": label, onkeydown },
      Array.from({ length: Math.min(most, Math.max(shown, value + (value >= shown))) }, (_, at) => dot(at + 1))));
}

export const toggle = (checked, flip, props) =>
  h("input.toggle", { type: "checkbox", role: "switch", checked, onchange: ({ target }) => flip(target.checked), ...props });
