"""Serve a policy of your own as a captain: write its ONNX file and its card, and play it.

    python examples/own_captain.py --out runs/mine.onnx
    naval play duel --red runs/mine.onnx

Any framework will do. The network takes rows of observations and gives logits, then values.
"""

from pathlib import Path

import torch
import typer
from maskable_ppo import train

import naval_agents
import naval_env
from naval_agents.card import Card
from naval_training.export import to_onnx


class Heads(torch.nn.Module):
    """Stable-Baselines3's policy, without its sampling. Naval applies the mask when it serves."""

    def __init__(self, policy: torch.nn.Module) -> None:
        super().__init__()
        self.policy = policy

    def forward(self, observation: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        for_actions, for_value = self.policy.mlp_extractor(observation)
        return self.policy.action_net(for_actions), self.policy.value_net(for_value)


def main(out: Path = Path("runs/mine.onnx"), scenario: str = "duel", steps: int = 300_000) -> None:
    network_file, card_file = out.with_suffix(".onnx"), out.with_suffix(".json")
    if network_file.exists() or card_file.exists():
        raise typer.BadParameter(f"{network_file} or its card exists.", param_hint="--out")
    model, game = train(scenario, steps=steps), naval_env.load_scenario(scenario).game
    card = Card.for_game(game, choice="sample", training={"scenario": scenario, "steps": steps})
    out.parent.mkdir(parents=True, exist_ok=True)
    network_file.write_bytes(to_onnx(Heads(model.policy), game))
    card_file.write_text(card.model_dump_json(indent=1), encoding="utf-8")

    captain = naval_agents.load(network_file)  # From here on, nothing needs torch.
    found = naval_agents.evaluate(captain, "random", scenario, games=200)
    print(f"{network_file} scores {found.score:.2f} against random play,", end=" ")
    print(f"with {found.illegal_actions} illegal actions")


if __name__ == "__main__":
    typer.run(main)
