// The leaderboards: the season's, those of past seasons, and one for each rating.

/** @import { Leaderboard, Placing } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { Picker } from "../ui/choices.js";
import { fill, html, write } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { counted, ratingText } from "../ui/words.js";
import { crest, grouped, publicName, seasonName } from "./words.js";

/** The board that was last looked at, so that Back from a profile returns to it. */
const chosen = { board: "season", season: "" };

export class Leaderboards {
  /** @type {Picker<"season" | "bullet" | "blitz" | "rapid">} */
  #board = new Picker("Leaderboard", "boards", [
    ["season", "Season"],
    ["bullet", "Bullet"],
    ["blitz", "Blitz"],
    ["rapid", "Rapid"],
  ]);
  #season = html("select", { "aria-label": "Season" });
  #list = html("ol", { class: "rows placings" });
  #footnote = html("p", { class: "muted" });
  element = html(
    "section",
    { class: "stack leaderboard", "aria-label": "Leaderboards" },
    html("header", {}, html("h2", {}, "Leaderboards"), this.#season),
    this.#board.element,
    this.#list,
    this.#footnote,
  );
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    this.#board.value = chosen.board;
    this.element.addEventListener("change", () => {
      Object.assign(chosen, { board: this.#board.value, season: this.#season.value });
      this.load().catch(complain);
    });
  }

  async load() {
    const board = this.#board.value;
    const which = board === "season" ? { season: Number(chosen.season) || null } : { category: board };
    this.#show(await this.#socket.askFor("leaderboard", { type: "leaderboard", ...which }));
  }

  /** @param {Leaderboard} leaderboard */
  #show({ category, past_seasons, players, top, you }) {
    const past = past_seasons.map((season) => html("option", { value: season }, seasonName(season)));
    fill(this.#season, html("option", { value: "" }, "This season"), ...past).value = chosen.season;
    this.#season.hidden = category !== null || past.length === 0;
    const isBelow = you && !top.some(({ player }) => player === you.player);
    const rows = [...top, ...(isBelow ? [you] : [])];
    fill(this.#list, ...rows.map((placing) => row(placing, placing.player === you?.player)));
    const own = you ? `You are number ${grouped(you.place)} of ${grouped(players)}.` : "You have no place here yet.";
    write(this.#footnote, players ? own : "Nobody is here yet. One rated game takes the first place.");
  }
}

/**
 * @param {Placing} placing
 * @param {boolean} isYou
 */
function row({ place, player, name, value, games, provisional, tier }, isYou) {
  const link = html(
    "a",
    { href: `#/arena/profile/${player}` },
    html("span", { class: "place" }, grouped(place)),
    tier && crest(tier),
    html("div", {}, publicName(name), html("small", {}, counted(games, "game"))),
    isYou && html("span", { class: "chip" }, "You"),
    html("b", {}, tier ? `${value} LP` : ratingText({ rating: value, provisional })),
  );
  return html("li", { class: isYou && "own" }, link);
}
