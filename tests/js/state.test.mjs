import assert from "node:assert/strict";
import { test } from "node:test";

import { State } from "../../mlm/web/static/core/state.js";

const text = { default: "", belongsTo: [], typed: true };
const guess = { default: "", belongsTo: ["text"] };
const model = { default: "bert", belongsTo: [], options: ["bert", "roberta"], follows: true };
const top = { default: "5", belongsTo: [], range: [1, 100] };

function tab(rules, opening, more) {
  const defaults = Object.fromEntries(Object.entries(rules).map(([name, rule]) => [name, rule.default]));
  return { path: [], rules, opening: { ...defaults, ...opening }, folds: ["how"], figures: {}, ...more };
}

function lab() {
  const state = new State({
    fill: tab({ text, guess, model, top }, { text: "France is _." }, { figures: { bars: "answer" } }),
    left: tab({ text, model }, { text: "He sat by the _." }),
    search: tab({ text, lines: text }, { text: "dog", lines: "A puppy." }, { keepsTyped: true }),
  });
  const steps = [];
  state.addEventListener("change", ({ detail }) => steps.push(detail.step));
  return { state, steps, settingsOf: (id) => state.of(id).settings };
}

test("a run is a step back only if it changes something", () => {
  const { state, steps } = lab();
  for (const text of ["A _.", "A _."]) state.run("fill", { text });
  assert.deepEqual(steps, [true, false]);
});

test("a guess goes with its sentence, unless it is given with the new one", () => {
  const { state, settingsOf } = lab();
  state.run("fill", { text: "A _.", guess: "cat" });
  assert.equal(settingsOf("fill").guess, "cat");
  state.run("fill", { text: "The _." });
  assert.equal(settingsOf("fill").guess, "");
});

test("a model follows the visitor to the tabs that offer it", () => {
  const { state, settingsOf } = lab();
  state.run("fill", { model: "roberta" });
  assert.deepEqual([settingsOf("left").model, settingsOf("search").model], ["roberta", undefined]);
});

test("the visitor's own sentence follows them, and an example does not", () => {
  const { state, settingsOf } = lab();
  state.run("fill", { text: "An example _." });
  state.carry("fill", { left: { text: "An example _." } });
  assert.equal(settingsOf("left").text, "He sat by the _.");
  state.run("search", { text: "my query" }, { isOwn: true });
  state.run("fill", { text: "Mine is _." }, { isOwn: true });
  state.carry("fill", { left: { text: "Mine is _." }, search: { text: "Mine is red." } });
  assert.deepEqual([settingsOf("left").text, settingsOf("search").text], ["Mine is _.", "my query"]);
});

test("a link from outside describes a whole tab, and names what it had to leave out", () => {
  const { state, settingsOf } = lab();
  state.run("fill", { guess: "cat" });
  state.open("?show=bars&top=0&colour=red&open=how,nowhere");
  assert.deepEqual(settingsOf("fill"), state.layout.fill.opening);
  assert.deepEqual([state.data.show, state.data.embed, state.of("fill").open], ["bars", true, ["how"]]);
  assert.deepEqual(
    state.problems.map((problem) => problem.match(/“(\w+)”/)[1]),
    ["top", "colour", "nowhere"],
  );
});

test("a state from another release keeps the settings that still hold", () => {
  const { state, settingsOf } = lab();
  const saved = structuredClone(state.data);
  saved.tabs.fill.settings = { text: "Kept _.", model: "withdrawn", gone: "1" };
  saved.tabs.withdrawn = { settings: {} };
  state.restore(saved, { whole: true });
  assert.deepEqual(settingsOf("fill"), { ...state.layout.fill.opening, text: "Kept _." });
});
