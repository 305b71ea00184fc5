"""The second screen. It shows only what the players may know, and cannot change the game."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from naval_app.session import PlayersView, Session
from naval_app.table.cards import Strip
from naval_app.table.chart import Chart
from naval_app.table.marks import with_last_turns
from naval_app.table.story import MOST, Story
from naval_app.table.widgets import Region, box, text
from naval_env.drawing import View, draw_svg
from naval_env.drawing.wording import capitalised


class PlayersPage:
    def __init__(self, session: Session) -> None:
        self._session = session
        with box("screen playing watching"):
            self._title = Region("top-bar", "header")
            with box("board", "main"):
                self._order = Region("initiative", "nav", aria_label="Initiative order")
                self._chart = Chart(self._draw)
                self._strip = Strip()
            with box("side-panel", "aside"):
                self._story = Story()
                self._lookout = Region("dock")
        self.refresh()

    def refresh(self) -> None:
        view = self._session.players_view()
        self._title.show(view.title, partial(text, capitalised(view.title), tag="h1"))
        self._order.show((view.order, view.acting), partial(_initiative, view))
        self._chart.refresh()
        self._strip.show(view)
        told = [replace(entry, text=entry.public, details=()) for entry in self._session.log(MOST)]
        self._story.show(told, self._session.latest)
        self._lookout.show((view.acting, view.sightings), partial(_lookout, view))

    def _draw(self, frame: View) -> str:
        session = self._session
        view = replace(with_last_turns(frame, session), players=session.party)
        return draw_svg(session.scenario, session.state, view)


def _initiative(view: PlayersView) -> None:
    for name in view.order:
        is_acting = name == view.acting
        reveal = "nearest" if is_acting else None
        text(name, "button small turn", "span", aria_current=is_acting or None, data_reveal=reveal)


def _lookout(view: PlayersView) -> None:
    if view.acting:
        with box("acting"):
            text(view.acting, tag="h2")
            text("is next", "faded", "span")
    with box("options"):
        for seen in view.sightings:
            with box(f"sighting {seen.side}"):
                text(seen.name, tag="b")
                text(
                    capitalised(", ".join(filter(None, (seen.looks, seen.square, *seen.notes)))),
                    "faded",
                )
