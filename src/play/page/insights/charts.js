// The summary of a player's games as bars. Each bar opens on the games behind it.

/** @import { Color, Summary } from "../../messages.js" */
/** @import { Child } from "../ui/dom.js" */
import { pastGame } from "../games/lists.js";
import { themeLinks } from "../puzzles/parts.js";
import { fill, html } from "../ui/dom.js";
import { capital, counted } from "../ui/words.js";

/** @typedef {{ games: number[], wins: number, draws: number, losses: number, accuracy: number | null }} Results */
/** @typedef {{ game: number, index: number }} MoveRef */
/** @typedef {{ games: number[], moves: number, accuracy: number | null, cost: number, errors: MoveRef[] }} Play */
/**
 * @typedef {object} PlayerSummary As in the JSON of `tabiya review --player`.
 * @property {Results} results
 * @property {{ color: Color, results: Results }[]} colors
 * @property {{ family: string, color: Color, results: Results }[]} openings
 * @property {{ phase: string, play: Play }[]} phases
 * @property {{ motif: string, allowed: number, missed: number, play: Play }[]} motifs
 * @property {{ short: Play, ample: Play } | null} time_trouble
 */
/** @typedef {{ text: string, play: Play }} Practice */
/** @typedef {{ games: number[], errors?: MoveRef[] }} Grounds */

const LONGEST_CHART = 8;
const THEMES_TO_TRAIN = 3;

export class Charts {
  #games;

  /** @param {Summary[]} games */
  constructor(games) {
    this.#games = new Map(games.map((summary) => [summary.game, summary]));
  }

  /**
   * @param {PlayerSummary} summary
   * @param {Practice[]} practice
   */
  draw({ results, colors, openings, phases, motifs, time_trouble }, practice) {
    const costliest = motifs[0]?.play.cost || 1;
    const byColor = colors
      .filter((it) => it.results.games.length)
      .map((it) => this.#results(`As ${capital(it.color)}`, it.results));
    const clocks = time_trouble
      ? Object.entries({ "Short of time": time_trouble.short, "With time in hand": time_trouble.ample })
      : [];
    const worstRate = Math.max(...clocks.map(([, play]) => errorRate(play)), 0.01);
    const weakest = motifs.slice(0, THEMES_TO_TRAIN).map(({ motif }) => ({ name: motif, words: motifName(motif) }));
    return [
      chart(
        "What to practise",
        "",
        practice.map(({ text, play }) => this.#row(play, html("span", { class: "drill" }, text))),
      ),
      chart("Results", "Won, drawn and lost.", [this.#results("All games", results), ...byColor]),
      chart(
        "Accuracy by phase",
        "",
        phases
          .filter(({ play }) => play.accuracy !== null)
          .map(({ phase, play }) => {
            const note = `${counted(play.errors.length, "error")} in ${counted(play.moves, "move")}`;
            return this.#bar(play, capital(phase), percent(play.accuracy), note, { won: (play.accuracy ?? 0) / 100 });
          }),
      ),
      chart(
        "Tactics that cost most",
        "In points of winning chances.",
        motifs.slice(0, LONGEST_CHART).map(({ motif, allowed, missed, play }) => {
          const note = `Allowed ${allowed}, missed ${missed}`;
          return this.#bar(play, motifName(motif), `${Math.round(play.cost)}`, note, { lost: play.cost / costliest });
        }),
      ),
      chart("Puzzles on your weak spots", "", weakest.length ? [themeLinks(weakest)] : []),
      chart(
        "Openings",
        "The most played first.",
        openings
          .slice(0, LONGEST_CHART)
          .map((it) => this.#results(`${it.family}, as ${capital(it.color)}`, it.results)),
      ),
      chart(
        "Errors and the clock",
        "Short is under a tenth of the starting time.",
        clocks
          .filter(([, play]) => play.moves)
          .map(([name, play]) => {
            const note = `${counted(play.errors.length, "error")} in ${counted(play.moves, "move")}`;
            return this.#bar(play, name, percent(100 * errorRate(play)), note, { lost: errorRate(play) / worstRate });
          }),
      ),
    ];
  }

  /**
   * @param {string} name
   * @param {Results} results
   */
  #results(name, { games, wins, draws, losses, accuracy }) {
    const note = `${wins} won, ${draws} drawn, ${losses} lost · ${percent(accuracy)} accuracy`;
    const shares = { won: wins / games.length, drawn: draws / games.length, lost: losses / games.length };
    return this.#bar({ games }, name, counted(games.length, "game"), note, shares);
  }

  /**
   * @param {Grounds} grounds
   * @param {string} name
   * @param {string} figure
   * @param {string} note
   * @param {Record<string, number>} shares Of the bar's length, by the name of their colour.
   */
  #bar(grounds, name, figure, note, shares) {
    const parts = Object.entries(shares).map(([kind, share]) => {
      const part = html("span", { class: kind });
      part.style.width = `${100 * share}%`;
      return part;
    });
    const bar = html("span", { class: "bar" }, ...parts);
    return this.#row(grounds, html("span", {}, name), html("b", {}, figure), bar, html("small", {}, note));
  }

  /**
   * @param {Grounds} grounds
   * @param {Child[]} face
   */
  #row({ games, errors = [] }, ...face) {
    const list = html("ul", { class: "rows past" });
    const row = html("details", {}, html("summary", {}, ...face), list);
    // A game opens at its costliest error of this kind, and the costliest games come first.
    const gameRow = (/** @type {number} */ id) => {
      const [summary, error] = [this.#games.get(id), errors.find(({ game }) => game === id)];
      return summary && pastGame(summary, `#/game/${id}/review/${error ? error.index + 1 : 0}`);
    };
    const ids = new Set([...errors.map(({ game }) => game), ...games]);
    row.addEventListener("toggle", () => fill(list, ...[...ids].map(gameRow)), { once: true });
    return row;
  }
}

/**
 * @param {string} title
 * @param {string} note
 * @param {HTMLElement[]} rows
 */
function chart(title, note, rows) {
  const heading = html("header", {}, html("h2", {}, title), note && html("small", {}, note));
  return rows.length > 0 && html("section", { class: "card chart", "aria-label": title }, heading, ...rows);
}

/** @param {string} motif Such as "mateIn2". */
const motifName = (motif) => capital(motif.replace(/[A-Z]|\d/g, (letter) => ` ${letter.toLowerCase()}`));

/** @param {Play} play */
const errorRate = ({ errors, moves }) => errors.length / Math.max(moves, 1);

/** @param {number | null} value */
const percent = (value) => (value === null ? "–" : `${Math.round(value)}%`);
