// Imports a packed file of Lichess's size and layout, made from the shipped puzzles, and then times how long a
// `tabiya play` of its own takes to hand out a puzzle of each theme. Exits with 1 if the median is 20 ms or more.
// It needs Linux and the program `zstd`.
//
//   npm ci --prefix tests/browser
//   TABIYA=target/release/tabiya node tools/puzzles/large-import.mjs [ROWS]

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../../tests/browser/client.js";
import { BINARY, Server } from "../../tests/browser/server.js";

const LIMIT_MS = 20;
const ROWS_PER_WRITE = 1000;
const PLAYERS = 5;

const rows = Number(process.argv[2] ?? 5_000_000);
const [header = "", ...lines] = execFileSync(BINARY, ["puzzles", "export"], { encoding: "utf8", maxBuffer: 1 << 26 })
  .trim()
  .split("\n");
const shipped = lines.map((line) => line.split(","));

/** @param {number} index */
function row(index) {
  const [, fen, moves, , , , , themes] = shipped[index % shipped.length] ?? [];
  const id = index.toString(36).padStart(5, "0");
  const rating = Math.round(400 + 1200 * (Math.random() + Math.random()));
  return `${id},${fen},${moves},${rating},75,90,1000,${themes},https://example.org/${id},\n`;
}

function* file() {
  yield `${header}\n`;
  for (let first = 0; first < rows; first += ROWS_PER_WRITE) {
    yield Array.from({ length: Math.min(ROWS_PER_WRITE, rows - first) }, (_, index) => row(first + index)).join("");
  }
}

/** @param {string} folder */
async function importFile(folder) {
  const path = join(folder, "puzzles.csv.zst");
  const packer = spawn("zstd", ["-1", "-q", "-o", path], { stdio: ["pipe", "inherit", "inherit"] });
  await Promise.all([pipeline(file(), packer.stdin), once(packer, "exit")]);

  const started = performance.now();
  const child = spawn(BINARY, ["puzzles", "import", path, "--data-dir", folder], { stdio: "inherit" });
  /** @type {number[]} */
  const peaks = [];
  for (; child.exitCode === null && child.signalCode === null; await sleep(200)) {
    const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    if (kilobytes) peaks.push(Math.round(Number(kilobytes) / 1024));
  }
  if (child.exitCode !== 0) throw new Error("the import failed");
  const seconds = ((performance.now() - started) / 1000).toFixed(0);
  const megabytes = (statSync(join(folder, "puzzles.sqlite3")).size / 1e6).toFixed(0);
  const byQuarter = [1, 2, 3, 4].map((quarter) => peaks[Math.ceil((peaks.length * quarter) / 4) - 1]);
  console.log(`${seconds} s, ${megabytes} MB on disk; peak memory after each quarter: ${byQuarter.join(", ")} MiB`);
}

/** @param {Server} server */
async function timePicks(server) {
  const themes = new Set(shipped.flatMap((fields) => fields[7]?.split(" ") ?? []));
  /** @type {number[]} */
  const trips = [];
  for (let player = 0; player < PLAYERS; player++) {
    const client = await Client.connect(server.url);
    for (const theme of [undefined, ...themes]) {
      // A person's pace, which the server's limit on requests allows.
      await sleep(100);
      const sent = performance.now();
      await client.ask({ type: "train", theme });
      trips.push(performance.now() - sent);
    }
    client.close();
  }
  return trips.sort((a, b) => a - b);
}

const server = new Server();
try {
  await importFile(server.folder);
  const trips = await timePicks(await server.start());
  const [median = Infinity, slow] = [0.5, 0.95].map((share) => trips[Math.floor(trips.length * share)]);
  console.log(`${trips.length} picks: median ${median.toFixed(1)} ms, 95th percentile ${slow?.toFixed(1)} ms`);
  process.exitCode = Number(median >= LIMIT_MS);
} finally {
  await server.discard();
}
