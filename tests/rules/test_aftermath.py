import pytest

from naval_env.battle.aftermath import aftermath
from naval_env.battle.orders import OrderKind as Do
from naval_env.game import Side
from tests.harness import hp
from tests.rules.decks import (
    BLUE,
    BLUE_0,
    RED,
    RED_0,
    RED_1,
    battle,
    do,
    edit,
    hurt,
    next_round,
    ship,
)


def reports(live):
    assert live.over
    sides = aftermath(live.state)
    return sides[Side.RED], sides[Side.BLUE]


def blue_strikes(live):
    do(live, BLUE, Do.SURRENDER)
    return reports(live)


def recovered(side):
    return [(unit.hp, unit.tokens) for unit in side.vessels[0].units]


@pytest.mark.rule("AFTER-1")
@pytest.mark.worked("BV-24")
def test_the_winner_recovers_half_its_losses_and_the_loser_a_quarter():
    live = battle(ship(sailors=20, marines=5), ship(sailors=20))
    hurt(live, RED_0, 183)
    hurt(live, RED_1, 55)
    hurt(live, BLUE_0, 183)
    red, blue = blue_strikes(live)
    assert (recovered(red), recovered(blue)) == ([(128, 3), (27, 1)], [(82, 2)])


@pytest.mark.rule("AFTER-1", "AFTER-4", "AFTER-5")
def test_with_no_winner_both_recover_a_quarter_and_gain_nothing():
    live = battle(rules={"round_limit": 1})
    hurt(live, RED_0, 100)
    hurt(live, BLUE_0, 40)
    hurt(live, BLUE, 100)
    next_round(live)
    red, blue = reports(live)
    assert (recovered(red), recovered(blue)) == ([(200, 4)], [(245, 5)])
    assert [
        (side.reputation, side.salvage_gp, side.vessels[0].crew_quality) for side in (red, blue)
    ] == [(0, 0, 4)] * 2


@pytest.mark.rule("AFTER-1")
def test_units_that_sank_or_scattered_count_as_wiped_out():
    live = battle(ship(archers=20, sailors=25), ship(sailors=20))
    hurt(live, RED_0, 160, morale=[1])
    for _ in range(4):
        next_round(live)
    hurt(live, BLUE, 500)
    red, blue = reports(live)
    assert (recovered(red)[0], recovered(blue)) == ((160, 2), [(55, 1)])


@pytest.mark.rule("AFTER-2", "MAGIC-23")
@pytest.mark.parametrize(("aboard", "days"), [("fighter_5", 70), ("wizard_5", 60)])
def test_repairs_cost_twenty_gold_and_a_day_a_point_less_mending(aboard, days):
    live = battle(ship(party=[aboard]))
    hurt(live, RED, 30)
    hurt(live, RED, 40, "sails")
    bill = blue_strikes(live)[0].vessels[0]
    assert (bill.repair_gp, bill.repair_days) == (1400, days)


@pytest.mark.rule("AFTER-2")
def test_emergency_repairs_are_billed_too_up_to_the_parts_maximum():
    live = battle(ship(posts=["shipwright"]))
    hurt(live, RED, 30)
    hurt(live, RED, 45, "helm")
    do(live, "red_0_shipwright", Do.REPAIR, RED, repair_amount=[10])
    do(live, "red_0_shipwright", Do.REPAIR, RED, "helm", repair_amount=[10])
    hurt(live, RED, 12, "helm")
    assert (hp(live, RED), hp(live, RED, "helm")) == (480, 3)
    assert blue_strikes(live)[0].vessels[0].repair_gp == 20 * (30 + 50)


@pytest.mark.rule("AFTER-3")
def test_salvage_comes_from_prizes_wrecks_and_slain_monsters_but_not_the_escaped():
    blue = [ship(), ship("galleon", "T20"), {"class": "giant_shark", "at": "Z40"}, ship(at="Z20")]
    live = battle([ship(), ship(at="C40")], blue)
    hurt(live, BLUE, 100)
    hurt(live, "blue_1_ship", 300)
    hurt(live, "blue_2_monster", 126)
    hurt(live, "red_1_ship", 500)
    live.remove("blue_3_ship")
    red, blue = blue_strikes(live)
    assert (red.salvage_gp, blue.salvage_gp) == (10_000 + 1_000 + 300, 0)


@pytest.mark.rule("AFTER-4")
@pytest.mark.parametrize(("wounds", "quality"), [(0, 3), (132, 3), (147, 2)])
def test_crew_quality_resets_then_follows_the_result_and_the_missing(wounds, quality):
    live = battle(blue=ship(sailors=20))
    edit(live, RED, crew_quality=-3)
    edit(live, BLUE_0, hp=220 - wounds)
    red, blue = blue_strikes(live)
    assert (red.vessels[0].crew_quality, blue.vessels[0].crew_quality) == (5, quality)


@pytest.mark.rule("AFTER-5")
@pytest.mark.parametrize(("own", "reputation"), [("galleon", 1), ("caravel", 2)])
def test_reputation_is_doubled_for_beating_a_much_richer_enemy(own, reputation):
    red, blue = blue_strikes(battle(ship(own, sailors=10), ship("galleon")))
    assert (red.reputation, blue.reputation) == (reputation, -1)


@pytest.mark.rule("AFTER-5")
def test_attacking_the_surrendered_costs_two_reputation():
    live = battle(blue=[ship(), ship(at="Z40")], rules={"attack_surrendered": "on"})
    do(live, BLUE, Do.SURRENDER)
    do(live, RED, Do.FIRE, BLUE, shot=1)
    hurt(live, "blue_1_ship", 500)
    assert blue_strikes(live)[0].reputation == 2 - 2
