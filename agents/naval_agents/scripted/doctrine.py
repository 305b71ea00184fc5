"""A doctrine: the few numbers that make one script play in different styles."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from naval_env.content.house_rules import store_settings
from naval_env.files.document import Document
from naval_env.game import Scenario, Side
from naval_env.records import Bounds, Record

Weight = Annotated[int, np.int16, Bounds(0, 2000)]


class Doctrine(Record):
    """doctrines.yaml says what each number means."""

    caution: Weight
    foresight: Weight
    sea_room: Weight
    patience: Weight
    sniping: Weight
    closing: Weight
    range: Weight
    focus: Weight
    ramming: Weight
    boarding: Weight
    boarding_odds: Weight
    sails: Weight
    helm: Weight
    gun: Weight
    crew: Weight
    haste: Weight
    diving: Weight


@cache
def _book() -> Any:
    return Document.read(Path(__file__).with_name("doctrines.yaml")).data


def doctrine_names() -> list[str]:
    return list(_book()["doctrines"])


def strongest(scenario: Scenario) -> tuple[str, ...]:
    """The doctrine that `scripted` plays for each side of a scenario."""
    chosen = _book()["strongest"].get(scenario.built_in, {})
    return tuple(chosen.get(side.name.lower(), doctrine_names()[0]) for side in Side)


def pack_doctrines(names: tuple[str, ...]) -> NDArray[Any]:
    """One for each side. Each starts from the first doctrine in the book."""
    book, packed = _book()["doctrines"], Doctrine.array(len(names))
    for doctrine, name in zip(packed, names, strict=True):
        store_settings(doctrine, book[doctrine_names()[0]] | book[name])
    return packed
