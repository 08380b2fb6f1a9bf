// Games that are not reviewed yet, and the button that has them reviewed while the page is open.

/** @import { Message } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { isRefusal } from "../net/socket.js";
import { button, html, pauseTaps, set, write } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { counted } from "../ui/words.js";

export class Backlog {
  #status = html("p", { role: "status" });
  #progress = html("progress", { "aria-label": "Moves judged in this game", hidden: true });
  #switch = button({ class: "button primary" }, () => void this.#turn(!this.#isReviewing));
  #answers = html("div", {}, this.#switch);
  element = html("div", { class: "advice backlog" }, this.#status, this.#answers, this.#progress);
  /** @type {number[]} The games that are not wholly judged. */
  #pending = [];
  #isReviewing = false;
  #socket;
  #label;
  #refresh;

  /**
   * @param {Socket} socket
   * @param {string} label What it means that these games wait.
   * @param {() => Promise<unknown>} refresh Called when reviewing stops. It must take the connection out of its game.
   */
  constructor(socket, label, refresh) {
    this.#socket = socket;
    this.#label = label;
    this.#refresh = refresh;
  }

  /** @param {number[]} pending */
  show(pending) {
    this.#pending = pending;
    this.#goOn();
  }

  close() {
    this.#isReviewing = false;
  }

  /** @param {Message} message */
  receive(message) {
    if (!this.#isReviewing) return;
    if (message.type === "verdict") this.#progress.value = message.ply;
    if (message.type !== "game" || message.game !== this.#pending[0]) return;
    this.#progress.max = message.first + message.frames.length - 1;
    if (!message.accuracy) return;
    this.#pending.shift();
    if (this.#pending.length) this.#goOn();
    else this.#turn(false);
  }

  /** @param {boolean} on */
  #turn(on) {
    this.#isReviewing = on;
    pauseTaps(this.#answers);
    if (on) this.#goOn();
    else this.#refresh().catch(complain);
  }

  /** The server judges a game for as long as it is open for review. */
  #goOn() {
    const [game] = this.#pending;
    const games = counted(this.#pending.length, "game");
    this.element.hidden = game === undefined;
    write(this.#status, this.#isReviewing ? `Reviewing: ${games} to go.` : `${this.#label}: ${games}.`);
    write(this.#switch, this.#isReviewing ? "Stop" : "Review now");
    set(this.#progress, { hidden: !this.#isReviewing, value: 0 });
    if (!this.#isReviewing || game === undefined) return;
    Promise.all([this.#socket.ask({ type: "open", game }), this.#socket.ask({ type: "review" })]).catch((error) => {
      if (isRefusal(error, "offline")) return;
      complain(error);
      this.#turn(false);
    });
  }
}
