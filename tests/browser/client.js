// A player with no browser, for the load script and as a witness of what the server holds.

/** @import { Game, Message, Request } from "../../src/play/messages.js" */
import { once } from "node:events";
import WebSocket from "ws";

export class Client {
  cookie = "";
  room = "";
  /** The game that was last started. */
  started = 0;
  /** The latest message of the open game. */
  game = /** @type {Game} */ ({});
  /** Its position. */
  fen = "";
  #serverTime = 0;
  #socket;
  #lastId = 0;
  /** @type {Map<number | null, string | null>} Each answer's refusal, or null. */
  #answers = new Map();
  /** @type {Set<() => void>} */
  #watchers = new Set();

  /**
   * @param {string} url
   * @param {string} cookie
   */
  static async connect(url, cookie = "") {
    const client = new Client(new WebSocket(new URL("ws", url), { origin: new URL(url).origin, headers: { cookie } }));
    await once(client.#socket, "message");
    return client;
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.on("upgrade", ({ headers }) => (this.cookie = headers["set-cookie"]?.[0]?.split(";")[0] ?? ""));
    socket.on("message", (data) => this.#receive(JSON.parse(String(data))));
    // An error is followed by a close, which fails whoever waits.
    socket.on("error", () => {});
    socket.on("close", () => this.#watchers.forEach((check) => check()));
  }

  get plies() {
    return this.game.first + this.game.frames.length - 1;
  }

  /** @param {Request} request */
  async ask(request) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...request, id }));
    await this.until(() => this.#answers.has(id));
    const refusal = this.#answers.get(id);
    this.#answers.delete(id);
    if (refusal) throw new Error(`${request.type} was refused: ${refusal}`);
  }

  /**
   * Waits for its turn, and moves.
   * @param {string} move
   */
  async play(move) {
    await this.until(() => this.game.legal.length > 0);
    await this.ask({ type: "move", ply: this.plies, move });
  }

  /** The open game's clocks as the server has them now. */
  async clocks() {
    await this.ask({ type: "ping", sent: 0 });
    const clocks = this.game.clocks_ms;
    if (!clocks?.running) return clocks;
    return { ...clocks, [clocks.running]: Math.max(0, clocks[clocks.running] - (this.#serverTime - clocks.read_at)) };
  }

  /**
   * @param {() => boolean} condition
   * @returns {Promise<void>}
   */
  until(condition) {
    return new Promise((resolve, reject) => {
      const check = () => {
        if (condition()) resolve();
        else if (this.#socket.readyState === WebSocket.CLOSED) reject(new Error("the server hung up"));
        else return;
        this.#watchers.delete(check);
      };
      this.#watchers.add(check);
      check();
    });
  }

  close() {
    this.#socket.close();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "done") this.#answers.set(message.id, null);
    if (message.type === "refused") this.#answers.set(message.id, message.message);
    if (message.type === "room") this.room = message.code;
    if (message.type === "started" || message.type === "game_started") this.started = message.game;
    if (message.type === "pong") this.#serverTime = message.now_ms;
    if (message.type === "game") [this.game, this.fen] = [message, message.frames.at(-1)?.fen ?? this.fen];
    this.#watchers.forEach((check) => check());
  }
}
