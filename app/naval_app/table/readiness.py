"""Compiling and loading all that a game may need before it is played, so that no click waits."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from nicegui import run

from naval_app.session import Session
from naval_app.table.widgets import Sheet, text

COMPILING = "The first game of each kind takes about a minute, while its rules are compiled."
_HANDS_OVER_TO = {
    "battle": (),
    "storm": ("battle",),
    "chase": ("battle",),
    "voyage": ("storm", "chase", "battle"),
}
_ready: set[str] = set()


def unready(game: str) -> list[str]:
    """Of this kind of game and those that it may lead to."""
    return [kind for kind in (game, *_HANDS_OVER_TO[game]) if kind not in _ready]


def _try_out(kind: str) -> None:
    session = Session.start("duel" if kind == "battle" else kind, 0, party=None, handovers=False)
    for policy in ("hard", "scripted"):
        session.proposal(policy)
    _ready.add(kind)


async def get_ready(game: str) -> None:
    """On another thread, so that the open pages stay connected."""
    for kind in unready(game):
        await run.io_bound(_try_out, kind)


@contextmanager
def setting_the_table(sheet: Sheet) -> Iterator[None]:
    with sheet.open("Setting the table"):
        text(COMPILING, "faded")
    try:
        yield
    finally:
        sheet.close()
