"""Training with sb3-contrib's MaskablePPO."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from naval_agents.policy import Policy
from naval_env.game import Scenario
from naval_training.budget import Budget
from naval_training.network import Network
from naval_training.vec_env import NavalVecEnv

GAMES_AT_ONCE = 256
ROLLOUT_STEPS = 32
MINIBATCH = 1024
EPOCHS = 2
LEARNING_RATE = 1e-3
ENTROPY_BONUS = 0.01
GAE_LAMBDA = 0.93
UNENDING = 1 << 60


class _Heads(nn.Module):
    """The network in the place of SB3's own, whose outputs are then used as they are."""

    def __init__(self) -> None:
        super().__init__()
        self.network = Network()

    def forward(self, observation: Tensor) -> Any:
        return self.network(observation)

    def forward_actor(self, observation: Tensor) -> Any:
        return self.network(observation)[0]

    def forward_critic(self, observation: Tensor) -> Any:
        return self.network(observation)[1]


class NetworkPolicy(MaskableActorCriticPolicy):
    def _build(self, lr_schedule: Schedule) -> None:
        self.mlp_extractor = _Heads()  # type: ignore[assignment]
        self.action_net = self.value_net = nn.Identity()  # type: ignore[assignment]
        settings = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **settings)


class _Spending(BaseCallback):
    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget

    def _on_step(self) -> bool:
        return self._budget.spend(GAMES_AT_ONCE)


def train_ppo(
    scenario: Scenario, opponents: Sequence[Policy], budget: Budget, seed: int, logs: Path
) -> Network:
    model = MaskablePPO(
        NetworkPolicy,
        NavalVecEnv(scenario, opponents, GAMES_AT_ONCE, seed),
        learning_rate=lambda _remaining: LEARNING_RATE * (1 - 0.95 * budget.used),
        n_steps=ROLLOUT_STEPS,
        batch_size=MINIBATCH,
        n_epochs=EPOCHS,
        gamma=1.0,  # A side makes hundreds of decisions a game, so any discount erases the result.
        gae_lambda=GAE_LAMBDA,
        ent_coef=ENTROPY_BONUS,
        stats_window_size=1000,
        seed=seed,
        device="cpu",
    )
    model.set_logger(configure(str(logs), ["tensorboard"]))
    budget.start()
    model.learn(UNENDING, callback=_Spending(budget))
    model.logger.close()
    heads: Any = model.policy.mlp_extractor
    network: Network = heads.network.cpu()
    return network
