from fractions import Fraction

import pytest

from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import Order, OrderKind, Reason
from naval_env.battle.terms import Facing, Status
from tests.harness import d20s, finish_round, hp, order, sail, skip_to
from tests.rules.ships import (
    BLUE,
    RED,
    aim,
    at_action,
    blue,
    bow,
    duty,
    grapple,
    hurt,
    losses,
    mean,
    next_turn,
    of_kind,
    only,
    patch,
    piece,
    play,
    put_aboard,
    red,
    sea,
    shots,
    squares,
    terms,
    thrown,
    volley,
    why_not,
    wind,
)

PILOT, MONSTER = "red_0_pilot", "blue_1_monster"


def speed(live):
    """The longest straight move that red may make."""
    skip_to(live, RED)
    return max(ahead for ahead in range(1, 16) if live.check(sail(ahead)) == Reason.OK)


def current(flows, strength):
    return {"kind": "current", "flows": flows, "strength": strength}


@pytest.mark.rule("MOVE-1")
def test_a_point_of_speed_factor_is_thirty_feet_unless_changed():
    assert speed(sea()) == 3
    assert speed(sea(rules={"feet_per_speed_factor": 60})) == 6


@pytest.mark.rule("MOVE-2", "MOVE-7", "WEATHER-2", "WEATHER-3")
@pytest.mark.worked("BV-23")
def test_speed_in_a_moderate_wind():
    found = [speed(sea(wind=wind(source))) for source in ("south", "west", "north")]
    found.append(speed(sea(red("warship"), wind=wind("north"))))
    live = sea(wind=wind("north"), terrain=[current("south", "strong")])
    next_turn(live)
    assert [*found, speed(live)] == [4, 3, 1, 3, 1]


@pytest.mark.rule("MOVE-2")
def test_each_step_has_a_floor_of_one():
    live = sea(red(quality="poor"), wind=wind("north"), terrain=[current("north", "strong")])
    assert speed(live) == 1 + 2


@pytest.mark.rule("MOVE-2", "MOVE-10")
def test_the_current_is_added_before_the_unhelmed_penalty_and_the_halvings():
    def fast():
        ship = red("warship", quality="legendary", crew={"sailors": 5})
        return sea(ship, wind=wind("south", "strong"), terrain=[current("north", "strong")])

    assert speed(fast()) == (4 + 2 + 2 + 2) // 2
    live = fast()
    next_turn(live)
    assert speed(live) == (10 - 1) // 2
    live = fast()
    duty(live, PILOT, OrderKind.HELM, helm=6)
    assert speed(live) == 10 // 2 // 2


@pytest.mark.rule("MOVE-2", "MOVE-9")
def test_destroyed_sails_and_oars_give_no_speed():
    live = sea(red("warship", quality="excellent"))
    assert speed(live) == 5
    live.edit(RED, parts={"sails": 0})
    assert speed(live) == 4
    live.edit(RED, parts={"oars": 0})
    assert speed(live) == 1


@pytest.mark.rule("MOVE-3")
def test_a_move_is_a_leg_a_turn_and_a_leg():
    live = sea(wind=wind("east"))
    play(live, sail(2, -1, 1))
    assert (live.agent(RED).facing, squares(live)) == (Facing.WEST, (18, 21, 21, 21))


@pytest.mark.rule("MOVE-3")
def test_a_vessel_turns_ninety_degrees_at_most_and_has_no_momentum():
    live = sea()
    assert live.check(sail(0, 2)) == Reason.MALFORMED
    play(live, sail(3))
    next_turn(live)
    play(live, sail(0))
    assert bow(live) == (20, 23)


@pytest.mark.rule("MOVE-4")
@pytest.mark.loophole(15)
def test_each_leg_is_paid_for_at_the_speed_of_its_own_facing():
    live = sea(blues=blue(squares=20), wind=wind("south"))  # 4 north, 3 east
    assert live.check(sail(1, 1, 2)) == live.check(sail(4, 1, 0)) == Reason.OK
    assert live.check(sail(2, 1, 2)) == live.check(sail(0, 1, 4)) == Reason.TOO_FAR
    live = sea()  # 3 north, 1 west
    assert live.check(sail(0, -1, 1)) == Reason.OK
    assert live.check(sail(1, -1, 1)) == live.check(sail(0, -1, 2)) == Reason.TOO_FAR


