// A room, where two people meet and the host sets the terms of their game.

/** @import { Message, Person, Request, Room } from "../../messages.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { isRefusal } from "../net/socket.js";
import { NameBox } from "../player/name.js";
import { go } from "../ui/address.js";
import { clockOf, clockPicker, clockValue, colorPicker } from "../ui/choices.js";
import { button, enable, fill, form, html, iconButton, pauseTaps, person, toggle, write } from "../ui/dom.js";
import { announce, complain, toast } from "../ui/feedback.js";
import { playSound } from "../ui/sound.js";
import { capital, clockName, opposite } from "../ui/words.js";
import { RoomFinder } from "./find.js";
import { invitePanel } from "./invite.js";

const card = (/** @type {Child[]} */ ...parts) => html("section", { class: "card stack" }, ...parts);

export class RoomScreen {
  element = html("div", { class: "sheet columns room" });
  leadsToGame = true;
  #session;
  #code;
  /** @type {Room | null} */
  #room = null;
  /** @type {string | null | undefined} */
  #inviteUrl;
  /** Changes of terms on their way, which an older answer must not undo. */
  #unanswered = 0;
  #seats = html("ul", { class: "seats" });
  #terms = html("p", { role: "status" });
  #clock = clockPicker();
  #color = colorPicker("You play");
  #rated = toggle("Rated", "For ratings and League Points. It needs a clock.", () => this.#sendTerms());
  #start = button({ class: "button primary large" }, () => this.#ask({ type: "start_room" }), "Start the game");
  #free = iconButton("cross", "Free the seat", () => this.#ask({ type: "free_seat" }));

  /**
   * @param {Session} session
   * @param {string} code
   */
  constructor(session, code) {
    this.#session = session;
    this.#code = code.toUpperCase();
    for (const { element } of [this.#clock, this.#color]) element.addEventListener("change", () => this.#sendTerms());
  }

  async open() {
    // A restarted server may have a new address to give out.
    if (this.#session.welcome?.invite_url !== this.#inviteUrl) this.#room = null;
    this.#inviteUrl = this.#session.welcome?.invite_url;
    try {
      await this.#session.socket.ask({ type: "open_room", code: this.#code });
    } catch (error) {
      if (!isRefusal(error, "not_found")) throw error;
      const finder = new RoomFinder(this.#session.socket, { replace: true });
      finder.input.value = this.#code;
      this.#room = null;
      fill(this.element, card(html("h1", {}, "Check the code"), finder.element));
      finder.problem.show(error);
    }
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "room" && message.code === this.#code) this.#show(message);
    if (message.type === "room_closed") {
      toast("The room is no longer open.");
      go("#/", { replace: true });
    }
  }

  /** @param {Request} request */
  #ask(request) {
    return this.#session.socket.ask(request).catch(complain);
  }

  async #sendTerms() {
    this.#unanswered++;
    const clock = clockOf(this.#clock.value);
    const rated = (this.#rated.input.checked &&= clock !== null);
    await this.#ask({ type: "set_room", clock, color: this.#color.value, rated });
    this.#unanswered--;
  }

  /** @param {Room} room */
  #show(room) {
    const before = this.#room;
    this.#room = room;
    if (room.you !== before?.you) this.#layOut(room);
    if (room.you === "visitor" && before?.you === "guest") toast(`${room.host.name} has freed your seat.`);
    if (room.you === "host" && room.guest && before && !before.guest) {
      announce(`${room.guest.name} has joined.`);
      playSound("notice");
    }
    fill(this.#seats, seat(room.host, "Host"), seat(room.guest, "Guest", room.you === "host" && this.#free));
    const color = room.color === "random" ? "Colours are drawn by lot" : `You play ${capital(opposite(room.color))}`;
    write(this.#terms, `${room.rated ? "Rated · " : ""}${clockName(room.clock)} · ${color}`);
    if (!this.#unanswered) [this.#clock.value, this.#color.value] = [clockValue(room.clock), room.color];
    if (!this.#unanswered) this.#rated.input.checked = room.rated;
    this.#rated.input.disabled = room.clock === null;
    enable(this.#start, room.guest !== null);
  }

  /** @param {Room} room */
  #layOut({ you, code, host }) {
    document.title = `Room ${code} · Tabiya`;
    const title = html("h1", { class: "unseen" }, `Room ${code}`);
    const { welcome, name } = this.#session;
    if (you === "host" && welcome) {
      const terms = [this.#color.element, this.#clock.element, this.#rated.element];
      const parts = [this.#seats, ...terms, this.#start, this.#leave("Close the room")];
      fill(this.element, title, invitePanel(code, welcome), card(html("h2", {}, "Your game"), ...parts));
    } else if (you === "guest") {
      const heading = html("h2", {}, "Waiting for ", person(host.name), " to start");
      const roam = html("p", { class: "muted" }, "You can look around meanwhile: the game will fetch you.");
      fill(this.element, title, card(heading, this.#seats, this.#terms, roam, this.#leave("Leave the room")));
    } else {
      const box = new NameBox();
      const join = () => this.#ask({ type: "join_room", code, name: box.input.value });
      const submit = html("button", { class: "button primary large" }, "Join");
      const heading = html("h2", {}, person(host.name), " invites you to a game");
      fill(this.element, title, card(heading, this.#terms, form({ class: "stack" }, join, box.element, submit)));
      box.offer(name);
      if (!name) box.input.focus();
    }
  }

  /** @param {string} label */
  #leave(label) {
    const { socket } = this.#session;
    const leave = () => socket.ask({ type: "leave_room" }).then(() => go("#/", { replace: true }), complain);
    const row = html("div", { class: "row" }, button({ class: "button quiet" }, leave, label));
    pauseTaps(row);
    return row;
  }
}

/**
 * @param {Person | null} sitter
 * @param {string} role
 * @param {Child} [action]
 */
function seat(sitter, role, action) {
  if (!sitter) return html("li", { class: "vacant" }, html("span", { class: "presence" }), "Waiting for your friend…");
  return html(
    "li",
    {},
    html("span", { class: sitter.online ? "presence online" : "presence" }),
    person(sitter.name),
    !sitter.online && html("span", { class: "chip away" }, "Away"),
    html("small", {}, role),
    action,
  );
}
