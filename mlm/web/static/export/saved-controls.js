// @ts-nocheck
// In a saved page, a control that needs the server gives way to its value, in words.

import { html } from "../core/dom.js";

/** Controls are hidden and not removed, as a tab's script may still look for them. */
export function freeze(form, needsServer) {
  for (const old of form.querySelectorAll(".frozen")) old.remove();
  for (const control of form.querySelectorAll(":is(input, select, textarea)[name]")) {
    if (!needsServer(control.name, control)) continue;
    const holder = control.closest(".guess, .switch") ?? control.closest("label") ?? control;
    const [label, value] = inWords(control, holder);
    holder.hidden = true;
    if (!label || !value) continue;
    const parts = [html("small", {}, label), " ", html("span", { dir: "auto" }, value)];
    holder.after(html("p", { class: `frozen ${control.matches("textarea") ? "sentence" : ""}` }, parts));
  }
  for (const button of form.querySelectorAll("button")) {
    const sets = Object.keys(JSON.parse(button.dataset.set ?? "{}"));
    const isDead = button.type === "submit" || sets.some((name) => needsServer(name, button));
    if (button.matches(".word:not([data-set], [data-action])") || (isDead && button.matches(".word"))) {
      button.replaceWith(...button.childNodes);
    } else if (isDead) button.hidden = true;
  }
  for (const group of form.querySelectorAll(".content .examples"))
    group.hidden = !group.querySelector("button:not([hidden])");
  for (const advice of form.querySelectorAll(".hint[data-not-exported]")) advice.hidden = true;
}

function inWords(control, holder) {
  const wordsOf = (label) => label.textContent.trim();
  if (control.type === "checkbox") return [wordsOf(holder), control.checked ? "Yes" : "No"];
  if (control.type === "radio")
    return [holder.getAttribute("aria-label"), control.checked && wordsOf(control.parentElement)];
  const label = holder.matches(".field") && wordsOf(holder.firstElementChild.firstChild).replace(/^Your s/, "S");
  return [label, control.matches("select") ? control.selectedOptions[0]?.text : control.value];
}
