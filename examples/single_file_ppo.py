"""PPO with action masks in one file, on Gymnasium's vector interface.

python examples/single_file_ppo.py
"""

from collections import deque

import numpy as np
import torch
import typer
from torch import nn
from torch.distributions import Categorical

import naval_env


def layers(inputs: int, outputs: int) -> nn.Module:
    hidden = (nn.Linear(inputs, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU())
    return nn.Sequential(*hidden, nn.Linear(64, outputs))


class Agent(nn.Module):
    def __init__(self, inputs: int, actions: int) -> None:
        super().__init__()
        self.actor, self.critic = layers(inputs, actions), layers(inputs, 1)

    def policy(self, seen: torch.Tensor, mask: torch.Tensor) -> Categorical:
        return Categorical(logits=self.actor(seen).masked_fill(~mask, -1e9), validate_args=False)

    def value(self, seen: torch.Tensor) -> torch.Tensor:
        return self.critic(seen).squeeze(-1)


@torch.no_grad()
def collect(env, agent: Agent, observation: np.ndarray, length: int, results: deque):
    """A rollout, as a tensor of shape (length, games, ...) for each of its parts."""
    rows = []
    for _ in range(length):
        seen, mask = torch.from_numpy(observation), torch.from_numpy(env.action_masks())
        policy = agent.policy(seen, mask)
        action = policy.sample()
        observation, reward, terminated, truncated, info = env.step(action.numpy())
        reward, ended = torch.from_numpy(reward).float(), terminated | truncated
        if truncated.any():  # A game that was cut short still had a future. One that ended has not.
            last = torch.from_numpy(np.stack(info["final_obs"][truncated]))
            reward[truncated] += agent.value(last)
        if ended.any():
            results.extend(info["final_info"]["result"][ended])
        going_on = torch.from_numpy(~ended)
        rows.append((seen, mask, action, policy.log_prob(action), reward, going_on))
    return observation, [torch.stack(part) for part in zip(*rows, strict=True)]


def advantages(reward, going_on, values, gae_lambda: float) -> torch.Tensor:
    """With no discount, since a game's result comes hundreds of decisions after its first."""
    errors = reward + going_on * values[1:] - values[:-1]
    for step in reversed(range(len(errors) - 1)):
        errors[step] += gae_lambda * going_on[step] * errors[step + 1]
    return errors


def train(
    scenario: str = "duel",
    opponent: str = "random",
    steps: int = 300_000,
    seed: int = 0,
    games: int = 256,
    rollout: int = 32,
    epochs: int = 3,
    minibatch: int = 1024,
    learning_rate: float = 1e-3,
    gae_lambda: float = 0.9,
    clip: float = 0.2,
    entropy_bonus: float = 0.01,
    max_steps: int = 1000,
) -> None:
    torch.manual_seed(seed)
    env = naval_env.vector_env(
        scenario,
        games,
        side="either",
        opponent=opponent,
        reward=naval_env.Shaped(scale=3.0, draw_penalty=0.5),
        max_steps=max_steps,
        autoreset_mode="same_step",
    )
    agent = Agent(env.single_observation_space.shape[0], env.single_action_space.n)
    optimiser = torch.optim.Adam(agent.parameters(), learning_rate)
    observation, results = env.reset(seed=seed)[0], deque(maxlen=500)
    for played in range(games * rollout, steps + games * rollout, games * rollout):
        observation, (*taken, reward, going_on) = collect(env, agent, observation, rollout, results)
        with torch.no_grad():
            values = agent.value(torch.cat([taken[0], torch.from_numpy(observation)[None]]))
        gains = advantages(reward, going_on, values, gae_lambda)
        samples = [part.flatten(0, 1) for part in (*taken, gains, gains + values[:-1])]
        for _ in range(epochs):
            for chosen in torch.randperm(games * rollout).split(minibatch):
                seen, mask, action, old_log_odds, gain, target = (part[chosen] for part in samples)
                policy, gain = agent.policy(seen, mask), (gain - gain.mean()) / (gain.std() + 1e-8)
                ratio = (policy.log_prob(action) - old_log_odds).exp()
                improvement = torch.min(ratio * gain, ratio.clamp(1 - clip, 1 + clip) * gain)
                entropy, error = policy.entropy().mean(), (agent.value(seen) - target).square()
                optimiser.zero_grad()
                (0.5 * error.mean() - improvement.mean() - entropy_bonus * entropy).backward()
                nn.utils.clip_grad_norm_(agent.parameters(), 0.5)
                optimiser.step()
        if results:
            print(f"{played:>9,} steps: result {np.mean(results):+.2f}, entropy {entropy:.2f}")


if __name__ == "__main__":
    typer.run(train)
