// @ts-nocheck
// A line chart, drawn at its container's real width so that its text stays readable on a phone.

import { html, svg } from "./dom.js";

const HEIGHT = 210;
const MARGIN = { top: 12, right: 16, bottom: 42, left: 46 };

/**
 * `series` is a list of { name, className, points: [[x, y]], level }, where `level` adds a dashed line.
 * `x` and `y` are { title, min, max, ticks: [[value, label]] }. `decorate` may add marks of its own.
 */
export function plot({ description, series, x, y, bottom = MARGIN.bottom, decorate = () => [] }) {
  const canvas = html("div");
  const draw = (width) => {
    const height = HEIGHT + bottom;
    const toX = scale(x, MARGIN.left, width - MARGIN.right);
    const toY = scale(y, HEIGHT, MARGIN.top);
    const across = (value, className) =>
      svg("line", { class: className, x1: toX(x.min), x2: toX(x.max), y1: toY(value), y2: toY(value) });
    const text = (left, top, anchor, content) => svg("text", { x: left, y: top, "text-anchor": anchor }, content);
    const lines = series.map(({ className, points, level }) =>
      svg(
        "g",
        { class: className },
        level !== undefined && across(level, "level"),
        svg("polyline", { points: points.map(([a, b]) => `${toX(a).toFixed(1)},${toY(b).toFixed(1)}`).join(" ") }),
      ),
    );
    canvas.replaceChildren(
      svg(
        "svg",
        { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
        y.ticks.map(([value, label]) => [across(value, "rule"), text(MARGIN.left - 6, toY(value) + 4, "end", label)]),
        x.ticks.map(([value, label]) => text(toX(value), HEIGHT + 17, "middle", label)),
        text((MARGIN.left + width) / 2, height - 5, "middle", x.title),
        lines,
        decorate({ toX, toY, floor: HEIGHT }),
      ),
    );
  };
  let drawnWidth = 0;
  new ResizeObserver(() => {
    if (canvas.clientWidth && canvas.clientWidth !== drawnWidth) draw((drawnWidth = canvas.clientWidth));
  }).observe(canvas);
  canvas.style.height = `${HEIGHT + bottom}px`;
  const keys = series
    .filter(({ name }) => name)
    .map(({ name, className }) => html("li", { class: className }, swatch(), name));
  const legend = keys.length > 0 && html("ul", { class: "legend" }, keys);
  return html("div", { class: "plot" }, html("p", { class: "hint" }, y.title), canvas, legend);
}

function swatch() {
  return svg("svg", { width: 26, height: 10, "aria-hidden": "true" }, svg("polyline", { points: "1,5 25,5" }));
}

/** An axis between round numbers that take in `lowest` and `highest`. */
export function axis(title, highest, format = String, lowest = 0) {
  const rough = (highest - lowest || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 2.5, 5, 10].find((factor) => factor * power >= rough);
  const [first, last] = [Math.floor(lowest / step), Math.ceil((highest || 1) / step - 1e-9)];
  const values = Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(6)),
  );
  return { title, min: values[0], max: values.at(-1), ticks: values.map((value) => [value, format(value)]) };
}

export function percentTick(share) {
  return `${Number((share * 100).toPrecision(3))}%`;
}

function scale({ min, max }, from, to) {
  return (value) => from + ((Math.min(value, max) - min) / (max - min || 1)) * (to - from);
}
