import pytest

from naval_env.battle.events import Purpose
from naval_env.battle.orders import OrderKind as Do
from naval_env.battle.orders import Reason
from naval_env.battle.terms import Status
from tests.harness import d20s, vessel
from tests.rules.decks import (
    BLUE,
    BLUE_0,
    FOE,
    HERO,
    RED,
    RED_0,
    RED_1,
    battle,
    checks,
    deck_of,
    do,
    edges,
    edit,
    grapple,
    hurt,
    lost,
    next_round,
    put_aboard,
    ship,
    turns_left,
    use,
    why,
    why_use,
)

CAPTAIN = "blue_0_captain"


def morale(live, events, name):
    return [
        (e.bonus, e.against) for e in d20s(events, Purpose.MORALE) if e.actor == live.agent(name).id
    ]


def routed_defenders(red=None, initiative=None, **blue):
    """Blue's marines rout on their own deck as a round begins."""
    live = grapple(battle(red, ship(marines=20, sailors=25, **blue), initiative))
    hurt(live, BLUE_0, 110, morale=[1])
    return live


@pytest.mark.rule("MORALE-1", "MORALE-5")
@pytest.mark.parametrize(("natural", "routed"), [(12, False), (11, True)])
def test_a_unit_at_half_strength_checks_once_with_wisdom_and_its_home_crew_quality(natural, routed):
    live = put_aboard(battle(ship(archers=30, sailors=25, keys={"crew_quality": 2})), BLUE, RED_0)
    assert not morale(live, hurt(live, RED_0, 239), RED_0)
    assert morale(live, hurt(live, RED_0, 1, morale=[natural]), RED_0) == [(3, 15)]
    assert live.agent(RED_0).routed == routed
    assert not morale(live, hurt(live, RED_0, 80), RED_0)


@pytest.mark.rule("MORALE-5")
def test_units_at_stations_make_no_checks():
    live = battle(ship(marines=20, sailors=25))
    assert not morale(live, hurt(live, RED_0, 200), RED_0)


@pytest.mark.rule("MORALE-5")
def test_falling_to_one_token_is_a_single_dc_20_check_to_avoid_surrender():
    live = grapple(battle(ship(marines=20, sailors=25)))
    assert morale(live, hurt(live, RED_0, 165, morale=[15]), RED_0) == [(4, 20)]
    assert (live.agent(RED_0).status, live.agent(RED_0).routed) == (Status.SURRENDERED, False)


@pytest.mark.rule("MORALE-5")
@pytest.mark.parametrize(
    ("boarders", "weapon", "rolls"), [(30, "maces", 1), (25, "maces", 0), (30, "crossbows", 0)]
)
def test_a_melee_attack_at_three_to_two_forces_one_check(boarders, weapon, rolls):
    live = put_aboard(battle(ship(boarders=boarders, sailors=25), ship(sailors=20)), BLUE, RED_0)
    assert len(morale(live, use(live, RED_0, weapon, BLUE_0, attack=1), BLUE_0)) == rolls
    assert not morale(live, use(live, RED_0, weapon, BLUE_0, attack=1), BLUE_0)


@pytest.mark.rule("MORALE-5")
@pytest.mark.parametrize(
    ("monster", "action", "rolls"), [("sea_serpent", "multiattack", 1), ("giant_shark", "bite", 0)]
)
def test_a_terrifying_monsters_melee_attack_forces_a_check(monster, action, rolls):
    live = battle({"class": monster}, ship(archers=20, sailors=25))
    assert len(morale(live, use(live, "red_0_monster", action, BLUE_0, attack=1), BLUE_0)) == rolls


@pytest.mark.rule("MORALE-5")
@pytest.mark.parametrize(("triggers", "rolls"), [("fleet", 1), ("duel", 0)])
def test_fleet_units_aboard_check_the_first_time_their_ship_is_in_trouble(triggers, rolls):
    live = battle(ship(sailors=25, marines=5), rules={"morale_triggers": triggers})
    put_aboard(grapple(live), BLUE, RED_1)
    events = hurt(live, RED, 50, "helm")
    assert (len(morale(live, events, RED_0)), morale(live, events, RED_1)) == (rolls, [])
    assert not morale(live, hurt(live, RED, 250), RED_0)


@pytest.mark.rule("MORALE-12")
def test_a_routed_unit_takes_one_blow_from_each_engaged_enemy_and_runs_for_home():
    red = ship(boarders=20, sailors=25, party=[{"class": "wizard_5", "with": "boarders"}])
    blue = ship(boarders=5, sailors=25, party=["fighter_5"])
    live = put_aboard(grapple(battle(red, blue)), BLUE, RED_0)
    use(live, FOE, "longsword", RED_0, attack=1)
    use(live, BLUE_0, "maces", RED_0, attack=1)
    hurt(live, RED_0, 320, morale=[1])
    assert why(live, RED_0, Do.PASS) == Reason.MUST_FLEE
    assert why_use(live, RED_0, "maces", BLUE_0) == Reason.MUST_FLEE
    events = do(live, RED_0, Do.FLEE, attack=[19, 19], damage=1)
    assert sorted(checks(events, Purpose.ATTACK)) == [(4, 11), (7, 11)]
    assert lost(live, RED_0) == 320 + 7 + 15
    assert edges(events, Purpose.CROSSING) == [-1]
    assert (deck_of(live, RED_0), deck_of(live, HERO), live.agent(FOE).engagements) == (RED, RED, 0)


