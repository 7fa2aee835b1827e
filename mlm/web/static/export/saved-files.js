// @ts-nocheck
// The lab's own scripts and styles, in forms that a saved page can hold.

import { attempt } from "../core/dom.js";
import { sourcesOf } from "../transport/loading.js";

/** A module at a data: address cannot import by a relative path, so each gets a name. */
export function nameOf(file) {
  return `lab/${file}`;
}

/** For these scripts, and all that they import. */
export async function importMap(entries) {
  const packed = ([file, source]) => [nameOf(file), `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`];
  return { imports: Object.fromEntries([...(await sourcesOf(entries, nameOf))].map(packed)) };
}

/** No script is there to choose the theme, so the dark rules follow the reader's system. */
export async function labStyles() {
  const rulesOf = (sheet) => attempt(() => [...sheet.cssRules]) ?? [];
  const sheets = [...document.styleSheets].filter((sheet) =>
    rulesOf(sheet).some((rule) => /[.#]lab\b/.test(rule.selectorText)),
  );
  // The source, since a browser cannot always write a rule back as it read it.
  const sources = await Promise.all(sheets.map(({ href, ownerNode }) => (href ? textAt(href) : ownerNode.textContent)));
  const dark = sheets.flatMap(rulesOf).filter((rule) => /\.dark\b/.test(rule.selectorText));
  const followed = dark.map((rule) => rule.cssText.replaceAll(/\.dark\b/g, ":not(.light)"));
  return [...sources, "@media screen and (prefers-color-scheme: dark) {", ...followed, "}"].join("\n");
}

async function textAt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}.`);
  return response.text();
}
