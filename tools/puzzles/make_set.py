#!/usr/bin/env python3
"""Mine src/puzzles/shipped.csv from games between Tabiya's levels, on one core.

Most errors make easy puzzles, and confirming is what costs. So all games are first mined with short searches, and
of those sketches only as many are confirmed as fill the bands of rating evenly, with the motifs taking turns.
Run again with the same folder, it carries on.
"""

import argparse
import csv
import itertools
import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import chess

GAMES_PER_BATCH = 200
# The `UCI_Elo` of both players, for each batch in turn.
STRENGTHS = [1000, 1200, 1400]
# Few errors matter once a game is decided.
ADJUDICATION = "-resign movecount=3 score=600 -draw movenumber=50 movecount=10 score=20 -maxmoves 80"
SCAN_NODES = 1000
SKETCH_NODES = 3 * SCAN_NODES
CONFIRM_NODES = 60_000
CONFIRMED_AT_A_TIME = 25
NOT_MOTIFS = {"opening", "middlegame", "endgame", "oneMove", "short", "long", "veryLong"}
COLUMNS = ["FEN", "Moves", "Rating", "Themes"]

Row = dict[str, str]


def play(tabiya: str, batch: int) -> str:
    elo = STRENGTHS[batch % len(STRENGTHS)]
    flags = (
        f"-each tc=inf option.Hash=1 option.UCI_LimitStrength=true option.UCI_Elo={elo} {ADJUDICATION} "
        f"-rounds {GAMES_PER_BATCH} -games 1 -srand {batch + 1} -pgnout file=games.pgn min=true"
    )
    engines = [
        ["-engine", f"cmd={tabiya}", f"name={name}", f"option.Seed={2 * batch + seed}"]
        for seed, name in enumerate("AB", start=1)
    ]
    with tempfile.TemporaryDirectory() as folder:
        command = [tabiya, "referee", *engines[0], *engines[1], *flags.split()]
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return Path(folder, "games.pgn").read_text("utf-8")


def mine(tabiya: str, games: str, nodes: int) -> list[Row]:
    command = [tabiya, *f"puzzles mine - --threads 1 --scan-nodes {SCAN_NODES} --nodes {nodes}".split()]
    done = subprocess.run(command, input=games, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        sys.exit(done.stderr)
    return [{name: row[name] for name in COLUMNS} for row in csv.DictReader(done.stdout.splitlines())]


def save(path: Path, text: str) -> None:
    """An interruption leaves no half of a file."""
    unfinished = path.with_suffix(".part")
    unfinished.write_text(text, "utf-8", newline="\n")
    unfinished.replace(path)


def sketches_of(tabiya: str, folder: Path, batch: int) -> list[Row]:
    games, sketches = folder / f"games-{batch}.pgn", folder / f"sketches-{batch}.json"
    if not sketches.exists():
        if not games.exists():
            save(games, play(tabiya, batch))
        save(sketches, json.dumps(mine(tabiya, games.read_text("utf-8"), SKETCH_NODES)))
        print(f"batch {batch} is sketched", file=sys.stderr)
    rows: list[Row] = json.loads(sketches.read_text("utf-8"))
    return rows


def error_of(row: Row) -> str:
    """The puzzle's first move, as a game in PGN."""
    board = chess.Board(row["FEN"])
    return f'[FEN "{row["FEN"]}"]\n\n{board.san(board.parse_uci(row["Moves"].split()[0]))} *\n\n'


def shown_position(row: Row) -> str:
    board = chess.Board(row["FEN"])
    board.push_uci(row["Moves"].split()[0])
    return board.epd()


def band_of(row: Row) -> int:
    return min(max(int(row["Rating"]) // 100, 5), 25)


def queues_by_band(sketches: list[Row]) -> dict[int, list[Row]]:
    """In each, the sketches take turns by their rarest motif. The same moves mostly mean the same trap."""
    rows = list({row["Moves"]: row for row in sketches}.values())
    rows = list({shown_position(row): row for row in rows}.values())
    counts = Counter(theme for row in rows for theme in row["Themes"].split())
    groups: dict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        motifs = [theme for theme in row["Themes"].split() if theme not in NOT_MOTIFS]
        groups[band_of(row)][min(motifs, key=counts.__getitem__, default="")].append(row)
    return {
        band: [row for turn in itertools.zip_longest(*by_motif.values()) for row in turn if row]
        for band, by_motif in sorted(groups.items())
    }


def confirm(tabiya: str, folder: Path, sketches: list[Row], wanted: int) -> list[Row]:
    path = folder / "verdicts.json"
    verdicts: dict[str, Row | None] = json.loads(path.read_text("utf-8")) if path.exists() else {}
    queues, filled = queues_by_band(sketches), Counter[int]()
    puzzles: list[Row] = []
    while len(puzzles) < wanted and (bands := [band for band, queue in queues.items() if queue]):
        queue = queues[min(bands, key=filled.__getitem__)]
        errors = [error_of(row) for row in queue[:CONFIRMED_AT_A_TIME]]
        del queue[:CONFIRMED_AT_A_TIME]
        if untried := [error for error in errors if error not in verdicts]:
            found = {error_of(row): row for row in mine(tabiya, "".join(untried), CONFIRM_NODES)}
            verdicts |= {error: found.get(error) for error in untried}
            save(path, json.dumps(verdicts))
        confirmed = [row for error in errors if (row := verdicts[error])]
        filled.update(map(band_of, confirmed))
        puzzles += confirmed
    return puzzles[:wanted]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the games and what is found in them")
    parser.add_argument("--tabiya", type=Path, default="target/release/tabiya")
    parser.add_argument("--batches", type=int, default=100, help=f"of {GAMES_PER_BATCH} games")
    parser.add_argument("--puzzles", type=int, default=10_000)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    tabiya = str(args.tabiya.resolve())
    sketches = [row for batch in range(args.batches) for row in sketches_of(tabiya, args.folder, batch)]
    puzzles = confirm(tabiya, args.folder, sketches, args.puzzles)
    # Like rows side by side pack better.
    puzzles.sort(key=lambda row: (row["Themes"], row["FEN"]))
    rows = csv.DictWriter(sys.stdout, COLUMNS, lineterminator="\n")
    rows.writeheader()
    rows.writerows(puzzles)
    if len(puzzles) < args.puzzles:
        sys.exit(f"only {len(puzzles)} puzzles were found: ask for more batches")


if __name__ == "__main__":
    main()
