// The seed and the number of runs, and the command that gives the figures on show again.

import { button, field, numberInput, select } from "./controls.js";
import { h } from "./dom.js";
import { replan } from "./encounter.js";
import { drawSeed, saved, state } from "./store.js";
import { opened } from "./things.js";
import { counted, shellWord } from "./words.js";

const RUNS = [1000, 10000, 100000, 1000000];

export const luck = (runsLabel, command, played) =>
  h("section.luck", { "aria-label": "Luck" },
    h(".fields", {},
      field("Seed", numberInput(saved.seed, 0, state.library.limits.largest_seed, (seed) => replan({ seed }))),
      field(runsLabel, select(RUNS.map((runs) => [runs, counted(runs)]), saved.runs, (runs) => replan({ runs: Number(runs) }))),
      button("Reroll", () => replan({ seed: drawSeed() }))),
    h("p.dim", {}, "The same figures from the download:"),
    h("code", { id: "command" }, `holotable ${command} ${shellWord(opened().name)} `, h("span", {}, `--seed ${played.seed} --runs ${played.runs}`)));
