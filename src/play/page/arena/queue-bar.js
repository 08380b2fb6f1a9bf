// The bar at the foot of every screen, for as long as the player waits for an opponent.

/** @import { Message, Request } from "../../messages.js" */
/** @import { Session } from "../net/session.js" */
import { button, html, pauseTaps, write } from "../ui/dom.js";
import { announce, complain, toast } from "../ui/feedback.js";
import { clockName } from "../ui/words.js";

const TICK_MS = 250;

export class QueueBar {
  #headline = html("strong");
  #waited = html("small", { role: "timer" });
  #rating = html("small");
  #offer = html(
    "div",
    { hidden: true },
    button(
      { class: "button primary" },
      () => this.#ask({ type: "accept_computer" }),
      html("span", {}, "Play the computer"),
      " ",
      this.#rating,
    ),
  );
  #element = html(
    "section",
    { class: "queue-bar", "aria-label": "Your place in the queue", hidden: true },
    html("span", { class: "spinner" }),
    html("p", {}, this.#headline, this.#waited),
    this.#offer,
    button({}, () => this.#cancel(), "Cancel"),
  );
  #ticker = 0;
  /** Whether the player knows why the wait is about to end. */
  #isExplained = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    document.body.append(this.#element);
  }

  /** @param {Message} message */
  receive({ type }) {
    if (type === "game_started" || type === "refused") this.#isExplained = true;
    if (type !== "queue") return;
    const { waiting } = this.#session;
    if (!waiting && !this.#element.hidden && !this.#isExplained) toast("You are no longer in the queue.");
    this.#isExplained = false;
    this.#element.hidden = !waiting;
    clearInterval(this.#ticker);
    if (!waiting) return;
    write(this.#headline, `Finding ${clockName(waiting.clock)}`);
    write(this.#rating, `rated ${waiting.computer_rating}`);
    announce(`Looking for an opponent at ${clockName(waiting.clock)}.`);
    this.#ticker = window.setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  #tick() {
    const { waiting, socket } = this.#session;
    if (!waiting) return;
    const now = socket.clock.at(performance.now());
    const seconds = Math.max(0, Math.floor((now - waiting.since) / 1000));
    write(this.#waited, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    const isOffered = now >= waiting.computer_at;
    if (isOffered && this.#offer.hidden) {
      pauseTaps(this.#offer);
      announce("Nobody yet. You can play the computer for the same stakes, or wait on.");
    }
    this.#offer.hidden = !isOffered;
  }

  async #cancel() {
    this.#isExplained = true;
    await this.#ask({ type: "leave_queue" });
    this.#isExplained = false;
  }

  /** @param {Request} request */
  #ask(request) {
    return this.#session.socket.ask(request).catch(complain);
  }
}
