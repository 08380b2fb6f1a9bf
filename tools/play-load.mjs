// Loads a `tabiya play` of its own, on loopback: games between people at a move a second each, while the
// computer thinks at level 5. It then kills the server in mid-play, and checks that every acknowledged move
// is still there. Exits with 1 if one is lost, or if the 99th percentile from move to opponent is too slow.
//
// With --stored, the database first gets so many players and ten times as many rated games, and a profile and the
// leaderboards must keep the same limit. With --seekers, so many join the queues at once, a third of the way in,
// and nine in ten must have a game by the end.
//
//   npm ci --prefix tests/browser
//   TABIYA=target/release/tabiya node tools/play-load.mjs [--games 500] [--computers 4] [--seconds 40] [--limit-ms 50]
//                                                         [--stored 0] [--seekers 0]

import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Client } from "../tests/browser/client.js";
import { Server } from "../tests/browser/server.js";
import { Crowd, store, timeLookups } from "./arena/crowd.mjs";

const { values: flags } = parseArgs({
  options: {
    games: { type: "string", default: "500" },
    computers: { type: "string", default: "4" },
    seconds: { type: "string", default: "40" },
    stored: { type: "string", default: "0" },
    seekers: { type: "string", default: "0" },
    "limit-ms": { type: "string", default: "50" },
  },
});
for (const [name, value] of Object.entries(flags)) {
  if (!/^(\d+|Infinity)$/.test(value) || (value === "Infinity" && name !== "limit-ms")) {
    console.error(`error: --${name} takes a whole number`);
    process.exit(2);
  }
}

const [stored, seekers] = [Number(flags.stored), Number(flags.seekers)];
if (stored > 0 && stored < 100) {
  console.error("error: --stored takes 0, or 100 or more");
  process.exit(2);
}

/** @typedef {{ cookie: string, game: number, moves: string[] }} Ledger The acknowledged moves of a game. */

/** @type {Ledger[]} */
const ledgers = [];
/** @type {number[]} Milliseconds from sending a move until the opponent has it. */
const delays = [];
const computer = { moves: 0, thinkingMs: 0 };
const crowd = new Crowd();
/** @type {Map<string, number[]>} */
let lookups = new Map();
/** @type {number[]} The delays of the moves in the three seconds after the crowd came. */
let crowdedDelays = [];
const server = new Server();
let killed = false;

/** @param {Client} client */
function newLedger({ cookie, game }) {
  /** @type {Ledger} */
  const ledger = { cookie, game: game.game, moves: [] };
  ledgers.push(ledger);
  return ledger;
}

/** @param {Client} client */
function randomMove({ game: { legal }, plies }) {
  const move = legal[Math.floor(Math.random() * legal.length)]?.uci ?? "";
  return /** @type {const} */ ({ type: "move", ply: plies, move });
}

async function seatPair() {
  const [host, guest] = await Promise.all([Client.connect(server.url), Client.connect(server.url)]);
  await host.ask({ type: "create_room", name: "Host" });
  await guest.ask({ type: "join_room", code: host.room, name: "Guest" });
  await host.ask({ type: "set_room", clock: { base: 900, increment: 10 }, color: "random" });
  await host.ask({ type: "start_room" });
  const game = host.started;
  await Promise.all([host, guest].map((client) => client.ask({ type: "open", game })));
  // A game with no moves would be aborted while the others are seated.
  const [white, black] = host.game.you === "white" ? [host, guest] : [guest, host];
  await white.play("e2e4");
  await black.play("e7e5");
  await white.until(() => white.plies === 2);
  return /** @type {const} */ ([host, guest]);
}

/**
 * Moves keep to a timetable, and a delay counts from when a move was due if the one before held it up.
 * @param {readonly [Client, Client]} pair
 */
async function playPair([host, guest]) {
  let ledger = newLedger(host);
  ledger.moves.push("e2e4", "e7e5");
  for (let due = performance.now() + Math.random() * 1000; !killed; due += 1000) {
    if (host.game.result) {
      for (const client of [guest, host]) await client.ask({ type: "rematch", agree: true });
      const game = host.game.rematch;
      if (game === null) throw new Error("no rematch began");
      await Promise.all([host, guest].map((client) => client.ask({ type: "open", game })));
      ledger = newLedger(host);
    }
    const isLate = performance.now() > due;
    await sleep(Math.max(0, due - performance.now()));
    const [mover, opponent] = host.game.turn === host.game.you ? [host, guest] : [guest, host];
    const request = randomMove(mover);
    const sent = isLate ? due : performance.now();
    await Promise.all([
      mover.ask(request).then(() => ledger.moves.push(request.move)),
      opponent.until(() => opponent.plies > request.ply).then(() => delays.push(performance.now() - sent)),
    ]);
  }
}

