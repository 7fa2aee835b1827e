// The layer slider is as long as the deeper of the two models on show.

export function setUp(panel) {
  function fitSlider() {
    const result = panel.slot("attention").reply?.result;
    const slider = panel.form.elements.layer;
    if (result) slider.max = Math.max(result.masked.layers, result.causal.layers);
    slider.value = panel.settings.layer;
    panel.form.querySelector("[data-shows=layer]").textContent = slider.value;
  }
  for (const event of ["shown", "settings"]) panel.addEventListener(event, fitSlider);
}
