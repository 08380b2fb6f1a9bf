// The two lines by the board that say how a puzzle stands.

/** @import { Color, Puzzle } from "../../messages.js" */
/** @import { Solver } from "./solver.js" */
import { html, set, write } from "../ui/dom.js";
import { capital, counted, numbered } from "../ui/words.js";
import { signed, waitName } from "./words.js";

/** @typedef {{ headline: string, detail: string, tone?: string, mover?: Color }} Wording */

export class Notice {
  #headline = html("strong");
  #detail = html("small");
  #king = html("span", { hidden: true });
  element = html("div", { class: "notice", role: "status" }, this.#king, html("p", {}, this.#headline, this.#detail));

  /** @param {Wording} wording */
  show({ headline, detail, tone, mover }) {
    set(this.#king, { class: `piece king ${mover ?? ""}`, hidden: !mover });
    write(this.#headline, headline);
    write(this.#detail, detail);
    set(this.element, { "data-tone": tone });
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {Solver} solver
 * @returns {Wording}
 */
export function wordingOf(puzzle, { sent, tried }) {
  const { source, ending, hint, you } = puzzle;
  if (ending === "solved") return { headline: "Solved", detail: outcomeOf(puzzle), tone: "won" };
  if (ending === "shown") {
    const move = puzzle.frames[puzzle.ply + 1]?.move;
    return { headline: `The move was ${move?.san}`, detail: outcomeOf(puzzle), tone: "offer" };
  }
  if (sent && source.kind === "mistake") return { headline: `Judging ${sent.move.san}…`, detail: "" };
  if (tried?.is_right) return { headline: `${tried.move.san} is right`, detail: "Keep going.", tone: "yours" };
  if (tried) {
    const headline = `${tried.move.san} is ${source.kind === "mistake" ? "not good enough" : "not the move"}`;
    return { headline, detail: tried.why ?? "Try another.", tone: "alarm" };
  }
  return {
    headline: `${capital(you)} to move`,
    detail: hint ? `Move the piece on ${hint}.` : questionOf(puzzle),
    mover: you,
  };
}

/** @param {Puzzle} puzzle */
function questionOf({ source, first_miss }) {
  if (source.kind === "mistake") return `You played ${numbered(source.played)}. Find a better move.`;
  return first_miss ? `You tried ${first_miss}. Find the best move.` : "Find the best move.";
}

/** @param {Puzzle} puzzle One that has ended. */
function outcomeOf({ source, ending, grade }) {
  switch (source.kind) {
    case "daily":
      if (source.streak > 1) return `That makes ${counted(source.streak, "day")} in a row.`;
      if (source.streak) return "That starts a streak. Come back tomorrow.";
      if (ending === "shown") return source.is_today ? "There is a new puzzle tomorrow." : "";
      return "Only a puzzle solved on its day adds to a streak.";
    case "training":
      if (grade === "helped") return "With a hint, your rating stays as it is.";
      return `${grade === "wrong" && ending === "solved" ? "After a miss: rating" : "Rating"} ${signed(source.change ?? 0)}`;
    case "mistake":
      return source.back_in === null
        ? "You have learnt this one. It will not come back."
        : `It comes back in ${waitName(source.back_in)}.`;
    case "rush":
      return grade === "right" ? "" : "The run's score stays as it is.";
  }
}
