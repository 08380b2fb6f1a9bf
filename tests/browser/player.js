// A person at a browser of their own, and the set-up that the test files share.

/** @import { Browser, BrowserContextOptions, Page, WebSocketRoute } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @import { Message } from "../../src/play/page/protocol.js" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { Server } from "./server.js";

/** Only a test that has already failed waits this long. */
const PATIENCE_MS = 60_000;

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

export function launchChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "chromium is not on PATH, and CHROMIUM is not set");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** One server and one Chromium for a file of tests. Each visitor has cookies of their own. */
export function setUp() {
  const server = new Server();
  /** @type {Browser} */
  let browser;
  before(async () => ([browser] = await Promise.all([launchChromium(), server.start()])));
  after(() => Promise.all([browser?.close(), server.discard()]));

  /**
   * @param {TestContext} test
   * @param {BrowserContextOptions} device
   */
  async function visit(test, device = DESKTOP) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE_MS);
    const player = new Player(await context.newPage());
    test.after(async () => {
      await context.close();
      assert.deepEqual(player.faults, []);
    });
    await player.page.goto(server.url);
    return player;
  }

  return { server, visit };
}

export class Player {
  /** @type {string[]} Exceptions, missing files and breaches of the content policy. */
  faults = [];
  /** The position that the server last sent. */
  fen = "";
  /** @type {string[]} Its legal moves. */
  legal = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (entry) => {
      if (entry.type() === "error" && !entry.text().startsWith("WebSocket connection")) this.faults.push(entry.text());
    });
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => this.#overhear(JSON.parse(`${payload}`))),
    );
  }

  /** @param {Message} message */
  #overhear(message) {
    if (message.type !== "game") return;
    this.fen = message.frames.at(-1)?.fen ?? this.fen;
    this.legal = message.legal.map(({ san }) => san);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  /** @param {string} selector */
  async shows(selector) {
    await this.page.locator(selector).first().waitFor({ state: "attached" });
  }

  /** @param {string | RegExp} text */
  async sees(text) {
    await this.page.locator("header, main, #toast").getByText(text).filter({ visible: true }).first().waitFor();
  }

  /**
   * The squares that have a highlight.
   * @param {string} kind
   */
  async highlighted(kind) {
    const squares = this.page.locator(`.square.${kind}`);
    return (await squares.evaluateAll((cells) => cells.map((cell) => cell.dataset.square))).sort();
  }

  /**
   * Waits until the move list has so many moves, and gives them.
   * @param {number} count
   */
  async moves(count) {
    await this.page.waitForFunction((n) => document.querySelectorAll(".moves button").length === n, count);
    return this.page.locator(".moves button").allTextContents();
  }

  /** @param {string[]} names */
  async choose(...names) {
    for (const name of names) await this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** @param {{ fen?: string, choices?: string[] }} terms Level 1 as White, unless the choices differ. */
  async challenge({ fen, choices = [] } = {}) {
    await this.choose("1 Beginner", ...choices);
    if (fen) {
      await this.page.getByText("Start from a position").click();
      await this.page.getByLabel("FEN").fill(fen);
    }
    await this.button("Start the game").click();
    await this.square("e4").waitFor();
  }

  /** @param {string} text */
  async type(text) {
    await this.page.locator(".status.yours").waitFor();
    const entry = this.page.getByRole("textbox", { name: "Type a move" });
    await entry.fill(text);
    await entry.press("Enter");
  }

  /** @param {string} name */
  async centreOf(name) {
    const box = await this.square(name).boundingBox();
    assert(box);
    return /** @type {const} */ ([box.x + box.width / 2, box.y + box.height / 2]);
  }

  /** @param {string[]} squares */
  async click(...squares) {
    for (const name of squares) await this.page.mouse.click(...(await this.centreOf(name)));
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {() => Promise<unknown>} [meanwhile] Done while the piece is in the air.
   */
  async drag(from, to, meanwhile) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centreOf(from)));
    await mouse.down();
    await mouse.move(...(await this.centreOf(to)), { steps: 3 });
    await meanwhile?.();
    await mouse.up();
  }

  /**
   * Reloads the page with its WebSocket passing through the test.
   * @param {(message: string) => string} rewrite Applied to what the page sends.
   * @returns {Promise<{ cut: () => Promise<void>, mend: () => void }>}
   */
  async tapTheLine(rewrite = (message) => message) {
    /** @type {WebSocketRoute[]} */
    let ends = [];
    let isCut = false;
    await this.page.routeWebSocket(/\/ws$/, (pageEnd) => {
      if (isCut) return pageEnd.close();
      const serverEnd = pageEnd.connectToServer();
      pageEnd.onMessage((message) => serverEnd.send(rewrite(String(message))));
      ends = [pageEnd, serverEnd];
    });
    await this.page.reload();
    const cut = async () => {
      isCut = true;
      for (const end of ends) await end.close();
    };
    return { cut, mend: () => (isCut = false) };
  }
}

/**
 * Brings two people into a room by its link, and starts their game with the host as White.
 * @param {Player} host
 * @param {Player} guest
 */
export async function meet(host, guest, clock = "15+10") {
  await host.page.getByLabel("Your name").fill("Host");
  await host.button("Create a room").click();
  await guest.page.goto(await host.page.getByLabel("Invite link").inputValue());
  await guest.sees("invites you");
  await guest.page.getByLabel("Your name").fill("Guest");
  await guest.button("Join").click();
  await host.page.locator(".seats bdi", { hasText: "Guest" }).waitFor();
  await host.choose("White", clock);
  await host.button("Start the game").click();
  await Promise.all([host, guest].map((player) => player.square("e4").waitFor()));
}
