// The arena's part of tools/play-load.mjs: a large database, the time of its lookups, and a crowd at the queues.

/** @import { Request } from "../../src/play/messages.js" */
/** @import { Server } from "../../tests/browser/server.js" */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "../../tests/browser/client.js";

const GAMES_PER_PLAYER = 10;
const LOOKUPS = 20;
const QUEUES = [
  { base: 60, increment: 0 },
  { base: 180, increment: 2 },
  { base: 300, increment: 0 },
  { base: 600, increment: 0 },
  { base: 900, increment: 10 },
];

const tokenOf = (/** @type {number} */ player) => String(player).padStart(64, "0");

/**
 * @param {Server} server
 * @param {number} player A stored player's id. Without such a player, it is a newcomer.
 */
const visit = (server, player) => Client.connect(server.url, `tabiya_player=${tokenOf(player)}`);

/**
 * Fills the database of a server that has run once and is now stopped. It needs the program `sqlite3`.
 * @param {Server} server
 * @param {number} players
 * @param {number} withBrowser How many of them can visit.
 */
export function store(server, players, withBrowser) {
  const browsers = Array.from({ length: Math.min(players, withBrowser) }, (_, index) => {
    const hash = createHash("sha256").update(tokenOf(index + 1));
    return `(X'${hash.digest("hex")}', ${index + 1})`;
  });
  const input = [
    `.parameter set @players ${players}`,
    `.parameter set @games ${players * GAMES_PER_PLAYER}`,
    readFileSync(new URL("fill.sql", import.meta.url), "utf8"),
    `INSERT INTO browsers VALUES ${browsers.join(", ")};`,
  ].join("\n");
  execFileSync("sqlite3", ["-bail", join(server.folder, "play.sqlite3")], { input });
}

/**
 * The round trips of each lookup, in milliseconds, for the stored player who costs the most.
 * @param {Server} server
 */
export async function timeLookups(server) {
  /** @type {[string, Request][]} */
  const requests = [
    ["profile", { type: "profile" }],
    ["season's leaderboard", { type: "leaderboard" }],
    ["rating's leaderboard", { type: "leaderboard", category: "blitz" }],
  ];
  /** @type {Map<string, number[]>} */
  const times = new Map();
  for (const [name, request] of requests) {
    // One connection could not send them all at once.
    const client = await visit(server, 1);
    /** @type {number[]} */
    const trips = [];
    while (trips.length < LOOKUPS) {
      const sent = performance.now();
      await client.ask(request);
      trips.push(performance.now() - sent);
    }
    times.set(name, trips);
    client.close();
  }
  return times;
}

export class Crowd {
  /** @type {number[]} Milliseconds from joining until it was acknowledged. */
  joins = [];
  /** @type {number[]} Milliseconds from joining until the game was open. */
  waits = [];
  /** @type {Client[]} */
  #clients = [];

  /**
   * @param {Server} server
   * @param {number} size
   */
  async gather(server, size) {
    for (let player = 1; player <= size; player++) this.#clients.push(await visit(server, player));
  }

  /** All join at the same moment. It settles once each has a game, which an odd one out never does. */
  join() {
    const seeking = this.#clients.map(async (client, index) => {
      const [sent, clock] = [performance.now(), QUEUES[Math.floor(index / 2) % QUEUES.length]];
      if (clock) await client.ask({ type: "join_queue", clock, name: `Player ${index + 1}` });
      this.joins.push(performance.now() - sent);
      await client.until(() => client.started > 0);
      await client.ask({ type: "open", game: client.started });
      this.waits.push(performance.now() - sent);
    });
    return Promise.all(seeking);
  }
}