/** Answers the computer at once, and starts afresh before it finds a mate, so that it thinks all the time. */
async function playComputer() {
  const client = await Client.connect(server.url);
  while (!killed) {
    await client.ask({ type: "play", level: 5, color: "white", assist: false, reactions: true });
    await client.ask({ type: "open", game: client.started });
    while (!client.game.result && client.plies < 12) {
      await client.ask(randomMove(client));
      const asked = performance.now();
      await client.until(() => client.game.legal.length > 0 || client.game.result !== null);
      computer.moves++;
      computer.thinkingMs += performance.now() - asked;
    }
    if (!client.game.result) await client.ask({ type: "resign" });
  }
}

async function countLostMoves() {
  let lost = 0;
  for (const { cookie, game, moves } of ledgers) {
    const client = await Client.connect(server.url, cookie);
    await client.ask({ type: "open", game });
    lost += moves.filter((move, index) => client.game.frames[index + 1]?.move?.uci !== move).length;
    client.close();
  }
  return lost;
}

async function rush() {
  await sleep((Number(flags.seconds) * 1000) / 3);
  const before = delays.length;
  await Promise.all([crowd.join(), sleep(3000).then(() => (crowdedDelays = delays.slice(before)))]);
}

async function measure() {
  await server.start();
  if (stored) {
    await server.kill();
    store(server, stored, Math.max(1, seekers));
    await server.start();
    lookups = await timeLookups(server);
  }
  await crowd.gather(server, seekers);
  const pairs = [];
  for (let index = 0; index < Number(flags.games); index++) pairs.push(await seatPair());
  const playing = [...pairs.map(playPair), ...Array.from({ length: Number(flags.computers) }, playComputer)];
  if (seekers) playing.push(rush());
  const failure = Promise.all(playing.map((game) => game.catch((error) => killed || Promise.reject(error))));
  await Promise.race([sleep(Number(flags.seconds) * 1000), failure]);
  killed = true;
  await server.kill();
  await failure;
  await server.start();
  return countLostMoves();
}

const lost = await measure().finally(() => server.discard());
const percentile = (/** @type {number[]} */ times, /** @type {number} */ share) =>
  times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1] ?? NaN;
const acknowledged = ledgers.reduce((sum, { moves }) => sum + moves.length, 0);
/** @param {number[]} times */
function spread(times) {
  const ms = (/** @type {number} */ share) => `${percentile(times, share).toFixed(1)} ms`;
  return `median ${ms(0.5)}, 99th percentile ${ms(0.99)}, worst ${ms(1)}`;
}
console.log(`${cpus()[0]?.model}, ${cpus().length} cores`);
console.log(
  `${flags.games} games for ${flags.seconds} s: ${acknowledged} moves acknowledged, ${lost} lost after kill -9`,
);
console.log(`move to opponent: ${spread(delays)}`);
console.log(
  `${flags.computers} computer games: ${computer.moves} moves in ${(computer.thinkingMs / 1000).toFixed(0)} s of waiting`,
);
for (const [name, times] of lookups) console.log(`${name}, of ${stored} players: ${spread(times)}`);
if (seekers) {
  console.log(`${seekers} joined the queues at once: acknowledged after ${spread(crowd.joins)}`);
  console.log(`${crowd.waits.length} of them had a game after ${spread(crowd.waits)}`);
  console.log(`move to opponent in the 3 s after they came: ${spread(crowdedDelays)}`);
}
const limit = Number(flags["limit-ms"]);
const isFast = [delays, ...lookups.values()].every((times) => percentile(times, 0.99) < limit);
// The last few of a queue may be too far apart to have met yet.
const isSeated = limit === Infinity || crowd.waits.length >= Math.floor(seekers * 0.9);
process.exit(lost === 0 && isFast && isSeated ? 0 : 1);
