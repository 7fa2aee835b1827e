// Each sentence that is added stays in the list, and the points follow the slider at once.

/** @param {import("../../static/core/panel.js").Panel} panel */
export function setUp(panel) {
  const slot = /** @type {import("../../static/core/slot.js").Slot} */ (panel.slot("answer"));
  const { content } = slot;
  let hasJustAdded = false;
  panel.fromTyped = (changes) => {
    hasJustAdded = Boolean(changes.text);
    return withAddedSentence(panel.settings, changes, content.querySelector(".landed") !== null);
  };
  panel.addEventListener("shown", () => {
    if (slot.isLoading) return;
    if (hasJustAdded) content.querySelector(".asks")?.scrollIntoView({ block: "nearest" });
    hasJustAdded = false;
  });
  // Every layer's places arrive with the view.
  panel.addEventListener("settings", () => {
    panel.form.elements.text.placeholder = `A sentence with “${panel.settings.word}”`;
    for (const mark of content.querySelectorAll("[data-places]")) {
      const places = JSON.parse(mark.dataset.places);
      const [x, y] = places[panel.settings.layer] ?? places.at(-1);
      mark.style.transform = `translate(${x}px, ${y}px)`;
    }
  });
}

/**
 * The box holds only the newest sentence, so Add also writes it into the list.
 * @param {Settings} before
 * @param {Settings} changes
 * @param {boolean} isLanded Whether the sentence that was in the box is on the map. From a link, it is not yet listed.
 * @returns {Settings}
 */
function withAddedSentence(before, changes, isLanded) {
  const [earlier, sentences] = [oneLine(before.text), changes.sentences ?? before.sentences];
  const isTakenOut = has(before.sentences, earlier) && !has(sentences, earlier);
  const newest = oneLine(changes.text ?? "");
  if (isTakenOut && (!("text" in changes) || newest === earlier)) return { ...changes, text: "" };
  if (!newest) return changes;
  const kept = new Set(isLanded && earlier && !isTakenOut ? [earlier, newest] : [newest]);
  const missing = [...kept].filter((line) => !has(sentences, line));
  return missing.length ? { ...changes, sentences: [sentences.trimEnd(), ...missing].join("\n").trimStart() } : changes;
}

/** @param {string} text */
function oneLine(text) {
  return text.trim().replaceAll(/\r\n|[\n\r\v\f\x85\u2028\u2029]/g, " ");
}

/**
 * @param {string} sentences
 * @param {string} wanted
 */
function has(sentences, wanted) {
  return wanted !== "" && sentences.split("\n").some((line) => line.trim() === wanted);
}
