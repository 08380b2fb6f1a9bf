// How the arena names and shows its things.

/** @import { Season, Tier } from "../../messages.js" */
import { html, person } from "../ui/dom.js";
import { capital, nameParts } from "../ui/words.js";

const MONTH = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

/** @type {Record<Tier, string>} */
const FIGURES = {
  bronze: "white pawn",
  silver: "white knight",
  gold: "white bishop",
  platinum: "white rook",
  diamond: "white queen",
  master: "white king",
  grandmaster: "black king",
};

/** @param {Season} season */
export const seasonName = (season) => MONTH.format(Date.UTC(Math.floor(season / 100), (season % 100) - 1));

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {Tier} tier */
export function crest(tier) {
  const figure = html("span", { class: `piece ${FIGURES[tier]}` });
  return html("span", { class: `crest ${tier}`, role: "img", "aria-label": capital(tier) }, figure);
}

/**
 * A public name. If it must be cut short, its number stays.
 * @param {string} name
 */
export function publicName(name) {
  const [chosen, number] = nameParts(name);
  return html("span", { class: "public-name" }, person(chosen), number && html("span", {}, ` ${number}`));
}
