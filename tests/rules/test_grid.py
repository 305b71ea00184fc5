import pytest

from naval_env import NavalError
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.terms import Facing
from tests.harness import order, sail, skip_to, vessel
from tests.rules.ships import (
    BLUE,
    ONE_CANNON,
    RED,
    aim,
    at_action,
    blue,
    bow,
    only,
    patch,
    piece,
    play,
    put_aboard,
    red,
    sea,
    shots,
    squares,
    volley,
)


@pytest.mark.rule("GRID-1")
def test_a_square_is_thirty_feet_by_default():
    assert only(shots(volley(sea(red(weapons=ONE_CANNON), blue(squares=6))))).edge == 0
    assert only(shots(volley(sea(red(weapons=ONE_CANNON), blue(squares=7))))).edge == -1


@pytest.mark.rule("GRID-2", "GRID-3", "GRID-5")
@pytest.mark.parametrize(("scale", "length", "speed"), [(15, 8, 6), (60, 2, 2), (100, 2, 1)])
def test_lengths_and_speeds_round_up_to_whole_squares(scale, length, speed):
    live = sea(scale=scale)
    assert squares(live) == (20, 21 - length, 20, 20)
    assert live.check(sail(speed)) == Reason.OK
    assert live.check(sail(speed + 1)) == Reason.TOO_FAR
    assert vessel(live, RED).tokens == 8


@pytest.mark.rule("GRID-2")
def test_other_scales_are_refused():
    with pytest.raises(NavalError, match="scale"):
        sea(scale=50)


@pytest.mark.rule("GRID-3")
def test_ranges_stay_in_feet_at_another_scale():
    def edge(apart):
        live = sea(red(weapons=ONE_CANNON), blue(squares=apart), scale=100)
        return only(shots(volley(live))).edge

    assert (edge(2), edge(3)) == (0, -1)


@pytest.mark.rule("GRID-4")
@pytest.mark.parametrize(("scale", "side"), [(15, 120), (30, 60), (100, 60)])
def test_the_default_map_is_1800_feet_and_at_least_sixty_squares(scale, side):
    state = sea(scale=scale).state
    assert (state.sea.width, state.sea.height) == (side, side)


@pytest.mark.rule("GRID-4")
@pytest.mark.parametrize(
    ("turn", "facing", "reached"),
    [(0, Facing.NORTH, (20, 21)), (-1, Facing.WEST, (19, 20)), (1, Facing.EAST, (21, 20))],
)
def test_y_grows_north_x_grows_east_and_port_is_left(turn, facing, reached):
    live = sea(red("skiff"))
    play(live, sail(0, turn, 1) if turn else sail(1))
    assert (live.agent(RED).facing, bow(live)) == (facing, reached)


@pytest.mark.rule("GRID-5")
@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("skiff", (20, 20, 20, 20), (20, 20, 20, 20)),
        ("caravel", (20, 19, 20, 20), (19, 20, 20, 20)),
        ("warship", (20, 18, 20, 20), (19, 19, 21, 19)),
        ("galleon", (20, 17, 20, 20), (18, 19, 21, 19)),
    ],
)
def test_a_vessel_is_a_line_that_turns_about_its_pivot(kind, before, after):
    live = sea(red(kind))
    assert squares(live) == before
    play(live, sail(0, 1))
    assert squares(live) == after


@pytest.mark.rule("GRID-5")
def test_even_a_kraken_takes_one_square():
    live = sea(blues=[blue(), piece("kraken", 40, 40)])
    assert squares(live, "blue_1_monster") == (40, 40, 40, 40)


@pytest.mark.rule("GRID-6")
def test_a_diagonal_counts_as_one_square_between_the_nearest_squares():
    live = sea(red(weapons=ONE_CANNON), piece("galleon", 26, 29))
    assert only(shots(volley(live))).edge == 0


@pytest.mark.rule("GRID-6")
@pytest.mark.parametrize(("y", "reason"), [(23, Reason.OK), (24, Reason.NOT_ADJACENT)])
def test_touching_corners_are_not_adjacent(y, reason):
    live = at_action(sea(blues=piece("galleon", 21, y)))
    assert live.check(order(live, OrderKind.BOARD, BLUE)) == reason


