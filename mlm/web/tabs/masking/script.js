// @ts-nocheck
// The Masking tab. Only new text goes to the server; every draw is made here.

import { fileAddress } from "../../static/transport/loading.js";
import { backoff } from "../../static/transport/pauses.js";
import { announce, html, table } from "../../static/core/dom.js";
import { collate } from "./collator.js";
import { drawFinding, drawPicture, drawTable, manyDraws, manyDrawsPicture, ratesTable } from "./pictures.js";

const MORE_DRAWS = 1000;
const SEEDS = 2 ** 32;

export function setUp(panel, { extras }) {
  const find = (selector) => panel.form.querySelector(selector);
  const answer = panel.slot("answer");
  let vocabulary = extras?.vocabulary ?? null;
  let drawn = null;
  let moved = null; // the control's name: Safari gives a slider no focus
  let failures = 0;
  let retrying;

  function drawsOf({ tokens, words }, settings) {
    const options = (offset) => ({
      seed: (Number(settings.seed) + offset) % SEEDS,
      maskToken: "[MASK]",
      replacements: vocabulary,
    });
    const recipe = recipeOf(settings);
    return { tokens, words, recipe, nth: (offset) => collate(tokens, words, recipe, options(offset)) };
  }

  function render() {
    const { settings } = panel;
    const showsMany = find("[data-fold=many]").open;
    find("[data-keep]").textContent = `${Math.round(recipeOf(settings).keep * 100)}%`;
    find("[data-action=drawMany]").disabled = settings.draws >= panel.state.layout.masking.rules.draws.range[1];
    const figure = find("[data-draw]");
    const wanted = JSON.stringify([settings, showsMany]);
    if (!figure || !vocabulary) {
      for (const stale of [find("[data-rates]"), find("[data-many]")]) stale.replaceChildren();
      return;
    }
    if (wanted === drawn && figure.hasChildNodes()) return;
    drawn = wanted;
    const draws = drawsOf(answer.reply.result, settings);
    figure.replaceChildren(...drawPicture(draws));
    announce((find(".answer .summary").textContent = drawFinding(draws).text), figure);
    find("[data-rates]").replaceChildren(table(ratesTable(draws)));
    if (showsMany) find("[data-many]").replaceChildren(...manyDrawsPicture(manyDraws(draws, Number(settings.draws))));
  }

  /** The two sliders share 100% with the kept tokens, so moving one can push the other down. */
  function balanceMix() {
    const { mask, random } = panel.settings;
    if (Number(mask) + Number(random) <= 100) return render();
    panel.run(moved === "random" ? { mask: 100 - random } : { random: 100 - mask }, { step: false });
  }

  async function loadVocabulary() {
    clearTimeout(retrying);
    find(".toolbar").setAttribute("aria-busy", "true");
    try {
      vocabulary = await fetchVocabulary();
    } catch {
      const retry = html("button", { type: "button", "data-action": "loadVocabulary" }, "Try again");
      find(".answer .summary")?.replaceChildren("The vocabulary did not arrive. This page will keep trying. ", retry);
      retrying = setTimeout(loadVocabulary, backoff((failures += 1)));
    }
    find(".toolbar").setAttribute("aria-busy", "false");
    render();
  }

  panel.dataOf = (view, reply, settings, open) => {
    if (view !== "answer") return reply;
    if (!vocabulary) return null;
    const draws = drawsOf(reply.result, settings);
    const { model, revision, notes, tokens, words } = reply.result;
    const { inputs, outcomes } = draws.nth(0);
    const many = open.includes("many") ? [manyDraws(draws, Number(settings.draws)).table] : [];
    return {
      models: reply.models,
      result: { model, revision, notes, tokens, words, inputs, outcomes },
      findings: [drawFinding(draws)],
      tables: [drawTable(draws), ratesTable(draws), ...many],
    };
  };
  panel.toSave = async () => ({ vocabulary: vocabulary ?? (await fetchVocabulary()) });
  panel.form.addEventListener("input", ({ target }) => (moved = target.name), true);
  panel.addEventListener("settings", balanceMix);
  panel.addEventListener("shown", ({ detail: slot }) => {
    if (slot === answer) slot.reply.result && !vocabulary ? loadVocabulary() : render();
  });
  Object.assign(panel.actions, {
    loadVocabulary,
    redraw: () => panel.run({ seed: (Number(panel.settings.seed) + 1) % SEEDS }),
    drawMany: () => panel.run({ draws: (Math.floor(panel.settings.draws / MORE_DRAWS) + 1) * MORE_DRAWS }),
  });
}

async function fetchVocabulary() {
  const response = await fetch(fileAddress("vocabulary.json"));
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function recipeOf({ rate, mask, random, whole_word: wholeWord }) {
  const keep = (100 - mask - random) / 100;
  return { rate: rate / 100, mask: mask / 100, random: random / 100, keep, wholeWord: Boolean(wholeWord) };
}
