// The start page: what waits for the player, the ways to begin a game, and the latest games.

/** @import { Message } from "../../messages.js" */
/** @import { Session } from "../net/session.js" */
import { listSection, pastGame, runningGame } from "../games/lists.js";
import { lessonsBanner } from "../learn/banner.js";
import { NameBox } from "../player/name.js";
import { fill, html, write } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { computerCard, friendCard } from "./cards.js";
import { Invitations } from "./invitations.js";

/** How many games of each kind are shown. The rest are under "Games". */
const SHORT_LIST = 3;

export class HomeScreen {
  #session;
  #invitations;
  #name = new NameBox();
  #banner = lessonsBanner();
  #running = html("ul", { class: "rows running" });
  #allRunning = html("a", { href: "#/games" });
  #past = html("ul", { class: "rows past" });

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#invitations = new Invitations(session);
    // Hidden until the lists are known, so that nothing jumps from under the pointer.
    this.element = html(
      "div",
      { class: "sheet", hidden: true },
      html("h1", { class: "unseen" }, "Play chess"),
      this.#banner,
      listSection("Waiting for you", this.#invitations.element),
      listSection("Continue your game", this.#running, this.#allRunning),
      html("div", { class: "columns" }, computerCard(session.socket), friendCard(session.socket, this.#name)),
      listSection("Past games", this.#past, html("a", { href: "#/games" }, "All games")),
    );
  }

  async open() {
    const { socket } = this.#session;
    const { running, past } = await socket.askFor("list", { type: "list" });
    // A friend's clock does not wait, and so their games come first.
    running.sort((a, b) => Number(a.mode === "practice") - Number(b.mode === "practice"));
    fill(this.#running, ...running.slice(0, SHORT_LIST).map((summary) => runningGame(summary, socket)));
    write(this.#allRunning, `All ${running.length}`);
    this.#allRunning.hidden = running.length <= SHORT_LIST;
    fill(this.#past, ...past.slice(0, SHORT_LIST).map((summary) => pastGame(summary)));
    this.#banner.hidden = running.length + past.length > 0;
    this.#name.offer(this.#session.name);
    this.#invitations.show();
    this.element.hidden = false;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "game_ended") this.open().catch(complain);
    if (message.type === "player") this.#name.offer(message.name);
    if (message.type === "waiting_rooms" || message.type === "rematch_offers") this.#invitations.show();
  }
}
