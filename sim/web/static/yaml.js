// The YAML tab: the text itself, with errors at their lines.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { type } from "./encounter.js";
import { save, state } from "./store.js";
import { opened } from "./things.js";

function goTo({ line, column }) {
  save({ tab: "yaml" });
  const editor = document.getElementById("yaml");
  const at = opened().text.split("\n").slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  editor.setSelectionRange(at, at);
  editor.focus();
  document.querySelectorAll(".gutter > *")[line - 1]?.scrollIntoView({ block: "center" });
}

export const findings = (list, kind) =>
  list.map((each) => h("li", { class: kind }, each.line && button(`Line ${each.line}`, () => goTo(each), { class: "link" }), " ", each.message));

export function yamlTab() {
  const { errors, warnings } = state.outline;
  const lines = opened().text.split("\n");
  const kinds = new Map([...warnings.map(({ line }) => [line, "warning"]), ...errors.map(({ line }) => [line, "error"])]);
  return h("section.card", { "aria-label": "Scenario file" },
    h("header", {}, h("h2", {}, opened().name), h("span.dim", {}, "The form and this text are one and the same.")),
    h(".editor", { style: { "--lines": lines.length } },
      h(".gutter", { "aria-hidden": true }, lines.map((_, at) => h("div", { class: kinds.get(at + 1) }, at + 1))),
      h("textarea", {
        id: "yaml", value: opened().text, wrap: "off", spellcheck: "false", autocapitalize: "off",
        "aria-label": "Scenario YAML", "aria-invalid": errors.length > 0, "aria-describedby": "findings",
        oninput: ({ target }) => type(target.value),
      })),
    h("ul.findings", { id: "findings", role: "status" },
      findings(errors, "error"), findings(warnings, "warning"), !errors.length && h("li.dim", {}, "No errors.")));
}
