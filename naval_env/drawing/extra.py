"""The libraries of the extra `render`, imported only when a picture is wanted."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from naval_env.errors import NavalError


def require(module: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        advice = "In Naval's folder, run: pip install '.[render]'"
        raise NavalError(f"drawing pixels needs {error.name}. {advice}") from None
