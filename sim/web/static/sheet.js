// A stat block, as a character sheet: for a row of an encounter, or for a member of a party or stat-block file.

import { button, dots, field, menu, select, stepper, textInput } from "./controls.js";
import { h } from "./dom.js";
import { change, open } from "./encounter.js";
import { worthOf } from "./points.js";
import { chips, cross, movesAt, namer, once, openRow, sentence, sentences, within } from "./sentences.js";
import { saved, state } from "./store.js";
import { things } from "./things.js";
import { titled } from "./words.js";

const STATS = {
  Physical: ["strength", "dexterity", "endurance"],
  Social: ["charisma", "empathy", "composure"],
  Mental: ["intelligence", "wisdom", "willpower"],
};
const NO_OR_YES = [[false, "No"], [true, "Yes"]];

export const PLAY = [["as_written", "As written"], ["sensible", "Sensible play"]];

const put = ({ send }, ...path) => (value) => send({ how: "set", path, value });
const add = ({ send }, ...path) => (value) => send({ how: "add", path, value });
const without = (options, rows) => options.filter(([each]) => !rows.some(({ name }) => name === each));

const doubts = (it, about) =>
  it.sheet.warnings.filter((each) => each.about === about).map(({ message, mend }) =>
    h("p.warning", { key: message }, message, " ", mend && button(mend.label, () => put(it, "mend")(mend.line), { ...once, class: "link" })));

const group = (it, title, about, props, ...rows) => h("fieldset", props, h("legend", {}, title), rows, doubts(it, about));
const wide = { class: "wide" };

function rated(it, section, choices) {
  return it.sheet[section].map(({ name, title, dots: value, counts_as }) =>
    h(".rated", { key: name, role: "group", "aria-label": `${title}…` },
      dots(title, value, it.limits[section], put(it, section, name), 5),
      counts_as && h(".counts", {}, h("span.dim", {}, "counts as"),
        chips(`${title} counts as`, counts_as, choices, add(it, "counts_as", name), (value) => it.send({ how: "remove", path: ["counts_as", name], value }))),
      cross(`Remove ${title}`, () => it.send({ how: "remove", path: [section, name] }))));
}

function skills(it) {
  const { sheet, menus } = it;
  const section = (title, key, what, example, choices) =>
    group(it, title, key, wide, rated(it, key, choices),
      h(".actions", {}, menu(`Add a ${what}`, without(choices, sheet[key]), add(it, key)), namer(`A ${what} of your own`, `or your own: ${example}`, add(it, key))));
  return [
    section("Skillsets", "skillsets", "Skillset", "War Veteran", menus.skillsets),
    section("Specialties", "specialties", "Specialty", "Quick Draw", menus.helped),
  ];
}

function carried(it, section, what, example, more = () => ({})) {
  const rows = it.sheet[section];
  return [
    h("ul", {}, rows.map((row, at) => {
      const send = within(it.send, section, row.name);
      return sentence(`${it.id} ${section} ${row.name}`, row, it.menus, send, more(row, at, send));
    })),
    h(".actions", {}, menu(`Add ${what}`, without(it.menus[section], rows), add(it, section)),
      namer(`${titled(what)} of your own`, `or your own: ${example}`, add(it, section))),
  ];
}

function weapons(it) {
  const more = (row, at, send) => ({
    moves: movesAt(at, it.sheet.weapons),
    hidden: ["attack", "damage"],
    inline: h(".pools", {}, ["attack", "damage"].map((key) =>
      field([titled(key), row.dice[key] && h("small", { "aria-hidden": true }, ` ${row.dice[key]}`)],
        textInput(row.values[key] ?? "", put({ send }, key), { placeholder: "none", "aria-label": titled(key) })))),
  });
  return group(it, "Weapons", "weapons", wide, carried(it, "weapons", "a weapon", "Old slugthrower", more));
}

function powers(it) {
  const { has_all, by_dots } = it.sheet;
  const flip = ({ target }) => it.send({ how: target.checked ? "add" : "remove", path: target.checked ? ["powers"] : ["powers", "all"], value: "all", also: true });
  return group(it, "Powers", "powers", wide,
    h("label.check", {}, h("input", { type: "checkbox", checked: has_all, onchange: flip }), "Every power within its dots"),
    by_dots && h("p.dim", {}, by_dots),
    carried(it, "powers", "a power", "Battle trance"));
}

function tactics(it, sidePlay) {
  const { id, block, sheet, menus, send } = it;
  return group(it, "Tactics", "tactics", wide,
    sidePlay
      ? h("p.dim", {}, `Its side sets how well it plays: ${PLAY.find(([level]) => level === sidePlay)[1].toLowerCase()}.`)
      : h(".inline", {}, field("Its own play", select(PLAY, block.play, put(it, "tactics", "play")))),
    h("ul", {}, sentence(`${id} tactics`, sheet.tactics, menus, within(send, "tactics"), { isFixed: true, label: "Targets and spending" })),
    h("p.dim", {}, sheet.steps_lead),
    h("ol.steps", {}, sentences(`${id} steps`, sheet.steps, menus, within(send, "steps"), true)),
    h(".actions", {}, menu("Add a step", menus.doings, (value) => add(it, "steps")(value).then((outline) => outline && openRow(`${id} steps 0`)))));
}

