"""RLlib's multi-agent PPO, on PettingZoo's AEC interface. All of red's agents share one policy.

    python examples/run_all.py rllib

The runner and the learner share this process, so nothing listens on the network. To spread them
over a Ray cluster, call `config.build_algo()` and its `train()` in place of the loop.
"""

import typer
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import Columns
from ray.rllib.core.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune import register_env
from single_file_ppo import layers

import naval_env

ROLLOUT = 4096


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    def setup(self):
        inputs = self.observation_space["observation"].shape[0]
        self.actor, self.critic = layers(inputs, self.action_space.n), layers(inputs, 1)

    def _forward(self, batch, **_options):
        seen = batch[Columns.OBS]
        logits = self.actor(seen["observation"]).masked_fill(seen["action_mask"] == 0, -1e9)
        return {Columns.ACTION_DIST_INPUTS: logits}

    def compute_values(self, batch, embeddings=None):  # noqa: ARG002
        return self.critic(batch[Columns.OBS]["observation"]).squeeze(-1)


def train(
    scenario: str = "duel", opponent: str = "random", steps: int = 100_000, seed: int = 0
) -> None:
    options = {"opponent": opponent, "reward": naval_env.Shaped(3.0)}
    register_env("naval", lambda _config: PettingZooEnv(naval_env.env(scenario, **options)))
    config = (
        PPOConfig()
        .environment("naval")
        .env_runners(num_env_runners=0, num_envs_per_env_runner=16)
        .multi_agent(policies={"crew"}, policy_mapping_fn=lambda *_given, **_named: "crew")
        .rl_module(rl_module_spec=RLModuleSpec(MaskedModule))
        .training(lr=1e-3, gamma=1.0, lambda_=0.9, entropy_coeff=0.01)
        .training(train_batch_size_per_learner=ROLLOUT, minibatch_size=512, num_epochs=3)
        .debugging(seed=seed)
    )
    runner = MultiAgentEnvRunner(config=config)
    learner = config.build_learner(spaces=runner.get_spaces())
    for played in range(ROLLOUT, steps + ROLLOUT, ROLLOUT):
        runner.module.set_state(learner.module.get_state())
        episodes = runner.sample(num_timesteps=ROLLOUT)
        reward = sum(e.agent_episodes[a].get_return() for e in episodes for a in e.agent_episodes)
        learner.update(
            episodes=episodes,
            timesteps={"num_env_steps_sampled_lifetime": played},
            num_epochs=config.num_epochs,
            minibatch_size=config.minibatch_size,
            shuffle_batch_per_epoch=True,
        )
        print(f"{played:>9,} steps: the agents' reward {100 * reward / ROLLOUT:+.2f} in 100 steps")


if __name__ == "__main__":
    typer.run(train)
