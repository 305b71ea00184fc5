"""Registering every built-in scenario with Gymnasium and PettingZoo, as naval/duel-v1 and so on.

Importing either would double the start of every command, so each is told when it is imported.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

VERSION = 1
"""It rises with any game's rules or observation."""


def _ids() -> dict[str, dict[str, str]]:
    files = sorted((Path(__file__).parents[1] / "catalogue").glob("*.yaml"))
    return {f"naval/{file.stem}-v{VERSION}": {"scenario": file.stem} for file in files}


def _tell_gymnasium(gymnasium: ModuleType) -> None:
    for name, arguments in _ids().items():
        # Its usual wrappers would hide `action_masks`, and the env checks the order of calls.
        gymnasium.register(
            name,
            "naval_env:gym_env",
            vector_entry_point="naval_env:vector_env",
            order_enforce=False,
            disable_env_checker=True,
            kwargs=arguments,
        )


def _tell_pettingzoo(pettingzoo: ModuleType) -> None:
    for name, arguments in _ids().items():
        pettingzoo.register("aec", name, "naval_env:env", kwargs=arguments)
        pettingzoo.register("parallel", name, "naval_env:parallel_env", kwargs=arguments)


_LIBRARIES = {"gymnasium": _tell_gymnasium, "pettingzoo": _tell_pettingzoo}


class _Watcher:
    """An import finder that leaves the finding to the others, and acts once a library loads."""

    def __init__(self) -> None:
        self._finding: set[str] = set()

    def find_spec(
        self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _LIBRARIES or name in self._finding:
            return None
        self._finding.add(name)
        try:
            spec = find_spec(name)
        finally:
            self._finding.remove(name)
        if spec is not None:
            spec.loader = _Telling(spec)  # type: ignore[assignment]
        return spec


class _Telling:
    """A library's own loader, with registration as its last step."""

    def __init__(self, spec: ModuleSpec) -> None:
        self._spec = spec
        self._loader: Any = spec.loader

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        self._spec.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        _LIBRARIES[self._spec.name](module)


def register() -> None:
    for name, tell in _LIBRARIES.items():
        if name in sys.modules:
            tell(sys.modules[name])
    if not sys.modules.keys() >= _LIBRARIES.keys():
        sys.meta_path.insert(0, _Watcher())
