// What the page knows of a game, and what the board should show of it.

/** @import { BoardView } from "../board/board.js" */
/** @import { Arrow } from "../board/arrows.js" */
/** @import { Color, Frame, Game, Move, Path, Square } from "../protocol.js" */
import { placementOf } from "../board/geometry.js";
import { opposite } from "../words.js";

export class Model {
  /** @type {Frame[]} */
  frames = [];
  /** The ply on show. */
  cursor = 0;
  /** @type {Move | null} Shown at once, while the server has yet to confirm it. */
  pending = null;
  /** @type {Path | null} */
  premove = null;
  /** @type {Move | null} */
  hint = null;
  flipped = false;
  reviewing = false;
  /** When the clocks were read, on the scale of `performance.now`. */
  readAt = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.update(game);
  }

  /**
   * @param {Game} game
   * @returns {boolean} Whether the position has changed.
   */
  update(game) {
    const before = this.frames.at(-1)?.fen;
    this.game = game;
    this.readAt = performance.now();
    this.frames = [...this.frames.slice(0, game.first), ...game.frames];
    const changed = this.frames.at(-1)?.fen !== before;
    if (changed) this.cursor = this.plies;
    if (changed || game.result) this.pending = this.hint = null;
    if (game.result) this.premove = null;
    return changed;
  }

  get plies() {
    return this.frames.length - 1;
  }

  get frame() {
    return /** @type {Frame} */ (this.frames[this.cursor]);
  }

  /** @returns {Color} */
  get bottom() {
    return this.flipped ? opposite(this.game.you) : this.game.you;
  }

  get isMyTurn() {
    return !this.game.result && this.game.turn === this.game.you && !this.pending;
  }

  /**
   * The legal moves along a path: four for a promotion. A king may castle by landing on its rook.
   * @param {Path} path
   */
  movesAlong({ from, to }) {
    return this.game.legal.filter((move) => move.from === from && (move.to === to || move.rook === to));
  }

  /**
   * The time on a clock. A review shows the clocks as they stood.
   * @param {Color} color
   */
  timeLeft(color) {
    const { clocks_ms: clocks, clock, result } = this.game;
    if (!clocks || !clock) return null;
    if (result && this.cursor < this.plies) {
      const last = this.frames.slice(0, this.cursor + 1).findLast(({ move }) => move?.color === color);
      return last?.clock_ms ?? clock.base * 1000;
    }
    return Math.max(0, clocks[color] - (clocks.running === color ? performance.now() - this.readAt : 0));
  }

  /** @returns {BoardView} */
  boardView() {
    const { game, frame, pending } = this;
    const live = this.cursor === this.plies && !game.result;
    const placement = placementOf(frame.fen);
    const piece = live && pending && placement.get(pending.from);
    if (piece) {
      placement.delete(pending.from);
      placement.set(pending.to, pending.promotion ? `${game.you} ${pending.promotion}` : piece);
    }
    return {
      placement,
      bottom: this.bottom,
      movable: live ? game.you : null,
      targets: this.isMyTurn ? targetsOf(game.legal) : game.premoves,
      premoving: !this.isMyTurn,
      last: piece ? pending : frame.move,
      premove: live ? this.premove : null,
      check: piece ? null : frame.check,
      loose: live && !pending ? game.loose : [],
      arrows: this.#arrows(live),
      badge: piece ? null : this.#badge(),
    };
  }

  /**
   * @param {boolean} live
   * @returns {Arrow[]}
   */
  #arrows(live) {
    const better = this.reviewing && this.frame.verdict?.better;
    if (better) return [{ ...better, kind: "better" }];
    return live && this.hint && !this.pending ? [{ ...this.hint, kind: "hint" }] : [];
  }

  /** A reaction outlasts the computer's reply, unless that took the piece. */
  #badge() {
    const isReply = !this.game.result && this.frame.move?.color !== this.game.you;
    const { move, verdict } = (isReply && this.frames[this.cursor - 1]) || this.frame;
    if (!move || !verdict?.mark || (isReply && move.to === this.frame.move?.to)) return null;
    return { square: move.to, mark: verdict.mark };
  }
}

/** @param {Move[]} legal */
function targetsOf(legal) {
  /** @type {Record<Square, Square[]>} */
  const targets = {};
  for (const { from, to, rook } of legal) targets[from] = [...new Set([...(targets[from] ?? []), to, rook ?? to])];
  return targets;
}
