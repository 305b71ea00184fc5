import pytest

from naval_env.battle.events import Purpose
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.terms import Status, WeaponKind
from tests.harness import d20s, hp, order, sail, skip_to, vessel
from tests.rules.ships import (
    BLUE,
    ONE_BALLISTA,
    ONE_CANNON,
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
    only,
    piece,
    play,
    put_aboard,
    red,
    sea,
    shots,
    terms,
    thrown,
    volley,
    why_not,
)

CANNON, BALLISTA = 5, 6
"""Their attack bonuses, which tell their shots apart."""


def bonuses(events):
    return [shot.bonus for shot in shots(events)]


def gunboat(target=None, weapons=ONE_CANNON, **keys):
    return at_action(sea(red(weapons=weapons), target, **keys))


def near(value):
    return pytest.approx(value, abs=1e-6)


def unloaded(live, side):
    mounts = [live.part(RED, f"{side}_cannon_{n}") for n in range(1, 5)]
    return sum(vessel(live, RED).parts[mount].reloading > 0 for mount in mounts)


@pytest.mark.rule("GUN-1", "GUN-2")
def test_a_fleet_volley_is_one_broadside_and_then_the_ballistas():
    live = sea(red(crew_quality=9))
    assert [terms(shot) for shot in shots(volley(live))] == [(5, 15)] * 4 + [(6, 15)] * 2
    assert (unloaded(live, "port"), unloaded(live, "starboard")) == (0, 4)


@pytest.mark.rule("GUN-1")
def test_a_duel_volley_is_one_kind_of_weapon():
    def fired(kind):
        return bonuses(volley(sea(rules={"volley": "duel"}), kind=kind))

    assert fired(WeaponKind.CANNON) == [CANNON] * 4
    assert fired(WeaponKind.BALLISTA) == [BALLISTA] * 2


@pytest.mark.rule("GUN-1", "GUN-8")
@pytest.mark.parametrize(("wrecked", "fired"), [({}, (4, 0)), ({"port_cannon_1": 0}, (0, 4))])
def test_when_both_broadsides_bear_the_fuller_fires_and_port_on_a_tie(wrecked, fired):
    live = sea(blues=piece("galleon", 22, 21, "east"))
    live.edit(RED, parts=wrecked)
    volley(live)
    assert (unloaded(live, "port"), unloaded(live, "starboard")) == fired


@pytest.mark.rule("GUN-1")
def test_the_guns_cannot_pick_out_their_own_deck_a_posted_officer_or_a_unit_at_stations():
    live = sea(blues=blue(party=["fighter_5"]))
    put_aboard(live, "blue_0_pc_0", RED, initiative=1)
    at_action(live)
    assert live.check(aim(live, "blue_0_pc_0")) == Reason.OWN_DECK
    assert live.check(aim(live, "blue_0_captain")) == Reason.SCREENED
    assert live.check(aim(live, "blue_0_crew_0")) == Reason.AT_STATIONS


@pytest.mark.rule("GUN-2")
@pytest.mark.parametrize(
    ("ac", "natural", "lost"), [(15, 10, 30), (15, 9, 0), (5, 1, 0), (30, 20, 30), (30, 19, 0)]
)
def test_a_shot_hits_on_meeting_the_ac_or_a_twenty_and_never_on_a_one(ac, natural, lost):
    live = gunboat()
    live.edit(BLUE, ac=ac)
    volley(live, shot=natural, damage=30)
    assert hp(live, BLUE) == 300 - lost


@pytest.mark.rule("GUN-3")
@pytest.mark.parametrize(
    ("weapons", "count", "normal", "long"), [(ONE_BALLISTA, 3, 4, 16), (ONE_CANNON, 5, 6, 26)]
)
def test_damage_and_ranges(weapons, count, normal, long):
    for apart, edge in ((1, 0), (normal, 0), (normal + 1, -1), (long, -1)):
        events = volley(gunboat(blue(squares=apart), weapons), shot=19)
        assert only(shots(events)).edge == edge
        assert thrown(events, Purpose.DAMAGE) == [(count, 10)]
    live = gunboat(blue(squares=long + 1), weapons)
    assert live.check(aim(live)) == Reason.OUT_OF_RANGE


