"""The chase's baseline. The pursuer closes, fires at the hull and boards. The quarry only runs."""

from __future__ import annotations

from naval_env.battle.actions import Aim
from naval_env.battle.terms import WeaponKind
from naval_env.chase.state import Action, Chase, firing
from naval_env.compiler import rule
from naval_env.game import Side


@rule
def liking(side: int, action: int) -> int:
    if side == Side.BLUE:
        return int(action == Action.OPEN or action == Action.PASS)
    if action == Action.CLOSE or action == Action.BOARD:
        return 4
    if action == firing(WeaponKind.CANNON, Aim.HULL):
        return 3
    if action == firing(WeaponKind.BALLISTA, Aim.HULL):
        return 2
    return int(action == Action.HOLD or action == Action.PASS)


@rule
def choose(state: Chase) -> int:
    decision = state.decision
    best = decision.actions[0]
    for index in range(1, decision.count):
        if liking(decision.side, decision.actions[index]) > liking(decision.side, best):
            best = decision.actions[index]
    return best
