"""Advice: whole orders that can be given, in words, with figures that the dice bear out."""

import re

import numpy as np
import pytest

import naval_env
from naval_agents import advise, load
from naval_agents.advice.wording import order_text
from naval_env import LiveBattle, NavalError
from naval_env.adapters.live import LiveGame
from naval_env.battle.actions import Action, Asking
from naval_env.battle.orders import Order, OrderKind, Reason
from naval_env.battle.terms import Stage
from naval_env.drawing.cast import Cast
from tests.harness import skip_to, table
from tests.rules.ships import BLUE, RED, blue, red, text, wind

pytestmark = pytest.mark.compiled
LINE = re.compile(r"[A-Z\d][^\n{}_]+\.")


def started(name, seed=1, **seating):
    return (LiveBattle if name in naval_env.scenarios("battle") else LiveGame)(
        name, seed, **seating
    )


def giving(*actions):
    """A policy that gives those actions where it can."""
    return lambda _seen, mask: next((a for a in actions if mask[a]), int(mask.argmax()))


@pytest.mark.parametrize(
    ("name", "policy"),
    [
        *(("boarding", "hard"), ("skirmish", "random"), ("beast", "easy"), ("convoy", "scripted")),
        *(("storm", "hard"), ("chase", "medium"), ("voyage", "random")),
    ],
)
def test_every_option_is_a_whole_order_in_one_line_and_the_game_is_untouched(name, policy):
    live, policy = started(name, people=policy == "random"), load(policy)
    for _ in range(20 if name == "voyage" else 90):
        if live.over:
            break
        before = live.batch.states.tobytes()
        advice = advise(policy, live)
        assert (live.batch.states.tobytes(), advice.agent) == (before, live.acting)
        options = (advice, *advice.alternatives)
        assert len({option.actions for option in options}) == len(options) <= 4
        for option in options:
            assert LINE.fullmatch(option.text), option.text
            assert LINE.fullmatch(option.reason), option.reason
            assert 0 <= option.win_chance <= 1
            assert option.order is None or live.check(option.order) == Reason.OK
        twin = live.copy()
        events = [event for action in advice.actions for event in live.act(action)]
        if advice.order is not None:
            assert live.state.draft.asking == Asking.VERB
            assert np.array(twin.give(advice.order)).tobytes() == np.array(events).tobytes()


@pytest.fixture
def abreast():
    """Red is about to fire at 120 ft, and everyone rolls real dice."""
    live = table(text(wind=wind("south"), red=[red()], blue=[blue()]), {RED: 20})
    skip_to(live, RED, Stage.ACTION)
    return live


def test_expected_damage_is_what_the_real_dice_give(abreast):
    advice = advise(giving(Action.FIRE_AT_FOE_0, Action.AIM_HULL), abreast)
    assert (advice.text, advice.order.kind) == ("Fire at the blue Galleon.", OrderKind.FIRE)
    batch = naval_env.batch(abreast.scenario, 400, restart=False)
    batch.reset()
    dice = batch.states["dice"]["stream"].copy()
    batch.states[:] = abreast.batch.states
    batch.states["dice"]["stream"], batch.states["agents"]["own_dice"] = dice, False
    for action in advice.actions:
        batch.step(np.full(batch.size, action))
    hulls = batch.states["vessels"]["parts"]["hp"][:, abreast.agent(BLUE).vessel, 0]
    told = int(re.match(r"Expects (\d+) damage \(300 left\)", advice.reason)[1])
    assert told == pytest.approx(300 - hulls.mean(), rel=0.12)
    assert [option.text for option in advice.alternatives].count("Hold fire.") == 1


def test_a_move_tells_its_blow_and_its_exposure():
    near, far = (
        table(text(wind=wind("south"), red=[red()], blue=[blue(squares=squares)]), {RED: 20})
        for squares in (4, 35)
    )
    for live in (near, far):
        skip_to(live, RED)
    advice = advise(giving(Action.PASS), near)
    assert advice.text == "Lie still at U21."
    pattern = r"The starboard guns bear on the blue Galleon for about (\d+); risks about (\d+) in"
    dealt, risked = map(int, re.match(pattern, advice.reason).groups())
    assert 0 < dealt <= risked  # The same ship, but it may move before it replies.
    assert "safe from reply" in advise(giving(Action.PASS), far).reason


def test_a_checks_odds_are_exact(abreast):
    skip_to(abreast, "red_0_pilot")
    advice = advise(giving(Action.HELM), abreast)
    assert advice.reason.startswith("80% to have full speed")  # +5 against DC 10.


def test_the_chance_to_win_follows_the_battle():
    chances = []
    for hurt in (RED, BLUE):
        live = started("duel")
        live.edit(hurt, hp=30)
        red_acts = live.acting.startswith("red")
        chances.append(abs(advise("scripted", live).win_chance - (not red_acts)))
    assert chances[0] < 0.35 < 0.65 < chances[1]


def test_every_kind_of_order_has_words():
    live = started("beast")
    cast, monster = Cast(live.scenario.labels, live.state), live.agent("red_0_monster")
    ship, pilot = live.agent(BLUE), live.agent("blue_0_pilot")
    for kind in OrderKind:
        actor = {OrderKind.SAIL: ship, OrderKind.REPAIR: pilot}.get(kind, monster)
        if kind != OrderKind.SAIL:  # It depends on the stage, and whole games cover it.
            assert LINE.fullmatch(order_text(cast, actor, Order(kind, ship.id)))


def test_there_is_no_advice_after_the_end_or_from_a_policy_that_cheats():
    live = started("chase")
    with pytest.raises(NavalError, match="chose action 99, which is not legal"):
        advise(lambda _seen, _mask: 99, live)
    while not live.over:
        live.act(load("scripted").act(live))
    with pytest.raises(NavalError, match="the chase is over"):
        advise("hard", live)
