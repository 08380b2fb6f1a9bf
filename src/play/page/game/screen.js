// A game: it joins the board and the panels to the model, and both to the server.

/** @import { Game, Message, Move, Path, Request, Verdict } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */
import { Board } from "../board/board.js";
import { choosePromotion } from "../board/promotion.js";
import { html, write } from "../dom.js";
import { announce, complain } from "../feedback.js";
import { MARKS, opposite, spoken } from "../words.js";
import { EndControls, OfferBanner, PlayControls } from "./controls.js";
import { Model } from "./model.js";
import { moveEntry } from "./move-entry.js";
import { MoveList } from "./move-list.js";
import { narrateChange, narrateMove } from "./narrator.js";
import { PlayerBar } from "./player-bar.js";
import { ReviewPanel } from "./review.js";

const TICK_MS = 50;
/** A held arrow key steps faster than the server lets messages come. */
const SHARE_STEP_MS = 80;

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -Infinity,
  ArrowDown: Infinity,
  Home: -Infinity,
  End: Infinity,
};

export class GameScreen {
  #socket;
  #id;
  /** @type {Model | null} */
  #model = null;
  #closing = new AbortController();
  #promoting = new AbortController();
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  #shareTimer = 0;

  #title = html("h1", { class: "unseen" });
  #board = new Board({ move: (path) => void this.#moveAlong(path), cancel: () => this.#change({ premove: null }) });
  #top = new PlayerBar("top");
  #bottom = new PlayerBar("bottom");
  #moves = new MoveList({ goTo: (ply) => this.#step(ply), flip: () => this.#flip() });
  #review = new ReviewPanel({ goTo: (ply) => this.#step(ply), follow: () => this.#followFriend() });
  #panels;

