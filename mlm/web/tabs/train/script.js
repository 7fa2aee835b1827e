// @ts-nocheck
// The tiny model's loss curves, and its perplexity across rates and seeds.

import { svg } from "../../static/core/dom.js";
import { axis, percentTick, plot } from "../../static/core/plot.js";

const PLOTS = {
  answer: ({ runs }, names) => losses(runs, names),
  rates: ({ rates }) => spreads([{ className: "tiny", spread: rates }], "tokens masked in training"),
  hidden({ models, baseline }, names) {
    const line = ({ preset, hidden }) => ({ name: names[preset], className: `run-${preset}`, spread: hidden });
    return spreads(models.map(line), "words hidden in the test", baseline);
  },
};

export function setUp(panel) {
  panel.addEventListener("shown", ({ detail: { view, content, reply } }) => {
    const place = content.querySelector("[data-plot]");
    place?.append(PLOTS[view](reply.result, JSON.parse(place.dataset.plot)));
  });
}

function losses(runs, names) {
  const isAlone = runs.length === 1;
  const className = ({ preset }) => (isAlone ? "tiny" : `run-${preset}`);
  const recorded = runs
    .filter((run) => run.recorded_curve)
    .map((run, at) => ({ name: !at && "as recorded", className: "baseline faint", points: run.recorded_curve }));
  const begun = runs.filter(({ latest }) => latest);
  const series = begun.map((run) => {
    const alone = run.preset === "cheat" ? "held-out text, next word hidden" : "held-out text";
    return {
      name: isAlone ? alone : names[run.preset],
      className: className(run),
      points: curve(run, "held_out_loss"),
    };
  });
  if (isAlone && begun.length) {
    series.push({ name: "training text", className: "inked dotted", points: curve(begun[0], "training_loss") });
  }
  const steps = Math.max(runs[0].plan.steps, ...recorded.map(({ points }) => points.at(-1)[0]));
  if (begun.length) series.push(frequencyLine(Math.log(begun[0].latest.unigram_perplexity), steps));
  const heights = [...recorded, ...series].flatMap(({ points }) => points.map(([, loss]) => loss));
  const title = "Loss: how surprised it is by the right word. Lower is better.";
  return plot({
    description: "Loss by training step. The same numbers are in the table below.",
    series: [...recorded, ...series],
    x: axis("training steps", steps, (step) => step.toLocaleString("en")),
    y: axis(title, Math.max(...heights), String, Math.min(...heights)),
  });
}

function curve({ latest }, loss) {
  return latest.checkpoints.filter((each) => each[loss] !== null).map((each) => [each.step, each[loss]]);
}

function frequencyLine(height, end) {
  return { name: "word frequency alone", className: "baseline dashed", points: [0, end].map((at) => [at, height]) };
}

function spreads(lines, title, baseline = 0) {
  const mean = (numbers) => numbers.reduce((sum, each) => sum + each) / numbers.length;
  const dotsOf = ({ spread }) => spread.flatMap(({ rate, perplexities }) => perplexities.map((each) => [rate, each]));
  const means = lines.map((line) => ({ ...line, points: line.spread.map((at) => [at.rate, mean(at.perplexities)]) }));
  const highest = Math.max(baseline, ...lines.flatMap(dotsOf).map(([, perplexity]) => perplexity));
  return plot({
    description: `Perplexity by the share of ${title}. The same numbers are in the table below.`,
    series: baseline ? [...means, frequencyLine(baseline, 1)] : means,
    x: { title, min: 0, max: 1, ticks: lines[0].spread.map(({ rate }) => [rate, percentTick(rate)]) },
    y: axis("Perplexity: how many words it hesitates between. Lower is better.", highest),
    decorate: ({ toX, toY }) =>
      lines.map((line) =>
        svg(
          "g",
          { class: `${line.className} runs` },
          dotsOf(line).map(([rate, perplexity]) => svg("circle", { cx: toX(rate), cy: toY(perplexity), r: 3.5 })),
        ),
      ),
  });
}
