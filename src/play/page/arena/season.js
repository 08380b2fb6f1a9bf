// How a player stands in the running season.

/** @import { Profile } from "../../messages.js" */
/** @import { Child } from "../ui/dom.js" */
import { html } from "../ui/dom.js";
import { capital, counted } from "../ui/words.js";
import { crest, grouped, seasonName } from "./words.js";

const HOUR_MS = 3_600_000;

/**
 * @param {Profile} profile
 * @param {Child} [more]
 */
export function seasonCard({ season: { season, points, tier, games, place }, season_ends, tiers, badge_games }, more) {
  const floor = tiers.find((it) => it.tier === tier)?.points ?? 0;
  const next = tiers.find((it) => it.points > points);
  const hours = Math.max(1, Math.ceil((season_ends * 1000 - Date.now()) / HOUR_MS));
  const left = hours > 48 ? counted(Math.floor(hours / 24), "day") : counted(hours, "hour");
  const standing = place === null ? "No rated game yet" : `Place ${grouped(place)} · ${counted(games, "game")}`;
  const ahead = [
    next && `${next.points - points} League Points to ${capital(next.tier)}`,
    games < badge_games && `${counted(badge_games - games, "game")} to a badge`,
  ];
  return html(
    "section",
    { class: "card stack season" },
    html("header", {}, html("h2", {}, seasonName(season)), html("small", {}, `${left} left`)),
    html(
      "div",
      { class: "rank" },
      crest(tier),
      html("p", {}, html("strong", {}, capital(tier)), html("small", {}, standing)),
      html("b", {}, `${points} `, html("abbr", { title: "League Points" }, "LP")),
    ),
    html(
      "div",
      {},
      next && html("progress", { max: next.points - floor, value: points - floor, "aria-label": "To the next tier" }),
      html("small", {}, ahead.filter(Boolean).join(" · ")),
    ),
    more,
  );
}
