// What stands around a puzzle: its heading, and what may be told of it.

/** @import { Puzzle, PuzzleSource } from "../../messages.js" */
/** @import { Child } from "../ui/dom.js" */
import { html, person } from "../ui/dom.js";
import { MARKS, capital, numbered } from "../ui/words.js";
import { note, resultChip, themeLinks } from "./parts.js";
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
export function notesOn({ source, facts, ending }) {
  const recent = source.kind === "training" ? source.record.recent.slice(-RECENT) : [];
  const chips = recent.map((result) => resultChip(result, signed(result.change)));
  return [
    !ending && note("How it counts", html("p", {}, stakesOf(source))),
    facts && note(`Puzzle rated about ${facts.rating}`, themeLinks(facts.themes)),
    source.kind === "mistake" && lessonOf(source),
    chips.length > 0 && note("Your latest", html("ol", { class: "results" }, ...chips)),
  ];
}

/** @param {PuzzleSource} source */
function stakesOf(source) {
  switch (source.kind) {
    case "daily":
      return source.is_today
        ? "Solve it by midnight for your streak. Wrong tries and hints are allowed; the solution is not."
        : "This day has passed, so it adds to no streak.";
    case "training":
      return "Your first go moves your rating. Solved with a hint, it leaves the rating as it is.";
    case "rush":
      return "Take your time: nothing is at stake now.";
    case "mistake":
      return "The red arrow is your move in the game. Any good move is right. After a miss or a hint, it soon comes back.";
  }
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
