// Gradio calls `start` for the page's footer, and `mount` for each tab's panel when that tab is first opened.

import { answerAsYouType } from "./as-you-type.js";
import { Channel } from "./channel.js";
import { guardConnection } from "./connection.js";
import { setUpFigures } from "./figure.js";
import { setUpCopying } from "./files.js";
import { setUpGuide } from "./guide.js";
import { keepHistory } from "./history.js";
import { setUpDrawers, setUpMenu } from "./menu.js";
import { Navigation } from "./navigation.js";
import { Panel } from "./panel.js";
import { Presenter } from "./present.js";
import { Recorder } from "./recorder.js";
import { Share } from "./share.js";
import { State } from "./state.js";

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
  const navigation = new Navigation(state, footer);
  const channel = new Channel(component);
  const share = new Share(footer.querySelector("#share"), state, channel, title);
  const presenter = new Presenter(footer.querySelector("#presenter"), state, channel);
  const recorder = new Recorder(footer.querySelector("#saved"), state);
  guardConnection();
  setUpDrawers(footer, state);
  setUpCopying();
  setUpGuide(footer.querySelector("#guide"), state);
  keepHistory(state);
  return { title, state, navigation, share, recorder, presenter };
}

export async function mount(component) {
  const lab = await started;
  const panel = new Panel(component.element.querySelector("[data-panel]"), lab.state, new Channel(component));
  setUpMenu(panel, {
    record: () => lab.recorder.add(panel),
    share: () => lab.share.open(panel),
    present: () => lab.presenter.open(panel),
    page: async () => (await import("./saved-page.js")).savePage(panel, lab),
  });
  if ("script" in panel.element.dataset) (await import(`../tabs/${panel.id}/script.js`)).setUp(panel, lab);
  setUpFigures(panel);
  answerAsYouType(panel);
  lab.presenter.add(panel);
  panel.start();
  lab.navigation.add(panel);
}
