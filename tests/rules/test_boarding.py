from fractions import Fraction

import pytest

from naval_env.battle.events import Purpose
from naval_env.battle.orders import OrderKind as Do
from naval_env.battle.orders import Reason
from naval_env.battle.terms import LinkKind, Status
from tests.harness import order, outcomes, sail, vessel
from tests.rules.decks import (
    BLUE,
    BLUE_0,
    BLUE_1,
    BLUE_2,
    HERO,
    RED,
    RED_0,
    RED_1,
    RED_2,
    battle,
    checks,
    deck_of,
    do,
    edges,
    edit,
    give,
    grapple,
    hurt,
    links,
    next_round,
    put_aboard,
    ship,
    turn_of,
    turns_left,
    use,
    why,
    why_use,
)

CAPTAIN = "blue_0_captain"


def chance_to_grapple(live, approach):
    for unit in (RED_0, BLUE_0):
        edit(live, unit, own_dice=False)  # Their initiative has no bearing on it.
    turn_of(live, RED, Do.BOARD)
    board = order(live, Do.BOARD, BLUE)
    pinned = {Purpose.APPROACH: approach}
    results = outcomes(
        live, lambda b, rolls: b.give(board, rolls), lambda n, _: pinned.get(n.purpose)
    )
    return sum(chance for chance, after, _ in results if LinkKind.GRAPPLE in links(after))


def evading(red=None, **keys):
    """A Galleon that has just sailed up alongside, with a helm success."""
    live = battle(red, ship("galleon", "N19"), {RED: 1, BLUE: 20}, **keys)
    give(live, BLUE, sail(1))
    return live


@pytest.mark.rule("BOARD-1")
@pytest.mark.parametrize(
    ("square", "reason"),
    [
        ("N20", Reason.OK),
        ("M23", Reason.OK),
        ("N23", Reason.NOT_ADJACENT),
        ("O20", Reason.NOT_ADJACENT),
    ],
)
def test_boarding_needs_a_shared_edge_and_any_will_do(square, reason):
    assert why(battle(blue=ship(at=square)), RED, Do.BOARD, BLUE) == reason


@pytest.mark.rule("BOARD-1")
def test_friends_wrecks_and_ships_already_grappled_cannot_be_boarded():
    live = grapple(battle([ship(), ship(at="L20")], [ship(), ship(at="Z40")]))
    assert why(live, RED, Do.BOARD, "red_1_ship") == Reason.WRONG_TARGET
    assert why(live, RED, Do.BOARD, BLUE) == Reason.ALREADY_GRAPPLED
    do(live, RED, Do.CAST_OFF, BLUE)
    do(live, BLUE, Do.SURRENDER)
    assert why(live, RED, Do.BOARD, BLUE) == Reason.WRONG_TARGET


@pytest.mark.rule("BOARD-2")
@pytest.mark.parametrize(("posts", "bonus"), [(["pilot"], 5), ([], 4)])
def test_the_approach_is_the_pilots_roll_or_else_the_crews(posts, bonus):
    live = battle(ship(posts=posts))
    events = do(live, RED, Do.BOARD, BLUE, approach=[9 - bonus])
    assert checks(events, Purpose.APPROACH) == [(bonus, 10)]
    assert not checks(events, Purpose.GRAPPLE)
    assert turns_left(live) == [f"red_0_{post}" for post in posts] + [BLUE]


@pytest.mark.rule("BOARD-2")
def test_a_ship_evades_only_after_moving_with_a_helm_success_and_while_free():
    def dc(live):
        return checks(do(live, RED, Do.BOARD, BLUE, approach=1), Purpose.APPROACH)[0][1]

    assert dc(evading()) == 15
    anchored = evading()
    edit(anchored, BLUE, anchored=True)
    assert dc(anchored) == 10
    unhelmed = battle(blue=ship("galleon", "N19"), initiative={RED: 1, BLUE: 20})
    next_round(unhelmed)
    give(unhelmed, BLUE, sail(1))
    assert dc(unhelmed) == 10


@pytest.mark.rule("BOARD-3")
def test_a_lock_holds_both_until_the_boarders_next_turn_and_allows_no_crossing():
    live = battle(ship(sailors=25, archers=5), rules={"boarding_lock": "on"})
    do(live, RED, Do.BOARD, BLUE, grapple=1, fend_off=20)
    assert vessel(live, RED).pinned
    assert why(live, RED_1, Do.CROSS, BLUE) == Reason.NOT_GRAPPLED
    turn_of(live, BLUE)
    assert live.check(sail(1)) == Reason.LASHED
    assert why(live, BLUE, Do.CUT_LOOSE, RED) == Reason.NO_LINES
    turn_of(live, RED)
    assert live.check(sail(1)) == Reason.OK


