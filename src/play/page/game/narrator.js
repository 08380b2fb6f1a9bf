// Tells what happens in a game, in sounds and in words for screen readers.

/** @import { Frame, Game } from "../protocol.js" */
import { announce, toast } from "../feedback.js";
import { playSound } from "../sound.js";
import { MARKS, capital, opposite, spoken } from "../words.js";

/** @param {Frame} frame */
export function describe({ move, verdict }) {
  if (!move) return "The starting position.";
  const mark = verdict?.mark ? `, ${MARKS[verdict.mark].name}` : "";
  const better = verdict?.better ? ` Better was ${spoken(verdict.better.san)}.` : "";
  return `${capital(move.color)}: ${spoken(move.san)}${mark}.${better}`;
}

/** @param {Frame} frame */
export function narrateMove(frame) {
  announce(describe(frame));
  if (frame.move) playSound(frame.move.captured ? "capture" : "move");
}

/**
 * @param {Game} before
 * @param {Game} now
 * @param {boolean} moved
 */
export function narrateChange(before, now, moved) {
  const rival = opposite(now.you);
  const proposal = now.result ? "rematch" : "draw";
  if (now.result && !before.result) {
    announce(`${now.result.text}.`);
    playSound("end");
  } else if (now.offer === rival && before.offer !== rival) {
    announce(`${now[rival].name} offers a ${proposal}.`);
    playSound("notice");
  } else if (before.offer === now.you && now.offer === null && now.first > 0) {
    toast(`${now[rival].name} declined the ${proposal}.`);
  } else if (before.friend_at === null && now.friend_at !== null) {
    toast(`${now[rival].name} is reviewing the game.`);
  }
  if (before[rival].online !== now[rival].online) {
    announce(`${now[rival].name} ${now[rival].online ? "is here" : "has left"}.`);
  }
  if (now.loose.length && now.turn === now.you && (moved || !before.assist))
    announce(`Loose: ${now.loose.join(", ")}.`);
}
