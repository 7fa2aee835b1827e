// @ts-nocheck
// “Download as a web page”: one file with a tab's own scripts and styles, and the answers that they will ask for.

import { announce, html } from "../core/dom.js";
import { download } from "./files.js";
import { addressOf, isLocal } from "../core/links.js";
import { load } from "../transport/loading.js";
import { isUnfinished } from "../core/slot.js";
import { painted } from "../core/waiting.js";
import { freeze } from "./saved-controls.js";
import { importMap, labStyles, nameOf } from "./saved-files.js";
import { keyOf, mountSaved } from "./saved-panel.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:; form-action 'none'";
const LABEL_LENGTH = 24;

const underWay = new Set();

class Unsaved extends Error {}

export async function savePage(panel, lab) {
  if (underWay.has(panel)) return panel.channel.retryNow();
  underWay.add(panel);
  panel.element.querySelector("[data-saving]")?.remove();
  const status = html("p", { class: "note", "data-saving": "" });
  const tell = (text) => (status.textContent = text);
  panel.form.before(status);
  announce(tell("Saving this result and the examples…"));
  try {
    download(`${panel.id}.html`, await wholePage(panel, lab.title, tell));
    status.remove();
    announce("The web page is downloaded.");
  } catch (error) {
    status.classList.add("warning");
    announce(tell(`The page was not saved. ${error instanceof Unsaved ? error.message : "Try again in a moment."}`));
    panel.state.addEventListener("change", () => status.remove(), { once: true });
    if (!(error instanceof Unsaved)) throw error;
  } finally {
    underWay.delete(panel);
  }
}

