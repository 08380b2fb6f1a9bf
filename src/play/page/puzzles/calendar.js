// The days of the Daily Puzzle, and how each went.

/** @import { DailyRecord } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { enable, fill, html, iconButton, write } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { dateName, utcOffset } from "./words.js";

const DAY_MS = 86_400_000;
const STATES = { solved: "solved", late: "solved later", shown: "solution shown", open: "not solved" };

/**
 * @param {string} date Such as "2027-01-15".
 * @param {number} days
 */
const dateAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/**
 * @param {DailyRecord} record
 * @param {string} date
 */
export function stateOn({ days }, date) {
  const day = days.find((it) => it.date === date);
  if (!day) return "open";
  return day.ending === "shown" ? "shown" : day.is_on_time ? "solved" : "late";
}

/**
 * Days in a row, under the names of the first seven.
 * @param {DailyRecord} record
 * @param {string} from
 * @param {number} count
 * @param {(date: string) => boolean} isShown
 */
function grid(record, from, count, isShown = () => true) {
  const dates = Array.from({ length: count }, (_, index) => dateAfter(from, index));
  const names = dates
    .slice(0, 7)
    .map((date) => html("small", { "aria-hidden": "true" }, dateName(date, { weekday: "short" })));
  const cells = dates.map((date) => {
    const number = `${Number(date.slice(8))}`;
    if (!isShown(date)) return html("span");
    if (date > record.today || date < record.first) return html("span", { class: "day" }, number);
    const state = stateOn(record, date);
    const attributes = {
      class: `day ${state}`,
      href: `#/puzzles/daily/${date}`,
      "aria-current": date === record.today && "date",
      "aria-label": `${dateName(date, { dateStyle: "full" })}, ${STATES[state]}`,
    };
    return html("a", attributes, number);
  });
  return html("div", { class: "days" }, ...names, ...cells);
}

/** @param {DailyRecord} record */
export const lastWeek = (record) => grid(record, dateAfter(record.today, -6), 7);

export class CalendarScreen {
  #streaks = html("p", { class: "muted" });
  #title = html("h2", { "aria-live": "polite" });
  #earlier = iconButton("back", "Earlier month", () => this.#turn(-1));
  #later = iconButton("forward", "Later month", () => this.#turn(31));
  #days = html("div");
  /** @type {DailyRecord | null} */
  #record = null;
  /** Such as "2027-01". */
  #month = "";
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    document.title = "Past days · Tabiya";
    const key = /** @type {const} */ (["solved", "late", "shown"]).map((state) =>
      html("li", {}, html("span", { class: `day ${state}` }), STATES[state]),
    );
    const card = html(
      "section",
      { class: "card stack" },
      html("header", {}, html("h1", {}, "Daily Puzzle"), this.#streaks),
      html("div", { class: "month" }, this.#earlier, this.#title, this.#later),
      this.#days,
      html("ul", { class: "key" }, ...key),
    );
    this.element = html("div", { class: "sheet narrow", hidden: true }, card);
  }

  async open() {
    const { daily } = await this.#socket.askFor("puzzles", { type: "puzzles", utc_offset: utcOffset() });
    this.#record = daily;
    this.#month ||= daily.today.slice(0, 7);
    write(this.#streaks, `Your streak is ${counted(daily.streak, "day")}. Your longest is ${daily.best_streak}.`);
    this.#turn(0);
    this.element.hidden = false;
  }

  /** @param {number} days From the first of the month on show, to any day of the one to show. */
  #turn(days) {
    if (!this.#record) return;
    const month = (this.#month = dateAfter(`${this.#month}-01`, days).slice(0, 7));
    const first = `${month}-01`;
    const sinceMonday = (new Date(first).getUTCDay() + 6) % 7;
    const length = Number(dateAfter(`${dateAfter(first, 31).slice(0, 7)}-01`, -1).slice(8));
    const isInMonth = (/** @type {string} */ date) => date.startsWith(month);
    write(this.#title, dateName(first, { month: "long", year: "numeric" }));
    fill(this.#days, grid(this.#record, dateAfter(first, -sinceMonday), sinceMonday + length, isInMonth));
    enable(this.#earlier, !isInMonth(this.#record.first));
    enable(this.#later, !isInMonth(this.#record.today));
  }
}
