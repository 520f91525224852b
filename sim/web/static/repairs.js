// What can be done, without the YAML, about a thing that names something broken or gone.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { change, open } from "./encounter.js";
import { state } from "./store.js";
import { named, opened } from "./things.js";

export function repairs({ repair }) {
  const fileOf = (name) => state.own.files.find((file) => file.name === name);
  const broken = (fileOf(opened().name)?.draws_on ?? []).filter((name) => fileOf(name)?.problems.length).map(named).filter(Boolean);
  return [
    repair?.length > 0 && h(".actions", {},
      button("Mend it", () => change({ do: "repair" }), { class: "primary", "data-once": true }), h("span", {}, repair.join(" "))),
    broken.map(({ id, title }) => h(".actions", {}, button(`Open ${title}`, () => open(id)), h("span", {}, "It has errors of its own."))),
  ];
}
