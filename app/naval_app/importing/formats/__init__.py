"""Telling the formats apart, and finding each stat block in a file."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import yaml

from naval_app.importing.formats import (
    database,
    fivetools,
    foundry,
    improved_initiative,
    open5e,
    text_blocks,
)
from naval_app.importing.formats.fields import MAX_DEPTH, Fields
from naval_app.importing.sheet import Sheet
from naval_env.catalogue.content_files import is_content
from naval_env.errors import NavalError
from naval_env.files.syntax import (
    MEGABYTE,
    Limits,
    as_text,
    check_shape,
    explaining_yaml,
    respaced,
    unfenced,
)

LIMITS = Limits(megabytes=64, depth=MAX_DEPTH, values=1_000_000)
MAX_TEXT_MEGABYTES = 8
MAX_LINES = 200_000
MAX_STAT_BLOCKS = 10_000
_WRAPPERS = 4
"""How deep in lists and keys a stat block is looked for."""
_FORMATS: tuple[tuple[str, Callable[[Fields], bool], Callable[[Fields], Sheet]], ...] = (
    ("Foundry", foundry.is_actor, foundry.read),
    ("Open5e v2", open5e.is_creature, open5e.read),
    ("Improved Initiative", improved_initiative.is_creature, improved_initiative.read),
    ("5etools", fivetools.is_monster, fivetools.read),
    ("Open5e v1", database.is_open5e, database.read),
    ("5e-database", database.is_monster, database.read),
)
_JSON = re.compile(r'\s*(?:/[/*]|\{\s*["}]|\[\s*[\[{"\]\d])')
_BETWEEN = re.compile(r"[\s,]*")
_YAML = re.compile(
    r"(?im)^[ -]{0,8}['\"]?"
    r"(?:version|name|system|armor_class|hit_points|abilities|monsters?|characters)['\"]? ?:"
)


@dataclass(frozen=True)
class Found:
    name: str
    format: str
    read: Callable[[], Sheet]


def find_all(raw: str | bytes, source: str) -> list[Found]:
    text = as_text(raw, source, LIMITS)
    text = unfenced(text if "\n" in text else text.replace("\r", "\n"))
    if not text.strip():
        raise NavalError(f"{source}: it is empty.")
    if _JSON.match(text):
        found = _in_data(_json_documents(text, source), source)
    elif len(text) > MAX_TEXT_MEGABYTES * MEGABYTE:
        raise NavalError(f"{source}: only JSON can be larger than {MAX_TEXT_MEGABYTES} MB.")
    elif text.count("\n") > MAX_LINES:
        raise NavalError(f"{source}: only JSON can have more than {MAX_LINES:,} lines.")
    elif _YAML.search(text) and not text_blocks.has_size_line(text):
        found = _in_yaml(respaced(text), source)
    else:
        found = _in_text(text)
    if not found:
        raise NavalError(
            f"{source}: no stat block was found. Naval reads 5e-database, Open5e, Improved"
            " Initiative, Foundry and 5etools files, and text with Armor Class and Hit Points."
        )
    if len(found) > MAX_STAT_BLOCKS:
        raise NavalError(f"{source}: it holds more than {MAX_STAT_BLOCKS:,} stat blocks.")
    return found


def _in_text(text: str) -> list[Found]:
    blocks = islice(text_blocks.split(text), MAX_STAT_BLOCKS + 1)
    return [Found(block.name, "text", partial(text_blocks.read, block)) for block in blocks]


def _json_documents(text: str, source: str) -> list[Any]:
    """One, or one on each line as in a Foundry pack."""
    decoder, documents, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (position := _BETWEEN.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
            if len(documents) > MAX_STAT_BLOCKS:
                raise NavalError(f"{source}: it holds more than {MAX_STAT_BLOCKS:,} documents.")
    except json.JSONDecodeError as error:
        where = f"{source}, line {error.lineno}, column {error.colno}"
        raise NavalError(f"{where}: this is not valid JSON: {error.msg.lower()}.") from None
    except RecursionError:
        raise LIMITS.too_deep(source) from None
    except NavalError:
        raise
    except ValueError:
        raise NavalError(f"{source}: this is not valid JSON: a number is too long.") from None
    return documents


def _in_yaml(text: str, source: str) -> list[Found]:
    # 'Name: Eel' over 'Armor Class: 12' is a stat block typed with colons.
    if re.search(r"(?im)^(?:armou?r class|ac) ?: ?\d", text) and (found := _in_text(text)):
        return found
    with explaining_yaml(text, source):
        check_shape(text, source, LIMITS)
        documents = [_typed(data) for data in yaml.load_all(text, yaml.CBaseLoader)]
    found = _in_data(documents, source)
    if not found and any(map(is_content, documents)):
        raise NavalError(f"{source}: this is a content file already. Name it under 'content'.")
    return found


def _typed(data: Any) -> Any:
    """`Fields` reads numbers and switches from text, so only null needs telling apart."""
    if isinstance(data, dict):
        return {key: _typed(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_typed(item) for item in data]
    return None if data in ("null", "Null", "NULL", "~") else data


def _in_data(documents: list[Any], source: str) -> list[Found]:
    try:
        records = open5e.joined(_records(documents))
        found = []
        for record in fivetools.with_copies(records):
            name, _, read = next(known for known in _FORMATS if known[1](record))
            found.append(Found(record["name"].text, name, partial(read, record)))
    except NavalError as error:
        raise NavalError(f"{source}: {error}") from None
    return found


def _records(documents: list[Any]) -> Iterator[Fields]:
    """Stat blocks and database rows, in whatever lists and keys they come."""
    level, looked_at = documents, 0
    for _ in range(_WRAPPERS + 1):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, str) and value.startswith('{"'):
                value = Fields(value).unpacked().value
            if isinstance(value, list):
                inner += value
            elif isinstance(value, dict):
                record = Fields(value)
                if open5e.is_row(record) or any(known[1](record) for known in _FORMATS):
                    yield record
                else:
                    inner += value.values()
            if looked_at + len(inner) > 20 * MAX_STAT_BLOCKS:
                raise NavalError(f"it holds more than {20 * MAX_STAT_BLOCKS:,} entries.")
        level, looked_at = inner, looked_at + len(inner)
