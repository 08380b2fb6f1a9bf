// The pickers for a level or a rating, a colour and a clock.

/** @import { Child } from "./dom.js" */
/** @import { Category, TimeControl } from "../../messages.js" */
import { html } from "./dom.js";
import { clockName } from "./words.js";

const LEVELS = ["Beginner", "Casual", "Club", "Expert", "Top"];
const CLOCKS = ["1+0", "3+0", "3+2", "5+0", "10+0", "15+0", "15+10"];

/** @type {Record<string, Category>} The clocks that have a queue. */
export const QUEUES = { "1+0": "bullet", "3+2": "blitz", "5+0": "blitz", "10+0": "rapid", "15+10": "rapid" };

/**
 * A group of radio buttons that look like tiles.
 * @template {string} Value
 */
export class Picker {
  #inputs;

  /**
   * @param {string} legend
   * @param {string} name
   * @param {[value: Value, ...face: Child[]][]} options
   */
  constructor(legend, name, options) {
    this.#inputs = options.map(([value], index) => html("input", { type: "radio", name, value, checked: !index }));
    const tiles = options.map(([, ...face], index) => html("label", {}, this.#inputs[index], ...face));
    const group = html("div", { class: `tiles ${name}` }, ...tiles);
    this.element = html("fieldset", {}, html("legend", {}, legend), group);
  }

  /** @returns {Value} */
  get value() {
    return /** @type {Value} */ (this.#inputs.find((input) => input.checked)?.value);
  }

  /** @param {string} value One that is not on offer changes nothing. */
  set value(value) {
    const input = this.#inputs.find((candidate) => candidate.value === value);
    if (input) input.checked = true;
  }
}

export function levelPicker() {
  const face = (/** @type {string} */ name, /** @type {number} */ index) =>
    /** @type {[string, ...Child[]]} */ ([`${index + 1}`, html("b", {}, `${index + 1}`), " ", html("small", {}, name)]);
  return new Picker("Level", "level", [...LEVELS.map(face), ["rating", "Like a person of any rating"]]);
}

/** @param {number} rating */
export function ratingSlider(rating) {
  const input = html("input", { type: "range", min: 400, max: 3000, step: 10, value: rating });
  const shown = html("b", { "aria-hidden": "true" }, input.value);
  input.addEventListener("input", () => (shown.textContent = input.value));
  return { input, element: html("label", { class: "field" }, html("span", {}, "Rating ", shown), input) };
}

/** @param {string} legend */
export function colorPicker(legend) {
  const king = (/** @type {string} */ color) => html("span", { class: `piece ${color} king` });
  return new Picker(legend, "color", [
    ["white", king("white"), "White"],
    ["random", king("either"), "Random"],
    ["black", king("black"), "Black"],
  ]);
}

export function clockPicker() {
  const timed = CLOCKS.map((name) => /** @type {[string, Child]} */ ([name, name]));
  return new Picker("Clock, in minutes + seconds a move", "time", [...timed, ["none", "None"]]);
}

/**
 * @param {string} value Of the clock picker.
 * @returns {TimeControl | null}
 */
export function clockOf(value) {
  const [minutes = 0, increment = 0] = value.split("+").map(Number);
  return minutes ? { base: minutes * 60, increment } : null;
}

/** @param {TimeControl | null} clock */
export const clockValue = (clock) => (clock ? clockName(clock) : "none");
