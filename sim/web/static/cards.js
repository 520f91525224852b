// What the pickers offer: stat blocks, parties and fights, from the shelf and the library.

import { pointsOf } from "./points.js";
import { state } from "./store.js";
import { named, opened, things } from "./things.js";
import { spaced, titled } from "./words.js";

const isOfAFight = ({ source }) => named(source)?.kind === "scenario";
const shelved = (source) => named(source)?.title ?? source;
const tags = (...words) => spaced(words.filter(Boolean).join(" · "));

// The user's own come first, and what is only inside another encounter comes last.
const inOrder = (own, bundled) => [...own.filter((card) => !isOfAFight(card)), ...bundled, ...own.filter(isOfAFight)];

export function blockCards(pick, isPriced) {
  const { cards } = state.outline.encounter;
  const isShelved = ({ file }) => file !== opened().name && named(file);
  const here = cards.filter((card) => !isShelved(card)).map((card) => ({ ...card, isHere: true }));
  const written = state.own.blocks.filter(({ file, source }) => file === source);
  return [...here, ...inOrder(written, state.library.blocks)].map((card) => ({
    key: `${card.isHere} ${card.source} ${card.name}`,
    title: titled(card.name),
    tags: tags(card.isHere ? "This encounter's" : card.source && `From ${shelved(card.source)}`, card.faction, ...card.tags),
    description: card.description,
    aside: isPriced && pointsOf(card.name, card.source, !card.isHere),
    pick: () => pick({ name: card.name, source: card.source, pristine: !card.isHere }),
  }));
}

export const partyCards = (pick) =>
  inOrder(state.own.parties, state.library.parties).map((card) => ({
    key: `${card.source} ${card.name}`,
    title: isOfAFight(card) ? `The party of ${shelved(card.source)}` : card.source ? shelved(card.source) : card.title,
    tags: card.source ? "Your shelf" : "Library",
    description: card.roster.map(titled).join(", "),
    pick: () => pick({ name: card.name, source: card.source }),
  }));

export function fightCards(pick) {
  const described = new Map(state.own.files.map((file) => [file.name, file.description]));
  const own = things("scenario").map(({ name, title }) => ({ name, title, tags: "Your shelf", description: described.get(name) }));
  const bundled = state.library.examples.filter((each) => !each.is_adventure).map((each) => ({ ...each, tags: "Example" }));
  return [...own, ...bundled].map(({ name, title, tags, description }) => ({ key: name, title, tags, description, pick: () => pick(name) }));
}
