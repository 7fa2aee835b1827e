// Scripts that are fetched only when they are needed, by which time the connection may have gone.

import { backoff } from "./channel.js";

const IMPORT = /^import [^;]*?"(\.[^"]+)";/gm;
const cached = new Set();

/** A browser never retries an import that has failed, so this waits until all of its files are in the cache. */
export async function load(path, onTrouble = () => {}) {
  const address = new URL(`../${path}`, import.meta.url);
  for (let failures = 1; !(await arrives(address).catch(() => false)); failures += 1) {
    onTrouble();
    await new Promise((resume) => {
      setTimeout(resume, backoff(failures));
      addEventListener("online", resume, { once: true });
    });
  }
  return import(address);
}

/** A file that is refused for good counts too, and its import then fails. */
async function arrives(address) {
  if (cached.has(address.href)) return true;
  const response = await fetch(address);
  if (response.status >= 500 || [408, 429].includes(response.status)) return false;
  const needed = [...(await response.text()).matchAll(IMPORT)].map(([, path]) => new URL(path, address));
  if ((await Promise.all(needed.map(arrives))).includes(false)) return false;
  cached.add(address.href);
  return true;
}
