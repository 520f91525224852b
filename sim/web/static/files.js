// Opening scenarios, and the shelf of the user's own stat blocks, parties and house rules.

import { call } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { change, inTurn, open, reread } from "./encounter.js";
import { complain, save, saved, show, state } from "./store.js";
import { counted } from "./words.js";

const KINDS = { definitions: "stat blocks", party: "a party", rules: "house rules", scenario: "a scenario", adventure: "an adventure" };

async function textOf(file) {
  const most = state.library.limits.largest_file;
  if (file.size > most) throw new Error(`${file.name} is larger than ${counted(most)} bytes, which is this page's limit.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not plain UTF-8 text; save it as UTF-8.`);
  }
}

export async function shelve(files) {
  const own = await call("files", { files });
  state.own = own;
  save({ files });
}

// With `isOpening`, the fight among the files is opened, and the rest go on the shelf for it to draw on.
async function take(input, isOpening) {
  const entries = await Promise.all([...input.files].map(async (file) => [file.name, await textOf(file)]));
  const chosen = Object.fromEntries(entries);
  const { files } = await call("files", { files: { ...saved.files, ...chosen } });
  const kinds = new Map(files.map((file) => [file.name, file.kind]));
  const ofKind = (...wanted) => entries.find(([name]) => wanted.includes(kinds.get(name) ?? null));
  const fight = isOpening && (ofKind("adventure") ?? ofKind("scenario") ?? ofKind(null));
  if (fight) delete chosen[fight[0]];
  await inTurn(() => shelve({ ...saved.files, ...chosen }));
  if (fight) return open({ name: fight[0].replace(/\.json$/i, ".yaml"), text: fight[1] });
  await change({ do: "open" });
  if (isOpening) show({ notice: "There is no fight in that, so it is now among your files, on the Encounter tab." });
}

export function chooser(id, label, isOpening) {
  const onchange = ({ target }) => take(target, isOpening).catch(complain).finally(() => (target.value = ""));
  return h("label.button", {}, label, h("input.unseen", { id, type: "file", multiple: true, accept: ".yaml,.yml,.json,.txt", onchange }));
}

function forget(name) {
  inTurn(() => shelve(Object.fromEntries(Object.entries(saved.files).filter(([other]) => other !== name))));
  reread();
}

export function shelf() {
  const { most_files, largest_file } = state.library.limits;
  const row = ({ name, kind, problems }) =>
    h("li", { key: name },
      h("div", {}, h("strong", {}, name), " ", h("span.dim", {}, KINDS[kind]), problems.map((each) => h("p.error", {}, each))),
      button("×", () => forget(name), { class: "quiet", "aria-label": `Forget ${name}` }));
  return h("section.card", { id: "shelf", "aria-label": "Your files" },
    h("header", {}, h("h2", {}, "Your files"), chooser("add-files", "Add files…", false)),
    h("p.dim", {}, "Your own stat blocks, parties and house rules join the library's. ",
      `Up to ${most_files} files of ${largest_file / 1000} KB each, kept in this browser.`),
    h("ul.files", {}, state.own.files.map(row)));
}
