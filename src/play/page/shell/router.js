// Shows the screen that the address names, and hands it what the server says.

/** @import { Message } from "../../messages.js" */
/** @import { Section } from "./navigation.js" */
import { Session } from "../net/session.js";
import { Refusal } from "../net/socket.js";
import { go } from "../ui/address.js";
import { byId, fill, html, write } from "../ui/dom.js";
import { toast, withdrawQuestions } from "../ui/feedback.js";
import { playSound } from "../ui/sound.js";
import { Navigation } from "./navigation.js";

/**
 * @typedef {object} Screen What fills the page at one address.
 * @property {HTMLElement} element
 * @property {() => Promise<unknown>} open Called again after each reconnection. A refusal replaces the screen.
 * @property {(message: Message) => void} [receive]
 * @property {() => void} [lost] The connection is down.
 * @property {() => void} [close]
 * @property {boolean} [isEngaged] Someone is waiting for the player here, so a new game does not take them away.
 * @property {boolean} [leadsToGame] Once a game has started, Back skips this screen.
 */

/**
 * @typedef {object} Route
 * @property {RegExp} address
 * @property {string} section Its name in the navigation.
 * @property {(session: Session, parts: (string | undefined)[]) => Screen} screen Given the groups of `address`.
 */

/** @typedef {{ receive: (message: Message) => void }} Fixture What stays on the page whatever the screen. */

export class Router {
  #session = new Session({
    receive: (message) => this.#receive(message),
    found: () => {
      write(byId("connection"), "");
      void this.#open();
    },
    lost: () => {
      write(byId("connection"), "Reconnecting…");
      this.#screen?.lost?.();
    },
  });
  /** @type {Screen | null} */
  #screen = null;
  #routes;
  #navigation;
  #fixtures;

  /**
   * @param {Section[]} sections
   * @param {Route[]} routes The first that matches is taken.
   * @param {((session: Session) => Fixture)[]} fixtures
   */
  constructor(sections, routes, fixtures) {
    this.#fixtures = fixtures.map((make) => make(this.#session));
    this.#routes = routes;
    this.#navigation = new Navigation(sections);
    addEventListener("hashchange", () => this.#route());
    this.#route();
  }

  #route() {
    const route = this.#routes.find(({ address }) => address.test(location.hash));
    if (!route) return go("#/", { replace: true });
    this.#screen?.close?.();
    withdrawQuestions();
    document.title = "Tabiya";
    this.#navigation.showSection(route.section);
    this.#screen = route.screen(this.#session, route.address.exec(location.hash)?.slice(1) ?? []);
    fill(byId("screen"), this.#screen.element).focus({ preventScroll: true });
    scrollTo(0, 0);
    void this.#open();
  }

  async #open() {
    const screen = this.#screen;
    if (!screen || !this.#session.socket.isUp) return;
    try {
      await screen.open();
      if (screen === this.#screen && !screen.element.isConnected) fill(byId("screen"), screen.element);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "offline" && screen === this.#screen) showDeadEnd(error.message);
    }
  }

  /** @param {Message} message */
  #receive(message) {
    this.#navigation.showName(this.#session.name);
    for (const fixture of this.#fixtures) fixture.receive(message);
    if (message.type === "started") {
      this.#goToGame(message.game);
    } else if (message.type === "game_started") {
      playSound("notice");
      if (this.#screen?.isEngaged && location.hash !== `#/game/${message.game}`) {
        toast(`Your game with ${message.opponent} has started. It waits on the start page.`);
      } else {
        this.#goToGame(message.game);
      }
    } else if (message.type === "refused") {
      toast(message.message);
    } else {
      this.#screen?.receive?.(message);
    }
  }

  /** @param {number} game */
  #goToGame(game) {
    go(`#/game/${game}`, { replace: this.#screen?.leadsToGame });
  }
}

/** @param {string} reason */
function showDeadEnd(reason) {
  const home = html("a", { class: "button primary", href: "#/" }, "To the start page");
  fill(byId("screen"), html("section", { class: "card lone" }, html("h1", {}, reason), home));
}
