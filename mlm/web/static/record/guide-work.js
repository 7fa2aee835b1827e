// @ts-nocheck
// What the guided path puts in the record: written answers, and the results that its stops ask for.

import { tick } from "./checklist.js";
import { announce, html, newId } from "../core/dom.js";

export function setUpGuideWork(guide, state, store) {
  const drafts = () => (state.data.own.answers ??= {});
  const questions = [...guide.querySelectorAll("[data-question]")];

  function render() {
    if (guide.hidden) return;
    tick(guide, store.entries);
    const { answers } = store;
    for (const each of questions) {
      const { question } = each.dataset;
      const given = answers.filter((answer) => answer.question === question);
      const [box, button] = each.querySelectorAll("textarea, button");
      each.querySelector("[data-given]").replaceChildren(...given.map(written));
      each.querySelector("[data-model-answer]").hidden = !given.length;
      button.textContent = given.length ? "Add to my answer" : "Record my answer, and compare";
      if (box.value !== (drafts()[question] ?? "")) box.value = drafts()[question] ?? "";
    }
  }

  for (const each of questions) {
    const { question } = each.dataset;
    const [box, button] = each.querySelectorAll("textarea, button");
    box.addEventListener("input", () => {
      drafts()[question] = box.value;
      state.dispatchEvent(new Event("draft"));
    });
    button.addEventListener("click", () => {
      const text = (box.value = box.value.trim());
      if (!box.reportValidity()) return;
      delete drafts()[question];
      state.dispatchEvent(new Event("draft"));
      store.addAnswers({ id: newId(), time: new Date().toISOString(), question, text });
      announce(each.querySelector("[data-model-answer]").textContent);
    });
  }
  guide.addEventListener("click", ({ target }) => {
    if (target.matches("[data-keep-result]")) guide.parentElement.querySelector("[data-menu=record]")?.click();
  });
  for (const source of [state, store]) source.addEventListener("change", render);
  render();
}

export function lead(index) {
  return index ? "Added later: " : "Answer: ";
}

export function written({ text }, index) {
  return html("p", { class: "typed", dir: "auto" }, html("b", {}, lead(index)), text);
}
