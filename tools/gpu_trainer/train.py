#!/usr/bin/env python3
"""Labels the records that `tabiya-trainer stream` writes to its standard input, and trains a network on them.

docs/training.md has the whole recipe.
"""

import argparse
import sys
import time
from pathlib import Path

import torch
from torch import Tensor

import network_file
import teacher
from device import Cpu, Gpu
from network_file import Shape
from offshoots import Offshoots
from pool import RECORD_BYTES, Pool, as_records
from student import LARGEST_BATCH, SCALE, Settings, Student

WARM_UP_STEPS = 1000
STEPS_AT_A_TIME = 20
HELD_OUT_BATCHES = 16


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--shape", type=Path, required=True, help="what `tabiya-trainer shape` prints")
    add("--teacher", type=Path, required=True, help="the large network of Stockfish 17.1")
    add("--player", type=Path, required=True, help="a shallow network of 64 units, which plays the offshoots")
    add("--held-out", type=Path, required=True, help="records that `stream` wrote with another seed")
    add("--out", type=Path, required=True, help="the network, written anew at each report")
    add("--seconds", type=float, required=True, help="how long to train")
    add("--init", type=Path, help="go on from this network")
    add("--reports", type=int, default=30, help="how many times to measure and save")
    add("--batch", type=int, default=LARGEST_BATCH, help="samples in a step")
    add("--rate", type=float, default=0.001, help="the learning rate at the start")
    add("--final-rate", type=float, default=0, help="the rate at the end, reached on a straight line")
    add("--decay", type=float, default=0.02, help="weight decay in the first layer")
    add("--sparsity", type=float, default=4e-6, help="the penalty for each active group of four")
    add("--offshoots", type=float, default=0.12, help="short games to play for each streamed position")
    add("--pool", type=float, default=60, help="gigabytes of records to keep on the device")
    add("--cpu", action="store_true", help="run the kernels on the CPU, which is only fast enough for tests")
    options = parser.parse_args()
    if options.batch % teacher.MULTIPLE or not 0 < options.batch <= LARGEST_BATCH:
        parser.error(f"the batch must be a multiple of {teacher.MULTIPLE}, up to {LARGEST_BATCH}")
    if min(options.seconds, options.reports, options.offshoots) <= 0:
        parser.error("the seconds, the reports and the offshoots must be above zero")
    if not options.cpu and not torch.cuda.is_available():
        parser.error("torch finds no GPU; `tabiya-trainer train` needs none")
    return options


def read_held_out(path: Path, labeller: teacher.Teacher, batch: int) -> list[Tensor]:
    with path.open("rb") as file:
        chunks = [file.read(batch * RECORD_BYTES) for _ in range(HELD_OUT_BATCHES)]
    whole = [chunk for chunk in chunks if len(chunk) == batch * RECORD_BYTES]
    if not whole:
        raise ValueError(f"{path} holds less than a batch of {batch} records")
    return [labeller.label(as_records(bytearray(chunk))) for chunk in whole]


@torch.no_grad()
def describe(student: Student, held_out: list[Tensor]) -> str:
    errors = []
    for records in held_out:
        output = student.forward(records, torch.arange(len(records)))
        errors.append((output.sigmoid() - (student.labels / SCALE).sigmoid()).square().mean())
    active = student.activations.view(student.size, -1, 4).amax(2) > 0
    return f"held out {torch.stack(errors).mean().sqrt():.3%}, active groups {active.float().mean():.1%}"


def train(options: argparse.Namespace, teacher_arrays: network_file.Arrays) -> Student:
    torch.set_num_threads(1)  # the generator needs the cores
    shape = Shape.read(options.shape)
    device = Cpu(shape) if options.cpu else Gpu(shape)
    labeller = teacher.Teacher(device, teacher_arrays)
    student = Student(device, shape, Settings(options.batch, options.decay, options.sparsity))
    if options.init:
        student.load(network_file.read(options.init, shape))
    held_out = read_held_out(options.held_out, labeller, options.batch)
    parcel = 4 * options.batch
    offshoots = Offshoots(device, network_file.read_player(options.player), options.offshoots * parcel)
    pool = Pool(labeller, offshoots, parcel, int(options.pool * 1e9 / RECORD_BYTES))
    error = torch.tensor(0.0)

    def step() -> None:
        error.lerp_(student.step(pool.records, pool.draw(options.batch)), 0.01)

    replay = device.record(step)
    start, steps, reports = time.monotonic(), 0, 0
    while reports < options.reports:
        pool.take_waiting()
        done = (time.monotonic() - start) / options.seconds
        steps += STEPS_AT_A_TIME
        rate = options.final_rate + (options.rate - options.final_rate) * max(1 - done, 0.0005)
        student.rate.fill_(rate * min(1, steps / WARM_UP_STEPS))
        for _ in range(STEPS_AT_A_TIME):
            replay()
        recent_error = error.sqrt().item()  # also waits for the device
        if done * options.reports >= reports + 1:
            reports += 1
            work = f"{steps * options.batch / 1e9:.2f} G samples of {pool.taken / 1e9:.2f} G positions"
            quality = f"error {recent_error:.3%}, {describe(student, held_out)}"
            print(f"{time.monotonic() - start:.0f} s, {work}, {quality}", flush=True)
            network_file.write(options.out, shape, SCALE, student.export())
    return student


if __name__ == "__main__":
    try:
        arguments = parse_options()
        train(arguments, teacher.read(arguments.teacher))
    except (OSError, ValueError) as failure:
        sys.exit(f"error: {failure}")
