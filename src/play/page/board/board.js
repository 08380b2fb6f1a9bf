// A board to play on. It draws what it is given, and reports the moves that the player makes
// by drag, tap or keyboard.

/** @import { Color, Mark } from "../../messages.js" */
/** @import { Arrow } from "./arrows.js" */
/** @import { Path, Placement, Square } from "./geometry.js" */
import { fill, html, svg } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { MARKS } from "../ui/words.js";
import { drawArrow } from "./arrows.js";
import { locate, place, squareAt } from "./geometry.js";
import { Pieces } from "./pieces.js";
import { Squares } from "./squares.js";

/**
 * @typedef {object} BoardView
 * @property {Placement} placement
 * @property {Color} bottom
 * @property {Color | null} movable Whose pieces can be picked up.
 * @property {Record<Square, Square[]> | null} targets Where each of them may go. Null is not known yet.
 * @property {boolean} premoving
 * @property {Path | null} last
 * @property {Path | null} premove
 * @property {Square | null} check
 * @property {Square[]} loose
 * @property {Arrow[]} arrows
 * @property {{ square: Square, mark: Mark } | null} badge
 * @property {Square[]} [stars]
 * @property {Square[]} [found]
 */

/**
 * @typedef {object} Listener
 * @property {(path: Path) => void} move
 * @property {() => void} [cancel]
 * @property {(from: Square | null, to: Square) => void} [miss] A square is chosen that the piece in hand, if any, may not go to.
 */

/**
 * @typedef {object} Gesture A press of a pointer, until it lets go.
 * @property {PointerEvent} press
 * @property {Square} from
 * @property {Square | null} over
 * @property {boolean} drawing With the right button.
 * @property {boolean} wasSelected
 * @property {boolean} dragged
 */

/** A press that moves fewer pixels than this is a tap. */
const DRAG_THRESHOLD = 4;

