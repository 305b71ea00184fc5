"""What every policy offers, and the simplest one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from naval_env.adapters.batch import Batch, checked_seed, random_streams


def chosen_games(batch: Batch, where: ArrayLike | None) -> NDArray[np.bool_]:
    batch.require_start()
    return batch.per_game_flags(where)


class Policy(ABC):
    name: str

    @abstractmethod
    def act_batch(self, batch: Batch, where: ArrayLike | None = None) -> NDArray[np.int64]:
        """An action for each game, or at least for each that `where` marks."""

    def act(self, env: Any) -> int:
        """For the agent whose turn it is in an AEC env, wrapped or not, or in a LiveGame."""
        return int(self.act_batch(getattr(env, "unwrapped", env).batch)[0])

    def plays(self, game: str) -> bool:  # noqa: ARG002
        return True

    def seed(self, seed: int | None) -> None:  # noqa: B027 (most policies draw nothing)
        """Restart whatever chance the policy uses."""


class RandomPolicy(Policy):
    """Uniform over legal actions."""

    name = "random"

    def __init__(self) -> None:
        self.seed(0)

    def seed(self, seed: int | None) -> None:
        self._seed = checked_seed(seed)
        self._streams: dict[int, NDArray[Any]] = {}
        """By the batch's size, since a handed-over game comes between a batch's steps."""

    def act_batch(self, batch: Batch, where: ArrayLike | None = None) -> NDArray[np.int64]:  # noqa: ARG002
        if batch.size not in self._streams:
            self._streams[batch.size] = random_streams(self._seed, batch.size)
        return batch.sample_actions(self._streams[batch.size])
