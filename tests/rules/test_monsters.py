import pytest

from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import Order, Reason
from naval_env.battle.orders import OrderKind as Do
from naval_env.battle.terms import Depth, LinkKind, Stage, Status
from tests.harness import hp, sail, skip_to
from tests.rules.decks import (
    BLUE,
    BLUE_0,
    FRIEND,
    HERO,
    RED,
    RED_0,
    RED_1,
    THIRD,
    battle,
    checks,
    conditions,
    deck_of,
    do,
    edges,
    edit,
    give,
    hurt,
    links,
    lost,
    next_round,
    put_aboard,
    rolling,
    ship,
    swim,
    thrown,
    turn_of,
    use,
    usual,
    why,
    why_use,
)

BEAST, WILD = "blue_0_monster", "neutral_0_monster"
CANNONS, BALLISTAS = 0, 1


def beast(kind="giant_shark", at="N20", red=None, stats=None, **keys):
    """Blue's monster, which acts last, lies beside the bow of red's ship."""
    if stats:
        kind, keys = (
            "beast",
            keys
            | {"monsters": {"beast": {"size": "huge", "ac": 12, "hp": 200, "swim": 30} | stats}},
        )
    return battle(
        red, [{"class": kind, "at": at}, ship(at="AZ50")], {BEAST: 1, "blue_1_ship": 2}, **keys
    )


def dive(live, depth=Depth.SUBMERGED):
    return do(live, BEAST, Do.CHANGE_DEPTH, option=depth)


def why_swim(live, east, north):
    turn_of(live, BEAST)
    return live.check(swim(live, BEAST, east, north))


@pytest.mark.rule("MONSTER-1")
def test_each_of_a_monsters_attacks_meets_the_threshold_alone():
    live = beast("dragon_turtle")
    use(live, BEAST, "multiattack", RED, damage=[13, 12, 12])
    assert hp(live, RED) == 480
    use(live, BEAST, "multiattack", RED, "sails", damage=[3, 2, 2])
    assert hp(live, RED, "sails") == 100 - 10 - 9 - 9


@pytest.mark.rule("MONSTER-1", "MONSTER-2")
def test_a_monster_bites_creatures_on_deck_but_not_the_screened_or_those_at_stations():
    party = [{"class": "wizard_5", "with": "sailors"}]
    live = beast(red=ship(sailors=25, archers=10, party=party, posts=["pilot"]))
    assert why_use(live, BEAST, "bite", RED_0) == Reason.AT_STATIONS
    assert why_use(live, BEAST, "bite", HERO) == Reason.SCREENED
    use(live, BEAST, "bite", RED_1, damage=[10])
    assert lost(live, RED_1) == 16
    assert checks(use(live, BEAST, "bite", "red_0_pilot", attack=1), Purpose.ATTACK) == [(9, 15)]


@pytest.mark.rule("MONSTER-2")
@pytest.mark.parametrize(("scale", "squares"), [(30, 4), (15, 7), (100, 1)])
def test_a_monster_swims_twice_its_speed_in_any_direction_and_may_dash(scale, squares):
    live = beast(
        at="Z30", scale=scale, terrain=[{"kind": "current", "flows": "south", "strength": "strong"}]
    )
    assert why_swim(live, squares + 1, 0) == Reason.TOO_FAR
    give(live, BEAST, swim(live, BEAST, squares, squares))
    give(live, BEAST, swim(live, BEAST, 0, squares))
    assert (live.agent(BEAST).x, live.agent(BEAST).y) == (25 + squares, 29 + 2 * squares)
    assert live.acting != BEAST


@pytest.mark.rule("MONSTER-2")
@pytest.mark.parametrize(("square", "reason"), [("N21", Reason.OK), ("O20", Reason.OUT_OF_REACH)])
def test_melee_reaches_one_square_even_diagonally(square, reason):
    assert why_use(beast(at=square), BEAST, "bite", RED) == reason


@pytest.mark.rule("MONSTER-2", "MONSTER-3")
def test_only_a_submerged_monster_passes_under_a_hull_and_none_stops_there():
    live = beast(at="N19", stats={"swim": 30})
    assert why_swim(live, -2, 0) == Reason.TOO_FAR
    dive(live)
    assert (why_swim(live, -2, 0), why_swim(live, -1, 0)) == (Reason.OK, Reason.BLOCKED)


