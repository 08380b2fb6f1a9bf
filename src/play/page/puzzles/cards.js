// The four ways to practise, each with how the player stands in it.

/** @import { DailyRecord, MistakeTally, PuzzleTheme, RushRecord, TrainingRecord } from "../../messages.js" */
/** @import { Child } from "../ui/dom.js" */
import { thumbnail } from "../games/lists.js";
import { html, icon, svg } from "../ui/dom.js";
import { capital, counted } from "../ui/words.js";
import { lastWeek, stateOn } from "./calendar.js";
import { figureOf, themeLinks } from "./parts.js";
import { MODES, ratingName, waitName } from "./words.js";

/** A chart of ratings spans at least this, so that a small change looks small. */
const LEAST_SPAN = 100;

/** @param {DailyRecord} daily */
export function dailyCard(daily) {
  const { today, you, streak, next_in } = daily;
  const isOpen = stateOn(daily, today) === "open";
  const href = "#/puzzles/daily";
  const status = isOpen
    ? `${capital(you)} to move. ${streak ? "Solve it today to keep your streak." : "Solve it to start a streak."}`
    : `Done for today. The next comes in ${waitName(next_in)}.`;
  const text = html(
    "div",
    { class: "stack" },
    html("p", {}, status),
    html("a", { class: isOpen ? "button primary" : "button", href }, isOpen ? "Solve it" : "See it again"),
    html("a", { class: "button", href: "#/puzzles/days" }, "Past days"),
  );
  const picture = html("a", { href, tabindex: -1, "aria-hidden": "true" }, thumbnail(daily));
  const figure = /** @type {const} */ (["Streak", counted(streak, "day")]);
  return card("Daily Puzzle", figure, html("div", { class: "today" }, picture, text), lastWeek(daily));
}

/** @param {RushRecord[]} records */
export function rushCard(records) {
  const rows = records.map(({ mode, best, running }) => {
    const standing = running ? "Continue your run" : best ? `Your best: ${best}` : "No score yet";
    const text = html(
      "div",
      {},
      html("strong", {}, MODES[mode]),
      html("small", { class: running && "yours" }, standing),
    );
    const href = running ? `#/puzzles/run/${running}` : `#/puzzles/rush/${mode}`;
    return html("li", {}, html("a", { href }, text, icon("forward")));
  });
  const rules = html("p", {}, "How many can you solve before your third miss?");
  return card("Puzzle Rush", null, rules, html("ul", { class: "rows" }, ...rows));
}

/** @param {TrainingRecord} record */
export function trainingCard(record) {
  const { solved, failed, is_provisional } = record;
  const count = solved + failed > 0 && `You have solved ${solved} of ${solved + failed}.`;
  const text = ["Puzzles at your own level.", count, is_provisional && "Your rating settles as you go."];
  return card(
    "Training",
    ["Your rating", ratingName(record)],
    html("p", {}, text.filter(Boolean).join(" ")),
    ratingChart(record),
    html("a", { class: "button primary", href: "#/puzzles/training" }, "Train"),
  );
}

/** @param {TrainingRecord} record */
function ratingChart({ recent }) {
  if (!recent[0] || recent.length < 2) return null;
  const ratings = [recent[0].rating - recent[0].change, ...recent.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const span = Math.max(high - low, LEAST_SPAN);
  const top = Math.round((low + high + span) / 2);
  const points = ratings.map((rating, index) => `${index},${top - rating}`).join(" ");
  const label = `From ${ratings[0]} to ${ratings.at(-1)} over your last ${recent.length} puzzles`;
  const frame = { viewBox: `0 0 ${recent.length} ${span}`, preserveAspectRatio: "none" };
  const area = svg("polygon", { points: `0,${span} ${points} ${recent.length},${span}` });
  return html(
    "div",
    { class: "trend", role: "img", "aria-label": label },
    html("small", {}, `${top}`),
    html("small", {}, `${top - span}`),
    svg("svg", frame, area, svg("polyline", { points })),
  );
}

/**
 * @param {MistakeTally} tally
 * @param {HTMLElement} backlog It has more games reviewed.
 */
export function mistakesCard({ due, waiting, learnt, next_in }, backlog) {
  const text = [
    "Errors from your own games, played or imported. Each comes back, less and less often, until you have learnt it.",
    next_in !== null && `${waiting} will come back, the first in ${waitName(next_in)}.`,
    learnt > 0 && `You have learnt ${learnt}.`,
  ];
  const action = due
    ? html("a", { class: "button primary", href: "#/puzzles/mistakes" }, `Practise ${counted(due, "mistake")}`)
    : html("a", { class: "button", href: "#/games" }, "To your games");
  return card("Your mistakes", ["Due", `${due}`], ...text.map((it) => it && html("p", {}, it)), backlog, action);
}

/** @param {PuzzleTheme[]} themes */
export function themesCard(themes) {
  const notes = [...new Set(themes.map(groupOf))].map((group) => {
    const members = themes.filter((theme) => groupOf(theme) === group);
    return html("div", { class: "note" }, html("h3", {}, group), themeLinks(members));
  });
  return card("Train one theme", null, ...notes);
}

/** @param {PuzzleTheme} theme */
function groupOf({ name }) {
  if (/^(opening|middlegame|endgame|oneMove|short|long|veryLong)$/.test(name)) return "Phase and length";
  return /mate/i.test(name) ? "Mates" : "Tactics";
}

/**
 * @param {string} title
 * @param {readonly [name: string, value: string] | null} figure
 * @param {Child[]} children
 */
function card(title, figure, ...children) {
  const header = html("header", { class: "titled" }, html("h2", {}, title), figure && figureOf(...figure));
  return html("section", { class: "card stack", "aria-label": title }, header, ...children);
}
