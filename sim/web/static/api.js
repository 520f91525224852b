// Talking to the server. While it is away, a request waits for it to come back and is then sent again.

import { show } from "./store.js";

const RETRY = 700; // ms

let comeback = null;

async function awaitServer() {
  show({ isOffline: true });
  do await new Promise((resolve) => setTimeout(resolve, RETRY));
  while (!(await fetch("icon.svg", { method: "HEAD", cache: "no-store" }).catch(() => null)));
  comeback = null;
  show({ isOffline: false });
}

// A fault of the connection, even in the middle of an answer, is a TypeError.
async function recoverFrom(error) {
  if (!(error instanceof TypeError)) throw error;
  await (comeback ??= awaitServer());
}

async function request(route, body, signal) {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { ...post, signal });
  if (response.ok) return response;
  const { problems } = await response.json().catch(() => ({}));
  throw new Error(problems?.map((each) => each.message).join("\n") ?? "Something went wrong; the terminal has more.");
}

// `as` is "json" or "blob".
export async function call(route, body, as = "json") {
  for (;;) {
    try {
      return await (await request(route, body))[as]();
    } catch (error) {
      await recoverFrom(error);
    }
  }
}

// The latest line of JSON, each time that more come. After a break it starts again from the first.
export async function* stream(route, body, signal) {
  for (;;) {
    try {
      const reader = (await request(route, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
        const lines = (rest + chunk.value).split("\n");
        rest = lines.pop();
        if (lines.length) yield JSON.parse(lines.at(-1));
      }
      return;
    } catch (error) {
      await recoverFrom(error);
    }
  }
}

export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
