"""What every game offers, so that each adapter, the evaluator and the trainer are written once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from numpy.typing import NDArray

from naval_env.compiler import rule
from naval_env.events import Cited
from naval_env.records import Coded, Int8, Int16, Record

if TYPE_CHECKING:
    from naval_env.content.library import Library

MAX_CHOICES = 128
OBSERVATION_BOUND = 100.0
"""No observed number is further from zero than this. Most lie between -1 and 2."""


Lamp = Annotated[int, np.int32]
"""An observed 0.0 or 1.0, set with `lit`. Turning a bool into a float would cost a branch."""
_ONE = int(np.float32(1).view(np.int32))


@rule
def lit(on: int) -> int:
    return _ONE * on


class Side(IntEnum):
    RED = 0
    BLUE = 1
    NEUTRAL = 2


class Decision(Record):
    """Who acts, and its legal actions. Action 0 is every game's pass."""

    agent: Int16
    side: Coded[Side]
    handover: bool
    """The game has stopped for another to be played, and a pass will resume it."""
    count: Int16
    actions: Annotated[list[Int16], MAX_CHOICES]


@rule
def offer(state: Any, action: int, legal: bool = True) -> None:
    if legal:
        state.decision.actions[state.decision.count] = action
        state.decision.count += 1


class Result(Record):
    over: bool
    timed_out: bool
    winner: Int8
    """A side, or NOBODY for a draw."""
    reward: float
    """Red's, once the game is over. Blue's is its negative."""
    standing: float
    """About what the position is worth to red so far: a potential for shaping rewards."""


@rule
def keeps_nothing(_state: Any) -> None:
    """For a game that works out each decision afresh."""


@dataclass(frozen=True)
class Game:
    """A game's state has the fields `decision`, `result` and `round`. Its functions are rules."""

    name: str
    rules_version: int
    observation_version: int
    state: type[Record]
    observation: type[Record]
    actions: tuple[str, ...]
    start: Callable[..., None]
    """(state, template, seed): play from a scenario's template up to the first decision."""
    act: Callable[..., None]
    """(state, action): play a legal action, and on to the next decision."""
    observe: Callable[..., None]
    """(state, agent, observation): fill a zeroed observation."""
    resample: Callable[..., None]
    """(state, side, seed): draw afresh all that `side` cannot know, future dice included."""
    warm: Callable[..., None]
    """(state): hint to a CPU that the game is about to be played."""
    is_forced: Callable[..., bool]
    """(state): the decision has one legal action, which `act` plays unless the game is logging."""
    agent_names: Callable[[Any], dict[int, str]]
    """(state): the names of the agents in that game, by id. This and the rest are Python."""
    purpose: Callable[[int], Cited]
    """What a roll with that number is for."""
    measures: Callable[[NDArray[Any]], dict[str, NDArray[Any]]]
    """(finished states): each figure of a forecast, for each game, or NaN where it does not apply.
    Odds are booleans, or shares whose name ends in _odds."""
    table: Callable[[Any], Any] = field(default=attrgetter("table"), compare=False)
    """(state): the record that holds its dice, seats and events: a Table or a Battle."""
    forget: Callable[..., None] = keeps_nothing
    """(state): a rule that drops whatever was kept to save work, after a change from outside."""
    cooperative: bool = False
    """Everyone is red, and blue is paid nothing."""
    bluffing: bool = False
    """Picks are secret, so a policy that always makes the same one can be exploited."""
    roller_names: Callable[[Any], dict[int, str]] | None = None
    """(state): as `agent_names`, in a game where some who never decide may own a roll."""

    @property
    def observation_size(self) -> int:
        return self.observation.layout.itemsize // np.dtype(np.float32).itemsize


@dataclass(frozen=True, eq=False)
class Scenario:
    """A game's opening position, ready to be started from any seed."""

    name: str
    game: Game
    template: NDArray[Any]
    labels: list[str]
    """The names that records refer to by number."""
    possible_agents: tuple[str, ...]
    library: Library
    built_in: str = field(default="", kw_only=True)
    """Its name in the catalogue, if it is one of ours."""