@pytest.mark.rule("BOARD-3")
@pytest.mark.parametrize(("lock", "approach"), [("off", 19), ("on", 1)])
def test_nothing_holds_without_the_switch_or_after_a_bad_approach(lock, approach):
    live = battle(rules={"boarding_lock": lock})
    do(live, RED, Do.BOARD, BLUE, approach=approach, grapple=1, fend_off=20)
    turn_of(live, BLUE)
    assert live.check(sail(1)) == Reason.OK


@pytest.mark.rule("BOARD-3")
def test_a_lock_ends_when_the_boarder_goes_out_before_its_turn():
    live = battle([ship(), ship(at="C40")], rules={"boarding_lock": "on"})
    do(live, RED, Do.BOARD, BLUE, grapple=1, fend_off=20)
    hurt(live, RED, 250, morale=[1])
    assert live.agent(RED).status == Status.SURRENDERED
    turn_of(live, BLUE)
    assert live.check(sail(1)) == Reason.OK


@pytest.mark.rule("BOARD-4")
@pytest.mark.worked("BV-11")
@pytest.mark.parametrize(
    ("design", "chance"), [("warship", Fraction(19, 40)), ("caravel", Fraction(153, 400))]
)
def test_the_boarder_must_win_the_grapple_contest_outright(design, chance):
    live = battle(ship(design, sailors=10), ship("galleon"))
    assert chance_to_grapple(live, approach=20) == chance


@pytest.mark.rule("BOARD-2", "BOARD-4")
@pytest.mark.worked("BV-12")
def test_chance_to_grapple_an_evading_galleon():
    live = evading(ship(posts=["pilot"]))
    turn_of(live, RED, Do.BOARD)
    board = order(live, Do.BOARD, BLUE)
    sure = {Purpose.INITIATIVE: 10, Purpose.GRAPPLE: 20, Purpose.FEND_OFF: 1}
    results = outcomes(
        live, lambda b, rolls: b.give(board, rolls), lambda n, _: sure.get(n.purpose)
    )
    approach = sum(chance for chance, after, _ in results if links(after))
    assert approach * chance_to_grapple(live, approach=20) == Fraction(209, 800)


@pytest.mark.rule("BOARD-5")
def test_only_the_ship_that_made_a_grapple_casts_off_and_it_needs_no_roll():
    live = grapple(battle())
    assert why(live, BLUE, Do.CAST_OFF, RED) == Reason.NOT_ITS_LINES
    turn_of(live, RED, Do.CAST_OFF)
    assert links(live) == [LinkKind.GRAPPLE]
    live.give(order(live, Do.CAST_OFF, BLUE))
    assert links(live) == []


@pytest.mark.rule("BOARD-5")
def test_any_ship_may_cast_off_from_one_that_is_out_and_a_sinking_parts_the_lines():
    live = grapple(battle([ship(), ship(at="C40")]))
    sunk = live.copy()
    do(live, RED, Do.SURRENDER)
    assert why(live, BLUE, Do.CAST_OFF, RED) == Reason.OK
    hurt(sunk, RED, 500)
    assert links(sunk) == []


@pytest.mark.rule("BOARD-6")
def test_two_successes_at_dc_13_part_a_grapple():
    live = grapple(battle())
    assert checks(do(live, BLUE, Do.CUT_LOOSE, RED, cut_loose=3), Purpose.CUT_LOOSE) == [(9, 13)]
    next_round(live)
    do(live, BLUE, Do.CUT_LOOSE, RED, cut_loose=4)
    assert links(live) == [LinkKind.GRAPPLE]
    next_round(live)
    do(live, BLUE, Do.CUT_LOOSE, RED, cut_loose=4)
    assert links(live) == []


@pytest.mark.rule("BOARD-6")
@pytest.mark.loophole(20)
def test_each_side_has_one_try_at_the_lines_a_round():
    live = grapple(battle(ship(boarders=5, sailors=25), ship(sailors=25, marines=5)))
    assert checks(do(live, RED_0, Do.CUT_LOOSE, BLUE, cut_loose=1), Purpose.CUT_LOOSE) == [(2, 13)]
    assert why(live, RED_1, Do.CUT_LOOSE, BLUE) == Reason.ALREADY_TRIED
    assert checks(do(live, BLUE_0, Do.CUT_LOOSE, RED, cut_loose=1), Purpose.CUT_LOOSE) == [(1, 13)]
    assert why(live, BLUE_1, Do.CUT_LOOSE, RED) == Reason.ALREADY_TRIED
    assert why(live, BLUE, Do.CUT_LOOSE, RED) == Reason.ALREADY_TRIED
    assert why(live, RED_1, Do.CUT_LOOSE, BLUE) == Reason.OK


