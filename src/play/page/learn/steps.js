// Steps as the server spells them: "e4" is a tap, and "e2e4" or "e7e8q" a move.

/** @import { Path, Square } from "../board/geometry.js" */

/**
 * @param {string} step
 * @returns {Path}
 */
export const pathOf = (step) => ({ from: step.slice(0, 2), to: step.slice(2, 4) });

/** @param {string[]} legal */
export function targetsOf(legal) {
  /** @type {Record<Square, Square[]>} */
  const targets = {};
  for (const { from, to } of legal.map(pathOf)) targets[from] = [...new Set([...(targets[from] ?? []), to])];
  return targets;
}
