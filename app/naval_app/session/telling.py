"""From a game's events to the entries of a session's log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from naval_app.session.leg import Leg
from naval_app.session.views import Entry
from naval_env.battle.events import EventKind as BattleEvent
from naval_env.chase.events import ChaseEvent
from naval_env.drawing import narrate
from naval_env.drawing.aloud import tell_aloud, without_dice
from naval_env.drawing.chase import tellers_for
from naval_env.drawing.narration import TELLERS
from naval_env.events import Event
from naval_env.records import NOBODY
from naval_env.storm.events import EventKind as StormEvent
from naval_env.voyage.events import EventKind as VoyageEvent

NEW_ROUND = {
    "battle": BattleEvent.ROUND,
    "chase": BattleEvent.ROUND,
    "storm": StormEvent.SEGMENT,
    "voyage": VoyageEvent.WATCH,
}
_OWN_PARAGRAPH = (BattleEvent.ENDED, ChaseEvent.ENDED, ChaseEvent.PICKED, ChaseEvent.HANDED_OVER)


def _paragraphs(leg: Leg, events: Sequence[Event]) -> Iterator[tuple[int, list[Event]]]:
    """Runs of events, each with the ship or monster whose doings they are."""
    home, run, new_round = NOBODY, [], NEW_ROUND[leg.game]
    for index, event in enumerate(events):
        kind, following = event.kind, home
        if leg.has_ships and kind in (BattleEvent.ORDER, BattleEvent.STOPPED):
            following = leg.home_of(event.actor)
        breaks = kind == new_round or (index > 0 and events[index - 1].kind == new_round)
        if kind == new_round or (leg.has_ships and kind in _OWN_PARAGRAPH):
            following, breaks = NOBODY, True
        if run and (breaks or following != home):
            yield home, run
            run = []
        home = following
        run.append(event)
    if run:
        yield home, run


def entries_for(leg: Leg, events: Sequence[Event], round_before: int) -> list[Entry]:
    scenario: Any = leg.live.scenario
    state, entries, number = leg.live.state, [], round_before
    cast = leg.cast() if leg.has_ships and events else None
    for home, run in _paragraphs(leg, events):
        is_heading = run[0].kind == NEW_ROUND[leg.game]
        number = run[0].amount if is_heading else number
        details = tuple(narrate(scenario, state, run))
        if cast is None:
            text = public = " ".join(without_dice(line) for line in details if _is_story(line))
        else:
            tellers = tellers_for(scenario, state) if leg.game == "chase" else TELLERS
            text, public = tell_aloud(cast, run, tellers)
        actor, side = "", ""
        if home != NOBODY:
            actor, side = leg.live.name_of(home), leg.side_of(home).name.lower()
            public = text if leg.side_of(home) == leg.notes.party else public
        if details:
            kind = "heading" if is_heading else "play"
            entries.append(Entry(number, text, details, public, actor, side, kind))
    return entries


def _is_story(line: str) -> bool:
    """Not a bare roll."""
    return "d20" not in without_dice(line) and not line.startswith("The roll for")


def shots_in(leg: Leg, events: Sequence[Event]) -> tuple[tuple[int, int], ...]:
    attacks = (BattleEvent.SHOT, BattleEvent.EFFECT) if leg.has_ships else ()
    return tuple(dict.fromkeys((e.actor, e.target) for e in events if e.kind in attacks))
