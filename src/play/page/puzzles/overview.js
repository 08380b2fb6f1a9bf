// The first screen of the puzzles.

/** @import { Message } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { Backlog } from "../review/backlog.js";
import { fill, html } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { dailyCard, mistakesCard, rushCard, themesCard, trainingCard } from "./cards.js";
import { utcOffset } from "./words.js";

export class PuzzlesScreen {
  element = html("div", { class: "sheet puzzles" });
  /** It fires at midnight, or when a mistake comes back. */
  #timer = 0;
  #backlog;
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    this.#backlog = new Backlog(socket, "Not yet searched for mistakes", () => this.open());
    document.title = "Puzzles · Tabiya";
  }

  async open() {
    const [{ daily, rush, training, themes }, mistakes] = await Promise.all([
      this.#socket.askFor("puzzles", { type: "puzzles", utc_offset: utcOffset() }),
      this.#socket.askFor("mistakes", { type: "mistakes" }),
    ]);
    if (!this.element.isConnected) return;
    fill(
      this.element,
      html("h1", { class: "unseen" }, "Puzzles"),
      html(
        "div",
        { class: "columns" },
        dailyCard(daily),
        trainingCard(training),
        rushCard(rush),
        mistakesCard(mistakes, this.#backlog.element),
      ),
      themesCard(themes),
    );
    this.#backlog.show(mistakes.unreviewed);
    clearTimeout(this.#timer);
    const seconds = Math.min(daily.next_in, mistakes.next_in ?? Infinity) + 1;
    // If this fails, the connection is down, and its return opens the screen again.
    this.#timer = window.setTimeout(() => this.open().catch(() => {}), seconds * 1000);
  }

  close() {
    clearTimeout(this.#timer);
    this.#backlog.close();
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "rush") this.open().catch(complain);
    this.#backlog.receive(message);
  }
}