@pytest.mark.rule("GUN-2", "GUN-3", "GUN-6", "GUN-12")
@pytest.mark.worked("BV-01", "BV-02")
def test_one_cannon_at_a_galleon():
    live = gunboat()
    lost = losses(live, aim(live), BLUE)
    assert float(1 - lost[0]) == near(0.539990)
    assert float(mean(lost)) == near(16.374875)


@pytest.mark.rule("GUN-3")
@pytest.mark.worked("BV-03")
def test_one_cannon_at_long_range():
    live = gunboat(blue(squares=10))
    assert float(mean(losses(live, aim(live), BLUE, free=(0, 1)))) == near(8.312425)


@pytest.mark.rule("GUN-1", "OFFICER-6")
@pytest.mark.worked("BV-04")
def test_a_broadside_with_master_gunnery():
    live = sea(red(weapons={"ballista": 0}), blue("warship"))
    duty(live, "red_0_master_gunner", OrderKind.MASTER_GUNNERY)
    at_action(live)
    known, last_to_first = {}, enumerate([(4,), (3,), (2,), (0, 1)])
    each = [losses(live, aim(live), BLUE, "hull", free, n, known) for n, free in last_to_first]
    assert float(sum(map(mean, each))) == near(70.102958)


@pytest.mark.rule("GUN-2", "GUN-6")
@pytest.mark.worked("BV-05")
def test_one_ballista_at_a_warship():
    live = gunboat(blue("warship"), ONE_BALLISTA)
    lost = losses(live, aim(live), BLUE)
    assert (float(1 - lost[0]), float(mean(lost))) == near((0.204319, 5.133462))


@pytest.mark.rule("GUN-7", "GUN-8", "GUN-12")
@pytest.mark.worked("BV-06")
def test_one_cannon_at_a_helm():
    live = gunboat()
    assert float(losses(live, aim(live, BLUE, "helm"), BLUE, "helm")[50]) == near(0.036250)


@pytest.mark.rule("GUN-4")
@pytest.mark.worked("BV-07")
@pytest.mark.parametrize(
    ("x", "y", "arcs"),
    [
        (3, 6, {"starboard", "wide"}),
        (2, 6, {"wide"}),
        (-1, 1, {"port", "wide"}),
        (1, -2, set()),
        (-2, -2, {"port", "wide"}),
        (0, 4, {"wide"}),
    ],
)
def test_the_arcs_that_cover_a_square(x, y, arcs):
    live = at_action(sea(blues=piece("skiff", 20 + x, 17 + y)))
    found = set()
    if live.check(aim(live)) != Reason.OUT_OF_ARC:
        found = {"wide"} if BALLISTA in bonuses(volley(live)) else set()
    assert found | {side for side in ("port", "starboard") if unloaded(live, side)} == arcs


@pytest.mark.rule("GUN-4")
@pytest.mark.loophole(4)
def test_nothing_fires_dead_astern():
    live = at_action(sea(blues=piece("galleon", 20, 14)))
    assert live.check(aim(live)) == Reason.OUT_OF_ARC


@pytest.mark.rule("GUN-4")
def test_one_square_in_the_arc_is_enough_and_turns_with_the_ship():
    assert bonuses(volley(gunboat(piece("galleon", 23, 23, "east")))) == [CANNON]
    live = gunboat(piece("galleon", 22, 23, "east"))
    assert live.check(aim(live)) == Reason.OUT_OF_ARC
    live = sea(red(weapons=ONE_CANNON), piece("galleon", 22, 23, "east"))
    play(live, sail(0, 1))
    assert live.check(aim(live)) == Reason.OK


@pytest.mark.rule("GUN-5")
def test_cannons_fire_every_other_round_and_ballistas_every_round():
    live = sea()
    whole, ballistas = [CANNON] * 4 + [BALLISTA] * 2, [BALLISTA] * 2
    assert [bonuses(volley(live)) for _ in range(4)] == [whole, ballistas, whole, ballistas]


