"""From a user's bytes to YAML that is safe to load, and from plain data back to YAML."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from bs4.dammit import UnicodeDammit

from naval_env.errors import NavalError

MEGABYTE = 1024 * 1024
_ENCODINGS = ("utf-8", "windows-1252")
"""For a file with no byte order mark."""
_HINTS = {
    "mapping values are not": (
        "Check the indenting, and that each key's colon has a space after it."
        " Put a name that holds a colon in quotes."
    ),
    "expected ':'": "Write 'key: value', with a space after the colon.",
    "flow": "Check that each bracket is closed.",
    "block": "Check that the lines of one entry are indented alike.",
}
# It would warn on the terminal of an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Limits:
    megabytes: int
    depth: int
    values: int

    def too_deep(self, source: str) -> NavalError:
        return NavalError(f"{source}: it nests more than {self.depth} levels deep.")


def read_bytes(path: Path, limits: Limits) -> bytes:
    """No more of a file than it takes to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limits.megabytes * MEGABYTE + 1)
    except OSError as error:
        raise NavalError(f"{path}: cannot be read: {error.strerror}.") from None


def as_text(raw: bytes | str, source: str, limits: Limits) -> str:
    if len(raw) > limits.megabytes * MEGABYTE:
        raise NavalError(f"{source}: the file is larger than {limits.megabytes} MB.")
    encoded = raw if isinstance(raw, bytes) else raw.encode(errors="replace")
    text = UnicodeDammit(encoded, user_encodings=_ENCODINGS).unicode_markup
    if text is None or "\0" in text:
        raise NavalError(f"{source}: this text cannot be read. Save the file as UTF-8.")
    return text


def unfenced(text: str) -> str:
    """Without the lines of backticks that come with a pasted example."""
    return re.sub(r"(?m)^```\w*(?= *\r?$)", "", text)


def respaced(text: str) -> str:
    """YAML with the no-break spaces of web pages, or indented all in tabs, as it looks."""
    text = re.sub("[\u00a0\u202f]", " ", text)
    if re.search(r"(?m)^ +[^\s#]", text):
        return text
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


def check_shape(text: str, source: str, limits: Limits) -> None:
    """Measure YAML as if its aliases were written out, before anything is built from it."""
    anchored: dict[str | None, tuple[int, int]] = {}
    unclosed: list[tuple[str | None, int]] = []
    heights, values = [0], 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        size = height = 0
        if isinstance(event, yaml.CollectionStartEvent):
            # An alias inside the collection that it names has no end.
            anchored[event.anchor] = (0, limits.depth + 1)
            unclosed.append((event.anchor, values))
            heights.append(0)
            size = 1
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, before), height = unclosed.pop(), heights.pop() + 1
            anchored[anchor] = (values - before, height)
        elif isinstance(event, yaml.AliasEvent):
            size, height = anchored.get(event.anchor, (1, 0))
        elif isinstance(event, yaml.ScalarEvent):
            # A long value counts for more, or aliases could repeat it at no cost.
            size, height = anchored[event.anchor] = (1 + len(event.value) // 100, 0)
        values += size
        heights[-1] = max(heights[-1], height)
        if len(unclosed) + height > limits.depth:
            raise limits.too_deep(source)
        if values > limits.values:
            raise NavalError(f"{source}: the file holds more than {limits.values:,} values.")


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _syntax_error(error: yaml.MarkedYAMLError, text: str, source: str) -> NavalError:
    mark = error.problem_mark or error.context_mark
    problem = " ".join(filter(None, (error.context, error.problem)))
    hint = next((hint for sign, hint in _HINTS.items() if sign in problem), "")
    if mark and text[mark.index : mark.index + 1] == "\t":
        hint = "Use spaces, not tabs."
    # YAML finds an unclosed bracket, or a line with no colon, only when it is past it.
    if error.context_mark and re.search("flow|quoted|simple key", error.context or ""):
        mark = error.context_mark
    where = f"{source}, line {mark.line + 1 if mark else 1}"
    return NavalError(f"{where}: this is not valid YAML: {problem}. {hint}".rstrip())


@contextmanager
def explaining_yaml(text: str, source: str) -> Iterator[None]:
    """PyYAML's errors inside are reported with their line and the likely cure."""
    try:
        yield
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, source) from None
    except yaml.reader.ReaderError as error:
        line = _line_at(text, text.find(chr(error.character)))
        problem = f"there is a control character (U+{error.character:04X}). Delete it."
        raise NavalError(f"{source}, line {line}: {problem}") from None


class _Dumper(yaml.SafeDumper):
    """Every scalar is text to `Document`, so +5 and yes need no quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, dict | list):
            self.represented_objects.clear()
            return super().represent_data(data)
        return yaml.ScalarNode(self.DEFAULT_SCALAR_TAG, "" if data is None else str(data))


def as_yaml(data: Any, compact: bool = False) -> str:
    """With `compact`, each innermost list or set of keys goes between brackets."""
    return yaml.dump(
        data,
        Dumper=_Dumper,
        default_flow_style=None if compact else False,
        sort_keys=False,
        allow_unicode=True,
        width=96,
    )
