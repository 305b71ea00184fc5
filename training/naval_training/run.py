"""One training run, from its plan to a checkpoint with its card."""

from __future__ import annotations

import os
import platform
import shlex
import tempfile
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

import torch

import naval_agents
from naval_agents.card import Card
from naval_env import NavalError, load_scenario, scenarios, with_handovers
from naval_env.adapters.batch import checked_seed
from naval_training.budget import Budget
from naval_training.export import to_onnx
from naval_training.imitation import GAMES_AT_ONCE, train_imitation
from naval_training.ppo import train_ppo

YARDSTICKS = ("random", "scripted")
MAX_TRAINING_SEED = 2**32 - 1


@dataclass(frozen=True)
class Plan:
    method: str
    scenarios: list[str]
    opponents: list[str]
    minutes: float
    steps: int | None
    seed: int
    games: int
    handovers: bool | None = None
    """None leaves it to the scenario."""

    def command(self) -> str:
        words = ["naval", "train", "--method", self.method]
        words += [word for name in self.scenarios for word in ("--scenario", name)]
        words += [word for name in self.opponents for word in ("--opponent", name)]
        words += ["--steps", str(self.steps)] if self.steps else ["--minutes", f"{self.minutes:g}"]
        if self.handovers is not None:
            words.append("--handovers" if self.handovers else "--no-handovers")
        return shlex.join([*words, "--seed", str(self.seed), "--games", str(self.games)])


def _is_taken(path: Path) -> bool:
    return path.exists() or path.with_suffix(".json").exists()


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise NavalError(f"{path}: cannot be written: {error.strerror}.") from None


class Run:
    """Everything that could be wrong with a plan is found here, before any time is spent."""

    def __init__(self, plan: Plan, out: Path | None, force: bool, logs: Path) -> None:
        self.plan, self.budget = plan, Budget(plan.minutes, plan.steps)
        names = scenarios("battle") if plan.scenarios == ["battles"] else plan.scenarios
        self._scenarios = {
            name: with_handovers(load_scenario(name), plan.handovers) for name in names
        }
        if checked_seed(plan.seed) > MAX_TRAINING_SEED:
            raise NavalError(f"a training seed is at most {MAX_TRAINING_SEED}.")
        if len(names) > (1 if plan.method == "ppo" else GAMES_AT_ONCE):
            raise NavalError(
                "PPO trains on one scenario. Try open_sea for variety, or --method imitate."
            )
        if plan.method != "ppo" and any(s.game.name != "battle" for s in self._scenarios.values()):
            raise NavalError("imitation is for battles. Train the other games with --method ppo.")
        if plan.opponents and plan.method != "ppo":
            raise NavalError("--opponent is for PPO: in imitation the network plays both sides.")
        # Only a battle is so hard that a beginner needs an easy opponent first.
        usual = YARDSTICKS if self._scenarios[names[0]].game.name == "battle" else YARDSTICKS[1:]
        self._opponents = [naval_agents.load(name) for name in plan.opponents or usual]
        for opponent in self._opponents:
            if not opponent.plays(game := self._scenarios[names[0]].game.name):
                raise NavalError(f"the opponent {opponent.name} does not play a {game}.")
        stem = f"{'mixed' if len(names) > 1 else Path(names[0]).stem}-{plan.method}"
        fresh = (Path("checkpoints", f"{stem}-{number}.onnx") for number in count(1))
        self.path = out or next(
            p for p in fresh if not _is_taken(p) and not (logs / p.stem).exists()
        )
        if self.path.suffix != ".onnx" or self.path.is_dir():
            raise NavalError(f"{self.path}: a checkpoint is a file whose name ends in .onnx.")
        if _is_taken(self.path) and not force:
            raise NavalError(f"{self.path} or its card exists already. Add --force to replace it.")
        self._logs = logs / self.path.stem
        for folder in (self.path.parent, self._logs):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
            except OSError as error:
                raise NavalError(f"{folder}: cannot be written to: {error.strerror}.") from None

    def train(self) -> None:
        """Train and save. The card has no results yet."""
        plan, chosen = self.plan, list(self._scenarios.values())
        if plan.method == "ppo":
            network = train_ppo(chosen[0], self._opponents, self.budget, plan.seed, self._logs)
        else:
            network = train_imitation(chosen, self.budget, plan.seed, self._logs)
        game = chosen[0].game
        training = {
            "command": plan.command(),
            "seed": plan.seed,
            "steps": self.budget.spent,
            "seconds": round(self.budget.seconds),
            "stopped_early": self.budget.stopped,
            "weights": sum(weights.numel() for weights in network.parameters()),
            "hardware": f"{platform.machine()} CPU, {torch.get_num_threads()} threads",
            "torch": str(torch.__version__),
        }
        self._card = Card.for_game(
            game, training=training, choice="sample" if game.bluffing else "best"
        )
        _write(self.path, to_onnx(network, game))
        self._write_card()

    def evaluate(self) -> Card:
        """Play the saved checkpoint, as it will be served, and put its results on its card."""
        captain = naval_agents.load(self.path)
        for name, scenario in self._scenarios.items() if self.plan.games else ():
            self._card.results[name] = {
                other: asdict(
                    naval_agents.evaluate(
                        captain, naval_agents.load(other), scenario, self.plan.games
                    )
                )
                for other in YARDSTICKS
            }
        self._write_card()
        return self._card

    def _write_card(self) -> None:
        _write(self.path.with_suffix(".json"), f"{self._card.model_dump_json(indent=1)}\n".encode())
