"""What is true of every storm at every decision."""

from naval_env.game import Side
from naval_env.records import NOBODY
from naval_env.storm.terms import Action, Fate, Stage


def check_invariants(state):
    vessel, passage, decision, result = (
        state.ship.vessel,
        state.passage,
        state.decision,
        state.result,
    )
    rules, hull = state.rules, vessel.parts[0].hp
    assert all(0 <= part.hp <= part.max_hp for part in vessel.parts[: vessel.part_count])
    assert hull <= state.outset.hull
    assert -10 <= vessel.crew_quality <= 10
    assert 0 <= passage.wounded.count <= state.ship.crew <= state.outset.crew
    assert 0 <= passage.cargo <= 100
    assert 0 <= passage.provisions <= 100
    assert all(0 <= officer.efforts <= rules.efforts_each for officer in state.officers)
    assert 0 <= state.readiness.bonus <= rules.most_preparation
    assert min(state.remaining) >= 0
    assert state.outset.segments - state.round - sum(state.remaining) in (0, 1)
    assert state.round - sum(passage.results) in (0, 1)

    actions = list(decision.actions[: decision.count])
    assert 0 < len(actions) == len(set(actions))
    assert decision.side == Side.RED
    assert 0 <= decision.agent < state.table.count.agents
    assert state.stage != Stage.LULL
    assert decision.handover == (state.stage == Stage.HANDOVER)
    assert result.over == (state.stage == Stage.DONE)
    if len(actions) > 1:
        officer = state.officers[decision.agent]
        assert officer.filled
        assert not officer.overboard
    if result.over or decision.handover:
        assert actions == [Action.PASS]

    lost = hull == 0 or state.ship.crew == 0 or state.request.lost
    assert lost == (passage.fate != Fate.AFLOAT)
    if lost:
        assert (result.over, result.reward, result.winner) == (True, -1, NOBODY)
    elif result.over:
        assert (result.winner, sum(state.remaining)) == (Side.RED, 0)
        assert result.reward == result.standing >= 0
