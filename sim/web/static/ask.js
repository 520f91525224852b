// The Ask tab: balance, levers, compare and build, and their answers.

import { badge, button, field, select } from "./controls.js";
import { h } from "./dom.js";
import { change, create } from "./encounter.js";
import { ask, dismiss, jobs, saveReport } from "./jobs.js";
import { RATINGS } from "./odds.js";
import { show, state } from "./store.js";
import { opened } from "./things.js";
import { margin, percent, percentRange, signed, titled } from "./words.js";

const ui = { target: null, vary: "counts", rules: "all", difficulty: "hard", source: "", faction: "", boss: "" };

const choice = (label, key, options) => {
  const values = options.map((option) => String(Array.isArray(option) ? option[0] : option));
  if (!values.includes(ui[key])) ui[key] = values[0];
  return field(label, select(options, ui[key], (value) => show({ [key]: value }, ui)));
};

const question = (title, about, ...controls) =>
  h("section.question", { "aria-label": title }, h("div", {}, h("h2", {}, title), h("p.dim", {}, about)), h(".fields", {}, controls));

function questions({ sides, party }) {
  const enemies = new Set(sides.filter((side) => side.name !== party).flatMap((side) => side.members.filter((entry) => entry.count).map((entry) => entry.use)));
  if (!state.own.blocks.some((card) => card.source === ui.source)) ui.source = "";
  const sets = [...state.own.rule_sets, ...state.library.rule_sets];
  const blocks = [...state.own.blocks, ...state.library.blocks].filter((card) => card.source === ui.source);
  const distinct = (values) => [...new Set(values.filter(Boolean))].sort();
  const go = (label, title, request) => button(label, () => ask(title, request()), { class: "primary" });
  ui.target ??= state.figures?.rating.rating === "hard" ? "standard" : "hard";
  const wanted = `Make this ${titled(ui.target)}`;
  return h(".card.questions", { key: "questions" },
    question("Balance", "The least change that gives a rating.",
      choice("Rating", "target", RATINGS),
      choice("By changing", "vary", [["counts", "Their numbers"], ...[...enemies].map((name) => [`block:${name}`, `${titled(name)}'s stats`])]),
      go(wanted, wanted, () => ({ ask: "balance", target: ui.target, block: ui.vary === "counts" ? null : ui.vary.slice(6) }))),
    question("Build", "Other enemies for this party.",
      choice("Difficulty", "difficulty", RATINGS),
      state.own.blocks.length > 0 && choice("From", "source", [["", "The library"], ...distinct(state.own.blocks.map((card) => card.source)).map((name) => [name, name])]),
      choice("Faction", "faction", [["", "Any"], ...distinct(blocks.map((card) => card.faction))]),
      choice("Boss", "boss", [["", "None"], ...distinct(blocks.map((card) => card.name))]),
      go("Build encounters", `${titled(ui.difficulty)} encounters`, () => ({ ask: "build", difficulty: ui.difficulty, source: ui.source, faction: ui.faction || null, boss: ui.boss || null }))),
    question("Compare", "What house rules would change here.",
      choice("Rule set", "rules", [["all", "Every set"], ...sets.map((set, at) => [at, set.source || titled(set.title.replaceAll("-", " "))])]),
      go("Compare", "House rules compared", () => ({ ask: "compare", sets: ui.rules === "all" ? sets : [sets[ui.rules]] }))),
    question("Levers", "Which dots and rulings decide this fight.",
      go("Find the levers", "Levers", () => ({ ask: "levers" }))));
}

// An offer was worked out for the encounter as it was then, so it is applied to that.
function applyButton(job, { title, edit, text }, kind) {
  const isApplied = job.applied?.title === title && job.applied.text === opened().text;
  const apply = async () => {
    const before = opened().text;
    await (text ? create({ name: "new-encounter.yaml", text }) : change(edit));
    if (opened().text !== before) job.applied = { title, text: opened().text };
    show();
  };
  const label = isApplied ? "Applied" : "Apply";
  return button(label, apply, { class: `apply ${isApplied ? "primary" : kind}`, "aria-label": `${label}: ${title}` });
}

function offer(job, each) {
  return h("li.offer", {},
    h("div", {}, h("strong", {}, each.title),
      h("p.dim", {}, `The party wins ${percent(each.win_rate)} (${percentRange(each.interval)}). `, each.note)),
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

function answer(job) {
  const { headline, play_note, notes = [], offers = [], tables = [] } = job.answer ?? {};
  const reach = Math.max(0.01, ...tables.flatMap(({ rows }) => rows.flatMap((row) => row.interval.map(Math.abs))));
  return h("section.card.answer", { id: `answer-${job.id}`, "aria-label": `Answer: ${job.title}` },
    h("header", {}, h("h2", {}, job.title),
      job.answer && button("Save report", () => saveReport(job), { class: "quiet", "aria-label": `Save the report on ${job.title}` }),
      button("×", () => dismiss(job), { class: "quiet", "aria-label": `Dismiss ${job.title}` })),
    job.state === "cancelled" && h("p.dim", {}, "Cancelled."),
    job.state === "failed" && h("p.error", {}, job.message),
    headline && h("p.lead", {}, headline),
    play_note && h("p.dim", {}, play_note),
    h("ul", {}, offers.map((each) => offer(job, each))),
    tables.map((table) => differences(job, table, reach)),
    notes.map((note) => h("p.dim", {}, note)),
    job.answer && ![job.text, job.applied?.text].includes(opened().text) &&
      h("p.warning", {}, "The encounter has changed since you asked. Apply starts from how it was then; Undo comes back."));
}

export const askTab = (encounter) => [questions(encounter), jobs().filter((job) => job.state !== "running").map(answer)];
