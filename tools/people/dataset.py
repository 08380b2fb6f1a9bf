"""Reads the choices that `tabiya-people` writes.

A record is six `u16`: the number of moves, the one played, and the counts of dense and sparse features of
the position and of a move. Then the position and each move have an `f32` (the rating; the prior), their dense
features as `i8`, and their sparse ones as `u16`.
"""

import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

HEADER = struct.Struct("=6H")
ONE = 64


@dataclass
class Part:
    """Positions or moves, one a row. A sparse feature of -1 is none."""

    number: Floats
    dense: Floats
    sparse: Ints


@dataclass
class Batch:
    positions: Part
    moves: Part
    # For each move, its number in the data set, and its position in the batch.
    move_ids: Ints
    owners: Ints
    # For each position, its first move in the batch, and the one played.
    starts: Ints
    played: Ints


class Dataset:
    def __init__(self, path: Path) -> None:
        self.bytes = np.asarray(np.memmap(path, np.uint8, "r"))
        records, at = [], 0
        while at < len(self.bytes):
            moves, played, dense, sparse, move_dense, move_sparse = HEADER.unpack_from(self.bytes.data, at)
            first_move = at + HEADER.size + 4 + dense + 2 * sparse
            records.append((moves, played, sparse, at + HEADER.size, first_move))
            self.move_size = 4 + move_dense + 2 * move_sparse
            at = first_move + moves * self.move_size
        self.position_dense, self.move_dense, self.move_sparse = dense, move_dense, move_sparse
        self.counts, self.played, self.sparse_counts, self.position_at, self.moves_at = np.array(records).T
        self.first_move_id = np.cumsum(self.counts) - self.counts

    def __len__(self) -> int:
        return len(self.counts)

    def read(self, offsets: Ints, dense: int, sparse: int) -> Part:
        rows = sliding_window_view(self.bytes, 4 + dense + 2 * sparse)[offsets]
        return Part(
            rows[:, :4].copy().view(np.float32)[:, 0],
            np.multiply(rows[:, 4 : 4 + dense].view(np.int8), 1 / ONE, dtype=np.float32),
            rows[:, 4 + dense :].copy().view(np.uint16).astype(np.int64),
        )

    def batch(self, chosen: Ints, kept: tuple[Floats, np.random.Generator] | None = None) -> Batch:
        """With `kept`, a move that was not played is included only by its chance there."""
        counts = self.counts[chosen]
        owners = np.repeat(np.arange(len(chosen)), counts)
        within = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        ids = self.first_move_id[chosen][owners] + within
        is_played = within == self.played[chosen][owners]
        if kept:
            chances, rng = kept
            keep = is_played | (rng.random(len(ids)) < chances[ids])
            owners, within, ids, is_played = owners[keep], within[keep], ids[keep], is_played[keep]
        widest = int(self.sparse_counts[chosen].max())
        positions = self.read(self.position_at[chosen], self.position_dense, widest)
        positions.sparse[np.arange(widest) >= self.sparse_counts[chosen][:, None]] = -1
        offsets = self.moves_at[chosen][owners] + within * self.move_size
        moves = self.read(offsets, self.move_dense, self.move_sparse)
        starts = np.searchsorted(owners, np.arange(len(chosen)))
        return Batch(positions, moves, ids, owners, starts, np.flatnonzero(is_played))
