#!/usr/bin/env python3
"""Plays the matches behind the strength figures, with `tabiya referee`. Run it on a quiet machine.

Each match keeps its games and its state in the output folder, and carries on from there if it is run again.
"""

import argparse
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Match:
    opponent: str
    options: tuple[str, ...] = ()
    clock: str = "1+0.01"
    games: int = 400
    threads: int = 1


MATCHES = {
    "stockfish": Match("stockfish"),
    "classical": Match("stockfish", ("option.Use NNUE=false",)),
    # At its default overhead, Ethereal barely searches on this clock.
    "ethereal": Match("ethereal-chess", ("option.MoveOverhead=10",)),
    "long": Match("stockfish", clock="10+0.1", games=100),
    "threads": Match("self", threads=2),
}


def find(program: str) -> str:
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    found = program if program == "self" else shutil.which(program, path=path)
    if not found:
        raise SystemExit(f"{program} was not found: install Debian's package of that name")
    return found


def command(name: str, match: Match, args: argparse.Namespace) -> list[str]:
    games = args.games or match.games
    return [
        *(args.tabiya, "referee"),
        *("-engine", "cmd=self", "name=Tabiya", f"option.Threads={match.threads}"),
        *("-engine", f"cmd={find(match.opponent)}", f"name={name}", "option.Threads=1", *match.options),
        *("-each", f"tc={match.clock}", "timemargin=100", "option.Hash=16"),
        *("-openings", f"file={args.book}", "format=pgn", "order=sequential"),
        *("-rounds", str(games // 2), "-games", "2", "-repeat", "-recover"),
        *("-concurrency", str(max(1, args.cores // match.threads)), "-ratinginterval", "0"),
        *("-pgnout", str(args.out / f"{name}.pgn"), "--resume"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"{', '.join(MATCHES)} (default: all)")
    parser.add_argument("--book", type=Path, required=True, help="a PGN of balanced openings")
    parser.add_argument("--out", type=Path, required=True, help="a folder for this binary's games")
    parser.add_argument("--tabiya", default="tabiya", help="the binary to measure")
    parser.add_argument("--games", type=int, help="games in each match (default: 400, and 100 for long)")
    parser.add_argument("--cores", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    if unknown := set(args.matches) - set(MATCHES):
        parser.error(f"there is no match named {', '.join(sorted(unknown))}")
    args.out.mkdir(parents=True, exist_ok=True)
    for name in args.matches or MATCHES:
        print(f"\n=== {name}", flush=True)
        if code := subprocess.run(command(name, MATCHES[name], args), check=False).returncode:
            raise SystemExit(code)


if __name__ == "__main__":
    main()