@pytest.mark.rule("MORALE-12", "OFFICER-7")
def test_at_home_it_goes_below_out_of_reach_until_rallied():
    live = routed_defenders(posts=["captain"])
    assert why_use(live, RED_0, "crossbows", BLUE_0) == Reason.OK
    do(live, BLUE_0, Do.FLEE)
    assert why_use(live, RED_0, "crossbows", BLUE_0) == Reason.BELOW
    assert checks(do(live, CAPTAIN, Do.RALLY, BLUE_0, rally=[10]), Purpose.RALLY) == [(5, 15)]
    assert why_use(live, RED_0, "crossbows", BLUE_0) == Reason.OK


@pytest.mark.rule("OFFICER-7")
@pytest.mark.loophole(20)
def test_a_unit_gets_one_rally_attempt_a_round():
    live = routed_defenders(None, {CAPTAIN: 15}, posts=["captain", "first_mate"])
    do(live, CAPTAIN, Do.RALLY, BLUE_0, rally=[9])
    assert why(live, "blue_0_first_mate", Do.RALLY, BLUE_0) == Reason.ALREADY_TRIED
    next_round(live)
    assert why(live, "blue_0_first_mate", Do.RALLY, BLUE_0) == Reason.OK


@pytest.mark.rule("OFFICER-7")
def test_a_units_leader_may_rally_it_and_a_captain_may_on_any_deck_it_shares():
    party = [{"class": "fighter_5", "with": "marines", "leads": True}, "rogue_5"]
    live = routed_defenders(posts=["captain"], party=party)
    edit(live, BLUE_0, aboard=RED)
    assert why(live.copy(), CAPTAIN, Do.RALLY, BLUE_0) == Reason.NOT_IN_ZONE
    edit(live, CAPTAIN, aboard=RED)
    edit(live, "blue_0_pc_1", aboard=RED)
    assert why(live.copy(), CAPTAIN, Do.RALLY, BLUE_0) == Reason.OK
    assert why(live.copy(), "blue_0_pc_1", Do.RALLY, BLUE_0) == Reason.WRONG_POST
    do(live, FOE, Do.RALLY, BLUE_0)
    assert not live.agent(BLUE_0).routed


@pytest.mark.rule("MORALE-10")
def test_a_unit_scatters_after_three_routed_turns():
    live = routed_defenders()
    for _ in range(3):
        next_round(live)
    assert live.agent(BLUE_0).status == Status.ACTIVE
    next_round(live)
    assert (live.agent(BLUE_0).status, live.agent(BLUE_0).hp) == (Status.SCATTERED, 0)


@pytest.mark.rule("MORALE-11")
@pytest.mark.parametrize(("lines", "status"), [(False, Status.SURRENDERED), (True, Status.ACTIVE)])
def test_a_routed_unit_with_no_way_off_a_hostile_deck_surrenders_on_its_second_turn(lines, status):
    live = battle(ship(boarders=20, sailors=25))
    put_aboard(grapple(live) if lines else live, BLUE, RED_0)
    hurt(live, RED_0, 320, morale=[1])
    do(live, RED_0, Do.FLEE, crossing=1)
    assert live.agent(RED_0).status == Status.ACTIVE
    next_round(live)
    next_round(live)
    assert live.agent(RED_0).status == status


@pytest.mark.rule("MORALE-11")
def test_a_routed_unit_on_its_own_burning_deck_surrenders():
    live = battle(ship(archers=20, sailors=25), rules={"fire_dc": 50})
    edit(live, RED, on_fire=True)
    hurt(live, RED_0, 160, morale=[1])
    next_round(live)
    next_round(live)
    assert live.agent(RED_0).status == Status.SURRENDERED


@pytest.mark.rule("MORALE-13", "CREW-3", "CREW-5")
def test_a_surrendered_unit_does_nothing_until_attacked_with_advantage():
    live = put_aboard(battle(ship(marines=5, sailors=25), ship(sailors=25, marines=5)), BLUE, RED_0)
    do(live, BLUE_0, Do.SURRENDER)
    assert vessel(live, BLUE).hands == 0
    next_round(live)
    assert BLUE_0 not in turns_left(live)
    assert why_use(live, RED_0, "spears", BLUE_0) == Reason.HAS_SURRENDERED
    live.set_rules(attack_surrendered=True)
    assert edges(use(live, RED_0, "spears", BLUE_0, attack=1)) == [1]
    assert live.agent(BLUE_0).engagements == 1
    assert BLUE_0 in turns_left(live)


@pytest.mark.rule("MORALE-13")
def test_a_unit_surrenders_only_at_the_start_of_its_turn():
    live = grapple(battle())
    do(live, RED_0, Do.CROSS, BLUE)
    assert why(live, RED_0, Do.SURRENDER) == Reason.NOT_NOW


@pytest.mark.rule("MORALE-10", "OFFICER-7")
def test_a_rally_restarts_the_count_to_scattering():
    live = grapple(battle(blue=ship(marines=20, sailors=25, posts=["captain"])))
    live.set_rules(morale_triggers="fleet")
    hurt(live, BLUE_0, 110, morale=[1])
    next_round(live)
    next_round(live)
    do(live, CAPTAIN, Do.RALLY, BLUE_0)
    hurt(live, BLUE, 50, "helm", morale=[19, 1])
    for _ in range(3):
        next_round(live)
    assert (live.agent(BLUE_0).routed, live.agent(BLUE_0).status) == (True, Status.ACTIVE)


@pytest.mark.rule("CREW-3")
def test_shirkers_and_the_routed_are_not_hands():
    live = grapple(battle(ship(sailors=20, cannon_crew=20)))
    hurt(live, RED, 50, "helm", morale=[2], falter=[3])
    assert vessel(live, RED).hands == 30
    hurt(live, RED_0, 110, morale=[1])
    assert vessel(live, RED).hands == 10
