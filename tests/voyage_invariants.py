"""What must hold of a voyage at every decision."""

from naval_env.game import MAX_CHOICES
from naval_env.voyage.actions import ACTION_NAMES
from naval_env.voyage.chart import FAR, distance_left
from naval_env.voyage.hexes import CLOSED, UNCHARTED
from naval_env.voyage.stores import free_slots
from naval_env.voyage.terms import HOURS, Ending, Stage


def check_invariants(state):
    decision, result, stores, vessel = state.decision, state.result, state.stores, state.ship.vessel
    actions = list(decision.actions[: decision.count])
    assert 0 < len(actions) == len(set(actions)) <= MAX_CHOICES
    assert all(0 <= action < len(ACTION_NAMES) for action in actions)
    assert 0 <= decision.agent < state.table.count.agents
    assert state.stage <= Stage.OVER
    assert decision.handover == (state.stage == Stage.HANDOVER)
    assert result.over == (state.stage == Stage.OVER) == (state.ending != Ending.NONE)
    assert 1 <= state.round <= state.rules.watch_limit
    assert not state.chart.ground[state.cell] & (CLOSED | UNCHARTED)
    assert 0 <= distance_left(state) < FAR - 1
    assert all(0 <= part.hp <= part.max_hp for part in vessel.parts[: vessel.part_count])
    hull = vessel.parts[0]
    assert 0 <= state.condition.temporary_hp <= hull.max_hp - hull.hp
    assert min(stores.meals, stores.repairs, stores.gold, stores.prisoners) >= 0
    assert free_slots(state) >= 0
    assert 0 <= state.watch.hour <= HOURS
    assert sum(state.watch.hands) == state.watch.chooser
    assert -1 <= result.reward <= 1
    if not result.over:
        assert hull.hp > 0
        assert state.ship.crew > 0
    if state.ending == Ending.ARRIVED:
        assert state.cell == state.places.goal
