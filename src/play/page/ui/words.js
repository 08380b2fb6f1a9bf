// How the page names things.

/** @import { Color, Mark, Opening, Role, TimeControl } from "../../messages.js" */

/** @type {Record<string, Role>} */
export const ROLES = { P: "pawn", N: "knight", B: "bishop", R: "rook", Q: "queen", K: "king" };

/** @type {Record<Mark, { sign: string, name: string, plural: string, nag: number }>} */
export const MARKS = {
  brilliant: { sign: "!!", name: "a brilliant move", plural: "Brilliant", nag: 3 },
  good: { sign: "!", name: "a good move", plural: "Good", nag: 1 },
  dubious: { sign: "?!", name: "a dubious move", plural: "Dubious", nag: 6 },
  mistake: { sign: "?", name: "a mistake", plural: "Mistakes", nag: 2 },
  blunder: { sign: "??", name: "a blunder", plural: "Blunders", nag: 4 },
};

/** @type {Record<string, string>} */
const SIGNS = { x: "takes", "=": "promotes to", "+": "check", "#": "checkmate" };

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * A move as a screen reader should say it: "Nxe5+" is "knight takes e5 check".
 * @param {string} san
 */
export function spoken(san) {
  const parts = san.replace("O-O-O", "castles long ").replace("O-O", "castles short ");
  const words = parts.match(/[a-z]{4,}|[a-h][1-8]|\S/g) ?? [];
  return words.map((word) => ROLES[word] ?? SIGNS[word] ?? word).join(" ");
}

/** @param {{ number: number, color: Color }} move */
export const moveNumber = ({ number, color }) => `${number}${color === "white" ? "." : "…"}`;

/** @param {{ number: number, color: Color, san: string }} move */
export const numbered = (move) => `${moveNumber(move)} ${move.san}`;

/** @param {Opening | null} opening */
export const openingName = (opening) => (opening ? `${opening.eco} ${opening.name}` : "");

/**
 * Such as "1 game" or "3 games".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {TimeControl | null} clock */
export function clockName(clock) {
  return clock ? `${Number((clock.base / 60).toFixed(2))}+${clock.increment}` : "No clock";
}

/**
 * Minutes and seconds, with tenths under ten seconds.
 * @param {number} ms
 */
export function clockFace(ms) {
  const seconds = Math.floor(ms / 1000);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${face}.${Math.floor(ms / 100) % 10}` : face;
}

/**
 * A wait, rounded up to a second.
 * @param {number} ms
 */
export function countdown(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return seconds < 60 ? `${seconds} s` : clockFace(seconds * 1000);
}

/** @param {number} change */
export const signed = (change) => (change > 0 ? `+${change}` : change < 0 ? `−${-change}` : "±0");

/** @param {{ rating: number, provisional: boolean }} rated */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/**
 * A public name, and the number that tells it from its namesakes, if it has one.
 * @param {string} name
 * @returns {[string, string]}
 */
export function nameParts(name) {
  const [, chosen = name, number = ""] = /^(.*) (#\d+)$/s.exec(name) ?? [];
  return [chosen, number];
}
