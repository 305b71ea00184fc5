"""A session's past: every state that it has stood at, and what was told on the way."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_app.session.leg import Leg, Notes, Setting
from naval_app.session.reviving import check_notes, revive
from naval_app.session.views import Entry
from naval_env.adapters.live import LiveGame
from naval_env.adapters.live_battle import LiveBattle
from naval_env.errors import NavalError
from naval_env.files.document import Misplaced
from naval_env.game import Scenario


@dataclass(frozen=True, eq=False)
class Standing:
    """One game at one moment."""

    setting: Setting
    notes: Notes
    labels: tuple[str, ...]
    packed: bytes
    origin: str = ""
    """Where in a save it was read. Such a state is not to be trusted until it is revived."""

    @classmethod
    def of(cls, leg: Leg) -> Standing:
        labels = tuple(leg.live.scenario.labels)
        return cls(leg.setting, leg.notes, labels, zlib.compress(leg.live.snapshot(), 1))

    @property
    def raw(self) -> bytes:
        return zlib.decompress(self.packed)

    def states(self) -> NDArray[Any]:
        """A new array of one sound state."""
        scenario = self.setting.scenario
        states = np.frombuffer(bytearray(self.raw), scenario.game.state.layout)
        if self.origin:
            try:
                revive(scenario, states)
                check_notes(scenario.game, states[0], self.notes)
            except Misplaced as error:
                raise damaged(self.origin, error) from None
        return states

    def scenario(self, state: Any) -> Scenario:
        """Search and forecasts start games from a template, which a state in mid-play is not.

        So a save's has a built-in's template, with what handovers read of it taken from `state`.
        """
        scenario = self.setting.scenario
        game, template = scenario.game, scenario.template
        if game.name != "battle":
            template = template.copy()
            template[0].handovers = state.handovers
            if game.name == "chase":
                template[0].battle.opening = state.battle.opening
        names = tuple(game.agent_names(state).values())
        return replace(scenario, template=template, labels=list(self.labels), possible_agents=names)

    def leg(self) -> Leg:
        setting, states = self.setting, self.states()
        kind = LiveBattle if setting.scenario.game.name == "battle" else LiveGame
        live = kind.standing_at(self.scenario(states[0]), states, setting.seed, setting.home_side)
        return Leg(setting, live, self.notes)


def damaged(origin: str, error: NavalError) -> NavalError:
    place, cause = (error.place, error.message) if isinstance(error, Misplaced) else ((), error)
    where = f", at {'.'.join(map(str, place))}" if place else ""
    return NavalError(f"{origin}{where}: the save is damaged: {cause}")


@dataclass(frozen=True, eq=False)
class Step:
    """About one ship's turn, or one change by the DM."""

    games: tuple[Standing, ...]
    """Outermost first. The last is the one being played."""
    entries: tuple[Entry, ...] = ()
    shots: tuple[tuple[int, int], ...] = ()
    continues: bool = False
    """It came from the same click as the step before, and is undone with it."""
    automatic: bool = False


@dataclass(frozen=True, eq=False)
class Frame:
    """A step, for a replay: the game just after it, and what happened in it."""

    step: Step

    @cached_property
    def scenario(self) -> Scenario:
        """A new game has begun if its `name` or its `game` is not the last frame's."""
        return self.step.games[-1].scenario(self.state)

    @cached_property
    def state(self) -> Any:
        return self.step.games[-1].states()[0]

    @property
    def lines(self) -> list[str]:
        """The full account, with its dice."""
        return [line for entry in self.step.entries for line in entry.details]

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.step.entries

    @property
    def shots(self) -> tuple[tuple[int, int], ...]:
        """Who attacked whom, by id."""
        return self.step.shots
