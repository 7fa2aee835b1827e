// The Worksheets tab: uploads and downloads for a teacher, and committing to a guess for a student.

import { announce } from "../../static/dom.js";
import { download, toCsv } from "../../static/files.js";
import { isEnter } from "../../static/panel.js";

export function setUp(panel, { share }) {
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
      const reply = await panel.channel.ask("upload", { file: file.name, sheet: await base64(file) });
      complain(reply.trouble ?? reply.failed ?? "");
      if (reply.result) panel.run({ sheet: reply.result.text, file: "", guesses: "" }, { isOwn: true });
    }
    input.value = "";
  }

  function commit() {
    const word = guess.value.replaceAll(/\s+/g, " ").trim();
    // The question on show carries the guesses before it, so a double press cannot answer the next one.
    const earlier = panel.form.querySelector("[data-earlier]")?.dataset.earlier;
    if (word && earlier) panel.run({ guesses: [...JSON.parse(earlier), word].join("\n") }, { step: false });
    guess.focus();
    if (!word) guess.reportValidity();
  }

  find("upload").addEventListener("change", upload);
  guess.addEventListener("keydown", (event) => {
    if (!isEnter(event)) return;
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
    if (slot.reply.result && !slot.content.querySelector("[data-refused]")) guess.value = "";
  });
  Object.assign(panel.actions, {
    commit,
    studentLink: () => share.open(panel, { mode: "guess", guesses: "" }, "The link for students"),
    async saveSheet() {
      const reply = await panel.channel.ask("source", panel.settings);
      if (reply.result) download("worksheet.txt", reply.result.text);
      else complain(reply.trouble ?? reply.failed);
    },
    async saveResults() {
      const reply = await panel.slot("answer").replyFor(panel.settings);
      if (reply.tables) download("worksheet-results.csv", toCsv([reply.tables[0].headings, ...reply.tables[0].rows]));
      else complain(reply.trouble ?? reply.failed);
    },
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