  /**
   * @param {Socket} socket
   * @param {number} id
   */
  constructor(socket, id) {
    this.#socket = socket;
    this.#id = id;
    const ask = (/** @type {Request} */ request) => void socket.ask(request).catch(complain);
    const entry = moveEntry((move) => socket.ask({ type: "move", ply: this.#model?.plies, move }));
    const ending = new EndControls(ask, id, () => this.#startReview());
    this.#panels = [this.#review, new OfferBanner(ask), new PlayControls(ask, entry), ending];
    const panels = this.#panels.map(({ element }) => element);
    this.element = html(
      "div",
      { class: "game", hidden: true },
      this.#title,
      this.#top.element,
      html("div", { class: "stage" }, this.#board.element, this.#review.gauge),
      this.#bottom.element,
      html("div", { class: "panel" }, this.#moves.steps, this.#moves.element, ...panels),
    );
    addEventListener("keydown", (event) => this.#key(event), { signal: this.#closing.signal });
  }

  async open() {
    await this.#socket.ask({ type: "open", game: this.#id });
    if (this.#model?.reviewing) await this.#socket.ask({ type: "review", ply: this.#model.cursor });
  }

  close() {
    this.#closing.abort();
    clearInterval(this.#ticker);
    clearTimeout(this.#shareTimer);
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "game" && message.game === this.#id) this.#update(message);
    if (message.type === "verdict") this.#judged(message.ply, message.verdict);
    if (message.type === "hint" && message.ply === this.#model?.plies) {
      this.#change({ hint: message.move, cursor: message.ply });
      announce(`Hint: ${spoken(message.move.san)}.`);
    }
  }

  /** @param {Game} game */
  #update(game) {
    const model = this.#model;
    if (!model) {
      if (game.first === 0) this.#model = new Model(game);
      return this.#render();
    }
    const { game: before, plies } = model;
    if (game.rematch !== null && game.rematch !== before.rematch) return location.assign(`#/game/${game.rematch}`);
    const moved = model.update(game);
    if (moved || game.result) this.#promoting.abort();
    if (model.plies < plies) {
      model.premove = null;
      announce("The move is taken back.");
    } else if (moved) {
      narrateMove(model.frame);
    }
    narrateChange(before, game, moved);
    if (game.friend_at !== before.friend_at) this.#followFriend();
    this.#render();
    this.#playPremove(model);
  }

  /**
   * @param {number} ply
   * @param {Verdict} verdict
   */
  #judged(ply, verdict) {
    const frame = this.#model?.frames[ply];
    if (!frame?.move) return;
    frame.verdict = verdict;
    if (verdict.mark && !this.#model?.game.result)
      announce(`${spoken(frame.move.san)} is ${MARKS[verdict.mark].name}.`);
    this.#render();
  }

  /** @param {Partial<Pick<Model, "cursor" | "pending" | "premove" | "hint" | "flipped" | "reviewing">>} changes */
  #change(changes) {
    if (this.#model) Object.assign(this.#model, changes);
    this.#render();
  }

  #render() {
    const model = this.#model;
    if (!model) return;
    const { game } = model;
    this.element.hidden = false;
    this.element.classList.toggle("reviewing", model.reviewing);
    write(this.#title, `${game.white.name} against ${game.black.name}`);
    document.title = `${model.isMyTurn ? "Your move · " : ""}${game[opposite(game.you)].name} · Tabiya`;
    this.#board.show(model.boardView());
    this.#top.show(model, opposite(model.bottom));
    this.#bottom.show(model, model.bottom);
    for (const part of [...this.#panels, this.#moves]) part.show(model);
  }

  #tick() {
    const model = this.#model;
    if (model?.game.clocks_ms?.running) for (const bar of [this.#top, this.#bottom]) bar.tick(model);
  }

  /** @param {Path} path */
  async #moveAlong(path) {
    const model = this.#model;
    if (!model?.isMyTurn) return this.#change({ premove: path });
    const moves = model.movesAlong(path);
    if (!moves[0]?.promotion) return this.#play(moves[0]);
    this.#promoting = new AbortController();
    const options = { square: path.to, color: model.game.you, bottom: model.bottom, signal: this.#promoting.signal };
    const role = await choosePromotion(this.#board.element, options);
    this.#play(moves.find(({ promotion }) => promotion === role));
  }

  /**
   * A premove that has become illegal is dropped; one that promotes takes a queen.
   * @param {Model} model
   */
  #playPremove(model) {
    if (!model.premove || !model.isMyTurn) return;
    const moves = model.movesAlong(model.premove);
    model.premove = null;
    this.#play(moves.find(({ promotion = "queen" }) => promotion === "queen"));
  }

  /** @param {Move | undefined} move */
  #play(move) {
    this.#change({ pending: move ?? null });
    if (!move) return;
    this.#socket.ask({ type: "move", ply: this.#model?.plies, move: move.uci }).catch((error) => {
      this.#change({ pending: null });
      complain(error);
    });
  }

  #flip() {
    this.#promoting.abort();
    this.#change({ flipped: !this.#model?.flipped });
  }

  #startReview() {
    const cursor = this.#model?.game.friend_at ?? 0;
    this.#change({ reviewing: true, cursor });
    this.#moves.steps.querySelector("button")?.focus({ preventScroll: true });
    this.#socket.ask({ type: "review", ply: cursor }).catch(complain);
  }

  #followFriend() {
    const ply = this.#model?.game.friend_at ?? null;
    // While this player's own step is on its way, the two would only chase each other.
    if (ply !== null && this.#model?.reviewing && this.#review.together && !this.#shareTimer) this.#goTo(ply);
  }

  /** @param {number} ply */
  #goTo(ply) {
    const model = this.#model;
    const cursor = Math.max(0, Math.min(ply, model?.plies ?? 0));
    if (!model || cursor === model.cursor) return;
    this.#promoting.abort();
    this.#change({ cursor });
    narrateMove(model.frame);
  }

  /**
   * Goes to a ply at the player's own wish, and takes a friend along.
   * @param {number} ply
   */
  #step(ply) {
    this.#goTo(ply);
    const model = this.#model;
    if (!model?.reviewing || model.game.level !== null || !this.#review.together) return;
    this.#shareTimer ||= window.setTimeout(() => {
      this.#shareTimer = 0;
      this.#socket.ask({ type: "review", ply: model.cursor }).catch(complain);
    }, SHARE_STEP_MS);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { target, key } = event;
    const isForOthers = target instanceof Element && target.closest("input:not([type=checkbox]), dialog, .promotion");
    if (!this.#model || isForOthers || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = KEY_STEPS[key];
    if (step) this.#step(this.#model.cursor + step);
    else if (key === "f") this.#flip();
    else if (key === "Escape") this.#change({ premove: null });
    else return;
    event.preventDefault();
  }
}