async function wholePage(panel, title, tell) {
  const { id, state, markup } = panel;
  const [link, open, results] = [addressOf(state, id), state.of(id).open, resultsOf(panel)];
  const replies = await repliesFor(panel, results, tell);
  const extras = await panel.toSave();
  const saved = { id, layout: state.layout[id], markup, link, open, results, replies, extras };
  const [entry, { script }] = ["static/export/saved-panel.js", panel.element.dataset];
  const start = `
    import { start } from "${nameOf(entry)}";
    ${script ? `import * as script from "${nameOf(script)}";` : "const script = {};"}
    start(${asScript(saved)}, script);`;
  const head = [
    html("meta", { charset: "utf-8" }),
    html("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    html("link", { rel: "icon", href: "data:," }),
    html("title", {}, `${panel.title} · ${title}`),
    html("style", {}, await labStyles()),
  ];
  const body = [
    html("header", { class: "lab" }, html("h1", {}, title), about(saved)),
    html("main", { class: "lab" }, await withoutScripts(saved, script ? await load(script) : {}, panel.element)),
    html(
      "footer",
      { class: "lab" },
      provenance(replies),
      html("div", { id: "announcer", class: "unseen", role: "status" }),
    ),
    html("script", { type: "importmap" }, asScript(await importMap([entry, script].filter(Boolean)))),
    html("script", { type: "module" }, start),
  ];
  const page = html("html", { lang: "en" }, html("head", {}, head), html("body", { class: "saved-page" }, body));
  return `<!doctype html>\n${page.outerHTML}`;
}

/** The result on show, then each example. `chip` is what choosing one sets, and a result that is an example has none. */
function resultsOf(panel) {
  const chips = [...panel.form.querySelectorAll(".examples .chip[data-set]:not(.content *)")];
  const changes = chips.map((chip) => JSON.parse(chip.dataset.set));
  // Every chip sets all that any does, so the order in which they are pressed cannot lead to an unsaved answer.
  const names = changes.flatMap(Object.keys);
  const result = (label, settings) => ({
    label,
    settings,
    chip: Object.fromEntries(names.map((name) => [name, settings[name]])),
  });
  const examples = chips.map((chip, at) => result(chip.textContent, panel.state.settingsAfter(panel.id, changes[at])));
  const typed = [...panel.form.querySelectorAll("textarea[name]")].map(({ name }) => panel.settings[name]);
  const letters = [...typed.join(" ").replaceAll("[MASK]", "___")];
  const label = `“${letters.slice(0, LABEL_LENGTH).join("")}${letters.length > LABEL_LENGTH ? "…" : ""}”`;
  return [result(label, { ...panel.settings }), ...examples];
}

/** One at a time, so that a class is not kept waiting. */
async function repliesFor(panel, results, tell) {
  const replies = {};
  for (const [index, { settings }] of results.entries()) {
    for (const slot of panel.slots) {
      const key = keyOf(slot.view, slot.used(settings));
      if (key in replies) continue;
      tell(`Saving result ${index + 1} of ${results.length}…`);
      const reply = await slot.replyFor(settings, { onTrouble: tell });
      if (reply.trouble) throw new Unsaved(reply.trouble);
      const shown = new DOMParser().parseFromString(reply.html, "text/html");
      if (shown.querySelector("[data-retry]")) throw new Unsaved(reply.failed);
      if (isUnfinished(reply)) throw new Unsaved("This result is still changing. Wait until it has finished.");
      if (reply.failed && !index && slot === panel.slots[0]) throw new Unsaved("There is no result to save.");
      replies[key] = { ...reply, also: undefined, carried: undefined };
    }
  }
  return replies;
}

function about({ link }) {
  const date = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  return html(
    "p",
    { class: "note" },
    `These are saved answers, from ${date}. To try your own text, `,
    html("a", { href: link, target: "_blank", rel: "noopener", id: "live-lab" }, "open the live lab"),
    isLocal() ? ", which runs only on the computer that saved this page." : ".",
  );
}

function provenance(replies) {
  const models = Object.values(replies).flatMap((reply) => reply.models ?? []);
  const names = new Set(models.map(({ model, revision }) => (revision ? `${model} (revision ${revision})` : model)));
  return html(
    "p",
    { class: "colophon" },
    names.size > 0 && `Answered by ${[...names].join(" and ")}. `,
    "These models learned from books and the web, and repeat the biases of that text.",
  );
}

/** What a course site that strips scripts is left with: each result in turn, as the page's own scripts draw it. */
async function withoutScripts(saved, script, original) {
  const stage = html("div", { class: "lab measuring narrow-page", "aria-hidden": "true" });
  original.closest(".lab").after(stage);
  try {
    const { panel, choices } = mountSaved(stage, saved, script);
    const sections = [];
    for (const { label, settings } of new Set([saved.results[0], ...choices.filter((each) => !each.isOpening)])) {
      panel.state.unfold(saved.id, sections.length ? [] : saved.layout.folds);
      panel.run(settings);
      await panel.settle();
      await painted(); // plots wait for their width
      const form = still(panel);
      for (const fold of form.querySelectorAll("[data-fold]")) fold.open = saved.open.includes(fold.dataset.fold);
      if (sections.length) for (const said of form.querySelectorAll("[data-fold], .intro")) said.remove();
      sections.push([sections.length > 0 && html("h2", {}, `Example: ${label}`), form]);
    }
    return html("section", { "data-panel": saved.id }, html("h2", {}, panel.title), sections);
  } finally {
    stage.remove();
  }
}

function still(panel) {
  const form = panel.form.cloneNode(true);
  for (const menu of form.querySelectorAll("select[name]")) menu.value = panel.settings[menu.name];
  freeze(form, () => true);
  // A stylesheet may draw by which is checked.
  for (const input of form.querySelectorAll("input")) input.toggleAttribute("checked", input.checked);
  for (const dead of form.querySelectorAll(".examples, .toolbar, .waiting, .trouble, button")) dead.remove();
  return form;
}

/** With no `<`, no text can end the script that it is in. */
function asScript(data) {
  return JSON.stringify(data).replaceAll("<", "\\u003c");
}
