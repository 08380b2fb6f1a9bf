// Where a learner stands in the lessons, and the way to a game with Pip.

/** @import { Lesson } from "../../messages.js" */
/** @import { Socket } from "../net/socket.js" */
import { go } from "../ui/address.js";
import { button } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";

/** @param {Lesson} lesson */
export const countSolved = ({ exercises }) => exercises.filter(({ solved }) => solved).length;

/** @param {Lesson} lesson */
export const isComplete = (lesson) => countSolved(lesson) === lesson.exercises.length;

/** @param {Lesson} lesson */
export const addressOf = ({ id }) => `#/learn/${id}`;

/**
 * Starts a game with Pip, or goes back to the one that is unfinished.
 * @param {Socket} socket
 * @param {number | null} unfinished
 * @param {string} style
 */
export function playPipButton(socket, unfinished, style) {
  const key = String(Math.random());
  const play = () =>
    unfinished ? go(`#/game/${unfinished}`) : socket.ask({ type: "play_pip", color: "white", key }).catch(complain);
  return button({ class: style }, play, unfinished ? "Continue with Pip" : "Play Pip");
}