@pytest.mark.rule("GUN-6")
def test_each_hit_meets_the_threshold_alone_and_then_deals_all_of_its_damage():
    live = sea()
    volley(live, shot=[19, 19, 19], damage=[14, 14, 15])
    assert hp(live, BLUE) == 285


@pytest.mark.rule("GUN-6")
@pytest.mark.parametrize(("kind", "lost"), [("poison", 0), ("psychic", 0), ("acid", 30)])
def test_vessels_ignore_poison_and_psychic_damage(kind, lost):
    weapons = {"cannon": 0, "ballista": 0, "odd": 1}
    live = sea(red(weapons=weapons), weapons={"odd": {"like": "cannon", "type": kind}})
    volley(live, shot=19, damage=30)
    assert hp(live, BLUE) == 300 - lost


@pytest.mark.rule("GUN-7")
@pytest.mark.parametrize(
    ("part", "ac", "left"),
    [("helm", 18, 41), ("sails", 12, 91), ("oars", 12, 91), ("ram", 20, 100),
     ("ballista_1", 15, 41), ("port_cannon_6", 17, 41)],
)  # fmt: skip
def test_a_component_has_its_own_ac_hit_points_and_threshold(part, ac, left):
    live = gunboat(blue("warship"))
    assert only(shots(volley(live, BLUE, part, shot=19, damage=9))).against == ac
    assert (hp(live, BLUE, part), hp(live, BLUE)) == (left, 500)


@pytest.mark.rule("GUN-8")
@pytest.mark.loophole(12)
def test_a_component_can_be_aimed_at_only_within_normal_range():
    live = at_action(sea(blues=blue(squares=7)))
    assert live.check(aim(live, BLUE, "helm")) == Reason.COMPONENT_TOO_FAR
    assert bonuses(volley(sea(blues=blue(squares=6)), BLUE, "helm")) == [CANNON] * 4


@pytest.mark.rule("GUN-8")
def test_excess_damage_and_the_rest_of_the_volley_are_lost():
    live = sea()
    events = volley(live, BLUE, "port_cannon_1", shot=19, damage=45)
    assert (len(shots(events)), unloaded(live, "starboard"), hp(live, BLUE)) == (2, 4, 300)
    assert bonuses(volley(live, RED, firer=BLUE)).count(CANNON) == 3


def option(live, name, ability):
    """The number of one of a creature's actions."""
    state = live.state
    block = state.blocks[live.agent(name).block]
    abilities = state.abilities[block.first_ability : block.first_ability + block.ability_count]
    return [live.scenario.labels[a.label].lower() for a in abilities].index(ability)


@pytest.mark.rule("GUN-9", "GUN-7")
def test_in_a_duel_arrows_can_hurt_components_but_not_a_hull():
    def reasons(sources):
        live = sea(red(party=["fighter_5"]), rules={"hull_sources": sources})
        bow_shot = option(live, "red_0_pc_0", "longbow")
        return [
            why_not(live, "red_0_pc_0", OrderKind.USE, BLUE, part, bow_shot)
            for part in ("hull", "sails")
        ]

    assert reasons("fleet") == [Reason.OK, Reason.OK]
    assert reasons("duel") == [Reason.HULL_TOO_STOUT, Reason.OK]


@pytest.mark.rule("GUN-9", "GUN-13")
@pytest.mark.parametrize("preset", ["fleet", "duel"])
@pytest.mark.parametrize(("rolled", "lost"), [(15, 15), (14, 0)])
def test_a_fire_spell_that_hurts_the_hull_sets_it_alight(preset, rolled, lost):
    live = sea(red(party=["wizard_5"]), preset=preset, initiative={"red_0_pc_0": 19})
    bolt = option(live, "red_0_pc_0", "fire bolt")
    duty(live, "red_0_pc_0", OrderKind.USE, BLUE, option=bolt, damage=rolled)
    assert (hp(live, BLUE), vessel(live, BLUE).on_fire) == (300 - lost, lost > 0)


