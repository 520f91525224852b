// The Encounter tab: who fights, where they stand, and what they are after.

import { blockCards, partyCards } from "./cards.js";
import { button, select } from "./controls.js";
import { h } from "./dom.js";
import { change } from "./encounter.js";
import { entryRow, switched, warnings } from "./entries.js";
import { objectiveMenu, objectiveRows } from "./objectives.js";
import { opener, picker } from "./picker.js";
import { budgetBar } from "./points.js";
import { saved, state } from "./store.js";
import { named } from "./things.js";
import { titled } from "./words.js";

const adding = (id, how, isPriced) =>
  picker(id, "stat blocks", () => blockCards((card) => change({ do: "add", apart: true, follow: true, ...how, ...card }), isPriced));

function settings(side) {
  const put = (changes) => change({ do: "side", side: side.name, ...changes });
  const first = side.members.filter((entry) => entry.arrives === 1);
  return [
    h(".actions.settings", { key: "settings" },
      h("label", {}, "Play ", select(state.outline.encounter.choices.plays, side.play ?? "", (play) => put({ play: play || null }),
        { "aria-label": `How well ${side.title} plays` })),
      switched("All surprised", first.length > 0 && first.every((entry) => entry.surprised), (surprised) => put({ surprised })),
      objectiveMenu(side)),
    objectiveRows(side),
    side.own_rules.length > 0 && h(".objective", { key: "rules" },
      h("p", {}, "House rules for this side alone: ", h("span.dim", {}, side.own_rules.join(" "))),
      button("×", () => put({ drop_rules: true }), { class: "quiet", "aria-label": "Remove this side's house rules" })),
    warnings(side.warnings),
  ];
}

// Stat blocks follow their party's file by themselves, but who is in this fight is the encounter's to say.
function absentees(side) {
  const isHere = (use) => side.members.some((entry) => entry.use === use);
  const followed = state.own.parties.filter(({ source, roster }) => named(source)?.kind === "party" && state.outline.draws_on.includes(source) && roster.some(isHere));
  return followed.flatMap(({ source, roster }) => roster.filter((use) => !isHere(use)).map((name) =>
    h("p.dim", {}, `${titled(name)} is in ${named(source).title}, but not in this fight. `,
      button("Add", () => change({ do: "add", side: side.name, name, source, follow: true }), { class: "link", "data-once": true, "aria-label": `Add ${titled(name)}` }))));
}

function sideCard(side, number, sides) {
  const { party } = state.outline.encounter;
  const isParty = side.name === party;
  const [add, swap] = [`add-${number}`, "swap-party"];
  const swapping = `Allies and objectives stay. The old party goes, with its own gear${side.own_rules.length ? " and this side's house rules" : ""}.`;
  return h("section.card.side", { key: side.name, class: isParty ? "party" : "enemy", "aria-label": isParty ? "Party" : `Enemies: ${side.name}` },
    h("header", {},
      h("h2", {}, isParty ? "Party" : "Enemies", " ", !["party", "enemies"].includes(side.name) && h("span.dim", {}, side.title)),
      isParty && [opener(swap, "Swap party"), opener("add-ally", "Add ally")],
      opener(add, isParty ? "Add member" : "Add enemy")),
    isParty && [
      picker(swap, "parties", () => partyCards((card) => change({ do: "party", follow: true, ...card })), swapping),
      adding("add-ally", { side: side.name, ally: true }),
    ],
    adding(add, { side: side.name }, !isParty),
    h("ul", { key: "rows" }, side.members.map((entry, index) => entryRow(side, entry, index, add))),
    isParty && absentees(side),
    settings(side),
    side === sides.find((each) => each.name !== party) && budgetBar());
}

function ground({ sides, party, choices }) {
  const entries = sides.flatMap((side) => side.members.filter((entry) => entry.count).map((entry) => ({ side, ...entry })));
  const toneOf = (side) => (side.name === party ? "party" : "enemy");
  const token = (entry) =>
    h("span.token", { class: `${toneOf(entry.side)} ${entry.arrives === 1 ? "" : "late"}` },
      entry.title, entry.count > 1 && ` ×${entry.count}`,
      entry.cover > 0 && h("small", {}, ` ${choices.covers[entry.cover][1].toLowerCase()} cover`),
      entry.arrives !== 1 && h("small", {}, entry.arrives === "called" ? " if called" : ` round ${entry.arrives}`));
  const things = [
    ...entries.map((entry) => [entry.zone, token(entry)]),
    ...sides.filter((side) => side.must_reach).map((side) => [side.must_reach.zone, h("span.token.goal", { class: toneOf(side) }, "Goal")]),
  ];
  const zone = (_, number) => {
    const here = things.filter(([at]) => at === number).map(([, view]) => view);
    return h(".zone", { class: !here.length && "empty" }, h("h3", {}, `Zone ${number}`), here);
  };
  return h(".ground", { key: "ground", role: "group", "aria-label": "Starting zones" },
    Array.from({ length: Math.max(2, ...things.map(([at]) => at)) + 1 }, zone));
}

const anotherSide = () =>
  h("section.another.enemy", { key: "another" },
    h(".actions", {}, opener("add-side", "Add another side"), h("span.dim", {}, "It fights both the party and the other enemies.")),
    adding("add-side", { side: "rivals", is_new_side: true }, true));

export const descriptionOf = ({ description, errors }) =>
  h("textarea.description", {
    key: saved.open, value: description ?? "", rows: 1, disabled: errors.length > 0, "aria-label": "What it is about", placeholder: "What is it about?",
    onkeydown: (event) => event.key === "Enter" && (event.preventDefault(), event.target.blur()),
    onchange: ({ target }) => change({ do: "describe", description: target.value }),
  });

export const sidesTab = (encounter) => [ground(encounter), encounter.sides.map(sideCard), anotherSide()];
