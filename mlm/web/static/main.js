import { setUpAttention } from "./attention.js";
import { setUpCopying } from "./files.js";
import { setUpGuide } from "./guide.js";
import { setUpMasking } from "./masking.js";
import { setUpDrawers, setUpMenu } from "./menu.js";
import { Navigation } from "./navigation.js";
import { Panel } from "./panel.js";
import { LabRecord } from "./record.js";
import { setUpReveal } from "./reveal.js";
import { Share } from "./share.js";
import { setUpTraining } from "./train.js";
import { setUpWorksheet } from "./worksheet.js";

export function start(element) {
  const root = element.querySelector("#lab");
  const sections = [...root.querySelectorAll("[data-panel]")];
  const panels = new Map(sections.map((section) => [section.dataset.panel, new Panel(section)]));
  const navigation = new Navigation(root, panels);
  const share = new Share(root.querySelector("#share"), panels);
  const record = new LabRecord(root, panels.get("record"));
  for (const panel of panels.values()) {
    setUpMenu(panel, { record: () => record.add(panel), share: () => share.open(panel) });
  }
  setUpDrawers(root);
  setUpCopying(root);
  setUpMasking(panels.get("masking"));
  setUpReveal(panels.get("left"));
  setUpAttention(panels.get("compare"));
  setUpTraining(panels.get("train"));
  setUpWorksheet(panels.get("worksheet"), share);
  const { opening, problems } = setUpGuide(root, navigation);
  root.hidden = false;
  navigation.open(opening, problems);
}
