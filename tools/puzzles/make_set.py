#!/usr/bin/env python3
"""Play games between Tabiya's levels, mine them on one core, and print src/puzzles/shipped.csv.

Easy puzzles are the most common by far, so the bands of rating take turns, as do the motifs within a band,
until there are enough. Run again with the same folder, it carries on.
"""

import argparse
import csv
import itertools
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import chess

GAMES_PER_BATCH = 100
# Few errors matter once a game is decided.
ADJUDICATION = "-resign movecount=2 score=450 -draw movenumber=40 movecount=8 score=15"
MINE = "puzzles mine - --traps --scan-nodes 400 --nodes 12000 --threads 1"
NOT_MOTIFS = {"opening", "middlegame", "endgame", "oneMove", "short", "long", "veryLong"}
COLUMNS = ["FEN", "Moves", "Rating", "Themes"]

Row = dict[str, str]


@dataclass(frozen=True)
class Source:
    """A kind of game."""

    name: str
    book: str
    # The `UCI_Elo` of both players, for each batch in turn.
    strengths: tuple[int, ...]
    most_moves: int
    batches: int


SOURCES = [
    Source("middlegames", "unbalanced.epd", (800, 1000, 600, 1200), most_moves=50, batches=10),
    Source("endings", "endgames.epd", (800, 1000), most_moves=25, batches=103),
    Source("club", "unbalanced.epd", (1400,), most_moves=50, batches=5),
]


def play(tabiya: str, books: Path, source: Source, batch: int) -> str:
    starts = (books / source.book).read_text("utf-8").splitlines()
    first = batch * GAMES_PER_BATCH
    starts = [starts[index % len(starts)] for index in range(first, first + GAMES_PER_BATCH)]
    elo = source.strengths[batch % len(source.strengths)]
    flags = (
        f"-each tc=inf depth=20 option.Hash=1 option.UCI_LimitStrength=true option.UCI_Elo={elo} "
        f"-openings file=book.epd order=sequential -rounds {GAMES_PER_BATCH} -games 1 "
        f"{ADJUDICATION} -maxmoves {source.most_moves} -pgnout file=games.pgn min=true"
    )
    command = [tabiya, "referee", *flags.split()]
    for seed, name in enumerate("AB", start=2 * batch + 1):
        command += ["-engine", f"cmd={tabiya}", f"name={name}", f"option.Seed={seed}"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "book.epd").write_text("\n".join(starts), "utf-8")
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return Path(folder, "games.pgn").read_text("utf-8")


def save(path: Path, text: str) -> None:
    """An interruption leaves no half of a file."""
    unfinished = path.with_suffix(".part")
    unfinished.write_text(text, "utf-8", newline="\n")
    unfinished.replace(path)


def puzzles_of(tabiya: str, books: Path, folder: Path, source: Source, batch: int) -> list[Row]:
    games, puzzles = (folder / f"{source.name}-{batch}.{kind}" for kind in ("pgn", "csv"))
    if not puzzles.exists():
        print(f"{source.name}: batch {batch + 1} of {source.batches}", file=sys.stderr)
        if not games.exists():
            save(games, play(tabiya, books, source, batch))
        with games.open() as pgn:
            save(puzzles, subprocess.check_output([tabiya, *MINE.split()], stdin=pgn, encoding="utf-8"))
    return list(csv.DictReader(puzzles.read_text("utf-8").splitlines()))


def shown_position(row: Row) -> str:
    board = chess.Board(row["FEN"])
    board.push_uci(row["Moves"].split()[0])
    return board.epd()


def in_turns(rows: Iterable[Row], group_of: Callable[[Row], object]) -> list[Row]:
    groups: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        groups[group_of(row)].append(row)
    return [row for turn in itertools.zip_longest(*groups.values()) for row in turn if row]


def choose(found: list[Row], wanted: int) -> list[Row]:
    # The same moves mostly mean the same trap.
    rows = {shown_position(row): row for row in {row["Moves"]: row for row in found}.values()}.values()
    counts = Counter(theme for row in rows for theme in row["Themes"].split())

    def rarest_motif(row: Row) -> str:
        motifs = (theme for theme in row["Themes"].split() if theme not in NOT_MOTIFS)
        return min(motifs, key=counts.__getitem__, default="")

    return in_turns(in_turns(rows, rarest_motif), lambda row: max(int(row["Rating"]), 500) // 100)[:wanted]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, help="the folder with unbalanced.epd and endgames.epd")
    parser.add_argument("folder", type=Path, help="for the games and what is found in them")
    parser.add_argument("--tabiya", type=Path, default="target/release/tabiya")
    parser.add_argument("--puzzles", type=int, default=10_000)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    found = [
        row
        for source in SOURCES
        for batch in range(source.batches)
        for row in puzzles_of(str(args.tabiya.resolve()), args.books, args.folder, source, batch)
    ]
    puzzles = choose(found, args.puzzles)
    out = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore", lineterminator="\n")
    out.writeheader()
    # Like rows side by side pack better.
    out.writerows(sorted(puzzles, key=lambda row: (row["Themes"], row["FEN"])))
    if len(puzzles) < args.puzzles:
        sys.exit(f"the games hold only {len(puzzles)} puzzles")


if __name__ == "__main__":
    main()
