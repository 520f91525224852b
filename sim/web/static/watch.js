// The Watch tab: one fight, step by step.

import { call } from "./api.js";
import { button, field, numberInput, select } from "./controls.js";
import { h } from "./dom.js";
import { playing } from "./encounter.js";
import { complain, saved, show, state } from "./store.js";
import { opened } from "./things.js";
import { spaced, titled } from "./words.js";

const PACES = [[1400, "Slow"], [700, "Steady"], [150, "Fast"]];
const BOXES = { ".": "clear", "/": "slashed", X: "crossed" };
const ui = { replay: null, thing: null, kind: null, unfolded: null, at: 0, timer: null, pace: 700, asked: 0 };

async function load(fight, kind) {
  const [asked, thing, request] = [++ui.asked, opened(), { ...playing(), fight }];
  pause();
  const replay = await call("replay", request).catch(complain);
  if (!replay || asked !== ui.asked) return;
  show({ replay, thing, kind, at: 0, unfolded: null }, ui);
  document.getElementById("viewer")?.scrollIntoView();
}

function pause() {
  clearInterval(ui.timer);
  show({ timer: null }, ui);
}

export const scrollLog = () => document.getElementById("log")?.scrollTo(0, 1e9);

function go(at) {
  const last = ui.replay.events.length - 1;
  show({ at: Math.max(0, Math.min(last, at)), unfolded: null }, ui);
  if (ui.at === last || saved.tab !== "watch") pause();
  scrollLog();
}

const next = (test) => {
  const found = ui.replay.events.findIndex((event, at) => at > ui.at && test(event));
  return found < 0 ? Infinity : found;
};

// Initiative is one step, rather than a step for every combatant.
const step = () => go(next((event) => event.roll?.purpose !== "initiative"));

function play() {
  clearInterval(ui.timer);
  if (ui.at === ui.replay.events.length - 1) ui.at = 0;
  show({ timer: setInterval(step, ui.pace) }, ui);
}

function track(label, boxes) {
  const marks = [...boxes];
  const count = (mark) => marks.filter((each) => each === mark).length;
  const said = `${label}: ${count("/")} slashed, ${count("X")} crossed of ${marks.length}`;
  return boxes && h("span.track", { class: label.toLowerCase(), role: "img", "aria-label": said, title: said },
    marks.map((mark) => h("span.box", { class: BOXES[mark] })));
}

function fighter([name, sheet], { actor, target }) {
  const notes = [sheet.state !== "standing" && sheet.state, ...sheet.statuses, sheet.cover && `cover ${sheet.cover}`, sheet.shield && `shield ${sheet.shield}`];
  const classes = [sheet.side === ui.replay.party ? "party" : "enemy", sheet.state !== "standing" && "out", name === actor && "acting", name === target && "targeted"];
  const isHardy = sheet.critical || sheet.wounds > 0;
  return h(".fighter", { key: name, class: classes.filter(Boolean).join(" ") },
    h("strong", {}, titled(name)),
    h(".tracks", {}, track("Temporary", sheet.temporary), track("Critical", sheet.critical), /[/X]/.test(sheet.stress) && track("Stress", sheet.stress)),
    h(".vitals", {},
      isHardy && h("span", { class: sheet.wounds > 0 && "error" }, `Wounds ${sheet.wounds}`),
      sheet.traumas > 0 && h("span.warning", {}, `Traumas ${sheet.traumas}`),
      sheet.full_focus > 0 && h("span", {}, `Focus ${sheet.focus}/${sheet.full_focus}`),
      sheet.hero_points > 0 && h("span", {}, `Hero ${sheet.hero_points}`),
      h("span.dim", {}, spaced(notes.filter(Boolean).join(", ")))));
}

function line(event, at) {
  const [{ roll }, text] = [event, ui.replay.told[at]];
  const die = (face) => h("span.die", { class: face === 10 ? "hit ten" : face >= roll.difficulty ? "hit" : face === 1 && "one" }, face);
  return h("li", { key: at, class: `${at === ui.at ? "now" : ""} is-${event.kind}` },
    roll ? text.replace(/:( \d+)+ = /, ": ") : text, roll && h(".dice", {}, roll.faces.map(die)));
}

