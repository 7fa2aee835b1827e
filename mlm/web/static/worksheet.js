// The Worksheets tab: uploads and downloads for a teacher, and committing to a guess for a student.

import { announce } from "./dom.js";
import { download, toCsv } from "./files.js";
import { requestView, troubleWith } from "./server.js";

export function setUpWorksheet(panel, share) {
  const find = (name) => panel.element.querySelector(`[data-worksheet=${name}]`);
  const guess = find("guess");

  function complain(message) {
    find("message").textContent = message;
    find("message").hidden = !message;
    announce(message);
  }

  async function upload({ target: input }) {
    const [file] = input.files;
    if (!file) return;
    const limit = Number(input.dataset.maxBytes);
    if (file.size > limit) {
      complain(
        `${file.name} has ${file.size.toLocaleString("en")} bytes, and the limit is ${limit.toLocaleString("en")} (1 MB).`,
      );
    } else {
      const asked = { name: file.name, content: await base64(file) };
      const reply = await requestView("worksheet.upload", asked).catch((error) => ({ message: troubleWith(error) }));
      const page = new DOMParser().parseFromString(reply.html ?? "", "text/html");
      const sheet = page.querySelector("[data-sheet]")?.dataset.sheet;
      complain(sheet ? "" : (reply.message ?? page.querySelector(".summary").textContent));
      if (sheet) panel.set({ sheet: JSON.parse(sheet), file: "", guesses: "" });
    }
    input.value = "";
  }

  function commit() {
    const word = guess.value.replaceAll(/\s+/g, " ").trim();
    // The question on show carries the guesses before it, so a double press cannot answer the next one.
    const earlier = panel.form.querySelector("[data-earlier]")?.dataset.earlier;
    if (word && earlier) panel.set({ guesses: [...JSON.parse(earlier), word].join("\n") });
    guess.focus();
    if (!word) guess.reportValidity();
  }

  find("upload").addEventListener("change", upload);
  guess.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    commit();
  });
  panel.addEventListener("settings", () => {
    const { mode, file } = panel.settings;
    find("editor").hidden = mode === "guess";
    find("typing").hidden = Boolean(file);
  });
  panel.addEventListener("shown", ({ detail: slot }) => {
    const asking = slot.content.querySelector("[data-earlier]");
    guess.closest(".guess").hidden = !asking;
    if (slot.shown && !slot.content.querySelector("[data-refused]")) guess.value = "";
  });
  Object.assign(panel.actions, {
    commit,
    studentLink: () => share.open(panel, { mode: "guess", guesses: "" }, "The link for students"),
    saveSheet: () => download("worksheet.txt", panel.form.querySelector("[data-source-text]").dataset.sourceText),
    saveResults: (button) => download("worksheet-results.csv", toCsv(JSON.parse(button.dataset.rows))),
  });
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.replace(/^.*,|^data:$/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
