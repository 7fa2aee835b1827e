// Each tab's one small menu: record, share, and download a chart.

import { chartAsSvg } from "./chart-export.js";
import { html } from "./dom.js";
import { download } from "./files.js";

export function setUpMenu(panel, actions) {
  const menu = panel.element.querySelector(".menu");
  if (!menu) return;
  const opener = menu.querySelector("summary");

  function chartButton(figure) {
    const name = figure.dataset.chart;
    const input = figure.closest("[data-uses]")?.dataset.uses.includes("text") && panel.settings.text;
    const button = html("button", { type: "button" }, `Download SVG: ${name}`);
    const file = `${name.toLowerCase().replaceAll(/\W+/g, "-")}.svg`;
    button.addEventListener("click", () => download(file, chartAsSvg(figure, `${panel.title} (${name})`, input)));
    return button;
  }

  opener.addEventListener("click", () => {
    const charts = panel.onShow("[data-chart]").filter((figure) => figure.hasChildNodes());
    menu.querySelector("[data-charts]").replaceChildren(...charts.map(chartButton));
  });
  menu.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    menu.open = false;
    opener.focus();
    actions[target.dataset.menu]?.();
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    opener.focus();
  });
  document.addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
}

/** A drawer opens under the heading of whichever tab asked for it. */
export function setUpDrawers(root) {
  for (const drawer of root.querySelectorAll(".drawer")) {
    const close = () => {
      drawer.hidden = true;
      drawer.parentElement.querySelector(".menu summary").focus();
    };
    drawer.querySelector(".close").addEventListener("click", close);
    drawer.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  }
}
