#!/usr/bin/env python3
"""Measures the referee's own time for each move, and its memory over a long match. Linux only.

Both engines are the tests' scripted one, which sends one `info` line and its move at once. Clocks run,
and every game goes to the PGN and the saved state. The exit code is 1 if memory grows.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess

FAKE_ENGINE = Path(__file__).parent.parent / "tests/referee/fake_engine.rs"
INFO = "info depth 12 seldepth 17 multipv 1 score cp 25 nodes 51234 nps 900000 time 57 pv e2e4 e7e5 g1f3 b8c6"
ALLOWED_GROWTH_KIB = 1024


def long_game(plies: int) -> list[str]:
    """Random moves that no rule cuts short."""
    for seed in range(1000):
        rng, board = random.Random(seed), chess.Board()
        while len(board.move_stack) <= plies and not board.is_game_over(claim_draw=True):
            board.push(rng.choice(list(board.legal_moves)))
        if len(board.move_stack) > plies:
            return [move.uci() for move in board.move_stack[:plies]]
    sys.exit(f"found no game of {plies} plies")


def peak_memory_kib(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0])


def own_cpu_seconds(pid: int) -> float:
    """User and system time of all the threads of a process that has exited, without its children."""
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tabiya", default="tabiya", help="the binary")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--moves", type=int, default=75, help="by each side in a game")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["rustc", "-O", "--edition=2024", FAKE_ENGINE, "-o", folder / "fake"], check=True)
        (folder / "book.epd").write_text(chess.STARTING_FEN)
        command = [args.tabiya, "referee", "-engine", "name=A", "-engine", "name=B", "-each", "tc=60+1"]
        command += [
            f"cmd={folder}/fake",
            f"arg=moves={' '.join(long_game(2 * args.moves))}",
            f"arg=go:say {INFO}",
        ]
        command += ["-openings", f"file={folder}/book.epd", "-pgnout", f"{folder}/games.pgn"]
        command += ["-rounds", str(args.games // 2), "-maxmoves", str(args.moves)]
        started, finished, peaks = time.monotonic(), 0, []
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as referee:
            assert referee.stdout
            for line in referee.stdout:
                if line.startswith("Finished game") and "move limit" in line:
                    finished += 1
                    if finished in (args.games // 10, args.games * 9 // 10):
                        peaks.append(peak_memory_kib(referee.pid))
            cpu, wall = own_cpu_seconds(referee.pid), time.monotonic() - started
    if finished != args.games:
        sys.exit(f"only {finished} games were played to their end")

    plies = 2 * args.moves * args.games
    print(f"{args.games} games, {plies} moves")
    print(f"referee's CPU time: {1e6 * cpu / plies:.1f} µs a move")
    print(f"elapsed, with the engines and the disk: {1e6 * wall / plies:.1f} µs a move")
    print(f"peak memory: {peaks[0]} KiB after a tenth of the games, {peaks[1]} KiB after nine tenths")
    return 1 if peaks[1] - peaks[0] > ALLOWED_GROWTH_KIB else 0


if __name__ == "__main__":
    sys.exit(main())
