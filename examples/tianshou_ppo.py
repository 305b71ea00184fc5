"""Tianshou's PPO, on Gymnasium's interface.

python examples/run_all.py tianshou
"""

import gymnasium
import torch
import typer
from gymnasium import spaces
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.reinforce import ProbabilisticActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OnPolicyTrainerParams
from tianshou.utils.net.common import MLP

import naval_env

GAMES, ROLLOUT, TEST_GAMES = 64, 128, 32


def masked_game(scenario: str, opponent: str) -> gymnasium.Env:
    game = naval_env.gym_env(scenario, "either", opponent, reward=naval_env.Shaped(3.0))
    mask = spaces.Box(0, 1, (game.action_space.n,), bool)
    return gymnasium.wrappers.TransformObservation(
        game,
        lambda row: {"obs": row, "mask": game.action_masks()},
        spaces.Dict(obs=game.observation_space, mask=mask),
    )


class Actor(MLP):
    def forward(self, seen, state=None, info=None):  # noqa: ARG002
        return super().forward(seen.obs).masked_fill(torch.as_tensor(~seen.mask), -1e9), state


class Critic(MLP):
    def forward(self, seen):
        return super().forward(seen.obs)


def train(
    scenario: str = "duel", opponent: str = "random", steps: int = 300_000, seed: int = 0
) -> None:
    torch.manual_seed(seed)
    envs = DummyVectorEnv([lambda: masked_game(scenario, opponent)] * GAMES)
    envs.seed(seed)
    inputs, actions = envs.observation_space[0].shape[0], envs.action_space[0]
    policy = ProbabilisticActorPolicy(
        actor=Actor(input_dim=inputs, output_dim=actions.n, hidden_sizes=[64, 64]),
        dist_fn=lambda logits: torch.distributions.Categorical(logits=logits),
        action_space=actions,
        action_scaling=False,
        action_bound_method=None,
    )
    critic = Critic(input_dim=inputs, output_dim=1, hidden_sizes=[64, 64])
    optimiser = AdamOptimizerFactory(lr=1e-3)
    ppo = PPO(policy=policy, critic=critic, optim=optimiser, gamma=1.0, gae_lambda=0.9)
    examiners = DummyVectorEnv([lambda: masked_game(scenario, opponent)] * TEST_GAMES)
    examiners.seed(seed + GAMES)
    epoch = min(steps, 5 * GAMES * ROLLOUT)
    ppo.run_training(
        OnPolicyTrainerParams(
            training_collector=Collector(ppo, envs, VectorReplayBuffer(GAMES * ROLLOUT, GAMES)),
            collection_step_num_env_steps=GAMES * ROLLOUT,
            update_step_num_repetitions=3,
            batch_size=1024,
            max_epochs=round(steps / epoch),
            epoch_num_steps=epoch,
            test_collector=Collector(ppo, examiners),
            test_step_num_episodes=TEST_GAMES,
            show_progress=False,
        )
    )


if __name__ == "__main__":
    typer.run(train)
