// Games as rows of a list: those that wait to be continued, and those that are over.

/** @import { Summary } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { placementOf } from "../board/geometry.js";
import { Pieces } from "../board/pieces.js";
import { html, icon, iconButton, person } from "../ui/dom.js";
import { complain, confirmed } from "../ui/feedback.js";
import { capital, clockName } from "../ui/words.js";
import { endingOf, outcomeOf } from "./wording.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Pick<Summary, "fen" | "you">} position */
export function thumbnail({ fen, you }) {
  const pieces = new Pieces();
  pieces.show(placementOf(fen), you);
  return html("div", { class: "board thumbnail" }, pieces.element);
}

/**
 * @param {Summary} summary
 * @param {Socket} socket
 */
export function runningGame(summary, socket) {
  const { game, opponent, you, turn, clock, move_number } = summary;
  const text = html(
    "div",
    {},
    html("strong", {}, person(opponent)),
    html("small", {}, `${capital(you)} · ${clockName(clock)} · Move ${move_number}`),
    html("small", { class: turn === you && "yours" }, turn === you ? "Your move" : "Their move"),
  );
  const dismiss = iconButton("cross", `Drop the game against ${opponent}`, () => drop(summary, socket));
  return html("li", {}, html("a", { href: `#/game/${game}` }, thumbnail(summary), text), dismiss);
}

/**
 * @param {Summary} summary
 * @param {Socket} socket
 */
async function drop({ game, opponent, mode, plies }, socket) {
  const wording =
    mode === "practice" || plies < 2
      ? { question: "Drop this game?", detail: "It leaves your list, and does not count.", yes: "Drop" }
      : { question: "Resign this game?", detail: `It counts as a win for ${opponent}.`, yes: "Resign" };
  if (await confirmed({ ...wording, no: "Keep it" })) await socket.ask({ type: "drop", game }).catch(complain);
}

/**
 * @param {Summary} summary
 * @param {string} [address] Where it leads, if not to the game's end.
 */
export function pastGame({ game, opponent, you, clock, mode, result, started }, address) {
  const outcome = result ? outcomeOf(result, you) : "draw";
  const isImported = mode === "imported";
  const date = (isImported ? DAY : DATE).format(started * 1000);
  const terms = `${mode === "rated" ? "Rated " : ""}${clockName(clock)}`;
  const facts = isImported ? ["Imported", capital(you)] : [result && endingOf(result), capital(you), terms];
  const how = facts.filter(Boolean).join(" · ");
  const link = html(
    "a",
    { href: address ?? `#/game/${game}` },
    html("span", { class: `outcome ${outcome}` }, capital(outcome)),
    html(
      "div",
      {},
      html("strong", {}, person(opponent)),
      html("small", {}, how),
      html("small", { class: "when" }, date),
    ),
  );
  const label = `Download the PGN of the game against ${opponent}, ${date}`;
  const download = { class: "icon-button", href: `games/${game}/pgn`, download: true };
  return html("li", {}, link, html("a", { ...download, title: "Download PGN", "aria-label": label }, icon("download")));
}

/**
 * A list under a heading. The section hides while the list is empty.
 * @param {string} title
 * @param {HTMLElement} list
 * @param {HTMLElement} [more]
 */
export function listSection(title, list, more) {
  return html(
    "section",
    { class: "listing", "aria-label": title },
    html("header", {}, html("h2", {}, title), more),
    list,
  );
}
