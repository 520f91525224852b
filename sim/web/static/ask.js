// The Ask tab: each player's evening, the questions, and their answers.

import { answerCard } from "./answer.js";
import { button, field, select } from "./controls.js";
import { h } from "./dom.js";
import { ask, jobsOf } from "./jobs.js";
import { RATINGS } from "./odds.js";
import { saved, show, state } from "./store.js";
import { titled } from "./words.js";

const ui = { target: null, vary: "counts", rules: "all", difficulty: "hard", source: "", faction: "", boss: "", side: "" };

const choice = (label, key, options) => {
  const values = options.map((option) => String(Array.isArray(option) ? option[0] : option));
  if (!values.includes(ui[key])) ui[key] = values[0];
  return field(label, select(options, ui[key], (value) => show({ [key]: value }, ui)));
};

const question = (title, about, ...controls) =>
  h("section.question", { "aria-label": title }, h("div", {}, h("h2", {}, title), h("p.dim", {}, about)), h(".fields", {}, controls));

const go = (label, title, request) => button(label, () => ask(title, request()), { class: "primary" });
const handout = () => question("Handout", "A page to print and take to the table.", go("Make the handout", "Handout", () => ({ ask: "handout" })));

function questions({ sides, party }) {
  const enemies = new Set(sides.filter((side) => side.name !== party).flatMap((side) => side.members.filter((entry) => entry.count).map((entry) => entry.use)));
  if (!state.own.blocks.some((card) => card.source === ui.source)) ui.source = "";
  const sets = [...state.own.rule_sets, ...state.library.rule_sets];
  const blocks = [...state.own.blocks, ...state.library.blocks].filter((card) => card.source === ui.source);
  const distinct = (values) => [...new Set(values.filter(Boolean))].sort();
  ui.target ??= state.figures?.rating.rating === "hard" ? "standard" : "hard";
  const wanted = `Make this ${titled(ui.target)}`;
  return h(".card.questions", { key: "questions" },
    question("Balance", "The least change that gives a rating.",
      choice("Rating", "target", RATINGS),
      choice("By changing", "vary", [["counts", "Numbers"], ...[...enemies].map((name) => [`block:${name}`, `${titled(name)}'s stats`])]),
      go(wanted, wanted, () => ({ ask: "balance", target: ui.target, block: ui.vary === "counts" ? null : ui.vary.slice(6) }))),
    question("Build", "Other enemies for this party.",
      choice("Difficulty", "difficulty", RATINGS),
      state.own.blocks.length > 0 && choice("From", "source", [["", "The library"], ...distinct(state.own.blocks.map((card) => card.source)).map((name) => [name, name])]),
      choice("Faction", "faction", [["", "Any"], ...distinct(blocks.map((card) => card.faction))]),
      choice("Boss", "boss", [["", "None"], ...distinct(blocks.map((card) => card.name))]),
      go("Build encounters", `${titled(ui.difficulty)} encounters`, () => ({ ask: "build", difficulty: ui.difficulty, source: ui.source, faction: ui.faction || null, boss: ui.boss || null }))),
    question("Compare", "What house rules would change here.",
      choice("Rule set", "rules", [["all", "Every set"], ...sets.map((set, at) => [at, titled(set.title.replaceAll("-", " "))])]),
      go("Compare", "House rules compared", () => ({ ask: "compare", sets: (ui.rules === "all" ? sets : [sets[ui.rules]]).map(({ name, source }) => ({ name, source })) }))),
    question("Levers", "Which dots and rulings decide this fight.",
      go("Find the levers", "Levers", () => ({ ask: "levers" }))),
    question("Levels of play", "How hard it is if they play well or badly.",
      go("Rate each level", "Levels of play", () => ({ ask: "rate" }))),
    question("Coach", "The best tactics, and what each is worth.",
      choice("For", "side", [["", "The party"], ...sides.filter(({ name }) => name !== party).map(({ name }) => [name, titled(name)])]),
      go("Ask the coach", ui.side ? `Coaching ${titled(ui.side)}` : "Coaching the party", () => ({ ask: "coach", side: ui.side || null }))),
    handout());
}

function evening() {
  const { columns = [], rows = [], lead = "Playing the first fights…", note } = state.figures?.evening ?? {};
  const row = ([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells.map((cell, at) => h("td", { "data-label": columns[at + 1] }, cell)));
  return h("section.card.evening", { key: "evening", "aria-label": "Each player's evening", class: state.isStale && "stale" },
    h("h2", {}, "Each player's evening"),
    h("p", {}, lead),
    h("table", {}, h("thead", {}, h("tr", {}, columns.map((title) => h("th", { scope: "col" }, title)))), h("tbody", {}, rows.map(row))),
    h("p.dim", {}, note));
}

const answers = () => jobsOf(saved.open).filter((job) => job.state !== "running").map(answerCard);

export const askTab = (encounter) => [evening(), questions(encounter), answers()];
export const adventureAskTab = () => [h(".card.questions", { key: "questions" }, handout()), answers()];
