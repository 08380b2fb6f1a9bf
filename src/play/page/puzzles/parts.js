// Small parts that several screens of puzzles show.

/** @import { PuzzleGrade, PuzzleTheme } from "../../messages.js" */
/** @import { Child } from "../ui/dom.js" */
import { html, icon } from "../ui/dom.js";
import { capital } from "../ui/words.js";

/** @type {Record<PuzzleGrade, { picture: string, name: string }>} */
const GRADES = {
  right: { picture: "tick", name: "Solved" },
  helped: { picture: "hint", name: "Solved with a hint" },
  wrong: { picture: "cross", name: "Missed" },
  unfinished: { picture: "draw", name: "Not finished" },
};

/**
 * @param {{ attempt: number, grade: PuzzleGrade }} result
 * @param {string} text
 * @param {{ isLink?: boolean }} options A link leads back to the puzzle.
 */
export function resultChip({ attempt, grade }, text, { isLink = true } = {}) {
  const { picture, name } = GRADES[grade];
  const attributes = { class: `result ${grade}`, title: name, "aria-label": `${name}, ${text}` };
  const chip = isLink
    ? html("a", { ...attributes, href: `#/puzzles/attempt/${attempt}` }, icon(picture), text)
    : html("span", { ...attributes, role: "img" }, icon(picture), text);
  return html("li", {}, chip);
}

/**
 * Each leads to training in its theme.
 * @param {PuzzleTheme[]} themes
 */
export function themeLinks(themes) {
  const links = themes.map(({ name, words }) => html("a", { href: `#/puzzles/training/${name}` }, capital(words)));
  return html("ul", { class: "themes" }, ...links.map((link) => html("li", {}, link)));
}

/**
 * A number under its name, for the corner of a heading.
 * @param {string} name
 * @param {string} value
 */
export function figureOf(name, value) {
  return html("p", { class: "figure" }, html("small", {}, name), " ", html("b", {}, value));
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
export const note = (heading, ...children) => html("section", { class: "note" }, html("h2", {}, heading), ...children);
