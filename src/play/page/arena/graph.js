// A rating over a player's latest games.

import { html, svg } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** @param {number[]} history The rating before each game, and now. */
export function ratingGraph(history) {
  const [low, high, games] = [Math.min(...history), Math.max(...history), history.length - 1];
  const height = (/** @type {number} */ rating) => (high > low ? 94 - ((rating - low) / (high - low)) * 88 : 50);
  const line = history.map((rating, index) => `${(index / games) * 100} ${height(rating)}`).join("L");
  const label = `From ${history[0]} to ${history.at(-1)} over ${counted(games, "game")}`;
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { class: "under", d: `M0 100L${line}V100z` }),
    svg("path", { class: "course", d: `M${line}` }),
  );
  return html("div", { class: "rating-graph" }, picture, html("small", {}, `${high}`), html("small", {}, `${low}`));
}
