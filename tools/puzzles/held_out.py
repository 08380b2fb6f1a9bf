#!/usr/bin/env python3
"""Measure `tabiya puzzles rate` against people's ratings, on the fifth that the fit never sees.

Exit code 1 means that the correlation is under 0.75.
"""

import argparse
import csv
import math
import statistics
import subprocess
import sys
import zlib
from pathlib import Path

TARGET = 0.75

Row = dict[str, str]


def is_held_out(row: Row) -> bool:
    return zlib.crc32(row["FEN"].encode()) % 10 < 2


def arguments(description: str | None) -> tuple[str, list[Row]]:
    """The binary, and the puzzles."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("puzzles", type=Path, help="in Lichess's CSV format")
    parser.add_argument("--tabiya", default="target/release/tabiya")
    args = parser.parse_args()
    return args.tabiya, list(csv.DictReader(args.puzzles.read_text("utf-8").splitlines()))


def rated(command: list[str], rows: list[Row]) -> list[Row]:
    """What the command makes of the positions and moves alone."""
    given = "FEN,Moves\n" + "".join(f"{row['FEN']},{row['Moves']}\n" for row in rows)
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return list(csv.DictReader(done.stdout.splitlines()))


def compare(title: str, pairs: list[tuple[Row, Row]]) -> float:
    theirs, ours = ([int(pair[side]["Rating"]) for pair in pairs] for side in (0, 1))
    correlation = statistics.correlation(theirs, ours)
    error = math.dist(theirs, ours) / math.sqrt(len(pairs))
    print(f"{title}: {len(pairs)} puzzles, correlation {correlation:.3f}, root mean square error {error:.0f}")
    return correlation


def main() -> int:
    tabiya, rows = arguments(__doc__)
    rows = [row for row in rows if is_held_out(row)]
    pairs = list(zip(rows, rated([tabiya, "puzzles", "rate", "-"], rows), strict=True))
    correlation = compare("held out", pairs)
    compare("those without a mate", [pair for pair in pairs if "mate" not in pair[0]["Themes"].split()])
    return int(correlation < TARGET)


if __name__ == "__main__":
    sys.exit(main())