export class Board {
  #squares = new Squares((square) => this.#chooseByKey(square));
  #pieces = new Pieces();
  #arrows = svg("svg", { class: "layer arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });
  #badges = html("div", { class: "layer badges", "aria-hidden": "true" });
  element = html("div", { class: "board" }, this.#squares.element, this.#pieces.element, this.#arrows, this.#badges);

  /** @type {BoardView | null} */
  #view = null;
  /** @type {Square | null} */
  #selected = null;
  /** @type {Gesture | null} */
  #gesture = null;
  /** @type {Arrow[]} */
  #drawn = [];
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.element.addEventListener("pointerdown", (event) => this.#press(event));
    this.element.addEventListener("pointermove", (event) => this.#slide(event));
    this.element.addEventListener("pointerup", (event) => this.#release(event));
    this.element.addEventListener("pointercancel", () => this.#deselect());
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    // The mouse must not focus a square: the arrow keys would stop stepping through the game.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {BoardView} view */
  show(view) {
    const before = this.#view;
    this.#view = view;
    if (this.#selected && (!this.#isMovable(this.#selected) || view.bottom !== before?.bottom)) this.#deselect();
    if (view.last?.to !== before?.last?.to) this.#drawn = [];
    this.element.classList.toggle("playable", view.movable !== null);
    this.element.classList.toggle("premoving", view.premoving);
    this.element.dataset.movable = view.movable ?? "";
    this.#pieces.show(view.placement, view.bottom);
    // Drawing the same badge again would restart its entrance.
    if (JSON.stringify([view.badge, view.bottom]) !== JSON.stringify([before?.badge, before?.bottom])) {
      fill(this.#badges, view.badge && drawBadge(view.badge, view.bottom));
    }
    this.#highlight();
  }

  #highlight() {
    if (!this.#view) return;
    const { placement, bottom, last, premove, check, loose, arrows, stars, found } = this.#view;
    const gesture = this.#gesture;
    this.#squares.show(placement, bottom, {
      last: [last?.from, last?.to],
      check: [check],
      selected: [this.#selected],
      target: this.#targets(),
      premove: [premove?.from, premove?.to],
      loose,
      star: stars,
      found,
      hint: arrows.flatMap(({ kind, from, to }) => (kind === "hint" ? [from, to] : [])),
      hover: [gesture?.dragged ? gesture.over : null],
    });
    /** @type {Arrow[]} */
    const sketch = gesture?.drawing && gesture.over ? [{ from: gesture.from, to: gesture.over, kind: "drawn" }] : [];
    fill(this.#arrows, ...[...arrows, ...this.#drawn, ...sketch].map((arrow) => drawArrow(arrow, bottom)));
  }

  #targets() {
    return this.#view?.targets?.[this.#selected ?? ""] ?? [];
  }

  /**
   * Whether the selected piece can be put on a square.
   * @param {Square} square
   */
  #accepts(square) {
    if (this.#view?.targets) return this.#targets().includes(square);
    return this.#selected !== null && !this.#isMovable(square);
  }

  /** @param {Square} square */
  #isMovable(square) {
    return this.#view?.placement.get(square)?.startsWith(`${this.#view.movable} `) ?? false;
  }

  #deselect() {
    this.#selected = this.#gesture = null;
    this.#pieces.drop(null);
    this.#highlight();
  }

  /**
   * Moves the selected piece to the square if it may go there, and else selects what stands there.
   * @param {Square | null} square
   */
  #choose(square) {
    const from = this.#selected;
    if (from && square && this.#accepts(square)) {
      this.#selected = null;
      this.#listener.move({ from, to: square });
    } else {
      this.#selected = square && this.#isMovable(square) ? square : null;
      if (!this.#selected) this.#listener.cancel?.();
      if (!this.#selected && square) this.#listener.miss?.(from, square);
    }
    this.#highlight();
  }

  /** @param {Square | null} square */
  #chooseByKey(square) {
    this.#choose(square === this.#selected ? null : square);
    if (!this.#selected || !this.#view?.targets) return;
    const targets = this.#targets();
    const piece = `${this.#view?.placement.get(this.#selected)} on ${this.#selected}`;
    announce(targets.length ? `${piece} can go to ${targets.join(", ")}.` : `${piece} cannot move.`);
  }

  /** @param {PointerEvent} event */
  #pointAt({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const [x, y] = [((clientX - left) / width) * 8, ((clientY - top) / width) * 8];
    return { x, y, square: squareAt(x, y, this.#view?.bottom ?? "white") };
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const { square } = this.#pointAt(press);
    if (!square || !press.isPrimary || ![0, 2].includes(press.button)) return;
    // A box that was typed in would go on taking the keys.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const drawing = press.button === 2;
    const wasSelected = square === this.#selected;
    if (!drawing) this.#drawn = [];
    // The right button first of all takes back a premove.
    const cancelling = drawing && this.#view?.premove;
    this.#choose(drawing ? null : square);
    if (cancelling || (!drawing && this.#selected !== square)) return;
    this.#gesture = { press, from: square, over: square, drawing, wasSelected, dragged: false };
    this.element.setPointerCapture(press.pointerId);
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const gesture = this.#gesture;
    if (gesture?.press.pointerId !== event.pointerId) return;
    // A second button, pressed during a drag, puts the piece back.
    if (!gesture.drawing && event.buttons > 1) return this.#deselect();
    const point = this.#pointAt(event);
    const distance = Math.hypot(event.clientX - gesture.press.clientX, event.clientY - gesture.press.clientY);
    gesture.dragged ||= !gesture.drawing && distance >= DRAG_THRESHOLD;
    if (gesture.dragged) this.#pieces.carry(gesture.from, point);
    if (point.square === gesture.over) return;
    gesture.over = point.square;
    this.#highlight();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const gesture = this.#gesture;
    if (gesture?.press.pointerId !== event.pointerId) return;
    this.#gesture = null;
    const { square } = this.#pointAt(event);
    if (gesture.drawing) {
      if (square) this.#toggleDrawn({ from: gesture.from, to: square, kind: "drawn" });
    } else if (square && this.#accepts(square)) {
      this.#pieces.drop(square);
      this.#choose(square);
    } else if (square !== gesture.from || gesture.wasSelected) {
      this.#deselect();
      if (square && square !== gesture.from) this.#listener.miss?.(gesture.from, square);
    }
    this.#pieces.drop(null);
    this.#highlight();
  }

  /** @param {Arrow} arrow */
  #toggleDrawn(arrow) {
    const others = this.#drawn.filter(({ from, to }) => from !== arrow.from || to !== arrow.to);
    this.#drawn = others.length < this.#drawn.length ? others : [...others, arrow];
  }
}

/**
 * @param {{ square: Square, mark: Mark }} badge
 * @param {Color} bottom
 */
function drawBadge({ square, mark }, bottom) {
  const point = locate(square, bottom);
  const edges = `${point.x === 7 ? "at-right" : ""} ${point.y === 0 ? "at-top" : ""}`;
  return place(html("span", {}, html("b", { class: `badge ${mark} ${edges}` }, MARKS[mark].sign)), point);
}
