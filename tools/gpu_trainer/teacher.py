"""The teacher: Stockfish 17.1's large network, which is CC0, read as data and run to label positions."""

import io
import math
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from device import Device, own_head
from network_file import Arrays

VERSION, WIDTH, ROWS, HEADS = 0x7AF32F20, 3072, 22528, 8
RUN = 32  # as in teacher.cuh
MULTIPLE = 64  # of records, that the kernels take
SCORE = 12  # where the score lies in a record of sixteen i16
HEAD = np.dtype(
    [
        ("hash", "<u4"),
        ("b1", "<i4", (16,)),
        ("w1", "i1", (16, WIDTH)),
        ("b2", "<i4", (32,)),
        ("w2", "i1", (32, 32)),
        ("b3", "<i4"),
        ("w3", "i1", (32,)),
    ]
)


def read_leb128(file: io.BytesIO, *shape: int) -> NDArray[np.int32]:
    if file.read(17) != b"COMPRESSED_LEB128":
        raise ValueError("its first layer is not compressed")
    data = np.frombuffer(file.read(int.from_bytes(file.read(4), "little")), np.uint8)
    ends = np.flatnonzero(data < 128)
    if len(ends) != math.prod(shape):
        raise ValueError("it is cut short, or of another size")
    lengths, values = np.diff(ends, prepend=-1), data[ends].astype(np.int32)
    values -= (values & 64) << 1
    for back in range(1, lengths.max()):
        longer = np.flatnonzero(lengths > back)
        values[longer] = values[longer] << 7 | data[ends[longer] - back] & 127
    return values.reshape(shape)


def read(path: Path) -> Arrays:
    file = io.BytesIO(path.read_bytes())
    try:
        version, _hash, description_length = np.frombuffer(file.read(12), "<u4", 3)
        if version != VERSION:
            raise ValueError(f"its version is {version:#x}")
        file.seek(int(description_length) + 4, io.SEEK_CUR)
        arrays: Arrays = {"bias": read_leb128(file, WIDTH).astype(np.int16)}
        arrays["rows"] = read_leb128(file, ROWS, WIDTH).astype(np.int16)
        arrays["material"] = read_leb128(file, ROWS, HEADS)
        heads = np.frombuffer(file.read(), HEAD, HEADS)
    except ValueError as error:
        raise ValueError(f"cannot read {path} as the large network of Stockfish 17.1: {error}") from None
    return arrays | {name: heads[name].copy() for name in ("b1", "w1", "b2", "w2", "b3", "w3")}


class Teacher:
    def __init__(self, device: Device, arrays: Arrays) -> None:
        self.device = device
        self.net = {name: torch.tensor(array) for name, array in arrays.items()}

    def outputs(self, records: Tensor) -> tuple[Tensor, Tensor]:
        """The material and the positional output, for a MULTIPLE of records."""
        net, count, launch = self.net, len(records), self.device.launch
        changes = torch.empty(count, 2, 64, dtype=torch.int16)
        material, heads = torch.empty(count, 2, dtype=torch.int32), torch.empty(count, dtype=torch.int64)
        launch("teacher_changes", 2 * count, records, net["material"], changes, material, heads)
        first = torch.empty(count, WIDTH, dtype=torch.int8)
        threads = count // RUN * 2 * WIDTH // 16
        launch("teacher_layer", threads, records, changes, net["rows"], net["bias"], first)

        sums = torch._int_mm(first, net["w1"].view(-1, WIDTH).t())
        second = (own_head(sums, heads, 16) + net["b1"][heads]).long()
        values, skip = second[:, :15], second[:, 15]
        inputs = torch.cat([values * values >> 19, values >> 6], 1).clamp(0, 127).float()
        sums = inputs @ net["w2"].view(-1, 32)[:, :30].float().t()
        third = (own_head(sums, heads, 32).int() + net["b2"][heads] >> 6).clamp(0, 127)
        positional = (third * net["w3"][heads]).sum(1) + net["b3"][heads] + skip * 9600 / 8128
        return (material[:, 0] - material[:, 1]) / 32, positional / 16

    def label(self, records: Tensor) -> Tensor:
        """Blends the two outputs as Stockfish does, trusting them less where they disagree."""
        material, positional = self.outputs(records)
        score = (125 * material + 131 * positional) / 128 * (1 - (material - positional).abs() / 18000)
        records[:, SCORE] = score.round().clamp(-20000, 20000).short()
        return records
