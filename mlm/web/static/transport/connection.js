// @ts-nocheck
// Keeps a failed request from Gradio's client. It would cover the page with an alert for each refusal, and after one
// lost connection it would send nothing more until it had reloaded the page. It has no setting for either.

import { retryAfter } from "./pauses.js";

/**
 * Sends "failure". Its detail has the HTTP `status`, which is 0 if there was none, the `rest` that the server asked for,
 * and an `id` if only one ask failed.
 */
export const connection = new EventTarget();

// Gradio takes this for a form with nothing to complain of, and ends the event in silence.
const NO_COMPLAINT = ['{"detail": []}', { status: 422 }];
// This fails every event in progress, an owner's too, and lets the next one open a new stream.
const ENDING = [{ msg: "unexpected_error", message: "The connection was lost." }, { msg: "close_stream" }]
  .map((message) => `data: ${JSON.stringify(message)}\n\n`)
  .join("");

const plainFetch = window.fetch.bind(window);
let wasLost = false;

export function guardConnection() {
  // After an edit, `gradio app.py` would rebuild the page under the lab's scripts.
  if (window.gradio_config?.dev_mode) {
    new EventSource("gradio_api/dev/reload").addEventListener("reload", () => location.reload());
  }
  window.fetch = (target, options) => {
    const address = String(target.url ?? target);
    if (address.includes("/gradio_api/queue/data?")) return stream(target, options);
    const asked = address.includes("/gradio_api/queue/join") && JSON.parse(options.body).event_data;
    return asked?.purpose ? join(target, options, asked.id) : plainFetch(target, options);
  };
}

/** Reports a failure if the server cannot be reached. */
export function probe() {
  serverId().catch(() => fail(null));
}

async function serverId() {
  const response = await plainFetch("gradio_api/app_id");
  return response.ok ? (await response.json()).app_id : null;
}

function fail(response, id) {
  const status = response?.status ?? 0;
  wasLost ||= status !== 429;
  connection.dispatchEvent(new CustomEvent("failure", { detail: { status, id, rest: retryAfter(response) } }));
}

/** A server that has restarted may have other scripts and events than this page. */
async function reloadIfRestarted() {
  const id = await serverId();
  if (id === null) return;
  wasLost = false;
  if (id !== window.gradio_config.app_id) location.reload();
}

async function join(target, options, id) {
  try {
    if (wasLost) await reloadIfRestarted();
    const response = await plainFetch(target, options);
    if (response.ok) return response;
    fail(response, id);
  } catch {
    fail(null, id);
  }
  return new Response(...NO_COMPLAINT);
}

function stream(request, options) {
  async function copyTo(output) {
    let [refusal, unfinished] = [null, ""];
    const write = (text) => text && output.enqueue(new TextEncoder().encode(text));
    try {
      const response = await plainFetch(request, options);
      if (response.ok) {
        const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
        for (let part; !(part = await reader.read()).done;) {
          // Only whole messages go on, so that the ending never follows half of one.
          const messages = (unfinished + part.value).split("\n\n");
          unfinished = messages.pop();
          write(messages.map((message) => `${message}\n\n`).join(""));
          if (messages.some((message) => /^data: {"msg": ?"close_stream"/.test(message))) return;
        }
      } else refusal = response;
    } catch {
      if (request.signal?.aborted) return; // Gradio has closed it
    }
    write(ENDING);
    fail(refusal);
  }
  const start = (output) => void copyTo(output).then(() => output.close());
  return Promise.resolve(new Response(new ReadableStream({ start })));
}
