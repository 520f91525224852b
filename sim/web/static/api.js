// Talking to the server, and handing files to the user.

async function request(route, body, signal) {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { ...post, signal }).catch(() => {
    throw new Error("Holotable is not answering. Start it again with `holotable serve`; your work is kept.");
  });
  if (response.ok) return response;
  const { problems } = await response.json().catch(() => ({}));
  throw new Error(problems?.map((each) => each.message).join("\n") ?? "Something went wrong; the terminal has more.");
}

export const call = async (route, body) => (await request(route, body)).json();

export async function* stream(route, body, signal) {
  const reader = (await request(route, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    if (lines.length) yield JSON.parse(lines.at(-1));
  }
}

export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
