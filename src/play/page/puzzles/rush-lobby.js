// Where a run of Puzzle Rush begins: the modes, the leaderboard and the player's latest runs.

/** @import { Message, PastRush, RushMode, RushPlace } from "../../messages.js" */
/** @import { Session } from "../net/session.js" */
import { listSection } from "../games/lists.js";
import { bookmark, go } from "../ui/address.js";
import { Picker } from "../ui/choices.js";
import { fill, form, html, icon, person, write } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { figureOf } from "./parts.js";
import { MODES, missesName } from "./words.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class RushLobby {
  #mode = new Picker("Mode", "rush", /** @type {[RushMode, string][]} */ (Object.entries(MODES)));
  #best = html("div");
  #start = html("button", { class: "button primary large" });
  #boards = html("div", { class: "columns" });
  #unnamed = html(
    "p",
    { class: "advice" },
    "Others see you as Anonymous. ",
    html("a", { href: "#/player" }, "Choose a name"),
  );
  #queued = html(
    "p",
    { class: "advice" },
    "You are waiting for a game. When it starts you are taken to it, and the run's clock does not stop.",
  );
  #runs = html("ul", { class: "rows" });
  #session;

  /**
   * @param {Session} session
   * @param {string} mode
   */
  constructor(session, mode) {
    this.#session = session;
    document.title = "Puzzle Rush · Tabiya";
    this.#mode.value = mode;
    this.#mode.element.addEventListener("change", () => {
      bookmark(`#/puzzles/rush/${this.#mode.value}`);
      this.open().catch(complain);
    });
    const rules = "Solve as many as you can. They grow harder, and the third miss ends the run. Survival has no clock.";
    const card = form(
      { class: "card stack" },
      () => this.#begin().catch(complain),
      html(
        "header",
        { class: "titled" },
        html("h1", {}, "Puzzle Rush"),
        this.#best,
        html("p", { class: "muted" }, rules),
      ),
      this.#mode.element,
      this.#queued,
      this.#start,
    );
    const runs = listSection("Your latest runs", this.#runs);
    this.element = html("div", { class: "sheet rush-lobby", hidden: true }, card, this.#boards, this.#unnamed, runs);
  }

  async open() {
    const mode = this.#mode.value;
    const scores = await this.#session.socket.askFor("rush_scores", { type: "rush_scores", mode });
    if (mode !== this.#mode.value) return;
    fill(this.#best, figureOf("Your best", `${scores.record.best || "–"}`));
    write(this.#start, scores.record.running ? "Continue your run" : "Start");
    fill(this.#boards, leaderboard("Last 7 days", scores.week), leaderboard("All time", scores.all_time));
    this.#unnamed.hidden = !scores.all_time.some(({ is_you, name }) => is_you && name === null);
    fill(this.#runs, ...scores.runs.map(pastRun));
    this.#showQueue();
    this.element.hidden = false;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "rush" && message.ending) this.open().catch(complain);
    if (message.type === "queue") this.#showQueue();
  }

  #showQueue() {
    this.#queued.hidden = !this.#session.waiting || this.#mode.value === "survival";
  }

  async #begin() {
    const { run } = await this.#session.socket.askFor("rush", { type: "start_rush", mode: this.#mode.value });
    if (this.element.isConnected) go(`#/puzzles/run/${run}`);
  }
}

/**
 * @param {string} title
 * @param {RushPlace[]} places
 */
function leaderboard(title, places) {
  const rows = places.map(({ place, name, score, is_you }) =>
    html(
      "li",
      { "aria-current": is_you && "true" },
      html("small", {}, `${place}`),
      name === null ? html("i", {}, is_you ? "You" : "Anonymous") : person(name),
      html("b", {}, `${score}`),
    ),
  );
  const list = rows.length ? html("ol", {}, ...rows) : html("p", { class: "muted" }, "Nobody has scored yet.");
  return html("section", { class: "card stack leaders", "aria-label": title }, html("h2", {}, title), list);
}

/** @param {PastRush} run */
function pastRun({ run, score, misses, started }) {
  const outcome = html("strong", {}, `${score} solved, ${missesName(misses)}`);
  const text = html("div", {}, outcome, html("small", {}, DATE.format(started * 1000)));
  return html("li", {}, html("a", { href: `#/puzzles/run/${run}` }, text, icon("forward")));
}
