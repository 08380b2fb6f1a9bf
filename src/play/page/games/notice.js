// The line under the moves that says how the game stands. Offers are answered here: it keeps its size, and holds no
// other button, so nothing moves and a tap meant for something else cannot accept one.

/** @import { Request } from "../../messages.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GameModel } from "./model.js" */
import { button, fill, html, pauseTaps, set, write } from "../ui/dom.js";
import { MARKS, capital, countdown, openingName } from "../ui/words.js";
import { yieldOf } from "./stakes.js";
import { endingOf, outcomeOf, scoreOf } from "./wording.js";

/** @typedef {{ label: string, request: Request, primary?: boolean }} Answer */
/** @typedef {{ who?: string, headline: string, detail?: string, tone?: string, answers?: Answer[] }} Wording */

export class Notice {
  /** A name that begins the headline. It is cut short before the words after it are. */
  #who = html("bdi");
  #headline = html("span");
  #detail = html("small");
  #text = html("p", {}, html("strong", {}, this.#who, this.#headline), this.#detail);
  #answers = html("div", { class: "answers" });
  #comment = html("div", { class: "comment" });
  element = html("div", { class: "notice" }, this.#text, this.#comment, this.#answers);
  #shownAnswers = "";
  #ask;

  /** @param {(request: Request) => Promise<unknown>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {Child[]} comment A word on the move under review, which stands here unless there is an offer. */
  setComment(comment) {
    fill(this.#comment, ...comment);
  }

  /** @param {GameModel} model */
  show(model) {
    const { who = "", headline, detail = "", tone = "", answers = [] } = wordingOf(model);
    write(this.#who, who);
    write(this.#headline, who ? ` ${headline}` : headline);
    write(this.#detail, detail);
    this.#text.hidden = this.#comment.hasChildNodes() && answers.length === 0;
    this.#comment.hidden = !this.#text.hidden;
    set(this.element, { "data-tone": !this.#text.hidden && tone });
    if (JSON.stringify(answers) === this.#shownAnswers) return;
    this.#shownAnswers = JSON.stringify(answers);
    const answer = (/** @type {Answer} */ { label, request, primary }) =>
      button({ class: primary ? "button primary" : "button" }, () => this.#ask(request), label);
    pauseTaps(fill(this.#answers, ...answers.map(answer)));
  }
}

/**
 * @param {GameModel} model
 * @returns {Wording}
 */
function wordingOf(model) {
  const { game, result, opponent } = model;
  if (game.trouble) return { headline: "The game is held up", detail: game.trouble, tone: "alarm" };
  if (result && model.isImported) return { headline: result.text, detail: "An imported game", tone: "draw" };
  if (result) {
    const outcome = outcomeOf(result, game.you);
    const who = outcome === "lost" ? opponent.name : outcome === "won" ? "You" : "";
    const counted = `${endingOf(result)} · ${yieldOf(model) ?? scoreOf(result)}`;
    const ending = outcome === "aborted" ? "The game does not count" : counted;
    return offer(model, "rematch") ?? { who, headline: who ? "won" : capital(outcome), detail: ending, tone: outcome };
  }
  if (model.staleSince !== null) return { headline: "Reconnecting…", detail: whileOffline(model), tone: "alarm" };
  const turn = model.isMyTurn
    ? { headline: "Your move", tone: "yours" }
    : { headline: model.hasCompany ? `Waiting for ${opponent.name}` : "The computer is thinking…" };
  return claim(model) ?? offer(model, "draw") ?? { ...turn, detail: aside(model) };
}

/** @param {GameModel} model */
function whileOffline({ move, game, isPractice }) {
  if (move) return `${move.move.san} will be sent again.`;
  return !game.clocks_ms?.running ? "" : isPractice ? "The clocks wait for you." : "The clocks run on.";
}

/**
 * @param {GameModel} model
 * @param {"draw" | "rematch"} type
 * @returns {Wording | null}
 */
function offer({ game, opponent }, type) {
  if (game.offer === null) return null;
  if (game.offer === game.you) {
    const answers = [{ label: "Withdraw", request: { type, agree: false } }];
    return { headline: `${capital(type)} offered`, detail: `Waiting for ${opponent.name}`, answers };
  }
  const answers = [
    { label: "Accept", request: { type, agree: true }, primary: true },
    { label: "Decline", request: { type, agree: false } },
  ];
  return { headline: `${capital(type)}?`, detail: `${opponent.name} offers a ${type}.`, tone: "offer", answers };
}

/**
 * @param {GameModel} model
 * @returns {Wording | null}
 */
function claim(model) {
  if (model.game.claim_at === null) return null;
  const wait = model.until(model.game.claim_at);
  const away = { who: model.opponent.name, headline: "has left", tone: "offer" };
  if (wait > 0) return { ...away, detail: `You can claim the game in ${countdown(wait)}.` };
  /** @type {Answer[]} */
  const answers = [
    { label: "Win", request: { type: "claim", win: true }, primary: true },
    { label: "Draw", request: { type: "claim", win: false } },
  ];
  return { ...away, detail: "Wait, or claim a result.", answers };
}

/**
 * The most pressing thing to say beside whose move it is.
 * @param {GameModel} model
 */
function aside(model) {
  const { game, hint, reaction, tip } = model;
  if (model.hasNews) return `New move: ${tip.frame.move?.san}. You are looking at an earlier one.`;
  if (model.tree.cursor !== tip) return "You are looking at an earlier move.";
  if (hint?.node === tip) return `Hint: ${hint.move.san}`;
  if (game.abort_at !== null) return `${countdown(model.until(game.abort_at))} for the first move, or it is aborted.`;
  if (reaction) return `Your ${reaction.move.san}${MARKS[reaction.mark].sign} was ${MARKS[reaction.mark].name}.`;
  if (game.paused === "first_moves" && game.clock) return "The clocks start when both have moved.";
  return openingName(tip.opening);
}
