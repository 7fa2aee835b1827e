// @ts-nocheck
// What the guided path puts in the record: written answers, and the results that its stops ask for.

import { tick } from "./checklist.js";
import { announce, html, newId } from "../core/dom.js";

export class WrittenAnswers {
  #questions;

  constructor(guide, state, store) {
    Object.assign(this, { guide, state, store });
    this.#questions = [...guide.querySelectorAll("[data-question]")];
    for (const each of this.#questions) {
      const { question } = each.dataset;
      const [box, button] = each.querySelectorAll("textarea, button");
      // This script comes late, so the student may have started, and may have an earlier draft that was not yet on show.
      if (box.value) this.#draft(question, [this.#drafts[question], box.value].filter(Boolean).join("\n"));
      box.addEventListener("input", () => this.#draft(question, box.value));
      button.addEventListener("click", () => {
        box.value = box.value.trim();
        if (!box.reportValidity()) return;
        this.#record(question);
        announce(each.querySelector("[data-model-answer]").textContent);
      });
    }
    guide.addEventListener("click", ({ target }) => {
      if (target.matches("[data-keep-result]")) guide.parentElement.querySelector("[data-menu=record]")?.click();
    });
    for (const source of [state, store]) source.addEventListener("change", () => this.#render());
    this.#render();
  }

  /** The questions whose answers are typed but not recorded. */
  get typed() {
    return Object.keys(this.#drafts).filter((question) => this.#drafts[question].trim());
  }

  /** Returns how many there were. */
  recordTyped() {
    const { typed } = this;
    for (const question of typed) this.#record(question);
    return typed.length;
  }

  forgetTyped() {
    for (const question of Object.keys(this.#drafts)) this.#draft(question, "");
    this.#render();
  }

  get #drafts() {
    return (this.state.data.own.answers ??= {});
  }

  #draft(question, text) {
    this.#drafts[question] = text;
    this.state.dispatchEvent(new Event("draft"));
  }

  #record(question) {
    const text = this.#drafts[question].trim();
    this.#draft(question, "");
    this.store.addAnswers({ id: newId(), time: new Date().toISOString(), question, text });
  }

  #render() {
    if (this.guide.hidden) return;
    tick(this.guide, this.store.entries);
    const { answers } = this.store;
    for (const each of this.#questions) {
      const { question } = each.dataset;
      const given = answers.filter((answer) => answer.question === question);
      const [box, button] = each.querySelectorAll("textarea, button");
      each.querySelector("[data-given]").replaceChildren(...given.map(written));
      each.querySelector("[data-model-answer]").hidden = !given.length;
      button.textContent = given.length ? "Add to my answer" : "Record my answer, and compare";
      if (box.value !== (this.#drafts[question] ?? "")) box.value = this.#drafts[question] ?? "";
    }
  }
}

export function lead(index) {
  return index ? "Added later: " : "Answer: ";
}

export function written({ text }, index) {
  return html("p", { class: "typed", dir: "auto" }, html("b", {}, lead(index)), text);
}
