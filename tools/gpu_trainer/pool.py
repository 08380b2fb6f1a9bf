"""Labelled records on the device: the newest of those that have come in."""

import contextlib
import fcntl
import os
import queue
import threading

import torch
from torch import Tensor

from offshoots import Offshoots
from teacher import MULTIPLE, SCORE, Teacher

RECORD_BYTES = 32
# Games are decided in positions that are still close, so those beyond this score are thinned out.
CLEAR_LEAD, LEAST_CHANCE = 450, 0.3


def as_records(data: bytearray) -> Tensor:
    return (
        torch.frombuffer(data, dtype=torch.int16).view(-1, RECORD_BYTES // 2).to(torch.get_default_device())
    )


class Pool:
    """Reads standard input in parcels, on a thread of its own, so that the generator never waits."""

    def __init__(self, teacher: Teacher, offshoots: Offshoots, parcel: int, capacity: int) -> None:
        self.teacher, self.offshoots, self.parcel, self.taken = teacher, offshoots, parcel, 0
        self.records = torch.empty(max(capacity, parcel), RECORD_BYTES // 2, dtype=torch.int16)
        self.filled = torch.tensor(0)
        self.parcels: queue.Queue[bytearray | None] = queue.Queue(16)
        threading.Thread(target=self.read_input, daemon=True).start()
        if not self.take():
            raise ValueError(f"standard input ended before one parcel of {parcel} records")

    def read_input(self) -> None:
        with contextlib.suppress(OSError):  # it may be a file
            fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 1 << 20)
        while True:
            parcel = bytearray(RECORD_BYTES * self.parcel)
            room = memoryview(parcel)
            # Not through sys.stdin, whose lock would keep Python from exiting while this thread waits.
            while room and (count := os.readv(0, [room])):
                room = room[count:]
            self.parcels.put(None if room else parcel)
            if room:
                return

    def take(self) -> bool:
        """Waits for a parcel, and adds it and its offshoots, unless the input has ended."""
        if (parcel := self.parcels.get()) is None:
            return False
        starts = self.add(as_records(parcel))
        self.add(self.offshoots.play(starts))
        return True

    def add(self, records: Tensor) -> Tensor:
        """Labels records, and returns those that it keeps."""
        records = records[: len(records) // MULTIPLE * MULTIPLE]
        for parcel in torch.split(records, self.parcel):  # the teacher needs 3 kB for each
            self.teacher.label(parcel)
        chance = (CLEAR_LEAD / records[:, SCORE].float()).square().clamp(min=LEAST_CHANCE)
        records = records[torch.rand_like(chance) < chance]
        self.records[(self.taken + torch.arange(len(records))) % len(self.records)] = records
        self.taken += len(records)
        self.filled.fill_(min(self.taken, len(self.records)))
        return records

    def take_waiting(self) -> None:
        """At most one parcel, so that a quick stream cannot crowd out the training."""
        if not self.parcels.empty():
            self.take()

    def draw(self, count: int) -> Tensor:
        return torch.randint(1 << 62, (count,)) % self.filled
