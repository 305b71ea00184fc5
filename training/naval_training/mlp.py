"""The baseline's network for battles: a plain perceptron over standardised inputs."""

from __future__ import annotations

from torch import Tensor, nn

from naval_training.perceptron import FIRST_LOGITS

HIDDEN = (256, 128)
LEAST_SPREAD = 0.1
CLIP = 5.0


class Mlp(nn.Module):
    """It reads only the numbers that vary in `sample`. In one scenario most of them never do."""

    columns: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(self, sample: Tensor, actions: int) -> None:
        super().__init__()
        self.register_buffer("columns", (sample != sample[0]).any(0).nonzero()[:, 0])
        self.register_buffer("mean", sample[:, self.columns].mean(0))
        self.register_buffer("spread", sample[:, self.columns].std(0).clamp(min=LEAST_SPREAD))
        first, second = HIDDEN
        self.trunk = nn.Sequential(
            nn.Linear(len(self.columns), first), nn.ReLU(), nn.Linear(first, second), nn.ReLU()
        )
        self.logits, self.value = nn.Linear(second, actions), nn.Linear(second, 1)
        for weights in self.logits.parameters():
            weights.data *= FIRST_LOGITS

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        inputs = (observation.index_select(1, self.columns) - self.mean) / self.spread
        hidden = self.trunk(inputs.clamp(-CLIP, CLIP))
        return self.logits(hidden), self.value(hidden)
