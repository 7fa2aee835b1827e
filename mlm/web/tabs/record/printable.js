// @ts-nocheck
// The lab record as a hand-in of about two pages. It has each entry's likeliest tokens, and leaves out the long tables.

import { html, percent } from "../../static/core/dom.js";
import { written } from "../../static/record/written-answers.js";
import { byQuestion, findingsOf, modelsOf, replayOf, timeOf, TITLE, withEvidence } from "./formats.js";

const SHOWN = { findings: 3, tables: 3, rows: 5, characters: 400 };
const STYLE = `
  @page { margin: 16mm; }
  body { max-width: 54em; margin: 0 auto; padding: 0 1em; font: 9.5pt/1.35 system-ui, sans-serif; }
  h1 { font-size: 1.5em; } h2 { margin: 1em 0 0.3em; border-bottom: 1px solid #999; font-size: 1.15em; }
  h3 { margin: 0.6em 0 0; font-size: 1em; } h2, h3 { break-after: avoid; }
  p { margin: 0.15em 0; overflow-wrap: anywhere; white-space: pre-wrap; }
  main { columns: 20em 2; column-gap: 2em; } article { break-inside: avoid; overflow: hidden; }
  small { color: #444; font-size: 0.88em; font-weight: normal; }`;

const paragraph = (...content) => html("p", { dir: "auto" }, content);
const small = (...content) => html("small", {}, content);

export function toPrintable({ name, answers, entries }, checklist) {
  const title = name ? `${TITLE} of ${name}` : TITLE;
  const head = html("head", {}, html("meta", { charset: "utf-8" }), html("title", {}, title), html("style", {}, STYLE));
  const body = html(
    "body",
    {},
    html("h1", {}, TITLE),
    paragraph(html("b", {}, "Name: "), name || "_".repeat(40)),
    checklist.map((each) => paragraph(`${each.done ? "☑" : "☐"} ${withEvidence(each)}`)),
    [...new Set(entries.flatMap(modelsOf))].map((model) => paragraph(small(model))),
    answers.length > 0 && html("h2", {}, "Written answers"),
    byQuestion(answers).map(([question, given]) => [html("h3", {}, question), ...given.map(written)]),
    html("h2", {}, "Results"),
    html("main", {}, entries.map(article)),
  );
  return `<!doctype html>${html("html", { lang: "en" }, head, body).outerHTML}`;
}

function article(entry, index) {
  // The models are listed once, and the link has every setting.
  const typed = Object.entries(entry.settings).filter(
    ([name, value]) => !/model$/.test(name) && Number.isNaN(Number(value)),
  );
  const brief = (text) => (text.length > SHOWN.characters ? `${text.slice(0, SHOWN.characters)}…` : text);
  return html(
    "article",
    {},
    html(
      "h3",
      {},
      `${index + 1}. ${entry.title} `,
      small(timeOf(entry), " · ", html("a", { href: replayOf(entry) }, "Replay")),
    ),
    typed.map(([name, value]) => paragraph(html("i", {}, `${name}: ${brief(value)}`))),
    paragraph(findingsOf(entry).slice(0, SHOWN.findings).join(" ")),
    likeliest(entry).map((line) => paragraph(small(line))),
    entry.note !== "" && paragraph(html("b", {}, "Note: "), entry.note),
  );
}

/** In version 1, a table of tokens has no headings, and its numbers are text. */
function likeliest({ tables }) {
  const ofTokens = tables.filter(({ headings, rows }) => rows.length > 1 && /^token$/i.test(headings[0] ?? "token"));
  return ofTokens.slice(0, SHOWN.tables).map(({ caption, headings, rows }) => {
    const isShare = (at) => !headings.length || /^(probability|A|B)$/.test(headings[at]);
    const share = (cell) => (typeof cell === "number" ? percent(cell) : cell);
    const cells = (row) => row.filter((_, at) => at && isShare(at)).map(share);
    return `${caption}: ${rows
      .slice(0, SHOWN.rows)
      .map((row) => `${row[0]} ${cells(row).join(" / ")}`.trim())
      .join(" · ")}`;
  });
}
