// What the page knows of a game: the server's word, and on top of it what the player has done since.

/** @import { Color, Frame, Game, Move, Stakes, Verdict } from "../../messages.js" */
/** @import { Scene } from "../board/controller.js" */
/** @import { MoveNode, Step } from "../board/tree.js" */
/** @import { ServerClock } from "../net/server-clock.js" */
import { MoveTree, sketchOf } from "../board/tree.js";
import { isError } from "../review/comment.js";
import { opposite } from "../ui/words.js";

/** @typedef {{ type: "undo", ply: number }} Undo */
/** @typedef {{ type: "move", ply: number, move: Move, madeAt: number }} OwnMove */

/** The most that the server gives back for a move's time on the network. */
const LAG_ALLOWANCE_MS = 500;

export class GameModel {
  /** @type {Undo | null} Shown at once, while the server has yet to confirm it. */
  undo = null;
  /** @type {OwnMove | null} The same, and made after the undo if there are both. */
  move = null;
  /** @type {{ node: MoveNode, move: Move } | null} */
  hint = null;
  /** @type {number | null} When the server was last heard, while the game on show may be out of date. */
  staleSince = null;
  /** Whether a move has come while the player was looking at an earlier one. */
  hasNews = false;
  /** @type {Stakes | null} The ratings in a rated game, once they have come. */
  stakes = null;
  /** @type {Frame[]} */
  #frames;
  #clock;

  /**
   * @param {Game} game With all of its frames.
   * @param {ServerClock} clock
   */
  constructor(game, clock) {
    this.game = game;
    this.#clock = clock;
    this.#frames = game.frames;
    this.tree = new MoveTree(/** @type {Frame} */ (game.frames[0]));
    this.#rebuild();
  }

  /**
   * @param {Game} game
   * @param {ServerClock} clock
   */
  update(game, clock) {
    this.game = game;
    this.#clock = clock;
    this.#frames = [...this.#frames.slice(0, game.first), ...game.frames];
    if (this.move && !this.undo && (game.result || this.#frames[this.move.ply + 1])) this.move = null;
    this.#rebuild();
  }

  /**
   * @param {number} ply
   * @param {Verdict} verdict
   */
  judge(ply, verdict) {
    const frame = this.#frames[ply];
    if (frame) frame.verdict = verdict;
  }

  /** @param {Move} move */
  play(move) {
    this.move = { type: "move", ply: this.tip.ply, move, madeAt: performance.now() };
    this.tree.cursor = this.tip;
    this.#rebuild();
    return this.move;
  }

  takeBack() {
    this.undo = { type: "undo", ply: (this.lastOwnMove(this.tip)?.ply ?? 1) - 1 };
    this.move = this.hint = null;
    this.#rebuild();
    this.tree.cursor = this.tip;
    return this.undo;
  }

  /**
   * Forgets what the server has now done or refused.
   * @param {Undo | OwnMove} answered
   */
  settle(answered) {
    if (this.undo === answered) this.undo = null;
    if (this.move === answered) this.move = null;
    this.#rebuild();
  }

  #rebuild() {
    const unconfirmed = this.undo ?? this.move;
    /** @type {Step[]} */
    const frames = this.#frames.slice(0, unconfirmed ? unconfirmed.ply + 1 : undefined);
    const last = frames.at(-1);
    if (this.move && last) frames.push(sketchOf(last, this.move.move));
    this.tree.setLine(frames.slice(1));
    // The tree keeps them, so that the player can move at once after an undo.
    if (!unconfirmed && this.game.legal.length) this.tip.legal = this.game.legal;
  }

  /** The position that the game has reached. */
  get tip() {
    return this.tree.root.end;
  }

  get result() {
    return this.undo ? null : this.game.result;
  }

  get opponent() {
    return this.game[opposite(this.game.you)];
  }

  get isPractice() {
    return this.game.mode === "practice";
  }

  get isRated() {
    return this.game.mode === "rated";
  }

  get isImported() {
    return this.game.mode === "imported";
  }

  /** Whether another person can be at the board. */
  get hasCompany() {
    return this.game.level === null && !this.isImported;
  }

  get isMyTurn() {
    return !this.result && !this.move && (this.undo !== null || this.game.turn === this.game.you);
  }

  get canUndo() {
    return this.isPractice && (this.result ? this.game.can_undo : this.lastOwnMove(this.tip) !== undefined);
  }

  /** The player's own, as far as they are judged. */
  get errors() {
    return this.tree.mainLine.filter(({ frame }) => frame.move?.color === this.game.you && isError(frame.verdict));
  }

  /** @param {MoveNode} node */
  lastOwnMove(node) {
    return node.path.findLast(({ frame }) => frame.move?.color === this.game.you);
  }

  /** The player's latest move up to the position on show, if it has earned a mark. It outlasts the reply. */
  get reaction() {
    const { move, verdict } = this.lastOwnMove(this.tree.cursor)?.frame ?? {};
    return move && verdict?.mark && this.game.reactions ? { move, mark: verdict.mark } : null;
  }

  /** What Pip says, unless the page has something more pressing to tell. */
  get remark() {
    const { pip, trouble } = this.game;
    if (!pip || trouble || this.staleSince !== null || this.tree.cursor !== this.tip) return null;
    const plain = { ...pip, arrows: [], offers_undo: false };
    if (this.undo || this.move) return { ...plain, headline: "Let me see…", text: "" };
    return this.hint?.node === this.tip ? { ...plain, headline: "Try this", text: "Follow the blue arrow." } : pip;
  }

  /**
   * The time to go until a deadline of the server's.
   * @param {number} deadline
   */
  until(deadline) {
    return deadline - this.#clock.at(performance.now());
  }

  /** Whose clock runs. The computer waits for a player whom it does not hear. */
  get running() {
    return this.isPractice && this.staleSince !== null ? null : (this.game.clocks_ms?.running ?? null);
  }

  /**
   * The time on a clock. After the game, an earlier position shows the clocks as they stood.
   * @param {Color} color
   */
  timeLeft(color) {
    const { clocks_ms: clocks, clock } = this.game;
    if (!clocks || !clock) return null;
    if (this.result && this.tree.cursor !== this.tip) {
      const last = this.tree.cursor.path.findLast(({ frame }) => frame.move?.color === color);
      return last?.frame.clock_ms ?? clock.base * 1000;
    }
    if (clocks.running !== color) return clocks[color];
    const now = (this.isPractice ? this.staleSince : null) ?? performance.now();
    const lag = this.move ? Math.max(0, Math.min(now - this.move.madeAt, LAG_ALLOWANCE_MS)) : 0;
    return Math.max(0, clocks[color] - Math.max(0, this.#clock.at(now - lag) - clocks.read_at));
  }

  /**
   * @param {MoveNode} node
   * @returns {Scene}
   */
  scene(node) {
    const { game, hint, reaction } = this;
    const isLive = node === this.tip && !this.result;
    const isConfirmed = !this.undo && !this.move;
    return {
      movable: isLive ? game.you : null,
      legal: isLive && this.isMyTurn ? node.legal : null,
      premoves: isConfirmed ? game.premoves : null,
      loose: isLive && isConfirmed ? game.loose : [],
      arrows: isLive && hint?.node === node ? [{ ...hint.move, kind: "hint" }] : (this.remark?.arrows ?? []),
      badge: reaction && { square: reaction.move.to, mark: reaction.mark },
    };
  }
}
