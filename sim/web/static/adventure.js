// The Adventure tab: a party, and a chain of fights with the pauses between them.

import { fightCards, partyCards } from "./cards.js";
import { freshAndWorn, ratings } from "./chain.js";
import { button, select } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { change, create, inOneStep, open } from "./encounter.js";
import { switched, warnings } from "./entries.js";
import { opener, picker } from "./picker.js";
import { save, saved } from "./store.js";
import { named, opened } from "./things.js";

// The second click of a double one would land on another fight, which has moved under it.
const single = (act) => ({ detail }) => detail > 1 || act();

// A bundled fight, or one written inline, first becomes an encounter on the shelf, which the adventure then names.
async function shelved(fight, aim) {
  const name = `${fight.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.yaml`;
  return inOneStep(async () => {
    const made = await create({ name, text: opened().text }, { edit: { do: "copy_out_fight", ...aim }, isOpening: false });
    return made && (await change({ do: "name_fight", ...aim, file: made.name })) && made;
  });
}

async function visit({ party }, fight, aim) {
  const [adventure, encounter] = [saved.open, fight.file ? named(fight.file) : await shelved(fight, aim)];
  if (!encounter) return;
  await open(encounter.id);
  save({ within: { adventure, fight: encounter.id, index: aim.index, party }, tab: "encounter" });
  scrollTo(0, 0);
}

function link(adventure, fight, index) {
  const { figures, phase } = ratings();
  const rated = figures?.fights[index]?.name === fight.name ? figures.fights[index] : undefined;
  const aim = { index, fight: fight.name };
  const isLast = index === adventure.fights.length - 1;
  const move = (label, sign, by, isAtEnd) =>
    button(sign, single(async () => isAtEnd || ((await change({ do: "move_fight", ...aim, by })) && focusOn(`${label} ${index + by}`))),
      { id: `${label} ${index}`, class: "quiet", "aria-label": `${label}: ${fight.name}`, "aria-disabled": isAtEnd });
  const pause = (changes) => change({ do: "pause", ...aim, ...changes });
  return h("li", { key: index },
    h("section.card.fight", { class: (rated?.worn ?? rated?.fresh)?.rating, "aria-label": `Fight ${index + 1}: ${fight.name}` },
      h("header", {},
        h("h2", {}, `${index + 1}. ${fight.name}`, !fight.file && h("span.dim", {}, fight.is_bundled ? " an example" : " written here")),
        h(".actions", {},
          button("Open", single(() => visit(adventure, fight, aim)), { "aria-label": `Open ${fight.name}` }),
          move("Earlier", "↑", -1, index === 0), move("Later", "↓", 1, isLast),
          button("×", single(() => change({ do: "remove_fight", ...aim }).then(() => focusOn("add-fight"))), { class: "quiet", "aria-label": `Remove ${fight.name}` }))),
      h("p", {}, fight.enemies),
      fight.notes.length > 0 && h("p.dim", {}, fight.notes.join(" ")),
      warnings(fight.warnings),
      freshAndWorn(rated, phase)),
    !isLast && h(".pause", {},
      select(adventure.choices.pauses, fight.then, (then) => pause({ then }), { "aria-label": `After ${fight.name}` }),
      h("span.dim", {}, fight.gives),
      switched("Also ends third Wounds and Traumas", fight.mends, (mends) => pause({ mends }))));
}

function partyCard({ party, roster, play, rules, choices }) {
  const file = party?.source && named(party.source);
  return h("section.card.side.party", { key: "party", "aria-label": "Party" },
    h("header", {},
      h("h2", {}, "Party ", file && h("span.dim", {}, file.title)),
      file && button("Open the party", () => open(file.id)),
      opener("swap-party", "Swap party")),
    picker("swap-party", "parties", () => partyCards((card) => change({ do: "adventure_party", ...card }))),
    h("p", {}, roster, h("span.dim", {}, ". They stand in for each encounter's own party.")),
    rules.length > 0 && h("p", {}, "House rules in every fight: ", h("span.dim", {}, rules.join(" "))),
    h(".actions.settings", {},
      h("label", {}, "Plays ", select(choices.plays, play, (play) => change({ do: "adventure_play", play }), { "aria-label": "How well the party plays" }))));
}

export const adventureTab = (adventure) => [
  partyCard(adventure),
  h("ol.chain", { key: "chain" }, adventure.fights.map((fight, index) => link(adventure, fight, index))),
  h("section.another.enemy", { key: "another" },
    h(".actions", {},
      adventure.fights.length < adventure.choices.most_fights && opener("add-fight", "Add a fight", { class: "primary" }),
      adventure.fights.some((fight) => !fight.file) && h("span.dim", {}, "Opening an example, or a fight written here, makes it an encounter on your shelf.")),
    picker("add-fight", "encounters", () => fightCards((name) => change({ do: "add_fight", name })))),
];
