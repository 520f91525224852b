// Questions that take a while: starting them, following their progress, and cancelling them.
// Each is kept beside its thing, with all that was asked. Its seed gives the same answer again, so a server that
// has lost one is simply asked anew.

import { call, download } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { inTurn, snapshot } from "./encounter.js";
import { complain, saved, show, state } from "./store.js";
import { drawId, keep, kept, thing, things } from "./things.js";
import { counted, stem } from "./words.js";

const POLL = 250; // ms
const followed = new Map(); // the latest word on each, by its id
const toSave = new Set(); // this tab asked for their reports

// The latest first.
export const jobsOf = (id) =>
  Object.entries(kept(id)).filter(([field]) => field.startsWith("answer "))
    .map(([, job]) => ({ ...job, thing: id })).sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
export const jobs = () => things().flatMap(({ id }) => jobsOf(id));

const put = (job) => keep({ [`answer ${job.id}`]: job }, job.thing);
export const dismiss = (job) => keep({ [`answer ${job.id}`]: null }, job.thing);
const isWanted = (job) => thing(job.thing) && kept(job.thing)[`answer ${job.id}`];

// The server knows a question by its id, so asking twice starts it once.
const askFor = (job) =>
  (job.question ? call("jobs", { ...job.question, id: job.id }) : call(`jobs/${job.id}`)).catch(({ message }) => ({ state: "failed", message }));

export async function follow(job) {
  if (followed.has(job.id)) return;
  followed.set(job.id, {});
  let status = await askFor(job);
  while (status.state === "running" && isWanted(job)) {
    followed.set(job.id, status);
    show();
    await new Promise((resolve) => setTimeout(resolve, POLL));
    status = await call(`jobs/${job.id}`).catch(() => ({ state: "cancelled" }));
    if (status.state === "cancelled" && isWanted(job)) status = await askFor(job); // the server was stopped
  }
  if (isWanted(job)) await finish({ ...job, state: status.state, message: status.message, answer: status.answer });
  else if (status.state === "running") await call(`jobs/${job.id}/cancel`, {}).catch(() => {});
  followed.delete(job.id);
}

async function finish(job) {
  if (toSave.delete(job.id)) {
    await (job.state === "done" ? fetchReport(job).catch(complain) : complain(job));
    return dismiss(job);
  }
  state.hasNews ||= job.thing === saved.open && saved.tab !== "ask";
  put(job);
  document.getElementById(`answer-${job.id}`)?.scrollIntoView({ block: "nearest" });
}

function start(fields, isToSave) {
  const job = { ...fields, id: drawId().padEnd(8, "0"), at: Date.now(), state: "running", answer: null };
  if (isToSave) toSave.add(job.id);
  put(job);
  follow(job);
}

// `question` may name files of the shelf, as its `source` or those of its `sets`.
export const ask = (title, question) =>
  inTurn(() => {
    const sources = [question, ...(question.sets ?? [])].map(({ source }) => source);
    const needed = state.own.files.filter(({ name }) => sources.includes(name)).flatMap(({ name, draws_on = [] }) => [name, ...draws_on]);
    const whole = { ...snapshot(needed), seed: saved.seed, runs: saved.runs };
    start({ title, thing: saved.open, ask: question.ask, name: whole.name, question: { ...whole, ...question } }, question.ask === "report");
  });

const fetchReport = (job) => call(`jobs/${job.id}/report`).then(({ html }) => download(`${stem(job.name)}-${job.ask}.html`, html));

export const saveReport = (job) => fetchReport(job).catch(() => start(job, true));

export function progress(job) {
  queueMicrotask(() => isWanted(job)?.state === "running" && follow(job)); // another tab may have asked it
  const { expected, played, message } = followed.get(job.id) ?? {};
  return h(".job", { key: job.id },
    h("strong", {}, job.title),
    h("progress", { max: expected || null, value: expected ? played : null, "aria-label": `${job.title}: progress` }),
    h("span.dim", {}, state.isOffline ? "Waiting…" : played ? `${counted(played)} fights` : message || "Starting…"),
    button("Cancel", () => dismiss(job)));
}
