// @ts-nocheck
// The loss curves of the tiny model.

import { axis, plot } from "../../static/core/plot.js";

export function setUp(panel) {
  panel.addEventListener("shown", ({ detail: slot }) => {
    const figure = slot.content.querySelector("[data-curves]");
    if (!figure) return;
    const runs = slot.reply.result.runs.filter(({ latest }) => latest);
    const { steps, unigram_perplexity: baseline } = runs[0].latest;
    const series = runs.map(({ preset, latest }) => {
      const alone = preset === "cheat" ? "held-out text, future hidden" : "held-out text";
      const name = slot.reply.result.runs.length > 1 ? JSON.parse(figure.dataset.curves)[preset] : alone;
      return { name, className: `run-${preset}`, points: curve(latest, "held_out_loss") };
    });
    if (slot.reply.result.runs.length === 1) {
      series[0].className = "tiny";
      series.push({ name: "training text", className: "inked dotted", points: curve(runs[0].latest, "training_loss") });
    }
    const level = [0, steps].map((step) => [step, Math.log(baseline)]);
    series.push({ name: "word frequency alone", className: "baseline dashed", points: level });
    const losses = series.flatMap(({ points }) => points.map(([, loss]) => loss));
    const title = "Loss: how surprised it is by the right word. Lower is better.";
    figure.append(
      plot({
        description: "Loss by training step. The same numbers are in the table below.",
        series,
        x: axis("training steps", steps, (step) => step.toLocaleString("en")),
        y: axis(title, Math.max(...losses), String, Math.min(...losses)),
      }),
    );
  });
}

function curve({ checkpoints }, loss) {
  return checkpoints.filter((each) => each[loss] !== null).map((each) => [each.step, each[loss]]);
}
