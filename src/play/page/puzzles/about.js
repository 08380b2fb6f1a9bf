// What stands around a puzzle: its heading, and what may be told of it.

/** @import { Puzzle, PuzzleSource } from "../../messages.js" */
/** @import { Child } from "../ui/dom.js" */
import { html, person } from "../ui/dom.js";
import { MARKS, capital, numbered } from "../ui/words.js";
import { resultChip, themeLinks } from "./parts.js";
import { dateName, ratingName, signed } from "./words.js";

const RECENT = 10;

/**
 * @param {PuzzleSource} source
 * @returns {{ title: string, subtitle: Child[], figure?: [name: string, value: string] }}
 */
export function headingOf(source) {
  switch (source.kind) {
    case "daily":
      return { title: "Daily Puzzle", subtitle: [dateName(source.date, { dateStyle: "full" })] };
    case "training": {
      const subtitle = [capital(source.theme?.words ?? "all themes")];
      return { title: "Training", subtitle, figure: ["Your rating", ratingName(source.record)] };
    }
    case "rush":
      return { title: "Puzzle Rush", subtitle: ["Looking back"] };
    case "mistake":
      return {
        title: "Your mistakes",
        subtitle: ["Against ", person(source.opponent)],
        figure: ["Due", `${source.due}`],
      };
  }
}

/**
 * @param {Puzzle} puzzle
 * @returns {Child[]}
 */
export function notesOn({ source, facts }) {
  const recent = source.kind === "training" ? source.record.recent.slice(-RECENT) : [];
  const chips = recent.map((result) => resultChip(result, signed(result.change)));
  return [
    facts && note(`Puzzle rated about ${facts.rating}`, themeLinks(facts.themes)),
    source.kind === "mistake" && lessonOf(source),
    chips.length > 0 && note("Your latest", html("ol", { class: "results" }, ...chips)),
  ];
}

/** @param {Extract<PuzzleSource, { kind: "mistake" }>} source */
function lessonOf({ verdict, played, game, ply }) {
  if (!verdict) return null;
  const sign = verdict.mark ? MARKS[verdict.mark].sign : "";
  return note(
    `In the game you played ${numbered(played)}${sign}`,
    html("p", {}, verdict.reason?.text),
    html("p", {}, "The engine's line: ", html("b", {}, verdict.line?.join(" "))),
    html("a", { class: "button", href: `#/game/${game}/review/${ply}` }, "See it in the game"),
  );
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
const note = (heading, ...children) => html("section", { class: "note" }, html("h2", {}, heading), ...children);
