// @ts-nocheck
// The guided path. Its stops are already on the page; this shows one, and opens its experiment.

import { fromQuery } from "./links.js";

export function setUpGuide(guide, state) {
  const stops = [...guide.querySelectorAll("[data-stop]")]; // they count from 1, and 0 is no guide

  state.addEventListener("change", () => {
    stops.forEach((stop, index) => (stop.hidden = index + 1 !== state.data.guide));
    guide.hidden = !stops[state.data.guide - 1];
  });

  // An address that names a stop and no tab means that stop’s experiment.
  state.addEventListener("arrive", () => {
    const { guide: asked, tab } = fromQuery(location.search);
    const stop = stops[asked - 1];
    const problems = asked && !stop ? [`The guided path has no stop “${asked}”.`] : [];
    state.open(stop && !tab ? stop.dataset.stop : location.search, { guide: stop ? Number(asked) : 0, problems });
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.goToStop) return;
    const number = Number(target.dataset.goToStop);
    if (number) state.open(stops[number - 1].dataset.stop, { inPage: true, guide: number });
    else state.showStop(0);
    state.dispatchEvent(new CustomEvent("focus", { detail: number ? "[data-stop]:not([hidden]) h2" : "#start-guide" }));
  });
}
