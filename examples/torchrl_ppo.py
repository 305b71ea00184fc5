"""TorchRL's PPO, on Gymnasium's vector interface.

python examples/run_all.py torchrl
"""

import torch
import typer
from gymnasium import spaces
from gymnasium.wrappers.vector import TransformObservation
from tensordict.nn import TensorDictModule
from torchrl.envs import GymWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import naval_env

GAMES, ROLLOUT = 256, 32


def masked_games(scenario: str, opponent: str) -> GymWrapper:
    options = {"reward": naval_env.Shaped(3.0), "autoreset_mode": "disabled"}
    games = naval_env.vector_env(scenario, GAMES, "either", opponent, **options)
    space = spaces.Dict(
        observation=games.single_observation_space,
        mask=spaces.Box(0, 1, (games.single_action_space.n,), bool),
    )
    with_masks = TransformObservation(
        games,
        lambda rows: {"observation": rows, "mask": games.action_masks()},
        single_observation_space=space,
    )
    with_masks.autoreset_mode = games.autoreset_mode  # TorchRL looks for it on the wrapper.
    return GymWrapper(with_masks, categorical_action_encoding=True)


def train(
    scenario: str = "duel", opponent: str = "random", steps: int = 300_000, seed: int = 0
) -> None:
    torch.manual_seed(seed)
    env = masked_games(scenario, opponent)
    env.set_seed(seed)
    inputs, actions = env.observation_spec["observation"].shape[-1], env.action_spec.n
    actor = ProbabilisticActor(
        TensorDictModule(MLP(inputs, actions, num_cells=[64, 64]), ["observation"], ["logits"]),
        in_keys={"logits": "logits", "mask": "mask"},
        distribution_class=MaskedCategorical,
        return_log_prob=True,
        default_interaction_type="random",
    )
    critic = ValueOperator(MLP(inputs, 1, num_cells=[64, 64]))
    estimate = GAE(gamma=1.0, lmbda=0.9, value_network=critic, vectorized=False)
    losses = ClipPPOLoss(actor, critic, entropy_coeff=0.01, normalize_advantage=True)
    optimiser = torch.optim.Adam(losses.parameters(), 1e-3)
    now = env.reset()
    for played in range(GAMES * ROLLOUT, steps + GAMES * ROLLOUT, GAMES * ROLLOUT):
        with torch.no_grad():
            moves = []
            for _ in range(ROLLOUT):
                move, now = env.step_and_maybe_reset(actor(now))
                moves.append(move)
            samples = estimate(torch.stack(moves, dim=1)).reshape(-1)
        for chosen in torch.cat([torch.randperm(len(samples)) for _ in range(3)]).split(1024):
            loss = losses(samples[chosen])
            optimiser.zero_grad()
            (loss["loss_objective"] + loss["loss_critic"] + loss["loss_entropy"]).backward()
            optimiser.step()
        reward = samples["next", "reward"].mean()
        print(f"{played:>9,} steps: reward {100 * reward:+.2f} in 100 steps")


if __name__ == "__main__":
    typer.run(train)