@pytest.mark.rule("BOARD-6")
def test_a_boarder_cuts_from_the_far_deck_unless_engaged():
    live = put_aboard(grapple(battle(ship(party=["rogue_5"]))), BLUE, HERO)
    assert checks(do(live, HERO, Do.CUT_LOOSE, RED, cut_loose=1), Purpose.CUT_LOOSE) == [(10, 13)]
    use(live, HERO, "rapier", BLUE_0, attack=1)
    assert why(live, HERO, Do.CUT_LOOSE, RED) == Reason.ENGAGED


@pytest.mark.rule("BOARD-7")
def test_a_unit_crosses_on_one_roll_and_keeps_its_action_either_way():
    live = grapple(battle(ship(boarders=10, sailors=25)))
    failed = live.copy()
    assert checks(do(live, RED_0, Do.CROSS, BLUE, crossing=[8]), Purpose.CROSSING) == [(2, 10)]
    assert (deck_of(live, RED_0), live.acting) == (BLUE, RED_0)
    do(failed, RED_0, Do.CROSS, BLUE, crossing=[1])
    assert (deck_of(failed, RED_0), failed.acting) == (RED, RED_0)
    assert why_use(failed, RED_0, "crossbows", BLUE_0) == Reason.OK


@pytest.mark.rule("BOARD-7")
@pytest.mark.parametrize(
    "weather", [{"rain": True}, {"wind": "strong"}, {"rain": True, "wind": "strong"}]
)
def test_foul_weather_adds_two_to_a_crossing(weather):
    live = grapple(battle())
    live.set_weather(**weather)
    assert checks(do(live, RED_0, Do.CROSS, BLUE), Purpose.CROSSING) == [(1, 12)]


@pytest.mark.rule("BOARD-7", "CREW-22")
@pytest.mark.parametrize("block", ["wizard_5", "rogue_10"])
def test_a_singular_falls_in_on_a_natural_one_whatever_its_bonus(block):
    live = grapple(battle(ship(party=[block])))
    do(live, HERO, Do.CROSS, BLUE, crossing=[1])
    hero = live.agent(HERO)
    assert deck_of(live, HERO) == HERO
    assert 11 <= hero.x <= 13 and 16 <= hero.y <= 20
    assert hero.x == 11 or hero.y in (16, 20)


@pytest.mark.rule("BOARD-8", "CREW-15")
def test_a_deck_holds_its_tokens_for_each_side_and_any_number_of_singulars():
    red = ship(boarders=20, marines=5, sailors=25, party=["fighter_5"])
    live = grapple(battle(red, ship("caravel", sailors=20)))
    do(live, RED_0, Do.CROSS, BLUE)
    assert deck_of(live, RED_0) == BLUE
    assert why(live, RED_1, Do.CROSS, BLUE) == Reason.DECK_FULL
    assert why(live, HERO, Do.CROSS, BLUE) == Reason.OK


@pytest.mark.rule("BOARD-8", "MAGIC-8")
def test_healing_brings_no_token_back_to_a_full_deck():
    live = battle([ship("caravel", sailors=20), ship("caravel", at="L20", boarders=5)])
    live.edit(RED_0, hp=160)
    live.edit("red_1_crew_0", aboard=RED)
    live.heal(RED_0, 60)
    assert live.agent(RED_0).hp == 165


@pytest.mark.rule("CREW-15", "BOARD-7")
def test_friends_share_a_deck_and_pass_through_it():
    live = battle([ship(boarders=10, sailors=25), ship(at="O20")])
    grapple(grapple(live), "red_1_ship")
    do(live, RED_0, Do.CROSS, BLUE)
    do(live, RED_0, Do.CROSS, "red_1_ship")
    assert deck_of(live, RED_0) == deck_of(live, "red_1_crew_0") == "red_1_ship"


def undefended(red=None, **blue):
    live = battle(
        red or ship(boarders=10, sailors=25),
        [ship(sailors=5, **blue), ship(at="Z40", posts=["captain"])],
    )
    hurt(live, BLUE_0, 55)
    return live


