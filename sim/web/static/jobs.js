// Questions that take a while: starting them, following their progress, and cancelling them.

import { call, download } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { inTurn, playing } from "./encounter.js";
import { complain, saved, show, state } from "./store.js";
import { keep, kept } from "./things.js";
import { counted, stem } from "./words.js";

const POLL = 250; // ms

export const jobs = () => Object.entries(kept()).filter(([field]) => field.startsWith("answer ")).map(([, job]) => job).reverse();

export async function follow(job) {
  while (job.state === "running") {
    await new Promise((resolve) => setTimeout(resolve, POLL));
    show(await call(`jobs/${job.id}`).catch(({ message }) => ({ state: "failed", message })), job);
  }
  if (job.ask === "report") {
    if (job.state === "done") await saveReport(job);
    if (job.state === "failed") complain(job);
    return dismiss(job);
  }
  state.hasNews = saved.tab !== "ask";
  keep({ [`answer ${job.id}`]: job }, job.thing);
  document.getElementById(`answer-${job.id}`)?.scrollIntoView({ block: "nearest" });
}

export const ask = (title, question) =>
  inTurn(async () => {
    const request = { ...playing(), ...question };
    const job = { title, thing: saved.open, ask: question.ask, name: request.name, text: request.text, ...(await call("jobs", request)) };
    keep({ [`answer ${job.id}`]: job });
    follow(job);
  });

export const dismiss = (job) => keep({ [`answer ${job.id}`]: null }, job.thing);

export const saveReport = (job) =>
  call(`jobs/${job.id}/report`).then(({ html }) => download(`${stem(job.name)}-${job.ask}.html`, html), complain);

export function progress(job) {
  const cancel = () => call(`jobs/${job.id}/cancel`, {}).catch(complain);
  return h(".job", { key: job.id },
    h("strong", {}, job.title),
    h("progress", { max: job.expected || null, value: job.expected ? job.played : null, "aria-label": `${job.title}: progress` }),
    h("span.dim", {}, job.played ? `${counted(job.played)} fights` : job.message || "Starting…"),
    button("Cancel", cancel));
}
