// @ts-nocheck
// A student's answers to a lesson's questions: typed, recorded, or passed over for the model answer.

import { html, newId } from "../core/dom.js";

export class WrittenAnswers {
  constructor(state, store) {
    Object.assign(this, { state, store });
  }

  /** The questions whose answers are typed but not recorded. */
  get typed() {
    return Object.keys(this.#drafts).filter((question) => this.#drafts[question].trim());
  }

  givenTo(question) {
    return this.store.answers.filter((answer) => answer.question === question);
  }

  draftOf(question) {
    return Object.hasOwn(this.#drafts, question) ? this.#drafts[question] : "";
  }

  draft(question, text) {
    this.#drafts[question] = text;
    this.state.dispatchEvent(new Event("draft"));
  }

  record(question) {
    const text = this.draftOf(question).trim();
    this.draft(question, "");
    this.#add(question, { text });
  }

  /** What was typed by then was written first, and counts as the answer. */
  seeModelAnswer(question) {
    if (this.givenTo(question).length) return;
    if (this.draftOf(question).trim()) this.record(question);
    else this.#add(question, { text: "", seen_first: true });
  }

  /** Returns how many there were. */
  recordTyped() {
    const { typed } = this;
    for (const question of typed) this.record(question);
    return typed.length;
  }

  forgetTyped() {
    for (const question of Object.keys(this.#drafts)) this.draft(question, "");
  }

  get #drafts() {
    return (this.state.data.own.answers ??= {});
  }

  #add(question, fields) {
    this.store.addAnswers({ id: newId(), time: new Date().toISOString(), question, ...fields });
  }
}

export const SEEN_FIRST = "The model answer was opened before an answer was written.";

/** A label and a text, for one of all the answers to a question. */
export function told(answer, index, all) {
  if (answer.seen_first) return ["", SEEN_FIRST];
  return [all.slice(0, index).some((each) => !each.seen_first) ? "Added later: " : "Answer: ", answer.text];
}

export function written(answer, index, all) {
  const [label, text] = told(answer, index, all);
  return html("p", { class: label ? "typed" : "hint", dir: "auto" }, html("b", {}, label), text);
}
