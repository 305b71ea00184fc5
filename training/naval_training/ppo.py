"""Training with sb3-contrib's MaskablePPO: the standard baseline."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.common.vec_env import VecEnv
from torch import Tensor, nn

from naval_agents.policy import Policy
from naval_env.game import Scenario
from naval_training.budget import Budget
from naval_training.mlp import Mlp
from naval_training.perceptron import Perceptron
from naval_training.prize import PrizeShaping, is_capture
from naval_training.vec_env import NavalVecEnv

GAMES_AT_ONCE = 256
ROLLOUT_STEPS = 32
MINIBATCH = 1024
ENTROPY_BONUS = 0.01
GAE_LAMBDA = 0.93
RECENT_GAMES, PROMOTION = 500, 0.85
SAMPLED_STEPS, SAMPLED_EVERY = 200, 8
UNENDING = 1 << 60

NetworkMaker = Callable[[Tensor, int], nn.Module]
"""(a sample of observations, the number of actions): a module that gives logits and a value."""


class Recipe(NamedTuple):
    shaping: float
    draw_penalty: float
    epochs: int
    discount: float
    learning_rate: float


BATTLE = Recipe(shaping=6.0, draw_penalty=1.0, epochs=2, discount=0.995, learning_rate=2e-3)
"""A draw costs as much as a loss, or running from a stronger opponent would pay."""
SMALL_GAME = Recipe(shaping=1.0, draw_penalty=0.0, epochs=3, discount=1.0, learning_rate=1e-3)


class _Heads(nn.Module):
    """The network in the place of SB3's own, whose outputs are then used as they are."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, observation: Tensor) -> Any:
        return self.network(observation)

    def forward_actor(self, observation: Tensor) -> Any:
        return self.network(observation)[0]

    def forward_critic(self, observation: Tensor) -> Any:
        return self.network(observation)[1]


class NetworkPolicy(MaskableActorCriticPolicy):
    def __init__(self, *args: Any, heads: Callable[[], _Heads], **kwargs: Any) -> None:
        self._heads = heads
        super().__init__(*args, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.mlp_extractor = self._heads()  # type: ignore[assignment]
        self.action_net = self.value_net = nn.Identity()  # type: ignore[assignment]
        settings = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **settings)


class _Coach(BaseCallback):
    """Spends the budget, and brings in each further opponent once the learner wins most games,
    or else once those before it have had their share of the budget."""

    def __init__(self, env: NavalVecEnv, opponents: Sequence[Policy], budget: Budget) -> None:
        super().__init__()
        self._env, self._opponents, self._budget, self._met = env, opponents, budget, 1
        self._going_on = True
        env.set_opponents(opponents[:1])

    def _on_step(self) -> bool:
        """Stops only as a rollout begins, so that the last one has been learnt from."""
        return self._going_on

    def _on_rollout_end(self) -> None:
        self._going_on = self._budget.spend(GAMES_AT_ONCE * ROLLOUT_STEPS)
        wins = self.model.ep_success_buffer
        ready = wins and len(wins) == RECENT_GAMES and sum(wins) >= PROMOTION * RECENT_GAMES
        overdue = self._budget.used >= self._met / len(self._opponents)
        if wins is not None and (ready or overdue) and self._met < len(self._opponents):
            self._met += 1
            self._env.set_opponents(self._opponents[: self._met])
            wins.clear()
        self.logger.record("rollout/opponents", self._met)


def _sample_observations(env: VecEnv, seed: int) -> Tensor:
    """What the learner sees while it plays at random."""
    rng, seen = np.random.default_rng(seed), [np.asarray(env.reset())]
    for step in range(SAMPLED_STEPS):
        masks = get_action_masks(env)
        observations = env.step((rng.random(masks.shape) + masks).argmax(axis=1))[0]
        seen.append(np.array(observations[step % SAMPLED_EVERY :: SAMPLED_EVERY]))  # type: ignore[index]
    return torch.from_numpy(np.concatenate(seen))


def train_ppo(
    scenario: Scenario,
    opponents: Sequence[Policy],
    budget: Budget,
    seed: int,
    logs: Path,
    network: NetworkMaker | None = None,
    wrapper: Callable[[VecEnv], VecEnv] = lambda env: env,
) -> nn.Module:
    """`opponents` join in turn, and then share out the games. `wrapper` may change the view."""
    is_battle = scenario.game.name == "battle"
    recipe = BATTLE if is_battle else SMALL_GAME
    games = NavalVecEnv(
        scenario, opponents, GAMES_AT_ONCE, seed, recipe.shaping, recipe.draw_penalty
    )
    env = wrapper(PrizeShaping(games) if is_capture(scenario) else games)

    def heads() -> _Heads:
        if network is None and not is_battle:
            return _Heads(Perceptron(scenario.game))
        return _Heads((network or Mlp)(_sample_observations(env, seed), len(scenario.game.actions)))

    model = MaskablePPO(
        NetworkPolicy,
        env,
        policy_kwargs={"heads": heads},
        learning_rate=lambda _remaining: recipe.learning_rate * (1 - 0.95 * budget.used),
        n_steps=ROLLOUT_STEPS,
        batch_size=MINIBATCH,
        n_epochs=recipe.epochs,
        gamma=recipe.discount,
        gae_lambda=GAE_LAMBDA,
        ent_coef=ENTROPY_BONUS,
        stats_window_size=RECENT_GAMES,
        seed=seed,
        device="cpu",
    )
    model.set_logger(configure(str(logs), ["tensorboard"]))
    model.learn(UNENDING, callback=_Coach(games, opponents, budget))
    model.logger.close()
    trained: Any = model.policy.mlp_extractor
    learnt: nn.Module = trained.network.cpu()
    return learnt
