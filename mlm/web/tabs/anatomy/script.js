// Both models and every block arrive with the drawing, so its controls ask the server nothing.

const STAGES = 6;
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
/** @type {Record<string, number>} */
const ON_A_PROJECTOR = { ...STEPS, " ": 1, PageDown: 1, PageUp: -1 };

/**
 * @typedef {{ token: string, column: number, weights: number[] }} Token
 * @typedef {{ blocks: number, drawn: Token[] }} Side
 */

/** @param {AnyPanel} panel */
export function setUp(panel) {
  const slot = /** @type {{ content: HTMLElement, reply: Reply | null }} */ (panel.slot("answer"));
  const { content } = slot;
  const all = (/** @type {string} */ selector) =>
    /** @type {HTMLElement[]} */ ([...content.querySelectorAll(selector)]);
  /** @returns {Side | undefined} */
  const sideOf = (/** @type {string} */ name) => slot.reply?.result?.[name];
  const blockOf = (/** @type {Side} */ side) => Math.min(Number(panel.settings.layer), side.blocks);

  /**
   * @param {string} name
   * @param {Side} side
   */
  function wire(name, side) {
    const block = blockOf(side);
    const share = (/** @type {Token} */ { weights }) => Math.round(weights[block - 1] * 100);
    for (const token of side.drawn) {
      for (const each of all(`.${name} > .wire[data-column="${token.column}"]`)) {
        each.style.setProperty("--weight", `${token.weights[block - 1]}`);
        each.querySelector("text")?.replaceChildren(`${share(token)}%`);
      }
    }
    for (const each of all(`.${name} > .block-name`)) each.textContent = `Block ${block} of ${side.blocks}`;
    const shares = side.drawn.map((token) => `${token.token} ${share(token)}%`).join("; ");
    for (const each of all(`.${name} > [data-described]`))
      each.textContent = `In block ${block} it gathers: ${shares}.`;
  }

  function draw() {
    const { side, stage } = panel.settings;
    const [figure] = all("figure");
    const shown = sideOf(side);
    if (!figure || !shown) return;
    for (const name of ["masked", "causal"]) wire(name, /** @type {Side} */ (sideOf(name)));
    for (const each of all("figure, .told")) Object.assign(each.dataset, { side, lit: stage });
    for (const each of all("[data-stage]"))
      each.classList.toggle("lit", ["0", stage].includes(each.dataset.stage ?? ""));
    all("[data-block]")[0].textContent = `Block ${blockOf(shown)}`;
    const [back, on] = all("[data-action=moveStage]");
    back.hidden = stage === "0";
    on.textContent = stage === "0" ? "Step through" : stage === `${STAGES}` ? "Show it all" : "Next";
  }

  function moveStage(/** @type {number} */ by) {
    const stage = Math.max(0, Number(panel.settings.stage) + by) % (STAGES + 1);
    if (!stage) all("[data-key=on]")[0].focus(); // Back is about to go
    panel.run({ stage }, { step: "anatomy stage" });
  }

  function openHead() {
    panel.state.unfold(panel.id, [...new Set([...panel.state.of(panel.id).open, "head"])]);
    const summary = panel.form.querySelector("[data-fold=head] > summary");
    summary.focus({ preventScroll: true });
    panel.settle().then(() => summary.scrollIntoView());
  }

  Object.assign(panel.actions, {
    openHead,
    moveStage: (/** @type {HTMLButtonElement} */ { value }) => moveStage(Number(value)),
    moveBlock(/** @type {HTMLButtonElement} */ { value }) {
      const side = /** @type {Side} */ (sideOf(panel.settings.side));
      const layer = ((blockOf(side) - 1 + Number(value) + side.blocks) % side.blocks) + 1;
      panel.run({ layer }, { step: "anatomy layer" });
    },
  });
  content.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("svg [data-stage='3']") && !panel.state.data.show) openHead();
  });
  // On a projector the focus is on Present's own controls, and a clicker should still work.
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const step = (panel.state.data.present ? ON_A_PROJECTOR : STEPS)[key];
    if (!(target instanceof Element) || !step || panel.element.hidden || !all("figure")[0]?.offsetHeight) return;
    const isStepping = panel.settings.stage !== "0" || panel.state.data.present || target.closest(".stages");
    const isFree = !target.closest("input, textarea, select, [role=tab]") && !(event.altKey || event.metaKey);
    if (!isStepping || !isFree || (/Arrow(Up|Down)/.test(key) && !target.closest(".stages"))) return;
    event.preventDefault();
    moveStage(step);
  });
  panel.onDraw(draw);
}
