"""Naval: D&D 5e naval combat as a PettingZoo environment."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from naval_env.adapters.registration import register
from naval_env.errors import NavalError

if TYPE_CHECKING:
    from naval_env.adapters.aec import NavalEnv as env  # noqa: N813
    from naval_env.adapters.batch import make_batch as batch
    from naval_env.adapters.live import LiveGame
    from naval_env.adapters.live_battle import LiveBattle
    from naval_env.adapters.parallel import NavalParallelEnv as parallel_env  # noqa: N813
    from naval_env.adapters.rewards import Shaped
    from naval_env.adapters.single import NavalGymEnv as gym_env  # noqa: N813
    from naval_env.adapters.vector import NavalVectorEnv as vector_env  # noqa: N813
    from naval_env.catalogue import load_scenario, parse_scenario, scenarios
    from naval_env.handovers import with_handovers

__all__ = [
    "LiveBattle",
    "LiveGame",
    "NavalError",
    "Shaped",
    "batch",
    "env",
    "gym_env",
    "load_scenario",
    "parallel_env",
    "parse_scenario",
    "scenarios",
    "vector_env",
    "with_handovers",
]

# Imported on first use, so that `naval --help` need not wait for Numba.
_HOMES = {
    "env": ("adapters.aec", "NavalEnv"),
    "parallel_env": ("adapters.parallel", "NavalParallelEnv"),
    "gym_env": ("adapters.single", "NavalGymEnv"),
    "vector_env": ("adapters.vector", "NavalVectorEnv"),
    "Shaped": ("adapters.rewards", "Shaped"),
    "batch": ("adapters.batch", "make_batch"),
    "LiveGame": ("adapters.live", "LiveGame"),
    "LiveBattle": ("adapters.live_battle", "LiveBattle"),
    "load_scenario": ("catalogue", "load_scenario"),
    "parse_scenario": ("catalogue", "parse_scenario"),
    "scenarios": ("catalogue", "scenarios"),
    "with_handovers": ("handovers", "with_handovers"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, attribute = _HOMES[name]
    return getattr(import_module(f"{__name__}.{module}"), attribute)


register()
