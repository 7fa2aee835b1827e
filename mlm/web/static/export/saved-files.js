// The lab's own scripts and styles, in forms that a saved page can hold.

import { attempt } from "../core/dom.js";

const RELATIVE_IMPORT = /(\bfrom\s*|\bimport\s*\(?)"(\.\.?\/[^"]+)"/g;

/** A module at a data: address cannot import by a relative path, so each gets a name. */
export function nameOf(address) {
  return `lab${address.pathname}`;
}

/** For these modules, and all that they import. */
export async function importMap(entries) {
  const imports = {};
  async function add(address) {
    if (nameOf(address) in imports) return;
    imports[nameOf(address)] = "";
    const needed = [];
    const source = (await textAt(address)).replaceAll(RELATIVE_IMPORT, (_, keyword, path) => {
      needed.push(new URL(path, address));
      return `${keyword}"${nameOf(needed.at(-1))}"`;
    });
    imports[nameOf(address)] = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
    await Promise.all(needed.map(add));
  }
  await Promise.all(entries.map(add));
  return { imports };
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
