// What is left of a teacher’s choices once they have edited the worksheet’s text.

export const NO_CHOICES = { sentence_column: "", answer_column: "", brackets: "", left_out: "" };
const LINES_COMPARED = 20;
const LEAST_LIKENESS = 0.6;

/** @param {string} leftOut */
export function lineNumbers(leftOut) {
  return (leftOut.match(/\d+/g) ?? []).map(Number);
}

/**
 * What a teacher typed, with the choices that still suit it.
 * @param {Settings} settings those that were run
 * @param {Settings} changes
 * @returns {Settings}
 */
export function keepingChoices(settings, changes) {
  const isEdited = "sheet" in changes && changes.sheet !== settings.sheet;
  return isEdited ? { ...choicesAfter(settings, changes.sheet), ...changes } : changes;
}

/**
 * A row that was left out is followed to its new line. If no line is left of the old text, this is another worksheet.
 * @param {Settings} settings those that were run
 * @param {string} edited
 * @returns {Settings}
 */
export function choicesAfter(settings, edited) {
  const [before, after] = [settings.sheet, edited].map((text) => text.split(/\r\n?|\n/).map((line) => line.trim()));
  const [old, now] = [new Set(before), new Set(after)];
  const written = after.filter((line) => line && !old.has(line));
  const isKept = (/** @type {string} */ line) => line && (now.has(line) || mendedAs(line, written) !== undefined);
  if (!before.slice(0, LINES_COMPARED).some(isKept) && !after.some((line) => line && old.has(line))) return NO_CHOICES;

  const width = after.reduce((widest, line) => Math.max(widest, line.split(/[\t,;|]/).length), 0);
  const column = (/** @type {string} */ chosen) => (Number(chosen) > width ? "" : chosen);
  const moved = lineNumbers(settings.left_out).map((number) => newPlace(number - 1, before, after, written) + 1);
  return {
    sentence_column: column(settings.sentence_column),
    answer_column: column(settings.answer_column),
    brackets: settings.brackets,
    left_out: [...new Set(moved.filter(Boolean))].sort((a, b) => a - b).join(),
  };
}

/**
 * Counted from 0, or -1 if the line has gone.
 * @param {number} at
 * @param {string[]} before
 * @param {string[]} after
 * @param {string[]} written the lines that are new
 */
function newPlace(at, before, after, written) {
  const line = before[at];
  if (!line) return -1;
  if (before.length === after.length && after[at] === line) return at;
  const twinsAbove = before.slice(0, at).filter((each) => each === line).length;
  const twins = after.flatMap((each, place) => (each === line ? [place] : []));
  const mended = mendedAs(line, written);
  return twins[twinsAbove] ?? (mended ? after.indexOf(mended) : -1);
}

/**
 * The new line that is most like this one, if any is much like it.
 * @param {string} line
 * @param {string[]} written
 */
function mendedAs(line, written) {
  const own = pairsOfLetters(line);
  let [best, highest] = [-1, LEAST_LIKENESS];
  written.forEach((other, at) => {
    const theirs = pairsOfLetters(other);
    const likeness = (2 * [...own].filter((pair) => theirs.has(pair)).length) / (own.size + theirs.size);
    if (likeness > highest) [best, highest] = [at, likeness];
  });
  return written[best];
}

/** @param {string} line */
function pairsOfLetters(line) {
  return new Set(Array.from({ length: line.length }, (_, at) => line.slice(at, at + 2)));
}
