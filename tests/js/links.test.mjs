import assert from "node:assert/strict";
import { test } from "node:test";

import { accepted, fromQuery } from "../../mlm/web/static/core/links.js";

test("what a mail program or a host adds to a link is no mistake", () => {
  const { tab, settings, problems } = fromQuery("?tab=fill&amp;text=A+_.&utm_source=mail&__theme=dark&duplicate=true");
  assert.deepEqual([tab, settings, problems], ["fill", { text: "A _." }, []]);
});

test("a link that was cut short in a letter loses that setting, and says so", () => {
  const { settings, problems } = fromQuery("?guess=cat&text=caf%C3");
  assert.deepEqual(settings, { guess: "cat" });
  assert.match(problems.join(), /“text” is damaged/);
});

test("a value gets its usual spelling, or is refused", () => {
  const spelt = (rule, values) => values.map((value) => accepted(rule, value));
  assert.deepEqual(spelt({ flag: true }, ["Yes", "0", "maybe"]), ["1", "", undefined]);
  assert.deepEqual(spelt({ range: [-1, 9] }, ["07", "-1", "10", "1.5"]), ["7", "-1", undefined, undefined]);
  assert.deepEqual(spelt({ options: ["a"] }, ["a", "A", 1]), ["a", undefined, undefined]);
});
