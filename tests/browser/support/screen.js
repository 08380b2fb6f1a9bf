// Reads a game's screen, in any browser, and holds it against what the server says.

/** @import { Color } from "../../../src/play/messages.js" */
/** @import { Client } from "../client.js" */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a failed test waits this long, or one whose searches, at their low priority, are starved by other work. */
export const PATIENCE_MS = 150_000;
/** Far less than any clock has, since two clocks that have both run out agree. */
const AGREEMENT_MS = 20_000;
/** How far a page's clock may be from the server's, beyond what its face leaves out. */
const TOLERANCE_MS = 200;

/** @typedef {{ pieces: string[], faces: Record<Color, string> }} Reading */

/**
 * Runs in the page.
 * @returns {Reading}
 */
export function readScreen() {
  const pieces = [...document.querySelectorAll(".stage [data-on]")].map((piece) => {
    const [, color, role] = piece.classList;
    const letter = role === "knight" ? "n" : (role?.charAt(0) ?? "");
    return (color === "white" ? letter.toUpperCase() : letter) + piece.getAttribute("data-on");
  });
  const face = (/** @type {string} */ color) =>
    document.querySelector(`[aria-label="${color}'s clock"]`)?.textContent ?? "";
  return { pieces: pieces.sort(), faces: { white: face("White"), black: face("Black") } };
}

/** @param {string} face Such as "1:05" or "0:09.9". */
export function millisecondsOf(face) {
  const [minutes = NaN, seconds = NaN] = face.split(":").map(Number);
  return (minutes * 60 + seconds) * 1000;
}

/** @param {string} fen */
export function piecesOf(fen) {
  const ranks = fen.replace(/ .*/, "").split("/");
  const named = ranks.flatMap((rank, row) =>
    [...rank.replace(/\d/g, (gap) => " ".repeat(Number(gap)))].map((it, file) => `${it}${"abcdefgh"[file]}${8 - row}`),
  );
  return named.filter((piece) => !piece.startsWith(" ")).sort();
}

/**
 * Tries a check until it passes.
 * @param {() => Promise<void>} check
 * @param {number} patienceMs
 */
export async function eventually(check, patienceMs = PATIENCE_MS) {
  for (const end = performance.now() + patienceMs; performance.now() < end; await sleep(50)) {
    if (
      await check().then(
        () => true,
        () => false,
      )
    )
      return;
  }
  await check();
}

/**
 * The screen must come to show the server's position and clocks. The witness only pings, which tells the page nothing.
 * The screen is read between two readings of the server, so a slow machine widens the bounds and cannot fail it.
 * @param {() => Promise<Reading>} read
 * @param {Client} witness With the game open, on a line of its own.
 */
export function agreesWithServer(read, witness) {
  return eventually(async () => {
    const [before, screen, after] = [await witness.clocks(), await read(), await witness.clocks()];
    assert.deepEqual(screen.pieces, piecesOf(witness.fen));
    if (!before || !after) return;
    assert.equal(after.running, before.running);
    for (const color of /** @type {const} */ (["white", "black"])) {
      const face = screen.faces[color];
      const [least, step] = [millisecondsOf(face), face.includes(".") ? 100 : 1000];
      const isTrue = least <= before[color] + TOLERANCE_MS && least + step >= after[color] - TOLERANCE_MS;
      assert(isTrue, `${color}'s clock shows ${face}; the server has ${before[color]} to ${after[color]} ms`);
    }
  }, AGREEMENT_MS);
}
