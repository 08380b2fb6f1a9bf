#!/usr/bin/env python3
"""Fit the estimate of a puzzle's rating, and print src/puzzles/rating/weights.txt. Needs scikit-learn."""

import statistics
from typing import Any

from sklearn.neural_network import MLPRegressor  # type: ignore[import-not-found, import-untyped, unused-ignore]

from held_out import arguments, is_held_out, rated

UNITS = 32
EPOCHS = 30
WEIGHT_DECAY = 0.7
# Scaled up any further, a rare feature would be fitted to the few puzzles that have it.
LEAST_SPREAD = 0.25
HEADER = """\
# Made by tools/puzzles/fit_rating.py from the ratings that people earned on Lichess's puzzles (CC0).
# A line is a hidden unit: its weight in the rating, its bias, and a weight for each feature."""


def standardised(values: list[float]) -> tuple[float, float, list[float]]:
    """The mean, the spread, and the values in those terms."""
    mean = statistics.fmean(values)
    spread = max(statistics.fmean((value - mean) ** 2 for value in values) ** 0.5, LEAST_SPREAD)
    return mean, spread, [(value - mean) / spread for value in values]


def main() -> None:
    tabiya, rows = arguments(__doc__)
    rows = [row for row in rows if not is_held_out(row)]
    features = [
        row["Features"].split() for row in rated([tabiya, "puzzles", "rate", "--features", "-"], rows)
    ]
    columns = (standardised([float(text) for text in column]) for column in zip(*features, strict=True))
    means, spreads, inputs = zip(*columns, strict=True)
    mean, spread, ratings = standardised([float(row["Rating"]) for row in rows])

    model: Any = MLPRegressor(
        hidden_layer_sizes=(UNITS,), alpha=WEIGHT_DECAY, max_iter=EPOCHS, batch_size=128, random_state=0
    )
    model.fit(list(zip(*inputs, strict=True)), ratings)

    # The scaling is folded into the weights, and the last bias becomes a unit that is always 1.
    units = [[mean + spread * model.intercepts_[1][0], 1, *(0 for _ in means)]]
    for unit in range(UNITS):
        weights = model.coefs_[0][:, unit] / spreads
        units.append(
            [spread * model.coefs_[1][unit, 0], model.intercepts_[0][unit] - weights @ means, *weights]
        )
    print(HEADER)
    for numbers in units:
        print(*(f"{round(number, 4):g}" for number in numbers))


if __name__ == "__main__":
    main()