// The rounds gone by are folded, each to what came of it.
function log(past) {
  return [...new Set(past.map((event) => event.round))].map((round) => {
    const lines = [...past.keys()].filter((at) => past[at].round === round);
    if (round === past.at(-1).round) return lines.map((at) => line(past[at], at));
    const isOpen = ui.unfolded === round;
    const label = [h("strong", {}, round ? `Round ${round}` : "The start"), round > 0 && ` ${ui.replay.by_round[round]}`];
    return [
      h("li.folded", { key: `round ${round}` }, button(label, () => show({ unfolded: isOpen ? null : round }, ui), { "aria-expanded": isOpen })),
      isOpen && lines.filter((at) => past[at].kind !== "round").map((at) => line(past[at], at)),
    ];
  });
}

function viewer() {
  const { events, fight, seed } = ui.replay;
  const past = events.slice(0, ui.at + 1);
  const sheets = [...new Map(past.flatMap((event) => Object.entries(event.sheets)))];
  const turn = Math.max(0, past.findLastIndex((event) => ["turn", "round"].includes(event.kind)));
  const roles = { actor: past[turn].actor, target: past.slice(turn).findLast((event) => ["use", "hit"].includes(event.kind))?.target };
  const visited = new Set(events.flatMap((event) => Object.values(event.sheets).map((sheet) => sheet.zone)));
  const jump = (to) => () => (pause(), to());
  const zone = (number) => {
    const here = sheets.filter(([, sheet]) => sheet.zone === number);
    return h(".zone", { key: number, class: !here.length && "empty" }, h("h3", {}, `Zone ${number}`), here.map((each) => fighter(each, roles)));
  };
  return h("section.card.viewer", { id: "viewer", "aria-label": "The fight" },
    h("header", {},
      h("h2", {}, events[ui.at].round ? `Round ${events[ui.at].round}` : "The start", " ", h("span.dim", {}, `${ui.kind}: fight ${fight} of seed ${seed}`)),
      (ui.thing.text !== opened().text || seed !== saved.seed) &&
        [h("span.warning", {}, "From before your last change"), button("Watch it again", () => load(fight, "Again"))]),
    h(".actions.transport", {},
      button(ui.timer ? "Pause" : "Play", ui.timer ? pause : play, { class: "primary play" }),
      button("Back", jump(() => go(ui.at - 1))),
      button("Step", jump(step)),
      button("Next turn", jump(() => go(next((event) => event.kind === "turn")))),
      button("End", jump(() => go(Infinity))),
      select(PACES, ui.pace, (pace) => ((ui.pace = Number(pace)), ui.timer && play()), { "aria-label": "Pace" }),
      h("input", { type: "range", min: 0, max: events.length - 1, value: ui.at, "aria-label": "Moment of the fight", oninput: ({ target }) => (go(Number(target.value)), pause()) })),
    h(".stage", {},
      h("ol.log", { id: "log", tabindex: 0, role: "log", "aria-label": "What happens" }, log(past)),
      h(".ground", {}, [...visited].sort((a, b) => a - b).map(zone))),
    ui.at === events.length - 1 && h("p", { id: "story" }, ui.replay.story));
}

export function watchTab() {
  const replay = ui.thing?.id === saved.open && ui.replay;
  const figures = state.isStale ? null : state.figures;
  const typical = (ending) => {
    const found = figures?.[`typical_${ending}`];
    const label = figures?.is_final && !found ? `No ${ending} in these fights` : `Typical ${ending}`;
    return button(label, () => found && load(found.fight, `Typical ${ending}`), { "aria-disabled": !found });
  };
  return [
    h("section.card", { "aria-label": "Choose a fight" },
      h("header", {},
        h("h2", {}, "Watch a fight"), typical("win"), typical("loss"),
        h(".inline", {}, field("Fight number", numberInput(replay?.fight ?? "", 0, 1e12, (fight) => load(fight, "Chosen"))))),
      !replay && h("p.dim", {}, "Any of the fights behind the odds can be played again, die by die. A typical one is of middling length.")),
    replay && viewer(),
  ];
}
