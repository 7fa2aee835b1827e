// How long to wait before asking again.

const BACKOFF_MILLISECONDS = { first: 2_000, longest: 30_000 };
const REST_MILLISECONDS = { unnamed: 12_000, longest: 600_000 };

/**
 * Milliseconds after so many failures in a row. They vary, so that a class does not come back together.
 * @param {number} failures
 */
export function backoff(failures) {
  const { first, longest } = BACKOFF_MILLISECONDS;
  return Math.min(longest, first * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);
}

/**
 * Milliseconds that a refusal asks for, in seconds or as a date. A host that says "too many" need not name a time.
 * @param {Response | null} response
 */
export function retryAfter(response) {
  const asked = response?.headers.get("Retry-After") ?? "";
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  if (Number.isNaN(wait)) return response?.status === 429 ? REST_MILLISECONDS.unnamed : 0;
  return Math.min(Math.max(wait, 0), REST_MILLISECONDS.longest);
}
