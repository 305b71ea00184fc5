"""Policies for Naval: scripted doctrines and trained captains, and evaluating them."""

from __future__ import annotations

import os
from pathlib import Path

from naval_agents.evaluation import Evaluation, evaluate
from naval_agents.forecast import Forecast, forecast
from naval_agents.policy import Policy, RandomPolicy
from naval_agents.scripted import ScriptedPolicy
from naval_agents.scripted.doctrine import doctrine_names
from naval_env.errors import NavalError, suggestion

__all__ = ["Evaluation", "Forecast", "Policy", "evaluate", "forecast", "load", "policies"]

_TRAINED = ("hard",)


def policies() -> list[str]:
    """The names that `load` knows."""
    return ["random", "scripted", *_TRAINED, *doctrine_names()]


def load(source: str | os.PathLike[str]) -> Policy:
    """A policy by name, or a checkpoint by the path of its .onnx file or its .json card."""
    name = source.strip().lower() if isinstance(source, str) else ""
    if name == "random":
        return RandomPolicy()
    if name == "scripted" or name in doctrine_names():
        return ScriptedPolicy(None if name == "scripted" else name)
    from naval_agents.trained import ShippedPolicy, TrainedPolicy  # onnxruntime is slow to import.

    if name in _TRAINED:
        return ShippedPolicy(name)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (this one never raises)
    if path.suffix.lower() not in (".onnx", ".json"):
        hint = suggestion(str(source), policies())
        raise NavalError(
            f"{str(source)!r} is neither a policy nor a checkpoint's .onnx file. {hint}"
        )
    return TrainedPolicy(path)