@pytest.mark.rule("GRID-6")
@pytest.mark.parametrize(("y", "reason"), [(46, Reason.OK), (47, Reason.OUT_OF_RANGE)])
def test_those_aboard_measure_from_the_nearest_square_of_their_ship(y, reason):
    live = sea(blues=piece("skiff", 20, y))
    skip_to(live, "red_0_captain")
    assert live.check(order(live, OrderKind.WEAK_SPOT, BLUE)) == reason


@pytest.mark.rule("GRID-7")
@pytest.mark.parametrize("kind", ["island", "islet", "rocks", "boom"])
def test_land_and_booms_block_a_vessel(kind):
    live = sea(terrain=[patch(kind, 20, 22)])
    assert [live.check(sail(n)) for n in (1, 2, 3)] == [Reason.OK, Reason.BLOCKED, Reason.BLOCKED]


@pytest.mark.rule("GRID-7")
@pytest.mark.parametrize("kind", ["skiff", "fort"])
def test_vessels_and_forts_block_a_vessel(kind):
    live = sea(blues=piece(kind, 20, 22, "east"), initiative={"blue_0_fort": 1})
    assert [live.check(sail(n)) for n in (1, 2, 3)] == [Reason.OK, Reason.BLOCKED, Reason.BLOCKED]


@pytest.mark.rule("GRID-7")
def test_vessels_cannot_start_on_top_of_each_other():
    with pytest.raises(NavalError, match="in the way"):
        sea(blues=piece("galleon", 21, 18, "east"))


@pytest.mark.rule("GRID-8")
def test_everyone_on_a_deck_is_within_reach_without_moving():
    live = sea(red(party=["fighter_5"]), blue(party=["rogue_5"]))
    skip_to(live, "red_0_pc_0")
    strike = order(live, OrderKind.USE, "blue_0_pc_0")
    assert live.check(strike) == Reason.OUT_OF_REACH
    put_aboard(live, "red_0_pc_0", BLUE)
    assert live.check(strike) == Reason.OK


def armour_behind(*terrain, target=None, others=()):
    """The AC that a Skiff at (24, 20), whose own is 11, has against a Galleon's cannon."""
    blues = [target or piece("skiff", 24, 20), *others]
    live = at_action(sea(red(weapons=ONE_CANNON), blues, terrain=list(terrain)))
    if live.check(aim(live)) == Reason.NO_SIGHT:
        return None
    return only(shots(volley(live))).against


@pytest.mark.rule("GRID-10")
@pytest.mark.parametrize(
    ("kind", "ac"), [("weed", 11), ("rocks", 13), ("islet", 16), ("iceberg", 16), ("island", None)]
)
def test_terrain_gives_cover(kind, ac):
    assert armour_behind(patch(kind, 22, 10, 22, 30)) == ac


@pytest.mark.rule("GRID-10")
def test_only_the_best_cover_counts():
    assert armour_behind(patch("islet", 22, 10, 22, 30), patch("rocks", 23, 10, 23, 30)) == 16


@pytest.mark.rule("GRID-10")
@pytest.mark.parametrize(("kind", "ac"), [("galleon", 13), ("fort", None)])
def test_a_third_vessel_gives_half_cover_and_a_fort_total(kind, ac):
    assert armour_behind(others=[piece(kind, 23, 20)]) == ac


@pytest.mark.rule("GRID-9")
def test_a_line_that_only_grazes_a_corner_is_not_blocked():
    diagonal = piece("skiff", 23, 23)
    assert armour_behind(patch("island", 21, 22), patch("island", 22, 21), target=diagonal) == 11
    assert armour_behind(patch("island", 22, 22), target=diagonal) is None


@pytest.mark.rule("GRID-9")
def test_of_equally_near_pairs_of_squares_the_least_covered_is_used():
    assert armour_behind(patch("island", 21, 20)) == 11
    assert armour_behind(patch("island", 21, 19, 21, 20), patch("rocks", 21, 17, 21, 18)) == 13
