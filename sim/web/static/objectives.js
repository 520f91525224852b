// A side's objectives, each a sentence with controls in it.

import { button, menu, select, stepper } from "./controls.js";
import { h } from "./dom.js";
import { change } from "./encounter.js";
import { state } from "./store.js";

const aim = (side, key, how) => change({ do: "objective", side: side.name, key, ...how });

function names(side, { key, title, named, others, titles }, ifNone) {
  const chip = (name) =>
    h("span.named", { key: name }, titles[name],
      (ifNone || named.length > 1) && button("×", () => aim(side, key, { name, on: false }), { class: "quiet", "aria-label": `${title}: not ${titles[name]}` }));
  return [
    named.length ? named.map(chip) : h("span.named", {}, ifNone),
    others.length > 0 && menu(named.length ? "Also" : "Only", others.map((name) => [name, titles[name]]), (name) => aim(side, key, { name })),
  ];
}

function sentence(side, objective) {
  const { key, runners } = objective;
  const { most_zone, most_rounds } = state.outline.encounter.choices;
  if (key === "hold_out") return stepper("Round to hold out to", side.hold_out, 1, most_rounds, (round) => aim(side, key, { round }));
  if (key !== "must_reach") return names(side, objective);
  const shares = [[0, "all"], ...Array.from({ length: runners }, (_, at) => [at + 1, String(at + 1)])];
  return [
    select(shares, side.must_reach.count ?? 0, (count) => aim(side, key, { count }), { "aria-label": "How many must get there" }),
    h("span", {}, "of"), names(side, objective, objective.by_default), h("span", {}, "to zone"),
    stepper("Zone to reach", side.must_reach.zone, 0, most_zone, (zone) => aim(side, key, { zone })),
  ];
}

export function objectiveMenu(side) {
  const unused = side.objectives.filter((each) => !each.is_set);
  return unused.length > 0 && menu("Add an objective", unused.map(({ key, title }) => [key, title]), (key) => aim(side, key));
}

export const objectiveRows = (side) =>
  side.objectives.filter((each) => each.is_set).map((objective) =>
    h(".objective", { key: objective.key, role: "group", "aria-label": objective.title },
      h("div", {}, h("span", {}, objective.lead), sentence(side, objective)),
      button("×", () => aim(side, objective.key, { on: false }), { class: "quiet", "aria-label": `Remove the objective: ${objective.title}` })));
