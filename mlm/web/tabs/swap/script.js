// @ts-nocheck
// Clicking a word in the drawn sentence opens a box for the word to swap it with.

import { isComposing, isEnter } from "../../static/core/dom.js";

export function setUp(panel) {
  const { content } = panel.slot("answer");
  const box = () => content.querySelector(".offer");
  const chosen = () => content.querySelector("[aria-expanded=true]");

  function offer(button) {
    chosen()?.setAttribute("aria-expanded", false);
    button.setAttribute("aria-expanded", true);
    box().hidden = false;
    const { source } = button.dataset;
    box().querySelector("label > span").textContent = source ? `Swap “${source}” for` : "Also try";
    box().querySelector("input").focus();
  }

  function cancel() {
    box().hidden = true;
    chosen().focus();
    chosen().setAttribute("aria-expanded", false);
  }

  function swap() {
    const { options, source } = chosen().dataset;
    const braces = `{${options ?? source}|${box().querySelector("input").value.trim()}}`;
    const runs = [...content.querySelectorAll(".sentence [data-source]")];
    const text = runs.map((run) => (run.contains(chosen()) ? braces : run.dataset.source)).join("");
    panel.run({ text }, { isOwn: true });
  }

  Object.assign(panel.actions, { offer, cancel, swap });
  content.addEventListener("keydown", (event) => {
    if (!event.target.closest(".offer")) return;
    if (event.key === "Escape" && !isComposing(event)) cancel();
    else if (isEnter(event) && event.target.matches("input")) swap();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
