import pytest

from naval_env import LiveBattle
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.terms import Stage, Status
from tests.harness import answering, d20s, finish_round, order, sail, scenario, skip_to
from tests.rules.ships import (
    BLUE,
    PASS,
    RED,
    SURRENDER,
    aim,
    blue,
    dice,
    hurt,
    next_turn,
    of_kind,
    only,
    patch,
    play,
    put_aboard,
    red,
    sea,
    terms,
    text,
    turn_order,
    volley,
)


@pytest.mark.rule("INIT-1")
def test_a_vessel_adds_dexterity_and_crew_quality_and_a_singular_dexterity():
    live = sea(red(crew_quality=7), blue("skiff"), {RED: 9, BLUE: 10})
    totals = [live.agent(name).initiative for name in (RED, BLUE, "red_0_pilot", "red_0_bosun")]
    assert totals == [9 - 2 + 7, 10 + 1 + 4, 13, 12]
    assert live.acting == BLUE


@pytest.mark.rule("INIT-1")
def test_initiative_is_rolled_once():
    live = sea(red("caravel"), blue("caravel"))
    first, seen = turn_order(live), len(live.events)
    assert turn_order(live) == first
    assert d20s(live.events[seen:], Purpose.INITIATIVE) == []


@pytest.mark.rule("INIT-2")
def test_a_tie_goes_to_the_higher_modifier_whatever_the_seed():
    firsts = {sea(red(), blue("skiff"), {RED: 13, BLUE: 10}, seed).acting for seed in range(8)}
    assert firsts == {BLUE}


@pytest.mark.rule("INIT-2")
def test_a_full_tie_is_settled_by_the_seed_for_the_whole_battle():
    firsts = set()
    for seed in range(8):
        live = sea(red("skiff"), blue("skiff"), {RED: 10, BLUE: 10}, seed)
        firsts.add(live.acting)
        assert turn_order(live) == turn_order(live)
    assert firsts == {RED, BLUE}


ROLLS = {RED: 10, BLUE: 5, "red_0_pilot": 1, "red_0_captain": 20, "blue_0_pilot": 15}


@pytest.mark.rule("INIT-3")
def test_fleet_officers_follow_their_vessel_in_the_order_of_their_rolls():
    live = sea(red("caravel"), blue("skiff"), ROLLS)
    expected = [RED, "red_0_captain", "red_0_bosun", "red_0_pilot", BLUE, "blue_0_pilot"]
    assert turn_order(live) == expected


@pytest.mark.rule("INIT-3")
def test_duel_officers_act_on_their_own_rolls():
    live = sea(red("caravel"), blue("skiff"), ROLLS, rules={"officer_turns": "duel"})
    expected = ["red_0_captain", "blue_0_pilot", RED, "red_0_bosun", BLUE, "red_0_pilot"]
    assert turn_order(live) == expected


@pytest.mark.rule("INIT-3")
def test_a_fleet_officer_away_from_its_vessel_acts_on_its_own_roll():
    live = sea(red("caravel"), blue("skiff"), ROLLS)
    put_aboard(live, "red_0_captain", BLUE, initiative=1)
    finish_round(live)
    assert live.acting == "red_0_captain"


def ambush(natural):
    plan = scenario(
        text(red=red("skiff"), blue=blue("caravel"), ambush={"by": RED, "target": BLUE})
    )
    return answering(
        lambda rolls: LiveBattle(plan, people=True, table_dice=True, rolls=rolls),
        dice(ambush=natural),
    )


@pytest.mark.rule("INIT-7")
def test_an_ambush_costs_the_vessel_and_all_aboard_their_first_turns_and_reactions():
    live = ambush(13)
    assert terms(only(d20s(live.events, Purpose.AMBUSH))) == (1, 14)
    assert live.agent("blue_0_captain").reacted
    assert set(turn_order(live)) == {RED, "red_0_pilot"}
    assert not live.agent("blue_0_captain").reacted
    assert {BLUE, "blue_0_captain"} <= set(turn_order(live))


@pytest.mark.rule("INIT-7")
def test_a_failed_ambush_surprises_nobody():
    assert {BLUE, "blue_0_captain"} <= set(turn_order(ambush(12)))


@pytest.mark.rule("INIT-8")
def test_a_vessel_moves_once_and_then_takes_one_action():
    live = sea()
    assert live.check(aim(live)) == Reason.NOT_NOW
    play(live, sail(1))
    assert live.check(sail(1)) == live.check(SURRENDER) == Reason.NOT_NOW
    play(live, aim(live))
    assert live.acting != RED


@pytest.mark.rule("INIT-8")
def test_start_effects_come_before_the_move_with_fire_before_the_whirlpool():
    live = sea(terrain=[patch("whirlpool", 20, 17)])
    live.edit(RED, on_fire=True)
    tests = of_kind(next_turn(live), EventKind.TEST)
    assert [event.detail for event in tests] == [Purpose.DOUSE, Purpose.WHIRLPOOL]
    assert (live.acting, live.state.turn.stage) == (RED, Stage.MOVE)


@pytest.mark.rule("INIT-8")
def test_an_officer_has_one_action():
    live = sea()
    skip_to(live, "red_0_captain")
    play(live, order(live, OrderKind.INSPIRE))
    assert live.acting != "red_0_captain"


@pytest.mark.rule("INIT-9")
def test_pass_is_legal_unless_a_rule_forces_a_move():
    live = sea()
    assert live.check(PASS) == Reason.OK
    hurt(live, RED, 150, morale=1)
    assert live.check(PASS) == Reason.MUST_FLEE


@pytest.mark.rule("INIT-9")
def test_a_policy_is_never_asked_a_question_with_one_answer():
    plan = scenario(text(red="caravel", blue="caravel", rules={"round_limit": 3}))
    live, asked = LiveBattle(plan), set()
    while not live.over:
        assert live.state.decision.count > 1
        asked.add(live.acting)
        live.act(int(live.state.decision.actions[0]))
    assert RED in asked
    assert "red_0_bosun" not in asked


@pytest.mark.rule("INIT-10")
def test_a_capture_comes_before_the_hold_count_and_victory_before_the_round_limit():
    live = sea(
        red(party=["fighter_5"]),
        [blue("skiff"), blue("skiff", 20)],
        objective={"kind": "hold", "area": "A1-Z30"},
        rules={"hold_rounds": 1, "round_limit": 1},
    )
    hurt(live, "blue_0_crew_0", 22)
    put_aboard(live, "red_0_pc_0", BLUE)
    finish_round(live)
    assert live.agent(BLUE).status == Status.CAPTURED
    assert (live.over, live.state.result.winner) == (True, 0)


@pytest.mark.rule("INIT-10", "SETUP-12")
def test_victory_does_not_wait_for_the_end_of_the_round():
    live = sea(blues=blue("skiff"))
    volley(live, shot=19)
    assert (live.over, live.state.round) == (True, 1)
    assert live.agent("red_0_pilot").turn_round == 0
