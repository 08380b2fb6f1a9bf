// Where squares lie on the screen, and which pieces a FEN puts on them. No rules of chess.

/** @import { Color, Role } from "../../messages.js" */
import { ROLES } from "../ui/words.js";

/** @typedef {string} Square A name such as "e4". */
/** @typedef {{ from: Square, to: Square }} Path */
/** @typedef {`${Color} ${Role}`} Piece Also its CSS classes and its spoken name. */
/** @typedef {Map<Square, Piece>} Placement */

const FILES = "abcdefgh";

/**
 * The column and row of a square, counted from the top left.
 * @param {Square} square
 * @param {Color} bottom
 */
export function locate(square, bottom) {
  const file = FILES.indexOf(square.charAt(0));
  const rank = Number(square.charAt(1)) - 1;
  return bottom === "white" ? { x: file, y: 7 - rank } : { x: 7 - file, y: rank };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Color} bottom
 * @returns {Square | null}
 */
export function squareAt(x, y, bottom) {
  if (!(x >= 0 && x < 8 && y >= 0 && y < 8)) return null;
  const [column, row] = [Math.floor(x), Math.floor(y)];
  return bottom === "white" ? `${FILES[column]}${8 - row}` : `${FILES[7 - column]}${row + 1}`;
}

/**
 * Stands an element that is one square big on a column and row.
 * @param {HTMLElement} element
 * @param {{ x: number, y: number }} point
 */
export function place(element, { x, y }) {
  element.style.transform = `translate(${x * 100}%, ${y * 100}%)`;
  return element;
}

/** @param {string} fen */
export function placementOf(fen) {
  /** @type {Placement} */
  const pieces = new Map();
  const letters = fen.replace(/ .*|\//g, "").replace(/\d/g, (gap) => ".".repeat(Number(gap)));
  [...letters].forEach((letter, index) => {
    const role = ROLES[letter.toUpperCase()];
    const square = squareAt(index % 8, index / 8, "white");
    if (role && square) pieces.set(square, `${letter < "a" ? "white" : "black"} ${role}`);
  });
  return pieces;
}

/**
 * A sketch of the position after a move, until the server sends the real one: only the moving piece changes place.
 * @param {Placement} before
 * @param {Path & { promotion?: Role }} move
 * @param {Color} color
 */
export function sketchMove(before, { from, to, promotion }, color) {
  const after = new Map(before);
  const piece = before.get(from);
  after.delete(from);
  return piece ? after.set(to, promotion ? `${color} ${promotion}` : piece) : after;
}
