// The 64 squares: their highlights, and the grid that keyboards and screen readers walk.

/** @import { Color } from "../../messages.js" */
/** @import { Placement, Square } from "./geometry.js" */
import { fill, html, set } from "../ui/dom.js";
import { locate, squareAt } from "./geometry.js";

/** Each highlight's CSS class, and what a screen reader says of it. */
const HIGHLIGHTS = {
  last: "last move",
  check: "in check",
  selected: "selected",
  target: "possible move",
  premove: "premove",
  loose: "loose",
  hint: "hint",
  star: "star",
  found: "found",
  hover: "",
};

/** @typedef {Partial<Record<keyof typeof HIGHLIGHTS, (Square | null | undefined)[]>>} Highlights */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

export class Squares {
  element = html("div", { class: "layer squares", role: "grid" });
  /** @type {Map<Square, HTMLElement>} */
  #cells = new Map();
  /** @type {Color | null} */
  #bottom = null;

  /** @param {(square: Square | null) => void} choose Null is a change of mind. */
  constructor(choose) {
    this.element.addEventListener("keydown", (event) => {
      const square = squareOf(event);
      const step = STEPS[event.key];
      if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
      if (step) this.#walk(square, step);
      else if (event.key === "Enter" || event.key === " ") choose(square);
      else if (event.key === "Escape") choose(null);
      else return;
      event.preventDefault();
    });
    // Assistive technology clicks with no pointer, which shows as a click count of zero.
    this.element.addEventListener("click", (event) => event.detail === 0 && choose(squareOf(event)));
  }

  /**
   * @param {Placement} placement
   * @param {Color} bottom
   * @param {Highlights} highlights
   */
  show(placement, bottom, highlights) {
    if (bottom !== this.#bottom) this.#build(bottom);
    const kinds = /** @type {(keyof Highlights)[]} */ (Object.keys(HIGHLIGHTS));
    for (const [square, cell] of this.#cells) {
      const piece = placement.get(square);
      const active = kinds.filter((kind) => highlights[kind]?.includes(square));
      const label = [square, piece, ...active.map((kind) => HIGHLIGHTS[kind])].filter(Boolean).join(", ");
      const classes = ["square", piece ? "occupied" : "empty", ...active].join(" ");
      if (cell.className !== classes) cell.className = classes;
      if (cell.getAttribute("aria-label") !== label) set(cell, { "aria-label": label });
    }
  }

  /** @param {Color} bottom */
  #build(bottom) {
    this.#bottom = bottom;
    const row = (/** @type {number} */ y) => EIGHT.map((x) => this.#cell(x, y, squareAt(x, y, bottom) ?? ""));
    fill(this.element, ...EIGHT.map((y) => html("div", { role: "row" }, ...row(y))));
    set(this.element, { "aria-label": `Board, ${bottom} at the bottom. Arrow keys walk; Enter picks and puts down.` });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {Square} square
   */
  #cell(x, y, square) {
    const cell = html(
      "div",
      { role: "gridcell", tabindex: x === 4 && y === 6 ? 0 : -1, "data-square": square },
      x === 0 && html("span", { class: "rank", "data-label": square.charAt(1) }),
      y === 7 && html("span", { class: "file", "data-label": square.charAt(0) }),
    );
    this.#cells.set(square, cell);
    return cell;
  }

  /**
   * @param {Square} from
   * @param {[number, number]} step
   */
  #walk(from, [right, down]) {
    const bottom = this.#bottom ?? "white";
    const { x, y } = locate(from, bottom);
    const to = squareAt(x + right, y + down, bottom) ?? from;
    for (const [square, cell] of this.#cells) cell.tabIndex = square === to ? 0 : -1;
    this.#cells.get(to)?.focus();
  }
}

/** @param {Event} event */
function squareOf({ target }) {
  return target instanceof HTMLElement ? (target.dataset.square ?? null) : null;
}
