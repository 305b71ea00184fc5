"""The account to read aloud. The last click's part is large, and what came before is faded."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from naval_app.session import Entry
from naval_app.table.widgets import Region, box, button, text
from naval_env.drawing.wording import capitalised

EARLIER = 8
MOST = 120


class Story:
    def __init__(self, explain: Callable[[Entry], object] | None = None) -> None:
        self._explain, self._region = explain, Region("story", role="log")

    def show(self, log: Sequence[Entry], latest: int) -> None:
        """`latest` is the step at which the last click began."""
        entries = [entry for entry in log if entry.text]
        # A click that told nothing, such as a change of seats, leaves the last words as they were.
        latest = min(latest, entries[-1].step) if entries else latest
        first_new = sum(entry.step < latest for entry in entries)
        shown = entries[max(first_new - EARLIER, 0) :], min(first_new, EARLIER)
        self._region.show(shown, partial(self._build, *shown))

    def _build(self, entries: Sequence[Entry], first_new: int) -> None:
        with box():
            for number, entry in enumerate(entries):
                look = f"entry {entry.kind} {entry.side} {'old' if number < first_new else 'new'}"
                reveal = "start" if number == first_new else None
                with text(capitalised(entry.text), look, data_reveal=reveal):
                    if self._explain and entry.kind not in ("heading", "game", "edit"):
                        why = partial(self._explain, entry)
                        button("Dice and reasons", why, "icon quiet why", icon="help_outline")
