#!/usr/bin/env python3
"""Compare Tabiya's `policy` on people's scale with the moves of the held-out games, none of them bullet.

For each band of rating it prints how often the likeliest move is the person's, after move 5; the blunders and
the mean loss of both, by Stockfish; and how far the first moves lie from people's, in total variation. Tabiya
is set to the rating of the person to move. Stockfish's answers are kept in --state, so a second run is quick.
"""

import argparse
import math
import random
import re
import shelve
import statistics
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import chess.pgn

from games import read_games

BANDS = (1000, 1400, 1800, 2200)
HALF_BAND = 200
OPENING_PLIES = 10
DEPTH = 9
BLUNDER = 15


@dataclass
class Choice:
    game: int
    rating: int
    before: list[str]
    played: str

    @property
    def position(self) -> str:
        return f"position startpos moves {' '.join(self.before)}"


class Engine:
    def __init__(self, path: str, *options: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask([f"setoption name {option}" for option in options] + ["isready"], "readyok")

    def ask(self, commands: list[str], last: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(*commands, sep="\n", file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(last):
                return lines
        raise SystemExit(f"{self.process.args!r} ended before it said {last}")


def policy(tabiya: Engine, choice: Choice) -> dict[str, float]:
    # `eval` marks the end of the list.
    commands = [f"setoption name UCI_Elo value {choice.rating}", choice.position, "policy", "eval"]
    return {move: float(share) for move, share in map(str.split, tabiya.ask(commands, "Evaluation")[:-1])}


class Judge:
    def __init__(self, stockfish: str, answers: "shelve.Shelf[tuple[str, float]]") -> None:
        self.engine, self.answers = Engine(stockfish, "Hash value 1"), answers

    def search(self, choice: Choice, only: str = "") -> tuple[str, float]:
        """The best move, and its winning chances by Lichess's curve."""
        commands = [choice.position, f"go depth {DEPTH}" + (f" searchmoves {only}" if only else "")]
        if (key := " ".join(commands)) not in self.answers:
            said = self.engine.ask(commands, "bestmove")
            unit, number = re.findall(r"score (cp|mate) (-?\d+)", "".join(said))[-1]
            centipawns = int(number) if unit == "cp" else math.copysign(10_000, int(number))
            self.answers[key] = said[-1].split()[1], 100 / (1 + math.exp(-0.00368 * centipawns))
        return self.answers[key]

    def loss(self, choice: Choice, move: str) -> float:
        best, chances = self.search(choice)
        return 0 if move == best else max(0, chances - self.search(choice, move)[1])


def held_out_choices(folder: Path) -> list[Choice]:
    choices = []
    for number, text in enumerate(read_games(folder, "held-out")):
        game = chess.pgn.read_game(StringIO(text))
        assert game
        moves = [move.uci() for move in game.mainline_moves()]
        ratings = [int(game.headers[tag]) for tag in ("WhiteElo", "BlackElo")]
        choices += [Choice(number, ratings[ply % 2], moves[:ply], move) for ply, move in enumerate(moves)]
    return choices


def mean_by_games(choices: list[Choice], values: list[float]) -> str:
    """With a 95% interval that allows for the positions of one game being alike."""
    mean, errors = statistics.fmean(values), defaultdict[int, float](float)
    for choice, value in zip(choices, values, strict=True):
        errors[choice.game] += value - mean
    return f"{mean:.1f} ± {1.96 * math.hypot(*errors.values()) / len(values):.1f}"


def drawn_losses(judge: Judge, choice: Choice, shares: dict[str, float]) -> list[tuple[float, float]]:
    """Weights and losses whose mean is that of a draw: the likeliest move, and one drawn from the rest."""
    likeliest, *rest = shares
    draws = [(shares[likeliest], likeliest)]
    if any(shares[move] for move in rest):
        # The Gumbel trick, with noise that belongs to the move: a small change of policy draws the same one.
        other = max(
            rest, key=lambda move: shares[move] / random.Random(choice.position + move).expovariate(1)
        )
        draws.append((1 - shares[likeliest], other))
    return [(weight, judge.loss(choice, move)) for weight, move in draws]


def print_errors(judge: Judge, choices: list[Choice], policies: list[dict[str, float]]) -> None:
    theirs = [[(1.0, judge.loss(choice, choice.played))] for choice in choices]
    ours = [drawn_losses(judge, choice, shares) for choice, shares in zip(choices, policies, strict=True)]
    for name, draws in [("people", theirs), ("Tabiya", ours)]:
        blunders = [100 * sum(weight for weight, loss in draw if loss >= BLUNDER) for draw in draws]
        losses = [sum(weight * loss for weight, loss in draw) for draw in draws]
        print(
            f"  {name}: blunders {mean_by_games(choices, blunders)}%, "
            f"mean loss {mean_by_games(choices, losses)}, in {len(choices)} positions"
        )


def print_opening(tabiya: Engine, choices: list[Choice], name: str) -> None:
    policies = [policy(tabiya, choice) for choice in choices]
    ours = {move: statistics.fmean(shares[move] for shares in policies) for move in policies[0]}

    def distance(played: list[str]) -> float:
        return sum(abs(played.count(move) / len(played) - share) for move, share in ours.items()) / 2

    rng = random.Random(1)
    samples = (rng.choices(list(ours), list(ours.values()), k=len(choices)) for _ in range(200))
    print(
        f"  {name}: {distance([choice.played for choice in choices]):.2f} from {len(choices)} games; "
        f"so few of Tabiya's own would lie {statistics.fmean(map(distance, samples)):.2f} away"
    )


def print_openings(tabiya: Engine, choices: list[Choice]) -> None:
    for before in ([], ["e2e4"], ["d2d4"]):
        if reached := [choice for choice in choices if choice.before == before]:
            print_opening(tabiya, reached, f"replies to {before[0]}" if before else "first moves")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", type=Path, help="the folder that fit.py was given")
    parser.add_argument("--tabiya", default="target/release/tabiya")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--state", type=Path, default=Path("target/people/measure"))
    parser.add_argument("--positions", type=int, default=5000, help="in each band")
    parser.add_argument("--judged", type=int, default=5000, help="how many of those Stockfish judges")
    args = parser.parse_args()
    args.state.mkdir(parents=True, exist_ok=True)

    tabiya = Engine(args.tabiya, "UCI_LimitStrength value true", "EloScale value People")
    everyone = held_out_choices(args.games)
    random.Random(1).shuffle(everyone)
    with shelve.open(args.state / Path(args.stockfish).name) as answers:
        judge = Judge(args.stockfish, answers)
        for band in BANDS:
            peers = [choice for choice in everyone if -HALF_BAND <= choice.rating - band < HALF_BAND]
            choices = [choice for choice in peers if len(choice.before) >= OPENING_PLIES][: args.positions]
            policies = [policy(tabiya, choice) for choice in choices]
            hits = [
                100.0 * (next(iter(shares)) == c.played) for c, shares in zip(choices, policies, strict=True)
            ]
            print(
                f"{band}: the likeliest move in {mean_by_games(choices, hits)}% of {len(choices)} positions"
            )
            print_errors(judge, choices[: args.judged], policies[: args.judged])
            print_openings(tabiya, peers)
    print("every rating:")
    print_openings(tabiya, everyone)


if __name__ == "__main__":
    main()
