// The one connection to the server. It comes back by itself after any break.

/** @import { Message, Request } from "./protocol.js" */

const PING_EVERY_MS = 5000;
const RETRY_FIRST_MS = 250;
const RETRY_LONGEST_MS = 3000;

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const offline = () => new Refusal("offline", "There is no connection to the server.");

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, { resolve: () => void, reject: (refusal: Refusal) => void }>} */
  #waiting = new Map();
  #nextId = 1;
  #retryMs = RETRY_FIRST_MS;
  #silentPings = 0;
  #listener;

  /** @param {{ receive: (message: Message) => void, lost: () => void }} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#ping(), PING_EVERY_MS);
    // A page kept in the browser's history must not hold a seat and run a clock.
    addEventListener("pagehide", () => this.#drop());
  }

  /**
   * Settles once the server has done and stored what was asked, or refused it.
   * @param {Request} request
   * @returns {Promise<void>}
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw offline();
      const id = this.#nextId++;
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...request, id }));
    });
  }

  #connect() {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#silentPings = 0;
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#drop();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#silentPings = 0;
    if (message.type === "welcome") this.#retryMs = RETRY_FIRST_MS;
    if ((message.type === "done" || message.type === "refused") && message.id !== null) {
      const waiter = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.type === "done") waiter?.resolve();
      else waiter?.reject(new Refusal(message.code, message.message));
    } else {
      this.#listener.receive(message);
    }
  }

  /** A network that vanishes closes nothing, so only silence shows it. */
  #ping() {
    if (++this.#silentPings > 2) this.#drop();
    else this.ask({ type: "ping" }).catch(() => {});
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    for (const waiter of this.#waiting.values()) waiter.reject(offline());
    this.#waiting.clear();
    this.#listener.lost();
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, RETRY_LONGEST_MS);
  }
}
