// @ts-nocheck
// Every layer's places arrive with the view, so the points follow the slider at once.

export function setUp(panel) {
  const { content } = panel.slot("answer");
  panel.addEventListener("settings", () => {
    panel.form.elements.text.placeholder = `A sentence with “${panel.settings.word}”`;
    for (const mark of content.querySelectorAll("[data-places]")) {
      const places = JSON.parse(mark.dataset.places);
      const [x, y] = places[panel.settings.layer] ?? places.at(-1);
      mark.style.transform = `translate(${x}px, ${y}px)`;
    }
  });
}
