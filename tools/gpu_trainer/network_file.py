"""The engine's network files, as docs/network.md lays them out."""

import json
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAGIC, VERSION, ROWS_PER_BUCKET = b"TABIYANN", 2, 768
HEADER = struct.Struct("<8s4I32s2HI")
PLAYER_HEADER, PLAYER_UNITS, PLAYER_HEADS = struct.Struct("<8s4I32s"), 64, 8  # as in player.cuh
PLAYER_BYTES = 2 * PLAYER_UNITS * (ROWS_PER_BUCKET + 1 + 2 * PLAYER_HEADS) + 4 * PLAYER_HEADS
Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Shape:
    """What `tabiya-trainer shape` prints."""

    hidden: int
    heads: int
    king_buckets: list[int]
    threat_rows: int
    l2: int
    l3: int

    @staticmethod
    def read(path: Path) -> "Shape":
        return Shape(**json.loads(path.read_bytes()))

    @property
    def buckets(self) -> int:
        return max(self.king_buckets) + 1

    @property
    def threat_planes(self) -> int:
        return self.threat_rows // ROWS_PER_BUCKET

    def layout(self) -> np.dtype[np.void]:
        """All between the header and the checksum."""
        l2, l3 = self.l2, self.l3
        head = [("b1", "<f4", (l2,)), ("w2", "<f4", (2 * l2, l3)), ("b2", "<f4", (l3,))]
        head += [("w3", "<f4", (l3 + l2,)), ("b3", "<f4", (1,))]
        return np.dtype(
            [
                ("rows", "i1", (self.threat_planes + self.buckets, ROWS_PER_BUCKET, self.hidden)),
                ("bias", "<i2", (self.hidden,)),
                ("w1", "i1", (self.heads, l2, self.hidden)),
                ("heads", head, (self.heads,)),
            ]
        )

    def header(self, scale: int) -> bytes:
        buckets = bytes(self.king_buckets)
        sizes = self.l2, self.l3, self.threat_rows
        return HEADER.pack(MAGIC, VERSION, self.hidden, self.heads, scale, buckets, *sizes)


def write(path: Path, shape: Shape, scale: int, arrays: Arrays) -> None:
    """Replaces the file in one step, so that a run that is killed leaves a whole network."""
    body = np.zeros((), shape.layout())
    for name, array in arrays.items():
        (body if name in ("rows", "bias", "w1") else body["heads"])[name] = array
    contents = shape.header(scale) + body.tobytes()
    partial = path.with_name(path.name + ".part")
    partial.write_bytes(contents + struct.pack("<I", zlib.crc32(contents)))
    partial.replace(path)


def check_sum(path: Path, data: bytes) -> None:
    if data[-4:] != struct.pack("<I", zlib.crc32(data[:-4])):
        raise ValueError(f"{path} is damaged: its checksum is wrong")


def read(path: Path, shape: Shape) -> Arrays:
    data = path.read_bytes()
    length = HEADER.size + shape.layout().itemsize
    if len(data) != length + 4 or not data.startswith(shape.header(HEADER.unpack_from(data)[4])):
        raise ValueError(f"{path} is not a network of this shape")
    check_sum(path, data)
    body = np.frombuffer(data, shape.layout(), 1, HEADER.size)[0]
    arrays = {name: body[name].copy() for name in ("rows", "bias", "w1")}
    return arrays | {name: body["heads"][name].copy() for name in ("b1", "w2", "b2", "w3", "b3")}


def read_player(path: Path) -> bytes:
    """The weights of a tiny, shallow network, and then its scale."""
    data = path.read_bytes()
    if len(data) == PLAYER_HEADER.size + PLAYER_BYTES + 4:
        *kind, scale, buckets = PLAYER_HEADER.unpack_from(data)
        if kind == [MAGIC, 1, PLAYER_UNITS, PLAYER_HEADS] and not any(buckets):
            check_sum(path, data)
            return data[PLAYER_HEADER.size : -4] + struct.pack("<I", scale)
    raise ValueError(f"{path} is not a shallow network of {PLAYER_UNITS} units with no king buckets")
