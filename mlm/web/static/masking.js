// The Masking tab. Only new text goes to the server; every draw is made here.

import { collate } from "./collator.js";
import { announce, html } from "./dom.js";
import { drawPicture, drawSummary, manyDrawsPicture, ratesTable } from "./masking-pictures.js";
import { fetchAsset } from "./server.js";

const DRAWS = 1000;
const SEEDS = 2 ** 32;

export function setUpMasking(panel) {
  const find = (selector) => panel.element.querySelector(selector);
  let vocabulary = null;
  let rounds = 1;

  function render() {
    const recipe = recipeOf(panel.settings);
    find("[data-keep]").textContent = `${Math.round(recipe.keep * 100)}%`;
    const figure = find("[data-row]");
    if (!figure || !vocabulary) {
      for (const stale of [find("[data-rates]"), find("[data-many]")]) stale.replaceChildren();
      return;
    }
    const { tokens, words } = JSON.parse(figure.dataset.row);
    const seed = Number(panel.settings.seed);
    const drawFor = (offset) =>
      collate(tokens, words, recipe, { seed: (seed + offset) % SEEDS, maskToken: "[MASK]", replacements: vocabulary });
    const draw = drawFor(0);
    figure.replaceChildren(...drawPicture(tokens, draw));
    find(".answer .summary").replaceChildren(...drawSummary(draw, words, recipe));
    announce(find(".answer .summary").textContent);
    find("[data-rates]").replaceChildren(ratesTable(draw, words, recipe));
    if (find("[data-many]").closest("details").open) {
      find("[data-many]").replaceChildren(...manyDrawsPicture(drawFor, rounds * DRAWS, words, recipe));
    }
  }

  /** The two sliders share 100% with the kept tokens, so moving one can push the other down. */
  function balanceMix() {
    const { mask, random } = panel.settings;
    if (Number(mask) + Number(random) <= 100) return;
    panel.assign(document.activeElement.name === "random" ? { mask: 100 - random } : { random: 100 - mask });
  }

  async function loadVocabulary() {
    const answer = find(".answer");
    answer.setAttribute("aria-busy", "true");
    try {
      vocabulary = await fetchAsset("vocabulary.json");
    } catch {
      const message = "The vocabulary did not arrive. Check your connection, then ";
      const retry = html("button", { type: "button", "data-action": "loadVocabulary" }, "try again");
      find(".answer .summary").replaceChildren(message, retry);
    }
    answer.setAttribute("aria-busy", "false");
    render();
  }

  panel.addEventListener("settings", () => {
    balanceMix();
    rounds = 1;
    render();
  });
  panel.addEventListener("shown", ({ detail: slot }) => {
    if (!slot.element.matches(".answer")) return;
    if (slot.shown && !vocabulary) loadVocabulary();
    else render();
  });
  Object.assign(panel.actions, {
    loadVocabulary,
    redraw: () => panel.set({ seed: (Number(panel.settings.seed) + 1) % SEEDS }),
    drawMany() {
      rounds += 1;
      render();
    },
  });
}

function recipeOf({ rate, mask, random, whole_word: wholeWord }) {
  const keep = (100 - mask - random) / 100;
  return { rate: rate / 100, mask: mask / 100, random: random / 100, keep, wholeWord: Boolean(wholeWord) };
}
