// The box into which a move can be typed. The server reads it, as leniently as it reads PGN.

import { form, html, set, write } from "../dom.js";

/** @param {(text: string) => Promise<void>} submit */
export function moveEntry(submit) {
  const problem = html("p", { id: "entry-problem", class: "problem", role: "alert" });
  const input = html("input", {
    "aria-label": "Type a move",
    "aria-describedby": problem.id,
    placeholder: "Type a move, such as Nf3",
    maxlength: 16,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });

  /** @param {string} text */
  function showProblem(text) {
    write(problem, text);
    set(input, { "aria-invalid": text !== "" && "true" });
  }

  async function send() {
    const typed = input.value;
    if (!typed.trim()) return;
    input.value = "";
    try {
      await submit(typed.trim());
    } catch (error) {
      showProblem(error instanceof Error ? error.message : String(error));
      input.value ||= typed;
      input.select();
    }
  }

  input.addEventListener("input", () => showProblem(""));
  input.addEventListener("blur", () => showProblem(""));
  return form({ class: "entry" }, send, input, problem);
}
