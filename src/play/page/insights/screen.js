// What a player's reviewed games say of them, and the way to have the others reviewed.

/** @import { Message } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
/** @import { PlayerSummary, Practice } from "./charts.js" */
import { Backlog } from "../review/backlog.js";
import { fill, html, write } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { Charts } from "./charts.js";

export class InsightsScreen {
  #charts = html("div", { class: "charts" });
  #due = html("p");
  #mistakes = html(
    "div",
    { class: "card due-mistakes" },
    this.#due,
    html("a", { class: "button primary", href: "#/puzzles/mistakes" }, "Practise"),
  );
  #none = html(
    "section",
    { class: "card lone" },
    html("h2", {}, "Nothing to show yet"),
    html("p", { class: "muted" }, "Play or import some games, and this page will show what to practise."),
    html("a", { class: "button primary", href: "#/games" }, "To your games"),
  );
  #backlog;
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    document.title = "Insights · Tabiya";
    this.#backlog = new Backlog(socket, "Not counted until reviewed", () => this.open());
    const parts = [this.#backlog.element, this.#mistakes, this.#charts, this.#none];
    this.element = html("div", { class: "sheet", hidden: true }, html("h1", {}, "Insights"), ...parts);
  }

  async open() {
    const [{ summary, practice, games, pending }, { due }] = await Promise.all([
      this.#socket.askFor("insights", { type: "insights" }),
      this.#socket.askFor("mistakes", { type: "mistakes" }),
    ]);
    const charts = new Charts(games).draw(/** @type {PlayerSummary} */ (summary), /** @type {Practice[]} */ (practice));
    fill(this.#charts, ...(games.length ? charts : []));
    write(this.#due, `Your own mistakes have become ${counted(due, "puzzle")} to solve now.`);
    this.#mistakes.hidden = !due;
    this.#none.hidden = games.length + pending.length > 0;
    this.element.hidden = false;
    this.#backlog.show(pending);
  }

  close() {
    this.#backlog.close();
  }

  /** @param {Message} message */
  receive(message) {
    this.#backlog.receive(message);
  }
}
