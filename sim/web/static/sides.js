// The Encounter tab: who fights, how many, and where they stand.

import { button, field, menu, select, stepper } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { change, set } from "./encounter.js";
import { PLAY, sheet } from "./sheet.js";
import { show, state } from "./store.js";
import { spaced, titled } from "./words.js";

const COVER = [[0, "None"], [1, "Light"], [2, "Heavy"]];
const NO_OR_YES = [[false, "No"], [true, "Yes"]];
const ui = { picking: null, search: "", sheet: null };

function picker(side, number) {
  const words = spaced(ui.search).toLowerCase().split(/[\s-]+/);
  const matches = (card) => {
    const text = spaced([card.name, card.faction, card.kind, card.source, card.description, ...card.tags].join(" "));
    return words.every((word) => text.toLowerCase().includes(word));
  };
  const byName = (card) => words.every((word) => card.name.toLowerCase().includes(word));
  const inText = state.outline.encounter.own_blocks.filter((card) => !state.own.blocks.some(({ name }) => name === card.name));
  const cards = [...state.own.blocks, ...inText, ...state.library.blocks]
    .filter(matches)
    .sort((a, b) => byName(b) - byName(a));
  const close = () => (show({ picking: null }, ui), focusOn(`add-${number}`));
  const add = (card) => (change({ do: "add", side: side.name, name: card.name, source: card.source }), close());
  return h(".picker", { key: "picker", onkeydown: ({ key }) => key === "Escape" && close() },
    h("input", {
      id: "search", type: "search", value: ui.search, autocomplete: "off",
      "aria-label": "Search stat blocks", placeholder: "Search by name, faction or tag",
      oninput: ({ target }) => show({ search: target.value }, ui),
      onkeydown: (event) => event.key === "Enter" && cards.length > 0 && (event.preventDefault(), add(cards[0])),
    }),
    h("ul", {}, cards.map((card) =>
      h("li", { key: `${card.source} ${card.name}` },
        button([
          h("strong", {}, titled(card.name)),
          h("span.tags", {}, spaced([card.source, card.faction, ...card.tags].filter(Boolean).join(" · "))),
          h("span.dim", {}, card.description),
        ], () => add(card))))),
    !cards.length && h("p.dim", {}, "No stat block matches. Add your own under Your files."));
}

function entryRow(side, number, entry, index) {
  const name = titled(entry.id ?? entry.use);
  const block = state.outline.encounter.blocks[entry.use];
  const key = `${number} ${index} ${entry.use}`;
  const isOpen = ui.sheet === key;
  const put = (what) => (value) => set(`sides.${side.name}.members.${index}.${what}`, value);
  const rounds = [...new Set([1, 2, 3, 4, 5, 6, 7, 8, entry.arrives])];
  const remove = () => change({ do: "remove", side: side.name, index, use: entry.use }).then(() => focusOn(`add-${number}`));
  const notes = [entry.id && titled(entry.use), entry.ally && "Ally", entry.start && "Mid-fight", entry.surprised && "Surprised", block.is_changed && "Edited"].filter(Boolean);
  const labelled = (label, control) => h(".field", {}, h("span", { "aria-hidden": true }, label), control);
  return h("li.entry", { key },
    h(".row", {},
      button([
        h("strong", {}, name, notes.map((note) => h("span.note", {}, note))),
        h("span.dim", {}, block.description || spaced(Object.keys(block.weapons).join(", "))),
      ], () => show({ sheet: isOpen ? null : key }, ui), { class: "who", "aria-expanded": isOpen, "aria-label": `${name}: stat block` }),
      labelled("Count", stepper(`${name} count`, entry.count, 0, state.library.limits.most_combatants, put("count"))),
      labelled("Zone", stepper(`${name} zone`, entry.zone, 0, 20, put("zone"))),
      labelled("Cover", select(COVER, entry.cover, put("cover"), { "aria-label": `${name} cover` })),
      labelled("Arrives", select(rounds.map((at) => [at, { 1: "At once", called: "If called" }[at] ?? `Round ${at}`]),
        entry.arrives, put("arrives"), { "aria-label": `${name} arrives` })),
      button("×", remove, { class: "quiet", "aria-label": `Remove ${name}` })),
    isOpen && sheet(entry.use, side, [
      field("Surprised", select(NO_OR_YES, entry.surprised, put("surprised"))),
      field("Only an ally", select(NO_OR_YES, entry.ally, put("ally"))),
    ]));
}

function sideCard(side, number) {
  const isParty = side.name === state.outline.encounter.party;
  const isPicking = ui.picking === side.name;
  const parties = [...state.own.parties, ...state.library.parties];
  const swap = (at) => change({ do: "party", name: parties[at].name, source: parties[at].source });
  const goals = [
    side.hold_out && `Wins by holding out to round ${side.hold_out}.`,
    side.must_fell.length && `Must fell: ${spaced(side.must_fell.join(", "))}.`,
    side.must_protect.length && `Must protect: ${spaced(side.must_protect.join(", "))}.`,
    side.must_reach && `Must get ${spaced(side.must_reach.who.join(", ")) || side.must_reach.count || "everyone"} to zone ${side.must_reach.zone}.`,
  ].filter(Boolean);
  return h("section.card.side", { key: side.name, class: isParty ? "party" : "enemy", "aria-label": isParty ? "Party" : `Enemies: ${side.name}` },
    h("header", {},
      h("h2", {}, isParty ? "Party" : "Enemies", " ", h("span.dim", {}, spaced(side.name))),
      select([["null", "Own play"], ...PLAY], side.play ?? "null", (play) => set(`sides.${side.name}.play`, play),
        { "aria-label": `How well ${spaced(side.name)} plays` }),
      isParty && menu("Swap party", parties.map((party, at) => [at, party.source ? `${party.title} (${party.source})` : party.title]), swap),
      button(isPicking ? "Close" : isParty ? "Add member" : "Add enemy", () => {
        show({ picking: isPicking ? null : side.name, search: "" }, ui);
        focusOn("search");
      }, { id: `add-${number}`, "aria-expanded": isPicking })),
    goals.length > 0 && h("p.dim", {}, goals.join(" ")),
    isPicking && picker(side, number),
    h("ul", {}, side.members.map((entry, index) => entryRow(side, number, entry, index))));
}

function ground({ sides, party }) {
  const entries = sides.flatMap((side) => side.members.filter((entry) => entry.count).map((entry) => ({ side, ...entry })));
  const zones = entries.map((entry) => entry.zone);
  const token = (entry) =>
    h("span.token", { class: `${entry.side.name === party ? "party" : "enemy"} ${entry.arrives === 1 ? "" : "late"}` },
      titled(entry.id ?? entry.use), entry.count > 1 && ` ×${entry.count}`, entry.cover > 0 && h("small", {}, ` ${COVER[entry.cover][1].toLowerCase()} cover`));
  return h(".ground", { key: "ground", role: "group", "aria-label": "Starting zones" },
    Array.from({ length: Math.max(2, ...zones) + 1 }, (_, zone) =>
      h(".zone", { class: !zones.includes(zone) && "empty" }, h("h3", {}, `Zone ${zone}`), entries.filter((entry) => entry.zone === zone).map(token))));
}

export const sidesTab = (encounter) => [ground(encounter), encounter.sides.map(sideCard)];
