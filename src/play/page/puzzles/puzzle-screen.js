// One puzzle with no clock: the Daily Puzzle, training, a mistake, or one that is looked back at.

/** @import { Message, Puzzle, Request } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { newStudy, replaceStudy } from "../analysis/study.js";
import { MoveList } from "../board/move-list.js";
import { stepOf } from "../board/tree.js";
import { isRefusal } from "../net/socket.js";
import { go } from "../ui/address.js";
import { enable, fill, html, tool, write } from "../ui/dom.js";
import { complain, confirmed, toast } from "../ui/feedback.js";
import { headingOf, notesOn } from "./about.js";
import { Notice, wordingOf } from "./notice.js";
import { figureOf } from "./parts.js";
import { Solver } from "./solver.js";

export class PuzzleScreen {
  #closing = new AbortController();
  #heading = html("header", { "data-edge": "top" });
  #notice = new Notice();
  #notes = html("div", { class: "notes" });
  #tools = {
    leave: tool("puzzles", "Puzzles", () => this.#leave()),
    hint: tool("hint", "Hint", () => this.#help("puzzle_hint")),
    solution: tool("solution", "Solution", () => this.#giveUp()),
    analyse: tool("analysis", "Analyse", () => this.#analyse()),
    next: tool("forward", "Next", () => this.#next().catch(complain)),
  };
  /** @type {Puzzle | null} The one that the heading and the notes tell of. */
  #described = null;
  #solver;
  #moves;
  #socket;
  #request;

  /**
   * @param {Socket} socket
   * @param {Request} request It brings the puzzle.
   */
  constructor(socket, request) {
    this.#socket = socket;
    this.#request = request;
    this.#solver = new Solver(socket, { render: () => this.#render(), closed: this.#closing.signal });
    this.#moves = new MoveList(this.#solver.board);
    const tools = html("div", { class: "tools" }, ...Object.values(this.#tools));
    this.element = html(
      "div",
      { class: "table puzzle", hidden: true },
      this.#heading,
      html("div", { class: "stage" }, this.#solver.board.element),
      html("div", { class: "panel" }, this.#notice.element, this.#moves.element, tools),
      html("div", { class: "aside" }, this.#notes, this.#solver.entry),
    );
  }

  async open() {
    const { puzzle, sent } = this.#solver;
    if (sent) await this.#solver.resend();
    else if (puzzle) await this.#socket.ask({ type: "open_puzzle", attempt: puzzle.attempt });
    else await this.#load();
  }

  close() {
    this.#closing.abort();
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "puzzle" && message.attempt === this.#solver.puzzle?.attempt) this.#solver.show(message);
  }

  async #load() {
    try {
      const puzzle = await this.#socket.askFor("puzzle", this.#request);
      if (this.#closing.signal.aborted) return;
      this.element.hidden = false;
      this.#solver.show(puzzle);
    } catch (error) {
      if (this.#request.type !== "next_mistake" || !isRefusal(error, "not_found")) throw error;
      if (this.#closing.signal.aborted) return;
      toast("None of your mistakes is due now.");
      go("#/puzzles", { replace: true });
    }
  }

  /** @param {"puzzle_hint" | "puzzle_solution"} type */
  async #help(type) {
    const { puzzle } = this.#solver;
    if (puzzle) await this.#socket.ask({ type, attempt: puzzle.attempt }).catch(complain);
  }

  async #giveUp() {
    const source = this.#solver.puzzle?.source;
    const detail = "Today will then not count toward a streak.";
    const wording = { question: "Show the solution?", detail, yes: "Show it", no: "Keep trying" };
    if (source?.kind === "daily" && source.is_today && !(await confirmed(wording))) return;
    await this.#help("puzzle_solution");
  }

  async #analyse() {
    const { puzzle, board } = this.#solver;
    if (!puzzle) return;
    const study = { ...newStudy(stepOf(puzzle.frames[0])), bottom: board.bottom };
    study.tree.setLine(puzzle.frames.slice(1).map(stepOf));
    study.tree.cursor = study.tree.at(board.tree.cursor.ply);
    if (await replaceStudy(study)) go("#/analysis");
  }

  #leave() {
    const source = this.#solver.puzzle?.source;
    go(source?.kind === "rush" ? `#/puzzles/run/${source.run}` : "#/puzzles");
  }

  async #next() {
    if (!this.#solver.puzzle) return;
    const { source, attempt } = this.#solver.puzzle;
    if (source.kind === "rush") {
      const { results } = await this.#socket.askFor("rush", { type: "open_rush", run: source.run });
      const miss = results.find((result) => result.grade === "wrong" && result.attempt > attempt);
      if (this.#closing.signal.aborted) return;
      go(miss ? `#/puzzles/attempt/${miss.attempt}` : `#/puzzles/run/${source.run}`, { replace: true });
    } else if (source.kind === "mistake" && !source.due) {
      go("#/puzzles");
    } else if (this.#request.type === "train" || this.#request.type === "next_mistake") {
      await this.#load();
    } else {
      go(source.kind === "training" && source.theme ? `#/puzzles/training/${source.theme.name}` : "#/puzzles/training");
    }
  }

  #render() {
    const { puzzle, board } = this.#solver;
    if (!puzzle || this.#closing.signal.aborted) return;
    board.show();
    this.#moves.show(false);
    this.#notice.show(wordingOf(puzzle, this.#solver));
    if (puzzle !== this.#described) this.#describe((this.#described = puzzle));
  }

  /** @param {Puzzle} puzzle */
  #describe(puzzle) {
    const { source, ending, grade } = puzzle;
    const { title, subtitle, figure } = headingOf(source);
    document.title = `${title} · Tabiya`;
    fill(this.#heading, html("h1", {}, title), html("small", {}, ...subtitle), figure && figureOf(...figure));
    fill(this.#notes, ...notesOn(puzzle));
    const { leave, hint, solution, analyse, next } = this.#tools;
    const isLast = source.kind === "mistake" && grade !== null && !source.due;
    relabel(leave, source.kind === "rush" ? "The run" : "Puzzles");
    relabel(next, source.kind === "daily" ? "Train" : isLast ? "Done" : "Next");
    enable(hint, !ending && !puzzle.hint);
    enable(solution, !ending);
    enable(analyse, ending !== null);
    enable(next, grade !== null);
    next.classList.toggle("primary", ending !== null);
  }
}

/**
 * @param {HTMLElement} element A tool.
 * @param {string} label
 */
function relabel(element, label) {
  if (element.lastElementChild) write(element.lastElementChild, label);
}
