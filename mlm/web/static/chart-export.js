// A chart on the page -> plain SVG shapes and text. Slide programs do not read HTML inside an SVG.

import { html, svg } from "./dom.js";

const PADDING = 24;
const LEFT_OUT = ".unseen, [data-not-exported], details:not([open]) > :not(summary)";
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "font-size", "font-weight"];

export function chartAsSvg(figure, title, input) {
  // A copy is laid out off screen, at a slide's width and with nothing scrolled away.
  const origin = figure.closest(".content")?.querySelector(".origin");
  const showsInput = !input || figure.querySelector(".sentence, .tiles, .draw, .shaded, .grid");
  const caption = !showsInput && html("p", { class: "hint" }, input);
  const parts = [html("h3", {}, title), caption, figure.cloneNode(true), origin?.cloneNode(true)];
  const stage = html("div", { class: "exporting", "aria-hidden": "true" }, parts);
  figure.after(stage);
  try {
    const frame = stage.getBoundingClientRect();
    const [width, height] = [stage.scrollWidth, stage.scrollHeight].map((size) => size + 2 * PADDING);
    const shift = `translate(${round(PADDING - frame.left)} ${round(PADDING - frame.top)})`;
    const picture = svg(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "font-family": "sans-serif" },
      svg("title", {}, title),
      svg("rect", { width, height, rx: 12, ...paint("fill", getComputedStyle(stage).backgroundColor) }),
      svg(
        "g",
        { transform: shift },
        [...stage.children].flatMap((child) => shapes(child, Infinity)),
      ),
    );
    return new XMLSerializer().serializeToString(picture).replaceAll(/[\ufffe\uffff]/g, "");
  } finally {
    stage.remove();
  }
}

/** Anything that starts below `floor` has been clipped away. */
function shapes(node, floor) {
  if (node instanceof Text) return lines(node);
  if (!(node instanceof Element) || node.matches(LEFT_OUT) || !node.getClientRects().length) return [];
  const [box, style] = [node.getBoundingClientRect(), getComputedStyle(node)];
  if (box.top >= floor) return [];
  if (node instanceof SVGElement)
    return [svg("g", { transform: `translate(${round(box.x)} ${round(box.y)})` }, drawing(node))];
  const limit = style.overflowY === "hidden" ? box.bottom : floor;
  return [...boxes(node, style), ...[...node.childNodes].flatMap((child) => shapes(child, limit))];
}

function boxes(element, style) {
  const fill = paint("fill", style.backgroundColor);
  const outlined = style.outlineStyle !== "none";
  if (fill.fill === "none" && !outlined) return [];
  const edge = outlined && {
    ...paint("stroke", style.outlineColor),
    "stroke-dasharray": style.outlineStyle === "dashed" && "3 2",
  };
  return [...element.getClientRects()].map(({ x, y, width, height }) =>
    svg("rect", {
      ...{ x: round(x), y: round(y), width: round(width), height: round(height) },
      rx: parseFloat(style.borderTopRightRadius) || undefined,
      ...fill,
      ...edge,
    }),
  );
}

/** One <text> for each line that the browser broke a text into. */
function lines(node) {
  const style = getComputedStyle(node.parentElement);
  const isUpright = style.writingMode === "horizontal-tb";
  const range = document.createRange();
  const runs = [];
  for (const { 0: segment, index } of node.data.matchAll(/\S\p{M}*/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const { top } = boxOf(range);
    if (!runs.length || (isUpright && top - runs.at(-1).top > 4)) runs.push({ top, start: index });
    runs.at(-1).end = index + segment.length;
  }
  return runs.map(({ start, end }) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    const { x, y, width, height } = boxOf(range);
    const drop = 0.35 * parseFloat(style.fontSize); // from the middle of a line to its baseline
    const place = isUpright
      ? { x: round(x), y: round(y + height / 2 + drop) }
      : { transform: `translate(${round(x + width / 2 + drop)} ${round(y + height)}) rotate(-90)` };
    const attributes = {
      ...place,
      // The reader's fonts differ from ours, and this keeps neighbouring words apart.
      textLength: round(isUpright ? width : height),
      lengthAdjust: "spacingAndGlyphs",
      "font-family": style.fontFamily,
      "font-size": round(parseFloat(style.fontSize)),
      "font-weight": style.fontWeight > 400 && "bold",
      "text-decoration": node.parentElement.closest("s") ? "line-through" : undefined,
      ...paint("fill", style.color),
    };
    return svg("text", attributes, range.toString().replaceAll(/\s+/g, " "));
  });
}

/** In WebKit, a range that starts a line also has an empty box at the end of the line above. */
function boxOf(range) {
  const parts = [...range.getClientRects()].filter(({ width, height }) => width && height);
  if (!parts.length) return range.getBoundingClientRect();
  const [x, y] = ["left", "top"].map((side) => Math.min(...parts.map((part) => part[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...parts.map((part) => part[side])));
  return new DOMRect(x, y, right - x, bottom - y);
}

/** The children of an SVG element, with their styles written in. */
function drawing(parent) {
  return [...parent.childNodes].map((node) => {
    if (node instanceof Text) return node.data;
    const style = getComputedStyle(node);
    const own = [...node.attributes].filter(({ name }) => name !== "class").map(({ name, value }) => [name, value]);
    const painted = Object.fromEntries(PAINT.map((name) => [name, style.getPropertyValue(name)]));
    const colours = { ...paint("fill", style.fill), ...paint("stroke", style.stroke) };
    return svg(node.tagName, { ...Object.fromEntries(own), ...painted, ...colours }, drawing(node));
  });
}

/** A computed colour, which is rgb(…) or color(srgb …), as older programs read it. */
function paint(name, colour) {
  const [red, green, blue, opacity = 1] = colour.match(/[\d.]+(e-?\d+)?/g)?.map(Number) ?? [0, 0, 0, 0];
  if (!opacity) return { [name]: "none" };
  const scale = colour.startsWith("color(") ? 255 : 1;
  const digits = [red, green, blue].map((part) =>
    Math.round(part * scale)
      .toString(16)
      .padStart(2, "0"),
  );
  return { [name]: `#${digits.join("")}`, [`${name}-opacity`]: opacity < 1 && opacity };
}

function round(value) {
  return Math.round(value * 10) / 10;
}
