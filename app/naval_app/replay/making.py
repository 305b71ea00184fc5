"""What `naval replay` does: find or play the game, and write its replay."""

from __future__ import annotations

import os
from pathlib import Path

from naval_app.replay.film import scenes_of
from naval_app.replay.gif import as_gif
from naval_app.replay.page import as_page
from naval_app.session import Frame, Prompt, Session, is_save, read_save
from naval_env.drawing.extra import require
from naval_env.errors import NavalError

SUFFIXES = (".html", ".htm", ".gif")
USUAL_CAPTAINS = ("hard", "scripted")


def _check_destination(out: Path, source: str, force: bool) -> None:
    """Before the game is played, so that a mistake costs no time."""
    if out.suffix.lower() not in SUFFIXES:
        raise NavalError(f"{out}: a replay's name must end in .html or .gif.")
    if out.suffix.lower() == ".gif":
        require("resvg_py")
    if not out.parent.is_dir():
        raise NavalError(f"{out}: there is no folder {out.parent}.")
    if out.exists() and (not out.is_file() or out.resolve() == _expanded(source).resolve()):
        raise NavalError(f"{out}: that cannot be replaced by a replay. Choose another --out.")
    if out.exists() and not force:
        raise NavalError(f"{out}: that file exists already. Choose another --out, or give --force.")


def _expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (this one never raises)


def _played(source: str, red: str, blue: str, seed: int | None) -> tuple[list[Frame], str]:
    session = Session.start(source, seed, party=None, policies=(red, blue))
    first = session.games[0]
    captains = f"Crew: {red}." if first.game.cooperative else f"Red: {red}. Blue: {blue}."
    while session.prompt != Prompt.OVER:
        if session.prompt == Prompt.ENDING:
            session.accept_ending()
        else:
            session.play_round()
    return session.frames(), f"{captains} Seed {first.seed}."


def make_replay(
    source: str, out: Path | None, red: str | None, blue: str | None, seed: int | None, force: bool
) -> str:
    """Returns a line that says what was written."""
    out = _expanded(out or f"{Path(source).stem or 'replay'}.html")
    try:
        _check_destination(out, source, force)
    except OSError as error:
        raise _unwritable(out, error) from None
    if not is_save(source):
        frames, origin = _played(source, red or USUAL_CAPTAINS[0], blue or USUAL_CAPTAINS[1], seed)
    elif (red, blue, seed) == (None, None, None):
        frames, origin = read_save(source).frames(), "A saved game."
    else:
        raise NavalError(f"{source} is a saved game: --red, --blue and --seed are for a new one.")
    scenes, title = scenes_of(frames), frames[0].step.games[0].setting.scenario.name
    replay = as_gif(scenes) if out.suffix.lower() == ".gif" else as_page(scenes, title, origin)
    try:
        with out.open("wb" if force else "xb") as file:
            file.write(replay)
    except OSError as error:
        raise _unwritable(out, error) from None
    return f"{origin} Wrote {out} ({len(replay) / 1000:,.0f} kB)."


def _unwritable(out: Path, error: OSError) -> NavalError:
    return NavalError(f"{out}: cannot be written: {error.strerror}.")
