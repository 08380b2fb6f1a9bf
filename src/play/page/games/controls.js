// What a player can do besides moving: the row of buttons, and the switches for help against the computer.

/** @import { Request } from "../../messages.js" */
/** @import { GameModel } from "./model.js" */
import { go } from "../ui/address.js";
import { enable, html, icon, pauseTaps, toggle, tool, write } from "../ui/dom.js";
import { confirmed } from "../ui/feedback.js";
import { remember } from "../ui/preferences.js";

/** @typedef {(request: Request) => Promise<unknown>} Ask */

/**
 * @param {HTMLElement} element
 * @param {string} label
 */
const relabel = (element, label) => write(element.lastElementChild ?? element, label);

export class Actions {
  #tools;
  #links;
  #question = new AbortController();
  /** @type {boolean | null} */
  #wasOver = null;
  #canAbort = false;

  /**
   * @param {number} game
   * @param {Ask} ask
   * @param {Record<"undo" | "review" | "flip", () => void>} actions
   */
  constructor(game, ask, { undo, review, flip }) {
    this.#tools = {
      review: tool("review", "Review", review),
      retry: tool("hint", "Retry", () => go(`#/game/${game}/retry`)),
      rematch: tool("rematch", "Rematch", () => ask({ type: "rematch", agree: true })),
      hint: tool("hint", "Hint", () => ask({ type: "hint" })),
      undo: tool("undo", "Undo", undo),
      draw: tool("draw", "Offer a draw", () => ask({ type: "draw", agree: true })),
      resign: tool("resign", "Resign", () => (this.#canAbort ? ask({ type: "abort" }) : this.#resign(ask))),
    };
    for (const element of [this.#tools.review, this.#tools.retry]) element.classList.add("primary");
    this.#tools.retry.hidden = true;
    const file = { class: "tool", href: `games/${game}/pgn`, download: true, "aria-label": "Download PGN" };
    this.#links = [
      html("a", { class: "tool", href: "#/" }, icon("plus"), "New"),
      html("a", file, icon("download"), "PGN"),
    ];
    const all = [...Object.values(this.#tools), ...this.#links, tool("flip", "Flip", flip)];
    this.element = html("div", { class: "tools" }, ...all);
  }

  /** @param {Ask} ask */
  async #resign(ask) {
    this.#question = new AbortController();
    const wording = { question: "Resign this game?", yes: "Resign", no: "Keep playing" };
    if (await confirmed({ ...wording, signal: this.#question.signal })) await ask({ type: "resign" });
  }

  /**
   * @param {GameModel} model
   * @param {boolean} reviewing
   */
  show({ game, result, isPractice, isRated, hasCompany, isImported, isMyTurn, canUndo, tip, errors }, reviewing) {
    const { review, retry, rematch, hint, undo, draw, resign } = this.#tools;
    const isOver = result !== null;
    if (isOver) this.#question.abort();
    if (this.#wasOver === !isOver || reviewing === retry.hidden) pauseTaps(this.element);
    this.#wasOver = isOver;
    this.#canAbort = game.can_abort && tip.ply < 2;
    for (const element of this.#links) element.hidden = !isOver;
    this.#links[0]?.setAttribute("href", isRated ? "#/arena" : "#/");
    review.hidden = !isOver || reviewing;
    retry.hidden = !reviewing;
    rematch.hidden = !isOver || isImported;
    hint.hidden = isOver || !isPractice;
    undo.hidden = isOver ? !canUndo : !isPractice;
    draw.hidden = isOver || !hasCompany;
    resign.hidden = isOver;
    enable(review, tip.ply > 0);
    enable(retry, game.accuracy !== null && errors.length > 0);
    enable(rematch, game.offer !== game.you);
    enable(hint, isMyTurn);
    enable(undo, canUndo);
    enable(draw, game.offer === null);
    relabel(rematch, game.rematch === null ? "Rematch" : "Next game");
    relabel(resign, this.#canAbort ? "Abort" : "Resign");
  }
}

export class Aids {
  #assist;
  #reactions;
  /** Changes on their way, which an older message must not undo. */
  #unanswered = 0;

  /** @param {Ask} ask */
  constructor(ask) {
    const change = async () => {
      const aids = { assist: this.#assist.input.checked, reactions: this.#reactions.input.checked };
      remember(aids);
      this.#unanswered++;
      await ask({ type: "aids", ...aids });
      this.#unanswered--;
    };
    this.#assist = toggle("Assist", "Rings your pieces that the computer could win.", change);
    this.#reactions = toggle("Reactions", "Marks your moves as you play, from !! to ??", change);
    this.element = html("div", { class: "aids" }, this.#assist.element, this.#reactions.element);
  }

  /** @param {GameModel} model */
  show({ game, result, isPractice }) {
    this.element.hidden = result !== null || !isPractice;
    if (!this.#unanswered) [this.#assist.input.checked, this.#reactions.input.checked] = [game.assist, game.reactions];
  }
}
