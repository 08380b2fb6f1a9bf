// The real `tabiya play`, on loopback, with a data folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY = process.env.TABIYA ?? fileURLToPath(new URL("../../target/debug/tabiya", import.meta.url));

export class Server {
  url = "http://127.0.0.1:0/";
  folder = mkdtempSync(join(tmpdir(), "tabiya-play-"));
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /**
   * Starts on any free port, and later on the same one again.
   * @param {string[]} more Further flags.
   */
  async start(...more) {
    const flags = ["--no-open", "--data-dir", this.folder, "--listen", new URL(this.url).host, ...more];
    // A write past the limit of `fillDisk` must fail, and not end the process.
    const command = ["-c", 'trap "" XFSZ; exec "$@"', "sh", BINARY, "play", ...flags];
    const child = spawn("sh", command, { stdio: ["ignore", "pipe", "pipe"] });
    child.stderr.pipe(process.stderr, { end: false });
    this.#process = child;
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      this.url = line.replace("Play at ", "");
      return this;
    }
    throw new Error("the server did not start");
  }

  /** @param {boolean} isFull Whether the server's writes to files fail from now on. */
  fillDisk(isFull) {
    execFileSync("prlimit", [`--pid=${this.#process?.pid}`, `--fsize=${isFull ? 0 : "unlimited"}:`]);
  }

  /** As `kill -9` does. */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async discard() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
