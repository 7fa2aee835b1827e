// @ts-nocheck
// Whether an entry of the record meets a step of the checklist. Only its data counts.
// `classroom/records/checklist.py` does the same for marking, and a test holds the two together.

/** Ticks the steps under `root`. Returns the number, from 1, of the first entry that meets each, or 0. */
export function tick(root, entries) {
  return [...root.querySelectorAll("[data-needs]")].map((step) => {
    const needs = JSON.parse(step.dataset.needs);
    const number = entries.findIndex((entry) => meets(entry, needs)) + 1;
    step.classList.toggle("done", number > 0);
    return number;
  });
}

/** Ticks one part of the checklist, and its steps. Returns what `tick` does. */
export function tickPart(part, entries) {
  const numbers = tick(part, entries);
  part.classList.toggle("done", numbers.every(Boolean));
  part.querySelector("[role=img]").setAttribute("aria-label", numbers.every(Boolean) ? "Done" : "To do");
  return numbers;
}

export function meets(entry, { tab, mentions, shows, needs_note: needsNote }) {
  if ((tab && entry.tab !== tab) || (needsNote && !entry.note.trim())) return false;
  const hasAll = (text) => mentions.every((words) => text.toLowerCase().includes(words.toLowerCase()));
  const answered = [...topFives(entry.results)];
  const isVersion1 = Boolean(entry.marks); // it has no results, and keeps the ticks that it had
  if (shows === "top-five" && !isVersion1) return answered.some(hasAll);
  const shown = [...(entry.marks ?? []), ...entry.findings.map(({ kind }) => kind), "top-five"];
  if (entry.models.some(({ revision }) => revision)) shown.push("model");
  return (!shows || shown.includes(shows)) && [Object.values(entry.settings).join("\n"), ...answered].some(hasAll);
}

/** Each text for which a result holds a model's five likeliest tokens. */
function* topFives(value) {
  if (typeof value !== "object" || value === null) return;
  if (typeof value.text === "string" && value.blanks?.[0]?.candidates?.length >= 5) yield value.text;
  else for (const each of Object.values(value)) yield* topFives(each);
}
