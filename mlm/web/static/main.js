// Gradio calls `start` for the page's footer, and `mount` for each tab's panel when that tab is first opened.
// All that this file imports at its top must arrive before the first answer. The rest belongs in tools.js.

import { answerAsYouType } from "./core/as-you-type.js";
import { Channel } from "./transport/channel.js";
import { guardConnection } from "./transport/connection.js";
import { html, ignoreSecondClicks } from "./core/dom.js";
import { setUpFigures } from "./core/figure.js";
import { setUpGuide } from "./core/guide.js";
import { keepHistory } from "./core/history.js";
import { load } from "./transport/loading.js";
import { Navigation } from "./core/navigation.js";
import { Panel } from "./core/panel.js";
import { State } from "./core/state.js";

let begin;
const started = new Promise((resolve) => (begin = resolve));

export function start(component) {
  begin(setUp(component));
  return started;
}

/** Async, so that a failure here reaches every panel, which then says so. */
async function setUp(component) {
  const footer = component.element;
  const { title, tabs } = JSON.parse(component.props.layout);
  const state = new State(tabs);
  const lab = { title, state, navigation: new Navigation(state, footer) };
  const channel = new Channel(component);
  guardConnection();
  ignoreSecondClicks();
  setUpGuide(footer.querySelector("#guide"), state);
  keepHistory(state);
  let tools;
  const loadTools = () => (tools ??= load("./tools.js").then(({ setUpTools }) => setUpTools(lab, footer, channel)));
  return { lab, loadTools };
}

export async function mount(component) {
  const { lab, loadTools } = await started;
  const panel = new Panel(component.element.querySelector("[data-panel]"), lab.state, new Channel(component));
  const away = html(
    "p",
    { class: "note", role: "alert" },
    "The lab cannot be reached. This tab will open when it can.",
  );
  const [script] = await Promise.all([
    "script" in panel.element.dataset && load(`../tabs/${panel.id}/script.js`, () => panel.element.before(away)),
    component.props.has_style && loadStyle(panel.id),
  ]).finally(() => away.remove());
  if (script) {
    if (script.setUp.length > 1) await loadTools(); // it takes `lab`
    script.setUp(panel, lab);
  }
  setUpFigures(panel);
  answerAsYouType(panel);
  const ready = JSON.parse(document.getElementById(`lab-ready-${panel.id}`)?.textContent ?? "{}");
  for (const [view, reply] of Object.entries(ready)) panel.slot(view)?.remember(reply);
  const menu = panel.element.querySelector(".menu");
  menu?.style.setProperty("visibility", "hidden");
  panel.start();
  lab.navigation.add(panel);
  (await loadTools())(panel);
  menu?.removeAttribute("style");
}

/** If it fails, the tab works without it until the network is back. */
function loadStyle(tab) {
  const link = html("link", { rel: "stylesheet", href: new URL(`../tabs/${tab}/style.css`, import.meta.url) });
  link.addEventListener("error", () => {
    link.remove();
    addEventListener("online", () => loadStyle(tab), { once: true });
  });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}
