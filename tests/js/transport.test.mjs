import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.window = globalThis;
const { backoff } = await import("../../mlm/web/static/transport/channel.js");
const { learnImports, withImports } = await import("../../mlm/web/static/transport/loading.js");

test("the pauses grow to a limit, and differ", () => {
  for (const [failures, longest] of [
    [1, 2_000],
    [3, 8_000],
    [2000, 30_000],
  ]) {
    const pauses = Array.from({ length: 20 }, () => backoff(failures));
    assert.ok(pauses.every((pause) => pause >= longest / 2 && pause <= longest));
    assert.ok(new Set(pauses).size > 1);
  }
});

test("a script needs what its imports need, each once", () => {
  learnImports({ "tabs/a/script.js": ["./b.js", "../../static/c.js"], "static/c.js": ["../tabs/a/b.js", "./d/e.js"] });
  assert.deepEqual(withImports(["tabs/a/script.js"]), [
    "tabs/a/script.js",
    "tabs/a/b.js",
    "static/c.js",
    "static/d/e.js",
  ]);
});
