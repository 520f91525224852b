// The YAML tab: the text itself, with errors at their lines.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { endSitting, open, type } from "./encounter.js";
import { save, state } from "./store.js";
import { named, opened } from "./things.js";

function goTo({ line, column }) {
  save({ tab: "yaml" });
  const editor = document.getElementById("yaml");
  const at = opened().text.split("\n").slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  editor.setSelectionRange(at, at);
  editor.focus();
  document.querySelectorAll(".gutter > *")[line - 1]?.scrollIntoView({ block: "center" });
}

function place({ line, column, elsewhere }) {
  if (line) return button(`Line ${line}`, () => goTo({ line, column }), { class: "link" });
  const other = elsewhere?.line && named(elsewhere.file);
  return other && button(`${other.name}, line ${elsewhere.line}`, () => open(other.id).then(() => goTo(elsewhere)), { class: "link" });
}

// Undo and other tabs change the text under the cursor, which then goes to the change.
function catchUp(editor, text) {
  if (!editor || editor.value === text) return;
  let at = 0;
  while (editor.value[at] === text[at]) at++;
  editor.value = text;
  editor.setSelectionRange(at, at);
}

export const findings = (list, kind) =>
  list.map((each) => h("li", { class: kind }, place(each), " ", each.message));

export function yamlTab() {
  const { errors, warnings } = state.outline;
  catchUp(document.getElementById("yaml"), opened().text);
  const lines = opened().text.split("\n");
  const kinds = new Map([...warnings.map(({ line }) => [line, "warning"]), ...errors.map(({ line }) => [line, "error"])]);
  return h("section.card", { "aria-label": "Scenario file" },
    h("header", {}, h("h2", {}, opened().name), h("span.dim", {}, "The form and this text are one and the same.")),
    h(".editor", { style: { "--lines": lines.length } },
      h(".gutter", { "aria-hidden": true }, lines.map((_, at) => h("div", { class: kinds.get(at + 1) }, at + 1))),
      h("textarea", {
        id: "yaml", value: opened().text, wrap: "off", spellcheck: "false", autocapitalize: "off",
        "aria-label": "Scenario YAML", "aria-invalid": errors.length > 0, "aria-describedby": "findings",
        onblur: endSitting,
        oninput: ({ target }) => type(target.value),
      })),
    h("ul.findings", { id: "findings", role: "status" },
      findings(errors, "error"), findings(warnings, "warning"), !errors.length && h("li.dim", {}, "No errors.")));
}
