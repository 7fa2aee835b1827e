// Downloads a page that the server builds: a lesson, or one figure.

import { announce, html } from "../core/dom.js";
import { download } from "./files.js";

/**
 * @param {AnyPanel} panel
 * @param {import("../transport/channel.js").Channel} channel
 * @param {string} link
 */
export async function saveFromServer(panel, channel, link) {
  if (panel.element.querySelector("[data-saving]:not(.warning)")) return channel.retryNow();
  panel.element.querySelector("[data-saving]")?.remove();
  const status = html("p", { class: "note", "data-saving": "" });
  const tell = (/** @type {string} */ text) => (status.textContent = text);
  panel.form.before(status);
  announce(tell("Building the web page…"));
  const reply = await channel.ask("saved_page", { link }, /** @type {any} */ ({ purpose: link, onTrouble: tell }));
  if (reply.result) {
    download(reply.result.name, reply.result.page);
    status.remove();
    return announce("The web page is downloaded.");
  }
  status.classList.add("warning");
  announce(tell(`The page was not saved. ${reply.failed ?? reply.trouble}`));
  panel.state.addEventListener("change", () => status.remove(), { once: true });
}
