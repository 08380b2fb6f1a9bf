// Solves the puzzle on a player's screen, or misses it. It looks solutions up in `tabiya puzzles export`.

/** @import { Message, Puzzle } from "../../../src/play/messages.js" */
/** @import { Player } from "./player.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { ROLES } from "../../../src/play/page/ui/words.js";
import { BINARY } from "../server.js";
import { eventually, piecesOf } from "./screen.js";

const ROWS = execFileSync(BINARY, ["puzzles", "export"], { encoding: "utf8", maxBuffer: 2 ** 26 }).split("\n");

export class Solver {
  /** @type {Puzzle | null} The last that the server has sent. */
  #puzzle = null;
  #player;

  /**
   * Takes a player to the puzzles.
   * @param {Player} player
   */
  static async at(player) {
    const solver = new Solver(player);
    // Only a new connection can be listened to.
    await player.page.reload();
    await player.link("Puzzles").click();
    return solver;
  }

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    player.page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => this.#overhear(JSON.parse(`${payload}`))),
    );
  }

  /** @param {Message} message */
  #overhear(message) {
    if (message.type === "puzzle") this.#puzzle = message;
    if (message.type === "rush") this.#puzzle = message.puzzle;
  }

  /** The opponent's error and the solution, in UCI. */
  get #line() {
    const [start, first] = this.#puzzle?.frames ?? [];
    return (
      ROWS.find((row) => row.includes(`,${start?.fen},${first?.move?.uci} `))
        ?.split(",")[2]
        ?.split(" ") ?? []
    );
  }

  get rightMove() {
    return this.#line[this.#puzzle?.ply ?? 0] ?? "";
  }

  get wrongMove() {
    const others = this.#puzzle?.legal.filter(({ uci }) => uci !== this.rightMove) ?? [];
    // A check may be a mate, and so right too.
    return (others.find(({ san }) => !san.endsWith("+")) ?? others[0])?.uci ?? "";
  }

  /** Waits until the board asks for a move in the position that the server has. */
  ready() {
    return eventually(async () => {
      const puzzle = this.#puzzle;
      assert(puzzle && !puzzle.ending);
      assert.equal(await this.#player.page.locator(`.stage .board[data-movable="${puzzle.you}"]`).count(), 1);
      assert.deepEqual((await this.#player.read()).pieces, piecesOf(puzzle.frames[puzzle.ply]?.fen ?? ""));
    });
  }

  /** @param {string} uci */
  async play(uci) {
    await this.#player.click(uci.slice(0, 2), uci.slice(2, 4));
    const role = ROLES[uci.slice(4).toUpperCase()];
    if (role) await this.#player.page.locator(".promotion").getByRole("button", { name: role }).click();
  }

  async solve() {
    for (let isLast = false; !isLast;) {
      await this.ready();
      isLast = this.#puzzle?.ply === this.#line.length - 1;
      await this.#answer(this.rightMove);
    }
  }

  async miss() {
    await this.ready();
    await this.#answer(this.wrongMove);
  }

  /** @param {string} uci */
  async #answer(uci) {
    const asked = this.#puzzle;
    await this.play(uci);
    await eventually(async () => assert.notEqual(this.#puzzle, asked));
  }
}
