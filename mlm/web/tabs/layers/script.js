// @ts-nocheck
// Every layer arrives with the view, so stepping through them asks the server nothing.

import { svg } from "../../static/core/dom.js";
import { plot } from "../../static/core/plot.js";

export function setUp(panel) {
  const slot = panel.slot("answer");
  const { content } = slot;

  function select() {
    const slider = content.querySelector("[name=layer]");
    if (!slider) return;
    slider.value = panel.settings.layer < 0 ? slider.max : panel.settings.layer;
    for (const each of content.querySelectorAll("[data-layer]")) {
      each.hidden = each.dataset.layer !== slider.value;
      if (!each.hidden) slider.setAttribute("aria-valuetext", each.textContent);
    }
    for (const point of content.querySelectorAll("[data-rung]")) {
      point.classList.toggle("chosen", point.dataset.rung === slider.value);
    }
  }

  function draw() {
    const place = content.querySelector("[data-climb]:empty");
    if (place) place.append(climb(slot.reply.result, JSON.parse(place.dataset.names), () => queueMicrotask(select)));
    select();
  }

  content.addEventListener("click", ({ target }) => {
    const layer = target.closest("[data-rung]")?.dataset.rung;
    if (layer) panel.run({ layer }, { step: "layers layer" });
  });
  panel.onDraw(draw);
}

/** Rank 1 is at the top, and each line down is ten times the rank. */
function climb(result, names, onDrawn) {
  const sides = [result, result.beside];
  const series = sides.map(({ readouts }, at) => ({
    name: names[at],
    className: ["masked", "causal dashed"][at],
    points: readouts.map(({ rank }, layer) => [layer, -Math.log10(rank)]),
  }));
  const last = Math.max(...sides.map(({ readouts }) => readouts.length - 1));
  const lowest = Math.floor(Math.min(-1, ...series.flatMap(({ points }) => points.map(([, height]) => height))));
  const upTo = (count) => Array.from({ length: count + 1 }, (_, at) => at);
  const ranks = sides.map(({ readouts }, at) => `${names[at]}: ${readouts.map(({ rank }) => rank).join(", ")}`);
  return plot({
    description: `The rank at each layer. ${ranks.join(". ")}.`,
    series,
    x: {
      title: "Layer",
      min: 0,
      max: last,
      ticks: upTo(last).flatMap((at) => (last > 12 && at % 2 ? [] : [[at, at]])),
    },
    y: {
      title: "The word’s rank among all tokens. Rank 1 is the model’s first choice.",
      min: lowest,
      max: 0,
      ticks: upTo(-lowest).map((power) => [-power, (10 ** power).toLocaleString("en")]),
    },
    decorate({ toX, toY }) {
      onDrawn();
      const dot = ([layer, height]) =>
        svg("g", { class: "point", "data-rung": layer }, svg("circle", { cx: toX(layer), cy: toY(height), r: 4.5 }));
      return series.map(({ className, points }) => svg("g", { class: className }, points.map(dot)));
    },
  });
}
