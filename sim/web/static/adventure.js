// The Adventure tab: a party, and a chain of fights with the pauses between them.

import { fightCards, partyCards } from "./cards.js";
import { freshAndWorn, ratings } from "./chain.js";
import { button, select } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { change, changeThing, create, inOneStep, open } from "./encounter.js";
import { switched, warnings } from "./entries.js";
import { opener, picker } from "./picker.js";
import { save, saved, state } from "./store.js";
import { named, opened } from "./things.js";

const fileFor = (title) => `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.yaml`;

// A bundled fight, or one written inline, first becomes an encounter on the shelf, which the adventure then names.
async function shelved(fight, aim) {
  return inOneStep(async () => {
    const made = await create({ name: fileFor(fight.name), text: opened().text }, { edit: { do: "copy_out_fight", ...aim }, isOpening: false });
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

// It has the adventure's party from the first, so that its odds mean something.
async function addNew({ party, fights }) {
  const name = `${opened().title}, fight ${fights.length + 1}`;
  const outline = await inOneStep(async () => {
    const made = await create({ name: fileFor(name), text: state.library.blanks.scenario.text }, { edit: { do: "rename", name }, isOpening: false });
    if (made && party) await changeThing(made.id, { do: "party", follow: true, ...party });
    return made && change({ do: "add_fight", name: made.name });
  });
  if (outline) visit(outline.adventure, outline.adventure.fights.at(-1), { index: fights.length });
}

function link(adventure, fight, index) {
  const { figures, phase } = ratings();
  const rated = figures?.fights[index]?.name === fight.name ? figures.fights[index] : undefined;
  const aim = { index, fight: fight.name };
  const isLast = index === adventure.fights.length - 1;
  const move = (label, sign, by, isAtEnd) =>
    button(sign, async () => isAtEnd || ((await change({ do: "move_fight", ...aim, by })) && focusOn(`${label} ${index + by}`)),
      { id: `${label} ${index}`, class: "quiet", "data-once": true, "aria-label": `${label}: ${fight.name}`, "aria-disabled": isAtEnd });
  const pause = (changes) => change({ do: "pause", ...aim, ...changes });
  return h("li", { key: index },
    h("section.card.fight", { class: (rated?.worn ?? rated?.fresh)?.rating, "aria-label": `Fight ${index + 1}: ${fight.name}` },
      h("header", {},
        h("h2", {}, `${index + 1}. ${fight.name}`, !fight.file && h("span.dim", {}, fight.is_bundled ? " an example" : " written here")),
        h(".actions", {},
          button("Open", () => visit(adventure, fight, aim), { "data-once": true, "aria-label": `Open ${fight.name}` }),
          move("Earlier", "↑", -1, index === 0), move("Later", "↓", 1, isLast),
          button("×", () => change({ do: "remove_fight", ...aim }).then(() => focusOn("add-fight")), { class: "quiet", "aria-label": `Remove ${fight.name}` }))),
      h("p", {}, fight.enemies),
      fight.notes.length > 0 && h("p.dim", {}, fight.notes.join(" ")),
      warnings(fight.warnings),
      freshAndWorn(rated, phase, index === 0)),
    !isLast && h(".pause", {},
      select(adventure.choices.pauses, fight.then, (then) => pause({ then }), { "aria-label": `After ${fight.name}` }),
      h("span.dim", {}, fight.gives),
      switched("Also ends third Wounds and Traumas", fight.mends, (mends) => pause({ mends }))));
}

function partyCard({ party, roster, play, rules_told, choices }) {
  const file = party?.source && named(party.source);
  return h("section.card.side.party", { key: "party", "aria-label": "Party" },
    h("header", {},
      h("h2", {}, "Party ", file && h("span.dim", {}, file.title)),
      file && button("Open the party", () => open(file.id)),
      opener("swap-party", "Swap party")),
    picker("swap-party", "parties", () => partyCards((card) => change({ do: "adventure_party", ...card }))),
    h("p", {}, roster, h("span.dim", {}, ". They stand in for each encounter's own party.")),
    rules_told.length > 0 && h("p", {}, "House rules in every fight: ", h("span.dim", {}, rules_told.join(" "))),
    h(".actions.settings", {},
      h("label", {}, "Play ", select(choices.plays, play, (play) => change({ do: "adventure_play", play }), { "aria-label": "How well the party plays" }))));
}

export const adventureTab = (adventure) => [
  partyCard(adventure),
  h("ol.chain", { key: "chain" }, adventure.fights.map((fight, index) => link(adventure, fight, index))),
  h("section.another.enemy", { key: "another" },
    h(".actions", {},
      adventure.fights.length < adventure.choices.most_fights && [
        opener("add-fight", "Add a fight", { class: "primary" }),
        button("Add a new encounter", () => addNew(adventure), { "data-once": true }),
      ],
      adventure.fights.some((fight) => !fight.file) && h("span.dim", {}, "Opening an example, or a fight written here, makes it an encounter on your shelf.")),
    picker("add-fight", "encounters", () => fightCards((name) => change({ do: "add_fight", name })))),
];
