// One exercise on a board. The server hears every step from the start each time, so nothing is lost with a connection.

/** @import { BoardArrow, LessonExercise, LessonFrame, Role } from "../../messages.js" */
/** @import { Path, Square } from "../board/geometry.js" */
/** @import { Socket } from "../net/socket.js" */
import { Board } from "../board/board.js";
import { placementOf, sketchMove } from "../board/geometry.js";
import { choosePromotion } from "../board/promotion.js";
import { isRefusal } from "../net/socket.js";
import { announce, complain } from "../ui/feedback.js";
import { playSound } from "../ui/sound.js";
import { pathOf, targetsOf } from "./steps.js";

/** How long a position stays before Black's move is shown. */
const FRAME_MS = 650;

export class ExerciseBoard {
  #board = new Board({
    move: (path) => void this.#move(path),
    miss: (from, to) => this.#miss(from, to),
  });
  element = this.#board.element;
  /** @type {LessonExercise | null} The server's last word. */
  view = null;
  /** @type {BoardArrow | "none" | null} */
  hint = null;
  #names = { lesson: "", exercise: "" };
  /** @type {string[]} */
  #steps = [];
  /** @type {LessonFrame[]} The first is on show. */
  #frames = [];
  /** @type {Path & { promotion?: Role } | null} A move that is on its way to the server. */
  #sketch = null;
  /** Ends whatever is under way: a request, a replay of frames or the choice of a promotion. */
  #work = new AbortController();
  #isBusy = true;
  #socket;
  #changed;

  /**
   * @param {Socket} socket
   * @param {() => void} changed
   */
  constructor(socket, changed) {
    this.#socket = socket;
    this.#changed = changed;
  }

  /**
   * @param {string} lesson
   * @param {string} exercise
   */
  begin(lesson, exercise) {
    [this.#names, this.view] = [{ lesson, exercise }, null];
    return this.restart();
  }

  restart() {
    this.#steps = [];
    return this.sync();
  }

  close() {
    this.#work.abort();
  }

  /** Has the steps judged, and shows what comes of them. */
  async sync() {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    [this.#isBusy, this.hint] = [true, null];
    this.#draw();
    try {
      const view = await this.#socket.askFor("exercise", { type: "exercise", ...this.#names, steps: this.#steps });
      if (!signal.aborted) await this.#present(view, signal);
    } catch (error) {
      // After a break the screen is opened again, and the same steps are sent.
      if (signal.aborted || isRefusal(error, "offline")) return;
      complain(error);
      this.#steps.pop();
      [this.#sketch, this.#isBusy] = [null, false];
      this.#draw();
    }
  }

  async askForHint() {
    const { signal } = this.#work;
    const { arrow } = await this.#socket.askFor("exercise_hint", {
      type: "exercise_hint",
      ...this.#names,
      steps: this.#steps,
    });
    if (signal.aborted) return;
    this.hint = arrow ?? "none";
    if (arrow) announce(arrow.from === arrow.to ? `Hint: ${arrow.to}.` : `Hint: ${arrow.from} to ${arrow.to}.`);
    this.#draw();
    this.#changed();
  }

  /**
   * @param {LessonExercise} view
   * @param {AbortSignal} signal
   */
  async #present(view, signal) {
    if (view.status === "slip") this.#steps.pop();
    if (view.status === "solved") playSound("notice");
    [this.view, this.#frames, this.#sketch] = [view, view.frames, null];
    this.#changed();
    while (this.#frames.length > 1) {
      this.#draw();
      await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      if (signal.aborted) return;
      this.#frames = this.#frames.slice(1);
      const { from, to } = pathOf(this.#frames[0]?.last ?? "");
      announce(`${placementOf(this.#frames[0]?.board ?? "").get(to)} from ${from} to ${to}.`);
      playSound("move");
    }
    this.#isBusy = false;
    this.#draw();
  }

  get #isOpen() {
    return this.view?.status === "open" || this.view?.status === "slip";
  }

  #draw() {
    const [view, frame, sketch] = [this.view, this.#frames[0], this.#sketch];
    this.element.ariaBusy = String(this.#isBusy);
    if (!view || !frame) return;
    const [placement, hint] = [placementOf(frame.board), this.hint === "none" ? null : this.hint];
    this.#board.show({
      placement: sketch ? sketchMove(placement, sketch, "white") : placement,
      bottom: "white",
      movable: this.#isOpen && !this.#isBusy && !view.taps ? "white" : null,
      targets: targetsOf(view.legal),
      premoving: false,
      premove: null,
      last: sketch ?? (frame.last ? pathOf(frame.last) : null),
      check: sketch ? null : frame.check,
      loose: [],
      arrows: hint ? [hint] : this.#isBusy ? [] : view.arrows,
      badge: null,
      stars: view.stars,
      found: view.found,
    });
  }

  /** @param {Path} path */
  async #move(path) {
    const step = path.from + path.to;
    /** @type {Role | undefined} */
    let promotion;
    if (this.view?.legal.includes(`${step}q`)) {
      const options = /** @type {const} */ ({ square: path.to, color: "white", bottom: "white" });
      promotion = (await choosePromotion(this.element, { ...options, signal: this.#work.signal })) ?? undefined;
      if (!promotion) return this.#draw();
    }
    this.#sketch = { ...path, promotion };
    playSound("move");
    this.#take(step + (promotion === "knight" ? "n" : (promotion?.charAt(0) ?? "")));
  }

  /**
   * A move that is not allowed goes to the server too, which says why.
   * @param {Square | null} from
   * @param {Square} to
   */
  #miss(from, to) {
    if (this.#isOpen && !this.#isBusy) this.#take((from ?? "") + to);
  }

  /** @param {string} step */
  #take(step) {
    this.#steps.push(step);
    void this.sync();
  }
}
