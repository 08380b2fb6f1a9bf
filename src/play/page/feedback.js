// Ways of telling and asking the player something.

import { button, byId, fill, html } from "./dom.js";

const TOAST_MS = 4000;
const SPEECH_MS = 10_000;

/** @param {string} text */
export function toast(text) {
  const note = html("p", {}, text);
  fill(byId("toast"), note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {unknown} error */
export function complain(error) {
  toast(error instanceof Error ? error.message : String(error));
}

/**
 * Has a screen reader say the text.
 * @param {string} text
 */
export function announce(text) {
  const line = html("p", {}, text);
  byId("speech").append(line);
  setTimeout(() => line.remove(), SPEECH_MS);
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes, no) {
  const dialog = html("dialog", { class: "card", "aria-label": question });
  const agree = button({ class: "button danger" }, () => dialog.close("yes"), yes);
  const refuse = button({ autofocus: true }, () => dialog.close(), no);
  document.body.append(fill(dialog, html("h2", {}, question), html("div", { class: "row" }, refuse, agree)));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
