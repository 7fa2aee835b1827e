// Which tab is on show, and the address bar that follows it.

import { addressOf, fromQuery, MAX_LINK_LENGTH } from "./links.js";

export class Navigation {
  constructor(root, panels) {
    this.root = root;
    this.panels = panels;
    this.tabs = [...root.querySelectorAll("[role=tab]")];
    this.embedded = fromQuery(location.search).embed;
    this.theme = new URLSearchParams(location.search).get("__theme");
    root.classList.toggle("embedded", this.embedded);
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("keydown", (event) => this.#onArrowKey(event));
    for (const panel of panels.values()) panel.addEventListener("settings", () => this.#writeAddress(panel));
  }

  /** Show what a link describes. What it leaves out, or gets wrong, takes the default. */
  open(query) {
    const { tab, settings, problems } = fromQuery(query);
    const [first] = this.panels.values();
    const panel = this.panels.get(tab) ?? first;
    if (tab && panel.id !== tab) problems.push(`There is no tab called “${tab}”, so this is the first one.`);
    if (Object.keys(settings).length) panel.assign(panel.defaults);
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
    const further = this.root.querySelector("#further");
    further.hidden = !further.querySelector("[aria-selected=true]");
    for (const panel of this.panels.values()) panel.element.hidden = panel.id !== id;
    this.panels.get(id).refresh();
  }

  #writeAddress(panel) {
    if (panel.element.hidden) return;
    this.root.querySelector("#full-lab").href = addressOf(panel);
    const address = new URL(addressOf(panel, { embed: this.embedded }));
    if (this.theme) address.searchParams.set("__theme", this.theme);
    if (address.href.length > MAX_LINK_LENGTH) return;
    try {
      history.replaceState(null, "", address);
    } catch {
      // Sandboxed frames forbid this, and Safari limits how often it happens.
    }
  }

  #onClick(event) {
    const tab = event.target.closest("[role=tab]");
    if (tab) this.show(tab.dataset.tab);
    const link = event.target.closest("a[href^='?']");
    if (!link || event.ctrlKey || event.metaKey) return;
    if (this.embedded) {
      link.target = "_blank";
      return;
    }
    event.preventDefault();
    this.open(link.getAttribute("href"));
    this.root.querySelector("[role=tabpanel]:not([hidden]) h2").focus();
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
