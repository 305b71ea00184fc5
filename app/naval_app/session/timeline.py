"""The heart of a session: each click is played, recorded, saved, and can be undone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from naval_app.session.dice import Attempt, Play
from naval_app.session.history import Standing, Step
from naval_app.session.journal import Journal
from naval_app.session.leg import Leg, Notes, usual_people
from naval_app.session.saves import Save
from naval_app.session.telling import entries_for, shots_in
from naval_app.session.views import Entry, Form
from naval_env.adapters.live import LiveGame
from naval_env.errors import NavalError
from naval_env.events import Event
from naval_env.game import Side
from naval_env.handovers import stage

Work = Iterator[Attempt]
"""A click's work, which pauses at each form that must be answered."""


class Timeline(Journal):
    def __init__(self, save: Save, *, opens_files: bool = False) -> None:
        """Without `opens_files`, no checkpoint that the save names will be read."""
        super().__init__(save)
        self._opens_files = opens_files
        self._work: Work | None = None
        self._attempt: Attempt | None = None
        self._entries: list[Entry] = []
        self._events: list[Event] = []
        self._is_unrecorded = self._continues = self._is_automatic = False
        self._round = 0
        if self._steps:
            self._return_to(save.at)

    @property
    def may_undo(self) -> bool:
        return self.latest > 0 or self.form is not None

    @property
    def may_redo(self) -> bool:
        return self._at + 1 < len(self._steps)

    def undo(self) -> None:
        """Take back the last click. The same order will then roll the same dice."""
        if not self.may_undo:
            raise NavalError("there is nothing to undo.")
        only_a_form = self.form is not None and not self._continues
        self._travel(self._at if only_a_form else max(self.latest - 1, 0))

    def redo(self) -> None:
        if not self.may_redo:
            raise NavalError("there is nothing to redo.")
        number = self._at + 1
        while number + 1 < len(self._steps) and self._steps[number + 1].continues:
            number += 1
        self._travel(number)

    @property
    def form(self) -> Form | None:
        """The rolls that play is waiting for. Any other change cancels it."""
        return self._attempt.form if self._attempt else None

    def answer(self, totals: Sequence[int | str | None] | None = None) -> None:
        """One for each of the form's rolls. The program rolls any that are blank, or all."""
        if self._attempt is None or self.form is None:
            raise NavalError("no rolls are wanted just now.")
        self._attempt.answer([None] * len(self.form.rolls) if totals is None else totals)
        self._carry_on(had_form=True)

    def cancel(self) -> None:
        """Drop the form, and the order that it was for."""
        self._travel(self._at)

    def _click(self, work: Work) -> None:
        if had_form := self._attempt is not None:
            self._return_to(self._at)
        self._work, self._continues = work, False
        self._carry_on(had_form)

    def _carry_on(self, had_form: bool) -> None:
        assert self._work is not None
        try:
            self._attempt = next(self._work, None)
            self._record()
        except BaseException as error:
            if isinstance(error, NavalError):  # Ctrl-C may strike anywhere, even in an order.
                self._record()
            self._return_to(self._at)
            if had_form or self._continues:
                self._announce()
            raise
        self._announce()

    def _perform(self, play: Play, automatic: bool = False) -> Work:
        """One order or edit, and the start of any game that it hands over to."""
        if automatic != self._is_automatic:
            self._record()
        leg, self._is_automatic = self.leg, automatic
        attempt = Attempt(leg, play, leg.position())
        while (events := attempt.run()) is None:
            yield attempt
        leg.live.events.clear()
        self._events += events
        self._is_unrecorded = True
        while self.live.handing_over:
            self._hand_over()

    def _tell(self, text: str, kind: str = "edit", is_public: bool = False) -> None:
        self._entries.append(Entry(self._round, text, (text,), text * is_public, kind=kind))

    def _record(self) -> None:
        if not self._is_unrecorded:
            return
        number, leg = self._at + 1, self.leg
        told = [*self._entries, *entries_for(leg, self._events, self._round)]
        waiting = self._steps[self._at].games[: len(self._legs) - 1] if self._steps else ()
        step = Step(
            (*waiting, Standing.of(leg)),
            tuple(replace(entry, step=number) for entry in told),
            shots_in(leg, self._events),
            self._continues,
            self._is_automatic,
        )
        del self._steps[number:], self._written[number:]
        self._steps.append(step)
        self._at, self._continues = number, True
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._entries, self._events, self._is_unrecorded = [], [], False
        self._round = self.state.round
        self._known.clear()

    def _begin(self, live: LiveGame, notes: Notes, heading: str) -> None:
        """Put a game that has just started on top of those that are waiting."""
        self._legs.append(Leg.begun(live, notes))
        self._start_afresh()
        self._round, self._is_automatic = min(self._round, self.leg.game != "storm"), False
        self._tell(heading, "game", is_public=True)
        self._events, self._is_unrecorded = list(live.events), True
        self._record()

    def _hand_over(self) -> None:
        outer, notes = self.leg, self.leg.notes
        is_unrecorded, self._is_unrecorded = self._is_unrecorded, False  # In case staging fails.
        staged = stage(outer.live.scenario, outer.live.state)
        party = None if notes.party is None else Side(notes.party ^ staged.swaps_sides)
        policies = notes.policies[::-1] if staged.swaps_sides else notes.policies
        people = usual_people(staged.scenario, party)
        live = outer.live.next_game(people=people, table_dice=lambda _: False)
        self._is_unrecorded = is_unrecorded
        self._record()
        heading = f"{live.scenario.name}, during the {outer.game}"
        self._begin(live, Notes(party, policies, seats=outer.seats_in(live, party)), heading)

    def _hand_back(self) -> Work:
        self._record()
        inner, outer = self._legs[-1], self._legs[-2]
        attempt = Attempt(outer, lambda rolls: outer.live.hand_back(inner.live, rolls), "back")
        number = outer.live.state.round
        while (events := attempt.run()) is None:
            yield attempt
        self._legs.pop()
        self._round, self._events, self._is_unrecorded = number, events, True
        self._tell(f"Back to the {outer.game}", "game", is_public=True)
        while self.live.handing_over:
            self._hand_over()

    def _travel(self, number: int) -> None:
        self._return_to(number)
        self._announce()

    def _return_to(self, number: int) -> None:
        legs = [standing.leg() for standing in self._steps[number].games]
        if [leg.live.handing_over for leg in legs] != [True] * (len(legs) - 1) + [False]:
            raise NavalError("the save is damaged: its games are not waiting for one another.")
        self._legs, self._at, self._work, self._attempt = legs, number, None, None
        self._start_afresh()
