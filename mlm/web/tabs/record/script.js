// The Lab record tab.

import { announce, html } from "../../static/dom.js";
import { download } from "../../static/files.js";
import { fromJson, toJson } from "../../static/record-entry.js";
import { meets } from "./checklist.js";
import { findingsOf, particulars, timeOf, toMarkdown, toPrintable, toRecordCsv } from "./formats.js";

const FORMATS = { md: toMarkdown, csv: toRecordCsv, html: toPrintable, json: toJson };

export function setUp(panel, { recorder }) {
  new RecordTab(panel, recorder.store);
  recorder.warn();
}

class RecordTab {
  #store;

  constructor(panel, store) {
    this.panel = panel;
    this.#store = store;
    store.addEventListener("change", () => this.#render());
    panel.addEventListener("settings", () => this.#render());
    this.#find("file").addEventListener("change", ({ target }) => this.#import(target));
    panel.form.addEventListener("click", ({ target }) => target.dataset.export && this.#export(target.dataset.export));
  }

  #find(name) {
    return this.panel.element.querySelector(`[data-record=${name}]`);
  }

  #render() {
    if (this.panel.element.hidden) return;
    const { entries } = this.#store;
    const parts = this.#tick(entries);
    const count = `${entries.length} ${entries.length === 1 ? "entry" : "entries"}`;
    const done = `${parts.filter((part) => part.done).length} of ${parts.length} parts of the hand-in are done.`;
    this.#find("count").textContent = `${count}. ${done}`;
    this.#find("empty").hidden = entries.length > 0;
    for (const button of this.panel.element.querySelectorAll("[data-export]")) button.disabled = !entries.length;
    // Cards that are already there stay, so a note in mid-sentence keeps its cursor.
    const list = this.#find("entries");
    const cards = new Map([...list.children].map((card) => [card.dataset.id, card]));
    let above = null;
    for (const entry of entries.toReversed()) {
      const card = cards.get(entry.id) ?? this.#card(entry);
      if (!cards.delete(entry.id)) list.insertBefore(card, above ? above.nextSibling : list.firstChild);
      const note = card.querySelector("textarea");
      if (note.value !== entry.note) note.value = entry.note;
      above = card;
    }
    for (const card of cards.values()) card.remove();
  }

  /** Ticks the checklist on the page, and returns its parts. */
  #tick(entries) {
    return [...this.#find("checklist").children].map((part) => {
      const steps = [...part.querySelectorAll("[data-needs]")];
      for (const step of steps) {
        const needs = JSON.parse(step.dataset.needs);
        const isMet = entries.some((entry) => meets(entry, needs));
        step.classList.toggle("done", isMet);
      }
      const done = steps.every((step) => step.matches(".done"));
      part.classList.toggle("done", done);
      part.querySelector("[role=img]").setAttribute("aria-label", done ? "Done" : "To do");
      return { part: part.dataset.part, done };
    });
  }

  #card(entry) {
    const note = html("textarea", { rows: 2, dir: "auto", "data-lines": "" });
    note.addEventListener("input", () => this.#store.setNote(entry, note.value));
    const remove = html("button", { type: "button" }, "Remove");
    remove.addEventListener("click", () => this.#remove({ ...entry, note: note.value }));
    const numbers = html(
      "div",
      { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Numbers" },
      particulars(entry),
    );
    return html(
      "li",
      { class: "card entry", "data-id": entry.id },
      html("h3", {}, entry.title, " ", html("small", {}, timeOf(entry))),
      findingsOf(entry)
        .slice(0, 3)
        .map((finding) => html("p", { dir: "auto" }, finding)),
      html("details", { class: "plain" }, html("summary", {}, "Input, model and numbers"), numbers),
      html("label", { class: "field" }, html("span", {}, "Your note"), note),
      html("div", { class: "toolbar" }, html("a", { href: entry.link }, "Replay"), remove),
    );
  }

  #remove(entry) {
    this.#store.remove(entry);
    const undo = html("button", { type: "button" }, "Undo");
    undo.addEventListener("click", () => this.#store.add(entry) && this.#say("The entry is back."));
    this.#say("The entry was removed. ", undo);
    undo.focus();
  }

  #export(extension) {
    const { entries } = this.#store;
    download(`lab-record.${extension}`, FORMATS[extension](entries, this.#tick(entries)));
  }

  async #import(input) {
    const [file] = input.files;
    if (!file) return;
    try {
      const entries = fromJson(new Uint8Array(await file.arrayBuffer()));
      const added = this.#store.add(...entries);
      this.#say(
        `Imported ${added} of ${entries.length}.${added < entries.length ? " The rest were here already." : ""}`,
      );
    } catch (error) {
      this.#say(`${file.name} was not imported, and your record is unchanged. ${error.message}`);
    }
    input.value = "";
  }

  #say(...content) {
    const message = this.#find("message");
    message.replaceChildren(...content);
    message.hidden = false;
    announce(message.textContent);
  }
}
