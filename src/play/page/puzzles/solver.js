// A puzzle on a board. It sends the player's moves, and acts out what the server says of them.

/** @import { Move, Puzzle, PuzzleTry } from "../../messages.js" */
/** @import { Arrow } from "../board/arrows.js" */
/** @import { Scene } from "../board/controller.js" */
/** @import { MoveNode } from "../board/tree.js" */
/** @import { Socket } from "../net/socket.js" */
import { BoardController } from "../board/controller.js";
import { moveEntry } from "../board/move-entry.js";
import { narrateMove } from "../board/narrator.js";
import { MoveTree, sketchOf, stepOf } from "../board/tree.js";
import { isRefusal } from "../net/socket.js";
import { complain } from "../ui/feedback.js";
import { playSound } from "../ui/sound.js";

/** How long each thing stays in view before the next. */
const PAUSE_MS = { reply: 350, right: 350, wrong: 700, solution: 800 };
const EMPTY = stepOf({ fen: "8/8/8/8/8/8/8/8 w - - 0 1", check: null, material: 0, opening: null, move: null });

/** @typedef {{ node: MoveNode, move: Move }} Sent */

export class Solver {
  /** @type {Puzzle | null} */
  puzzle = null;
  /** @type {Sent | null} The move that the server has yet to answer. */
  sent = null;
  /** @type {(Sent & PuzzleTry) | null} The last that it has answered. */
  tried = null;
  /** Resolves when the board has acted out the last message. */
  settled = Promise.resolve();
  entry = moveEntry((text) => this.#playTyped(text));
  #showings = 0;
  #socket;
  #owner;

  /**
   * @param {Socket} socket
   * @param {{ render: () => void, closed: AbortSignal, hasOneGo?: boolean }} owner
   */
  constructor(socket, owner) {
    this.#socket = socket;
    this.#owner = owner;
    this.board = new BoardController(
      new MoveTree(EMPTY),
      "white",
      { scene: (node) => this.#scene(node), play: (move) => this.#play(move), stepped() {}, render: owner.render },
      owner.closed,
    );
  }

  /** @param {Puzzle} puzzle A new one, or news of the one on the board. */
  show(puzzle) {
    const before = this.puzzle?.attempt === puzzle.attempt ? this.puzzle : null;
    const sent = before && this.sent;
    if (sent && !puzzle.tried && !puzzle.ending) return;
    [this.puzzle, this.sent] = [puzzle, null];
    if (sent && puzzle.tried) this.tried = { ...sent, ...puzzle.tried };
    else if (!before || puzzle.hint) this.tried = null;
    if (!before) [this.board.tree, this.board.bottom] = [new MoveTree(stepOf(puzzle.frames[0])), puzzle.you];
    this.settled = this.#actOut(puzzle, before, sent ? puzzle.tried : null);
  }

  /** Sends a move again whose answer may have gone with a connection. */
  async resend() {
    const { puzzle, sent } = this;
    if (!puzzle || !sent) return;
    try {
      await this.#socket.ask({ type: "puzzle_move", attempt: puzzle.attempt, ply: puzzle.ply, move: sent.move.uci });
    } catch (error) {
      if (isRefusal(error, "offline") || sent !== this.sent) return;
      complain(error);
      this.sent = null;
      this.show(puzzle);
    }
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Puzzle | null} before
   * @param {PuzzleTry | null} answer
   */
  async #actOut(puzzle, before, answer) {
    const [{ tree }, showing] = [this.board, ++this.#showings];
    const pause = async (/** @type {number} */ ms) => {
      this.#owner.render();
      await new Promise((resolve) => setTimeout(resolve, ms));
      return showing === this.#showings && !this.#owner.closed.aborted;
    };
    if (answer && !answer.is_right) {
      playSound("wrong");
      if (!(await pause(PAUSE_MS.wrong)) || this.#owner.hasOneGo) return;
    }
    tree.setLine(puzzle.frames.slice(1).map(stepOf));
    const goal = puzzle.ending === "shown" ? tree.root.end : tree.at(puzzle.ply);
    const isGivenUp = puzzle.ending === "shown" && before && !before.ending;
    if (before && answer?.is_right) tree.cursor = tree.at(before.ply + 1);
    else if (isGivenUp) tree.cursor = tree.at(puzzle.ply);
    else tree.cursor = before || puzzle.ending ? goal : (goal.parent ?? goal);
    if (answer?.is_right && puzzle.ending) {
      playSound("right");
      if (!(await pause(PAUSE_MS.right))) return;
    }
    for (const node of goal.path.slice(tree.cursor.ply + 1)) {
      const goesOn = await pause(isGivenUp ? PAUSE_MS.solution : PAUSE_MS.reply);
      // A player who steps elsewhere meanwhile is left there.
      if (!goesOn || tree.cursor !== node.parent) return;
      this.board.follow(node);
    }
    this.#owner.render();
  }

  /** @param {MoveNode} node */
  #isAsked({ ply, isSketch }) {
    const { puzzle } = this;
    const isOver = puzzle?.ending || (this.#owner.hasOneGo && puzzle?.grade);
    return ply === puzzle?.ply && !isSketch && !isOver && !this.sent;
  }

  /**
   * @param {MoveNode} node
   * @returns {Scene}
   */
  #scene(node) {
    const { puzzle, tried } = this;
    const asked = this.#isAsked(node) ? puzzle : null;
    /** @type {Arrow[]} */
    const arrows = [];
    if (asked?.source.kind === "mistake") arrows.push({ ...asked.source.played, kind: "attack" });
    if (asked?.hint) arrows.push({ from: asked.hint, to: asked.hint, kind: "hint" });
    return {
      movable: asked?.you ?? null,
      legal: asked?.legal ?? null,
      premoves: null,
      loose: [],
      arrows,
      badge: tried?.node === node ? { square: tried.move.to, mark: tried.is_right ? "good" : "blunder" } : null,
    };
  }

  /** @param {Move} move */
  #play(move) {
    const { tree } = this.board;
    // A wrong move may still be on show.
    tree.cursor.children = [];
    const node = tree.cursor.add(sketchOf(tree.cursor.frame, move));
    this.#showings++;
    [tree.cursor, this.sent] = [node, { node, move }];
    narrateMove(node.frame);
    this.#owner.render();
    void this.resend();
  }

  /** @param {string} text */
  async #playTyped(text) {
    await this.settled;
    const { tree } = this.board;
    const node = tree.at(this.puzzle?.ply ?? 0);
    if (!this.#isAsked(node)) throw new Error("There is no move to make now.");
    const { move } = await this.#socket.askFor("position", { type: "position", fen: node.frame.fen ?? "", move: text });
    if (!move || tree !== this.board.tree || !this.#isAsked(node)) return;
    tree.cursor = node;
    this.#play(move);
  }
}
