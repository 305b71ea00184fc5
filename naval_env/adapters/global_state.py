"""`state()`: a whole game as one row, with nothing hidden, for a centralised critic."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from naval_env.adapters.batch import Batch
from naval_env.battle.measures import capped, per_square
from naval_env.battle.observation import ShipView
from naval_env.battle.observing import show_ship
from naval_env.battle.roster import member_at
from naval_env.battle.scene import PieceView
from naval_env.battle.scenery import show_piece
from naval_env.battle.state import MAX_MEMBERS
from naval_env.battle.terms import Facing, Kind, Status
from naval_env.chase.state import Action, Phase
from naval_env.compiler import for_each_game, rule
from naval_env.game import OBSERVATION_BOUND, Game, Scenario, Side
from naval_env.records import Record, named_slices

OPEN_SEA_MEMBERS = 24
"""Two full sides, with their booms and a neutral."""


class Member(Record):
    """A vessel, a monster or a boom, in the map's own frame."""

    side: Annotated[list[float], len(Side)]
    acting: float
    east: float
    north: float
    facing: Annotated[list[float], len(Facing)]
    piece: PieceView
    ship: ShipView


@rule
def show_members(row: int, battles: NDArray[Any], members: NDArray[Any]) -> None:
    battle = battles[row]
    for index in range(min(battle.count.members, len(members[row]))):
        member, view = member_at(battle, index), members[row][index]
        view.side[member.side] = 1
        show_piece(battle, member, view.piece)
        if member.status == Status.ACTIVE:
            view.acting = battle.agents[battle.decision.agent].deck == member.id
            view.east = capped(member.x * per_square(battle))
            view.north = capped(member.y * per_square(battle))
            view.facing[member.facing] = 1
            if member.kind == Kind.VESSEL:
                show_ship(battle, member, view.ship)


def _battle(battles: NDArray[Any], slots: int) -> dict[str, NDArray[Any]]:
    members = Member.array(len(battles) * slots).reshape(len(battles), slots)
    if len(battles):
        for_each_game(show_members)(battles, members)
    return {"members": members.view(np.float32)}


def _chase(chases: NDArray[Any], _slots: int) -> dict[str, NDArray[Any]]:
    picks = chases["sealed"][:, None] == [Action.CLOSE, Action.HOLD, Action.OPEN]
    return {"sealed_pick": picks & (chases["phase"] == Phase.QUARRY_PICKS)[:, None]}


def _storm(storms: NDArray[Any], _slots: int) -> dict[str, NDArray[Any]]:
    return {name: storms["officers"][name] for name in ("efforts", "overboard")}


def _voyage(voyages: NDArray[Any], _slots: int) -> dict[str, NDArray[Any]]:
    return {name: voyages["sky"][name][:, None] for name in ("storm_hour", "hurricane")}


_UNSEEN: dict[str, Callable[[NDArray[Any], int], dict[str, NDArray[Any]]]] = {
    "battle": _battle,
    "chase": _chase,
    "storm": _storm,
    "voyage": _voyage,
}


def _most_members(scenario: Scenario) -> int:
    battle = scenario.template[0]
    return OPEN_SEA_MEMBERS if battle.opening.generated else int(battle.count.members)


class GlobalState:
    """The acting side and what its agent observes, and then all that it may be unable to see."""

    def __init__(self, game: Game, scenarios: Sequence[Scenario] | None) -> None:
        """With no scenarios known beforehand, there is room for the largest battle."""
        self._slots = MAX_MEMBERS
        if scenarios and game.name == "battle":
            self._slots = max(map(_most_members, scenarios))
        unseen = _UNSEEN[game.name](game.state.array(0), self._slots)
        widths = {"side": len(Side), "observation": game.observation_size}
        widths |= {name: part.shape[1] for name, part in unseen.items()}
        self.slices: dict[str, slice] = {}
        end = 0
        for name, width in widths.items():
            self.slices[name] = slice(end, end := end + width)
        self.space = spaces.Box(-OBSERVATION_BOUND, OBSERVATION_BOUND, (end,), np.float32)

    @property
    def named_slices(self) -> dict[str, slice]:
        """As `slices`, and down to such as members.1.piece.health."""
        slices = dict(self.slices)
        if "members" in slices:
            fields, width = named_slices(Member), Member.layout.itemsize // np.float32().itemsize
            for index in range(self._slots):
                first = slices["members"].start + index * width
                slices[f"members.{index}"] = slice(first, first + width)
                for name, part in fields.items():
                    slices[f"members.{index}.{name}"] = slice(first + part.start, first + part.stop)
        return slices

    def of(self, batch: Batch) -> NDArray[np.float32]:
        sides = batch.last.side[:, None] == np.arange(len(Side))
        unseen = _UNSEEN[batch.game.name](batch.states, self._slots).values()
        return np.concatenate([sides, batch.last.observation, *unseen], axis=1, dtype=np.float32)
