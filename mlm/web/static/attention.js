// The layer slider is as long as the deeper of the two models on show.

export function setUpAttention(panel) {
  panel.addEventListener("shown", ({ detail: slot }) => {
    const layers = slot.content.querySelector("[data-layers]")?.dataset.layers;
    if (layers) panel.form.elements.layer.max = layers;
  });
}
