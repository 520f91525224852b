// What the keyboard and the mouse do anywhere on the page.

import { redo, undo } from "./encounter.js";

// Until what is typed in a field has been entered, Undo is the browser's own.
let unentered = null;
addEventListener("input", ({ target }) => (unentered = target.id === "yaml" ? null : target), true);
addEventListener("change", () => (unentered = null), true);

addEventListener("keydown", (event) => {
  const step = { z: event.shiftKey ? redo : undo, y: redo }[event.key?.toLowerCase()];
  if (!step || !(event.ctrlKey || event.metaKey) || event.altKey || event.target === unentered) return;
  event.preventDefault();
  step();
});

// The second click of a double click would land on the row that moved up.
addEventListener("click", (event) => {
  const button = event.target.closest?.("button");
  if (event.detail > 1 && (button?.textContent === "×" || button?.hasAttribute("data-once"))) event.stopPropagation();
}, true);
