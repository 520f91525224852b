// The shelf: the user's own things.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { open } from "./encounter.js";
import { things } from "./things.js";

export const shelfScreen = () => h("section.card", {}, h(".actions", {}, things().map(({ id, title }) => button(title, () => open(id)))));
