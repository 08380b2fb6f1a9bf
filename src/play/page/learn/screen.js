// The section's first screen: what to do next, the lessons, and the chapters of the guide.

/** @import { GuideChapter, Lesson, Message } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { fill, html, icon } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { addressOf, countSolved, isComplete, playPipButton } from "./course.js";
import { portrait } from "./pip.js";

export class LearnScreen {
  element = html("div", { class: "sheet learn" });
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    document.title = "Learn · Tabiya";
  }

  async open() {
    const [progress, { chapters }] = await Promise.all([
      this.#socket.askFor("lessons", { type: "lessons" }),
      this.#socket.askFor("guide", { type: "guide" }),
    ]);
    const { lessons } = progress;
    const done = `${lessons.filter(isComplete).length} of ${lessons.length} done`;
    fill(
      this.element,
      this.#welcome(progress),
      listing("Lessons", done, lessons.map(lessonRow)),
      listing("The guide", "To read and look up", chapters.map(chapterRow)),
    );
  }

  /** @param {Extract<Message, { type: "lessons" }>} progress */
  #welcome({ lessons, pip_game, pip_wins }) {
    const next = lessons.find((lesson) => !isComplete(lesson));
    const hasBegun = lessons.some(countSolved);
    const plan = !next
      ? "You know every rule of chess. Come and play me!"
      : hasBegun
        ? `Good to see you! Next is lesson ${lessons.indexOf(next) + 1}: ${next.title}.`
        : "I'll show you how chess works, one move at a time. Then you can play me. I'm gentle!";
    const wins = pip_wins ? ` You have won ${counted(pip_wins, "game")} against me.` : "";
    const start = hasBegun ? "Continue" : "Start learning";
    return html(
      "section",
      { class: "card welcome" },
      portrait(next ? "calm" : "happy"),
      html("div", {}, html("h1", {}, "Learn with Pip"), html("p", {}, plan + wins)),
      html(
        "div",
        { class: "row" },
        next && html("a", { class: "button primary large", href: addressOf(next) }, start),
        playPipButton(this.#socket, pip_game, next ? "button large" : "button primary large"),
      ),
    );
  }
}

/**
 * @param {string} title
 * @param {string} note
 * @param {HTMLElement[]} rows
 */
function listing(title, note, rows) {
  const header = html("header", {}, html("h2", {}, title), html("small", {}, note));
  return html("section", { class: "listing", "aria-label": title }, header, html("ol", { class: "topics" }, ...rows));
}

/**
 * @param {Lesson} lesson
 * @param {number} index
 */
function lessonRow(lesson, index) {
  const [solved, total] = [countSolved(lesson), lesson.exercises.length];
  const pieces = lesson.emblem.map((piece) => html("span", { class: `piece ${piece}` }));
  const state = isComplete(lesson)
    ? html("span", { class: "complete", role: "img", "aria-label": "Complete" }, icon("tick"))
    : solved > 0 && html("span", { class: "chip" }, `${solved} of ${total}`);
  const text = titled(`${index + 1}. ${lesson.title}`, lesson.summary);
  const link = { class: "card", href: addressOf(lesson) };
  return html("li", {}, html("a", link, html("span", { class: "tile" }, ...pieces), text, state));
}

/** @param {GuideChapter} chapter */
function chapterRow({ id, title, summary }) {
  return html(
    "li",
    {},
    html("a", { class: "card", href: `#/learn/guide/${id}` }, titled(title, summary), icon("forward")),
  );
}

/**
 * @param {string} title
 * @param {string} summary
 */
const titled = (title, summary) => html("div", {}, html("strong", {}, title), " ", html("small", {}, summary));