@pytest.mark.rule("BOARD-9")
def test_an_undefended_deck_is_captured_at_round_end_with_its_officers():
    live = undefended(posts=["pilot", "first_mate"])
    edit(live, RED_0, aboard=BLUE)
    assert live.agent(BLUE).status == Status.ACTIVE
    next_round(live)
    assert live.agent(BLUE).status == Status.CAPTURED
    assert live.agent("blue_0_pilot").status == Status.SURRENDERED
    edit(live, RED_0, aboard=RED)
    put_aboard(live, BLUE, "blue_1_crew_0")
    assert BLUE not in turns_left(live)
    assert live.agent(BLUE).status == Status.CAPTURED


@pytest.mark.rule("BOARD-9")
@pytest.mark.parametrize(
    "defender",
    [{"posts": ["captain"]}, {"party": ["wizard_5"]}, {"npcs": ["wizard_5"]}, {"passengers": 1}],
)
def test_one_able_defender_prevents_a_capture(defender):
    assert put_aboard(undefended(**defender), BLUE, RED_0).agent(BLUE).status == Status.ACTIVE


@pytest.mark.rule("BOARD-9")
def test_a_visiting_captain_defends_a_deck_but_a_fallen_one_does_not():
    live = put_aboard(undefended(), BLUE, "blue_1_captain", RED_0)
    assert live.agent(BLUE).status == Status.ACTIVE
    hurt(live, "blue_1_captain", 65)
    next_round(live)
    assert live.agent(BLUE).status == Status.CAPTURED


@pytest.mark.rule("BOARD-9")
@pytest.mark.parametrize(
    ("boarder", "status"),
    [(HERO, Status.CAPTURED), ("red_0_npc_0", Status.CAPTURED), ("red_0_captain", Status.ACTIVE)],
)
def test_pcs_and_npcs_take_prizes_but_officers_do_not(boarder, status):
    live = undefended(ship(posts=["captain"], party=["rogue_5"], npcs=["rogue_5"]))
    assert put_aboard(live, BLUE, boarder).agent(BLUE).status == status


def champions(style, posts=("captain",)):
    blue = ship(sailors=25, marines=5, posts=posts)
    live = battle(ship(party=["fighter_10"]), blue, rules={"deck_combat": style})
    return put_aboard(live, BLUE, HERO)


@pytest.mark.rule("BOARD-10")
def test_fleet_crews_leave_a_hero_to_their_officers_until_it_hurts_them():
    live = champions("fleet")
    assert why_use(live, BLUE_0, "cutlasses", HERO) == Reason.LEFT_TO_SINGULARS
    assert why_use(live, BLUE_0, "crossbows", HERO) == Reason.LEFT_TO_SINGULARS
    assert why_use(live, BLUE_1, "spears", HERO) == Reason.OK
    use(live, HERO, "longsword", BLUE_0, attack=1)
    assert why_use(live, BLUE_0, "cutlasses", HERO) == Reason.LEFT_TO_SINGULARS
    use(live, HERO, "longsword", BLUE_0, damage=1)
    assert why_use(live, BLUE_0, "cutlasses", HERO) == Reason.OK


@pytest.mark.rule("BOARD-10")
@pytest.mark.parametrize(("style", "posts"), [("duel", ("captain",)), ("fleet", ())])
def test_crews_fight_heroes_in_a_duel_or_with_no_champion(style, posts):
    assert why_use(champions(style, posts), BLUE_0, "cutlasses", HERO) == Reason.OK


@pytest.mark.rule("BOARD-10", "CREW-16")
@pytest.mark.parametrize(("style", "reason"), [("fleet", Reason.OK), ("duel", Reason.SCREENED)])
def test_a_crew_that_stands_back_screens_nothing(style, reason):
    live = champions(style)
    hurt(live, BLUE_1, 55)
    assert why_use(live, HERO, "longsword", BLUE, "helm") == reason


@pytest.mark.rule("BOARD-11")
def test_covering_fire_hinders_hostile_crossings_until_the_units_next_turn():
    live = grapple(battle(blue=ship(sailors=25, cannon_crew=5)))
    do(live, BLUE_0, Do.COVERING_FIRE)
    assert why(live, BLUE_1, Do.COVERING_FIRE) == Reason.NO_RANGED_WEAPON
    assert edges(do(live, RED_0, Do.CROSS, BLUE, crossing=2), Purpose.CROSSING) == [-1]
    next_round(live)
    assert edges(do(live, RED_0, Do.CROSS, BLUE), Purpose.CROSSING) == [0]
    use(live, RED_0, "cutlasses", BLUE_0, attack=1)
    assert why(live, BLUE_0, Do.COVERING_FIRE) == Reason.ENGAGED


