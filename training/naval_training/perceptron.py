"""The network for games whose observation is a short, flat list."""

from __future__ import annotations

from torch import Tensor, nn

from naval_env.game import Game

HIDDEN = 128
FIRST_LOGITS = 0.01
"""Scales the last layer at the start, so that training begins by trying everything."""


def _layers(inputs: int, outputs: int) -> nn.Sequential:
    hidden = (nn.Linear(inputs, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU())
    return nn.Sequential(*hidden, nn.Linear(HIDDEN, outputs))


class Perceptron(nn.Module):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.logits = _layers(game.observation_size, len(game.actions))
        self.value = _layers(game.observation_size, 1)
        for weights in self.logits[-1].parameters():
            weights.data *= FIRST_LOGITS

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        return self.logits(observation), self.value(observation)
