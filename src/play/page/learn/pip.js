// Pip the Pawn: its picture, and the box in which it speaks.

/** @import { PipMood } from "../../messages.js" */
import { html, set, svg, write } from "../ui/dom.js";

/** @param {string} part An id in pip.svg. */
const address = (part) => `assets/learn/pip.svg#${part}`;

/** @param {PipMood} mood */
export function portrait(mood) {
  const parts = ["body", mood].map((part) => svg("use", { href: address(part) }));
  return svg("svg", { class: "pip", viewBox: "0 0 100 100", "aria-hidden": "true", "data-mood": mood }, ...parts);
}

export class Speech {
  #portrait = portrait("calm");
  #headline = html("strong");
  #text = html("span");
  // It takes the focus so that a long sentence can be scrolled by keys.
  #words = html("p", { role: "status", tabindex: 0 }, this.#headline, this.#text);
  element = html("div", { class: "speech" }, this.#portrait, this.#words);

  /** @param {{ mood: PipMood, headline: string, text: string }} words */
  say({ mood, headline, text }) {
    write(this.#headline, headline);
    write(this.#text, text);
    if (this.#portrait.dataset.mood === mood) return;
    set(this.#portrait, { "data-mood": mood }).lastElementChild?.setAttribute("href", address(mood));
  }
}
