// The games on the start page: those that wait to be continued, and those that are over.

/** @import { Summary } from "../protocol.js" */
import { placementOf } from "../board/geometry.js";
import { Pieces } from "../board/pieces.js";
import { html, icon } from "../dom.js";
import { capital, clockName } from "../words.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Summary} summary */
function thumbnail({ fen, you }) {
  const pieces = new Pieces();
  pieces.show(placementOf(fen), you);
  return html("div", { class: "board thumbnail" }, pieces.element);
}

/** @param {Summary} summary */
export function runningGame(summary) {
  const { game, opponent, you, turn, clock, plies } = summary;
  const text = html(
    "div",
    {},
    html("strong", {}, html("bdi", {}, opponent)),
    html("small", {}, `${capital(you)} · ${clockName(clock)} · Move ${Math.floor(plies / 2) + 1}`),
    html("span", { class: turn === you ? "turn yours" : "turn" }, turn === you ? "Your move" : "Their move"),
  );
  return html("li", {}, html("a", { class: "card", href: `#/game/${game}` }, thumbnail(summary), text));
}

/** @param {Summary} summary */
export function pastGame(summary) {
  const { game, opponent, you, clock, result, started } = summary;
  const outcome = !result?.winner ? "draw" : result.winner === you ? "won" : "lost";
  const date = DATE.format(started * 1000);
  const link = html(
    "a",
    { href: `#/game/${game}` },
    html("span", { class: `outcome ${outcome}` }, capital(outcome)),
    html("div", {}, html("strong", {}, html("bdi", {}, opponent)), html("small", {}, result?.text)),
    html("small", { class: "when" }, `${capital(you)} · ${clockName(clock)}`, html("br"), date),
  );
  const label = `Download the PGN of the game against ${opponent}, ${date}`;
  const download = { class: "icon-button", href: `games/${game}/pgn`, download: true };
  return html("li", {}, link, html("a", { ...download, title: "Download PGN", "aria-label": label }, icon("download")));
}
