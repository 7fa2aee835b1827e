// Each tab's one small menu: record, share, and download a chart.

import { chartAsSvg } from "./chart-export.js";
import { html, isComposing } from "./dom.js";
import { download } from "./files.js";

export function setUpMenu(panel, actions) {
  const menu = panel.element.querySelector(".menu");
  if (!menu) return;
  const opener = menu.querySelector("summary");

  function chartButton(figure) {
    const name = figure.dataset.chart;
    const input = panel.slots.find((slot) => slot.element.contains(figure))?.reply?.settings.text;
    const button = html("button", { type: "button" }, `Download SVG: ${name}`);
    const file = `${name.toLowerCase().replaceAll(/\W+/g, "-")}.svg`;
    button.addEventListener("click", () => download(file, chartAsSvg(figure, `${panel.title} (${name})`, input)));
    return button;
  }

  opener.addEventListener("click", () => {
    const charts = [...panel.form.querySelectorAll("[data-chart]")].filter(
      (figure) => figure.hasChildNodes() && !figure.closest("[hidden], details:not([open])") && figure.offsetParent,
    );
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
export function setUpDrawers(footer, state) {
  for (const drawer of footer.querySelectorAll(".drawer")) {
    const close = () => {
      drawer.hidden = true;
      drawer.parentElement.querySelector(".menu summary").focus();
    };
    state.addEventListener(
      "change",
      () => drawer.closest("[data-panel]")?.dataset.panel === state.tab || (drawer.hidden = true),
    );
    drawer.querySelector(".close").addEventListener("click", close);
    drawer.addEventListener("keydown", (event) => event.key === "Escape" && !isComposing(event) && close());
  }
}
