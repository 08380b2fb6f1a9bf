// The card with a button for each queue.

/** @import { Profile, QueueSize } from "../../messages.js" */
/** @import { Session } from "../net/session.js" */
import { isRefusal } from "../net/socket.js";
import { NameBox } from "../player/name.js";
import { QUEUES, clockOf } from "../ui/choices.js";
import { button, html, set, write } from "../ui/dom.js";
import { Problem, complain } from "../ui/feedback.js";
import { capital, clockName, ratingText } from "../ui/words.js";

export class Queues {
  #name = new NameBox();
  #problem = new Problem(this.#name.input);
  #naming = html("div", {}, this.#name.element, this.#problem.element);
  #tiles = Object.entries(QUEUES).map(([clock, category]) => {
    const rating = html("small");
    const others = html("span", { class: "chip others", hidden: true });
    const face = [html("b", {}, clock), " ", html("span", {}, capital(category)), " ", rating, " ", others];
    return { clock, category, rating, others, element: button({ class: "queue" }, () => this.#join(clock), ...face) };
  });
  #note = html("p", { class: "muted queue-note" });
  element = html(
    "section",
    { class: "card stack" },
    html("h2", {}, "Play a rated game"),
    this.#naming,
    html("div", { class: "queues" }, ...this.#tiles.map(({ element }) => element)),
    this.#note,
  );
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Profile} profile */
  show({ ratings }) {
    for (const { category, rating } of this.#tiles) {
      const sheet = ratings.find((it) => it.category === category);
      write(rating, sheet ? ratingText(sheet) : "");
    }
    // It stays once it is shown, so that no button moves from under a second tap.
    this.#naming.hidden = this.#session.name !== null && !this.#name.input.value;
    this.showWait();
  }

  showWait() {
    const { waiting } = this.#session;
    for (const { clock, element } of this.#tiles) {
      set(element, { "aria-pressed": String(waiting !== null && clockName(waiting.clock) === clock) });
    }
    const idle = "One tap finds someone near your rating, or else the computer.";
    write(this.#note, waiting ? "Solve puzzles or look around while you wait: the game opens by itself." : idle);
  }

  /** @param {QueueSize[]} sizes */
  showSizes(sizes) {
    for (const { clock, others } of this.#tiles) {
      const count = sizes.find((it) => clockName(it.clock) === clock)?.others ?? 0;
      write(set(others, { hidden: count === 0 }), `${count} waiting`);
    }
  }

  /** @param {string} value */
  async #join(value) {
    const clock = clockOf(value);
    const name = this.#naming.hidden ? null : this.#name.input.value;
    if (name?.trim() === "") return this.#problem.show("First choose the name that your opponents will see.");
    try {
      if (clock) await this.#session.socket.ask({ type: "join_queue", clock, name });
    } catch (error) {
      if (isRefusal(error, "bad_request")) this.#problem.show(error);
      else complain(error);
    }
  }
}
