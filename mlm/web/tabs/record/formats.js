// The lab record for a reader: on the page, as a printable page, as Markdown and as CSV.

import { cellText, html, table } from "../../static/dom.js";
import { toCsv } from "../../static/files.js";

const TITLE = "Masked LM Lab: lab record";
const PRINT_STYLE = `
  body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 11pt/1.45 system-ui, sans-serif; }
  article { border-top: 1px solid #999; } h2 { break-after: avoid; font-size: 1.15em; }
  p { margin: 0.4em 0; overflow-wrap: anywhere; white-space: pre-wrap; }
  table { margin: 0.6em 0; border-collapse: collapse; break-inside: avoid; }
  caption { font-weight: bold; text-align: left; white-space: nowrap; }
  th, td { padding: 1px 12px 1px 0; font-weight: normal; text-align: left; }`;

const replayOf = ({ link }) => new URL(link, document.baseURI).href;
const settingsOf = ({ settings }) => Object.entries(settings).map(([name, value]) => `${name}: ${value}`);
export const findingsOf = ({ findings }) => findings.map(({ text }) => text);
const modelsOf = ({ models }) =>
  models.map(({ model, revision }) => (revision ? `${model}, revision ${revision}` : model));
export const timeOf = ({ time }) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The input, the models and the numbers. */
export function particulars(entry) {
  return [
    html("p", { class: "typed", dir: "auto" }, settingsOf(entry).join("\n")),
    modelsOf(entry).map((model) => html("p", { class: "origin" }, model)),
    entry.tables.map(table),
  ];
}

export function toPrintable(entries, checklist) {
  const paragraph = (...content) => html("p", { dir: "auto" }, content);
  const articles = entries.map((entry) =>
    html(
      "article",
      {},
      html("h2", {}, entry.title),
      paragraph(timeOf(entry), " · ", html("a", { href: replayOf(entry) }, "Replay")),
      findingsOf(entry).map((finding) => paragraph(finding)),
      ...particulars(entry),
      entry.note !== "" && paragraph(html("b", {}, "Note: "), entry.note),
    ),
  );
  const head = html(
    "head",
    {},
    html("meta", { charset: "utf-8" }),
    html("title", {}, TITLE),
    html("style", {}, PRINT_STYLE),
  );
  const ticks = checklist.map(({ part, done }) => paragraph(`${done ? "☑" : "☐"} ${part}`));
  return `<!doctype html>${html("html", { lang: "en" }, head, html("body", {}, html("h1", {}, TITLE), paragraph(`Name: ${"_".repeat(40)}`), ticks, articles)).outerHTML}`;
}

export function toMarkdown(entries, checklist) {
  const blocks = entries.flatMap((entry) => [
    `## ${plain(entry.title)}`,
    `${plain(timeOf(entry))} · [Replay](<${replayOf(entry).replaceAll("\\", "%5C")}>)`,
    [...settingsOf(entry), ...modelsOf(entry)].map((line) => `- ${plain(line)}`).join("\n"),
    ...findingsOf(entry).map(plain),
    ...entry.tables.flatMap((each) => [`**${plain(each.caption)}**`, markdownTable(each)]),
    entry.note && `**Note:** ${plain(entry.note)}`,
  ]);
  const ticks = checklist.map(({ part, done }) => `- [${done ? "x" : " "}] ${plain(part)}`).join("\n");
  return `${[`# ${TITLE}`, ticks, ...blocks].filter(Boolean).join("\n\n")}\n`;
}

function markdownTable({ headings, rows }) {
  const width = Math.max(1, headings.length, ...rows.map((row) => row.length));
  const line = (cells) =>
    `| ${Array.from({ length: width }, (_, index) => plain(cellText(cells[index]))).join(" | ")} |`;
  return [line(headings), `|${"---|".repeat(width)}`, ...rows.map(line)].join("\n");
}

/** Text that no Markdown reader takes for markup, a link or a formula. */
function plain(text) {
  return text
    .trim()
    .replaceAll(/[\\`*_[\]{}<>#|~$&!@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?!\d)/g, "\\$&")
    .replaceAll(/\r\n|[\r\n]/g, "<br>");
}

export function toRecordCsv(entries) {
  const numbersOf = ({ tables }) =>
    tables.map(({ caption, headings, rows }) => [
      caption,
      ...[headings, ...rows].map((row) => row.map(cellText).join("; ")),
    ]);
  return toCsv([
    ["time", "experiment", "input", "models", "findings", "numbers", "note", "link"],
    ...entries.map((entry) => [
      entry.time,
      entry.title,
      ...[settingsOf(entry), modelsOf(entry), findingsOf(entry), numbersOf(entry).flat().filter(Boolean)].map((lines) =>
        lines.join("\n"),
      ),
      entry.note,
      replayOf(entry),
    ]),
  ]);
}
