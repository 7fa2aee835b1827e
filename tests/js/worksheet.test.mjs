import assert from "node:assert/strict";
import { test } from "node:test";

import { choicesAfter, NO_CHOICES } from "../../mlm/web/tabs/worksheet/edits.js";

const [HEADER, ITALY, DOOR, DOG] = [
  "frase,tema,respuesta",
  "The capital of Itly is _.,cities,Rome",
  "She opened the _ and walked in.,home,door",
  "The _ barked at the postman.,animals,dog",
];
const CHOSEN = { sentence_column: "1", answer_column: "3", brackets: "cues", left_out: "3" };
const after = (lines, before = [HEADER, ITALY, DOOR, DOG]) =>
  choicesAfter({ ...CHOSEN, sheet: before.join("\n") }, lines.join("\n"));

test("mending a letter keeps every choice", () => {
  assert.deepEqual(after([HEADER, ITALY.replace("Itly", "Italy"), DOOR, DOG]), CHOSEN);
  assert.deepEqual(after([HEADER, ITALY, DOOR.replace("She", "He"), DOG]), CHOSEN);
  assert.equal(after([ITALY.replace("Itly", "Italy")], [ITALY]).brackets, "cues");
});

test("a row that is left out is followed to its new line, and no other row takes its place", () => {
  assert.equal(after(["Week 3", "", HEADER, ITALY, DOOR.replace("She", "He"), DOG]).left_out, "5");
  assert.equal(after([HEADER, DOOR, ITALY, DOG]).left_out, "2");
  assert.equal(after([HEADER, ITALY, DOG]).left_out, "");
  assert.equal(after([HEADER, ITALY, "Bees make _.,animals,honey", DOG]).left_out, "");
  assert.equal(after([HEADER, DOG, DOOR, DOOR], [HEADER, DOOR, DOOR]).left_out, "4");
});

test("a column that has gone is no longer chosen, and another worksheet starts afresh", () => {
  const narrower = [HEADER, ITALY, DOOR, DOG].map((line) => line.replace(/,\w+,/, ","));
  assert.deepEqual(after(narrower), { ...CHOSEN, answer_column: "" });
  assert.deepEqual(after(["a,b,c", "Bees make _.,x,honey", "Cows give _.,y,milk"]), NO_CHOICES);
});
