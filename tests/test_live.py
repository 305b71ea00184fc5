"""What a DM's table stands on: real dice, events, reasons, people's turns and edits in play."""

import numpy as np
import pytest

import naval_agents
import naval_env
from naval_env import LiveBattle, NavalError
from naval_env.adapters.live import RollNeeded
from naval_env.adapters.live_battle import IllegalOrderError
from naval_env.battle.events import EventKind, Purpose, rule_of
from naval_env.battle.opening import copy_in_use, resample
from naval_env.battle.orders import Order, OrderKind, Reason
from naval_env.battle.state import Battle
from naval_env.battle.terms import Condition, Stage, Status, Wind, has
from naval_env.drawing import narrate
from naval_env.game import Side
from tests.battle_invariants import Fault, first_fault
from tests.harness import (
    answering,
    finish_round,
    hp,
    order,
    sail,
    scenario,
    skip_to,
    table,
    vessel,
)

ABEAM = """
    wind: {from: east}
    red: {name: Gull, class: galleon, at: M20, facing: north}
    blue: {name: Dawn, class: galleon, at: Q20, facing: north}
"""


def at_the_guns(**seating):
    live = LiveBattle(scenario(ABEAM), people=True)
    skip_to(live, "red_0_ship", Stage.ACTION)
    for name, changes in seating.items():
        live.edit(name, **changes)
    return live, order(live, OrderKind.FIRE, "Dawn")


def test_a_roll_is_asked_of_its_owner_and_nothing_changes_until_all_are_given():
    live, fire = at_the_guns(Gull={"own_dice": True})
    before, asked = live.batch.states.tobytes(), []
    for rolls in ([], [15], [15, 30], [15, 30, 2, 2]):
        with pytest.raises(RollNeeded) as needed:
            live.give(fire, rolls)
        need = needed.value
        asked.append((need.owner, need.purpose, need.count, need.sides))
        assert live.batch.states.tobytes() == before
    shot, damage = ("red_0_ship", Purpose.SHOT, 1, 20), ("red_0_ship", Purpose.DAMAGE, 5, 10)
    assert asked == [shot, damage, shot, shot]
    live.give(fire, [15, 30, 2, 2, 2])
    assert hp(live, "Dawn") == 270


def test_the_tape_or_the_generator_is_chosen_for_each_combatant():
    live, fire = at_the_guns(Dawn={"own_dice": True, "hp": 151, "ac": 1})
    with pytest.raises(RollNeeded) as needed:
        live.give(fire)
    assert (needed.value.owner, needed.value.purpose) == ("blue_0_ship", Purpose.MORALE)
    shots = [
        [e.natural for e in live.copy().give(fire, [roll]) if e.actor == 0] for roll in (15, 19)
    ]
    assert shots[0] == shots[1]


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ([21], "cannot come to 21"),
        ([15, 4], "5d10.*cannot come to 4"),
        ([2] * 5, "only 4"),
        (["x"], "whole number"),
    ],
)
def test_a_mistyped_roll_is_refused(rolls, message):
    live, fire = at_the_guns(Gull={"own_dice": True})
    with pytest.raises(NavalError, match=message):
        live.give(fire, rolls)
    assert hp(live, "Dawn") == 300


def test_events_say_who_rolled_what_under_which_rule():
    live, fire = at_the_guns(Gull={"own_dice": True})
    _, _, test, damage, hit, *_ = live.give(fire, [15, 30, 2, 2, 2])
    assert (test.actor, test.natural, test.bonus, test.against, rule_of(test)) == (
        0,
        15,
        5,
        15,
        "GUN-2",
    )
    assert (damage.count, damage.sides, damage.natural) == (5, 10, 30)
    assert (hit.kind, live.name_of(hit.actor), hit.amount, hit.against) == (
        EventKind.DAMAGED,
        "blue_0_ship",
        30,
        270,
    )


