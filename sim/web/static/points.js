// Points: what a stat block is worth against the party, and the enemies' total against its budgets.
//
//   budgetBar()              for the enemies' card
//   pointsOf(name, ...)      for a card in their picker, with the `source` and `pristine` that would add it
//   worthOf(name)            for a sheet; on the shelf, it is against the party of the last encounter that was open
//
// Drawing one of these is what asks for it, so nothing is priced that nobody is looking at.

import { call } from "./api.js";
import { badge } from "./controls.js";
import { h } from "./dom.js";
import { current } from "./encounter.js";
import { saved, show, state } from "./store.js";
import { thing, things } from "./things.js";
import { titled } from "./words.js";

const PAUSE = 150; // ms after a change, so that the odds go first
const POLL = 400;

let drawn = null; // what the page now being drawn asks for
let isAsking = false;
let known = {}; // about one thing: each figure has the `shelf` for which it was worked out
let lastEncounter = null;

const isNow = (shelf) => shelf?.length === things().length && things().every((each, at) => each === shelf[at]);

function wanted() {
  if (!drawn) {
    if (known.id !== saved.open) known = { id: saved.open, total: null, worths: new Map() };
    if (state.outline?.encounter) lastEncounter = saved.open;
    drawn = { blocks: new Map(), has_total: false, isMissing: false, isCurrent: isNow(known.shelf) };
    queueMicrotask(fetchMissing);
  }
  return drawn;
}

async function fetchMissing() {
  const [{ blocks, has_total, isMissing, isCurrent }, into, shelf] = [drawn, known, things()];
  drawn = null;
  if (!isMissing || isAsking) return;
  isAsking = true;
  await new Promise((resolve) => setTimeout(resolve, isCurrent ? POLL : PAUSE));
  if (!state.isEditing && into.id === saved.open && isNow(shelf)) {
    if (!isCurrent) into.shelf = shelf;
    const request = { ...current(), against: thing(lastEncounter)?.name, blocks: [...blocks.values()], has_total };
    const answer = await call("points", request).catch(() => null);
    // A figure that is being worked out again stays, faint, so that nothing jumps.
    const merged = (old, now) => (now.is_ready ? { ...now, shelf: into.shelf } : { ...old, ...now });
    if (answer?.total) into.total = merged(into.total, answer.total);
    if (answer) [...blocks.keys()].forEach((id, at) => into.worths.set(id, merged(into.worths.get(id), answer.worths[at])));
  }
  isAsking = false;
  show();
}

function checked(found) {
  const isStale = !found?.is_ready || !wanted().isCurrent || found.shelf !== known.shelf;
  wanted().isMissing ||= isStale;
  return { ...found, isStale };
}

function worth(block) {
  const id = JSON.stringify(block);
  wanted().blocks.set(id, block);
  return checked(known.worths.get(id));
}

const inPoints = (points, margin) => [h("strong", {}, points), margin && h("small", {}, ` ${margin}`), points === "1" || points === 1 ? " point" : " points"];

export function pointsOf(name, source = "", pristine = false) {
  const { points, margin, remark, isStale } = worth({ name, source, pristine, is_enemy: true });
  return h("span.points", { class: isStale && "stale", title: remark || null }, points ? inPoints(points, margin) : isStale ? "…" : "No price");
}

export function worthOf(name) {
  const { points, margin, remark, against, isStale } = worth({ name });
  const said = points
    ? ["Worth ", inPoints(points, margin), ` as an enemy of ${against}`, remark ? `: ${remark}.` : "."]
    : isStale ? "Working out its points…" : `It has no price: ${remark}.`;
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
    : "Pricing enemies for this party. It can take half a minute, and you can carry on meanwhile.");
  return h("section.budget", { id: "budget", key: "budget", "aria-label": "Points", "aria-busy": isStale, class: isStale && "stale" },
    h("p", {}, headline),
    budgets ? bands(total) : h(".bands"),
    h("p.dim", {}, trust && `${trust} Points are for ${against}, fresh and in one zone (seed ${seed}). ${left_out}`));
}
