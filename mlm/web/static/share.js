// The Share drawer: a link, an iframe for a course page, and a QR code.

import { html } from "./dom.js";
import { addressOf, MAX_LINK_LENGTH } from "./links.js";
import { Slot } from "./slot.js";

// The width is a column of 600 px, less the page’s padding.
const FRAME = { width: 572, lowest: 720, highest: 1600, margins: 90 };

export class Share {
  #panel = null;
  #changes = {};

  constructor(element, state, channel, title) {
    Object.assign(this, { element, state, title });
    this.code = new Slot(element.querySelector(".slot"), channel);
    element.addEventListener("toggle", () => this.#render(), true);
    element.addEventListener("click", ({ target }) => target.closest(".problem button") && this.#render());
    state.addEventListener("change", () => this.#render());
  }

  /** `changes` are settings in which the link differs from the tab on show. */
  open(panel, changes = {}, title = "Share this result") {
    this.#panel = panel;
    this.#changes = changes;
    this.element.querySelector("h3").textContent = title;
    panel.showDrawer(this.element);
    this.#render();
  }

  /** Course pages strip the scripts that resize a frame, so measure the tab as a narrow column would lay it out. */
  #frameHeight() {
    const lab = this.element.closest(".lab");
    lab.style.width = `${FRAME.width}px`;
    const needed = this.#panel.form.offsetHeight + lab.querySelector(".heading").offsetHeight + FRAME.margins;
    lab.style.width = "";
    return Math.min(FRAME.highest, Math.max(FRAME.lowest, needed));
  }

  #render() {
    if (this.element.hidden) return;
    const find = (name) => this.element.querySelector(`[data-share=${name}]`);
    const [link, embedded] = [false, true].map((embed) =>
      addressOf(this.state, this.#panel.id, { embed, changes: this.#changes }),
    );
    const fits = embedded.length <= MAX_LINK_LENGTH;
    find("ready").hidden = !fits;
    find("too-long").hidden = fits;
    const [found, limit] = [embedded.length, MAX_LINK_LENGTH].map((count) => count.toLocaleString("en"));
    const advice = this.#panel.form.querySelector("[data-if-too-long]")?.dataset.ifTooLong ?? "Shorten the text.";
    find("too-long").textContent =
      `This is too long for a link: ${found} characters, and the limit is ${limit}. ${advice}`;
    if (!fits) return;
    find("local").hidden = !/^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(location.hostname);
    find("link").value = link;
    // Only attributes that Canvas and Moodle keep.
    find("frame").value = html("iframe", {
      src: embedded,
      title: `${this.title}: ${this.#panel.title}`,
      width: "100%",
      height: this.#frameHeight(),
      style: "border: 0",
      allow: "clipboard-write",
    }).outerHTML;
    this.code.update({ link }, true);
  }
}
