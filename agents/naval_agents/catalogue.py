"""Finding a policy by its name or its file."""

from __future__ import annotations

import os
from pathlib import Path

from naval_agents.policy import Policy, RandomPolicy
from naval_agents.scripted import ScriptedPolicy
from naval_agents.scripted.doctrine import doctrine_names
from naval_env.errors import NavalError, suggestion

PolicySource = str | os.PathLike[str] | Policy
_TRAINED = ("hard",)


def policies() -> list[str]:
    """The names that `load` knows."""
    return ["random", "scripted", *_TRAINED, *doctrine_names()]


def load(source: PolicySource) -> Policy:
    """A policy by name, or a checkpoint by the path of its .onnx file or its .json card."""
    if isinstance(source, Policy):
        return source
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
