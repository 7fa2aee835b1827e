// @ts-nocheck
// The grid of heads is one stop for the Tab key, and the arrow keys move within it.

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function setUp(panel) {
  const { content } = panel.slot("answer");

  function keepOneStop() {
    const squares = [...content.querySelectorAll(".all-heads button")];
    const chosen = squares.find((square) => square.getAttribute("aria-pressed") === "true") ?? squares[0];
    for (const square of squares) square.tabIndex = square === chosen ? 0 : -1;
  }

  content.addEventListener("keydown", (event) => {
    const cell = event.target.closest(".all-heads td");
    if (!cell || !MOVES[event.key]) return;
    event.preventDefault();
    const [down, across] = MOVES[event.key];
    const row = cell.closest("table").rows[cell.parentElement.rowIndex + down];
    const square = row?.cells[cell.cellIndex + across]?.querySelector("button");
    square?.focus();
    if (square) panel.run(JSON.parse(square.dataset.set), { step: "heads square" });
  });
  // On a phone the enlarged head is below the grid. A click that a key made has no `detail`.
  content.addEventListener("click", ({ target, detail }) => {
    const picture = panel.form.querySelector("[data-figure=head]");
    if (detail && target.closest("[data-set]") && picture?.getBoundingClientRect().top > innerHeight * 0.7) {
      picture.scrollIntoView({ block: "nearest" });
    }
  });
  panel.onDraw(keepOneStop);
}
