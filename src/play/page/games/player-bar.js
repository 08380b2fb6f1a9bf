// One player's name, score, captured pieces and clock.

/** @import { Color, Role } from "../../messages.js" */
/** @import { MoveNode } from "../board/tree.js" */
/** @import { GameModel } from "./model.js" */
import { fill, html, set, write } from "../ui/dom.js";
import { playSound } from "../ui/sound.js";
import { capital, clockFace, nameParts, opposite, ratingText } from "../ui/words.js";
import { changeMark } from "./stakes.js";
import { pointsOf } from "./wording.js";

/** @type {Role[]} */
const BY_VALUE = ["queen", "rook", "bishop", "knight", "pawn"];
/** Time is low at a tenth of the base time, within these bounds. */
const LOW_TIME_MS = { least: 10_000, most: 30_000 };

export class PlayerBar {
  #presence = html("span", { class: "presence" });
  #name = html("bdi");
  #number = html("span", { class: "namesake" });
  #rating = html("span", { class: "rated" });
  #away = html("span", { class: "chip away" }, "Away");
  #points = html("span", { class: "chip points", role: "img" });
  #captured = html("div", { class: "captured", role: "img" });
  #clock = html("div", { class: "clock", role: "timer" });
  #color;
  #warned = false;

  /** @param {Color} color */
  constructor(color) {
    this.#color = color;
    set(this.#clock, { "aria-label": `${capital(color)}'s clock` });
    const name = html("div", { class: "name" }, this.#presence, this.#name, this.#number, this.#points, this.#away);
    const below = html("div", { class: "holdings" }, this.#rating, this.#captured);
    this.element = html("div", { class: "player" }, html("div", {}, name, below), this.#clock);
  }

  /**
   * @param {GameModel} model
   * @param {Color} bottom
   */
  show(model, bottom) {
    const { game } = model;
    const { name, online } = game[this.#color];
    const isMine = this.#color === game.you;
    set(this.element, { "data-edge": this.#color === bottom ? "bottom" : "top" });
    const [chosen, number] = model.isRated ? nameParts(name) : [name, ""];
    const rated = model.stakes?.[this.#color];
    write(this.#name, model.isPractice && isMine ? "You" : chosen);
    const change = rated && rated.change !== null && changeMark(rated.change);
    write(this.#number, number);
    fill(this.#rating, rated && html("span", {}, ratingText(rated)), change);
    this.#presence.classList.toggle("online", isMine ? model.staleSince === null : online);
    this.#presence.hidden = model.isImported;
    this.#away.hidden = online || isMine || model.isImported;
    const points = pointsOf(game.series?.[this.#color] ?? 0);
    write(set(this.#points, { hidden: !game.series, "aria-label": `${points} in this match` }), points);
    this.#showCaptured(model.tree.cursor);
    this.tick(model);
  }

  /** @param {GameModel} model */
  tick(model) {
    const ms = model.timeLeft(this.#color);
    this.#clock.hidden = ms === null;
    if (ms === null) return;
    const tenth = (model.game.clock?.base ?? 0) * 100;
    const isLow = ms < Math.min(Math.max(tenth, LOW_TIME_MS.least), LOW_TIME_MS.most);
    const isRunning = model.running === this.#color;
    write(this.#clock, clockFace(ms));
    this.#clock.classList.toggle("running", isRunning);
    this.#clock.classList.toggle("low", isLow);
    // An increment may lift the clock over the line at every move, so it warns again only from well above.
    if (ms > LOW_TIME_MS.most * 1.5) this.#warned = false;
    if (this.#warned || !isLow || !isRunning || this.#color !== model.game.you) return;
    this.#warned = true;
    playSound("lowTime");
  }

  /** @param {MoveNode} node */
  #showCaptured({ path, frame }) {
    const taken = path.map(({ frame: { move } }) => move?.color === this.#color && move.captured);
    const groups = BY_VALUE.map((role) => taken.filter((captured) => captured === role)).filter(({ length }) => length);
    const lead = this.#color === "white" ? frame.material : -frame.material;
    const figure = (/** @type {unknown} */ role) => html("span", { class: `piece ${opposite(this.#color)} ${role}` });
    const words = groups.map((group) => `${group.length} ${group[0]}${group.length > 1 ? "s" : ""}`).join(", ");
    set(this.#captured, { "aria-label": `Captured ${words || "nothing"}${lead > 0 ? `; ${lead} ahead` : ""}` });
    fill(this.#captured, ...groups.map((group) => html("span", {}, ...group.map(figure))), lead > 0 && `+${lead}`);
  }
}
