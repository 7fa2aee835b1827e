import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.window = globalThis;
const { backoff, retryAfter } = await import("../../mlm/web/static/transport/pauses.js");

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

test("a refusal's own pause is read in seconds or as a date, within reason", () => {
  const asked = (value, status = 429) => retryAfter(new Response("", { status, headers: { "Retry-After": value } }));
  assert.deepEqual([asked("7"), asked("999999"), asked("soon"), asked("", 500)], [7_000, 600_000, 12_000, 0]);
  assert.ok(Math.abs(asked(new Date(Date.now() + 60_000).toUTCString()) - 60_000) < 10_000);
  assert.equal(retryAfter(null), 0);
});
