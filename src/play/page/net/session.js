// What every screen shares: the socket, and what the server has said of the player.

/** @import { Message, RematchOffer, Waiting, WaitingRoom, Welcome } from "../../messages.js" */
/** @import { Listener } from "./socket.js" */
import { Socket } from "./socket.js";

export class Session {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {string | null} */
  name = null;
  hasRecoveryCode = false;
  /** @type {WaitingRoom[]} */
  rooms = [];
  /** @type {RematchOffer[]} */
  offers = [];
  /** @type {Waiting | null} The player's place in a queue. */
  waiting = null;

  /** @param {Listener} listener */
  constructor({ receive, found, lost }) {
    this.socket = new Socket({
      receive: (message) => {
        this.#note(message);
        receive(message);
      },
      found,
      lost,
    });
  }

  /** @param {Message} message */
  #note(message) {
    if (message.type === "welcome") {
      [this.welcome, this.name, this.hasRecoveryCode] = [message, message.name, message.has_recovery_code];
      // This fails only with the connection, and the next welcome tries again.
      this.socket.ask({ type: "subscribe", topic: "player" }).catch(() => {});
    }
    if (message.type === "player") this.name = message.name;
    if (message.type === "recovery_code") this.hasRecoveryCode = true;
    if (message.type === "waiting_rooms") this.rooms = message.rooms;
    if (message.type === "rematch_offers") this.offers = message.offers;
    if (message.type === "queue") this.waiting = message.waiting;
  }
}
