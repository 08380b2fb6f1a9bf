// The page that explains ratings, pairing, League Points and seasons.

/** @import { Profile, TierSheet } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
/** @import { Child } from "../ui/dom.js" */
import { fill, html } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { crest } from "./words.js";

const RATINGS = [
  "You have a rating for bullet, one for blitz and one for rapid. Each starts at 1200, rises when you win and falls " +
    "when you lose. The higher your opponent's rating, the more a win gains and the less a loss costs.",
  "For your first 10 games a rating is provisional, and wears a question mark. A win over an equal then gains 40. " +
    "Up to 30 games it gains 20, and after that 12. Once yours is no longer provisional, a newcomer moves it half as much.",
  "Games from a queue are rated, and so is a friend's room if its host says so. They have no hints, undo or " +
    "analysis. A game counts only once both sides have moved, so an opponent who never comes costs you nothing.",
];

const PAIRING = [
  "You meet the nearest rating in your queue, and the range widens while you wait. White goes to whoever has had it " +
    "less. You can wait on any page, and cancel at any time. A page that is closed or cut off is not paired, " +
    "and one that is left alone for 10 minutes leaves the queue.",
  "After 5 seconds you are offered the computer, at about your own rating. That game counts like any other, so you " +
    "can climb alone too.",
];

const POINTS = [
  "Every rated game also earns League Points, or LP, and every 200 of them are a tier. Your LP stand for a rating: " +
    "800 plus your LP. Against an opponent with just that rating, a win gives 25 and a loss takes 25. A stronger one " +
    "gives up to 50 and takes less; a weaker one gives less and takes up to 50.",
  "So you climb fast until your tier matches your play, and from there it takes better chess, not more of it.",
];

const LIMITS = [
  "In Bronze you lose no points.",
  "An opponent rated 400 or more below what your LP stand for gives none.",
  "Within 7 days, 4 games against one person count in full, the next 4 count half, and further ones move only ratings.",
];

export class RulesScreen {
  element = html("div", { class: "sheet narrow arena-rules" });
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    document.title = "How the arena works · Tabiya";
  }

  async open() {
    const profile = await this.#socket.askFor("profile", { type: "profile" });
    const back = html("a", { class: "button", href: "#/arena" }, "To the arena");
    fill(
      this.element,
      html("header", { class: "heading" }, html("h1", {}, "How the arena works"), back),
      topic("Ratings", RATINGS),
      topic("Finding an opponent", PAIRING),
      topic("League Points", POINTS, tierTable(profile), html("ul", {}, ...LIMITS.map((text) => html("li", {}, text)))),
      topic("Seasons", [
        "A season is a calendar month, and ends at midnight UTC. Its standings are then kept for good. With " +
          `${profile.badge_games} games or more you get the badge of your tier, and a title if you are among the first three.`,
        "You begin the next season that you play in with half of your points. Your ratings stay as they are.",
      ]),
      topic("Names", [
        "If your name looks like one that is in the arena already, it gets a number, as in Anna #2. So nobody can " +
          "pass for you. Everyone on this server can see your profile; only you and your opponent can open a game.",
      ]),
    );
  }
}

/**
 * @param {string} title
 * @param {string[]} paragraphs
 * @param {Child[]} more
 */
function topic(title, paragraphs, ...more) {
  const text = paragraphs.map((paragraph) => html("p", {}, paragraph));
  return html("section", { class: "card stack" }, html("h2", {}, title), ...text, ...more);
}

/** @param {Profile} profile */
function tierTable({ tiers, season }) {
  const row = (/** @type {TierSheet} */ { tier, points, par }) =>
    html(
      "tr",
      { "aria-current": tier === season.tier && "true" },
      html("th", { scope: "row" }, html("span", { "aria-hidden": "true" }, crest(tier)), capital(tier)),
      html("td", {}, `${points}`),
      html("td", {}, points ? `${par}` : "any"),
    );
  const heads = ["Tier", "From LP", "Plays like"].map((text) => html("th", { scope: "col" }, text));
  return html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...tiers.map(row)));
}
