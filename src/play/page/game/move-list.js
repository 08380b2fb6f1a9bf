// The moves in SAN, and the buttons that step through them.

/** @import { Frame } from "../protocol.js" */
/** @import { Model } from "./model.js" */
import { button, enable, html, iconButton, set, write } from "../dom.js";
import { MARKS, spoken } from "../words.js";

export class MoveList {
  element = html("ol", { class: "moves", "aria-label": "Moves" });
  /** @type {HTMLButtonElement[]} One for each ply. They are kept, so that focus survives an update. */
  #buttons = [];
  /** @type {HTMLButtonElement | undefined} */
  #current;
  #steppers;
  #cursor = 0;
  #goTo;

  /** @param {{ goTo: (ply: number) => void, flip: () => void }} actions */
  constructor({ goTo, flip }) {
    this.#goTo = goTo;
    this.#steppers = {
      first: iconButton("first", "First move", () => goTo(0)),
      back: iconButton("back", "Back", () => goTo(this.#cursor - 1)),
      forward: iconButton("forward", "Forward", () => goTo(this.#cursor + 1)),
      last: iconButton("last", "Last move", () => goTo(Infinity)),
    };
    const buttons = [iconButton("flip", "Flip the board", flip), ...Object.values(this.#steppers)];
    this.steps = html("div", { class: "steps" }, ...buttons);
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /** @param {Model} model */
  show({ frames, cursor, plies }) {
    this.#cursor = cursor;
    for (const stale of this.#buttons.splice(plies).reverse()) {
      (stale.previousElementSibling instanceof HTMLButtonElement ? stale : stale.parentElement)?.remove();
    }
    frames.slice(1).forEach((frame, index) => {
      const element = this.#buttons[index] ?? this.#append(frame, index + 1);
      label(element, frame);
      const tabindex = index + 1 === Math.max(cursor, 1) ? 0 : -1;
      set(element, { "aria-current": index + 1 === cursor && "step", tabindex });
    });
    for (const name of /** @type {const} */ (["first", "back"])) enable(this.#steppers[name], cursor > 0);
    for (const name of /** @type {const} */ (["forward", "last"])) enable(this.#steppers[name], cursor < plies);
    if (this.#current === this.#buttons[cursor - 1]) return;
    this.#current = this.#buttons[cursor - 1];
    this.#reveal();
  }

  /**
   * @param {Frame} frame
   * @param {number} ply
   */
  #append({ move }, ply) {
    if (move?.color === "white" || ply === 1) {
      const number = html("span", { class: "number" }, `${move?.number}`);
      this.element.append(html("li", {}, number, move?.color === "black" && html("span", { class: "skipped" }, "…")));
    }
    const element = button({ class: null }, () => this.#goTo(ply));
    this.element.lastElementChild?.append(element);
    this.#buttons.push(element);
    return element;
  }

  /** Scrolls the list alone; `scrollIntoView` would pull the board off a phone's screen. */
  #reveal() {
    const { offsetLeft = 0, offsetTop = 0, offsetWidth = 0, offsetHeight = 0 } = this.#current ?? {};
    const { clientWidth, clientHeight } = this.element;
    this.element.scrollTo(offsetLeft + (offsetWidth - clientWidth) / 2, offsetTop + (offsetHeight - clientHeight) / 2);
  }
}

/**
 * @param {HTMLButtonElement} element
 * @param {Frame} frame
 */
function label(element, { move, verdict }) {
  const san = move?.san ?? "";
  const mark = verdict?.mark ? MARKS[verdict.mark] : null;
  write(element, san + (mark?.sign ?? ""));
  set(element, { class: verdict?.mark, "aria-description": mark ? `${spoken(san)}, ${mark.name}` : spoken(san) });
}
