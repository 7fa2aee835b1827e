// Draws of the collator -> elements.

import { IGNORED_LABEL } from "./collator.js";
import { html, percent, table } from "./dom.js";
import { axis, percentTick, plot } from "./plot.js";

const OUTCOMES = {
  masked: { share: "mask", key: "■ masked", meaning: "hidden behind [MASK]" },
  random: { share: "random", key: "◆ random", meaning: "swapped for a random token" },
  kept: { share: "keep", key: "● kept", meaning: "left as it was, but still asked" },
};
const ROW_NAMES = ["original", "input", "label"];

const countOf = (draw, outcome) => draw.outcomes.filter((each) => each === outcome).length;
const selectable = (words) => words.filter((word) => word !== null);
const shareOf = (count, words) => count / Math.max(1, selectable(words).length);

export function drawPicture(tokens, draw) {
  const columns = tokens.map((token, index) => {
    const outcome = draw.outcomes[index];
    const isTarget = draw.labels[index] !== IGNORED_LABEL;
    const label = isTarget ? `${OUTCOMES[outcome].key[0]} ${token}` : "−100";
    const spoken = isTarget ? `, ${outcome}` : ", not predicted";
    return html(
      "li",
      { class: `outcome-${outcome}` },
      html("bdi", { class: "original" }, token),
      html("bdi", { class: "input" }, draw.inputs[index]),
      html("bdi", { class: "label" }, label),
      html("span", { class: "unseen" }, spoken),
    );
  });
  // The columns wrap, so the row names repeat down the side, and what is not needed is clipped.
  const rowNames = tokens.map(() =>
    html(
      "div",
      {},
      ROW_NAMES.map((name) => html("span", {}, name)),
    ),
  );
  const keys = Object.entries(OUTCOMES).map(([outcome, { key, meaning }]) =>
    html("li", { class: `outcome-${outcome}` }, html("b", {}, key), ` ${meaning}`),
  );
  return [
    html(
      "div",
      { class: "draw" },
      html("div", { class: "row-names", "aria-hidden": "true" }, rowNames),
      html("ol", { "aria-label": "Each token’s original, input and label" }, columns),
    ),
    html("ul", { class: "key" }, keys, html("li", {}, html("b", {}, "−100"), " not predicted")),
  ];
}

export function drawSummary(draw, words, recipe) {
  const counts = Object.keys(OUTCOMES).map((outcome) => [outcome, countOf(draw, outcome)]);
  const selected = counts.reduce((sum, [, count]) => sum + count, 0);
  const total = selectable(words).length;
  if (recipe.rate === 0) return ["At a rate of 0% nothing is selected, so the model has nothing to learn from."];
  if (selected === 0) {
    const chances = recipe.wholeWord ? new Set(selectable(words)).size : total;
    const often = percent((1 - recipe.rate) ** chances);
    return [`Nothing was selected. That is no fault: for a text of this length it happens in ${often} of draws.`];
  }
  const kinds = counts.map(([outcome, count]) => `${count} ${outcome}`).join(", ");
  return [
    "Here ",
    html("b", {}, `${selected} of ${total} tokens`),
    ` (words, or pieces of words) are selected: ${kinds}. BERT sees the input, and must guess each label.`,
  ];
}

export function ratesTable(draw, words, recipe) {
  const changed = shareOf(countOf(draw, "masked") + countOf(draw, "random"), words);
  const expected = recipe.rate * (recipe.mask + recipe.random);
  return table(
    "Shares of the text’s tokens",
    ["Rate", "This draw", "Expected"],
    [
      ["Selected", percent(changed + shareOf(countOf(draw, "kept"), words)), percent(recipe.rate)],
      ["Corruption", percent(changed), percent(expected)],
      ["Prediction", percent(changed), percent(expected)],
    ],
  );
}

export function manyDrawsPicture(drawFor, draws, words, recipe) {
  const series = Object.entries(OUTCOMES).map(([outcome, { share, key }]) => ({
    outcome,
    name: key,
    className: `outcome-${outcome}`,
    level: recipe.rate * recipe[share],
    total: 0,
    points: [],
  }));
  for (let made = 1; made <= draws; made += 1) {
    const draw = drawFor(made - 1);
    for (const line of series) {
      line.total += countOf(draw, line.outcome);
      if (made < 50 || made % 5 === 0) line.points.push([made, shareOf(line.total, words) / made]);
    }
  }
  const highest = Math.max(...series.flatMap(({ points, level }) => [level, ...points.map(([, share]) => share)]));
  const rows = series.map(({ name, points, level }) => [name, percent(points.at(-1)[1]), percent(level)]);
  return [
    plot({
      description: "Each outcome’s running share settles on its expected share. The table gives the numbers.",
      series,
      x: axis("draws so far", draws),
      y: axis("Share of all tokens so far. Dashed lines are the expected shares.", highest, percentTick),
    }),
    table(`After ${draws.toLocaleString("en")} draws`, ["Outcome", "Seen", "Expected"], rows),
  ];
}
