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

GAMES, ROLLOUT = 64, 128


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
    collector = Collector(ppo, envs, VectorReplayBuffer(GAMES * ROLLOUT, GAMES))
    trainer = ppo.create_trainer(
        OnPolicyTrainerParams(
            training_collector=collector,
            collection_step_num_env_steps=GAMES * ROLLOUT,
            epoch_num_steps=GAMES * ROLLOUT,
            update_step_num_repetitions=3,
            batch_size=1024,
            show_progress=False,
            verbose=False,
        )
    )
    trainer.reset()
    while collector.collect_step < steps:
        returns = trainer.execute_epoch().train_collect_stat.returns
        if len(returns):
            print(f"{collector.collect_step:>9,} steps: return {returns.mean():+.2f}")


if __name__ == "__main__":
    typer.run(train)
