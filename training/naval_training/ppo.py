"""Training with sb3-contrib's MaskablePPO."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from naval_agents.policy import Policy
from naval_env.game import Game, Scenario
from naval_training.budget import Budget
from naval_training.network import Network
from naval_training.perceptron import Perceptron
from naval_training.vec_env import NavalVecEnv

GAMES_AT_ONCE = 256
ROLLOUT_STEPS = 32
MINIBATCH = 1024
LEARNING_RATE = 1e-3
ENTROPY_BONUS = 0.01
GAE_LAMBDA = 0.93
RECENT_GAMES, PROMOTION = 500, 0.85
UNENDING = 1 << 60


class Recipe(NamedTuple):
    shaping: float
    draw_penalty: float
    epochs: int


BATTLE = Recipe(shaping=3.0, draw_penalty=0.5, epochs=2)
SMALL_GAME = Recipe(shaping=1.0, draw_penalty=0.0, epochs=3)


class _Heads(nn.Module):
    """The network in the place of SB3's own, whose outputs are then used as they are."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.network = Network() if game.name == "battle" else Perceptron(game)

    def forward(self, observation: Tensor) -> Any:
        return self.network(observation)

    def forward_actor(self, observation: Tensor) -> Any:
        return self.network(observation)[0]

    def forward_critic(self, observation: Tensor) -> Any:
        return self.network(observation)[1]


class NetworkPolicy(MaskableActorCriticPolicy):
    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        self._game = game
        super().__init__(*args, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.mlp_extractor = _Heads(self._game)  # type: ignore[assignment]
        self.action_net = self.value_net = nn.Identity()  # type: ignore[assignment]
        settings = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **settings)


class _Coach(BaseCallback):
    """Spends the budget, and brings in each further opponent once the learner wins most games."""

    def __init__(self, env: NavalVecEnv, opponents: Sequence[Policy], budget: Budget) -> None:
        super().__init__()
        self._env, self._opponents, self._budget, self._met = env, opponents, budget, 1
        self._going_on = True

    def _on_step(self) -> bool:
        """Stops only as a rollout begins, so that the last one has been learnt from."""
        return self._going_on

    def _on_rollout_end(self) -> None:
        self._going_on = self._budget.spend(GAMES_AT_ONCE * ROLLOUT_STEPS)
        wins = self.model.ep_success_buffer
        ready = wins and len(wins) == RECENT_GAMES and sum(wins) >= PROMOTION * RECENT_GAMES
        if wins and ready and self._met < len(self._opponents):
            self._met += 1
            self._env.set_opponents(self._opponents[: self._met])
            wins.clear()
        self.logger.record("rollout/opponents", self._met)


def train_ppo(
    scenario: Scenario, opponents: Sequence[Policy], budget: Budget, seed: int, logs: Path
) -> nn.Module:
    recipe = BATTLE if scenario.game.name == "battle" else SMALL_GAME
    env = NavalVecEnv(
        scenario, opponents[:1], GAMES_AT_ONCE, seed, recipe.shaping, recipe.draw_penalty
    )
    model = MaskablePPO(
        NetworkPolicy,
        env,
        policy_kwargs={"game": scenario.game},
        learning_rate=lambda _remaining: LEARNING_RATE * (1 - 0.95 * budget.used),
        n_steps=ROLLOUT_STEPS,
        batch_size=MINIBATCH,
        n_epochs=recipe.epochs,
        gamma=1.0,  # A side makes hundreds of decisions a game, so any discount erases the result.
        gae_lambda=GAE_LAMBDA,
        ent_coef=ENTROPY_BONUS,
        stats_window_size=RECENT_GAMES,
        seed=seed,
        device="cpu",
    )
    model.set_logger(configure(str(logs), ["tensorboard"]))
    model.learn(UNENDING, callback=_Coach(env, opponents, budget))
    model.logger.close()
    heads: Any = model.policy.mlp_extractor
    network: nn.Module = heads.network.cpu()
    return network
