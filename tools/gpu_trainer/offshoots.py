"""Plays short games on the device, since the stream alone brings too few positions for a GPU's pace."""

import math

import torch
from torch import Tensor

from device import BLOCK, Device

PLIES, MOST_MOVES, GAME_BYTES = 32, 64, 768  # as in offshoots.cuh
KINGS = 13  # where their squares lie in a record of sixteen i16


class Offshoots:
    def __init__(self, device: Device, player: bytes, games: float) -> None:
        self.launch, self.count = device.launch, math.ceil(games / BLOCK) * BLOCK
        self.player = torch.tensor(list(player), dtype=torch.uint8)
        self.games = torch.zeros(self.count, GAME_BYTES, dtype=torch.uint8)
        self.scores = torch.zeros(self.count, MOST_MOVES, dtype=torch.int16)

    def start(self, starts: Tensor) -> None:
        self.launch("start_games", self.count, starts, torch.randint(1 << 62, (self.count,)), self.games)

    def score_moves(self) -> Tensor:
        self.launch("list_moves", self.count, self.player, self.games)
        self.launch("score_moves", self.count * MOST_MOVES, self.player, self.games, self.scores)
        return self.scores

    def play(self, starts: Tensor) -> Tensor:
        """Unlabelled records, in the order of play, of games from starts that are spread over these."""
        self.start(starts[torch.arange(self.count) * len(starts) // self.count])
        records = starts.new_zeros(self.count * PLIES, starts.shape[1])
        for _ in range(PLIES):
            self.launch("advance_games", self.count, self.score_moves(), self.games, records)
        return records[records[:, KINGS] != 0]
