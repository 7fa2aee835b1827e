// The lesson in a saved page: the same figures, over answers that were saved with it.

import { unsaved } from "../../static/export/saved-panel.js";
import { exhibitsIn } from "./exhibit.js";

/** @param {{ lab: string, replies: Record<string, Reply>, extras: Record<string, object> }} saved */
export function start({ lab, replies, extras }) {
  const exhibits = exhibitsIn(/** @type {HTMLElement} */ (document.querySelector("article")), {
    async ask(view, settings, _, { query }) {
      const reply = replies[JSON.stringify([view, ...Object.values(settings)])];
      return reply ? { ...reply, settings } : unsaved(query);
    },
    retryNow() {},
    scriptOf: async ({ script }) => (script ? import(`lab/${script}`) : {}),
    extras,
    onChange({ element }) {
      for (const link of element.querySelectorAll("a[href^='?']")) {
        Object.assign(link, { href: lab + link.getAttribute("href"), target: "_blank", rel: "noopener" });
      }
    },
  });
  // Before anybody prints it, as some figures are only tables until they start.
  addEventListener("load", () => exhibits.forEach((each) => each.start()));
}