@pytest.mark.compiled
def test_logging_and_narrating_draw_no_dice():
    live, env, script = (
        LiveBattle("boarding", 7),
        naval_env.env("boarding"),
        naval_agents.load("scripted"),
    )
    env.reset(seed=7)
    while not live.over:
        assert live.acting == env.agent_selection
        narrate(live.scenario, live.state, live.act(script.act(live)))
        env.step(script.act(env))
    assert live.state.dice.stream.tobytes() == env.batch.states[0].dice.stream.tobytes()
    assert env.batch.states[0].count.events == 0


def test_check_tells_what_a_dm_may_overrule_from_what_is_impossible():
    live, fire = at_the_guns()
    live.edit("Dawn", at="M30")
    assert (live.check(fire), Reason.OUT_OF_ARC.rule) == (Reason.OUT_OF_ARC, "GUN-4")
    with pytest.raises(IllegalOrderError, match=r"outside the arc of fire \(GUN-4\)"):
        live.give(fire)
    assert live.check(fire._replace(target=99)) == Reason.NO_SUCH_TARGET
    with pytest.raises(IllegalOrderError, match="no such target"):
        live.give(fire._replace(target=99), overrule=True)
    shots = [e.amount for e in live.give(fire, overrule=True) if e.kind == EventKind.SHOT]
    assert shots == [4]


def test_play_stops_for_a_person_who_can_only_pass():
    def visited(people):
        live, seen = LiveBattle(scenario(ABEAM), people=people), set()
        while live.state.round == 1:
            seen.add(live.acting)
            live.act(0)
        return seen

    assert visited(["red_0_surgeon"]) - visited([]) == {"red_0_surgeon"}


def test_an_edit_takes_effect_at_once_and_frightens_nobody():
    live = table(ABEAM)
    skip_to(live, "red_0_ship")
    offered = live.state.decision.count
    assert live.edit("Gull", hp=100, parts={"Sails": 0}, name="Bare Gull") == []
    assert (hp(live, "bare gull"), live.check(sail(2))) == (100, Reason.TOO_FAR)
    assert live.state.decision.count < offered
    live.edit("Bare Gull", parts={"sails": 100})
    live.set_weather(wind="strong", wind_from="south")
    assert (live.state.sea.wind, live.check(sail(5)), live.check(sail(6))) == (
        Wind.STRONG,
        Reason.OK,
        Reason.TOO_FAR,
    )
    live.edit("red_0_pilot", conditions="blinded", ac=20)
    assert has(live.agent("red_0_pilot").conditions, Condition.BLINDED)


def test_damage_by_hand_is_played_out():
    live = table(ABEAM)
    with pytest.raises(RollNeeded, match="morale"):
        live.damage("Dawn", 150)
    live.damage("Dawn", 300)
    assert (live.agent("Dawn").status, live.state.result.winner) == (Status.LOST, Side.RED)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda live: live.edit("Gul", hp=5), "Did you mean 'gull'"),
        (lambda live: live.edit("Gull", hpp=5), "Did you mean 'hp'"),
        (lambda live: live.edit("Gull", ac=3, hp=301), "above its maximum"),
        (lambda live: live.edit("Gull", at="Q19"), "in the way"),
        (lambda live: live.edit("Gull", at="ZZ999"), "not all on the map"),
        (lambda live: live.edit("Gull", parts={"oars": 1}), "not one of its parts"),
        (lambda live: live.edit("red_0_pilot", on_fire=True), "only a vessel"),
        (lambda live: live.edit("red_0_crew_0", max_hp=9000, hp=9000), "no room"),
        (lambda live: live.set_rules(helm_dc=12, round_limit=0), "out of range"),
        (lambda live: live.add("red", {"class": "warship", "at": "Q20"}), "in the way"),
        (lambda live: live.add("green", "skiff"), "not a choice"),
    ],
)
def test_a_bad_edit_changes_nothing(change, message):
    live = table(ABEAM)
    before = live.batch.states.tobytes()
    with pytest.raises(NavalError, match=message):
        change(live)
    assert live.batch.states.tobytes() == before