@pytest.mark.rule("MOVE-4")
def test_one_square_is_always_affordable():
    live = sea(wind=wind("north"), terrain=[patch("weed", 20, 21)])
    assert live.check(sail(1)) == Reason.OK


@pytest.mark.rule("MOVE-4")
def test_a_turn_needs_its_new_footprint_but_not_the_squares_that_it_sweeps():
    assert sea(terrain=[patch("rocks", 18, 19)]).check(sail(0, 1)) == Reason.BLOCKED
    swept = [patch("rocks", 21, 20), patch("rocks", 19, 18)]
    assert sea(terrain=swept).check(sail(0, 1)) == Reason.OK
    assert sea(terrain=[patch("rocks", 22, 19)]).check(sail(0, 1, 1)) == Reason.BLOCKED


@pytest.mark.rule("MOVE-5")
@pytest.mark.parametrize("kind", ["weed", "debris", "wreckage", "rip"])
def test_difficult_water_costs_double_for_the_bow_only(kind):
    assert speed(sea(terrain=[patch(kind, 20, 21)])) == 2
    assert speed(sea(terrain=[patch(kind, 20, 17, 20, 20)])) == 3


@pytest.mark.rule("MOVE-6")
def test_a_vessel_may_back_one_square_instead():
    live = sea()
    assert live.check(sail(-2)) == live.check(sail(-1, 1)) == Reason.MALFORMED
    play(live, sail(-1))
    assert squares(live) == (20, 16, 20, 19)
    assert sea(terrain=[patch("rocks", 20, 16)]).check(sail(-1)) == Reason.BLOCKED


@pytest.mark.rule("MOVE-7")
def test_the_helm_starts_set_and_each_success_lasts_one_turn():
    live = sea()
    assert speed(live) == 3
    next_turn(live)
    assert speed(live) == 2
    assert live.check(sail(1, 1, 1)) == Reason.OK
    duty(live, PILOT, OrderKind.HELM)
    assert speed(live) == 3
    next_turn(live)
    assert speed(live) == 2


SECOND_TURN = Order(OrderKind.SECOND_TURN, option=1)


@pytest.mark.rule("MOVE-8")
def test_a_tight_turn_allows_a_second_turn_as_the_action():
    live = sea()
    duty(live, PILOT, OrderKind.HELM, option=1)
    skip_to(live, RED)
    play(live, sail(1, 1))
    play(live, SECOND_TURN)
    assert live.agent(RED).facing == Facing.SOUTH
    assert live.acting != RED


@pytest.mark.rule("MOVE-8")
def test_an_ordinary_success_allows_no_second_turn():
    live = sea()
    play(live, sail(1, 1))
    assert live.check(SECOND_TURN) == Reason.NO_TIGHT_TURN


@pytest.mark.rule("MOVE-8", "WEATHER-8")
def test_a_move_that_a_reef_has_ended_gets_no_second_turn():
    live = sea(terrain=[patch("reef", 22, 19)])
    duty(live, PILOT, OrderKind.HELM, option=1)
    skip_to(live, RED)
    play(live, sail(0, 1, 1), reef=1, damage=4)
    assert live.check(SECOND_TURN) == Reason.HELD_FAST


@pytest.mark.rule("MOVE-9")
@pytest.mark.parametrize(("kind", "part"), [("galleon", "helm"), ("skiff", "oars")])
def test_without_a_helm_a_vessel_turns_only_every_other_turn(kind, part):
    live = sea(red(kind))
    live.edit(RED, parts={part: 0})
    play(live, sail(0, 1))
    assert why_not(live, PILOT, OrderKind.HELM) == Reason.CANNOT_STEER
    skip_to(live, RED)
    assert live.check(sail(0, 1)) == Reason.CANNOT_TURN
    next_turn(live)
    assert live.check(sail(0, 1)) == Reason.OK


