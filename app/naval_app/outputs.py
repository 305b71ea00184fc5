"""Writing a command's file without losing one that is there."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from naval_env.errors import NavalError


def free_path(name: str, text: str) -> Path:
    """`name` in this folder, or 'name-2' and so on if another text has it."""
    first = Path(name)
    paths = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
    return next(path for path in paths if not path.exists() or _holds(path, text))


def _holds(path: Path, text: str) -> bool:
    data = text.encode()
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def write_text(path: Path, text: str, force: bool = False) -> None:
    try:
        if _holds(path, text):
            return
        target = path.with_name(f".{path.name}.partial") if force and path.is_file() else path
        with target.open("xb" if target is path else "wb") as file:
            file.write(text.encode())
        target.replace(path)
    except FileExistsError:
        raise NavalError(f"{path} is there already. Use another name, or --force.") from None
    except OSError as error:
        raise NavalError(f"{path}: cannot be written: {error.strerror}.") from None
