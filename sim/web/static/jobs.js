// Questions that take a while: starting them, following their progress, and cancelling them.

import { call, download } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { inTurn, playing } from "./encounter.js";
import { complain, save, saved, show, state } from "./store.js";
import { counted, stem } from "./words.js";

const POLL = 250; // ms
const MOST_KEPT = 6;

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
  save();
  document.getElementById(`answer-${job.id}`)?.scrollIntoView({ block: "nearest" });
}

export const ask = (title, question) =>
  inTurn(async () => {
    const request = { ...playing(), files: saved.files, ...question };
    const job = { title, ask: question.ask, name: request.name, text: request.text, ...(await call("jobs", request)) };
    save({ jobs: [job, ...saved.jobs.filter((each, at) => each.state === "running" || at < MOST_KEPT - 1)] });
    follow(job);
  });

export const dismiss = (job) => save({ jobs: saved.jobs.filter((other) => other !== job) });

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
