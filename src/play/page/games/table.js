// A game on the screen: it joins the board and the panels to the model, and both to the server.

/** @import { Game, Message, Move, Request } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
/** @import { GameModel, OwnMove, Undo } from "./model.js" */
import { newStudy, replaceStudy } from "../analysis/study.js";
import { BoardController } from "../board/controller.js";
import { moveEntry } from "../board/move-entry.js";
import { MoveList } from "../board/move-list.js";
import { narrateMove } from "../board/narrator.js";
import { PipVoice } from "../learn/voice.js";
import { isRefusal } from "../net/socket.js";
import { commentOn, reviewScene } from "../review/comment.js";
import { ReviewPanel } from "../review/panel.js";
import { go } from "../ui/address.js";
import { button, html, icon, write } from "../ui/dom.js";
import { announce, complain } from "../ui/feedback.js";
import { MARKS, clockName, openingName, spoken } from "../ui/words.js";
import { Actions, Aids } from "./controls.js";
import { narrateChange } from "./narrator.js";
import { Notice } from "./notice.js";
import { PlayerBar } from "./player-bar.js";
import { GameReview } from "./review.js";
import { StakesPanel, yieldOf } from "./stakes.js";

const TICK_MS = 50;

export class GameTable {
  #terms = html("small");
  #opening = html("p", { class: "opening" });
  #bars = [new PlayerBar("white"), new PlayerBar("black")];
  #notice = new Notice((request) => this.#ask(request));
  #aids = new Aids((request) => this.#ask(request));
  #entry = moveEntry((text) => this.#playTyped(text));
  #pip = new PipVoice({
    undo: () => this.#undo(),
    playOn: () => this.#ask({ type: "play_on", ply: this.model.tip.ply }),
  });
  #withdrawing = false;
  #socket;
  #closed;
  #board;
  #moves;
  #actions;
  #review;
  #reviewPanel;
  #stakes;

  /**
   * @param {Socket} socket
   * @param {GameModel} model
   * @param {AbortSignal} closed
   */
  constructor(socket, model, closed) {
    const { game, you, white, black } = model.game;
    this.#socket = socket;
    this.#closed = closed;
    this.model = model;
    this.#board = new BoardController(
      model.tree,
      you,
      {
        scene: (node) => (this.#review.isOn ? reviewScene(node) : model.scene(node)),
        play: (move) => this.#play(move),
        stepped: () => this.#review.stepped(),
        render: () => this.render(),
      },
      closed,
    );
    this.#moves = new MoveList(this.#board);
    this.#review = new GameReview(socket, model, this.#board, closed);
    const analyse = button({}, () => this.#analyse(), icon("analysis"), "Analyse this position");
    this.#reviewPanel = new ReviewPanel(this.#board, this.#review.element, analyse);
    this.#actions = new Actions(game, (request) => this.#ask(request), {
      undo: () => this.#undo(),
      review: () => this.startReview(0),
      flip: () => this.#board.flip(),
    });
    this.#stakes = new StakesPanel(model, (request) => this.#ask(request));
    const about = html("header", {}, html("h1", {}, `${white.name} – ${black.name}`), this.#terms, this.#opening);
    const pip = model.game.pip ? this.#pip.parts : [];
    this.parts = [
      ...this.#bars.map(({ element }) => element),
      html("div", { class: "stage" }, this.#board.element, this.#reviewPanel.gauge.element),
      html("div", { class: "panel" }, this.#moves.element, this.#notice.element, ...pip, this.#actions.element),
      html(
        "div",
        { class: "aside" },
        about,
        this.#stakes.element,
        this.#reviewPanel.element,
        this.#aids.element,
        this.#entry,
      ),
    ];
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    closed.addEventListener("abort", () => clearInterval(ticker));
    this.#askForStakes();
  }

  /** Catches up after a break, and sends again what got no answer. */
  async reopen() {
    const { model } = this;
    const opened = this.#socket.ask({ type: "open", game: model.game.game });
    for (const unconfirmed of [model.undo, model.move]) if (unconfirmed) void this.#send(unconfirmed);
    this.#review.rejoin();
    this.#askForStakes();
    await opened;
    model.staleSince = null;
    this.render();
  }

  lost() {
    this.model.staleSince ??= this.#socket.heardAt;
    this.render();
  }

  /** @param {Message} message */
  receive(message) {
    const { model } = this;
    if (message.type === "game") {
      this.#update(message);
    } else if (message.type === "verdict") {
      model.judge(message.ply, message.verdict);
      const [{ mark }, { move }] = [message.verdict, model.tree.at(message.ply).frame];
      if (mark && move && !model.result) announce(`${spoken(move.san)} is ${MARKS[mark].name}.`);
      this.render();
    } else if (message.type === "stakes" && message.game === model.game.game) {
      const before = yieldOf(model);
      model.stakes = message;
      if (!before && yieldOf(model)) announce(`${yieldOf(model)}.`);
      this.render();
    } else if (message.type === "hint" && message.ply === model.tip.ply && model.isMyTurn) {
      model.hint = { node: model.tip, move: message.move };
      model.tree.cursor = model.tip;
      announce(`Hint: ${spoken(message.move.san)}.`);
      this.render();
    }
  }

  /** @param {number} ply Where to begin, unless a friend has begun already. */
  startReview(ply) {
    this.#review.start(ply);
    this.render();
    this.#moves.focus();
  }

  render() {
    const { model } = this;
    const { game, tree, result } = model;
    const reviewing = this.#review.isOn;
    if (this.#closed.aborted) return;
    model.hasNews &&= tree.cursor !== model.tip;
    document.title = `${model.isMyTurn ? "Your move · " : ""}${model.opponent.name} · Tabiya`;
    const terms = [model.isRated && "Rated", !model.isImported && clockName(game.clock), result?.text];
    write(this.#terms, terms.filter(Boolean).join(" · "));
    write(this.#opening, openingName(tree.cursor.opening));
    this.#board.show();
    for (const bar of this.#bars) bar.show(model, this.#board.bottom);
    this.#moves.show(model.hasNews);
    this.#notice.setComment(reviewing ? commentOn(tree.cursor) : []);
    this.#notice.show(model);
    this.#actions.show(model, reviewing);
    const remark = reviewing ? null : model.remark;
    this.#pip.show(remark);
    this.#notice.element.hidden = remark !== null;
    this.#actions.element.hidden = remark?.offers_undo ?? false;
    this.#aids.show(model);
    this.#stakes.show(model, reviewing);
    this.#entry.hidden = result !== null;
    this.#review.show();
    this.#reviewPanel.show(reviewing, game.accuracy);
  }

  /** Takes the game to the analysis board. */
  async #analyse() {
    const { game, tree, result } = this.model;
    const tags = { White: game.white.name, Black: game.black.name, Result: result?.score ?? "*" };
    const study = { ...newStudy(tree.root.frame, Object.entries(tags)), bottom: this.#board.bottom };
    study.tree.setLine(tree.mainLine.slice(1).map(({ frame }) => frame));
    study.tree.cursor = study.tree.at(tree.cursor.ply);
    if (await replaceStudy(study)) go("#/analysis");
  }

  #tick() {
    if (this.model.result) return;
    for (const bar of this.#bars) bar.tick(this.model);
    this.#notice.show(this.model);
  }

  /** @param {Game} game */
  #update(game) {
    const before = this.model.game;
    if (game.rematch !== null && game.rematch !== before.rematch) return go(`#/game/${game.rematch}`);
    this.#change(() => this.model.update(game, this.#socket.clock));
    narrateChange(before, game, this.#withdrawing);
    if (game.result && !before.result) this.#askForStakes();
  }

  #askForStakes() {
    // This fails only with the connection, and `reopen` asks again.
    if (this.model.isRated) this.#socket.ask({ type: "stakes", game: this.model.game.game }).catch(() => {});
  }

  /**
   * Changes the model, tells of the move that this adds or takes back, and shows the outcome.
   * @param {() => void} change
   */
  #change(change) {
    const { model } = this;
    const before = model.tip;
    if (this.#closed.aborted) return;
    change();
    if (model.tip !== before && model.tip.ply < before.ply) {
      announce("The move is taken back.");
      this.#board.cancelPremove();
    } else if (model.tip !== before) {
      narrateMove(model.tip.frame);
      model.hasNews = true;
    }
    this.#review.follow();
    this.render();
    this.#board.playPremove();
  }

  /** @param {Move} move */
  #play(move) {
    this.#change(() => void this.#send(this.model.play(move)));
  }

  #undo() {
    this.#change(() => void this.#send(this.model.takeBack()));
  }

  /**
   * What is not spelt as the server spells it goes to the server to be read.
   * @param {string} text
   */
  async #playTyped(text) {
    const { tip, tree } = this.model;
    const move = this.model.scene(tip).legal?.find(({ san, uci }) => san === text || uci === text);
    tree.cursor = tip;
    if (move) this.#play(move);
    else await this.#socket.ask({ type: "move", ply: tip.ply, move: text });
  }

  /** @param {Undo | OwnMove} unconfirmed It stays on the board through a break, until `reopen` sends it again. */
  async #send(unconfirmed) {
    const { type, ply } = unconfirmed;
    try {
      await this.#socket.ask(type === "undo" ? { type, ply } : { type, ply, move: unconfirmed.move.uci });
    } catch (error) {
      if (isRefusal(error, "offline")) return;
      if (unconfirmed === this.model.undo || unconfirmed === this.model.move) complain(error);
    }
    this.#change(() => this.model.settle(unconfirmed));
  }

  /** @param {Request} request */
  async #ask(request) {
    const withdraws = "agree" in request && !request.agree;
    this.#withdrawing ||= withdraws;
    await this.#socket.ask(request).catch(complain);
    if (withdraws) this.#withdrawing = false;
  }
}
