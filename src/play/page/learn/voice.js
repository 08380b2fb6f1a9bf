// Pip in a game: what it says, and the two answers to its offer of a move back.

/** @import { PipRemark } from "../../messages.js" */
import { html, pauseTaps, set, tool } from "../ui/dom.js";
import { Speech } from "./pip.js";

export class PipVoice {
  #speech = new Speech();
  #answers = html("div", { class: "tools", hidden: true });
  parts = [this.#speech.element, this.#answers];

  /** @param {Record<"undo" | "playOn", () => unknown>} answers */
  constructor({ undo, playOn }) {
    const takeBack = tool("undo", "Take it back", undo);
    takeBack.classList.add("primary");
    this.#answers.append(takeBack, tool("forward", "Play on", playOn));
  }

  /** @param {PipRemark | null} remark */
  show(remark) {
    const isOffered = remark?.offers_undo ?? false;
    // These buttons and the game's own take each other's place, so neither may get a tap meant for the other.
    if (this.#answers.hidden === isOffered && this.#answers.parentElement) pauseTaps(this.#answers.parentElement);
    this.#answers.hidden = !isOffered;
    set(this.#speech.element, { hidden: !remark, "data-tone": isOffered && "slip" });
    if (remark) this.#speech.say(remark);
  }
}
