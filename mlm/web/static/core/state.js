// @ts-nocheck
// The one record of what has been run: the tab on show, and each tab's settings, spelt as in a link.
// Controls write to it when they are submitted. The page, the address, links and the lab record all read from it.
// It sends "change", whose detail says whether the change is a `step` that Back should undo.

import { accepted, fromQuery, toQuery } from "./links.js";

const WHOLE_TAB = { show: "", present: false }; // or else one figure alone, perhaps for a projector

export class State extends EventTarget {
  /** Sentences about the last link, for the parts that had to be left out. */
  problems = [];
  /** In a course page: how the exercise stood, while the visitor is away at their record or at a step of it. */
  exercise = null;

  /** `layout` has each tab's `opening` settings and their `rules`. An owner's own tab has only a `path`. */
  constructor(layout) {
    super();
    this.layout = layout;
    this.data = {
      tab: Object.keys(layout)[0],
      guide: 0,
      embed: false,
      ...WHOLE_TAB,
      tabs: Object.fromEntries(Object.keys(layout).map((id) => [id, this.#fresh(id)])),
      own: { sentence: {}, choices: {} }, // what follows the visitor from tab to tab
    };
  }

  get tab() {
    return this.data.tab;
  }

  of(id) {
    return this.data.tabs[id];
  }

  select(id) {
    if (id === this.tab) return;
    Object.assign(this.data, { tab: id, ...WHOLE_TAB });
    this.problems = [];
    this.#changed(true);
  }

  /** Storage in a course page is not shared with other windows, so all work for the record is done in the frame. */
  leaveExercise() {
    if (this.data.embed) this.exercise ??= structuredClone(this.data);
  }

  backToExercise() {
    const saved = this.exercise;
    this.exercise = null;
    this.restore(saved, { whole: false });
  }

  /** Fill the screen with a figure of the tab on show. With no figure, come back. */
  present(show) {
    const step = Boolean(show) !== this.data.present;
    Object.assign(this.data, { show, present: Boolean(show) });
    this.#changed(step);
  }

  /** Whether the tab holds its answer back until the visitor has guessed. */
  awaitsGuess(id) {
    return Boolean(this.of(id).asks && !this.of(id).guessed);
  }

  commit(id, guess) {
    this.of(id).guessed = guess;
    this.#changed(false);
  }

  /** `isOwn` marks text that the visitor wrote. A `step` that is a name joins the steps of that name just before it. */
  run(id, changes, { isOwn = false, step = true } = {}) {
    const tab = this.of(id);
    const before = JSON.stringify(tab.settings);
    const hasNewText = this.#apply(id, changes);
    if (hasNewText) Object.assign(tab, { typed: isOwn, leading: isOwn });
    else if (isOwn && "text" in changes) tab.leading = true;
    this.#spreadChoices(id, changes);
    this.#changed(JSON.stringify(tab.settings) !== before && step);
  }

  /** What a run would leave, without running it. */
  settingsAfter(id, changes) {
    return { ...this.of(id).settings, ...this.#withOrphans(id, changes) };
  }

  /** Text that was typed but not run. It is kept only so that a reload does not lose it. */
  draft(id, name, text) {
    this.of(id).drafts[name] = text;
    this.dispatchEvent(new Event("draft"));
  }

  unfold(id, names) {
    this.of(id).open = names;
    this.#changed(false);
  }

  /** The server has answered the visitor's own sentence, and says how each other tab would take it. */
  carry(from, carried) {
    if (!this.of(from).leading) return;
    this.of(from).leading = false;
    this.data.own.sentence = { ...carried, [from]: { text: this.of(from).settings.text } };
    for (const [id, settings] of Object.entries(carried)) {
      if (id === from || !this.layout[id] || (this.layout[id].keepsTyped && this.of(id).typed)) continue;
      this.#apply(id, settings);
      Object.assign(this.of(id), { typed: false, leading: false });
    }
    this.#changed(false);
  }

  /** Show what a link describes. What it leaves out is the visitor's own if it is a link in the page, or the default. */
  open(query, { inPage = false, guide = this.data.guide, problems: earlier = [] } = {}) {
    const link = fromQuery(query);
    const ids = Object.keys(this.layout);
    const shows = (each) => Object.hasOwn(this.layout[each].figures ?? {}, link.show);
    const id = ids.includes(link.tab) ? link.tab : (!link.tab && ids.find(shows)) || ids[0];
    const { rules = {}, folds = [], figures = {}, exampleTexts = [] } = this.layout[id];
    const problems = [...link.problems, ...earlier];
    if (link.tab && id !== link.tab) problems.push(`There is no tab called “${link.tab}”, so this is the first one.`);
    const given = {};
    for (const [name, value] of Object.entries(link.settings)) {
      const valid = Object.hasOwn(rules, name) ? accepted(rules[name], value) : undefined;
      if (valid !== undefined) given[name] = valid;
      else if (Object.hasOwn(rules, name)) problems.push(`The link’s “${name}” is not valid, so the default is shown.`);
      else problems.push(`The link’s “${name}” is unknown here.`);
    }
    const tab = (this.data.tabs[id] = this.#fresh(id));
    tab.open = link.folds.filter((name) => folds.includes(name));
    const absent = link.folds.filter((name) => !folds.includes(name));
    problems.push(...absent.map((name) => `This tab has no part called “${name}” to open.`));
    if (link.show && !shows(id)) problems.push(`This tab has no figure called “${link.show}”, so all of it is shown.`);
    tab.asks = link.ask && Object.keys(figures).length > 0;
    if (link.ask && !tab.asks) problems.push("This tab has no figure to hold back, so the link’s “ask” does nothing.");
    if (inPage) this.#apply(id, this.#ownFor(id, given));
    this.#apply(id, given);
    if (!inPage) {
      tab.typed = this.#hasText(id, given);
      tab.leading = "text" in given && !exampleTexts.includes(given.text);
      this.#spreadChoices(id, given);
      this.data.embed = link.embed;
    }
    Object.assign(this.data, { tab: id, guide, show: shows(id) ? link.show : "", present: false });
    this.problems = problems;
    this.#changed(inPage);
  }

  /** A link in the page, with the visitor's sentence and choices written in, for opening in another window. */
  withOwn(query) {
    const { tab, settings, folds } = fromQuery(query);
    const open = folds.length > 0 && { open: folds.join() };
    return this.layout[tab] ? toQuery(tab, { ...this.#ownFor(tab, settings), ...settings, ...open }) : query;
  }

  showStop(guide) {
    this.data.guide = guide;
    this.#changed(true);
  }

  /** Take up a state that was saved, perhaps by another release: all of it, or only its tab on show. */
  restore(saved, { whole }) {
    for (const id of (whole ? Object.keys(saved.tabs) : [saved.tab]).filter((each) => this.layout[each])) {
      const { rules = {}, opening } = this.layout[id];
      const valid = Object.keys(rules).map((name) => [
        name,
        accepted(rules[name], saved.tabs[id].settings[name]) ?? opening[name],
      ]);
      this.data.tabs[id] = { ...saved.tabs[id], settings: Object.fromEntries(valid) };
    }
    if (whole) Object.assign(this.data, { own: saved.own, embed: saved.embed });
    const { show, present } = this.layout[saved.tab]?.figures?.[saved.show] ? saved : WHOLE_TAB;
    Object.assign(this.data, { show, present, tab: this.layout[saved.tab] ? saved.tab : this.tab, guide: saved.guide });
    this.problems = [];
    this.#changed(false);
  }

  #hasText(id, settings) {
    return Object.keys(settings).some((name) => this.layout[id].rules[name]?.typed);
  }

  #ownFor(id, given) {
    return { ...this.#offered(id), ...(!this.#hasText(id, given) && this.data.own.sentence[id]) };
  }

  #fresh(id) {
    return { settings: { ...this.layout[id].opening }, open: [], drafts: {}, typed: false, leading: false };
  }

  /** Returns whether some typed text changed. */
  #apply(id, changes) {
    const { rules } = this.layout[id];
    const { settings, drafts } = this.of(id);
    const changed = this.#differing(id, changes);
    for (const [name, value] of Object.entries(this.#withOrphans(id, changes))) {
      settings[name] = value;
      delete drafts[name];
    }
    const hasNewText = changed.some((name) => rules[name].typed);
    if (hasNewText) delete this.of(id).guessed;
    return hasNewText;
  }

  #differing(id, changes) {
    return Object.keys(changes).filter((name) => this.of(id).settings[name] !== String(changes[name]));
  }

  /** What belongs to a setting returns to its default when that setting changes. */
  #withOrphans(id, changes) {
    const changed = this.#differing(id, changes);
    const touched = Object.entries(this.layout[id].rules ?? {}).filter(
      ([name, { belongsTo }]) => name in changes || belongsTo.some((owner) => changed.includes(owner)),
    );
    return Object.fromEntries(touched.map(([name, rule]) => [name, String(changes[name] ?? rule.default)]));
  }

  /** The visitor's choices, such as a model, that this tab has in its menus. */
  #offered(id, choices = this.data.own.choices) {
    const { rules = {} } = this.layout[id];
    return Object.fromEntries(Object.entries(choices).filter(([name, value]) => rules[name]?.options.includes(value)));
  }

  #spreadChoices(from, changes) {
    const choices = Object.fromEntries(
      Object.entries(changes).filter(([name]) => this.layout[from].rules[name].follows),
    );
    Object.assign(this.data.own.choices, choices);
    for (const id of Object.keys(this.layout)) this.#apply(id, this.#offered(id, choices));
  }

  #changed(step) {
    this.dispatchEvent(new CustomEvent("change", { detail: { step } }));
  }
}