@pytest.mark.rule("INIT-4", "INIT-6")
def test_the_boarders_units_go_straight_after_the_grapple_and_the_defenders_next_round():
    live = battle(ship(boarders=10, sailors=25, archers=5), initiative={RED_2: 3})
    events = do(live, RED, Do.BOARD, BLUE, grapple=20, fend_off=1, initiative=[3, 8, 19])
    assert [bonus for bonus, _ in checks(events, Purpose.INITIATIVE)] == [0, 1, 1]
    assert turns_left(live) == [RED_0, RED_1, RED_2, BLUE]
    assert turns_left(live) == [RED, BLUE_0, RED_1, RED_2, RED_0, BLUE]


@pytest.mark.rule("OFFICER-12", "BOARD-7")
@pytest.mark.parametrize("post", ["first_mate", "bosun"])
def test_a_deck_set_against_boarding_adds_five_until_the_officers_next_turn(post):
    live, officer = grapple(battle(blue=ship(posts=[post]))), f"blue_0_{post}"
    do(live, officer, Do.SET_AGAINST_BOARDING)
    assert checks(do(live, BLUE_0, Do.CROSS, RED, crossing=2), Purpose.CROSSING) == [(1, 10)]
    assert checks(do(live, RED_0, Do.CROSS, BLUE, crossing=2), Purpose.CROSSING) == [(1, 15)]
    next_round(live)
    assert checks(do(live, RED_0, Do.CROSS, BLUE), Purpose.CROSSING) == [(1, 10)]


@pytest.mark.rule("OFFICER-12")
def test_setting_against_boarding_needs_the_post_a_near_enemy_and_an_unset_deck():
    blue = ship(at="T20", posts=["captain", "first_mate", "bosun"])
    live = battle(blue=blue, initiative={"blue_0_first_mate": 15})
    assert why(live, "blue_0_first_mate", Do.SET_AGAINST_BOARDING) == Reason.NOTHING_TO_DO
    edit(live, BLUE, at="S20")
    do(live, "blue_0_first_mate", Do.SET_AGAINST_BOARDING)
    assert why(live, "blue_0_bosun", Do.SET_AGAINST_BOARDING) == Reason.ALREADY_IN_HAND
    assert why(live, CAPTAIN, Do.SET_AGAINST_BOARDING) == Reason.WRONG_POST


@pytest.mark.rule("GUN-14")
def test_with_no_refuge_units_are_lost_and_singulars_swim_from_the_pivot():
    live = battle([ship(posts=["captain", "pilot"]), ship(at="C40")])
    hurt(live, "red_0_pilot", 27)
    hurt(live, RED, 500)
    captain = live.agent("red_0_captain")
    assert (captain.deck, captain.x, captain.y) == (captain.id, 12, 18)
    assert (live.agent(RED_0).status, live.agent(RED_0).hp) == (Status.LOST, 0)
    assert live.agent("red_0_pilot").status == Status.LOST


@pytest.mark.rule("GUN-14")
def test_prisoners_swim_too():
    live = battle([ship(party=["rogue_5"]), ship(at="C40")])
    do(live, RED, Do.SURRENDER)
    hurt(live, RED, 500)
    next_round(live)
    assert (deck_of(live, HERO), live.agent(HERO).status) == (HERO, Status.SURRENDERED)


@pytest.mark.rule("GUN-14", "BOARD-7", "BOARD-8")
def test_survivors_step_onto_their_own_deck_but_roll_for_a_hostile_one_with_room():
    red = ship("caravel", boarders=5, sailors=10)
    blue = ship(marines=15, archers=5, sailors=15, passengers=5, posts=["captain"])
    live = put_aboard(grapple(battle(red, [blue, ship(at="Z40")])), BLUE, RED_0)
    events = hurt(live, BLUE, 500, crossing=[9, 2, 19, 2])
    assert len(checks(events, Purpose.CROSSING)) == 4
    assert [deck_of(live, name) for name in (RED_0, BLUE_0, "blue_0_crew_3")] == [RED] * 3
    assert live.agent(BLUE_1).status == live.agent(BLUE_2).status == Status.LOST
    assert deck_of(live, CAPTAIN) == CAPTAIN
