// Ask the server for a view, through Gradio's plain HTTP API.

const ENDPOINT = "gradio_api/call/view";
const OFFLINE = "The lab cannot be reached. Your text is still here: check your connection, then try again.";
const BUSY = "The lab is busy. Try again in a few seconds.";

/** What to tell a visitor whose request threw. */
export function troubleWith(error) {
  return error.cause === 503 ? BUSY : OFFLINE;
}

async function fetchOk(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`, { cause: response.status });
  return response;
}

async function* serverEvents(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: ([^]*)$/);
      yield { name, data: JSON.parse(data) };
    }
  }
}

/** Resolves to the last reply. Aborting `signal` closes the stream, which stops the server's work. */
export async function requestView(view, settings, signal = new AbortController().signal, onUpdate = () => {}) {
  // Not abortable: the server learns that we have left only from a stream that we opened.
  const joined = await fetchOk(ENDPOINT, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ data: [view, settings] }),
  });
  const connection = new AbortController();
  const stream = await fetchOk(`${ENDPOINT}/${(await joined.json()).event_id}`, { signal: connection.signal });
  signal.addEventListener("abort", () => connection.abort());
  if (signal.aborted) connection.abort();
  let reply;
  for await (const { name, data } of serverEvents(stream)) {
    if (name === "complete") [reply] = data;
    else if (name === "generating" && !data[0].html) onUpdate(data[0]);
  }
  if (!reply) throw new Error("The server sent no answer.");
  return reply;
}

export async function fetchAsset(name) {
  return (await fetchOk(new URL(name, import.meta.url))).json();
}
