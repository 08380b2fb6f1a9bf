"""Runs the GPU trainer's kernels on the CPU, and holds them to the engine and to autograd.

TABIYA_TRAINER names the `tabiya-trainer` binary.
"""

import dataclasses
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch

import network_file
import teacher
from device import Cpu
from pool import as_records
from student import SCALE, Settings, Student

HERE = Path(__file__).parent
PLAYER = HERE / "../../tests/search/network-v1.nnue"
BATCH = 512
PICKS = torch.arange(BATCH)


def trainer(*arguments):
    return subprocess.check_output([os.environ["TABIYA_TRAINER"], *arguments])


def stream(*arguments, positions=BATCH):
    return bytearray(trainer("stream", "--network", PLAYER, "--positions", str(positions), *arguments))


def random_teacher():
    random = np.random.default_rng(1)

    def numbers(count, limit):
        small = random.integers(-limit, limit + 1, count, np.int8) & 127  # one byte each in LEB128
        return b"COMPRESSED_LEB128" + count.to_bytes(4, "little") + small.tobytes()

    heads = np.zeros(teacher.HEADS, teacher.HEAD)
    for name in ("b1", "w1", "b2", "w2", "b3", "w3"):
        heads[name] = random.integers(-20, 21, heads[name].shape)
    arrays = [(teacher.WIDTH, 30), (teacher.ROWS * teacher.WIDTH, 10), (teacher.ROWS * teacher.HEADS, 60)]
    header = np.array([teacher.VERSION, 0, 0, 0], "<u4").tobytes()
    return header + b"".join(numbers(*array) for array in arrays) + heads.tobytes()


class TrainerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        torch.set_num_threads(1)
        torch.manual_seed(1)
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.teacher_file, cls.network = cls.folder / "teacher.nnue", cls.folder / "student.nnue"
        cls.teacher_file.write_bytes(random_teacher())
        cls.shape = network_file.Shape(**json.loads(trainer("shape")))
        cls.device = Cpu(cls.shape)
        cls.records = as_records(stream("--score-with", PLAYER))
        cls.student = Student(cls.device, cls.shape, Settings(BATCH, decay=0.02, sparsity=0.0))
        cls.student.rate.fill_(0.001)
        cls.errors = [cls.student.step(cls.records, PICKS).sqrt() for _ in range(20)]
        network_file.write(cls.network, cls.shape, SCALE, cls.student.export())

    def test_the_error_falls(self):
        self.assertLess(self.errors[-1], self.errors[0] / 2)

    def test_the_engine_gives_the_same_scores(self):
        records = as_records(stream("--score-with", self.network))
        engine = records[:, teacher.SCORE].float()
        self.assertGreater(engine.std(), 200)
        # The trainer's second layer ends in bfloat16.
        torch.testing.assert_close(SCALE * self.student.forward(records, PICKS), engine, atol=4, rtol=0.005)

    def test_a_run_goes_on_from_a_network_file(self):
        other = Student(self.device, self.shape, Settings(BATCH, decay=0.02, sparsity=0.0))
        other.load(network_file.read(self.network, self.shape))
        torch.testing.assert_close(
            other.forward(self.records, PICKS), self.student.forward(self.records, PICKS)
        )

    def test_the_first_layer_has_the_gradient_that_autograd_finds(self):
        student, boosts = self.student, 2.0 * (PICKS % 2)
        student.forward(self.records, PICKS).sum().backward()
        student.backward_to_rows(boosts)

        inputs = torch.zeros(2 * BATCH, len(student.row_gradients))
        for view, count in enumerate(student.counts):
            inputs[view, student.inputs[view, :count].long()] = 1
        rows = (student.quantised.float() - 128).view(-1, self.shape.hidden).requires_grad_()
        sums = inputs @ rows + student.quantised_biases()
        clipped = torch.where((sums > 0) & (sums < 127), sums, sums.detach().clamp(0, 127))
        products = (clipped[:, 0::2] * clipped[:, 1::2] / 128**2).view(BATCH, -1)
        (products * student.activations.grad * boosts[:, None]).sum().backward()
        expected = 127 * rows.grad
        self.assertLess((student.row_gradients - expected).norm() / expected.norm(), 0.02)

    def test_labels_are_those_of_the_other_trainer(self):
        shards = self.folder / "shards"
        trainer("generate", shards, "--teacher", self.teacher_file, "--network", PLAYER, "--positions", "512")
        shuffled = as_records(bytearray(next(shards.iterdir()).read_bytes()[32:]))
        labeller = teacher.Teacher(self.device, teacher.read(self.teacher_file))
        labels = shuffled[:, teacher.SCORE].float()
        self.assertGreater(labels.std(), 20)
        torch.testing.assert_close(labeller.label(shuffled)[:, teacher.SCORE].float(), labels, atol=1, rtol=0)

        # In the order of play the kernel applies only differences, which must come to the same.
        order = torch.randperm(BATCH)
        in_order = labeller.label(self.records.clone())
        self.assertTrue(torch.equal(labeller.label(self.records[order]), in_order[order]))

    def test_the_command_writes_a_network_that_the_engine_reads(self):
        shape, held_out, out = (self.folder / name for name in ("shape.json", "held-out", "out.nnue"))
        shape.write_text(json.dumps(dataclasses.asdict(self.shape) | {"hidden": 128}))
        held_out.write_bytes(stream("--seed", "2"))
        command = [sys.executable, HERE / "train.py", "--cpu", "--shape", shape, "--held-out", held_out]
        command += ["--teacher", self.teacher_file, "--player", PLAYER, "--out", out]
        command += ["--seconds", "0.1", "--reports", "1", "--batch", "64", "--pool", "0.001"]
        report = subprocess.check_output(command, input=stream(positions=2000)).decode()
        self.assertTrue(re.search(r"held out \d+\.\d+%", report), report)
        self.assertEqual(len(stream("--score-with", out)), 32 * BATCH)

        refusal = subprocess.run(command, input=b"", capture_output=True)
        self.assertIn(b"error: standard input ended before one parcel", refusal.stderr)


if __name__ == "__main__":
    unittest.main()