@pytest.mark.rule("MOVE-10")
@pytest.mark.parametrize(("sailors", "top", "bonuses"), [(6, 3, [5] * 4 + [6]), (5, 1, [5] * 3)])
def test_half_the_crew_halves_speed_and_the_volley(sailors, top, bonuses):
    live = sea(red(crew={"sailors": sailors}, weapons={"ballista": 1}))
    assert speed(live) == top
    assert [shot.bonus for shot in shots(volley(live))] == bonuses


@pytest.mark.rule("MOVE-10")
def test_a_vessel_without_hands_can_neither_move_nor_act():
    live = sea(red(crew={"sailors": 0, "cannon_crew": 0}))
    assert live.check(sail(1)) == Reason.NO_HANDS
    assert at_action(live).check(aim(live)) == Reason.NO_HANDS


@pytest.mark.rule("MOVE-11")
def test_an_anchored_vessel_can_fire_but_not_move_or_turn():
    live = sea(red(anchored=True))
    assert {live.check(move) for move in (sail(1), sail(-1), sail(0, 1))} == {Reason.HELD_FAST}
    assert at_action(live).check(aim(live)) == Reason.OK


@pytest.mark.rule("MOVE-11")
def test_a_grappled_vessel_can_neither_move_nor_fire():
    live = sea(blues=blue(squares=1))
    grapple(live)
    skip_to(live, BLUE)
    assert live.check(sail(1)) == Reason.LASHED
    assert at_action(live, BLUE).check(aim(live, RED)) == Reason.GRAPPLED


@pytest.mark.rule("MOVE-11")
def test_a_locked_vessel_can_still_fire():
    live = at_action(sea(blues=blue(squares=1)))
    play(live, order(live, OrderKind.BOARD, BLUE), grapple=1, fend_off=20)
    skip_to(live, BLUE)
    assert live.check(sail(1)) == Reason.LASHED
    assert at_action(live, BLUE).check(aim(live, RED)) == Reason.OK


@pytest.mark.rule("MOVE-11", "BOARD-3")
def test_a_lock_does_not_outlast_a_boarder_that_gets_no_further_turn():
    reds = [red(), piece("skiff", 5, 5)]
    live = at_action(sea(reds, blue(squares=1), rules={"morale_failure": "duel"}))
    play(live, order(live, OrderKind.BOARD, BLUE), grapple=1, fend_off=20)
    hurt(live, RED, 150, morale=1)
    assert live.agent(RED).status == Status.SURRENDERED
    finish_round(live)
    skip_to(live, BLUE)
    assert live.check(sail(1)) == Reason.OK


@pytest.mark.rule("MOVE-12")
@pytest.mark.loophole(16)
def test_leaving_the_map_is_for_good_and_takes_everyone_aboard():
    live = sea([piece("galleon", 20, 58), red()])
    play(live, sail(2))
    assert {live.agent(n).status for n in (RED, PILOT, "red_0_crew_0")} == {Status.ESCAPED}
    for _ in range(2):
        next_turn(live, BLUE)
    assert live.agent(RED).turn_round == 1
    assert at_action(live, BLUE).check(aim(live, RED)) == Reason.NO_SUCH_TARGET


@pytest.mark.rule("MOVE-12")
@pytest.mark.loophole(16)
def test_an_able_hostile_aboard_bars_escape_but_a_fallen_one_is_carried_off():
    live = sea([piece("galleon", 20, 59), red()])
    put_aboard(live, "blue_0_bosun", RED, initiative=1)
    assert live.check(sail(1)) == Reason.HOSTILES_ABOARD
    hurt(live, "blue_0_bosun", 32)
    play(live, sail(1))
    assert live.agent("blue_0_bosun").status == Status.ESCAPED


