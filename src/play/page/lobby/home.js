// The start page.

/** @import { GameList, Message, Welcome } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */
import { button, fill, form, html } from "../dom.js";
import { complain } from "../feedback.js";
import { preferences, remember } from "../preferences.js";
import { clockOf, clockPicker, colorPicker, field, levelPicker, nameInput } from "./choices.js";
import { pastGame, runningGame } from "./game-list.js";

export class HomeScreen {
  #socket;
  #name = nameInput();
  #running = html("ul", { class: "running" });
  #past = html("ul", { class: "past card" });
  #more = button({}, () => this.#showOlder(), "Show older games");
  #runningSection = section("Continue your game", this.#running);
  #pastSection = section("Past games", this.#past, this.#more);
  /** @type {number | undefined} */
  #oldest;
  /** The room that was just left may still send news. */
  #wantsRoom = false;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    this.#name.value = preferences.name;
    // Hidden until the lists are known, so that nothing jumps from under the pointer.
    this.element = html(
      "div",
      { class: "home", hidden: true },
      html("h1", { class: "unseen" }, "Play chess"),
      this.#runningSection,
      html("div", { class: "ways" }, this.#computerCard(), this.#friendCard()),
      this.#pastSection,
    );
  }

  /** @param {Welcome} welcome */
  open({ name }) {
    this.#name.value ||= name ?? "";
    this.#oldest = undefined;
    return this.#socket.ask({ type: "list" });
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "list") this.#showGames(message);
    if (message.type === "room" && this.#wantsRoom) location.assign(`#/room/${message.code}`);
  }

  /** @param {GameList} list */
  #showGames({ running, past, more }) {
    fill(this.#running, ...running.map(runningGame));
    if (this.#oldest === undefined) fill(this.#past);
    this.#past.append(...past.map(pastGame));
    this.#oldest = past.at(-1)?.game ?? this.#oldest;
    this.#runningSection.hidden = running.length === 0;
    this.#pastSection.hidden = this.#past.childElementCount === 0;
    this.#more.hidden = !more;
    this.element.hidden = false;
  }

  #showOlder() {
    this.#socket.ask({ type: "list", before: this.#oldest }).catch(complain);
  }

  #computerCard() {
    const [level, color, clock] = [levelPicker(), colorPicker("You play"), clockPicker()];
    [level.value, color.value, clock.value] = [preferences.level, preferences.color, preferences.clock];
    const fen = html("input", { spellcheck: "false", autocapitalize: "off", autocomplete: "off", maxlength: 200 });
    const start = () => {
      remember({ level: level.value, color: color.value, clock: clock.value });
      const { assist, reactions } = preferences;
      const terms = { level: Number(level.value), color: color.value, clock: clockOf(clock.value) };
      this.#socket.ask({ type: "play", ...terms, assist, reactions, fen: fen.value.trim() || null }).catch(complain);
    };
    return form(
      { class: "card", "aria-label": "Play the computer" },
      start,
      html("h2", {}, "Play the computer"),
      level.element,
      color.element,
      clock.element,
      html("details", {}, html("summary", {}, "Start from a position"), field("FEN", fen)),
      html("button", { class: "button primary large" }, "Start the game"),
    );
  }

  #friendCard() {
    const create = () => {
      remember({ name: this.#name.value });
      this.#wantsRoom = true;
      this.#socket.ask({ type: "create_room", name: this.#name.value }).catch(complain);
    };
    const code = html("input", {
      class: "code-input",
      required: true,
      pattern: "\\s*([A-Za-z]\\s*){6}",
      title: "Six letters",
      autocapitalize: "characters",
      autocomplete: "off",
      spellcheck: "false",
    });
    const join = () => location.assign(`#/room/${code.value.replace(/\s/g, "").toUpperCase()}`);
    const pair = ["white knight", "black knight"].map((piece) => html("span", { class: `piece ${piece}` }));
    return html(
      "section",
      { class: "card friend" },
      html("h2", {}, "Play a friend"),
      html("div", { class: "emblem" }, ...pair),
      form(
        {},
        create,
        field("Your name", this.#name),
        html("button", { class: "button primary large" }, "Create a room"),
      ),
      html("p", { class: "divider" }, "or, if you were invited"),
      form({ class: "inline" }, join, field("Room code", code), html("button", { class: "button" }, "Find the room")),
    );
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
function section(title, ...content) {
  return html("section", { "aria-label": title }, html("h2", {}, title), ...content);
}
