// @ts-nocheck
// Text on the page -> SVG text that keeps its place in a program with other fonts and no bidirectional layout of its own.

import { paint, round } from "./chart-drawing.js";
import { svg } from "../core/dom.js";

// The fonts in each list have the same widths, and Windows, macOS and Linux each have one of them.
const FONTS = {
  "sans-serif": "Arial, Liberation Sans, Helvetica, sans-serif",
  serif: "Times New Roman, Liberation Serif, Times, serif",
  monospace: "Menlo, Liberation Mono, Courier New, monospace",
};
const ANCHORS = { start: 0, middle: 0.5, end: 1 };
const RIGHT_TO_LEFT_MARK = "\u200f";

export function useCommonFonts(stage) {
  const elements = [...stage.querySelectorAll("*")];
  const kinds = elements.map((each) => getComputedStyle(each).fontFamily.split(", ").at(-1));
  elements.forEach((each, at) => (each.style.fontFamily = FONTS[kinds[at]] ?? FONTS["sans-serif"]));
}

export function texts(node) {
  const style = getComputedStyle(node.parentElement);
  const isUpright = style.writingMode === "horizontal-tb";
  const size = parseFloat(style.fontSize);
  const drop = 0.35 * size; // from the middle of a line to its baseline
  // Should the reader's font be wider after all, a text grows away from the edge that it is set against.
  const side = /right|end/.test(style.textAlign) ? "end" : /center/.test(style.textAlign) ? "middle" : "start";
  const anchor = node.parentElement.matches("mark") ? "middle" : side;
  return runs(node, isUpright).map(({ text, box: { x, y, width, height }, heading }) => {
    const place = isUpright
      ? { x: round(x + ANCHORS[anchor] * width), y: round(y + height / 2 + drop), "text-anchor": anchor }
      : { transform: `translate(${round(x + width / 2 + drop)} ${round(y + height)}) rotate(-90)` };
    const attributes = {
      ...place,
      textLength: round(isUpright ? width : height),
      lengthAdjust: "spacingAndGlyphs",
      "font-family": style.fontFamily.replaceAll('"', ""),
      "font-size": round(size),
      "font-weight": style.fontWeight >= 600 && "bold",
      "font-style": style.fontStyle === "italic" && "italic",
      "text-decoration": node.parentElement.closest("s")
        ? "line-through"
        : node.parentElement.closest("u") !== null && "underline",
      ...paint("fill", style.color),
    };
    // The marks keep punctuation at the end of the run where it belongs.
    const mark = (heading ? heading < 0 : style.getPropertyValue("direction") === "rtl") ? RIGHT_TO_LEFT_MARK : "";
    return svg("text", attributes, mark + text + mark);
  });
}

/** The stretches of a text that the browser set on one line and in one direction. `heading` is −1 for leftwards. */
function runs(node, isUpright) {
  const range = document.createRange();
  const found = [];
  let run, last;
  for (const { 0: letter, index } of node.data.matchAll(/.\p{M}*/gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = union([...range.getClientRects()]);
    const isSpace = /^\s$/.test(letter);
    if (!box) {
      if (run && !isSpace) run.text += letter; // a joiner takes no room, yet shapes its neighbours
      continue;
    }
    const heading = run && isUpright ? Math.sign(Math.round(box.x - last.x)) : 0;
    const isBroken = !run || (isUpright && !touches(last, box)) || heading * run.heading < 0;
    if (isBroken || (isSpace && run.text.endsWith(" "))) run = null;
    if (run) run.heading ||= heading;
    else if (!isSpace) found.push((run = { text: "", box, heading: 0 }));
    if (run)
      Object.assign(run, isSpace ? { text: `${run.text} ` } : { text: run.text + letter, box: union([run.box, box]) });
    last = box;
  }
  return found.map((each) => ({ ...each, text: each.text.trimEnd() }));
}

function touches(one, other) {
  return Math.abs(one.y - other.y) < 4 && other.left < one.right + 1.5 && other.right > one.left - 1.5;
}

/** Empty boxes do not count. In WebKit, a letter that starts a line has one at the end of the line above. */
function union(boxes) {
  const parts = boxes.filter(({ width, height }) => width && height);
  if (!parts.length) return null;
  const [x, y] = ["left", "top"].map((side) => Math.min(...parts.map((part) => part[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...parts.map((part) => part[side])));
  return new DOMRect(x, y, right - x, bottom - y);
}
