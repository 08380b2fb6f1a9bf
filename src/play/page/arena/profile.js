// A player's profile: their ratings, their seasons and their latest rated games.

/** @import { Message, Profile, RatedSummary, RatingSheet, SeasonSheet } from "../../messages.js" */
/** @import { Session } from "../net/session.js" */
import { listSection } from "../games/lists.js";
import { endingOf, outcomeOf } from "../games/wording.js";
import { fill, html } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { capital, clockName, counted, ratingText, signed } from "../ui/words.js";
import { ratingGraph } from "./graph.js";
import { seasonCard } from "./season.js";
import { crest, grouped, publicName, seasonName } from "./words.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const PODIUM = ["Champion", "Second", "Third"];

export class ProfileScreen {
  element = html("div", { class: "sheet profile" });
  #session;
  #player;

  /**
   * @param {Session} session
   * @param {number | null} player Null is the player's own.
   */
  constructor(session, player) {
    this.#session = session;
    this.#player = player;
  }

  async open() {
    const profile = await this.#session.socket.askFor("profile", { type: "profile", player: this.#player });
    const { name, is_you, ratings, games, past_seasons } = profile;
    if (this.element.isConnected) document.title = `${name ?? "Your profile"} · Tabiya`;
    fill(
      this.element,
      html(
        "header",
        { class: "heading" },
        html("h1", {}, name === null ? "Your profile" : publicName(name)),
        html("a", { class: "button", href: "#/arena" }, "To the arena"),
      ),
      this.#namesakeNote(profile),
      html("div", { class: "rating-cards" }, ...ratings.map(ratingCard)),
      seasonCard(profile),
      listSection("Recent games", html("ul", { class: "rows" }, ...games.map((game) => gameRow(game, is_you)))),
      listSection("Past seasons", html("ul", { class: "rows" }, ...past_seasons.map(seasonRow))),
    );
  }

  /** @param {Message} message */
  receive({ type }) {
    if (type === "game_ended" || type === "player") this.open().catch(complain);
  }

  /** @param {Profile} profile */
  #namesakeNote({ name, is_you }) {
    if (!is_you || name === null || name === this.#session.name) return null;
    const change = html("a", { class: "link", href: "#/player" }, "choose another name");
    return html(
      "p",
      { class: "advice" },
      "Another name here looks like yours, so yours has a number. To drop it, ",
      change,
      ".",
    );
  }
}

/** @param {RatingSheet} sheet */
function ratingCard(sheet) {
  const { category, provisional, wins, draws, losses, place, history } = sheet;
  const standing = place === null ? "No games yet" : `Place ${grouped(place)}${provisional ? " · provisional" : ""}`;
  return html(
    "section",
    { class: "card rating-card" },
    html("header", {}, html("h2", {}, capital(category)), html("b", {}, ratingText(sheet))),
    html("small", {}, standing),
    place !== null && ratingGraph(history),
    place !== null && html("small", {}, `${wins} won · ${draws} drawn · ${losses} lost`),
  );
}

/**
 * @param {RatedSummary} summary
 * @param {boolean} isYours Only a game's players can open it.
 */
function gameRow({ game, color, opponent, clock, result, date, rating_change, points_change }, isYours) {
  const outcome = result ? outcomeOf(result, color) : "draw";
  const facts = [result && endingOf(result), clockName(clock), DAY.format(date * 1000).replaceAll(" ", "\u00a0")];
  const parts = [
    html("span", { class: `outcome ${outcome}` }, capital(outcome)),
    html("div", { class: "about" }, publicName(opponent), html("small", {}, facts.filter(Boolean).join(" · "))),
    html(
      "p",
      { class: "yield" },
      html("b", {}, signed(rating_change)),
      html("small", {}, `${signed(points_change)} LP`),
    ),
  ];
  return html("li", {}, isYours ? html("a", { href: `#/game/${game}` }, ...parts) : html("div", {}, ...parts));
}

/** @param {SeasonSheet} sheet */
function seasonRow({ season, points, tier, games, place, badge }) {
  const medal = badge && PODIUM[(place ?? 0) - 1];
  const facts = `${badge ? `${capital(badge)} badge` : "No badge"} · Place ${grouped(place ?? 0)} · ${counted(games, "game")}`;
  const row = html(
    "div",
    { class: !badge && "unearned" },
    crest(tier),
    html("div", { class: "about" }, html("strong", {}, seasonName(season)), html("small", {}, facts)),
    html("p", { class: "yield" }, html("b", {}, `${points} LP`), medal && html("span", { class: "chip medal" }, medal)),
  );
  return html("li", {}, row);
}
