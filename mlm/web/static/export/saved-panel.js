// @ts-nocheck
// A tab in a saved page: the lab's own panel and script, over a channel that answers from saved replies.

import { html } from "../core/dom.js";
import { setUpCopying } from "./files.js";
import { queryOf } from "../core/links.js";
import { Panel } from "../core/panel.js";
import { freeze } from "./saved-controls.js";
import { State } from "../core/state.js";

export function keyOf(view, settings) {
  return JSON.stringify([view, settings]);
}

/** The page calls this. Until then it shows the same results, without controls. */
export function start(saved, script) {
  const { panel } = mountSaved(document.querySelector("main"), saved, script);
  const follow = () => (document.getElementById("live-lab").href = new URL(queryOf(panel.state, saved.id), saved.link));
  panel.addEventListener("settings", follow);
  setUpCopying();
}

export function mountSaved(place, { id, layout, markup, link, open, results, replies, extras }, script) {
  place.innerHTML = markup; // escaped by the server's templates
  for (const extra of place.querySelectorAll(".menu")) extra.remove();
  const state = new State({ [id]: layout });
  state.run(id, results[0].settings);
  state.unfold(id, open);
  const channel = {
    ask: async (view, settings) => replies[keyOf(view, settings)] ?? unsaved(queryOf(state, id)),
    retryNow() {},
  };
  const panel = new Panel(place.querySelector("[data-panel]"), state, channel);
  script.setUp?.(panel, { state, extras });
  const choices = offer(panel, results);

  function tidy() {
    freeze(panel.form, (name, control) => needsServer(panel, name, control));
    for (const inPage of panel.form.querySelectorAll("a[href^='?']")) {
      Object.assign(inPage, { href: new URL(inPage.getAttribute("href"), link), target: "_blank", rel: "noopener" });
      if (inPage.matches(".next")) inPage.append(" (live lab)");
    }
  }
  panel.onDraw(tidy);
  panel.start();
  return { panel, choices };
}

/** A setting that only some other fold depends on stays live, and that fold says when it has no answer. */
function needsServer(panel, name, control) {
  return panel.slots.some(
    (slot) => name in slot.used({}) && (slot.element.closest("[data-fold]")?.contains(control) ?? true),
  );
}

/** Gives each result a chip. The one that the page opens on needs none if it is an example's. */
function offer(panel, [own, ...examples]) {
  const unfolded = panel.slots.filter((slot) => !slot.element.closest("[data-fold]"));
  const identity = (settings) => JSON.stringify(unfolded.map((slot) => slot.used(settings)));
  const marked = (result) => ({ ...result, isOpening: identity(result.settings) === identity(own.settings) });
  const choices = [...(examples.map(marked).some((each) => each.isOpening) ? [] : [own]), ...examples].map(marked);
  const chips = choices.map(({ label, chip }) => {
    const button = html("button", { type: "button", class: "chip", dir: "auto" }, label);
    button.addEventListener("click", () => panel.run(chip));
    return button;
  });
  panel.form.querySelector(".examples")?.replaceChildren(...chips);
  panel.addEventListener("settings", () => {
    const onShow = identity(panel.settings);
    chips.forEach((chip, at) => chip.setAttribute("aria-current", identity(choices[at].settings) === onShow));
  });
  return choices;
}

export function unsaved(query) {
  const said = "This part needs the model, and no answer was saved for these settings. ";
  const note = html(
    "p",
    { class: "note", "data-announce": "" },
    said,
    html("a", { href: query }, "See it in the live lab"),
    ".",
  );
  return { html: note.outerHTML, failed: said };
}
