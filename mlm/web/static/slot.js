// A place on the page that shows one view from the server.

import { announce, html } from "./dom.js";
import { requestView, troubleWith } from "./server.js";

const SETTLE_MILLISECONDS = 150;
const AGAIN_MILLISECONDS = 2500;
const OUT_OF_SIGHT = "details:not([open]), [hidden]";

export class Slot {
  #asked = null;
  #request = null;
  #again = null;
  #markup = null;

  constructor(element, onShown = () => {}) {
    this.element = element;
    this.onShown = onShown;
    this.content = element.querySelector(".content");
    this.waiting = element.querySelector(".waiting");
    /** The settings that the view on show was made from, or null if it shows no result. */
    this.shown = null;
  }

  get isLoading() {
    return this.#request !== null;
  }

  /** Load the view if it is on show and out of date. A failure is retried only when `retry` is set. */
  update(allSettings, retry) {
    const names = this.element.dataset.uses.split(" ");
    const settings = Object.fromEntries(names.map((name) => [name, allSettings[name]]));
    const asked = JSON.stringify(settings);
    const failed = !this.shown && !this.#request;
    if (asked === this.#asked && !(retry && failed)) return;
    // Only the newest request may write here, so a slow answer never covers a newer one.
    const interrupts = Boolean(this.#request);
    this.#request?.abort();
    clearTimeout(this.#again);
    this.#request = this.#asked = null;
    if (this.element.closest(OUT_OF_SIGHT)) return;
    this.#asked = asked;
    this.#showProgress({ message: "Working" });
    this.#load(settings, { delay: interrupts ? SETTLE_MILLISECONDS : 0 });
  }

  async #load(settings, { delay = 0, isRepeat = false }) {
    const { signal } = (this.#request = new AbortController());
    // A slider on the move would otherwise send a request for every notch.
    if (delay) await new Promise((resume) => setTimeout(resume, delay));
    if (signal.aborted) return;
    const reply = await requestView(this.element.dataset.view, settings, signal, ({ progress, draft }) => {
      if (signal.aborted || isRepeat) return;
      if (draft) this.#showDraft(draft);
      else this.#showProgress(progress);
    }).catch((error) => ({ failed: true, message: troubleWith(error) }));
    if (signal.aborted) return;
    this.#request = null;
    this.shown = reply.failed ? null : settings;
    if (!isRepeat || !reply.html || reply.html !== this.#markup) this.#show(reply, isRepeat);
    if (this.#isUnfinished) this.#again = setTimeout(() => this.#repeat(settings), AGAIN_MILLISECONDS);
  }

  /** A view of work that goes on without us, as training does. Asking again holds no connection open. */
  get #isUnfinished() {
    return this.content.querySelector("[data-again]") !== null;
  }

  #repeat(settings) {
    if (this.element.closest(OUT_OF_SIGHT)) this.#asked = null;
    else this.#load(settings, { isRepeat: true });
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

  #show(reply, isRepeat) {
    const unfolded = isRepeat && this.content.querySelector("details[open]");
    this.#markup = reply.html;
    const hadFocus = this.content.contains(document.activeElement);
    if (reply.html)
      this.content.innerHTML = reply.html; // escaped by the server's templates
    else this.content.replaceChildren(problem(reply.message));
    if (unfolded) this.content.querySelector("details")?.toggleAttribute("open", true);
    this.waiting.hidden = true;
    this.element.setAttribute("aria-busy", "false");
    this.element.classList.toggle("failed", Boolean(reply.failed));
    this.onShown(this);
    if (hadFocus) {
      this.content.tabIndex = -1;
      this.content.focus({ preventScroll: true });
    }
    const spoken = [...this.content.querySelectorAll(".summary, [data-announce]")].map((part) => part.textContent);
    if (spoken.length && !(isRepeat && this.#isUnfinished)) announce(spoken.join(" "));
  }
}

function problem(message) {
  return html("div", { class: "problem" }, html("p", { class: "summary" }, message), html("button", {}, "Try again"));
}
