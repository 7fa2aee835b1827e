// @ts-nocheck
// Every layer arrives with the view, so stepping through them asks the server nothing.

export function setUp(panel) {
  const { content } = panel.slot("answer");

  function select() {
    const slider = content.querySelector("[name=layer]");
    if (!slider) return;
    slider.value = panel.settings.layer < 0 ? slider.max : panel.settings.layer;
    for (const each of content.querySelectorAll("[data-layer]")) each.hidden = each.dataset.layer !== slider.value;
    for (const rung of content.querySelectorAll("[data-rung]")) {
      if (rung.classList.toggle("chosen", rung.dataset.rung === slider.value))
        slider.setAttribute("aria-valuetext", rung.textContent);
    }
  }

  content.addEventListener("click", ({ target }) => {
    const layer = target.closest("[data-rung]")?.dataset.rung;
    if (layer) panel.run({ layer }, { step: "layers layer" });
  });
  panel.onDraw(select);
}
