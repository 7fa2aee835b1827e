// @ts-nocheck
// An owner may leave tabs out of app.py, and nothing should then lead to them.

import { fromQuery } from "./links.js";

export function dropWaysToAbsentTabs(layout) {
  const isAbsent = (query) => !layout[fromQuery(query).tab];
  for (const link of document.querySelectorAll(".lab a[href^='?'][href*='tab=']")) {
    if (!isAbsent(link.getAttribute("href"))) continue;
    if (link.matches(".next, header a")) link.hidden = true;
    else link.removeAttribute("href"); // within a sentence, its words stay
  }
  for (const button of document.querySelectorAll(".lab :is([data-tab], [data-leads-to])")) {
    button.hidden = !layout[button.dataset.tab ?? button.dataset.leadsTo];
  }
  // An app that names no lesson still has one for links to open. It is offered only if its hand-in can be made there.
  if (layout.lesson?.path.includes("tab-unlisted") && !layout.record)
    document.getElementById("to-lesson").hidden = true;
}
