// Files from the user's disk, and to it.

import { h } from "./dom.js";
import { create } from "./encounter.js";
import { complain, state } from "./store.js";
import { counted } from "./words.js";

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

async function take(input) {
  const entries = await Promise.all([...input.files].map(async (file) => ({ name: file.name, text: await textOf(file) })));
  for (const each of entries.reverse()) await create(each);
}

export function chooser(id, label) {
  const onchange = ({ target }) => take(target).catch(complain).finally(() => (target.value = ""));
  return h("label.button", {}, label, h("input.unseen", { id, type: "file", multiple: true, accept: ".yaml,.yml,.json,.txt", onchange }));
}
