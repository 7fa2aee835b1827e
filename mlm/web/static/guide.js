// The guided path. Its stops are already on the page; this shows one, and opens its experiment.

import { fromQuery } from "./links.js";

/** Returns what the page should open with: a link that names a stop and no tab means that stop’s experiment. */
export function setUpGuide(root, navigation) {
  const guide = root.querySelector("#guide");
  const stops = [...guide.querySelectorAll("[data-stop]")];
  const starter = root.querySelector("#start-guide");

  /** Stops count from 1, and 0 is no guide. */
  function show(number) {
    stops.forEach((stop, index) => (stop.hidden = index + 1 !== number));
    guide.hidden = !stops[number - 1];
    navigation.keep("guide", guide.hidden ? null : number);
  }

  root.addEventListener("click", ({ target }) => {
    if (!target.dataset.goToStop) return;
    const number = Number(target.dataset.goToStop);
    const stop = stops[number - 1];
    show(number);
    if (stop) navigation.open(stop.dataset.stop);
    (stop?.querySelector("h2") ?? starter).focus();
  });

  const { guide: asked, tab } = fromQuery(location.search);
  show(Number(asked));
  return {
    opening: !tab && !guide.hidden ? stops[asked - 1].dataset.stop : location.search,
    problems: asked && guide.hidden ? [`The guided path has no stop “${asked}”.`] : [],
  };
}
