"""Writes the file that src/engine/strength/model/file.rs describes and reads."""

import struct
import zlib
from collections import Counter, defaultdict

import numpy as np

from dataset import Floats

VERSION = 1
BANDS = 7
LOWEST_RATING = 700
BAND_WIDTH = 300
SLOW_WEIGHT = 3
# In games. A move that fewer played may be one person's slip.
LEAST_FOR_POSITION = 25
LEAST_FOR_MOVE = 3


def pack_net(matrices: list[Floats]) -> bytes:
    packed = bytearray()
    for matrix in matrices:
        packed += struct.pack("<II", *matrix.shape)
        for row in matrix:
            scale = max(float(np.abs(row).max()), 1e-9) / 127
            packed += struct.pack("<f", scale) + np.round(row / scale).astype(np.int8).tobytes()
    return bytes(packed)


NO_NET = pack_net([np.zeros((0, 0), np.float32)] * 6)


def pack_openings(lines: list[str]) -> bytes:
    """From the lines of `tabiya-people openings`."""
    weights: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0] * BANDS)
    reached: Counter[int] = Counter()
    played: Counter[tuple[int, int]] = Counter()
    for line in lines:
        key, move, rating, is_bullet = map(int, line.split())
        band = min(max((rating - LOWEST_RATING) // BAND_WIDTH, 0), BANDS - 1)
        weights[key, move][band] += 1 if is_bullet else SLOW_WEIGHT
        reached[key] += 1
        played[key, move] += 1
    entries = [
        struct.pack(f"<QH{BANDS}H", key, move, *weights[key, move])
        for key, move in sorted(weights)
        if reached[key] >= LEAST_FOR_POSITION and played[key, move] >= LEAST_FOR_MOVE
    ]
    return struct.pack("<I", len(entries)) + b"".join(entries)


def pack_model(glance: bytes, look: bytes, openings: bytes) -> bytes:
    contents = b"TABIYAPM" + struct.pack("<I", VERSION) + glance + look + openings
    return contents + struct.pack("<I", zlib.crc32(contents))
