// A place on the page that shows one view from the server.

import { announce, html } from "./dom.js";
import { requestView } from "./server.js";

const OFFLINE = "The lab cannot be reached. Your text is still here: check your connection, then try again.";
const BUSY = "The lab is busy. Try again in a few seconds.";
const SETTLE_MILLISECONDS = 150;

export class Slot {
  #asked = null;
  #request = null;

  constructor(element, onShown) {
    this.element = element;
    this.onShown = onShown;
    this.content = element.querySelector(".content");
    this.waiting = element.querySelector(".waiting");
    /** The settings that the view on show was made from, or null if it shows no result. */
    this.shown = null;
  }

  /** Load the view if it is on show and out of date. A failure is retried only when `retry` is set. */
  async update(allSettings, retry) {
    const names = this.element.dataset.uses.split(" ");
    const settings = Object.fromEntries(names.map((name) => [name, allSettings[name]]));
    const asked = JSON.stringify(settings);
    const failed = !this.shown && !this.#request;
    if (asked === this.#asked && !(retry && failed)) return;
    // Only the newest request may write here, so a slow answer never covers a newer one.
    const interrupts = Boolean(this.#request);
    this.#request?.abort();
    this.#request = this.#asked = null;
    if (this.element.closest("details:not([open]), [hidden]")) return;
    const request = (this.#request = new AbortController());
    this.#asked = asked;
    this.#showProgress({ message: "Working" });
    // A slider on the move would otherwise send a request for every notch.
    if (interrupts) await new Promise((resume) => setTimeout(resume, SETTLE_MILLISECONDS));
    if (request.signal.aborted) return;
    const reply = await requestView(this.element.dataset.view, settings, request.signal, ({ progress, draft }) => {
      if (request.signal.aborted) return;
      if (draft) this.#showDraft(draft);
      else this.#showProgress(progress);
    }).catch((error) => ({ failed: true, message: error.cause === 503 ? BUSY : OFFLINE }));
    if (request.signal.aborted) return;
    this.#request = null;
    this.shown = reply.failed ? null : settings;
    this.#show(reply);
  }

  #showDraft(draft) {
    this.content.innerHTML = draft;
    this.waiting.hidden = true;
    this.shown = null;
    this.onShown(this);
  }

  #showProgress({ message, fraction }) {
    const [label, bar] = this.waiting.children;
    label.textContent = `${message}…`;
    if (typeof fraction === "number") bar.value = fraction;
    else bar.removeAttribute("value");
    this.waiting.hidden = false;
    this.element.setAttribute("aria-busy", "true");
  }

  #show(reply) {
    const hadFocus = this.content.contains(document.activeElement);
    if (reply.html) this.content.innerHTML = reply.html; // escaped by the server's templates
    else this.content.replaceChildren(problem(reply.message));
    this.waiting.hidden = true;
    this.element.setAttribute("aria-busy", "false");
    this.element.classList.toggle("failed", Boolean(reply.failed));
    this.onShown(this);
    if (hadFocus) {
      this.content.tabIndex = -1;
      this.content.focus({ preventScroll: true });
    }
    const summary = this.content.querySelector(".summary");
    if (summary) announce(summary.textContent);
  }
}

function problem(message) {
  return html("div", { class: "problem" }, html("p", { class: "summary" }, message), html("button", {}, "Try again"));
}
