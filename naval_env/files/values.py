"""Values as people type them: "60 ft.", "3d10 + 6", "+5", "North", "yes"."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, model_validator

from naval_env.errors import NavalError, suggestion
from naval_env.files.document import Misplaced, as_word, quoted

Value = TypeVar("Value")

MAX_NAME = 60
MAX_DICE = 60
MAX_MEAN = 250
NOTHING = ("none", "no", "off", "false", "null", "~")
"""The ways that people say there is none of something."""
_NUMBER = r"[+-]?\s*(?:\d{1,3}(?:,\d{3})+|\d{1,9})"
_UNITS = {
    "": "",
    "feet": r"[\s-]*(?:ft\.?|feet|foot|['\u2019\u2032])?",
    "gp": r"\s*(?:gp\.?|gold)?",
}
FLAGS = dict.fromkeys(("on", "yes", "true"), True) | dict.fromkeys(("off", "no", "false"), False)


class Dice(NamedTuple):
    count: int  # type: ignore[assignment]
    sides: int
    bonus: int


def _text(value: Any) -> str:
    return str(value).strip().lower().replace("\u2212", "-").replace("\u2013", "-")


def parse_number(value: Any, least: int, most: int, unit: str = "") -> int:
    if unit == "percent":
        return _parse_ratio(value, least, most)
    # Not 5.000, which to many is five thousand.
    found = re.fullmatch(f"({_NUMBER})(?:\\.00?)?{_UNITS[unit]}", _text(value))
    if not found:
        wanted = "a distance in feet" if unit == "feet" else "a whole number"
        raise NavalError(f"expected {wanted}, but found {quoted(value)}.")
    number = int(re.sub(r"[\s,]", "", found[1]))
    if not least <= number <= most:
        raise NavalError(f"{number} is out of range: it must be from {least} to {most}.")
    return number


def _parse_ratio(value: Any, least: int, most: int) -> int:
    found = re.fullmatch(r"(\d{0,4}\.?\d{1,4})\s*(%?)", _text(value))
    if not found:
        raise NavalError(f"expected a number such as 1.5 or 150%, but found {quoted(value)}.")
    percent = round(float(found[1]) * (1 if found[2] else 100))
    if not least <= percent <= most:
        raise NavalError(f"{quoted(value)} is out of range: it must be from {least}% to {most}%.")
    return percent


def parse_dice(value: Any) -> Dice:
    if isinstance(value, Dice):
        return value
    text = re.sub(r"\s*([+-])\s*", r"\1", _text(value))
    # A stat block gives the average first: 22 (3d10 + 6).
    text = re.sub(r"^\d+\s*\(\s*(\S+)\s*\)$", r"\1", text)
    found = re.fullmatch(r"(\d{0,4})d(\d{1,4})([+-]\d{1,4})?|\+?(\d{1,4})", text)
    if not found:
        raise NavalError(f"expected dice such as 3d10 + 6, but found {quoted(value)}.")
    if found[4]:
        dice = Dice(0, 1, int(found[4]))
    else:
        dice = Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    mean = dice.count * (dice.sides + 1) / 2 + dice.bonus
    if dice.count > MAX_DICE or not 1 <= dice.sides <= 100 or not 0 <= mean <= MAX_MEAN:
        limits = f"at most {MAX_DICE} dice of 1 to 100 sides, averaging from 0 to {MAX_MEAN}"
        raise NavalError(f"{quoted(value)} is out of range: use {limits}.")
    if dice.bonus < -MAX_MEAN:
        raise NavalError(f"{quoted(value)} is out of range: take off at most {MAX_MEAN}.")
    return dice


def parse_name(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise NavalError(f"expected a name, but found {quoted(value)}.")
    name = " ".join(unicodedata.normalize("NFC", value).split())
    # Joiners are invisible too, but Persian and emoji are spelled with them.
    if len(name) > MAX_NAME or not re.sub("[\u200c\u200d]", "", name).isprintable():
        raise NavalError(f"a name has at most {MAX_NAME} characters, and no control characters.")
    return name


def look_up(value: Any, known: Mapping[str, Value], what: str) -> Value:
    if not isinstance(value, list | dict) and as_word(value) in known:
        return known[as_word(value)]
    raise NavalError(f"{quoted(value)} is not {what}. {suggestion(as_word(value), known)}")


def parse_member(value: Any, enum: type[IntEnum], **synonyms: Any) -> Any:
    if isinstance(value, enum):
        return value
    if not isinstance(value, list | dict) and as_word(value) in synonyms:
        return synonyms[as_word(value)]
    return look_up(value, {member.name.lower(): member for member in enum}, "a choice here")


def parse_flag(value: Any) -> bool:
    return look_up(value, FLAGS, "on or off")


@dataclass(frozen=True, eq=False)
class Reader:
    """A parser with its settings, from which the JSON Schema tells what a key takes."""

    parser: Callable[..., Any]
    settings: dict[str, Any]

    def __call__(self, value: Any) -> Any:
        return self.parser(value, **self.settings)


def parsed(parser: Callable[..., Any], **settings: Any) -> PlainValidator:
    return PlainValidator(Reader(parser, settings))


def number(least: int, most: int, unit: str = "") -> PlainValidator:
    return parsed(parse_number, least=least, most=most, unit=unit)


def member(enum: type[IntEnum], **synonyms: Any) -> PlainValidator:
    return parsed(parse_member, enum=enum, **synonyms)


def is_none(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() == "none"


def as_list(value: Any) -> Any:
    if value is None or is_none(value):
        return []
    return value if isinstance(value, list | tuple) else [value]


def unknown_key(key: str, known: Iterable[str]) -> Misplaced:
    hint = suggestion(key, known)
    if ":" in key:
        hint = "Put a space after the colon."
    elif key[:1].isdigit():
        hint = "Between braces a comma ends a value: write 5000, not 5,000."
    return Misplaced(f"unknown key. {hint}", key)


ONE_OR_MORE = BeforeValidator(as_list)
Flag = Annotated[bool, parsed(parse_flag)]
Name = Annotated[str, parsed(parse_name)]
Word = Annotated[str, parsed(lambda value: as_word(parse_name(value)))]
Roll = Annotated[Dice, parsed(parse_dice)]


class Entry(BaseModel):
    """A set of keys in a file. A lone word in its place is the value of the key `shorthand`."""

    model_config = ConfigDict(frozen=True, defer_build=True, validate_by_name=True)
    shorthand: ClassVar[str] = ""

    @classmethod
    def written_out(cls, words: str) -> dict[str, str]:
        return {cls.shorthand: words}

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if isinstance(data, cls):
            return data
        if isinstance(data, str) and cls.shorthand:
            return cls.written_out(data)
        if data is None:
            return {}
        if not isinstance(data, dict):
            raise NavalError(f"expected lines of 'key: value', but found {quoted(data)}.")
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            # Python may use a field's own name, but not as well as the one that files use.
            field = cls.model_fields.get(key)
            if key not in known and (field is None or field.alias in data):
                raise unknown_key(str(key), known)
        return data
