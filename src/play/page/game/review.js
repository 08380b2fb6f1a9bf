// The review of a finished game: a word on the move on show, the graph, and each side's tally.

/** @import { Color, Frame, Mark } from "../protocol.js" */
/** @import { Model } from "./model.js" */
import { fill, html, set, toggle, write } from "../dom.js";
import { MARKS, capital, opposite } from "../words.js";
import { Graph } from "./graph.js";

/** @type {Color[]} */
const COLORS = ["white", "black"];

export class ReviewPanel {
  /** The bar beside the board, filled by White's chances. */
  gauge = html("div", { class: "gauge", "aria-hidden": "true" });
  #comment = html("div", { class: "comment" });
  #progress = html("progress", { "aria-label": "Moves judged" });
  #tally = html("table", { class: "tally" });
  #friend = html("small");
  #graph;
  #together;
  #company;

  /** @param {{ goTo: (ply: number) => void, follow: () => void }} actions */
  constructor({ goTo, follow }) {
    this.#graph = new Graph(goTo);
    this.#together = toggle("Review together", "Step through the game as one", follow);
    this.#together.input.checked = true;
    this.#company = html("div", { class: "aids" }, this.#together.element, this.#friend);
    const parts = [this.#comment, this.#graph.element, this.#progress, this.#tally, this.#company];
    this.element = html("section", { class: "review", "aria-label": "Review" }, ...parts);
  }

  get together() {
    return this.#together.input.checked;
  }

  /** @param {Model} model */
  show(model) {
    const { game, frames, frame, plies, reviewing } = model;
    this.element.hidden = this.gauge.hidden = !reviewing;
    if (!reviewing) return;
    const judged = frames.filter(({ verdict }) => verdict?.chances !== undefined).length;
    set(this.#progress, { max: plies, value: judged, hidden: judged === plies });
    this.gauge.style.setProperty("--chances", `${frame.verdict?.chances ?? 50}%`);
    this.gauge.classList.toggle("flipped", model.bottom === "black");
    this.#graph.show(model);
    fill(this.#comment, ...comment(frame));
    fill(this.#tally, ...tally(model));
    this.#company.hidden = game.level !== null;
    write(this.#friend, game.friend_at === null ? "" : `with ${game[opposite(game.you)].name}`);
  }
}

/** @param {Frame} frame */
function comment({ move, verdict }) {
  if (!move) return [html("p", { class: "muted" }, "Step through the game with the buttons or the arrow keys.")];
  const mark = verdict?.mark && MARKS[verdict.mark];
  const name = `${move.number}${move.color === "white" ? "." : "…"} ${move.san}${mark ? mark.sign : ""}`;
  const sequel = verdict?.line?.slice(1).join(" ");
  const score = verdict?.score;
  return [
    html("span", { class: `score ${(verdict?.chances ?? 50) < 50 ? "for-black" : ""}` }, score ?? "…"),
    html(
      "div",
      {},
      html("p", {}, html("b", { class: verdict?.mark }, name), mark && ` is ${mark.name}.`),
      verdict?.better &&
        html("p", { class: "line" }, "Better was ", html("b", {}, verdict.better.san), html("span", {}, ` ${sequel}`)),
    ),
  ];
}

/** @param {Model} model */
function tally({ frames, game }) {
  const marks = /** @type {Mark[]} */ (Object.keys(MARKS));
  const headings = marks.map((mark) => {
    const { sign, plural } = MARKS[mark];
    return html("th", { scope: "col", class: mark, title: plural, "aria-label": plural }, sign);
  });
  const row = (/** @type {Color} */ color) => {
    const own = frames.filter(({ move }) => move?.color === color);
    const counts = marks.map((mark) => own.filter(({ verdict }) => verdict?.mark === mark).length);
    const accuracy = game.accuracy?.[color] ?? null;
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, capital(color)),
      html("td", { class: "accuracy" }, accuracy === null ? "–" : `${Math.round(accuracy)}%`),
      ...counts.map((count) => html("td", { class: count ? null : "muted" }, `${count}`)),
    );
  };
  const top = html("tr", {}, html("td"), html("th", { scope: "col" }, "Accuracy"), ...headings);
  return [html("thead", {}, top), html("tbody", {}, ...COLORS.map(row))];
}
