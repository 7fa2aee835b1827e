// The reveal curve. Every step arrives with the view, so moving along it asks the server nothing.

import { svg } from "./dom.js";
import { axis, percentTick, plot } from "./plot.js";

const ROOM_FOR_WORDS = 74;
const LABEL_SPACING = 15;

export function setUpReveal(panel) {
  panel.addEventListener("shown", ({ detail: slot }) => {
    const figure = slot.content.querySelector("[data-reveal]");
    if (figure) drawCurve(figure, slot.content);
  });
}

function drawCurve(figure, view) {
  const { steps, tracked, key_step: keyStep } = JSON.parse(figure.dataset.reveal);
  const slider = view.querySelector("input[type=range]");

  function select(index) {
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
      point.addEventListener("click", () => select(index));
      return point;
    });
  }

  figure.append(
    plot({
      description: "The probability after each word. The same numbers are in the table below.",
      series: [{ className: "masked", points: steps.map(({ probability }, index) => [index, probability]) }],
      x: { title: "the last word given back; ★ mattered most", min: 0, max: steps.length - 1, ticks: [] },
      y: axis(`Probability of “${tracked.trim()}”`, Math.max(...steps.map((step) => step.probability)), percentTick),
      bottom: ROOM_FOR_WORDS,
      decorate: marks,
    }),
  );
  slider.addEventListener("input", () => select(Number(slider.value)));
  select(keyStep);
}
