// Files from the user's disk, and to it.

import { call, download } from "./api.js";
import { h } from "./dom.js";
import { current, goTo, inTurn, leftOutOf, record, refresh, textsOf, undo } from "./encounter.js";
import { complain, state, tell } from "./store.js";
import { drawId, named, opened, things } from "./things.js";
import { counted, stem } from "./words.js";

const MOST_NAMED = 20;

const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").at(-1).replace(/^data:$/, ""));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });

// Of files that come together, the one that draws on the others is opened.
const bringIn = (chosen, isOpening, replace = false) =>
  inTurn(async () => {
    const files = textsOf(things());
    const { things: placed, open, clashes, skipped } = await call("import", { files, unsent: leftOutOf({ files }), chosen, replace });
    const news = placed.filter(({ name, text }) => named(name)?.text !== text)
      .map((each) => ({ id: drawId(), title: stem(each.name), ...(replace && named(each.name)), ...each }));
    if (news.length) record(Object.fromEntries(news.map((each) => [each.id, each])));
    await (isOpening ? goTo((news.find(({ name }) => name === open) ?? named(open)).id) : refresh());
    const left = skipped.length ? ` Left out, as they are not YAML: ${skipped.slice(0, MOST_NAMED).join(", ")}${skipped.length > MOST_NAMED ? ` and ${skipped.length - MOST_NAMED} more` : ""}.` : "";
    if (clashes.length && news.length) {
      tell(`Your shelf had another version of ${clashes.join(", ")}. Both are kept.${left}`,
        { label: "Replace the old", act: () => (undo(), bringIn(chosen, isOpening, true)) });
    } else if (!isOpening || left) tell(`${news.length ? `Imported ${news.map(({ name }) => name).join(", ")}.` : "All of that is on your shelf already."}${left}`);
  });

async function take(files, isOpening) {
  const { largest_shelf } = state.library.limits;
  if (files.reduce((sum, file) => sum + file.size, 0) > largest_shelf) {
    throw new Error(`That is more than ${counted(largest_shelf)} bytes, which is all that the shelf holds.`);
  }
  if (files.length) bringIn(Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await inBase64(file)]))), isOpening);
}

export function chooser(id, label, isOpening) {
  const onchange = ({ target }) => take([...target.files], isOpening).catch(complain).finally(() => (target.value = ""));
  return h("label.button", {}, label, h("input.unseen", { id, type: "file", multiple: true, accept: ".yaml,.yml,.json,.txt,.zip", onchange }));
}

const zip = async (name, list) =>
  download(name, await call("export", { files: Object.fromEntries(list.map((each) => [each.name, each.text])) }, "blob"));

export const exportAll = () => inTurn(() => zip("holotable-shelf.zip", things()));

// An encounter comes as one file that needs no other. Anything else comes in a zip with what it draws on.
async function downloadWhole() {
  const { name, text } = opened();
  const others = state.outline.draws_on.map(named).filter(Boolean);
  if (!others.length) return download(name, text);
  if (!state.outline.encounter) return zip(`${stem(name)}.zip`, [opened(), ...others]);
  download(name, (await call("edit", { ...current(), edit: { do: "open" } })).text);
}

export const downloadOpen = () => (state.isOffline ? download(opened().name, opened().text) : inTurn(downloadWhole));
