// Making, copying, renaming and deleting things.

import { call } from "./api.js";
import { create, current, inTurn, record, refresh, tellOfStragglers, undo } from "./encounter.js";
import { state, tell } from "./store.js";
import { named, thing, things } from "./things.js";

const isTaken = (title) => things().some((each) => each.title === title);

function freeTitle(title) {
  let free = title;
  for (let number = 2; isTaken(free); number++) free = `${title} ${number}`;
  return free;
}

const createAs = (title, file, isOpening) => create(file, { edit: isTaken(title) ? { do: "rename", name: freeTitle(title) } : undefined, isOpening });

export const makeNew = (kind) => createAs(state.library.blanks[kind].title, state.library.blanks[kind]);

export function openExample(name) {
  const { title, text } = state.library.examples.find((each) => each.name === name);
  return createAs(title, { name: `${name}.yaml`, text });
}

// A text that is not even YAML cannot take a new title.
export function copy(id) {
  const { name, text, title } = thing(id);
  const isReadable = state.own.files.some((file) => file.name === name && (file.kind || file.likely_kind));
  return isReadable ? createAs(title, { name, text }, false) : create({ name, text }, { isOpening: false });
}

// Its file's name follows its title, and the things that name it follow that.
export const rename = (id, title) =>
  inTurn(async function attempt() {
    const request = current(id);
    const { name, texts } = await call("rename", { ...request, title });
    const sent = { ...request.files, [request.name]: request.text };
    if (Object.keys(texts).some((old) => named(old)?.text !== sent[old])) return attempt();
    const afters = Object.entries(texts).map(([old, text]) => ({ ...named(old), text, ...(old === request.name && { name, title }) }));
    record(Object.fromEntries(afters.sort((a, b) => (b.id === id) - (a.id === id)).map((each) => [each.id, each])));
    tellOfStragglers(request);
    await refresh();
  });

export const usersOf = ({ name }) => state.own.files.filter((file) => file.draws_on.includes(name)).map((file) => named(file.name)).filter(Boolean);

export const remove = (id) =>
  inTurn(() => {
    if (!thing(id)) return;
    const { title } = thing(id);
    const users = usersOf(thing(id)).map((each) => each.title);
    record({ [id]: null });
    refresh();
    tell(`${title} is deleted.${users.length ? ` ${users.join(", ")} cannot be played without it.` : ""}`, { label: "Bring it back", act: undo });
  });
