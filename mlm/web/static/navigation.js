// Which tab is on show, and the address bar that follows it.

import { addressOf, fromQuery, MAX_LINK_LENGTH, toQuery } from "./links.js";

export class Navigation {
  /** Parameters that stay in the address whichever tab is on show. */
  #kept = new Map([["__theme", new URLSearchParams(location.search).get("__theme")]]);
  #exercise = null;

  constructor(root, panels) {
    this.root = root;
    this.panels = panels;
    this.tabs = [...root.querySelectorAll("[role=tab]")];
    this.embedded = fromQuery(location.search).embed;
    root.classList.toggle("embedded", this.embedded);
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("keydown", (event) => this.#onArrowKey(event));
    for (const panel of panels.values()) {
      for (const change of ["settings", "folded"]) panel.addEventListener(change, () => this.#writeAddress(panel));
    }
  }

  keep(name, value) {
    this.#kept.set(name, value);
    for (const panel of this.panels.values()) this.#writeAddress(panel);
  }

  /** Show what a link describes. What it leaves out, or gets wrong, takes the default. */
  open(query, earlierProblems = []) {
    const { tab, settings, folds, problems } = fromQuery(query);
    problems.push(...earlierProblems);
    const [first] = this.panels.values();
    const panel = this.panels.get(tab) ?? first;
    if (tab && panel.id !== tab) problems.push(`There is no tab called “${tab}”, so this is the first one.`);
    if (Object.keys(settings).length || folds) {
      panel.assign(panel.defaults);
      for (const name of panel.unfold(folds ?? [])) problems.push(`This tab has no part called “${name}” to open.`);
    }
    for (const name of panel.assign(settings)) {
      const known = Object.hasOwn(panel.defaults, name);
      problems.push(`The link’s “${name}” ${known ? "is not valid, so the default is shown" : "is unknown here"}.`);
    }
    this.show(panel.id, problems);
  }

  show(id, problems = []) {
    const note = this.root.querySelector("#link-note");
    note.textContent = problems.join(" ");
    note.hidden = !problems.length;
    for (const tab of this.tabs) {
      const selected = (tab.dataset.holds ?? tab.dataset.tab).split(" ").includes(id);
      tab.setAttribute("aria-selected", selected);
      tab.tabIndex = selected ? 0 : -1;
    }
    if (id !== "record") this.#exercise = id;
    for (const drawer of this.root.querySelectorAll(".drawer")) drawer.hidden = true;
    const further = this.root.querySelector("#further");
    further.hidden = !further.querySelector("[aria-selected=true]");
    for (const panel of this.panels.values()) panel.element.hidden = panel.id !== id;
    this.panels.get(id).refresh();
  }

  #writeAddress(panel) {
    // In a course page the record is a detour, and a reload should come back to the exercise.
    if (panel.element.hidden || (this.embedded && panel.id === "record")) return;
    this.root.querySelector("#full-lab").href = addressOf(panel);
    const address = new URL(addressOf(panel, { embed: this.embedded }));
    if (address.href.length > MAX_LINK_LENGTH) address.search = toQuery(panel.id, {}, { embed: this.embedded });
    for (const [name, value] of this.#kept) if (value) address.searchParams.set(name, value);
    try {
      history.replaceState(null, "", address);
    } catch {
      // Sandboxed frames forbid this, and Safari limits how often it happens.
    }
  }

  #onClick(event) {
    const button = event.target.closest("[data-tab], [data-back]");
    if (button) {
      this.show(button.dataset.tab ?? this.#exercise ?? "fill");
      if (!button.matches("[role=tab]")) this.root.querySelector("[role=tabpanel]:not([hidden]) h2").focus();
    }
    const link = event.target.closest("a[href^='?']");
    if (!link || event.ctrlKey || event.metaKey) return;
    if (this.embedded) {
      link.target = "_blank";
      return;
    }
    event.preventDefault();
    this.#follow(link.getAttribute("href"));
  }

  /** Go to what a link in the page is about: the last fold that it opens, or else its tab. */
  async #follow(query) {
    this.open(query);
    const panel = [...this.panels.values()].find(({ element }) => !element.hidden);
    const fold = fromQuery(query).folds?.findLast((name) => panel.openFolds.includes(name));
    const target = panel.element.querySelector(fold ? `[data-fold=${fold}] > summary` : "h2");
    target.focus();
    await panel.settle(); // results above it move it down as they arrive
    const isLow = target.getBoundingClientRect().top > innerHeight / 2;
    if (isLow && document.activeElement === target) target.scrollIntoView();
  }

  #onArrowKey(event) {
    if (!event.target.matches("[role=tab]")) return;
    const row = [...event.target.parentElement.children];
    const at = row.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % row.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    row.at(to).focus();
    row.at(to).click();
  }
}
