// The panel that stays in view: the rating, the odds, the cost, and the change since the pin.

import { badge, button } from "./controls.js";
import { h } from "./dom.js";
import { luck } from "./luck.js";
import { estimate, inTurn, snapshot } from "./encounter.js";
import { saved, state } from "./store.js";
import { keep, kept } from "./things.js";
import { counted, margin, percent, percentRange, signed, titled } from "./words.js";

export const RATINGS = ["trivial", "easy", "standard", "hard", "deadly", "hopeless"];

function headline({ rating }) {
  const [low, high] = rating.interval;
  return h(".headline", { role: "status" },
    h(".rating", { class: rating.rating },
      h("span.label", {}, "Rating"),
      h("strong", { id: "rating" }, titled(rating.rating)),
      h(".ladder", { "aria-hidden": true }, RATINGS.map((each) => h("span", { class: `${each} ${each === rating.rating ? "here" : ""}` }))),
      h("span.dim", {}, rating.border
        ? `Nearly ${titled(rating.border)}`
        : `Score ${Math.floor(rating.score)} ${margin({ value: rating.score, interval: rating.score_interval }, 1, 0)}`)),
    h(".wins", {},
      h("span.label", {}, "Party wins"),
      h("strong", { id: "win-rate" }, percent(rating.win_rate)),
      h(".meter", { "aria-hidden": true, style: { "--value": rating.win_rate, "--low": low, "--high": high } }),
      h("span.dim", { id: "interval", title: "The 95% interval" }, percentRange(rating.interval))));
}

function costs({ rating, pin }) {
  const share = (label, figure) =>
    h("div", { style: { "--value": figure.value } }, h("dt", {}, label), h("dd", {}, percent(figure.value), " ", h("small", {}, margin(figure, 100))));
  const mean = (label, figure, kind) =>
    h("div.plain", { class: kind }, h("dt", {}, label), h("dd", {}, figure.value.toFixed(1), " ", h("small", {}, margin(figure))));
  return h("dl.costs", { id: "cost", "aria-label": "Cost to the party" },
    share("Anyone Wounded", rating.wounded),
    share("Anyone knocked out", rating.knocked_out),
    share("Boxes spent", rating.boxes_spent),
    share("Focus spent", rating.focus_spent),
    mean("Rounds", rating.rounds, pin && "spare"),
    mean("Minutes", rating.table.minutes),
    pin && h("div.plain.since", {}, h("dt", {}, "Wins since pin"), h("dd", {}, signed(100 * pin.wins.value), " ", h("small", {}, margin(pin.wins, 100)))));
}

const pinAs = (pin) => (keep({ pin }), void estimate());
const unpin = () => kept().pin && button("Unpin", () => pinAs(null), { class: "quiet" });

function pinned({ pin }) {
  const pinNow = () => inTurn(() => state.outline.encounter && pinAs(snapshot()));
  const line = (label, figure, scale, places, unit = "") =>
    h("div.plain", { class: !figure.clear && "dim" }, h("dt", {}, label),
      h("dd", {}, signed(scale * figure.value, places), unit, " ", h("small", {}, margin(figure, scale, places))));
  return h("section.pin", { id: "pin", "aria-label": "Pinned version" },
    h(".actions", {},
      button(kept().pin ? "Pin again" : "Pin this version", pinNow),
      unpin(),
      !kept().pin && h("span.dim", {}, "and see what later edits change")),
    kept().pin && pin && [
      h("p.dim.pin-name", { title: pin.name }, pin.name),
      h("p", {}, "Pinned at ", badge(pin.rating.rating), ` ${percent(pin.rating.win_rate)} `,
        h("small", {}, margin({ value: pin.rating.win_rate, interval: pin.rating.interval }, 100)), ". ",
        pin.is_identical ? "No fight has changed since." : pin.wins.clear ? `The change ${pin.verdict}.` : "No clear difference in wins."),
      !pin.is_identical && h("dl.costs", {},
        line("Party wins", pin.wins, 100, 1, " pts"),
        line("Wounds", pin.wounds, 1, 2),
        line("Focus left", pin.focus_left, 1, 2),
        line("Rounds", pin.rounds, 1, 2)),
    ]);
}

function progress({ runs, is_final, is_compiling }) {
  if (!state.outline.encounter) return "These figures are from before the text went wrong.";
  if (state.isStale) return "Playing…";
  if (is_final) return `${counted(runs)} fights${runs < saved.runs ? ", at the page's time limit" : ""}. Ranges and ± are 95% intervals.`;
  if (is_compiling) return `A first estimate, from ${counted(runs)} fights on SimPy. The fast engine is getting ready; the first time, that takes up to a minute.`;
  return `Sharpening: ${counted(runs)} of ${counted(saved.runs)} fights…`;
}

export function oddsPanel() {
  const { figures, isStale } = state;
  const waiting = state.outline.encounter ? "Playing the first fights…" : "No fight to rate yet.";
  if (!figures) return h("aside.odds", { id: "odds" }, h(".summary", {}, h("p.dim", {}, waiting), unpin()));
  const phase = isStale || state.isEditing ? "stale" : figures.is_final ? "final" : "rough";
  return h("aside.odds", { id: "odds", "aria-label": "Odds", "data-phase": phase },
    h(".summary", { "aria-busy": phase !== "final" }, headline(figures), costs(figures)),
    h(".detail", { class: kept().pin && "pinned" },
      h(".why", {},
        h("p", { id: "answer" }, figures.answer),
        h("p.dim", { id: "reasons" }, figures.rating.reasons),
        figures.play_note && h("p.dim", { id: "play-note" }, figures.play_note),
        figures.is_final && figures.warnings.map((warning) => h("p.warning", {}, warning)),
        h("p.dim", { id: "progress" }, progress(figures))),
      pinned(figures)),
    luck("Fights", "run", figures));
}
