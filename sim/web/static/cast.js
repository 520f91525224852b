// A party, or a file of stat blocks: its members, each with a sheet.

import { button, field, select, stepper } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { change } from "./encounter.js";
import { cross } from "./sentences.js";
import { PLAY, sheet } from "./sheet.js";
import { saved, show, state } from "./store.js";
import { opened } from "./things.js";
import { spaced, titled } from "./words.js";

const ui = { open: null, like: "" };

function memberRow(cast, { use, id, count }, index) {
  const block = cast.blocks[use];
  const name = id ? titled(id) : block.sheet.title;
  const key = `${saved.open} ${index}`;
  const isOpen = ui.open === key;
  const aim = { index, use, id };
  const remove = () => change({ do: "remove_member", ...aim }).then((outline) => outline && (show({ open: null }, ui), focusOn("new-member")));
  return h("li.entry", { key },
    h(".row", {},
      button([
        h("strong", {}, name, cast.is_party && !count && h("span.note", {}, "Not fighting")),
        h("span.dim", {}, block.description || spaced(Object.keys(block.weapons).join(", "))),
      ], () => show({ open: isOpen ? null : key }, ui), { class: "who", "aria-expanded": isOpen, "aria-label": `${name}: stat block` }),
      cast.is_party && stepper(`${name} count`, count, 0, state.library.limits.most_combatants, (to) => change({ do: "count_member", ...aim, count: to })),
      cross(`Remove ${name}`, remove)),
    isOpen ? sheet(use, null, index) : block.sheet.warnings.map(({ message }) => h("p.warning", {}, message)));
}

function newcomer(cast) {
  const here = Object.entries(cast.blocks).filter(([, { sheet }]) => sheet.is_own).map(([name]) => ({ name, source: opened().name }));
  const options = [...here, ...state.own.blocks, ...state.library.blocks].map(({ name, source, faction }) =>
    [JSON.stringify({ like: name, source }), titled(name), source || titled(faction ?? "library")]);
  const like = options.some(([each]) => each === ui.like) ? ui.like : "";
  const onsubmit = async (event) => {
    event.preventDefault();
    const [input] = event.target.elements;
    const outline = await change({ do: "add_member", name: input.value.trim(), ...JSON.parse(like || "{}") });
    if (!outline) return;
    input.value = "";
    show({ open: `${saved.open} ${(outline.cast.in_roster || outline.cast.members.length) - 1}` }, ui);
  };
  return h("form.fields.newcomer", { key: "newcomer", onsubmit },
    field(cast.is_party ? "New character" : "New stat block", h("input", { id: "new-member", placeholder: "Name", autocomplete: "off" })),
    field("Starts as", select([["", "A blank sheet"], ...options], like, (like) => show({ like }, ui), { "aria-label": "Starts as" })),
    h("button.primary", { onclick: (event) => event.detail > 1 && event.preventDefault() }, "Add"));
}

export function castTab(cast) {
  const play = (level) => change({ do: "party_play", play: level || null });
  const title = cast.is_party ? "Members" : "Stat blocks";
  return h("section.card.side", { class: cast.is_party ? "party" : "enemy", "aria-label": title },
    h("header", {}, h("h2", {}, title),
      cast.is_party && select([["", "Own play"], ...PLAY], cast.play ?? "", play, { "aria-label": "How well the party plays" })),
    newcomer(cast),
    h("ul.members", {}, cast.members.map((member, index) => memberRow(cast, member, index))));
}
