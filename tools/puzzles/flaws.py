#!/usr/bin/env python3
"""Let Stockfish judge a random sample of puzzles, and print those that it finds flawed.

A puzzle is flawed if, at any of the solver's turns, Stockfish prefers another move, scores the solution under
+2.00, or scores another move at +2.00 or more or within 1.00 of the solution. Where there is a mate in one,
the solution must be one. Exit code 1 means that 1% or more are flawed.
"""

import argparse
import csv
import math
import random
import sys

import chess
import chess.engine

WINS = 200
LEAST_GAP = 100
MOST_FLAWED = 0.01


def mates(board: chess.Board, move: chess.Move) -> bool:
    after = board.copy(stack=False)
    after.push(move)
    return after.is_checkmate()


def flaw_of_turn(
    engine: chess.engine.SimpleEngine, nodes: int, board: chess.Board, move: chess.Move, game: str
) -> str | None:
    if any(mates(board, other) for other in board.legal_moves):
        return None if mates(board, move) else "it misses a mate in one"
    lines = engine.analyse(board, chess.engine.Limit(nodes=nodes), multipv=2, game=game)
    best, *others = (line["score"].relative.score(mate_score=100_000) for line in lines)
    stands_alone = all(other < WINS and best - other >= LEAST_GAP for other in others)
    if lines[0]["pv"][0] == move and best >= WINS and stands_alone:
        return None
    return ", ".join(f"{line['pv'][0]} scores {line['score'].relative}" for line in lines)


def flaw_of(engine: chess.engine.SimpleEngine, nodes: int, row: dict[str, str]) -> str | None:
    board = chess.Board(row["FEN"])
    for ply, text in enumerate(row["Moves"].split()):
        move = board.parse_uci(text)
        if ply % 2 == 1 and (flaw := flaw_of_turn(engine, nodes, board, move, row["FEN"])):
            return f"at move {ply // 2 + 1}, {text}: {flaw}"
        board.push(move)
    return None


def wilson_interval(part: int, whole: int) -> tuple[float, float]:
    centre = (part + 1.92) / (whole + 3.84)
    margin = 1.96 * math.sqrt(part * (whole - part) / whole + 0.96) / (whole + 3.84)
    return max(centre - margin, 0), centre + margin


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Example: tabiya puzzles export | flaws.py ./stockfish"
    )
    parser.add_argument("stockfish")
    parser.add_argument("--sample", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=250_000, help="for each of the solver's turns")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rows = list(csv.DictReader(sys.stdin))
    sample = random.Random(args.seed).sample(rows, min(args.sample, len(rows)))
    flawed = 0
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        for row in sample:
            if flaw := flaw_of(engine, args.nodes, row):
                flawed += 1
                print(f"{row['FEN']},{row['Moves']}: {flaw}", flush=True)
        low, high = wilson_interval(flawed, len(sample))
        print(f"{engine.id['name']}: {flawed} of {len(sample)} flawed; 95% interval {low:.2%} to {high:.2%}")
    return int(flawed >= MOST_FLAWED * len(sample))


if __name__ == "__main__":
    sys.exit(main())
