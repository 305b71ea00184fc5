"""Other tools' data, read without trusting its shape."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from naval_app.importing.wording import STATS, regular
from naval_env.errors import NavalError

MAX_DEPTH = 40
_LARGEST = 1e9
_NUMBER = re.compile(r"([+-]?) ?(?:(?:(\d{1,3}) )?(\d{1,2})/([1-9]\d?)\b|(\d{1,9}(?:\.\d{1,9})?))")


def number_in(text: str) -> float | None:
    """The number that a text begins with: '17 (natural armor)', '+5', '2 1/2 mph', '3,000 GP'."""
    found = _NUMBER.match(re.sub(r"(?<=\d),(?=\d{3})", "", regular(text[:40]).lstrip("( ")))
    if not found or re.match(r"d\d", found.string[found.end() :], re.IGNORECASE):
        return None
    size = float(found[5]) if found[5] else int(found[2] or 0) + int(found[3]) / int(found[4])
    return -size if found[1] == "-" else size


def folded(key: Any) -> str:
    """'hit_points', 'hitPoints' and 'Hit Points' are one key."""
    return re.sub(r"[\W_]", "", str(key)).lower()


class Fields:
    """Any value. What is missing, or is of another type than was asked for, reads as empty."""

    def __init__(self, value: Any, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise NavalError(f"it nests more than {MAX_DEPTH} levels deep.")
        self.value, self._depth = value, depth

    @cached_property
    def _keys(self) -> dict[str, Any]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return {folded(key): value for key, value in pairs}

    def __getitem__(self, path: str) -> Fields:
        """'a.b' is b inside a, and 'a|b' is the first of them that is there."""
        for choice in path.split("|"):
            found = self
            for step in choice.split("."):
                found = Fields(found._keys.get(folded(step)), self._depth + 1)
            if found:
                break
        return found

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __contains__(self, key: str) -> bool:
        return folded(key) in self._keys

    def __iter__(self) -> Iterator[Fields]:
        """A list's items, or a lone value."""
        items = self.value if isinstance(self.value, list) else [self.value] if self else []
        return (Fields(item, self._depth + 1) for item in items)

    def pairs(self) -> list[tuple[str, Fields]]:
        items = self.value.items() if isinstance(self.value, dict) else ()
        return [(str(key), Fields(value, self._depth + 1)) for key, value in items]

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value.strip()
        return "" if self.real is None else f"{self.real:.10g}"

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def real(self) -> float | None:
        value = self.value
        if isinstance(value, str):
            return number_in(value)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return None
        return float(value) if abs(value) < _LARGEST and math.isfinite(value) else None

    @property
    def number(self) -> int | None:
        return None if self.real is None else int(self.real)

    @property
    def as_list(self) -> list[int]:
        """Its number, if it has one."""
        return [] if self.number is None else [self.number]

    @property
    def flag(self) -> bool:
        return self.value is True or self.word in ("true", "yes", "1")

    @property
    def listed(self) -> str:
        """A text, or a list of texts or of named things, as a line of a stat block."""
        return ", ".join(filter(None, (item.text or item["name"].text for item in self)))

    def unpacked(self) -> Fields:
        """Database rows and browsers' storage hold JSON inside strings."""
        if not self.text.startswith(("{", "[")):
            return Fields(None) if self.word == "null" else self
        try:
            return Fields(json.loads(self.text), self._depth + 1)
        except (ValueError, RecursionError):
            raise NavalError("a field that should hold JSON cannot be read.") from None

    def numbers(self, path: str = "") -> dict[str, int]:
        """Of each key that has one, its number, or the one at `path` inside it."""
        values = ((key, (value[path] if path else value).number) for key, value in self.pairs())
        return {key.lower(): number for key, number in values if number is not None}


def by_stat(numbers: dict[str, int]) -> dict[str, int]:
    """'Strength', 'str' and 'STR' are 'str'."""
    return {key[:3].lower(): n for key, n in numbers.items() if key[:3].lower() in STATS}


def speed_line(speeds: Fields) -> str:
    """Speeds by mode, or a list or a line of them, as a stat block prints them."""
    parts = []
    for mode, speed in speeds.pairs():
        if (feet := speed.text or speed["number"].text)[:1].isdigit():
            parts.append(f"{mode} {feet} {speed['condition'].text}")
    amount = speeds["choose.amount"].text
    parts += [f"{mode.text} {amount} (by choice)" for mode in speeds["choose.from"]]
    return ", ".join(parts) or speeds.listed