@pytest.mark.rule("MONSTER-3")
@pytest.mark.loophole(21)
def test_a_monster_hides_for_two_turns_at_most_then_stays_up_for_one():
    live = beast()
    dive(live)
    assert why_use(live, BEAST, "bite", RED) == Reason.SUBMERGED
    assert why(live, RED, Do.FIRE, BEAST) == Reason.SUBMERGED
    turn_of(live, BEAST)
    assert live.agent(BEAST).depth == Depth.SUBMERGED
    next_round(live)
    assert why(live, BEAST, Do.CHANGE_DEPTH, option=Depth.SUBMERGED) != Reason.OK
    assert live.agent(BEAST).depth == Depth.SURFACE
    next_round(live)
    assert why(live, BEAST, Do.CHANGE_DEPTH, option=Depth.SUBMERGED) == Reason.OK


@pytest.mark.rule("MONSTER-3")
@pytest.mark.loophole(21)
def test_a_monster_cannot_dive_after_moving_or_on_the_turn_after_attacking():
    live = beast()
    use(live, BEAST, "bite", RED, attack=1)
    assert why(live, BEAST, Do.CHANGE_DEPTH, option=Depth.SUBMERGED) == Reason.CANNOT_DIVE
    next_round(live)
    assert why(live, BEAST, Do.CHANGE_DEPTH, option=Depth.SUBMERGED) == Reason.OK
    give(live, BEAST, swim(live, BEAST, 1, 0))
    assert why(live, BEAST, Do.CHANGE_DEPTH, option=Depth.SUBMERGED) == Reason.NOT_NOW


def seized():
    live = beast("sea_serpent")
    use(live, BEAST, "multiattack", RED, attack=[1, 19], damage=[4])
    return live


@pytest.mark.rule("MONSTER-4", "CREW-4")
def test_a_seizing_hit_holds_a_ship_until_one_cut_at_the_escape_dc():
    live = seized()
    turn_of(live, RED)
    assert (hp(live, RED), live.check(sail(1))) == (500, Reason.LASHED)
    assert why(live, RED, Do.FIRE, BEAST) == Reason.OK
    assert live.agent(RED_0).mustered
    assert checks(do(live, RED, Do.CUT_LOOSE, BEAST, cut_loose=[7]), Purpose.CUT_LOOSE) == [(9, 16)]
    assert links(live) == []


@pytest.mark.rule("MONSTER-4")
def test_a_hold_ends_when_the_monster_moves_or_dies():
    moved, slain = seized(), seized()
    assert links(moved) == [LinkKind.SEIZE]
    give(moved, BEAST, swim(moved, BEAST, 0, -1))
    hurt(slain, BEAST, 200)
    assert links(moved) == links(slain) == []


@pytest.mark.rule("MONSTER-4")
@pytest.mark.parametrize(("design", "held"), [("skiff", [LinkKind.SEIZE]), ("caravel", [])])
def test_a_monster_holds_nothing_larger_than_itself(design, held):
    live = beast("giant_octopus", red=ship(design, sailors=2))
    use(live, BEAST, "tentacles", RED, damage=[2])
    assert links(live) == held


@pytest.mark.rule("MONSTER-5")
@pytest.mark.parametrize(
    ("kind", "square", "archers", "reason"),
    [
        ("giant_shark", "N20", 10, Reason.OK),
        ("giant_shark", "N20", 15, Reason.DECK_FULL),
        ("sea_serpent", "N20", 20, Reason.OK),
        ("sea_serpent", "N20", 25, Reason.DECK_FULL),
        ("giant_shark", "N21", 5, Reason.NOT_GRAPPLED),
        ("giant_octopus", "N20", 5, Reason.WRONG_TARGET),
    ],
)
def test_a_big_monster_alongside_can_be_boarded(kind, square, archers, reason):
    assert (
        why(beast(kind, square, ship(archers=archers, sailors=25)), RED_0, Do.CROSS, BEAST)
        == reason
    )


def ridden():
    live = beast(red=ship(archers=5, sailors=25, party=["fighter_5"]))
    assert checks(do(live, RED_0, Do.CROSS, BEAST), Purpose.CROSSING) == [(2, 15)]
    do(live, HERO, Do.CROSS, BEAST)
    return live


@pytest.mark.rule("MONSTER-5")
def test_riders_strike_with_advantage_are_carried_along_and_may_be_bitten():
    live = ridden()
    assert edges(use(live, HERO, "longsword", BEAST, attack=1)) == [1, 1]
    give(live, BEAST, swim(live, BEAST, 3, 0))
    use(live, BEAST, "bite", HERO, damage=[4])
    assert (deck_of(live, HERO), lost(live, HERO)) == (BEAST, 10)
    assert why(live, RED_0, Do.CROSS, RED) == Reason.NOT_GRAPPLED


