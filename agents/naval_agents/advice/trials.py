"""What came of one order, played many times over with fresh dice and read from the events."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import Order
from naval_env.battle.state import Battle
from naval_env.battle.terms import Status
from naval_env.battle.turns import acting
from naval_env.dice import Edge

FACES = 20
_NOT_ITS_DOING = (Purpose.FIRE_DAMAGE, Purpose.WHIRLPOOL, Purpose.DEATH_SAVE)
"""Rolls that begin somebody's turn, which follows the order at once."""


class Trials:
    def __init__(self, before: Battle, after: NDArray[Any]) -> None:
        counts = after["count"]["events"]
        events = after["events"][:, : counts.max()]
        kinds = events["kind"]
        later = (kinds <= EventKind.ROLL) & np.isin(events["detail"], _NOT_ITS_DOING)
        later = np.logical_or.accumulate(later | (kinds == EventKind.ROUND), axis=1)
        own = ~later & (np.arange(events.shape[1]) < counts[:, None])
        self._count, self._trial, self._events = len(after), own.nonzero()[0], events[own]
        sides = after["agents"]["side"][self._trial, self._events["actor"]]
        self._friendly = sides == acting(before).side

    def _are(self, kind: EventKind, **fields: int) -> NDArray[np.bool_]:
        matches = [self._events[name] == value for name, value in {"kind": kind, **fields}.items()]
        return np.asarray(np.all(matches, axis=0))

    def _mean(self, chosen: NDArray[np.bool_]) -> float:
        return float(self._events["amount"][chosen].sum() / self._count)

    def _share(self, chosen: NDArray[np.bool_]) -> float:
        return len(set(self._trial[chosen].tolist())) / self._count

    def chance_of(self, kind: EventKind) -> float:
        return self._share(self._are(kind))

    def chance_out(self, target: int) -> float:
        changed = self._are(EventKind.STATUS, actor=target)
        return self._share(changed & (self._events["detail"] > Status.ACTIVE))

    def chance_to_wreck(self, order: Order) -> float:
        return self._share(self._are(EventKind.WRECKED, actor=order.target, part=order.part))

    def chance_to_pass(self, purpose: Purpose) -> float:
        """Exact, from the check's bonus and DC. With no check to make, it is certain."""
        tests = self._events[self._are(EventKind.TEST, detail=purpose)]
        if len(tests) == 0:
            return 1.0
        once = np.clip(FACES + 1 + tests["bonus"] - tests["against"], 0, FACES) / FACES
        edges = [tests["edge"] == Edge.ADVANTAGE, tests["edge"] == Edge.DISADVANTAGE]
        return float(np.select(edges, [1 - (1 - once) ** 2, once**2], once).mean())

    def damage_to(self, target: int, part: int) -> float:
        return self._mean(self._are(EventKind.DAMAGED, actor=target, part=part))

    def damage_to_foes(self) -> float:
        return self._mean(self._are(EventKind.DAMAGED) & ~self._friendly)

    def damage_to_friends(self) -> float:
        return self._mean(self._are(EventKind.DAMAGED) & self._friendly)

    def restored(self) -> float:
        return self._mean(self._are(EventKind.RESTORED))
