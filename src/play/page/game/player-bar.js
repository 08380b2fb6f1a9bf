// One player's name, captured pieces and clock.

/** @import { Color, Role } from "../protocol.js" */
/** @import { Model } from "./model.js" */
import { fill, html, set, write } from "../dom.js";
import { capital, clockFace, opposite } from "../words.js";

/** @type {Role[]} */
const BY_VALUE = ["queen", "rook", "bishop", "knight", "pawn"];
const LOW_TIME_MS = 10_000;

export class PlayerBar {
  #presence = html("span", { class: "presence", role: "img" });
  #name = html("bdi");
  #captured = html("div", { class: "captured", role: "img" });
  #clock = html("div", { class: "clock", role: "timer" });
  /** @type {Color} */
  #color = "white";

  /** @param {"top" | "bottom"} edge */
  constructor(edge) {
    const name = html("div", { class: "name" }, this.#presence, this.#name);
    this.element = html("div", { class: `player ${edge}` }, html("div", {}, name, this.#captured), this.#clock);
  }

  /**
   * @param {Model} model
   * @param {Color} color
   */
  show(model, color) {
    this.#color = color;
    const { name, online } = model.game[color];
    write(this.#name, model.game.level !== null && color === model.game.you ? "You" : name);
    set(this.#presence, { "aria-label": online ? "Here" : "Away", title: online ? null : "Away" });
    this.#presence.classList.toggle("online", online);
    set(this.#clock, { "aria-label": `${capital(color)}'s clock` });
    this.#showCaptured(model);
    this.tick(model);
  }

  /** @param {Model} model */
  tick(model) {
    const ms = model.timeLeft(this.#color);
    this.#clock.hidden = ms === null;
    if (ms === null) return;
    write(this.#clock, clockFace(ms));
    this.#clock.classList.toggle("running", model.game.clocks_ms?.running === this.#color);
    this.#clock.classList.toggle("low", ms < LOW_TIME_MS);
  }

  /** @param {Model} model */
  #showCaptured({ frames, cursor, frame }) {
    const taken = frames.slice(0, cursor + 1).map(({ move }) => move?.color === this.#color && move.captured);
    const groups = BY_VALUE.map((role) => taken.filter((captured) => captured === role)).filter(({ length }) => length);
    const lead = this.#color === "white" ? frame.material : -frame.material;
    const figure = (/** @type {unknown} */ role) => html("span", { class: `piece ${opposite(this.#color)} ${role}` });
    const words = groups.map((group) => `${group.length} ${group[0]}${group.length > 1 ? "s" : ""}`).join(", ");
    set(this.#captured, { "aria-label": `Captured ${words || "nothing"}${lead > 0 ? `; ${lead} ahead` : ""}` });
    fill(this.#captured, ...groups.map((group) => html("span", {}, ...group.map(figure))), lead > 0 && `+${lead}`);
  }
}
