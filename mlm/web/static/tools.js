// What is needed only after a click. It is fetched once a tab is on show, so that the record works if the network then goes.

import { setUpCopying } from "./files.js";
import { setUpGuideWork } from "./guide-work.js";
import { load } from "./loading.js";
import { setUpDrawers, setUpMenu } from "./menu.js";
import { Presenter } from "./present.js";
import { Recorder } from "./recorder.js";
import { Share } from "./share.js";

/** Gives the lab its `share`, `presenter` and `recorder`, and returns a function that gives a panel its menu. */
export function setUpTools(lab, footer, channel) {
  const { state, title } = lab;
  lab.share = new Share(footer.querySelector("#share"), state, channel, title);
  lab.presenter = new Presenter(footer.querySelector("#presenter"), state, channel);
  lab.recorder = new Recorder(footer.querySelector("#saved"), state);
  setUpGuideWork(document.getElementById("guide"), state, lab.recorder.store);
  setUpDrawers(footer, state);
  setUpCopying();
  return (panel) => {
    setUpMenu(panel, {
      record: () => lab.recorder.add(panel),
      share: () => lab.share.open(panel),
      present: () => lab.presenter.open(panel),
      page: async () => (await load("./saved-page.js")).savePage(panel, lab),
    });
    lab.presenter.add(panel);
    if (state.data.present) panel.refresh(); // after a reload
  };
}
