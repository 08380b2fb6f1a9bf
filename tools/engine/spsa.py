#!/usr/bin/env python3
"""Tunes the search's numbers by SPSA, in a binary built with `--features tune`.

Each step moves all numbers up or down at random, plays that setting against its opposite from one opening
with both colours, and shifts the numbers toward the winner. The gains decay as in Spall's method, with the
settings that OpenBench uses. The state is saved after each pair; run the same command again to go on.
"""

import argparse
import json
import os
import random
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

RATE_DECAY, STEP_DECAY, STABILITY = 0.602, 0.101, 0.1


@dataclass(frozen=True)
class Tunable:
    name: str
    default: float
    low: float
    high: float
    last_step: float
    last_rate: float

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)


def read_tunables(engine: str, pattern: str) -> list[Tunable]:
    lines = subprocess.run([engine, "spsa"], capture_output=True, text=True, check=False).stdout.splitlines()
    rows = [line.split(", ") for line in lines if ", int, " in line]
    if not rows:
        raise SystemExit(f"{engine} lists no tunable numbers: build it with --features tune")
    chosen = [Tunable(name, *map(float, numbers)) for name, _, *numbers in rows if re.search(pattern, name)]
    if not chosen:
        raise SystemExit(f"no tunable number matches '{pattern}'")
    return chosen


def play_pair(args: argparse.Namespace, plus: dict[str, int], minus: dict[str, int], seed: int) -> int:
    """The wins of `plus` less its losses."""
    command = [args.engine, "referee", "--json", "-testEnv", "-rounds", "1", "-games", "2", "-repeat"]
    for name, values in (("plus", plus), ("minus", minus)):
        command += ["-engine", "cmd=self", f"name={name}"]
        command += [f"option.{option}={value}" for option, value in values.items()]
    command += [
        *("-each", f"tc={args.clock}", "option.Hash=16", "option.Move Overhead=0"),
        *("-openings", f"file={args.book}", "order=random", "-srand", str(seed)),
        *("-resign", "movecount=3", "score=500", "twosided=true"),
        *("-draw", "movenumber=34", "movecount=8", "score=20"),
    ]
    match = subprocess.run(command, capture_output=True, text=True, check=False)
    if match.returncode:
        raise SystemExit(f"a pair was not finished: {match.stderr.strip()}")
    standing = json.loads(match.stdout.splitlines()[-1])["standings"]["engines"][0]
    return int(standing["wins"] - standing["losses"])


class Run:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.lock = args, threading.Lock()
        self.tunables = [
            replace(each, last_step=each.last_step * args.steps, last_rate=each.last_rate * args.rates)
            for each in read_tunables(args.engine, args.only)
        ]
        saved = json.loads(args.state.read_bytes()) if args.state.exists() else {}
        self.pairs: int = saved.get("pairs", 0)
        self.values = {each.name: each.default for each in self.tunables}
        self.values.update(saved.get("values", {}))

    def step(self, number: int) -> None:
        rng, last = random.Random(number), self.args.pairs
        widening = (last / number) ** STEP_DECAY
        quickening = ((STABILITY * last + last) / (STABILITY * last + number)) ** RATE_DECAY
        shifts = {each: rng.choice((-1, 1)) * each.last_step * widening for each in self.tunables}

        def setting(sign: int) -> dict[str, int]:
            # Rounded at random, so that a small number still feels a shift of less than one.
            values = {each: self.values[each.name] + sign * shift for each, shift in shifts.items()}
            return {each.name: int(each.clamp(value + rng.random())) for each, value in values.items()}

        lead = play_pair(self.args, setting(1), setting(-1), number)
        with self.lock:
            for each, shift in shifts.items():
                change = each.last_rate * quickening * each.last_step**2 * lead / shift
                self.values[each.name] = each.clamp(self.values[each.name] + change)
            self.pairs += 1
            partial = self.args.state.with_name(self.args.state.name + ".part")
            partial.write_text(json.dumps({"pairs": self.pairs, "values": self.values}, indent=1))
            partial.replace(self.args.state)
            print(f"{self.pairs} of {last} pairs", end="\r", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the binary to tune, which also referees")
    parser.add_argument("--book", type=Path, required=True, help="openings; lopsided ones draw less")
    parser.add_argument("--state", type=Path, required=True, help="where the run is kept")
    parser.add_argument("--clock", default="2+0.02")
    parser.add_argument("--pairs", type=int, default=5000, help="pairs of games in the whole run")
    parser.add_argument("--only", default="", metavar="REGEX", help="tune the numbers whose names match")
    parser.add_argument("--steps", type=float, default=1, help="times the usual steps; 3 suits a short run")
    parser.add_argument("--rates", type=float, default=1, help="times the usual learning rates")
    parser.add_argument("--cores", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    run = Run(args)
    with ThreadPoolExecutor(args.cores) as pool:
        list(pool.map(run.step, range(run.pairs + 1, args.pairs + 1)))
    print()
    for each in run.tunables:
        print(f"{each.name} = {round(run.values[each.name])}, from {each.default:.0f}")


if __name__ == "__main__":
    main()
