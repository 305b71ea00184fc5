"""The account to read aloud, and behind it the dice, the reasons and the alternatives."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from nicegui import ui

from naval_agents.advice import Advice, Option
from naval_app.session import Card, Entry
from naval_app.table.play.desk import Desk
from naval_app.table.widgets import box, button, fold, text
from naval_env.drawing.wording import capitalised

EARLIER = 8
MOST = 120


def recent(desk: Desk) -> tuple[list[Entry], int]:
    """All of the last click's entries after a few earlier ones, and where the new ones start."""
    entries, latest = desk.session.log(MOST), desk.session.latest
    # A click that told nothing, such as a change of seats, leaves the last words as they were.
    latest = min(latest, entries[-1].step) if entries else latest
    first = next((n for n, entry in enumerate(entries) if entry.step >= latest), 0)
    return entries[max(first - EARLIER, 0) :], min(first, EARLIER)


def build_story(desk: Desk, entries: Sequence[Entry], first_new: int) -> None:
    with box():
        for number, entry in enumerate(entries):
            age = "new" if number >= first_new else "old"
            reveal = "start" if number == first_new else None
            with text(
                capitalised(entry.text),
                f"entry {entry.kind} {entry.side} {age}",
                data_reveal=reveal,
            ):
                if entry.kind not in ("heading", "game", "edit"):
                    why = partial(open_entry, desk, entry)
                    button("Dice and reasons", why, "icon quiet why", icon="help_outline")


def open_entry(desk: Desk, entry: Entry) -> None:
    with desk.sheet.open("Dice and reasons"):
        text("\n".join(entry.details), "account")
        for advice in desk.session.reasons(entry.step):
            if (card := desk.find(advice.agent)) and entry.actor in ("", card.home):
                _reasoning(card, advice)


def _reasoning(card: Card, advice: Advice) -> None:
    with box("reason"):
        text(card.name, tag="h3")
        _weighed(advice)
        if advice.alternatives:
            with fold("What else it could have done", is_open=card.home == card.agent):
                for other in advice.alternatives:
                    _weighed(other)


def _weighed(option: Option) -> None:
    with box("grow weighed"):
        text(option.text, tag="b")
        text(option.reason, "faded")


def open_advice(desk: Desk) -> None:
    advice, accept = desk.session.proposal(), desk.session.accept
    with desk.sheet.open("What its captain would do"):
        with box("reason row"):
            _weighed(advice)
            button("Do this", desk.then_close(accept), "primary", key="space")
        if advice.alternatives:
            text("Or instead", tag="h3")
        for number, other in enumerate(advice.alternatives):
            with box("reason row"):
                _weighed(other)
                button("Do this instead", desk.then_close(accept, number), key=str(number + 1))


def open_log(desk: Desk) -> None:
    session = desk.session
    account = "\n".join(line for entry in session.log() for line in entry.details)
    with desk.sheet.open("The whole log", "wide"):
        text(account, "account")
        with box("row sheet-foot", data_reveal="end"):
            save = partial(ui.download.content, session.document(), "naval-save.json")
            button("Download the save", save, icon="download")
            button("Download the log", partial(ui.download.content, account, "naval-log.txt"))
            if session.file:
                text(f"Every change is saved in {session.file}", "faded grow")
