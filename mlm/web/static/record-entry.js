// One entry of the lab record: made from a tab, or checked on its way in from a file. Format version 1.

import { queryOf } from "./links.js";

export const VERSION = 1;
const FORMAT = "masked-lm-lab-record";

const isText = (value) => typeof value === "string";
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
const isTable = (table) =>
  isObject(table) && isText(table.caption) && listOf(isText)(table.headings) && listOf(listOf(isText))(table.rows);

const FIELDS = {
  id: (value) => isText(value) && value !== "",
  time: (value) => isText(value) && !Number.isNaN(Date.parse(value)),
  tab: isText,
  title: isText,
  settings: (value) => isObject(value) && Object.values(value).every(isText),
  link: (value) => isText(value) && value.startsWith("?"), // a query alone, so it replays on any copy of the lab
  models: listOf((each) => isObject(each) && isText(each.model) && isText(each.revision)),
  findings: listOf(isText),
  tables: listOf(isTable),
  marks: listOf(isText),
  note: isText,
};

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** What the tab shows now, its open folds included. */
export function entryFor(panel) {
  const models = panel.onShow("[data-model]").map(({ dataset }) => [dataset.model, dataset.revision]);
  const findings = panel.onShow(".summary, .sentence, .verdict:not(:has(a)), [data-finding]");
  return {
    id: newId(),
    time: new Date().toISOString(),
    tab: panel.id,
    title: panel.title,
    settings: Object.fromEntries(Object.entries(panel.settings).filter(([, value]) => value)),
    link: queryOf(panel),
    models: [...new Map(models)].map(([model, revision]) => ({ model, revision })),
    findings: findings.filter((each) => !each.closest("table")).map(textOf),
    tables: panel.onShow("table:not([data-no-numbers]), ol[aria-label]").map(tableOf),
    marks: [...new Set(panel.onShow("[data-mark]").map(({ dataset }) => dataset.mark))],
    note: "",
  };
}

function textOf(element) {
  // On the page, colour and underlining tell these apart from their neighbours.
  const copy = element.cloneNode(true);
  for (const filled of copy.querySelectorAll(".blank")) filled.textContent = `⟦${filled.textContent}⟧`;
  if (element.matches(".guessed > th")) copy.append(" (guess)");
  return copy.textContent.replaceAll(/\s+/g, " ").trim();
}

function tableOf(element) {
  const lines = [...(element.rows ?? element.children)];
  const rows = lines.map((line) => [...line.children].map(textOf));
  const headings = lines[0]?.querySelector("[scope=col]") ? rows.shift() : [];
  return { caption: element.caption ? textOf(element.caption) : element.getAttribute("aria-label"), headings, rows };
}

/** The name of the first field that is missing or of the wrong kind, if there is one. */
export function faultIn(entry) {
  return Object.keys(FIELDS).find((name) => !FIELDS[name](entry?.[name]));
}

export function toJson(entries) {
  return JSON.stringify({ format: FORMAT, version: VERSION, entries }, null, 2);
}

/** The entries in an exported file. Throws an error for the student to read unless all of them are sound. */
export function fromJson(bytes) {
  const encoding =
    bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8";
  let content;
  try {
    content = JSON.parse(decode(bytes, encoding));
  } catch {
    throw new Error("It is damaged, or is not the JSON download of a lab record.");
  }
  if (content?.format !== FORMAT || !Array.isArray(content.entries)) throw new Error("It is not a lab record.");
  if (content.version !== VERSION) {
    throw new Error(`It has version ${JSON.stringify(content.version)}, and this lab reads version ${VERSION}.`);
  }
  content.entries.forEach((entry, index) => {
    if (faultIn(entry)) throw new Error(`Entry ${index + 1} has a missing or damaged “${faultIn(entry)}”.`);
  });
  return content.entries;
}

function decode(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
