// Keeps one request waiting at the server, which answers it when the room changes.

import { pause } from "../../static/core/waiting.js";
import { backoff, retryAfter } from "../../static/transport/pauses.js";

const LONGEST_MILLISECONDS = 40_000; // the server answers within 25 s
const GAP_MILLISECONDS = 1_000; // from one request's start to the next

/**
 * @typedef {{ turn: string, answered?: number, joined?: number }} Pulse
 * @typedef {object} Page
 * @property {() => Promise<{ code: string, known: Partial<Pulse> } | null>} wanted null while it needs no news
 * @property {(pulse: Pulse) => void} onPulse
 * @property {(status: number) => void} onTrouble the status is 0 if there was no answer
 */

export class Listener {
  #page;
  #round = new AbortController();
  #failures = 0;
  #notBefore = 0;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  /** Call this when the page wants other news than before. It does not cut short a pause that a server asked for. */
  async restart() {
    this.#round.abort();
    const { signal } = (this.#round = new AbortController());
    while (!signal.aborted) {
      await pause(Math.max(0, this.#notBefore - Date.now()));
      const wanted = await this.#page.wanted();
      if (!wanted || signal.aborted) return;
      this.#notBefore = Date.now() + GAP_MILLISECONDS;
      await this.#ask(wanted.code, wanted.known, signal);
    }
  }

  /**
   * @param {string} code
   * @param {Partial<Pulse>} known
   * @param {AbortSignal} round
   */
  async #ask(code, known, round) {
    const request = new AbortController();
    const stop = () => request.abort();
    const deadline = setTimeout(stop, LONGEST_MILLISECONDS);
    round.addEventListener("abort", stop);
    // After a failure it names nothing, and so is answered at once.
    const query = new URLSearchParams(this.#failures ? [] : Object.entries(known).map((pair) => pair.map(String)));
    const response = await fetch(`lab-rooms/${code}?${query}`, { signal: request.signal }).catch(() => null);
    const pulse = response?.ok ? await response.json().catch(() => null) : null;
    clearTimeout(deadline);
    round.removeEventListener("abort", stop);
    if (round.aborted) return;
    if (pulse?.turn) {
      this.#failures = 0;
      return this.#page.onPulse(pulse);
    }
    this.#notBefore = Date.now() + Math.max(backoff((this.#failures += 1)), retryAfter(response));
    this.#page.onTrouble(response?.status ?? 0);
  }
}