@pytest.mark.rule("MONSTER-5", "GUN-14")
def test_riders_leave_at_dc_15_or_scramble_for_a_ship_when_it_dives_or_dies():
    live = ridden()
    next_round(live)
    assert checks(do(live.copy(), RED_0, Do.CROSS, RED), Purpose.CROSSING) == [(2, 15)]
    slain = live.copy()
    hurt(slain, BEAST, 126)
    assert deck_of(slain, RED_0) == deck_of(slain, HERO) == RED
    edit(live, BEAST, at="T20")
    dive(live)
    assert (live.agent(RED_0).status, deck_of(live, HERO)) == (Status.LOST, HERO)


def wild(at="R20", **keys):
    neutral = [{"class": "giant_shark", "at": at} | keys]
    return battle(ship(), ship(at="Z20"), {WILD: 1}, neutral=neutral)


def by_instinct(live):
    """Its own turn, as the engine plays it for a neutral."""
    turn_of(live, WILD)
    events = rolling(lambda rolls: live.edit(WILD, rolls, person=False), damage=20)
    return [live.name_of(e.target) for e in events if e.kind == EventKind.EFFECT]


@pytest.mark.rule("MONSTER-6")
def test_a_neutral_monster_closes_on_the_nearest_vessel_of_either_side():
    assert by_instinct(wild("R20")) == [RED]
    assert by_instinct(wild("V20")) == [BLUE]


@pytest.mark.rule("MONSTER-6")
def test_a_neutral_monster_turns_on_whoever_hurt_it_last():
    live = wild("Q20")
    edit(live, BLUE, at="V20")
    next_round(live)
    edit(live, WILD, at="Q20")
    do(live, RED, Do.FIRE, WILD, option=BALLISTAS, damage=3)
    do(live, BLUE, Do.FIRE, WILD, option=BALLISTAS, damage=3)
    assert by_instinct(live) == [BLUE]


@pytest.mark.rule("MONSTER-6")
@pytest.mark.parametrize(("left", "attacked", "x"), [(32, [RED], 11), (31, [], 3)])
def test_a_neutral_monster_makes_for_the_edge_at_a_quarter_hp(left, attacked, x):
    live = wild("L20", hp=left)
    assert (by_instinct(live), live.agent(WILD).x) == (attacked, x)


@pytest.mark.rule("MONSTER-6")
def test_monsters_make_no_morale_checks_and_neutrals_decide_no_victory():
    live = wild()
    assert not checks(hurt(live, WILD, 120), Purpose.MORALE)
    hurt(live, BLUE, 500)
    assert (live.over, live.state.result.winner) == (True, 0)


@pytest.mark.rule("MONSTER-7")
def test_siege_weapons_and_rams_hurt_a_monster_that_arrows_cannot():
    live = beast("kraken", "M23", ship(party=["fighter_5"]), rules={"legendary_actions": "off"})
    do(live, RED, Do.FIRE, BEAST, option=BALLISTAS, damage=[10, 10])
    use(live, HERO, "longbow", BEAST)
    assert lost(live, BEAST) == 20
    next_round(live)
    give(live, RED, sail(2))
    do(live, RED, Do.RAM, BEAST, ram_damage=[1])
    assert lost(live, BEAST) == 20 + 6


@pytest.mark.rule("MONSTER-7")
def test_a_siege_monster_doubles_damage_to_vessels_before_the_threshold():
    live = beast("kraken", red=ship(archers=20, sailors=25), rules={"legendary_actions": "off"})
    use(live, BEAST, "tentacles", RED, attack=[19, 1, 1], damage=[3])
    use(live, BEAST, "tentacles", RED_0, attack=[19, 1, 1], damage=[3])
    assert (hp(live, RED), lost(live, RED_0)) == (500 - 26, 13)


@pytest.mark.rule("MONSTER-7", "MONSTER-9", "MAGIC-5")
@pytest.mark.loophole(18)
def test_a_breath_is_an_area_that_recharges():
    live = beast("dragon_turtle", "O20")
    events = use(live, BEAST, "steam breath", RED, damage=[50], save=[1], douse=19)
    assert thrown(events) == [(15, 6, 0)]
    assert (lost(live, RED_0), hp(live, RED, "sails")) == (55, 50)
    for face, reason in ((4, Reason.NOT_READY), (5, Reason.OK)):
        skip_to(
            live,
            BEAST,
            answer=lambda n, face=face: face if n.purpose == Purpose.RECHARGE else usual(n),
        )
        assert why_use(live, BEAST, "steam breath", RED) == reason
        do(live, BEAST, Do.PASS)


