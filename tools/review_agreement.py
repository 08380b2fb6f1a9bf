#!/usr/bin/env python3
"""Measure how well the blunders that `tabiya review` marks agree with Stockfish's.

Plays games between Tabiya's levels, reviews them, has Stockfish score every position, and judges its
scores by the same thresholds. Needs PyPI's `chess`.

Games and Stockfish's scores are kept in --state, so a second run resumes and repeats only the review.
Exit code 1 means that precision or recall is under 90%.
"""

import argparse
import json
import math
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import TypedDict

import chess
import chess.engine
import chess.pgn

PAIRINGS = [(2, 3), (3, 4), (3, 3), (2, 2), (4, 4)]
BLUNDER_LOSS = 15
LOST = 7
TARGET = 0.9


class Verdict(TypedDict):
    """Stockfish's view of a position, for the side to move."""

    best: str | None
    chances: float
    mated: bool
    mates: bool


def make_game(number: int, args: argparse.Namespace) -> Path:
    path: Path = args.state / f"game-{number}.pgn"
    if not path.exists():
        draft = path.with_suffix(".part")
        draft.unlink(missing_ok=True)
        command = [args.tabiya, "referee"]
        for side, level in zip("WB", PAIRINGS[number % len(PAIRINGS)], strict=True):
            command += ["-engine", f"cmd={args.tabiya}", f"name={side}{level}", f"option.Level={level}"]
        command += ["-each", "tc=600+5", "-rounds", "1", "-games", "1", "-srand", str(number + 1)]
        subprocess.run(
            [*command, "-maxmoves", "80", "-pgnout", f"file={draft}"], check=True, capture_output=True
        )
        draft.replace(path)
    return path


def verdict(engine: chess.engine.SimpleEngine, board: chess.Board, nodes: int) -> Verdict:
    info = engine.analyse(board, chess.engine.Limit(nodes=nodes))
    score = info["score"].relative
    centipawns = score.score(mate_score=100_000)
    return {
        "best": info["pv"][0].uci() if info.get("pv") else None,
        "chances": 100 / (1 + math.exp(-0.00368 * centipawns)),
        "mated": score.is_mate() and centipawns < 0,
        "mates": score.is_mate() and centipawns > 0,
    }


def stockfish_verdicts(path: Path, args: argparse.Namespace) -> list[Verdict]:
    cache = path.with_suffix(f".stockfish-{args.stockfish_nodes}.json")
    if not cache.exists():
        with path.open(encoding="utf-8") as file:
            game = chess.pgn.read_game(file)
        if game is None:
            sys.exit(f"{path} holds no game")
        boards = [game.board(), *(node.board() for node in game.mainline())]
        with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
            scored = [verdict(engine, board, args.stockfish_nodes) for board in boards]
        draft = cache.with_suffix(".part")
        draft.write_text(json.dumps(scored))
        draft.replace(cache)
    verdicts: list[Verdict] = json.loads(cache.read_text())
    return verdicts


def is_blunder(move: str, before: Verdict, after: Verdict) -> bool:
    loss = before["chances"] - (100 - after["chances"])
    return move != before["best"] and (loss >= BLUNDER_LOSS or (after["mates"] and before["chances"] >= LOST))


def share(part: int, whole: int) -> str:
    """A proportion with Wilson's 95% interval."""
    if whole == 0:
        return "unknown: there were none"
    centre = (part + 1.92) / (whole + 3.84)
    margin = 1.96 * math.sqrt(part * (whole - part) / whole + 0.96) / (whole + 3.84)
    return (
        f"{part / whole:.0%} ({part} of {whole}; 95% interval {centre - margin:.0%} to {centre + margin:.0%})"
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--tabiya", default="target/release/tabiya")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--state", type=Path, default=Path("target/agreement"))
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--stockfish-nodes", type=int, default=1_000_000)
    parser.add_argument("--nodes", type=int, help="the review's effort (default: its own)")
    args = parser.parse_args()
    args.state.mkdir(parents=True, exist_ok=True)

    # Keyed by our mark, and whether Stockfish sees a blunder.
    tally: Counter[tuple[str | None, bool]] = Counter()
    for number in range(args.games):
        path = make_game(number, args)
        command = [
            args.tabiya,
            "review",
            str(path),
            "--json",
            *(["--nodes", str(args.nodes)] if args.nodes else []),
        ]
        moves = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["moves"]
        verdicts = stockfish_verdicts(path, args)
        for move, before, after in zip(moves, verdicts[:-1], verdicts[1:], strict=True):
            tally[move["mark"], is_blunder(move["uci"], before, after)] += 1
        print(f"game {number + 1} of {args.games}", file=sys.stderr)

    agreed = tally["blunder", True]
    ours = agreed + tally["blunder", False]
    theirs = sum(count for (_, blunder), count in tally.items() if blunder)
    print(f"{args.games} games, {tally.total()} half-moves, Stockfish at {args.stockfish_nodes} nodes")
    print(f"precision {share(agreed, ours)}")
    print(f"recall    {share(agreed, theirs)}")
    print(f"Of the {theirs - agreed} missed, {tally['mistake', True]} were marked as mistakes.")
    return 0 if agreed > 0 and agreed >= TARGET * max(ours, theirs) else 1


if __name__ == "__main__":
    sys.exit(main())
