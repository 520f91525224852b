// A stat block, as a character sheet.

import { button, dots, field, menu, select, stepper, textInput } from "./controls.js";
import { h } from "./dom.js";
import { change, set } from "./encounter.js";
import { state } from "./store.js";
import { spaced, titled } from "./words.js";

const STATS = {
  Physical: ["strength", "dexterity", "endurance"],
  Social: ["charisma", "empathy", "composure"],
  Mental: ["intelligence", "wisdom", "willpower"],
};

export const PLAY = [["as_written", "As written"], ["sensible", "Sensible play"]];

export function sheet(name, side, placing) {
  const { blocks, names } = state.outline.encounter;
  const block = blocks[name];
  const put = (path) => (value) => set(`combatants.${name}.${path}`, value);
  const row = (section, key, most) => dots(titled(key), block[section][key], most, put(`${section}.${key}`), 5);
  const number = (label, path, value, most) =>
    h(".dotted", {}, h("span", { "aria-hidden": true }, label), stepper(label, value, 0, most, put(path)));
  const group = (title, ...rows) => h("fieldset", {}, h("legend", {}, title), rows);
  const pool = (label, path, value) => field(label, textInput(value ?? "", put(path), { placeholder: "none" }));
  const others = (all, have) => all.filter((each) => !Object.hasOwn(have, each));
  const carried = block.carried;

  const weapon = ([key, { attack, damage, type }]) =>
    h(".weapon", { key, role: "group", "aria-label": titled(key) },
      h("div", {}, h("strong", {}, titled(key)), h("span.dim", {}, type)),
      pool("Attack", `weapons.${key}.attack`, attack),
      pool("Damage", `weapons.${key}.damage`, damage),
      button("×", () => put("weapons")(carried.filter((item) => (item.use ?? item) !== key)), { class: "quiet", "aria-label": `Drop ${spaced(key)}` }));

  return h(".sheet", { role: "group", "aria-label": `${titled(name)} sheet` },
    Object.entries(STATS).map(([title, keys]) => group(title, keys.map((key) => row("stats", key, 10)))),
    group("The Force",
      Object.keys(block.force).map((key) => row("force", key, 5)),
      dots("Focus", block.focus, 10, put("focus"), 5),
      dots("Hero Points", block.hero_points, 10, put("hero_points"), 5)),
    group("Skillsets",
      Object.keys(block.skillsets).map((key) => row("skillsets", key, 5)),
      menu("Add a Skillset", others(names.skillsets, block.skillsets), (key) => put(`skillsets.${key}`)(1)),
      Object.entries(block.specialties).map(([key, rank]) => dots(`Specialty: ${spaced(key)}`, rank, 10, put(`specialties.${key}`), 5)),
      menu("Add a Specialty", others([...Object.keys(block.weapons), "defense", "deflect", "resist"], block.specialties), (key) => put(`specialties.${key}`)(1))),
    group("Toughness",
      number("Armor", "armor", block.armor, 100),
      number("Temporary boxes", "boxes.temporary", block.boxes.temporary, 500),
      number("Critical boxes", "boxes.critical", block.boxes.critical, 500),
      number("Wounds", "max_wounds", block.max_wounds, 3)),
    h("fieldset.wide", {}, h("legend", {}, "Weapons"),
      Object.entries(block.weapons).map(weapon),
      menu("Add a weapon", others(names.weapons, block.weapons), (key) => put("weapons")([...carried, key]))),
    h("fieldset.wide", {}, h("legend", {}, "Defenses"),
      h(".fields", {},
        pool("Against melee", "defense.melee", block.defense.melee),
        pool("Against ranged", "defense.ranged", block.defense.ranged),
        pool("Soak", "soak", block.soak),
        block.force.control > 0 && pool("Deflect", "deflect", block.deflect),
        placing,
        !side.play && field("Its own play", select(PLAY, block.play, put("tactics.play"))))),
    h("footer.wide", {},
      h("p.dim", {},
        block.powers.length > 0 && `Powers: ${spaced(block.powers.join(", "))}. `,
        block.aspects.length > 0 && `Aspects: ${spaced(block.aspects.join(", "))}. `,
        "Changes hold for every copy in this encounter. Powers, tactics and traits are edited in the YAML."),
      block.is_changed && button("Restore the library's", () => change({ do: "restore", name }))));
}
