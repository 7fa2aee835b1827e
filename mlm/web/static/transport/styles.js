// A tab's own style sheet, fetched when it is first needed.

import { fileAddress } from "./loading.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * If it fails, the tab works without it until the network is back.
 * @param {string} name
 */
export function loadStyle(name) {
  if (!sheets.has(name)) sheets.set(name, fetchSheet(name));
  return sheets.get(name);
}

/** @param {string} name */
function fetchSheet(name) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: fileAddress(name) });
  link.addEventListener("error", () => {
    link.remove();
    addEventListener("online", () => fetchSheet(name), { once: true });
  });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}
