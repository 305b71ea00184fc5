"""Training by imitation: the network plays, and the script says what each choice was worth."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, mse_loss
from torch.utils.tensorboard import SummaryWriter

from naval_agents.scripted import ScriptedPolicy
from naval_env.adapters.batch import Batch
from naval_env.battle.terms import Kind
from naval_env.game import Scenario, Side
from naval_training.budget import Budget
from naval_training.fields import SLICES
from naval_training.network import Network

GAMES_AT_ONCE = 512
LEARNING_RATE = 2.5e-3
WARM_UP = 0.02
TEMPERATURE = 60
"""In the script's hundredths of a point. Choices that it finds nearly equal are taught as such."""
OFFICER_SHARE = 0.15
"""Most decisions are an officer's routine, so the script plays all but this share of them."""
ENDINGS_KEPT, ENDINGS_A_STEP = 20_000, 32
LOG_EVERY = 50
MASKED = -1e9


class Classroom:
    """Games of one scenario, each stopped at a decision that is worth learning from."""

    def __init__(self, scenario: Scenario, size: int, rng: np.random.Generator) -> None:
        self.batch = Batch(scenario, size, int(rng.integers(1 << 32)), restart=False)
        self._teacher, self._rng = ScriptedPolicy(), rng
        step = self.batch.reset()
        self._memory, self._memory_side = step.observation.copy(), step.side.copy()
        self._seen = np.ones(size)
        self.endings: list[tuple[NDArray[np.float32], float]] = []

    def lesson(self) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.int64]]:
        """Observations, masks, and what the script thinks each action is worth."""
        step, unsettled = self.batch.last, np.ones(self.batch.size, bool)
        while unsettled.any():
            self._replace_ended()
            officer = step.observation[:, SLICES["me.kind"].start + Kind.OFFICER] > 0
            unsettled &= officer & (self._rng.random(self.batch.size) > OFFICER_SHARE)
            self.batch.step(self._teacher.act_batch(self.batch, unsettled), where=unsettled)
        # One position of each game, drawn evenly, is kept to learn its value from the result.
        self._seen += 1
        kept = self._rng.random(self.batch.size) * self._seen < 1
        self._memory[kept], self._memory_side[kept] = step.observation[kept], step.side[kept]
        return step.observation, step.action_mask, self._teacher.appraise(self.batch)[1]

    def _replace_ended(self) -> None:
        ended = self.batch.last.done.copy()
        for row in np.flatnonzero(ended):
            sign = {Side.RED: 1, Side.BLUE: -1}.get(self._memory_side[row], 0)
            self.endings.append(
                (self._memory[row].copy(), sign * self.batch.states[row].result.reward)
            )
        if ended.any():
            self.batch.reset(where=ended)
            self._seen[ended] = 0


def train_imitation(
    scenarios: Sequence[Scenario], budget: Budget, seed: int, logs: Path
) -> Network:
    torch.manual_seed(seed)
    rng, network = np.random.default_rng(seed), Network()
    optimizer = torch.optim.AdamW(
        network.parameters(), LEARNING_RATE, betas=(0.9, 0.99), fused=True
    )
    rooms = [Classroom(scenario, GAMES_AT_ONCE // len(scenarios), rng) for scenario in scenarios]
    endings: list[tuple[NDArray[np.float32], float]] = []
    with SummaryWriter(str(logs)) as log:
        for update in range(1 << 60):
            lessons = zip(*(room.lesson() for room in rooms), strict=True)
            observation, mask, worth = (torch.from_numpy(np.concatenate(part)) for part in lessons)
            for room in rooms:
                endings += room.endings
                room.endings.clear()
            del endings[:-ENDINGS_KEPT]
            recalled = (
                [endings[n] for n in rng.integers(len(endings), size=ENDINGS_A_STEP)]
                if endings
                else []
            )
            logits, value = network(
                torch.cat([observation, *(torch.from_numpy(o)[None] for o, _ in recalled)])
            )

            logits = logits[: len(mask)].masked_fill(~mask, MASKED)
            worth = worth.masked_fill(~mask, torch.iinfo(torch.int64).min // 2)
            regret = (worth.amax(1, keepdim=True) - worth).float()
            loss = cross_entropy(logits, torch.softmax(-regret / TEMPERATURE, 1))
            results = torch.tensor([result for _, result in recalled])
            value_loss = mse_loss(value[len(mask) :, 0], results) if recalled else torch.zeros(())

            used = budget.used
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(
                used / WARM_UP + 0.02, 1.01 - used
            )
            optimizer.zero_grad()
            (loss + 0.1 * value_loss).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()

            chosen = logits.argmax(1)
            for room, actions in zip(rooms, chosen.chunk(len(rooms)), strict=True):
                room.batch.step(actions.numpy())
            if update % LOG_EVERY == 0:
                agreement = (regret.gather(1, chosen[:, None]) < TEMPERATURE).float().mean()
                for name, figure in (
                    ("loss", loss),
                    ("value_loss", value_loss),
                    ("agreement", agreement),
                ):
                    log.add_scalar(f"train/{name}", figure.item(), budget.spent)
            if not budget.spend(len(mask)):
                break
    return network
