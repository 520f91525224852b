// Choosing a stat block, a party or a fight from cards that can be searched.

import { button } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { show } from "./store.js";
import { spaced } from "./words.js";

const ui = { open: null, search: "" };

const plainly = (text) => spaced(text).normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s-]+/g, " ").trim();

// The very name comes first, then names that start with what was typed, then names that hold it, then the rest.
function matching(cards) {
  const typed = plainly(ui.search);
  const holds = (text) => typed.split(" ").every((word) => plainly(text).includes(word));
  const rank = ({ title }) => [plainly(title) === typed, plainly(title).startsWith(typed), holds(title), true].indexOf(true);
  return cards.filter((card) => holds([card.title, card.tags, card.description].join(" "))).sort((a, b) => rank(a) - rank(b));
}

export const isPicking = (id) => ui.open === id;

export const opener = (id, label, props) =>
  button(isPicking(id) ? "Close" : label, () => (show({ open: isPicking(id) ? null : id, search: "" }, ui), focusOn("search")),
    { id, "aria-expanded": isPicking(id), ...props });

// It shows while the `opener` of the same id is open. A card has a key, title, tags, description, and `pick`.
export function picker(id, things, cardsOf, note) {
  if (!isPicking(id)) return null;
  const cards = matching(cardsOf());
  const close = () => (show({ open: null }, ui), focusOn(id));
  const pick = (card) => isPicking(id) && (close(), card.pick());
  return h(".picker", { key: id, onkeydown: ({ key }) => key === "Escape" && close() },
    h("input", {
      id: "search", type: "search", value: ui.search, autocomplete: "off",
      "aria-label": `Search ${things}`, placeholder: `Search ${things}`,
      oninput: ({ target }) => show({ search: target.value }, ui),
      onkeydown: (event) => event.key === "Enter" && cards.length > 0 && (event.preventDefault(), pick(cards[0])),
    }),
    note && h("p.dim", {}, note),
    h("ul", {}, cards.map((card, at) =>
      h("li", { key: card.key },
        button([
          h("strong", {}, card.title, card.aside),
          h("span.tags", {}, card.tags),
          h("span.dim", {}, card.description),
        ], () => pick(card), { class: !at && ui.search && "first" })))),
    !cards.length && h("p.dim", {}, "Nothing matches. What you put on your shelf is listed here too."));
}
