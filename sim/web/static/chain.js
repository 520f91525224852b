// An adventure's ratings: beside its screen, on each fight, and over a fight that was opened from it.
// Drawing them is what asks for them, and play stops when something else is opened.

import { stream } from "./api.js";
import { badge, button } from "./controls.js";
import { h } from "./dom.js";
import { luck } from "./luck.js";
import { change, current, onRead, open } from "./encounter.js";
import { saved, show, state } from "./store.js";
import { opened, thing } from "./things.js";
import { counted, margin, percent, percentRange, titled } from "./words.js";

const AFTER_THE_ODDS = 400; // ms, so that an open fight's own figures come first

let playing = new AbortController();
const known = { id: null, outline: null, luck: null, figures: null, problem: null, isStale: true };

onRead((outline) => outline === known.outline || playing.abort());

async function play(id, signal) {
  await new Promise((resolve) => setTimeout(resolve, id === saved.open ? 0 : AFTER_THE_ODDS));
  try {
    if (signal.aborted) return;
    for await (const figures of stream("adventure", { ...current(id), seed: saved.seed, runs: saved.runs }, signal)) {
      if (!signal.aborted) show({ figures, problem: null, isStale: false }, known);
    }
  } catch (error) {
    if (!signal.aborted) show({ figures: null, problem: error.message }, known);
  }
}

export function ratings(id = saved.open) {
  const luck = `${saved.seed} ${saved.runs}`;
  if (id !== known.id) Object.assign(known, { figures: null, problem: null });
  if (id !== known.id || state.outline !== known.outline || luck !== known.luck) {
    Object.assign(known, { id, outline: state.outline, luck, isStale: true });
    playing.abort();
    play(id, (playing = new AbortController()).signal);
  }
  return { ...known, phase: known.isStale || state.isEditing ? "stale" : known.figures?.is_final ? "final" : "rough" };
}

const sure = (value, interval) =>
  interval[0] > 0.999 || interval[1] < 0.001 ? percentRange(interval) : [percent(value), " ", h("small", {}, margin({ value, interval }, 100))];

function rated(label, rating) {
  const said = rating && [badge(rating.rating), " wins ", sure(rating.win_rate, rating.interval)];
  return h("div", { title: rating?.reasons }, h("dt.label", {}, label), h("dd", {}, said ?? (rating === null ? "Never reached" : "…")));
}

export const freshAndWorn = (fight, phase, isFirst) =>
  h("dl.ratings", { "data-rated": phase },
    rated("Fresh", fight?.fresh),
    isFirst ? h("div", {}, h("dt.label", {}, "Worn down"), h("dd.dim", {}, "Not yet: it comes first")) : [
      rated("Worn down", fight?.worn),
      h("div", {}, h("dt.label", {}, "Reached"), h("dd", {}, fight ? sure(fight.reached.value, fight.reached.interval) : "…")),
    ]);

export function adventurePanel() {
  const { figures, problem, phase } = state.outline.adventure ? ratings() : { problem: "No adventure to rate yet." };
  if (!figures) return h("aside.odds", { id: "odds" }, h(".summary", {}, h("p.dim", {}, problem ?? "Playing the first runs…")));
  const { hardest, win_rate, interval, runs, is_final, seed } = figures;
  const progress = is_final
    ? `${counted(runs)} runs${runs < saved.runs ? ", at the page's time limit" : ""}. Ranges and ± are 95% intervals.`
    : `Sharpening: ${counted(runs)} of ${counted(saved.runs)} runs…`;
  return h("aside.odds.whole", { id: "odds", "aria-label": "Odds", "data-phase": phase },
    h(".summary", { "aria-busy": phase !== "final" },
      h(".headline", { role: "status" },
        h(".rating", { class: hardest.rating }, h("span.label", {}, "Hardest fight"), h("strong", { id: "rating" }, titled(hardest.rating)),
          h("span.dim", {}, hardest.border ? `Nearly ${titled(hardest.border)}` : "As the party meets it")),
        h(".wins", {}, h("span.label", {}, "Gets through"), h("strong", { id: "win-rate" }, percent(win_rate)), h("span.dim", {}, percentRange(interval))))),
    h(".why", {}, h("p", { id: "answer" }, figures.answer), h("p.dim", { id: "progress" }, progress)),
    luck("Runs", "rate", { seed, runs }));
}

export function inAdventure() {
  const { adventure, fight, index, party } = saved.within ?? {};
  if (fight !== saved.open || !thing(adventure)) return null;
  const { figures, problem, phase } = ratings(adventure);
  const mine = figures?.fights[index]?.file === opened().name ? figures.fights[index] : figures?.fights.find(({ file }) => file === opened().name);
  if (figures && !mine) return null;
  const differs = [mine?.has_other_party && "party", mine?.has_other_rules && "house rules"].filter(Boolean).join(" and ");
  return h("section.card.within", { key: "within", "aria-label": "In the adventure" },
    h("header", {}, h("h2", {}, `In ${thing(adventure).title}`), button("Back to the adventure", () => open(adventure))),
    problem ? h("p.error", {}, problem) : freshAndWorn(mine, phase, Boolean(mine) && mine === figures.fights[0]),
    h("p.dim", {}, "This page's other odds are for a fresh party",
      differs ? `, and for this encounter's own ${differs} in place of the adventure's. ` : ". ",
      mine?.has_other_party && party && button("Use the adventure's party here", () => change({ do: "party", follow: true, ...party }), { class: "link" })));
}
