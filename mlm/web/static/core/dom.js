// @ts-nocheck
// Build elements without ever parsing a string as HTML, so that text stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter((child) => child !== undefined && child !== false));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A table of numbers. The first cell of each row is its heading. */
export function table({ caption, headings, rows }) {
  return html(
    "table",
    { class: "numbers" },
    html("caption", {}, caption),
    headings.length > 0 &&
      html(
        "tr",
        {},
        headings.map((heading) => html("th", { scope: "col" }, heading)),
      ),
    rows.map(([first, ...rest]) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, cellText(first)),
        rest.map((cell) => html("td", {}, cellText(cell))),
      ),
    ),
  );
}

export function cellText(value) {
  if (typeof value !== "number" || Number.isInteger(value)) return `${value ?? ""}`;
  return Math.abs(value) < 0.00005 ? value.toExponential(2) : value.toFixed(4);
}

/** For what a browser may refuse, such as storage in a course page's frame. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Whether a key belongs to an input method. In Safari, the one that ends a word differs only in its key code. */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

export function isEnter(event) {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event);
}

/** Enter does this in place of submitting the form. A key that is held down counts once. */
export function onEnter(input, action) {
  input.addEventListener("keydown", (event) => {
    if (!isEnter(event)) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}

/** A `data-once` button ignores the second half of a double click, which may be meant for what it replaced. */
export function ignoreSecondClicks() {
  const ignore = (event) => event.detail > 1 && event.target.closest(".lab [data-once]") && event.stopPropagation();
  document.addEventListener("click", ignore, true);
}

export function squeezed(text) {
  return text.replaceAll(/\s+/g, " ").trim();
}

/** A box’s text, tidied. If that will not do, the browser says why, and this is false. */
export function typedIn(input) {
  input.value = squeezed(input.value);
  return input.reportValidity() && input.value;
}

/** A phone or a frame may refuse. */
export function fillScreen(element) {
  attempt(() => element.requestFullscreen().catch(() => {}));
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

export function percent(share) {
  return `${(share * 100).toFixed(1)}%`;
}

/** Say something to screen readers, unless it comes `from` a lesson's figure that is starting unasked. */
export function announce(text, from = null) {
  if (from?.closest(".arriving")) return;
  document.getElementById("announcer").textContent = text;
}

/** With no message, the place is hidden. */
export function warnIn(place, message = "") {
  if (message && message !== place.textContent) announce(message);
  Object.assign(place, { textContent: message, hidden: !message });
}
