// @ts-nocheck
// Draws of the collator -> pictures, tables and findings. `nth(0)` is the draw on show.

import { IGNORED_LABEL } from "./collator.js";
import { html, percent, table } from "../../static/core/dom.js";
import { axis, percentTick, plot } from "../../static/core/plot.js";

const OUTCOMES = {
  masked: { share: "mask", key: "■ masked", meaning: "hidden behind [MASK]" },
  random: { share: "random", key: "◆ random", meaning: "swapped for a random token" },
  kept: { share: "keep", key: "● kept", meaning: "left as it was, but still asked" },
};
const ROW_NAMES = ["original", "input", "label"];

const countOf = (draw, outcome) => draw.outcomes.filter((each) => each === outcome).length;
const selectable = (words) => words.filter((word) => word !== null);
const shareOf = (count, words) => count / Math.max(1, selectable(words).length);

export function drawPicture({ tokens, nth }) {
  const draw = nth(0);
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
      html("ol", { "aria-label": "Each token’s original, input and label" }, columns.slice(1, -1)), // without the markers
    ),
    html("ul", { class: "key" }, keys, html("li", {}, html("b", {}, "−100"), " not predicted")),
  ];
}

/** `experiments/mask.py` says the same of the draws that Python makes. */
export function drawFinding({ words, recipe, nth }) {
  const counts = Object.keys(OUTCOMES).map((outcome) => [outcome, countOf(nth(0), outcome)]);
  const selected = counts.reduce((sum, [, count]) => sum + count, 0);
  const total = selectable(words).length;
  if (!total)
    return { kind: "unselectable", text: "Every token here is special or unknown, so no draw can select one." };
  if (!recipe.rate) {
    return { kind: "no-rate", text: "At a rate of 0% no draw selects anything, so there is nothing to learn from." };
  }
  if (!selected) {
    const chance = (1 - recipe.rate) ** (recipe.wholeWord ? new Set(selectable(words)).size : total);
    const often = chance < 0.001 ? "<0.1%" : percent(chance);
    const text = `Nothing was selected. With this text and rate, that happens in ${often} of draws. Try another draw.`;
    return { kind: "empty", text };
  }
  const kinds = counts.map(([outcome, count]) => `${count} ${outcome}`).join(", ");
  const share = `${selected} of ${total} ${total === 1 ? "token" : "tokens"} (words, or pieces of words)`;
  return {
    kind: "drawn",
    text: `This draw selects ${share}: ${kinds}. BERT must guess the original in those places.`,
  };
}

export function drawTable({ tokens, nth }) {
  const { inputs, outcomes } = nth(0);
  const rows = tokens.map((token, at) => [
    token,
    inputs[at],
    outcomes[at] === "untouched" ? "not predicted" : outcomes[at],
  ]);
  return { caption: "Each token", headings: ["original", "input", "outcome"], rows };
}

export function ratesTable({ words, recipe, nth }) {
  const draw = nth(0);
  const changed = shareOf(countOf(draw, "masked") + countOf(draw, "random"), words);
  const expected = recipe.rate * (recipe.mask + recipe.random);
  const rows = [
    ["Selected", percent(changed + shareOf(countOf(draw, "kept"), words)), percent(recipe.rate)],
    ["Corruption", percent(changed), percent(expected)],
    ["Prediction", percent(changed), percent(expected)],
  ];
  return { caption: "Shares of the text’s tokens", headings: ["Rate", "This draw", "Expected"], rows };
}

export function manyDraws({ words, recipe, nth }, count) {
  const series = Object.entries(OUTCOMES).map(([outcome, { share, key }]) => ({
    outcome,
    name: key,
    className: `outcome-${outcome}`,
    level: recipe.rate * recipe[share],
    total: 0,
    points: [],
  }));
  for (let made = 1; made <= count; made += 1) {
    const draw = nth(made - 1);
    for (const line of series) {
      line.total += countOf(draw, line.outcome);
      if (made < 50 || made % 5 === 0 || made === count) line.points.push([made, shareOf(line.total, words) / made]);
    }
  }
  const rows = series.map(({ name, points, level }) => [name, percent(points.at(-1)[1]), percent(level)]);
  const caption = `After ${count.toLocaleString("en")} draws`;
  return { series, count, table: { caption, headings: ["Outcome", "Seen", "Expected"], rows } };
}

export function manyDrawsPicture({ series, count, table: numbers }) {
  const highest = Math.max(...series.flatMap(({ points, level }) => [level, ...points.map(([, share]) => share)]));
  return [
    plot({
      description: "Each outcome’s running share, beside its expected share. The table gives the numbers.",
      series,
      x: axis("draws so far", count),
      y: axis("Share of all tokens so far. Dashed lines are the expected shares.", highest, percentTick),
    }),
    table(numbers),
  ];
}