function traits(it) {
  const { id, sheet, menus, send } = it;
  const { starters } = state.library.grammar;
  const start = (name) => {
    const { list } = starters.traits.find((each) => each.name === name);
    add(it, list)(name).then((outline) => outline && openRow(`${id} ${list} ${sheet[list].length}`));
  };
  return group(it, "Traits and phases", "traits", wide,
    h("ul", {}, ["modifiers", "triggers"].map((list) => sentences(`${id} ${list}`, sheet[list], menus, within(send, list))),
      sheet.own_rules.map((row, at) => sentence(`${id} rules ${at}`, row))),
    h(".actions", {}, menu("Add a trait or phase", starters.traits.map(({ name, label }) => [name, label]), start)));
}

function numbers(it) {
  const { block, limits } = it;
  const row = (section, key) => dots(titled(key), block[section][key], limits[section], put(it, section, key), 5);
  const number = (label, value, ...path) =>
    h(".dotted", {}, h("span", { "aria-hidden": true }, label), stepper(label, value, 0, limits[path[0]], put(it, ...path)));
  return [
    Object.entries(STATS).map(([title, keys]) => group(it, title, title, {}, keys.map((key) => row("stats", key)))),
    group(it, "The Force", "force", {},
      Object.keys(block.force).map((key) => row("force", key)),
      dots("Focus", block.focus, limits.focus, put(it, "focus"), 5),
      dots("Hero Points", block.hero_points, limits.hero_points, put(it, "hero_points"), 5)),
    group(it, "Toughness", "toughness", {},
      number("Armor", block.armor, "armor"),
      number("Temporary boxes", block.boxes.temporary, "boxes", "temporary"),
      number("Critical boxes", block.boxes.critical, "boxes", "critical"),
      number("Wounds", block.max_wounds, "max_wounds")),
    group(it, "Stress and pace", "pace", {},
      block.kind === "living" && [number("Stress boxes", block.stress_boxes, "stress_boxes"), number("Traumas", block.max_traumas, "max_traumas")],
      number("Speed", block.speed, "speed"),
      number("Actions", block.actions, "actions")),
  ];
}

function defenses(it) {
  const { block, menus } = it;
  const pool = (label, value, ...path) => field(label, textInput(value ?? "", put(it, ...path), { placeholder: "none" }));
  return group(it, "Defenses and the rest", "defenses", wide,
    h(".fields", {},
      pool("Against melee", block.defense.melee, "defense", "melee"),
      pool("Against ranged", block.defense.ranged, "defense", "ranged"),
      pool("Soak", block.soak, "soak"),
      block.force.control > 0 && pool("Deflect", block.deflect, "deflect"),
      pool("Against the Force", block.resist, "resist"),
      pool("Against fear", block.resolve, "resolve"),
      pool("Initiative", block.initiative, "initiative"),
      pool("Shield, in marks", block.shield?.marks, "shield", "marks"),
      field("Kind", select(menus.kinds, block.kind, put(it, "kind"))),
      field("Exertion", select(NO_OR_YES, block.exertion, put(it, "exertion"))),
      field("Bonus rating", select(menus.bonuses, block.bonus ?? "", put(it, "bonus"))),
      pool("Tags", block.tags.join(", "), "tags")),
    it.sheet.nature && h("p.dim", {}, it.sheet.nature));
}

// The sheet of the row at `index` of a `side`, or with no side, of the open file's members.
export function sheet(name, side, index) {
  const { blocks, menus, members, play } = state.outline.encounter ?? state.outline.cast;
  const block = blocks[name];
  const aim = { side: side?.name, index, use: name, id: (side?.members ?? members)[index].id };
  const it = {
    id: `${saved.open} ${side?.name} ${index}`,
    block,
    sheet: block.sheet,
    menus: { ...menus, ...block.sheet.menus },
    limits: state.library.grammar.limits,
    send: (edit) => change({ do: "sheet", ...aim, ...edit }),
  };
  const { title, restore, share, reach } = block.sheet;
  const home = things().find((each) => each.name === block.sheet.home && each.id !== saved.open);
  return h(".sheet", { role: "group", "aria-label": `${title} sheet` },
    h("header.wide", {},
      field("Name", textInput(title, put(it, "name"))),
      field("Description", textInput(block.description, put(it, "description"), { spellcheck: "true" })),
      worthOf(name)),
    numbers(it), skills(it), weapons(it), powers(it),
    group(it, "Aspects", "aspects", wide, carried(it, "aspects", "an Aspect", "Born lucky")),
    defenses(it), tactics(it, side ? side.play : play), traits(it),
    reach && h("footer.wide", {},
      h("p.dim", {}, reach, home && [" To change it everywhere, open ", button(home.title, () => open(home.id), { class: "link" }), "."]),
      share && button(share, () => change({ do: "share", ...aim }), once),
      restore && button(restore, () => change({ do: "restore_row", ...aim }), once)));
}