def test_a_combatant_added_in_play_acts_from_the_next_round():
    live = table(ABEAM)
    live.add("blue", {"class": "warship", "name": "Relief", "at": "Z40"})
    live.add("neutral", {"class": "giant shark", "at": "C3"})
    assert (hp(live, "Relief"), vessel(live, "blue_1_ship").hands) == (500, 40)
    live.edit("Relief", person=True)
    skip_to(live, "blue_1_ship")
    assert live.state.round == 2
    live.damage("Dawn", 300)
    assert not live.over


def test_ships_can_be_added_up_to_the_limit():
    live = table(ABEAM)
    for number in range(38):
        live.add("red" if number % 2 else "blue", "skiff")
    with pytest.raises(NavalError, match="at most 40 vessels"):
        live.add("red", "skiff")
    assert live.state.count.pieces == 40


@pytest.mark.rule("SETUP-12")
def test_an_ending_is_only_proposed():
    live = table(ABEAM)
    skip_to(live, "blue_0_ship")
    live.give(Order(OrderKind.SURRENDER))
    assert live.over
    live.play_on()
    finish_round(live)
    finish_round(live)
    assert (live.over, live.state.round) == (False, 3)
    live.damage("Gull", 300)
    assert (live.over, live.state.result.winner) == (True, -1)


@pytest.mark.rule("SETUP-12")
def test_playing_on_past_the_round_limit():
    live = table(ABEAM + "    rules: {round_limit: 1}")
    finish_round(live)
    assert live.state.result.timed_out
    live.play_on()
    assert (live.over, live.state.round, live.state.rules.round_limit) == (False, 2, 11)


def test_a_resampled_clone_is_the_same_position_with_other_dice():
    live, _ = at_the_guns()
    clone = Battle.blank()
    copy_in_use(clone, live.state)
    resample(clone, Side.RED, 1)
    assert clone.agents.tobytes() == live.state.agents.tobytes()
    assert clone.dice.stream.tobytes() != live.state.dice.stream.tobytes()


@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_dm_overrules_leaves_a_sound_battle(seed):
    live = table("""
        red: {class: galleon, at: M20, facing: north, party: [wizard 10, cleric 10],
              crew: {archers: 5}}
        blue:
          - {class: warship, at: N20, facing: north}
          - {class: kraken, at: L19}
    """)
    rng, given, scratch = np.random.default_rng(seed), 0, Battle.blank()

    def wild(span):
        return int(rng.choice([-(2**40), -2, 2**40]) if rng.random() < 0.02 else rng.integers(span))

    while given < 70 and not live.over:
        fields = (
            len(OrderKind),
            live.state.count.agents,
            rng.choice([1, 12]),
            rng.choice([2, 10]),
            6,
        )
        turn = wild(3) - 1
        attempt = Order(*map(wild, fields), turn, wild(4) if turn else 0, 8 + wild(9), 15 + wild(9))
        reason = live.check(attempt)
        if attempt.kind == OrderKind.SURRENDER or not (
            reason == Reason.OK or reason.may_be_overruled
        ):
            continue
        answering(
            lambda rolls, attempt=attempt: live.give(attempt, rolls, overrule=True),
            lambda need: int(rng.integers(need.count, need.count * need.sides + 1)),
        )
        given += 1
        assert Fault(first_fault(live.state, scratch)) == Fault.NONE, attempt
    assert given > 20


@pytest.mark.rule("SETUP-12")
def test_a_side_can_win_again_after_its_win_was_declined():
    live = table(ABEAM)
    live.damage("Dawn", 300)
    live.play_on()
    live.add("blue", {"class": "caravel", "name": "Relief"})
    live.damage("Relief", 150)
    assert (live.over, live.state.result.winner) == (True, Side.RED)


def test_people_are_named_singly_or_in_a_list_but_not_before_they_are_drawn():
    assert LiveBattle(scenario(ABEAM), people="Dawn").agent("Dawn").person
    with pytest.raises(NavalError, match="draws its combatants from the seed"):
        LiveBattle("open_sea", people=["red_0_ship"])
