// A run of Puzzle Rush, and its result.

/** @import { Message, Rush } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { go } from "../ui/address.js";
import { button, fill, html, icon, pauseTaps, set, tool, write } from "../ui/dom.js";
import { complain, confirmed, withdrawQuestions } from "../ui/feedback.js";
import { playSound } from "../ui/sound.js";
import { clockFace, counted } from "../ui/words.js";
import { Notice, wordingOf } from "./notice.js";
import { note, resultChip } from "./parts.js";
import { Solver } from "./solver.js";
import { MODES, missesName } from "./words.js";

const TICK_MS = 100;
const LOW_TIME_MS = 20_000;
const RULES = "A wrong move is a miss, and brings the next puzzle. You can go over your misses after the run.";
const ENDINGS = { time: "Time is up", misses: "Three misses", stopped: "Run ended" };

export class RushScreen {
  #closing = new AbortController();
  #score = html("b", { role: "img" });
  #mode = html("strong");
  #best = html("small");
  #lives = html("div", { class: "lives", role: "img" });
  #clock = html("div", { class: "clock running", role: "timer", "aria-label": "Time left" });
  #notice = new Notice();
  #results = html("ol", { class: "results", "aria-label": "This run", tabindex: 0 });
  /** @type {Rush | null} */
  #rush = null;
  #hasWarned = false;
  #solver;
  #socket;
  #id;

  /**
   * @param {Socket} socket
   * @param {number} id
   */
  constructor(socket, id) {
    this.#socket = socket;
    this.#id = id;
    document.title = "Puzzle Rush · Tabiya";
    this.#solver = new Solver(socket, { render: () => this.#render(), closed: this.#closing.signal, hasOneGo: true });
    const title = html("div", {}, html("h1", { class: "unseen" }, "Puzzle Rush"), this.#mode, this.#best);
    const tools = [tool("puzzles", "Puzzles", () => go("#/puzzles")), tool("resign", "End the run", () => this.#end())];
    this.element = html(
      "div",
      { class: "table puzzle rush", hidden: true },
      html("div", { class: "scoreboard", "data-edge": "top" }, this.#score, title, this.#lives, this.#clock),
      html("div", { class: "stage" }, this.#solver.board.element),
      html("div", { class: "panel" }, this.#notice.element, this.#results, html("div", { class: "tools" }, ...tools)),
      html("div", { class: "aside" }, note("Puzzle Rush", html("p", {}, RULES)), this.#solver.entry),
    );
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#closing.signal.addEventListener("abort", () => clearInterval(ticker));
  }

  async open() {
    if (!this.#rush?.ending) await this.#solver.resend();
    await this.#socket.ask({ type: "open_rush", run: this.#id });
  }

  close() {
    this.#closing.abort();
  }

  /** @param {Message} message */
  receive(message) {
    if (this.#rush?.ending) return;
    if (message.type === "puzzle" && message.attempt === this.#solver.puzzle?.attempt) this.#solver.show(message);
    if (message.type === "rush" && message.run === this.#id) void this.#show(message);
  }

  /** @param {Rush} rush */
  async #show(rush) {
    const wasRunning = this.#rush !== null;
    this.#rush = rush;
    this.#showScore(rush);
    // The player sees how the last move went before the next puzzle comes.
    await this.#solver.settled;
    if (rush !== this.#rush || this.#closing.signal.aborted) return;
    this.element.hidden = false;
    if (rush.puzzle) return this.#solver.show(rush.puzzle);
    this.#closing.abort();
    withdrawQuestions();
    if (wasRunning) playSound("end");
    this.#sumUp(rush);
  }

  /** @param {Rush} rush */
  #showScore({ mode, score, best, lives, results }) {
    write(set(this.#score, { "aria-label": `Score ${score}` }), `${score}`);
    write(this.#mode, MODES[mode]);
    write(this.#best, best ? `Best ${best}` : "");
    const misses = results.filter(({ grade }) => grade === "wrong").length;
    const marks = Array.from({ length: misses + lives }, (_, index) =>
      html("span", { class: index < misses && "spent" }, icon("cross")),
    );
    fill(set(this.#lives, { "aria-label": `${missesName(misses)} of ${misses + lives}` }), ...marks);
    fill(this.#results, ...results.map((result) => resultChip(result, `${result.rating}`, { isLink: false })));
    this.#results.scrollTo(this.#results.scrollWidth, this.#results.scrollHeight);
    this.#tick();
  }

  #render() {
    const { puzzle, board } = this.#solver;
    if (!puzzle || this.#closing.signal.aborted) return;
    board.show();
    const wording = wordingOf(puzzle, this.#solver);
    this.#notice.show(puzzle.grade ? { ...wording, detail: "" } : wording);
  }

  #tick() {
    if (!this.#rush || this.#rush.ending) return;
    this.#clock.hidden = this.#rush.ends_at === null;
    if (this.#rush.ends_at === null) return;
    const left = Math.max(0, this.#rush.ends_at - this.#socket.clock.at(performance.now()));
    write(this.#clock, clockFace(left));
    this.#clock.classList.toggle("low", left < LOW_TIME_MS);
    if (left < LOW_TIME_MS && !this.#hasWarned) playSound("lowTime");
    this.#hasWarned = left < LOW_TIME_MS;
  }

  async #end() {
    const wording = { question: "End the run?", detail: "Your score so far counts.", yes: "End it", no: "Go on" };
    if (await confirmed(wording)) await this.#socket.ask({ type: "end_rush", run: this.#id }).catch(complain);
  }

  /** @param {Rush} rush */
  #sumUp({ mode, score, best, ending, results }) {
    const misses = results.filter(({ grade }) => grade === "wrong");
    const again = async () => {
      const { run } = await this.#socket.askFor("rush", { type: "start_rush", mode });
      if (this.element.isConnected) go(`#/puzzles/run/${run}`, { replace: true });
    };
    const lookBack = misses[0] && { class: "button", href: `#/puzzles/attempt/${misses[0].attempt}` };
    const choices = html(
      "div",
      { class: "stack" },
      button({ class: "button primary large" }, () => again().catch(complain), "Play again"),
      lookBack && html("a", lookBack, `Look back at your ${missesName(misses.length)}`),
      html("a", { class: "button", href: `#/puzzles/rush/${mode}` }, "Leaderboard"),
    );
    // The player may have been about to tap the board.
    pauseTaps(choices);
    const heading = html("h1", { tabindex: -1 }, ENDINGS[ending ?? "stopped"]);
    const card = html(
      "section",
      { class: "card stack rush-result" },
      html("header", {}, heading, html("p", { class: "muted" }, `Puzzle Rush · ${MODES[mode]}`)),
      html("p", { class: "grand", role: "img", "aria-label": `${counted(score, "puzzle")} solved` }, `${score}`),
      score > best
        ? html("p", { class: "record" }, "A new best!")
        : best > 0 && html("p", { class: "muted" }, `Your best: ${best}`),
      html("ol", { class: "results" }, ...results.map((result) => resultChip(result, `${result.rating}`))),
      choices,
    );
    fill(set(this.element, { class: "sheet narrow" }), card);
    heading.focus();
  }
}
