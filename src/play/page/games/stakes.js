// What a rated game has at stake, and once it is over, what it did to the player's rating and League Points.

/** @import { Cut, Request } from "../../messages.js" */
/** @import { GameModel } from "./model.js" */
import { QUEUES } from "../ui/choices.js";
import { button, fill, html } from "../ui/dom.js";
import { capital, clockName, ratingText, signed } from "../ui/words.js";

/** @type {Record<Cut, string>} */
const CUTS = {
  met_often: "Half points: you two have played often this week.",
  met_too_often: "No points: you two have played too often this week.",
  weak_opponent: "No points: this opponent is far below your tier.",
  bronze: "Nobody loses points in Bronze.",
};

/**
 * The changes in a few words, once the game has counted.
 * @param {GameModel} model
 */
export function yieldOf({ stakes, game }) {
  const change = stakes?.[game.you].change ?? null;
  return stakes?.league && change !== null ? `Rating ${signed(change)} · ${signed(stakes.league.change)} LP` : null;
}

export class StakesPanel {
  #facts = html("div");
  #again;

  /**
   * @param {GameModel} model
   * @param {(request: Request) => Promise<unknown>} ask
   */
  constructor({ game: { clock } }, ask) {
    const name = clockName(clock);
    const join = () => clock && ask({ type: "join_queue", clock });
    this.#again = name in QUEUES && button({ class: "button primary" }, join, `Find another ${name} game`);
    this.element = html("div", { class: "stakes", hidden: true }, this.#facts, this.#again);
  }

  /**
   * @param {GameModel} model
   * @param {boolean} reviewing
   */
  show({ stakes, game, result }, reviewing) {
    this.element.hidden = !stakes || !result || reviewing;
    if (!stakes?.league) return;
    const [own, { points, change, tier, tier_before, cut }] = [stakes[game.you], stakes.league];
    const moved = tier !== tier_before && `You ${change > 0 ? "rise" : "fall"} to ${capital(tier)}.`;
    fill(
      this.#facts,
      line(`${capital(stakes.category)} rating`, ratingText(own), own.change ?? 0),
      line(capital(tier), `${points} LP`, change),
      moved && html("strong", {}, moved),
      cut && html("small", {}, CUTS[cut]),
    );
  }
}

/**
 * @param {string} label
 * @param {string} value
 * @param {number} change
 */
function line(label, value, change) {
  return html("p", {}, html("span", {}, label), " ", html("b", {}, value), " ", changeMark(change));
}

/** @param {number} change */
export function changeMark(change) {
  return html("span", { class: `change ${change > 0 ? "up" : change < 0 ? "down" : ""}` }, signed(change));
}
