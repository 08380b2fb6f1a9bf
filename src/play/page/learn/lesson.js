// A lesson: its exercises in turn, with Pip to lead them, and the card that ends it.

/** @import { Lesson, LessonStatus, Message, PipMood } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { Refusal } from "../net/socket.js";
import { bookmark, go } from "../ui/address.js";
import { button, enable, fill, html, pauseTaps, set, tool, write } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { counted } from "../ui/words.js";
import { addressOf, countSolved, isComplete, playPipButton } from "./course.js";
import { ExerciseBoard } from "./exercise.js";
import { Speech, portrait } from "./pip.js";

/** @type {Record<LessonStatus, PipMood>} */
const MOODS = { open: "calm", slip: "thinking", failed: "worried", solved: "happy" };
const NO_WAY = "From here it cannot be done in the moves that are left. Press Restart.";

export class LessonScreen {
  element = html("div", { class: "table lesson", hidden: true });
  #title = html("h1");
  #beads = html("div", { class: "beads", role: "img" });
  #movesLeft = html("b");
  #speech = new Speech();
  #tools = {
    lessons: tool("learn", "Lessons", () => go("#/learn")),
    restart: tool("undo", "Restart", () => void this.#board.restart()),
    hint: tool("hint", "Hint", () => this.#board.askForHint().catch(complain)),
    next: tool("forward", "Skip", () => this.#begin(this.#index + 1)),
  };
  #toolbar = html("div", { class: "tools" }, ...Object.values(this.#tools));
  /** @type {Extract<Message, { type: "lessons" }> | null} */
  #course = null;
  #board;
  #socket;
  #id;
  #index;

  /**
   * @param {Socket} socket
   * @param {string} id
   * @param {number} number Of the exercise to begin with. Without a valid one, it is the first that is not solved.
   */
  constructor(socket, id, number) {
    this.#socket = socket;
    this.#id = id;
    this.#index = number - 1;
    this.#board = new ExerciseBoard(socket, () => this.#render());
    fill(
      this.element,
      html("header", { "data-edge": "top" }, this.#title, html("div", {}, this.#beads, this.#movesLeft)),
      html("div", { class: "stage" }, this.#board.element),
      html("div", { class: "panel" }, this.#speech.element, this.#toolbar),
    );
  }

  get #lesson() {
    return this.#course?.lessons.find(({ id }) => id === this.#id);
  }

  async open() {
    if (this.#lesson) return this.#lesson.exercises[this.#index] && this.#board.sync();
    this.#course = await this.#socket.askFor("lessons", { type: "lessons" });
    const lesson = this.#course.lessons.find(({ id }) => id === this.#id);
    if (!lesson) throw new Refusal("not_found", "There is no such lesson.");
    if (!this.element.isConnected) return;
    document.title = `${lesson.title} · Tabiya`;
    write(this.#title, `${this.#course.lessons.indexOf(lesson) + 1}. ${lesson.title}`);
    this.#begin(lesson.exercises[this.#index] ? this.#index : firstUnsolved(lesson));
  }

  close() {
    this.#board.close();
  }

  /** @param {number} index */
  #begin(index) {
    const lesson = this.#lesson;
    if (!lesson) return;
    const exercise = lesson.exercises[index];
    this.#index = index;
    if (!exercise) return this.#sumUp(lesson);
    bookmark(`${addressOf(lesson)}/${index + 1}`);
    // The second tap of a double tap on Next would skip an exercise.
    pauseTaps(this.#toolbar);
    void this.#board.begin(lesson.id, exercise.id);
  }

  #render() {
    const [{ view, hint }, exercises] = [this.#board, this.#lesson?.exercises ?? []];
    const exercise = exercises[this.#index];
    if (!view || !exercise) return;
    const { status, task, text, moves_left } = view;
    exercise.solved ||= status === "solved";
    const headline = status === "solved" ? "Well done!" : status === "failed" ? "Not quite" : task;
    this.#speech.say({ mood: MOODS[status], headline, text: hint === "none" ? NO_WAY : text });
    set(this.#speech.element, { "data-tone": status });

    const bead = (/** @type {{ solved: boolean }} */ it) =>
      html("i", { "data-solved": it.solved, "data-current": it === exercise });
    set(fill(this.#beads, ...exercises.map(bead)), {
      "aria-label": `Exercise ${this.#index + 1} of ${exercises.length}`,
    });
    const isOpen = status === "open" || status === "slip";
    this.#movesLeft.hidden = moves_left === null || !isOpen;
    write(this.#movesLeft, `${counted(moves_left ?? 0, "move")} left`);

    const { restart, next } = this.#tools;
    write(restart.lastElementChild ?? restart, status === "failed" ? "Try again" : "Restart");
    write(next.lastElementChild ?? next, exercise.solved ? "Next" : "Skip");
    restart.classList.toggle("primary", status === "failed");
    next.classList.toggle("primary", status === "solved");
    enable(this.#tools.hint, isOpen);
    this.element.hidden = false;
  }

  /** @param {Lesson} lesson */
  #sumUp(lesson) {
    const { lessons = [], pip_game = null } = this.#course ?? {};
    const next = lessons[lessons.indexOf(lesson) + 1];
    const left = lesson.exercises.length - countSolved(lesson);
    const style = "button primary large";
    const onward = next
      ? button({ class: style }, () => go(addressOf(next)), "Next lesson")
      : playPipButton(this.#socket, pip_game, style);
    const action = left ? button({ class: style }, () => go(addressOf(lesson)), "Try what is left") : onward;
    const farewell = lessons.every(isComplete) ? "You know every rule of chess." : "That was the last lesson.";
    const outlook = next ? `Next up: ${next.title}.` : `${farewell} Shall we play a real game? I'll help you.`;
    const actions = html(
      "div",
      { class: "stack" },
      action,
      html("a", { class: "button", href: "#/learn" }, "All lessons"),
    );
    this.#board.close();
    fill(
      set(this.element, { class: "card lone summary" }),
      portrait(left ? "calm" : "happy"),
      html("h1", {}, left ? "Nearly there" : "Lesson complete!"),
      html("p", {}, left ? `You skipped ${counted(left, "exercise")}. Hint is there if you need it.` : outlook),
      actions,
    );
    pauseTaps(actions);
    action.focus();
  }
}

/** @param {Lesson} lesson */
const firstUnsolved = ({ exercises }) =>
  Math.max(
    0,
    exercises.findIndex(({ solved }) => !solved),
  );
