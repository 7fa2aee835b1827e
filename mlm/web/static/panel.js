// One tab: a form whose named controls are its whole state, and the slots that follow them.
// It sends "settings" when the state changes, "folded" when a fold closes, and "shown" when a slot has new content.

import { Slot } from "./slot.js";

const TYPED = "textarea, input:not([type])";

export class Panel extends EventTarget {
  constructor(element) {
    super();
    this.element = element;
    this.id = element.dataset.panel;
    this.title = element.querySelector("h2").textContent;
    this.form = element.querySelector("form");
    const onShown = (slot) => this.dispatchEvent(new CustomEvent("shown", { detail: slot }));
    this.slots = [...element.querySelectorAll(".slot")].map((slot) => new Slot(slot, onShown));
    /** What each button with a `data-action` does. */
    this.actions = {};
    this.defaults = this.settings;
    this.#listen();
  }

  get settings() {
    const sent = new FormData(this.form);
    const names = [...this.form.elements].map((control) => control.name).filter(Boolean);
    return Object.fromEntries(names.map((name) => [name, sent.get(name) ?? ""]));
  }

  get openFolds() {
    return [...this.form.querySelectorAll("[data-fold][open]")].map((fold) => fold.dataset.fold);
  }

  /** Opens these folds and closes the rest. Returns the names that this tab does not have. */
  unfold(names) {
    for (const fold of this.form.querySelectorAll("[data-fold]")) fold.open = names.includes(fold.dataset.fold);
    return names.filter((name) => !this.openFolds.includes(name));
  }

  /** The matching parts of the results that are on show. */
  onShow(selector) {
    const away = "[hidden], [data-fold]:not([open]), [data-fold=how], .failed";
    const isShown = (part) => !part.closest(away) && getComputedStyle(part).display !== "none";
    return [...this.form.querySelectorAll(selector)].filter(isShown);
  }

  showDrawer(drawer) {
    for (const other of this.element.parentElement.querySelectorAll(".drawer")) other.hidden = other !== drawer;
    this.form.before(drawer);
    drawer.querySelector("h3").focus();
  }

  /** Resolves once every view on show matches the settings. */
  async settle() {
    this.refresh();
    while (this.slots.some((slot) => slot.isLoading)) {
      await new Promise((resume) => setTimeout(resume, 50));
    }
  }

  /** Change settings without running anything. Returns the names whose value was refused. */
  assign(changes) {
    return Object.keys(changes).filter((name) => !this.#assignOne(name, String(changes[name])));
  }

  set(changes) {
    this.assign(changes);
    this.refresh(true);
  }

  refresh(retry = false) {
    this.dispatchEvent(new Event("settings"));
    const { settings } = this;
    for (const label of this.form.querySelectorAll("[data-shows]")) label.textContent = settings[label.dataset.shows];
    for (const button of this.form.querySelectorAll("[data-set][aria-pressed]")) {
      const wanted = Object.entries(JSON.parse(button.dataset.set));
      button.setAttribute(
        "aria-pressed",
        wanted.every(([name, value]) => settings[name] === value),
      );
    }
    for (const area of this.form.querySelectorAll("textarea")) fitHeight(area);
    for (const slot of this.slots) slot.update(settings, retry);
  }

  #onFold(fold) {
    if (fold.open) this.refresh();
    else this.dispatchEvent(new Event("folded"));
  }

  #assignOne(name, value) {
    const controls = [...this.form.elements].filter((control) => control.name === name);
    const [control] = controls;
    if (!name || !control) return false;
    if (control.type === "checkbox") {
      control.checked = /^(1|true|on|yes)$/i.test(value);
      return control.checked || /^(|0|false|off|no)$/i.test(value);
    }
    if (control.type === "radio") {
      const chosen = controls.find((option) => option.value === value);
      if (chosen) chosen.checked = true;
      return Boolean(chosen);
    }
    const before = control.value;
    control.value = value;
    const isText = control.matches(`${TYPED}, [type=hidden]`);
    const accepted = isText || (control.value === value && control.checkValidity() && control.selectedIndex !== -1);
    if (!accepted) control.value = before;
    return accepted;
  }

  #listen() {
    const { form } = this;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.refresh(true);
    });
    form.addEventListener("keydown", (event) => {
      const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
      if (!sends || !event.target.matches("textarea:not([data-lines])")) return;
      event.preventDefault();
      this.refresh(true);
    });
    form.addEventListener("input", ({ target }) => {
      if (target.matches("textarea")) fitHeight(target);
      if (target.dataset.clears) this.assign({ [target.dataset.clears]: "" }); // it belonged to the old text
      if (target.name && !target.matches(TYPED) && target.checkValidity()) this.refresh();
    });
    form.addEventListener("change", ({ target }) => target.type === "number" && target.reportValidity());
    form.addEventListener("toggle", ({ target }) => target.dataset.fold && this.#onFold(target), true);
    form.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button?.dataset.set) this.set(JSON.parse(button.dataset.set));
      else if (button?.dataset.action) this.actions[button.dataset.action](button);
      else if (button?.matches(".word")) this.set(hiding(button));
    });
  }
}

/** The settings for a sentence with its blank moved to the clicked word. */
function hiding(word) {
  const runs = [...word.closest("[data-hides]").querySelectorAll("[data-source]")];
  const text = runs.map((run) => (run === word ? "[MASK]" : run.dataset.source)).join("");
  return { text, hidden: word.dataset.source, guess: word.form.elements.hidden ? "" : word.dataset.source };
}

function fitHeight(area) {
  area.style.height = "auto";
  if (area.scrollHeight) area.style.height = `${area.scrollHeight + 2}px`;
}
