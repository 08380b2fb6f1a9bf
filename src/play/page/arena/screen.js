// The arena's front page: the queues, the player's season, and the leaderboards.

/** @import { Message } from "../../messages.js" */
/** @import { Session } from "../net/session.js" */
import { fill, html } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { Leaderboards } from "./leaderboard.js";
import { Queues } from "./queues.js";
import { seasonCard } from "./season.js";

export class ArenaScreen {
  #season = html("div", { class: "season-slot" });
  #session;
  #queues;
  #leaderboards;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#queues = new Queues(session);
    this.#leaderboards = new Leaderboards(session.socket);
    document.title = "Arena · Tabiya";
    this.element = html(
      "div",
      { class: "sheet", hidden: true },
      html("h1", { class: "unseen" }, "Arena"),
      html("div", { class: "columns" }, this.#queues.element, this.#season),
      this.#leaderboards.element,
    );
  }

  async open() {
    const [profile] = await Promise.all([
      this.#session.socket.askFor("profile", { type: "profile" }),
      this.#leaderboards.load(),
      this.#session.socket.ask({ type: "watch_queues" }),
    ]);
    const links = html(
      "div",
      { class: "row" },
      html("a", { class: "button", href: "#/arena/profile" }, "Your profile"),
      html("a", { class: "button", href: "#/arena/rules" }, "How it works"),
    );
    this.#queues.show(profile);
    fill(this.#season, seasonCard(profile, links));
    this.element.hidden = false;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "queue") this.#queues.showWait();
    if (message.type === "queue_sizes") this.#queues.showSizes(message.queues);
    if (message.type === "game_ended") this.open().catch(complain);
  }
}
