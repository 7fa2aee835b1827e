// @ts-nocheck
// The reveal curve. Every step arrives with the view, so moving along it asks the server nothing.

import { svg } from "../../static/core/dom.js";
import { axis, percentTick, plot } from "../../static/core/plot.js";

const ROOM_FOR_WORDS = 74;
const LABEL_SPACING = 15;

export function setUp(panel) {
  const slot = panel.slot("reveal");
  let select = () => {};
  panel.addEventListener("shown", ({ detail }) => {
    if (detail !== slot) return;
    const figure = slot.content.querySelector("[data-reveal]");
    const choose = (words) => panel.run({ words }, { step: "left words" });
    select = figure ? drawCurve(figure, slot.content, slot.reply.result, choose) : () => {};
    select(Number(panel.settings.words));
  });
  panel.addEventListener("settings", () => select(Number(panel.settings.words)));
}

/** Returns a function that moves to a step, or for −1 to the clue. */
function drawCurve(figure, view, { steps, tracked, key_step: keyStep }, choose) {
  const slider = view.querySelector("input[type=range]");

  function select(asked) {
    const index = Math.min(asked < 0 ? (keyStep ?? Infinity) : asked, steps.length - 1);
    slider.value = index;
    for (const step of view.querySelectorAll("[data-step]")) step.hidden = Number(step.dataset.step) !== index;
    figure.querySelectorAll(".point").forEach((point, each) => point.classList.toggle("chosen", each === index));
    slider.setAttribute(
      "aria-valuetext",
      `${steps[index].word || "no words"}: ${percentTick(steps[index].probability)}`,
    );
  }

  function marks({ toX, toY, floor }) {
    const spacing = toX(1) - toX(0);
    const labelEvery = Math.ceil(LABEL_SPACING / spacing);
    return steps.map(({ word, probability }, index) => {
      const [x, isKey] = [toX(index), index === keyStep];
      const label = `${isKey ? "★ " : ""}${word || "(none)"}`;
      const point = svg(
        "g",
        { class: `point${isKey ? " key-step" : ""}${index === Number(slider.value) ? " chosen" : ""}` },
        svg("rect", { x: x - spacing / 2, y: 0, width: spacing, height: floor }),
        svg("circle", { cx: x, cy: toY(probability), r: isKey ? 6 : 4 }),
        (index - keyStep) % labelEvery === 0 &&
          svg("text", { "text-anchor": "end", transform: `translate(${x + 4} ${floor + 14}) rotate(-40)` }, label),
      );
      point.addEventListener("click", () => choose(index));
      return point;
    });
  }

  figure.append(
    plot({
      description: "The probability after each word. The same numbers are in the table below.",
      series: [{ className: "masked", points: steps.map(({ probability }, index) => [index, probability]) }],
      x: {
        title: `the last word given back${keyStep === null ? "" : "; ★ is the clearest clue"}`,
        min: 0,
        max: steps.length - 1,
        ticks: [],
      },
      y: axis(`Probability of “${tracked.trim()}”`, Math.max(...steps.map((step) => step.probability)), percentTick),
      bottom: ROOM_FOR_WORDS,
      decorate: marks,
    }),
  );
  return select;
}