@pytest.mark.rule("MONSTER-7")
def test_a_monster_that_walks_is_played_as_an_npc():
    troll = {
        "troll": {
            "size": "large",
            "ac": 15,
            "hp": 84,
            "actions": {"claw": {"bonus": 7, "damage": "2d6+4"}},
        }
    }
    live = put_aboard(battle(ship(npcs=["troll"]), monsters=troll), BLUE, "red_0_npc_0")
    use(live, "red_0_npc_0", "claw", BLUE_0, damage=[7])
    assert lost(live, BLUE_0) == 11


def legend(live):
    """Red's ship ends its turn."""
    turn_of(live, RED, Do.FIRE)
    live.give(Order(Do.PASS))
    return (live.acting, live.state.turn.stage) == (BEAST, Stage.LEGENDARY)


@pytest.mark.rule("MONSTER-8")
def test_legendary_points_are_spent_after_hostile_ships_turns_and_regained():
    red = [ship(archers=20, sailors=25), ship(at="C40"), ship(at="E40", keys={"crew_quality": 3})]
    live = beast("kraken", red=red)
    assert legend(live)
    assert why_use(live, BEAST, "tentacles", RED) == Reason.NOT_LEGENDARY
    assert live.check(swim(live, BEAST, 1, 0)) == Reason.NOT_LEGENDARY
    do(live, BEAST, Do.USE, RED_0, option=3, damage=4)
    assert (lost(live, RED_0), live.acting != BEAST) == (3 * 4, True)
    skip_to(live, BEAST, Stage.LEGENDARY)
    assert why(live, BEAST, Do.USE, RED_0, option=3) == Reason.NOT_LEGENDARY
    use(live, BEAST, "tentacle", RED, attack=[1])
    skip_to(live, "red_2_ship", Stage.ACTION)
    live.give(Order(Do.PASS))
    assert live.state.turn.stage != Stage.LEGENDARY
    skip_to(live, BEAST)
    assert why_use(live, BEAST, "tentacle", RED) == Reason.NOT_LEGENDARY
    assert live.agent(BEAST).legendary_points == 3


@pytest.mark.rule("MONSTER-8")
def test_there_are_no_legendary_actions_under_water_or_with_the_switch_off():
    assert not legend(beast("kraken", rules={"legendary_actions": "off"}))
    live = beast("kraken")
    skip_to(live, BEAST)
    dive(live)
    assert not legend(live)


@pytest.mark.rule("MONSTER-8")
def test_a_legendary_move_is_half_speed():
    live = beast(stats={"swim": 60, "legendary_points": 3, "legendary_move": 2})
    assert legend(live)
    assert why_swim(live, 3, 0) == Reason.TOO_FAR
    give(live, BEAST, swim(live, BEAST, 2, 0))
    assert (live.agent(BEAST).x, live.agent(BEAST).legendary_points) == (15, 1)


@pytest.mark.rule("MONSTER-9")
@pytest.mark.parametrize(
    ("scale", "reach", "last", "beyond"), [(30, 50, "O20", "P20"), (15, 30, "N20", "O20")]
)
def test_only_a_reach_over_thirty_feet_is_longer_than_a_square(scale, reach, last, beyond):
    stats = {"actions": {"arm": {"damage": "1d6", "range": reach}}}
    assert why_use(beast(at=last, stats=stats, scale=scale), BEAST, "arm", RED) == Reason.OK
    assert (
        why_use(beast(at=beyond, stats=stats, scale=scale), BEAST, "arm", RED)
        == Reason.OUT_OF_REACH
    )


@pytest.mark.rule("MONSTER-9")
def test_a_ranged_attack_with_limited_uses():
    spike = {
        "kind": "ranged",
        "bonus": 5,
        "damage": "1d8+3",
        "range": 100,
        "long_range": 200,
        "uses": 2,
    }
    live = beast(at="Q20", red=ship(sailors=25, archers=5), stats={"actions": {"spike": spike}})
    assert why_use(live, BEAST, "spike", RED_0) == Reason.AT_STATIONS
    assert edges(use(live, BEAST, "spike", RED_1, damage=[2])) == [-1]
    edit(live, BEAST, at="P20")
    assert edges(use(live, BEAST, "spike", RED_1, damage=[2])) == [0]
    assert (lost(live, RED_1), why_use(live, BEAST, "spike", RED_1)) == (10, Reason.NOT_READY)


