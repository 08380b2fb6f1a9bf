#!/usr/bin/env python3
"""Fit the model of people's play to a folder of rated games, and write it into the crate.

The Rust program in this folder computes the features. The first stage, the glance, is fitted first, since it
picks the moves that the second, the look, searches. Each finished step is kept in --state, so run it again to
resume. Empty that folder when the games, the network, the search or the features have changed.
"""

import argparse
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from dataset import Dataset
from games import read_games
from model_file import NO_NET, pack_model, pack_net, pack_openings
from net import Recipe, train

ROOT = Path(__file__).resolve().parents[2]
GLANCE = Recipe((96, 32), (13 * 64, 12 * 64), 5, 0.004, (0.03, 0.3, 0.03, 0.1, 0.03, 0.01))
LOOK = Recipe((32, 16), (0, 0), 6, 0.003, (0.5,) * 6)
# One run of a stage's positions in so many is not trained on, and shows how the training goes.
CHECK_EVERY = 32
CHECK_RUN = 1000


def kept(path: Path, make: Callable[[Path], object]) -> Path:
    if not path.exists():
        print(f"making {path}", file=sys.stderr)
        draft = path.with_name(f"{path.name}.part")
        make(draft)
        draft.replace(path)
    return path


def fit_stage(choices: Path, recipe: Recipe) -> bytes:
    data = Dataset(choices)
    checks = np.flatnonzero(np.arange(len(data)) // CHECK_RUN % CHECK_EVERY == CHECK_EVERY // 2)
    if not checks.size:
        sys.exit(f"{len(data)} positions are too few to fit to")
    return pack_net(train(data, recipe, checks).matrices)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", type=Path, help="a folder of .pgn files, with WhiteElo, BlackElo and Event")
    parser.add_argument("--features", help="a built tabiya-people (default: cargo builds it)")
    parser.add_argument("--state", type=Path, default=ROOT / "target/people/fit")
    parser.add_argument("--out", type=Path, default=ROOT / "src/engine/strength/model/people.model")
    args = parser.parse_args()
    args.state.mkdir(parents=True, exist_ok=True)
    cargo = [
        "cargo",
        "run",
        "--quiet",
        "--release",
        "--manifest-path",
        ROOT / "tools/people/Cargo.toml",
        "--",
    ]
    program = [args.features] if args.features else cargo

    def features(parts: list[str], *words: str | Path) -> Path:
        def write(draft: Path) -> None:
            games = "".join(read_games(args.games, *parts)).encode()
            with draft.open("wb") as out:
                subprocess.run([*program, *words], input=games, stdout=out, check=True)

        return kept(args.state / f"{words[0]}.features", write)

    def stage(name: str, recipe: Recipe, *words: Path) -> bytes:
        def write(draft: Path) -> None:
            draft.write_bytes(fit_stage(features([name], name, *words), recipe))

        return kept(args.state / f"{name}.net", write).read_bytes()

    openings = pack_openings(features(["glance", "look"], "openings").read_text().splitlines())
    glance = stage("glance", GLANCE)
    half_model = args.state / "glance.model"
    half_model.write_bytes(pack_model(glance, NO_NET, openings))
    size = args.out.write_bytes(pack_model(glance, stage("look", LOOK, half_model), openings))
    print(f"wrote {args.out}, {size} bytes")


if __name__ == "__main__":
    main()
