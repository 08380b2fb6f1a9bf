// A chapter of the guide.

/** @import { GuideChapter, GuideFigure, GuideSection } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { drawArrow } from "../board/arrows.js";
import { placementOf } from "../board/geometry.js";
import { Pieces } from "../board/pieces.js";
import { Squares } from "../board/squares.js";
import { Refusal } from "../net/socket.js";
import { fill, html, icon, svg } from "../ui/dom.js";
import { pathOf } from "./steps.js";

export class GuideScreen {
  element = html("article", { class: "sheet guide" });
  #socket;
  #id;

  /**
   * @param {Socket} socket
   * @param {string | undefined} id
   */
  constructor(socket, id) {
    this.#socket = socket;
    this.#id = id;
  }

  async open() {
    if (this.element.hasChildNodes()) return;
    const { chapters } = await this.#socket.askFor("guide", { type: "guide" });
    const index = chapters.findIndex(({ id }) => id === this.#id);
    const [chapter, next] = [chapters[index], chapters[index + 1]];
    if (!chapter) throw new Refusal("not_found", "The guide has no such chapter.");
    if (this.element.isConnected) document.title = `${chapter.title} · Tabiya`;
    const back = html("a", { class: "button", href: "#/learn" }, "All chapters");
    fill(
      this.element,
      html(
        "header",
        {},
        html("small", {}, `The guide · ${index + 1} of ${chapters.length}`),
        html("h1", {}, chapter.title),
      ),
      html("div", { class: "card" }, ...chapter.sections.map(section)),
      html("footer", { class: "row" }, back, next && linkTo(next)),
    );
  }
}

/** @param {GuideChapter} chapter */
const linkTo = ({ id, title }) =>
  html("a", { class: "button primary", href: `#/learn/guide/${id}` }, title, icon("forward"));

/** @param {GuideSection} section */
function section({ heading, text, terms, figure, link }) {
  const entries = terms.flatMap(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]);
  const words = html(
    "div",
    {},
    html("h2", {}, heading),
    ...text.split("\n\n").map((paragraph) => html("p", {}, paragraph)),
    entries.length > 0 && html("dl", {}, ...entries),
    link && html("a", { class: "button", href: link[1] }, link[0]),
  );
  return html("section", {}, words, figure && diagram(figure));
}

/** @param {GuideFigure} figure */
function diagram({ frame, caption, dots, arrows }) {
  const [placement, squares, pieces] = [placementOf(frame.board), new Squares(() => {}), new Pieces()];
  const last = frame.last ? Object.values(pathOf(frame.last)) : [];
  squares.show(placement, "white", { target: dots, check: [frame.check], last });
  squares.element.inert = true;
  pieces.show(placement, "white");
  const drawn = svg(
    "svg",
    { class: "layer arrows", viewBox: "0 0 8 8" },
    ...arrows.map((it) => drawArrow(it, "white")),
  );
  const label = [...placement].map(([square, piece]) => `${piece} ${square}`).join(", ");
  const board = html(
    "div",
    { class: "board", role: "img", "aria-label": label },
    squares.element,
    pieces.element,
    drawn,
  );
  return html("figure", {}, board, html("figcaption", {}, caption));
}
