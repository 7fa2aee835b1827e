// Where the lab record lives. Each entry has a storage key of its own, so two open tabs never overwrite each other.
// It sends "change" when entries come or go, here or in another tab.

import { attempt } from "./dom.js";
import { faultIn, isReadable, newId, upToDate, VERSION } from "./record-entry.js";

const PREFIX = "masked-lm-lab:record:";

export class RecordStore extends EventTarget {
  #unsaved = new Map();

  constructor() {
    super();
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && this.#changed());
  }

  /** Oldest first. */
  get entries() {
    const all = new Map([...this.#stored().map((entry) => [entry.id, entry]), ...this.#unsaved]);
    return [...all.values()].sort((a, b) => Date.parse(a.time) - Date.parse(b.time) || a.id.localeCompare(b.id));
  }

  /** Whether something would be lost with this page, because storage is refused or full. */
  get isAtRisk() {
    return this.#unsaved.size > 0;
  }

  /** Returns how many were new. An entry that differs from the one with its id is kept beside it. */
  add(...entries) {
    const contentOf = (entry) => JSON.stringify({ ...entry, id: "" });
    const present = this.entries;
    const [ids, contents] = [new Set(present.map(({ id }) => id)), new Set(present.map(contentOf))];
    const fresh = entries.filter((entry) => !contents.has(contentOf(entry)) && contents.add(contentOf(entry)));
    for (const entry of fresh) {
      this.#write(ids.has(entry.id) ? { ...entry, id: newId() } : entry);
      ids.add(entry.id);
    }
    this.#changed();
    return fresh.length;
  }

  setNote(entry, note) {
    this.#write({ ...entry, note });
    this.#changed();
  }

  remove({ id }) {
    this.#unsaved.delete(id);
    withStorage((storage) => storage.removeItem(PREFIX + id));
    for (const entry of [...this.#unsaved.values()]) this.#write(entry); // there may be room now
    this.#changed();
  }

  #write(entry) {
    const saved = withStorage((storage) => {
      storage.setItem(PREFIX + entry.id, JSON.stringify({ version: VERSION, entry }));
      return true;
    });
    if (saved) this.#unsaved.delete(entry.id);
    else this.#unsaved.set(entry.id, entry);
  }

  /** What this version cannot read stays where it is. */
  #stored() {
    const keys = withStorage(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
    const values = keys.map((key) => withStorage((storage) => JSON.parse(storage.getItem(key))));
    const entries = values
      .filter((value) => isReadable(value?.version))
      .map(({ entry, version }) => upToDate(entry, version));
    return entries.filter((entry) => !faultIn(entry));
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** In a course page's frame, even naming `localStorage` can throw. */
function withStorage(use) {
  return attempt(() => use(localStorage));
}
