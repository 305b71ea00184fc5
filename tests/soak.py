"""Play many games with bounds checks on, checking invariants all the way.

NUMBA_BOUNDSCHECK=1 python -m tests.soak open_sea 100000
"""

import sys
from collections import Counter
from importlib import import_module

import numpy as np

import naval_agents
import naval_env
from naval_env.battle.events import EventKind
from naval_env.battle.orders import OrderKind
from naval_env.battle.state import Battle
from naval_env.game import OBSERVATION_BOUND
from tests.battle_invariants import Fault, inspect

SIZE = 240
LONGEST_GAME = 200_000


class BattleInspector:
    def __init__(self, batch):
        batch.states["logging"] = True
        self.events, self.orders = np.zeros(len(EventKind), int), np.zeros(len(OrderKind), int)
        self._scratch, self._faults = Battle.array(1), np.zeros(batch.size, int)

    def __call__(self, batch, _turn):
        inspect(batch.states, self._scratch, self._faults, self.events, self.orders)
        for row in np.flatnonzero(self._faults):
            raise AssertionError(f"{Fault(self._faults[row]).name}, seed {batch.last.seed[row]}")

    def unseen(self):
        """A pass leaves no event."""
        events = [kind for kind in EventKind if not self.events[kind]]
        return events + [kind for kind in list(OrderKind)[1:] if not self.orders[kind]]


def inspector_for(batch):
    if batch.game.name == "battle":
        return BattleInspector(batch)
    check = import_module(f"tests.{batch.game.name}_invariants").check_invariants
    return lambda batch, turn: check(batch.states[turn % batch.size])


def soak(scenario, games, seed=0):
    """A third of the rows play at random, a third by script, and a third mix the two."""
    batch = naval_env.batch(scenario, min(SIZE, games), seed, restart=False)
    inspector, script = inspector_for(batch), naval_agents.load("scripted")
    step, rng = batch.reset(), np.random.default_rng(seed)
    scripted_share = np.resize([0, 1, 0.8], batch.size)
    started, endings, lengths = batch.size, Counter(), np.zeros(batch.size, int)
    live = np.ones(batch.size, bool)
    for turn in range(sys.maxsize):
        inspector(batch, turn)
        assert step.action_mask.any(axis=1).all()
        assert np.abs(step.observation[turn % 8 :: 8]).max(initial=0) <= OBSERVATION_BOUND
        assert lengths.max() < LONGEST_GAME
        if (ended := step.done & live).any():
            assert batch.game.cooperative or (step.reward.sum(axis=1) == 0).all()
            assert batch.game.cooperative or (np.abs(step.reward) <= 1).all()
            endings.update(step.winner[ended].tolist())
            live[np.flatnonzero(ended)[games - started :]] = False
            started += (ended & live).sum()
            lengths[ended] = 0
            batch.reset(where=ended & live)
            continue
        if not live.any():
            break
        by_script = live & (rng.random(batch.size) < scripted_share)
        batch.step(
            np.where(by_script, script.act_batch(batch, by_script), batch.sample_actions()), live
        )
        lengths += live
    assert not step.illegal_actions.any()
    return endings, inspector


if __name__ == "__main__":
    winners, watched = soak(sys.argv[1], int(sys.argv[2]), *map(int, sys.argv[3:]))
    print(f"{winners.total():,} games ended cleanly. Winners by side: {dict(winners)}")
    if isinstance(watched, BattleInspector):
        print("Never seen:", [kind.name for kind in watched.unseen()] or "nothing")
