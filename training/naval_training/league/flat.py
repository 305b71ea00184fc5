"""A network's weights, or their gradients, as one long vector."""

from __future__ import annotations

from collections.abc import Iterator

import torch
from torch import Tensor, nn


def share_out(flat: Tensor, network: nn.Module) -> Iterator[tuple[Tensor, Tensor]]:
    """Each of the network's weights, with its own part of `flat` in the same shape."""
    weights = list(network.parameters())
    for weight, part in zip(weights, torch.split(flat, [w.numel() for w in weights]), strict=True):
        yield weight, part.view_as(weight)
