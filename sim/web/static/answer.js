// An answer's card. Whatever it offers is a change to its own encounter, as that now is.

import { badge, button } from "./controls.js";
import { h } from "./dom.js";
import { changeThing, create } from "./encounter.js";
import { dismiss, saveReport } from "./jobs.js";
import { show } from "./store.js";
import { named, thing } from "./things.js";
import { margin, percent, percentRange, signed } from "./words.js";

// For each text that applying has led to, the offers in it, so that Undo and Redo move the marks too.
const applied = new Map();
const appliedIn = (job) => applied.get(thing(job.thing).text) ?? [];

function applyButton(job, { title, edit, text, verb = "Apply" }, kind) {
  const mark = `${job.id} ${title}`;
  const isApplied = appliedIn(job).includes(mark);
  const apply = async () => {
    if (!edit) return create({ name: "new-encounter.yaml", text });
    // Of a list of offers, one takes the place of another.
    const before = appliedIn(job).filter((other) => kind || !other.startsWith(job.id));
    const outline = await changeThing(job.thing, edit, job.text); // only those of Holotable 1.1 have a text, and go by its rows' places
    if (outline) applied.set(outline.text, [...before, mark]);
    show();
  };
  const label = isApplied ? "Applied" : verb;
  return (edit || text) && button(label, () => isApplied || apply(), { class: `apply ${isApplied ? "primary" : kind}`, "aria-label": `${label}: ${title}` });
}

function offer(job, each) {
  return h("li.offer", {},
    h("div", {}, h("strong", {}, each.title),
      h("p.dim", {}, `${each.who ?? "The party"} wins ${percent(each.win_rate)} (${percentRange(each.interval)}). `, each.note)),
    badge(each.rating),
    applyButton(job, each, ""));
}

function differences(job, { title, rows }, reach) {
  const place = (value) => 0.5 + value / (2 * reach);
  const row = (each) =>
    h("tr", { class: !each.clear && "dim" },
      h("th", { scope: "row" }, each.title, each.note && h("small", {}, each.note)),
      h("td.plot", { "aria-hidden": true },
        h("div", { class: each.value < 0 ? "enemy" : "party", style: {
          "--from": place(Math.min(0, each.value)), "--to": place(Math.max(0, each.value)), "--low": place(each.interval[0]), "--high": place(each.interval[1]),
        } })),
      h("td.figure", {}, signed(100 * each.value), " ", h("small", {}, margin(each, 100))),
      h("td", {}, applyButton(job, each, "quiet")));
  return rows.length > 0 && h("table.differences", {}, h("caption", {}, title, h("span.dim", {}, " · points of win rate")), h("tbody", {}, rows.map(row)));
}

function hasChanged(job) {
  const { text, files = {} } = job.question ?? job;
  return text !== thing(job.thing).text || Object.entries(files).some(([name, then]) => named(name)?.text !== then);
}

export function answerCard(job) {
  const { headline, play_note, notes = [], offers = [], tables = [], lists = [] } = job.answer ?? {};
  const reach = Math.max(0.01, ...tables.flatMap(({ rows }) => rows.flatMap((row) => row.interval.map(Math.abs))));
  const save = job.ask === "handout"
    ? button("Save the handout", () => saveReport(job), { class: "primary" })
    : button("Save report", () => saveReport(job), { class: "quiet", "aria-label": `Save the report on ${job.title}` });
  return h("section.card.answer", { id: `answer-${job.id}`, "aria-label": `Answer: ${job.title}` },
    h("header", {}, h("h2", {}, job.title),
      job.answer && job.question && save, // Holotable 1.1 kept no question to make a report from
      button("×", () => dismiss(job), { class: "quiet", "aria-label": `Dismiss ${job.title}` })),
    job.state === "cancelled" && h("p.dim", {}, "Cancelled."),
    job.state === "failed" && h("p.error", {}, job.message),
    headline && h("p.lead", {}, headline),
    play_note && h("p.dim", {}, play_note),
    h("ul", {}, offers.map((each) => offer(job, each))),
    tables.map((table) => differences(job, table, reach)),
    lists.map(({ title, lines }) => h(".dials", {}, h("h3", {}, title), h("ul", {}, lines.map((line) => h("li", {}, line))))),
    notes.map((note) => h("p.dim", {}, note)),
    job.answer && hasChanged(job) &&
      h("p.warning", {}, "These figures are from before your later changes.", offers.length + tables.length > 0 && " Apply keeps those changes, and adds its own."));
}