@pytest.mark.rule("MONSTER-9", "MAGIC-24")
@pytest.mark.parametrize(("save", "damage", "left"), [(8, 5 + 9, {"prone"}), (9, 5 + 4, set())])
def test_an_attack_with_extra_dice_and_a_rider_save(save, damage, left):
    sting = {
        "bonus": 7,
        "damage": "1d6+2",
        "extra": "2d6",
        "extra_type": "poison",
        "save": "con",
        "dc": 14,
    }
    sting |= {"half": True, "conditions": "prone", "rounds": 2}
    live = beast(red=ship(party=["fighter_5"]), stats={"actions": {"sting": sting}})
    use(live, BEAST, "sting", HERO, damage=[3, 9], save=[save])
    assert (lost(live, HERO), conditions(live, HERO)) == (damage, left)


@pytest.mark.rule("MONSTER-9")
def test_a_saving_throw_against_several_targets():
    bolts = {
        "kind": "save",
        "range": 120,
        "targets": 2,
        "damage": "4d10",
        "save": "dex",
        "dc": 15,
        "half": True,
    }
    live = beast(at="Q20", red=ship(party=["fighter_5"] * 3), stats={"actions": {"bolts": bolts}})
    use(live, BEAST, "bolts", FRIEND, damage=[21], save=[14, 13])
    assert [lost(live, name) for name in (HERO, FRIEND, THIRD)] == [10, 21, 0]


@pytest.mark.rule("MONSTER-9")
def test_one_action_mixes_attacks_and_saves_and_skips_what_cannot_reach():
    roar = {
        "kind": "save",
        "range": 120,
        "save": "wis",
        "dc": 15,
        "conditions": "frightened",
        "rounds": 2,
    }
    stats = {"actions": {"fury": {"attacks": [roar, {"bonus": 9, "damage": "1d10"}]}}}
    for square, damage in (("N20", 6), ("P20", 0)):
        live = beast(at=square, red=ship(party=["fighter_5"]), stats=stats)
        use(live, BEAST, "fury", HERO, save=[1], damage=6)
        assert (conditions(live, HERO), lost(live, HERO)) == ({"frightened"}, damage)


ROC = {"swim": 0, "fly": 60, "actions": {"talons": {"bonus": 9, "damage": "2d6"}}}


@pytest.mark.rule("MONSTER-10")
def test_a_flyer_crosses_ships_and_land_at_twice_its_fly_speed():
    live = beast(stats=ROC, terrain=[{"kind": "island", "at": "K10-L30"}])
    assert (why_swim(live, -4, 0), why_swim(live, -5, 0)) == (Reason.OK, Reason.TOO_FAR)
    assert why(live, BEAST, Do.CHANGE_DEPTH, option=Depth.SUBMERGED) == Reason.NO_SUCH_ABILITY


@pytest.mark.rule("MONSTER-10")
def test_cannons_reach_a_flyer_only_after_it_swoops():
    live = beast(red=ship(party=["wizard_5"]), stats=ROC)
    assert why(live, RED, Do.FIRE, BEAST, option=CANNONS) == Reason.FLYING
    assert why(live, RED, Do.FIRE, BEAST, option=BALLISTAS) == Reason.OK
    assert why_use(live, HERO, "fire bolt", BEAST) == Reason.OK
    assert why(live, HERO, Do.CROSS, BEAST) == Reason.WRONG_TARGET
    use(live, BEAST, "talons", RED, attack=1)
    assert why(live, RED, Do.FIRE, BEAST, option=CANNONS) == Reason.OK
    next_round(live)
    assert why(live, RED, Do.FIRE, BEAST, option=CANNONS) == Reason.FLYING


@pytest.mark.rule("MONSTER-10")
def test_a_flyer_is_neither_rammed_nor_run_over():
    live = beast(at="M23", stats=ROC)
    under = live.copy()
    give(live, RED, sail(2))
    assert why(live, RED, Do.RAM, BEAST) != Reason.OK
    give(under, RED, sail(3))
    assert (lost(under, BEAST), under.agent(BEAST).y) == (0, 22)


@pytest.mark.rule("MONSTER-10")
def test_a_flyer_that_swims_picks_air_or_water_as_its_move_starts():
    live = beast(stats=ROC | {"swim": 15})
    assert why_swim(live, 2, 0) == Reason.TOO_FAR
    dive(live, Depth.AIR)
    assert why_swim(live, 4, 0) == Reason.OK


@pytest.mark.rule("MONSTER-5", "GUN-14")
def test_riders_prefer_a_friendly_refuge():
    live = battle([ship(), {"class": "giant_shark", "at": "N20"}], ship(at="O20", archers=5))
    edit(live, BLUE_0, aboard="red_1_monster")
    assert not checks(hurt(live, "red_1_monster", 126), Purpose.CROSSING)
    assert deck_of(live, BLUE_0) == BLUE
