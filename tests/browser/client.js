// A player with no browser, for the load script.

/** @import { Game, Message, Request } from "../../src/play/page/protocol.js" */
import { once } from "node:events";
import WebSocket from "ws";

export class Client {
  cookie = "";
  room = "";
  /** The game that was last started. */
  started = 0;
  /** The latest message of the open game. */
  game = /** @type {Game} */ ({});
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
    if (message.type === "started") this.started = message.game;
    if (message.type === "game") this.game = message;
    this.#watchers.forEach((check) => check());
  }
}
