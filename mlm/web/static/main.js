import { setUpAttention } from "./attention.js";
import { setUpMasking } from "./masking.js";
import { Navigation } from "./navigation.js";
import { Panel } from "./panel.js";
import { setUpReveal } from "./reveal.js";

export function start(element) {
  const root = element.querySelector("#lab");
  const sections = [...root.querySelectorAll("[data-panel]")];
  const panels = new Map(sections.map((section) => [section.dataset.panel, new Panel(section)]));
  setUpMasking(panels.get("masking"));
  setUpReveal(panels.get("left"));
  setUpAttention(panels.get("compare"));
  root.hidden = false;
  new Navigation(root, panels).open(location.search);
}
