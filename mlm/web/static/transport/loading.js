// Scripts that are fetched only when they are needed, by which time the connection may have gone.
// A file's name is its path from `mlm/web`, such as `static/tools.js`.

import { backoff } from "./channel.js";

/** @type {Layout["imports"]} */
let imports = {};
/** @type {Set<string>} */
const cached = new Set();

/** @param {Layout["imports"]} known */
export function learnImports(known) {
  imports = known;
}

/** @param {string} name */
export function fileAddress(name) {
  return new URL(`../../${name}`, import.meta.url).href;
}

/**
 * What a script imports: how it spells each file, and that file's name.
 * @param {string} name
 */
export function importsOf(name) {
  const nameOf = (/** @type {string} */ spelt) => new URL(spelt, fileAddress(name)).href.replace(fileAddress(""), "");
  return new Map((imports[name] ?? []).map((spelt) => [spelt, nameOf(spelt)]));
}

/**
 * These scripts, and all that they need.
 * @param {string[]} names
 */
export function withImports(names) {
  const all = new Set(names);
  for (const name of all) for (const needed of importsOf(name).values()) all.add(needed);
  return [...all];
}

/**
 * A browser never retries an import that has failed, so this waits until all of its files are in the cache.
 * @param {string} name
 * @param {() => void} [onTrouble]
 */
export async function load(name, onTrouble = () => {}) {
  for (let failures = 1; (await Promise.all(withImports([name]).map(arrives))).includes(false); failures += 1) {
    onTrouble();
    await new Promise((resume) => {
      setTimeout(resume, backoff(failures));
      addEventListener("online", resume, { once: true });
    });
  }
  return import(fileAddress(name));
}

/**
 * A file that is refused for good counts too, and its import then fails.
 * @param {string} name
 */
async function arrives(name) {
  if (cached.has(name)) return true;
  try {
    const response = await fetch(fileAddress(name));
    if (response.status >= 500 || [408, 429].includes(response.status)) return false;
    await response.text(); // a file is cached only once all of it has come
  } catch {
    return false;
  }
  cached.add(name);
  return true;
}
