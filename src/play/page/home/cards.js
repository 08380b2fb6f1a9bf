// The two ways to begin a game.

/** @import { Socket } from "../net/socket.js" */
/** @import { NameBox } from "../player/name.js" */
import { isRefusal } from "../net/socket.js";
import { RoomFinder } from "../rooms/find.js";
import { go } from "../ui/address.js";
import { clockOf, clockPicker, colorPicker, levelPicker, ratingSlider } from "../ui/choices.js";
import { field, form, html } from "../ui/dom.js";
import { Problem, complain } from "../ui/feedback.js";
import { preferences, remember } from "../ui/preferences.js";

/** @param {Socket} socket */
export function computerCard(socket) {
  const [level, color, clock] = [levelPicker(), colorPicker("You play"), clockPicker()];
  [level.value, color.value, clock.value] = [preferences.level, preferences.color, preferences.clock];
  const rating = ratingSlider(preferences.rating);
  const showRating = () => (rating.element.hidden = level.value !== "rating");
  level.element.addEventListener("change", showRating);
  showRating();
  const fen = html("input", { spellcheck: "false", autocapitalize: "off", autocomplete: "off", maxlength: 200 });
  const problem = new Problem(fen);
  const summary = html("summary", {}, "Start from a position");
  const position = html("details", {}, summary, field("FEN", fen), problem.element);
  // Asking again with the same key, after an answer was lost, leads to the same game.
  let key = String(Math.random());
  const start = async () => {
    remember({ level: level.value, rating: rating.input.valueAsNumber, color: color.value, clock: clock.value });
    const { assist, reactions } = preferences;
    const opponent = level.value === "rating" ? { rating: preferences.rating } : { level: Number(level.value) };
    const terms = { ...opponent, color: color.value, clock: clockOf(clock.value), assist, reactions };
    try {
      await socket.ask({ type: "play", ...terms, fen: fen.value.trim() || null, key });
    } catch (error) {
      if (!isRefusal(error, "bad_request")) return complain(error);
      position.open = true;
      problem.show(error);
    }
  };
  const card = form(
    { class: "card stack", "aria-label": "Play the computer" },
    start,
    html("h2", {}, "Play the computer"),
    level.element,
    rating.element,
    color.element,
    clock.element,
    position,
    html("button", { class: "button primary large" }, "Start the game"),
  );
  card.addEventListener("input", () => (key = String(Math.random())));
  return card;
}

/**
 * @param {Socket} socket
 * @param {NameBox} name
 */
export function friendCard(socket, name) {
  const create = async () => {
    const { code } = await socket.askFor("room", { type: "create_room", name: name.input.value });
    if (name.element.isConnected) go(`#/room/${code}`);
  };
  const submit = html("button", { class: "button primary large" }, "Create a room");
  const pair = ["white knight", "black knight"].map((piece) => html("span", { class: `piece ${piece}` }));
  return html(
    "section",
    { class: "card stack" },
    html("h2", {}, "Play a friend"),
    html("div", { class: "emblem" }, ...pair),
    form({ class: "stack" }, () => create().catch(complain), name.element, submit),
    html("p", { class: "divider" }, "or, if you were invited"),
    new RoomFinder(socket, { replace: false }).element,
  );
}
