"""Trains the network of src/engine/strength/model/net.rs to give the moves played the most probability."""

import sys
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array  # type: ignore[import-untyped]

from dataset import Batch, Dataset, Floats, Ints

BATCH = 256
# A move this likely is in every batch. Others are sampled, which halves the work (sampled softmax).
ALWAYS_SAMPLED = 0.06
FIRST_SAMPLED = 0.3
LEAST_SAMPLED = 0.08


@dataclass(frozen=True)
class Recipe:
    widths: tuple[int, int]
    # How many sparse features the position and a move have to choose from.
    sparse: tuple[int, int]
    epochs: int
    learning_rate: float
    # Weight decay of each matrix. The board's is the strongest, since it could learn whole games by heart.
    decay: tuple[float, ...]


def with_bias(layer: Floats, weights: Floats) -> Floats:
    sums: Floats = layer @ weights[:-1] + weights[-1]
    return sums


class Net:
    """Its matrices are the position's dense and sparse, a move's dense and sparse, hidden and output."""

    def __init__(self, matrices: list[Floats]) -> None:
        self.matrices = matrices

    def forward(self, batch: Batch) -> Floats:
        position_dense, position_sparse, move_dense, move_sparse, hidden, output = self.matrices
        positions, moves = batch.positions, batch.moves
        board = np.zeros((len(batch.starts), len(position_sparse) + 1), np.float32)
        np.put_along_axis(board, positions.sparse, 1, axis=1)
        self.board = board[:, :-1]
        shared = positions.dense @ position_dense + self.board @ position_sparse
        # One sparse product adds to each move its own rows and the sum of its position.
        columns = np.column_stack([moves.sparse, len(move_sparse) + batch.owners])
        pointers = np.arange(0, columns.size + 1, columns.shape[1])
        shape = (len(columns), len(move_sparse) + len(shared))
        self.picks = csr_array((np.ones(columns.size, np.float32), columns.ravel(), pointers), shape)
        self.first = moves.dense @ move_dense
        self.first += self.picks @ np.vstack([move_sparse, shared])
        np.maximum(self.first, 0, out=self.first)
        self.second = np.maximum(with_bias(self.first, hidden), 0)
        self.mix = np.column_stack([np.ones_like(moves.number), positions.number[batch.owners]])
        scores: Floats = moves.number + (with_bias(self.second, output) * self.mix).sum(axis=1)
        return scores

    def backward(self, batch: Batch, by_score: Floats) -> list[Floats]:
        """The gradient of each matrix, from that of each score of the last `forward`."""
        *_, move_sparse, hidden, output = self.matrices
        by_output = by_score[:, None] * self.mix
        by_second = (by_output @ output[:-1].T) * (self.second > 0)
        by_first = by_second @ hidden[:-1].T
        by_first *= self.first > 0
        by_move_sparse, by_shared = np.split(self.picks.T @ by_first, [len(move_sparse)])
        return [
            batch.positions.dense.T @ by_shared,
            self.board.T @ by_shared,
            batch.moves.dense.T @ by_first,
            by_move_sparse,
            np.vstack([self.first.T @ by_second, by_second.sum(axis=0)]),
            np.vstack([self.second.T @ by_output, by_output.sum(axis=0)]),
        ]


def softmax(batch: Batch, scores: Floats) -> Floats:
    weights = np.exp(np.maximum(scores - np.maximum.reduceat(scores, batch.starts)[batch.owners], -30))
    weights /= np.add.reduceat(weights, batch.starts)[batch.owners]
    return np.asarray(weights, np.float32)


def in_batches(chosen: Ints) -> list[Ints]:
    return np.array_split(chosen, max(1, len(chosen) // BATCH))


def judge(net: Net, data: Dataset, chosen: Ints) -> str:
    loss, hits = 0.0, 0
    for batch in map(data.batch, in_batches(chosen)):
        probabilities = softmax(batch, net.forward(batch))
        played = probabilities[batch.played]
        loss -= float(np.log(played).sum())
        hits += int((played == np.maximum.reduceat(probabilities, batch.starts)).sum())
    return f"loss {loss / len(chosen):.4f}, likeliest move played {hits / len(chosen):.1%}"


def untrained(data: Dataset, recipe: Recipe, rng: np.random.Generator) -> Net:
    first, second = recipe.widths
    shapes = [
        (data.position_dense, first, 0.08),
        (recipe.sparse[0], first, 0.01),
        (data.move_dense, first, 0.12),
        (recipe.sparse[1], first, 0.05),
        (first + 1, second, first**-0.5),
        (second + 1, 2, 0.03),
    ]
    return Net([rng.normal(0, spread, (rows, width)).astype(np.float32) for rows, width, spread in shapes])


def train(data: Dataset, recipe: Recipe, checks: Ints) -> Net:
    """AdamW, with a rate that falls to nothing. The positions of `checks` only show how it goes."""
    rng = np.random.default_rng(1)
    net, lessons = untrained(data, recipe, rng), np.setdiff1d(np.arange(len(data)), checks)
    means, squares = ([np.zeros_like(matrix) for matrix in net.matrices] for _ in range(2))
    chances = np.full(data.counts.sum(), FIRST_SAMPLED, np.float32)
    step, steps = 0, recipe.epochs * len(in_batches(lessons))
    for epoch in range(recipe.epochs):
        for chosen in in_batches(rng.permutation(lessons)):
            batch = data.batch(chosen, (chances, rng))
            sampled = chances[batch.move_ids]
            probabilities = softmax(batch, net.forward(batch) - np.log(sampled))
            chances[batch.move_ids] = np.clip(probabilities * sampled / ALWAYS_SAMPLED, LEAST_SAMPLED, 1)
            probabilities[batch.played] -= 1
            gradients = net.backward(batch, probabilities / np.float32(len(chosen)))
            step += 1
            rate = recipe.learning_rate * min(step / 200, 1 - step / steps)
            for matrix, gradient, mean, square, decay in zip(
                net.matrices, gradients, means, squares, recipe.decay, strict=True
            ):
                # The small constants keep rows that are never used clear of slow subnormal numbers.
                mean += 0.1 * (gradient - mean + 1e-12)
                square += 0.005 * (gradient * gradient - square + 1e-12)
                matrix *= 1 - rate * decay
                matrix -= rate * mean / np.sqrt(square)
        seen, unseen = judge(net, data, lessons[:: 1 + len(lessons) // 8000]), judge(net, data, checks)
        print(f"epoch {epoch + 1}: {seen}; on other games {unseen}", file=sys.stderr)
    return net
