// A room, where two people meet and the host sets the terms of their game.

/** @import { Message, Person, Request, Room, Welcome } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */
import { button, enable, fill, form, html, write } from "../dom.js";
import { announce, complain, toast } from "../feedback.js";
import { preferences, remember } from "../preferences.js";
import { playSound } from "../sound.js";
import { capital, clockName, opposite } from "../words.js";
import { clockOf, clockPicker, clockValue, colorPicker, field, nameInput } from "./choices.js";
import { invitePanel } from "./invite.js";

export class RoomScreen {
  element = html("div", { class: "room" });
  #socket;
  #code;
  /** @type {Room | null} */
  #room = null;
  /** @type {Welcome | null} */
  #welcome = null;
  /** Changes of terms on their way, which an older answer must not undo. */
  #unanswered = 0;
  #seats = html("ul", { class: "seats" });
  #terms = html("p", { role: "status" });
  #clock = clockPicker();
  #color = colorPicker("You play");
  #start = button({ class: "button primary large" }, () => this.#ask({ type: "start_room" }), "Start the game");

  /**
   * @param {Socket} socket
   * @param {string} code
   */
  constructor(socket, code) {
    this.#socket = socket;
    this.#code = code;
    for (const { element } of [this.#clock, this.#color]) element.addEventListener("change", () => this.#sendTerms());
  }

  async #sendTerms() {
    this.#unanswered++;
    await this.#ask({ type: "set_room", clock: clockOf(this.#clock.value), color: this.#color.value });
    this.#unanswered--;
  }

  /** @param {Welcome} welcome */
  open(welcome) {
    // A restarted server may have a new address to give out.
    if (welcome.invite_url !== this.#welcome?.invite_url) this.#room = null;
    this.#welcome = welcome;
    return this.#socket.ask({ type: "open_room", code: this.#code });
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "room") this.#show(message);
    if (message.type === "room_closed") {
      toast("The room is no longer open.");
      location.replace("#/");
    }
  }

  /** @param {Request} request */
  #ask(request) {
    return this.#socket.ask(request).catch(complain);
  }

  /** @param {Room} room */
  #show(room) {
    const before = this.#room;
    this.#room = room;
    if (room.you !== before?.you) this.#layOut(room);
    if (room.you === "host" && room.guest && before && !before.guest) {
      announce(`${room.guest.name} has joined.`);
      playSound("notice");
    }
    fill(this.#seats, seat(room.host, "Host"), seat(room.guest, "Guest"));
    const color = room.color === "random" ? "Colours are drawn by lot" : `You play ${capital(opposite(room.color))}`;
    write(this.#terms, `${clockName(room.clock)} · ${color}`);
    if (!this.#unanswered) [this.#clock.value, this.#color.value] = [clockValue(room.clock), room.color];
    enable(this.#start, room.guest !== null);
  }

  /** @param {Room} room */
  #layOut({ you, code, host }) {
    document.title = `Room ${code} · Tabiya`;
    const title = html("h1", { class: "unseen" }, `Room ${code}`);
    const card = (/** @type {Node[]} */ ...parts) => html("section", { class: "card" }, ...parts);
    if (you === "host" && this.#welcome) {
      const parts = [this.#seats, this.#color.element, this.#clock.element, this.#start, this.#leave("Close the room")];
      fill(this.element, title, invitePanel(code, this.#welcome), card(html("h2", {}, "Your game"), ...parts));
    } else if (you === "guest") {
      const heading = html("h2", {}, "Waiting for ", html("bdi", {}, host.name), " to start");
      fill(this.element, title, card(heading, this.#seats, this.#terms, this.#leave("Leave the room")));
    } else {
      const name = nameInput();
      name.value = preferences.name || (this.#welcome?.name ?? "");
      const heading = html("h2", {}, html("bdi", {}, host.name), " invites you to a game");
      fill(this.element, title, card(heading, this.#terms, this.#joinForm(name)));
      name.focus();
    }
  }

  /** @param {HTMLInputElement} name */
  #joinForm(name) {
    const join = () => {
      remember({ name: name.value });
      this.#ask({ type: "join_room", code: this.#code, name: name.value });
    };
    return form({}, join, field("Your name", name), html("button", { class: "button primary large" }, "Join"));
  }

  /** @param {string} label */
  #leave(label) {
    const leave = () => this.#socket.ask({ type: "leave_room" }).then(() => location.replace("#/"), complain);
    return button({ class: "button quiet" }, leave, label);
  }
}

/**
 * @param {Person | null} person
 * @param {string} role
 */
function seat(person, role) {
  if (!person) return html("li", { class: "vacant" }, html("span", { class: "presence" }), "Waiting for your friend…");
  const presence = html("span", { class: person.online ? "presence online" : "presence" });
  return html(
    "li",
    {},
    presence,
    html("bdi", {}, person.name),
    html("small", {}, person.online ? role : `${role}, away`),
  );
}
