// The loss curves of the tiny model.

import { axis, plot } from "./plot.js";

export function setUpTraining(panel) {
  panel.addEventListener("shown", ({ detail: slot }) => {
    const figure = slot.content.querySelector("[data-curves]");
    if (!figure) return;
    const { series, steps } = JSON.parse(figure.dataset.curves);
    const losses = series.flatMap(({ points }) => points.map(([, loss]) => loss));
    figure.append(
      plot({
        description: "Loss by training step. The same numbers are in the table below.",
        series,
        x: axis("training steps", steps, (step) => step.toLocaleString("en")),
        y: axis(
          "Loss: how surprised it is by the right word. Lower is better.",
          Math.max(...losses),
          String,
          Math.min(...losses),
        ),
      }),
    );
  });
}
