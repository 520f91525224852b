// Questions that take a while: starting them, following their progress, and cancelling them.
// Each is kept beside its thing, with all that was asked. Its seed gives the same answer again, so a server that
// has lost one is simply asked anew.

import { call, download } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { inTurn, snapshot, textsOf } from "./encounter.js";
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
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL));

// Null if the server refuses, and undefined if it cannot be reached.
const attempt = (route, body) => call(route, body).catch((error) => (error.isRefusal ? null : undefined));

async function statusOf(job, isNew) {
  const status = isNew ? null : await attempt(`jobs/${job.id}`);
  if (status !== null && status?.state !== "cancelled") return status;
  if (!job.question) return { state: "failed", message: "Holotable was stopped before this was answered. Ask again." };
  if (!isWanted(job)) return;
  return call("jobs", { ...job.question, id: job.id }).catch(({ isRefusal, message }) => (isRefusal ? { state: "failed", message } : undefined));
}

export async function follow(job, isNew = false) {
  if (followed.has(job.id)) return;
  followed.set(job.id, {});
  let status;
  for (; isWanted(job); isNew = false) {
    status = await statusOf(job, isNew);
    followed.set(job.id, status ?? { message: "Waiting for Holotable to answer…" });
    if (status && status.state !== "running") break;
    show();
    await pause();
  }
  if (isWanted(job)) await finish({ ...job, state: status.state, message: status.message, answer: status.answer });
  else while ((await attempt(`jobs/${job.id}/cancel`, {})) === undefined) await pause();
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
  follow(job, true);
}

// `question` may name files of the shelf, as its `source` or those of its `sets`.
export const ask = (title, question) =>
  inTurn(() => {
    const sources = [question, ...(question.sets ?? [])].map(({ source }) => source);
    const needed = state.own.files.filter(({ name }) => sources.includes(name)).flatMap(({ name, draws_on = [] }) => [name, ...draws_on]);
    const { name, text, files } = snapshot();
    const whole = { name, text, files: { ...files, ...textsOf(things().filter((each) => needed.includes(each.name))) }, seed: saved.seed, runs: saved.runs };
    start({ title, thing: saved.open, ask: question.ask, name, question: { ...whole, ...question } }, question.ask === "report");
  });

const fetchReport = (job) => call(`jobs/${job.id}/report`).then(({ html }) => download(`${stem(job.name)}-${job.ask}.html`, html));

export const saveReport = (job) => fetchReport(job).catch((error) => (job.question ? start(job, true) : complain(error)));

export function progress(job) {
  queueMicrotask(() => isWanted(job)?.state === "running" && follow(job)); // another tab may have asked it
  const { expected, played, message } = followed.get(job.id) ?? {};
  return h(".job", { key: job.id },
    h("strong", {}, job.title),
    h("progress", { max: expected || null, value: expected ? played : null, "aria-label": `${job.title}: progress` }),
    h("span.dim", {}, played ? `${counted(played)} fights` : message || "Starting…"),
    button("Cancel", () => dismiss(job)));
}