@pytest.mark.rule("MOVE-12")
def test_neither_a_turn_nor_a_step_astern_may_leave_the_map():
    live = sea(piece("galleon", 0, 3))
    assert {live.check(move) for move in (sail(-1), sail(0, 1), sail(0, -1))} == {
        Reason.OFF_THE_MAP
    }


def ahead_of(kind, monster, **keys):
    blues = [blue(squares=20), piece(monster, 20, 21, **keys)]
    return sea(red(kind), blues, {MONSTER: 1})


@pytest.mark.rule("MOVE-13")
@pytest.mark.parametrize(
    ("kind", "dc", "roll"),
    [("skiff", 10, (1, 6)), ("caravel", 13, (4, 10)), ("galleon", 15, (8, 10)),
     ("warship", 15, (8, 10))],
)  # fmt: skip
def test_running_over_forces_a_dexterity_save_for_half(kind, dc, roll):
    most = roll[0] * roll[1]
    for natural, lost in ((dc - 1, most), (dc, most // 2)):
        live = ahead_of(kind, "giant_shark")
        events = play(live, sail(1), save=natural)
        assert terms(only(d20s(events, Purpose.SAVE))) == (0, dc)
        assert thrown(events, Purpose.DAMAGE) == [roll]
        assert hp(live, MONSTER) == 126 - lost


@pytest.mark.rule("MOVE-13")
@pytest.mark.worked("BV-22")
def test_the_mean_damage_to_a_shark_that_is_run_over():
    live = ahead_of("galleon", "giant_shark")
    assert mean(losses(live, sail(1), MONSTER)) == Fraction(1493, 40)


@pytest.mark.rule("MOVE-13")
def test_a_submerged_monster_is_passed_over():
    live = ahead_of("galleon", "giant_shark", depth="submerged")
    play(live, sail(3))
    assert (hp(live, MONSTER), bow(live)) == (126, (20, 23))


@pytest.mark.rule("MOVE-13", "GUN-14")
def test_a_swimmer_can_be_run_over():
    live = sea(blues=[blue(), piece("skiff", 20, 21)])
    hurt(live, "blue_1_ship", 50)
    play(live, sail(1), save=20, damage=20)
    assert hp(live, "blue_1_pilot") == 17


@pytest.mark.rule("MOVE-14")
@pytest.mark.parametrize(
    ("monster", "rolled", "lost"),
    [("giant_shark", 31, 15), ("giant_shark", 29, 0), ("giant_octopus", 40, 0)],
)
def test_the_hull_takes_half_the_roll_unless_the_victim_is_much_smaller(monster, rolled, lost):
    live = ahead_of("galleon", monster)
    play(live, sail(1), damage=rolled)
    assert hp(live, RED) == 300 - lost
    assert bow(live, MONSTER) == (19, 20)


@pytest.mark.rule("MOVE-14")
@pytest.mark.loophole(22)
def test_a_victim_pushed_along_a_channel_is_run_over_once():
    banks = [patch("island", 19, 10, 19, 30), patch("island", 21, 10, 21, 30)]
    blues = [blue(), piece("giant_shark", 20, 21)]
    live = sea(red(), blues, {MONSTER: 1}, terrain=banks)
    events = play(live, sail(3), save=1, damage=10)
    assert len(of_kind(events, EventKind.RAN_OVER)) == 1
    assert (hp(live, MONSTER), bow(live, MONSTER)) == (116, (20, 24))


@pytest.mark.rule("MOVE-14")
def test_friends_and_gargantuan_monsters_block_the_way():
    assert ahead_of("galleon", "sea_serpent").check(sail(1)) == Reason.BLOCKED
    assert sea([red(), piece("giant_shark", 20, 21)]).check(sail(1)) == Reason.BLOCKED


@pytest.mark.rule("MOVE-14")
def test_a_vessel_cannot_turn_or_back_onto_a_creature():
    live = sea(blues=[blue(), piece("giant_shark", 21, 19), piece("giant_shark", 20, 16)])
    assert live.check(sail(0, 1)) == live.check(sail(-1)) == Reason.BLOCKED
