// @ts-nocheck
// The one record of what has been run: the tab on show, and each tab's settings, spelt as in a link.
// Controls write to it when they are submitted. The page, the address, links and the lab record all read from it.
// It sends "change", whose detail says whether the change is a `step` that Back should undo.
//
// A tab also knows what is the visitor's: `drafts` are typed but not run, and `own` names the settings that they wrote.
// Nothing that happens elsewhere replaces those. If an example or a link does, `replaced` keeps them for Undo.

import { targetOf } from "./link-target.js";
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
      isFromLesson: false, // the tab on show then offers the way back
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
    this.#goTo(id, WHOLE_TAB);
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

  /** Fill the screen with a figure of the tab on show. With no figure, come back. A lesson's slides have no names. */
  present(show, present = Boolean(show)) {
    const step = present !== this.data.present;
    Object.assign(this.data, { show, present });
    this.#changed(step);
  }

  /** Whether the tab holds its answer back until the visitor has guessed. */
  awaitsGuess(id) {
    return Boolean(this.of(id).asks && !this.of(id).guessed && !this.layout[id].hasSlides);
  }

  commit(id, guess) {
    this.of(id).guessed = guess;
    this.#changed(false);
  }

  /** `isOwn` marks text that the visitor wrote. A `step` that is a name joins the steps of that name just before it. */
  run(id, changes, { isOwn = false, step = true } = {}) {
    const tab = this.of(id);
    const before = JSON.stringify(tab.settings);
    if (isOwn && this.#hasText(id, changes)) delete tab.replaced;
    this.#keepForUndo(id, changes);
    if (this.#apply(id, changes, isOwn)) tab.leading = isOwn;
    else if (isOwn && "text" in changes) tab.leading = true;
    this.#spreadChoices(id, changes);
    this.#changed(JSON.stringify(tab.settings) !== before && step);
  }

  undoReplacing(id) {
    const tab = this.of(id);
    const { settings, drafts, own } = tab.replaced;
    this.#apply(id, settings);
    Object.assign(tab, { drafts: { ...tab.drafts, ...drafts }, own, replaced: undefined });
    this.#changed(true);
  }

  /** What a run would leave, without running it. */
  settingsAfter(id, changes) {
    return { ...this.of(id).settings, ...this.#withOrphans(id, changes) };
  }

  /** Text that was typed but not run. Links and the record never hold it. */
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
      if (id === from || !this.layout[id] || !this.#mayFollow(id)) continue;
      this.#apply(id, settings);
      Object.assign(this.of(id), { followed: Object.keys(settings), leading: false });
    }
    this.#changed(false);
  }

  /** A link from outside describes a whole tab. One in the page changes only what it names, unless it `isWhole` too. */
  open(query, { inPage = false, isWhole = false } = {}) {
    const { id, given, open, asks, show, embed, stop, problems } = targetOf(this.layout, query);
    const { opening, rules, exampleTexts = [] } = this.layout[id];
    if (!inPage) this.data.tabs[id] = this.#fresh(id);
    const tab = this.of(id);
    const changes = isWhole ? { ...this.#asOpened(id, given), ...given } : given;
    this.#keepForUndo(id, changes, true);
    this.#apply(id, changes);
    // A sentence that a link in the page passes on may be followed by the next. A list is somebody's work.
    const isWork = (name) => given[name] !== opening[name] && (inPage ? rules[name].lines : rules[name].typed);
    tab.own = [...new Set([...tab.own, ...Object.keys(given).filter(isWork)])];
    tab.open = isWhole ? open : [...new Set([...tab.open, ...open])];
    tab.asks = asks;
    if (!inPage) {
      tab.leading = "text" in given && !exampleTexts.includes(given.text);
      this.#spreadChoices(id, given);
      this.data.embed = embed;
    }
    if (stop) this.#apply("lesson", stop);
    if (stop || (inPage && this.tab === "lesson")) this.data.isFromLesson = true;
    this.#goTo(id, { show, present: false });
    this.problems = problems;
    this.#changed(inPage);
  }

  /** A link in the page, with the visitor's sentence and choices written in, for opening in another window. */
  withOwn(query) {
    const { tab, settings, folds } = fromQuery(query);
    const open = folds.length > 0 && { open: folds.join() };
    return this.layout[tab] ? toQuery(tab, { ...this.#ownFor(tab, settings), ...settings, ...open }) : query;
  }

  /** Take up a state that was saved, perhaps by another release: all of it, or its tab on show and what followed from it. */
  restore(saved, { whole }) {
    for (const id of Object.keys(saved.tabs).filter((each) => this.layout[each])) {
      const { rules = {}, opening } = this.layout[id];
      const valid = (name) => [name, accepted(rules[name], saved.tabs[id].settings[name]) ?? opening[name]];
      const then = {
        ...this.#fresh(id),
        ...saved.tabs[id],
        settings: Object.fromEntries(Object.keys(rules).map(valid)),
      };
      if (whole || id === saved.tab) this.data.tabs[id] = then;
      else this.#followAsThen(id, then);
    }
    if (whole) Object.assign(this.data, { own: saved.own, embed: saved.embed });
    else Object.assign(this.data.own, { sentence: saved.own.sentence, choices: saved.own.choices });
    const { figures, hasSlides } = this.layout[saved.tab] ?? {};
    const { show, present } = figures?.[saved.show] || hasSlides ? saved : WHOLE_TAB;
    this.data.isFromLesson = Boolean(saved.isFromLesson);
    this.#goTo(this.layout[saved.tab] ? saved.tab : this.tab, { show, present });
    this.problems = [];
    this.#changed(false);
  }

  /** The sentence and the models that reached this tab from another go back to how they were. Its own work stays. */
  #followAsThen(id, then) {
    const { rules = {} } = this.layout[id];
    const asThen = (names) =>
      Object.fromEntries(names.filter((name) => rules[name]).map((name) => [name, then.settings[name]]));
    const names = [...new Set([...this.of(id).followed, ...then.followed])];
    this.#apply(id, asThen(Object.keys(rules).filter((name) => rules[name].follows)));
    if (!names.length || !this.#mayFollow(id)) return;
    const belonging = Object.keys(rules).filter((name) => rules[name].belongsTo.some((each) => names.includes(each)));
    if (this.#differing(id, asThen(names)).length) this.#apply(id, asThen([...names, ...belonging]));
    Object.assign(this.of(id), { followed: then.followed, own: then.own });
  }

  /** Tabs that are about one sentence share it. The others keep what was written in them. */
  #mayFollow(id) {
    const { drafts, settings, own } = this.of(id);
    const { rules, keepsTyped } = this.layout[id];
    const isTyping = Object.entries(drafts).some(
      ([name, text]) => rules[name]?.typed && text && text !== settings[name],
    );
    return !isTyping && !(keepsTyped && own.length > 0);
  }

  /** One line that has been run is a step back, and needs no Undo if the visitor chose an example in its place. */
  #keepForUndo(id, changes, isByLink = false) {
    const tab = this.of(id);
    const isDraft = (name) => name in tab.drafts && tab.drafts[name] !== tab.settings[name];
    const textOf = (name) => (tab.drafts[name] ?? tab.settings[name]).trim();
    const lost = Object.keys(changes).filter(
      (name) => (isDraft(name) || tab.own.includes(name)) && !String(changes[name]).includes(textOf(name)),
    );
    const isMuch = lost.map(textOf).join("\n").includes("\n") || lost.some(isDraft);
    const isWanted = isMuch || (lost.length > 0 && isByLink && this.layout[id].keepsTyped);
    if (!isWanted && !(tab.replaced && this.#hasText(id, changes))) return;
    const earlier = tab.replaced ?? { own: tab.own };
    const settings = Object.keys(this.#withOrphans(id, changes)).map((name) => [name, tab.settings[name]]);
    tab.replaced = {
      settings: { ...Object.fromEntries(settings), ...earlier.settings },
      drafts: {
        ...earlier.drafts,
        ...Object.fromEntries(lost.filter(isDraft).map((name) => [name, tab.drafts[name]])),
      },
      own: earlier.own,
    };
  }

  #hasText(id, settings) {
    return Object.keys(settings).some((name) => this.layout[id].rules[name]?.typed);
  }

  #ownFor(id, given) {
    return { ...this.#offered(id), ...(!this.#hasText(id, given) && this.data.own.sentence[id]) };
  }

  /** What a link from outside leaves where it names nothing. */
  #asOpened(id, given) {
    const { opening = {}, rules } = this.layout[id];
    const isOrphan = (name) => rules[name].belongsTo.some((each) => each in given && given[each] !== opening[each]);
    return Object.fromEntries(
      Object.keys(opening).map((name) => [name, isOrphan(name) ? rules[name].default : opening[name]]),
    );
  }

  #goTo(tab, framing) {
    Object.assign(this.data, { tab, ...framing }, tab === "lesson" && { isFromLesson: false });
  }

  #fresh(id) {
    return { settings: { ...this.layout[id].opening }, open: [], drafts: {}, own: [], followed: [], leading: false };
  }

  /** Returns whether some text changed. A draft goes only if its own setting is named. */
  #apply(id, changes, isOwn = false) {
    const tab = this.of(id);
    const all = this.#withOrphans(id, changes);
    const texts = this.#differing(id, all).filter((name) => this.layout[id].rules[name].typed);
    Object.assign(tab.settings, all);
    for (const name of Object.keys(changes)) delete tab.drafts[name];
    if (!texts.length) return false;
    tab.own = [...tab.own.filter((name) => !texts.includes(name)), ...texts.filter((name) => isOwn && all[name])];
    tab.followed = tab.followed.filter((name) => !texts.includes(name));
    delete tab.guessed;
    return true;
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
