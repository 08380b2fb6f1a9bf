// What a player can do besides moving: during a game, and after it.

/** @import { Request } from "../protocol.js" */
/** @import { Model } from "./model.js" */
import { button, enable, html, icon, toggle, write } from "../dom.js";
import { confirmed } from "../feedback.js";
import { remember } from "../preferences.js";
import { opposite } from "../words.js";

/** @typedef {(request: Request) => void} Ask */

export class PlayControls {
  #hint;
  #undo;
  #draw;
  #assist;
  #reactions;
  #aids;
  #status = html("p", { class: "status" });

  /**
   * @param {Ask} ask
   * @param {HTMLElement} entry
   */
  constructor(ask, entry) {
    const resign = async () => {
      if (await confirmed("Resign this game?", "Resign", "Keep playing")) ask({ type: "resign" });
    };
    const changeAids = () => {
      const aids = { assist: this.#assist.input.checked, reactions: this.#reactions.input.checked };
      remember(aids);
      ask({ type: "aids", ...aids });
    };
    this.#hint = button({}, () => ask({ type: "hint" }), icon("hint"), "Hint");
    this.#undo = button({}, () => ask({ type: "undo" }), icon("undo"), "Undo");
    this.#draw = button({}, () => ask({ type: "draw", agree: true }), icon("draw"), "Offer a draw");
    this.#assist = toggle("Assist", "Highlight your pieces that can be won", changeAids);
    this.#reactions = toggle("Reactions", "Mark your moves as you play", changeAids);
    this.#aids = html("div", { class: "aids" }, this.#assist.element, this.#reactions.element);
    const actions = [this.#hint, this.#undo, this.#draw, button({}, resign, icon("resign"), "Resign")];
    const row = html("div", { class: "row" }, ...actions);
    this.element = html("div", { class: "controls" }, this.#status, row, this.#aids, entry);
  }

  /** @param {Model} model */
  show({ game, isMyTurn }) {
    const betweenPeople = game.level === null;
    this.element.hidden = game.result !== null;
    this.#hint.hidden = this.#undo.hidden = this.#aids.hidden = betweenPeople;
    this.#draw.hidden = !betweenPeople;
    enable(this.#hint, isMyTurn);
    enable(this.#undo, game.can_undo);
    enable(this.#draw, game.offer === null);
    this.#assist.input.checked = game.assist;
    this.#reactions.input.checked = game.reactions;
    const waiting = betweenPeople ? `Waiting for ${game[opposite(game.you)].name}` : "The computer is thinking…";
    write(this.#status, isMyTurn ? "Your move" : waiting);
    this.#status.classList.toggle("yours", isMyTurn);
  }
}

export class EndControls {
  #score = html("strong");
  #text = html("span");
  #review;
  #rematch;
  #rematchLabel = html("span");

  /**
   * @param {Ask} ask
   * @param {number} game
   * @param {() => void} review
   */
  constructor(ask, game, review) {
    this.#review = button({ class: "button primary large" }, review, icon("review"), "Review the game");
    this.#rematch = button({}, () => ask({ type: "rematch", agree: true }), icon("rematch"), this.#rematchLabel);
    const home = html("a", { class: "button", href: "#/" }, icon("plus"), "New");
    const file = { class: "button", href: `games/${game}/pgn`, download: true, "aria-label": "Download PGN" };
    const row = html("div", { class: "row" }, this.#rematch, home, html("a", file, icon("download"), "PGN"));
    const result = html("p", { class: "result" }, this.#score, this.#text);
    this.element = html("div", { class: "controls ended" }, result, this.#review, row);
  }

  /** @param {Model} model */
  show({ game, reviewing, plies }) {
    this.element.hidden = game.result === null;
    this.#review.hidden = reviewing || plies === 0;
    enable(this.#rematch, game.offer !== game.you);
    write(this.#rematchLabel, game.rematch === null ? "Rematch" : "Next game");
    write(this.#score, game.result?.score.replaceAll("1/2", "½").replace("-", "–") ?? "");
    write(this.#text, game.result?.text ?? "");
  }
}

/** An open offer of a draw or a rematch, from either side. */
export class OfferBanner {
  #text = html("p");
  #answers;
  #type = "draw";

  /** @param {Ask} ask */
  constructor(ask) {
    const accept = button({ class: "button primary" }, () => ask({ type: this.#type, agree: true }), "Accept");
    const decline = button({}, () => ask({ type: this.#type, agree: false }), "Decline");
    this.#answers = html("div", { class: "row" }, accept, decline);
    this.element = html("div", { class: "offer" }, this.#text, this.#answers);
  }

  /** @param {Model} model */
  show({ game }) {
    this.#type = game.result ? "rematch" : "draw";
    this.element.hidden = game.offer === null;
    this.#answers.hidden = game.offer === game.you;
    const who = game.offer === game.you ? "You offered" : `${game[opposite(game.you)].name} offers`;
    write(this.#text, `${who} a ${this.#type}.`);
  }
}
