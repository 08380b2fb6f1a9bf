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
from offshoots import KINGS, Offshoots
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


def record(board, black_moves):
    ranks = re.sub(r"\d", lambda gap: "." * int(gap[0]), board).split("/")
    squares = "".join(ranks).swapcase() if black_moves else "".join(reversed(ranks))
    occupied = sum(1 << square for square, piece in enumerate(squares) if piece != ".")
    kinds = sum("PNBRQKpnbrqk".index(piece) << 4 * i for i, piece in enumerate(squares.replace(".", "")))
    rest = bytes([0, 0, squares.index("K"), squares.index("k"), 0, 0, 0, black_moves])
    return as_records(bytearray(occupied.to_bytes(8, "little") + kinds.to_bytes(16, "little") + rest))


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

    def move_scores(self, board, black_moves):
        offshoots = Offshoots(self.device, network_file.read_player(PLAYER), 1)
        offshoots.start(record(board, black_moves).repeat(offshoots.count, 1))
        return [score for score in offshoots.score_moves()[0].tolist() if score != -30000]

    def test_offshoots_find_the_legal_moves(self):
        kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R"
        for board, black_moves, count in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", True, 20),
            (kiwipete, False, 48),
            (kiwipete, True, 43),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", False, 14),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", False, 6),
            ("4kr2/8/8/8/8/8/8/R3K2R", False, 23),
        ]:
            self.assertEqual(len(self.move_scores(board, black_moves)), count, board)

    def test_the_player_of_offshoots_has_the_scores_of_the_engine(self):
        # No move here allows a capture, and the king can cross to the mirrored half.
        before, after = "7k/7p/8/8/8/8/P7/3K4", "7k/7p/8/8/8/8/P7/4K3"
        book = self.folder / "one.epd"
        book.write_text(f"{after} b - -")
        records = as_records(
            stream("--score-with", PLAYER, "--book", book, "--book-share", "1", positions=9999)
        )
        same = (records[:, : teacher.SCORE] == record(after, True)[:, : teacher.SCORE]).all(1)
        to_e1 = self.move_scores(before, False)[1]
        self.assertAlmostEqual(to_e1, -records[same][0, teacher.SCORE].item(), delta=1)

    def test_the_player_of_offshoots_sees_an_exchange_out(self):
        # Qxd6 loses the queen only if a pawn defends d6.
        self.assertLess(min(self.move_scores("k7/pp2p3/3p4/8/8/8/8/3Q3K", False)), 0)
        self.assertGreater(min(self.move_scores("k7/pp3p2/3p4/8/8/8/8/3Q3K", False)), 0)

    def test_offshoots_are_new_positions(self):
        played = Offshoots(self.device, network_file.read_player(PLAYER), 128).play(self.records)
        boards = played[:, : teacher.SCORE]
        self.assertGreater(len(boards.unique(dim=0)), 15 * 128)
        for data in map(bytes, played.numpy()):
            squares = [square for square in range(64) if int.from_bytes(data[:8], "little") >> square & 1]
            kinds = [int.from_bytes(data[8:24], "little") >> 4 * i & 15 for i in range(len(squares))]
            self.assertEqual((kinds.count(5), kinds.count(11)), (1, 1))
            self.assertEqual(data[2 * KINGS :][:2], bytes(squares[kinds.index(king)] for king in (5, 11)))

    def test_a_player_of_another_shape_is_refused(self):
        with self.assertRaisesRegex(ValueError, "not a shallow network of 64 units"):
            network_file.read_player(self.network)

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
