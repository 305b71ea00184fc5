"""A checkpoint's card: what its network reads and chooses among, and how it was made."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, PositiveInt, ValidationError

from naval_env.errors import NavalError
from naval_env.game import Game
from naval_env.records import named_slices

FORMAT_VERSION = 1
MAX_BYTES = 1 << 20


class _Versioned(BaseModel):
    version: PositiveInt


class Card(_Versioned):
    game: str
    rules_version: int
    observation_version: int
    choice: Literal["best", "sample"] = "best"
    training: dict[str, Any] = {}
    results: dict[str, Any] = {}
    observation: dict[str, PositiveInt]
    """The slices that make up its input, in order, with their widths."""
    actions: list[str]
    """What each of its logits is for."""

    @classmethod
    def for_game(cls, game: Game, **details: Any) -> Self:
        """For a network that reads the game's whole observation and scores all of its actions."""
        slices = named_slices(game.observation)
        branches = {name.rpartition(".")[0] for name in slices}
        return cls(
            version=FORMAT_VERSION,
            game=game.name,
            rules_version=game.rules_version,
            observation_version=game.observation_version,
            observation={n: s.stop - s.start for n, s in slices.items() if n not in branches},
            actions=list(game.actions),
            **details,
        )

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open(encoding="utf-8-sig") as file:
                text = file.read(MAX_BYTES)
            if (version := _Versioned.model_validate_json(text).version) > FORMAT_VERSION:
                advice = f"This Naval reads up to version {FORMAT_VERSION}: upgrade it."
                raise NavalError(f"{path}: the card is in format version {version}. {advice}")
            return cls.model_validate_json(text)
        except OSError as error:
            raise NavalError(
                f"{path}: the checkpoint's card cannot be read: {error.strerror}."
            ) from None
        except UnicodeDecodeError:
            raise NavalError(f"{path}: the card is not UTF-8 text.") from None
        except ValidationError as failure:
            problem = failure.errors()[0]
            place = "".join(f"{step!r}: " for step in problem["loc"])
            raise NavalError(
                f"{path}: this is not a checkpoint's card: {place}{problem['msg']}."
            ) from None