@pytest.mark.rule("GUN-10")
@pytest.mark.parametrize(("target", "full"), [("blue_0_crew_3", 160), ("blue_0_pc_0", 44)])
def test_a_siege_weapon_deals_its_plain_damage_to_creatures(target, full):
    live = gunboat(blue(crew={"archers": 10}, party=["fighter_5"]))
    volley(live, target, shot=19, damage=12)
    assert hp(live, target) == full - 12


@pytest.mark.rule("GUN-11")
@pytest.mark.parametrize(
    ("damage", "hands"), [([24, 24], 30), ([25, 24], 29), ([49, 15], 29), ([50, 25], 27)]
)
def test_each_full_25_points_of_one_hit_costs_a_hand(damage, hands):
    live = sea()
    volley(live, shot=[19, 19], damage=damage)
    assert vessel(live, BLUE).hands == hands
    assert [hp(live, f"blue_0_crew_{n}") for n in range(3)] == [11 * (hands - 10), 110, 110]
    assert hp(live, "blue_0_captain") == 65


@pytest.mark.rule("GUN-11")
def test_casualties_come_from_the_largest_working_unit_and_only_from_hull_hits():
    live = gunboat(blue(crew={"sailors": 10, "marines": 20}))
    volley(live, shot=19, damage=50)
    assert [hp(live, f"blue_0_crew_{n}") for n in range(3)] == [99, 99, 220]
    live = gunboat()
    volley(live, BLUE, "sails", shot=19, damage=50)
    assert vessel(live, BLUE).hands == 30


@pytest.mark.rule("GUN-12")
def test_a_critical_hit_doubles_the_dice_and_by_default_in_a_fleet_does_no_more():
    events = volley(gunboat(), shot=20, damage=20)
    assert thrown(events, Purpose.DAMAGE) == [(10, 10)]
    assert thrown(events, Purpose.CRIT_EFFECT) == []


@pytest.mark.rule("GUN-12")
@pytest.mark.parametrize("face", range(1, 7))
def test_critical_effects(face):
    live = gunboat(rules={"crit_effects": True})
    events = volley(live, shot=20, damage=[20, 7], crit_effect=face, splinter_victim=1, save=1)
    target = vessel(live, BLUE)
    assert thrown(events, Purpose.CRIT_EFFECT) == [(1, 6)]
    assert (target.on_fire, target.cluttered) == (face <= 2, face == 4)
    assert hp(live, "blue_0_captain") == (58 if face == 3 else 65)


@pytest.mark.rule("GUN-12")
def test_splinters_find_a_random_singular_who_may_dodge_them():
    def splinters(natural):
        live = gunboat(rules={"crit_effects": True})
        script = {"damage": [20, 12], "crit_effect": 3, "splinter_victim": 3, "save": natural}
        events = volley(live, shot=20, **script)
        assert thrown(events, Purpose.SPLINTER_VICTIM) == [(1, 7)]
        return hp(live, "blue_0_pilot"), thrown(events, Purpose.DAMAGE)[1:]

    assert (splinters(8), splinters(9)) == ((15, [(2, 6)]), (27, []))


@pytest.mark.rule("GUN-12")
def test_a_critical_hit_below_the_threshold_has_no_effect():
    events = volley(gunboat(rules={"crit_effects": True}), shot=20, damage=14)
    assert thrown(events, Purpose.CRIT_EFFECT) == []


@pytest.mark.rule("GUN-13")
@pytest.mark.parametrize(("natural", "burning"), [(10, True), (11, False)])
def test_a_fire_ignores_the_threshold_and_then_the_crew_fights_it(natural, burning):
    live = sea()
    live.edit(RED, on_fire=True)
    events = next_turn(live, fire_damage=3, douse=natural)
    assert thrown(events, Purpose.FIRE_DAMAGE) == [(2, 6)]
    assert (hp(live, RED), vessel(live, RED).on_fire) == (297, burning)


