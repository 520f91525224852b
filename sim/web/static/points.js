// Points: what a stat block is worth against the party, and the enemies' total against its budgets.
// Drawing one of these is what asks for it, so nothing is priced that nobody is looking at.

import { call } from "./api.js";
import { badge } from "./controls.js";
import { h } from "./dom.js";
import { current } from "./encounter.js";
import { saved, show, state } from "./store.js";
import { titled } from "./words.js";

const PAUSE = 150; // ms after a change, so that the odds go first
const POLL = 400;

let drawn = null; // what the page now being drawn asks for
let isAsking = false;
let known = { about: null, total: null, worths: new Map() };

function subject() {
  return { encounter: state.outline?.encounter ? current() : null, files: saved.files };
}

function wanted() {
  if (!drawn) {
    const about = subject();
    drawn = { about, key: JSON.stringify(about), blocks: new Map(), has_total: false, isMissing: false };
    if (known.name !== about.encounter?.name) known = { name: about.encounter?.name, total: null, worths: new Map() };
    queueMicrotask(fetchMissing);
  }
  return drawn;
}

async function fetchMissing() {
  const { about, key, blocks, has_total, isMissing } = drawn;
  drawn = null;
  if (!isMissing || isAsking) return;
  isAsking = true;
  await new Promise((resolve) => setTimeout(resolve, known.key === key ? POLL : PAUSE));
  if (!state.isEditing && JSON.stringify(subject()) === key) {
    const answer = await call("points", { ...about, blocks: [...blocks.values()], has_total }).catch(() => null);
    // A figure that is being worked out again stays, faint, so that nothing jumps.
    const merged = (old, now) => (now.is_ready ? { ...now, key } : { ...old, ...now });
    known.key = key;
    if (answer && known.name === about.encounter?.name) {
      if (answer.total) known.total = merged(known.total, answer.total);
      [...blocks.keys()].forEach((id, at) => known.worths.set(id, merged(known.worths.get(id), answer.worths[at])));
    }
  }
  isAsking = false;
  show();
}

function checked(found) {
  const isStale = !found?.is_ready || found.key !== wanted().key;
  wanted().isMissing ||= isStale;
  return { ...found, isStale };
}

function worth(block) {
  const id = JSON.stringify(block);
  wanted().blocks.set(id, block);
  return checked(known.worths.get(id));
}

const inPoints = (points, margin) => [h("strong", {}, points), margin && h("small", {}, ` ${margin}`), points === "1" || points === 1 ? " point" : " points"];

// For a card in the enemies' picker. `source` is the file that the card is from, if it is not the encounter's or the library's.
export function pointsOf(name, source = "") {
  const { points, margin, remark, isStale } = worth({ name, source, is_enemy: true });
  return h("span.points", { class: isStale && "stale", title: remark || null }, points ? inPoints(points, margin) : isStale ? "…" : "No price");
}

// For a sheet.
export function worthOf(name) {
  const { points, margin, remark, against, isStale } = worth({ name, source: state.outline?.encounter ? "" : saved.name });
  const said = points
    ? ["Worth ", inPoints(points, margin), ` as an enemy of ${against}`, remark ? `: ${remark}.` : "."]
    : isStale ? `Working out its points${against ? ` against ${against}` : ""}…` : `It has no price: ${remark}.`;
  return h("p.worth", { key: "worth", class: isStale && "stale", "aria-busy": isStale }, said);
}

function bands({ budgets, points, rating }) {
  const band = ({ rating: label, least, most, text }) => {
    const span = most === null ? least / 2 : most + 1 - least;
    return h("li", { class: `${label} ${label === rating ? "here" : ""}`, "aria-current": label === rating, style: { "--at": Math.min(1, (points - least + 0.5) / span) } },
      h("span", {}, titled(label)), h("small", {}, text.replace(" to ", "–").replace(" or more", "+")));
  };
  return h("ol.bands", { "aria-label": "Points to spend" }, budgets.map(band));
}

export function budgetBar() {
  wanted().has_total = true;
  const total = checked(known.total);
  const { points, margin, rating, against, budgets, problem, trust, left_out, seed, isStale } = total;
  const headline = problem ?? (rating
    ? ["These enemies cost ", inPoints(points, margin), ", which buys ", badge(rating)]
    : `Pricing enemies for ${against ?? "this party"}. It takes some seconds, and you can carry on.`);
  return h("section.budget", { id: "budget", key: "budget", "aria-label": "Points", "aria-busy": isStale, class: isStale && "stale" },
    h("p", {}, headline),
    budgets ? bands(total) : h(".bands"),
    h("p.dim", {}, trust && `${trust} Points are for ${against}, fresh and in one zone (seed ${seed}). ${left_out}`));
}
