// How the screens of puzzles name things.

/** @import { RushMode, TrainingRecord } from "../../messages.js" */
import { counted } from "../ui/words.js";

/** @type {Record<RushMode, string>} */
export const MODES = { three_minutes: "3 minutes", five_minutes: "5 minutes", survival: "Survival" };

/** The player's own date is the server's, moved by so many minutes. */
export const utcOffset = () => -new Date().getTimezoneOffset();

/**
 * @param {string} date Such as "2027-01-15".
 * @param {Intl.DateTimeFormatOptions} style
 */
export const dateName = (date, style) => new Date(date).toLocaleDateString(undefined, { ...style, timeZone: "UTC" });

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** @param {TrainingRecord} record */
export const ratingName = ({ rating, is_provisional }) => `${rating}${is_provisional ? "?" : ""}`;

/**
 * A wait, in the one unit that suits it.
 * @param {number} seconds
 */
export function waitName(seconds) {
  if (seconds < 3570) return counted(Math.max(1, Math.round(seconds / 60)), "minute");
  const hours = Math.round(seconds / 3600);
  return hours < 20 ? counted(hours, "hour") : counted(Math.round(hours / 24), "day");
}

/** @param {number} count */
export const missesName = (count) => `${count} ${count === 1 ? "miss" : "misses"}`;