@pytest.mark.rule("GUN-13")
def test_nobody_fights_a_fire_without_hands():
    live = sea(red(crew={"sailors": 0, "cannon_crew": 0}))
    live.edit(RED, on_fire=True)
    assert d20s(next_turn(live), Purpose.DOUSE) == []
    assert (hp(live, RED), vessel(live, RED).on_fire) == (288, True)


@pytest.mark.rule("GUN-14")
def test_a_sunken_vessel_leaves_debris_and_swimmers_and_loses_its_units():
    live = sea(blues=[piece("galleon", 23, 21, "east"), blue(squares=20)])
    hurt(live, BLUE, 300)
    assert live.agent(BLUE).status == live.agent("blue_0_crew_0").status == Status.LOST
    assert live.agent("blue_0_captain").status == Status.ACTIVE
    assert bow(live, "blue_0_captain") == (22, 21)
    assert live.check(sail(3)) == Reason.TOO_FAR
    assert len(d20s(play(live, sail(2)), Purpose.DEBRIS)) == 1


@pytest.mark.rule("GUN-14")
@pytest.mark.parametrize("natural", [2, 19])
def test_survivors_roll_to_reach_a_hostile_deck_and_the_grapple_ends(natural):
    live = sea(blues=[blue("skiff", 1), blue(squares=20)])
    grapple(live)
    hurt(live, BLUE, 50, crossing=natural)
    decks = {live.agent(name).deck for name in ("blue_0_crew_0", "blue_0_pilot")}
    swimming = {-1, live.agent("blue_0_pilot").id}
    assert decks == ({live.agent(RED).id} if natural == 19 else swimming)
    skip_to(live, RED)
    assert live.check(sail(1)) == Reason.OK


@pytest.mark.rule("GUN-14")
def test_boarders_return_to_a_friendly_deck_without_a_roll():
    live = sea(blues=[blue("skiff", 1), blue(squares=20)])
    grapple(live)
    put_aboard(live, "red_0_captain", BLUE)
    hurt(live, BLUE, 50, crossing=2)
    assert live.agent("red_0_captain").deck == live.agent(RED).id


BOW_ON = piece("galleon", 24, 19, "west")


@pytest.mark.rule("GUN-15")
@pytest.mark.parametrize(
    ("raking", "target", "weapons", "rolled", "lost"),
    [
        (True, BOW_ON, ONE_CANNON, 21, 31),
        (True, piece("galleon", 27, 19, "east"), ONE_CANNON, 20, 30),
        (True, piece("caravel", 24, 19, "west"), ONE_CANNON, 20, 30),
        (True, BOW_ON, ONE_CANNON, 14, 0),
        (True, BOW_ON, ONE_BALLISTA, 20, 20),
        (True, piece("galleon", 22, 19, "west"), ONE_CANNON, 20, 20),
        (True, blue(), ONE_CANNON, 20, 20),
        (True, piece("galleon", 27, 19, "west"), ONE_CANNON, 31, 15),
        (True, blue(squares=7), ONE_CANNON, 29, 0),
        (True, blue(squares=5), ONE_BALLISTA, 30, 15),
        (None, BOW_ON, ONE_CANNON, 20, 20),
        (None, blue(squares=7), ONE_CANNON, 30, 30),
    ],
)
def test_raking_rewards_close_shots_along_the_keel(raking, target, weapons, rolled, lost):
    live = gunboat(target, weapons, rules={"raking": raking} if raking else None)
    before = hp(live, BLUE)
    volley(live, shot=19, damage=rolled)
    assert before - hp(live, BLUE) == lost


@pytest.mark.rule("GUN-1", "SETUP-2")
@pytest.mark.loophole(7)
def test_the_guns_cannot_be_turned_on_a_friend():
    live = at_action(sea([red(), piece("galleon", 16, 20)]))
    assert live.check(aim(live, "red_1_ship")) == Reason.NOT_HOSTILE
    assert live.check(order(live, OrderKind.FIRE, RED)) == Reason.WRONG_TARGET
