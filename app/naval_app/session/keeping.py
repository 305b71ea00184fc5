"""A session's file, which is replaced whole or not at all, and never if it is another's."""

from __future__ import annotations

import os
import secrets
import shutil
from pathlib import Path

from naval_env.errors import NavalError

Signature = tuple[int, int, int] | None


def _signature(path: Path) -> Signature:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


class SaveFile:
    def __init__(self, path: str | os.PathLike[str], *, is_ours: bool) -> None:
        """`is_ours` says that whatever is there now may be replaced."""
        self.path = Path(os.path.expanduser(path))  # noqa: PTH111 (this one never raises)
        try:
            self._target = self.path.resolve()
            self._seen = _signature(self._target)
        except (OSError, RuntimeError, ValueError) as error:
            raise self._unwritable(error) from None
        if self._seen and not self._target.is_file():
            raise NavalError(f"{path}: that is not a file.")
        if self._seen and not is_ours:
            advice = "Choose another name, or give --force to replace it."
            raise NavalError(f"{path}: that file exists already. {advice}")

    def write(self, text: str) -> None:
        target = self._target
        try:
            if _signature(target) not in (self._seen, None):
                advice = "Open it again to go on from there, or save under another name."
                raise NavalError(
                    f"{self.path}: not saved: another program has written it. {advice}"
                )
            draft = target.with_name(f".naval-{secrets.token_hex(8)}.tmp")
            try:
                with draft.open("xb") as file:
                    file.write(text.encode())
                    file.flush()
                    os.fsync(file.fileno())
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
            self._seen = _signature(target)
        except OSError as error:
            raise self._unwritable(error) from None

    def _unwritable(self, error: Exception) -> NavalError:
        return NavalError(f"{self.path}: cannot be saved: {getattr(error, 'strerror', error)}.")
