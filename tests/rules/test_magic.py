from fractions import Fraction

import pytest

from naval_env.battle.areas import Shape, area_size
from naval_env.battle.events import Purpose
from naval_env.battle.orders import OrderKind as Do
from naval_env.battle.orders import Reason
from naval_env.battle.roster import tokens_of
from naval_env.battle.terms import Facing, Status
from tests.harness import hp, order, outcomes, sail, vessel
from tests.rules.decks import (
    BARE,
    BLUE,
    BLUE_0,
    BLUE_1,
    BLUE_2,
    FOE,
    FRIEND,
    HERO,
    RED,
    RED_0,
    RED_1,
    RED_2,
    THIRD,
    abilities,
    battle,
    checks,
    conditions,
    do,
    edges,
    edit,
    grapple,
    hurt,
    lost,
    next_round,
    put_aboard,
    ship,
    thrown,
    turn_of,
    use,
    why,
    why_use,
)

SAVE = {"level": 1, "kind": "save", "range": 60, "save": "wis"}
SPELLS = {
    "scorching_ray": {
        "level": 2,
        "kind": "ranged",
        "times": 3,
        "range": 120,
        "damage": "2d6",
        "type": "fire",
    },
    "healing_word": {
        "level": 1,
        "kind": "heal",
        "range": 60,
        "damage": "1d4",
        "add_modifier": True,
    },
    "hold_person": SAVE
    | {"conditions": "incapacitated", "concentration": 10, "creatures_only": True},
    "blindness": SAVE | {"conditions": "blinded", "rounds": 2},
    "trip": SAVE | {"conditions": "prone", "rounds": 1},
    "sleep": SAVE
    | {"conditions": "incapacitated", "rounds": 3, "area": {"shape": "circle", "size": 10}},
    "mind_blast": SAVE
    | {
        "damage": "8d6",
        "type": "force",
        "creatures_only": True,
        "area": {"shape": "cone", "size": 30},
    },
    "kelp": SAVE | {"conditions": "restrained", "rounds": 1},
    "ice": SAVE | {"conditions": "restrained", "rounds": 1, "save": "con"},
}
WITCH = {"witch": {"like": "wizard_10", "casting": {"spells": list(SPELLS)}}}


def duel(caster="wizard_10", blue=None, friends=(), red=None, **keys):
    """Red's caster acts just after its ship."""
    red = red or ship(party=[caster, *friends])
    return battle(
        red, blue, {HERO: 18} | keys.pop("initiative", {}), spells=SPELLS, characters=WITCH, **keys
    )


def mustered(caster="wizard_10", **blue):
    return grapple(duel(caster, ship(**blue)))


def slots(live):
    return list(live.agent(HERO).slots[:5])


def speed(live, name):
    turn_of(live, name)
    return vessel(live, name).speed_factors[Facing.EAST]


@pytest.mark.rule("MAGIC-1")
@pytest.mark.parametrize(("square", "reason"), [("L20", Reason.OK), ("L23", Reason.OUT_OF_REACH)])
def test_touch_reaches_an_adjacent_hull(square, reason):
    live = duel(red=[ship(party=["cleric_5"]), ship(at=square)])
    hurt(live, "red_1_crew_0", 5)
    assert why_use(live, HERO, "cure wounds", "red_1_crew_0") == reason


@pytest.mark.rule("MAGIC-1")
def test_concentration_is_tested_by_damage_and_ended_by_a_new_spell_or_a_fall():
    live = duel()
    use(live, HERO, "fog cloud", BLUE)
    assert checks(hurt(live, HERO, 1, concentration=[8]), Purpose.CONCENTRATION) == [(2, 10)]
    assert live.state.count.patches == 1
    replaced, fallen = live.copy(), live.copy()
    assert checks(hurt(live, HERO, 25, concentration=[9]), Purpose.CONCENTRATION) == [(2, 12)]
    use(replaced, HERO, "gust of wind", RED)
    hurt(fallen, HERO, 61)
    assert [each.state.count.patches for each in (live, replaced, fallen)] == [0, 0, 0]


@pytest.mark.rule("MAGIC-2")
def test_the_lowest_slot_that_serves_is_spent_with_no_upcasting():
    live = grapple(duel("wizard_5"))
    for _ in range(5):
        events = use(live, HERO, "magic missile", BLUE_0, damage=1)
    assert (slots(live), len(thrown(events))) == ([0, 2, 2, 0, 0], 3)
    for _ in range(2):
        use(live, HERO, "lightning bolt", BLUE, damage=8)
    assert why_use(live, HERO, "fireball", BLUE) == Reason.NO_SLOT
    use(live, HERO, "fire bolt", BLUE, attack=1)
    assert slots(live) == [0, 2, 0, 0, 0]


@pytest.mark.rule("MAGIC-2")
def test_a_spell_needs_a_hostile_target_in_sight():
    live = duel(blue=ship(at="P20"), terrain=[{"kind": "island", "at": "O10-O30"}])
    assert why_use(live, HERO, "fireball", BLUE) == Reason.NO_SIGHT
    assert why_use(live, HERO, "fireball", RED) == Reason.NOT_HOSTILE


@pytest.mark.rule("MAGIC-2")
@pytest.mark.parametrize(
    ("place", "reason"), [({}, Reason.SCREENED), ({"with": "sailors"}, Reason.OK)]
)
def test_only_a_caster_in_the_same_unit_singles_out_someone_embedded(place, reason):
    red = ship(party=[{"class": "cleric_5"} | place, {"class": "rogue_5", "with": "sailors"}])
    live = duel(red=red)
    hurt(live, FRIEND, 5)
    assert why_use(live, HERO, "cure wounds", FRIEND) == reason


@pytest.mark.rule("MAGIC-3", "MAGIC-13", "MAGIC-14", "MAGIC-15", "MAGIC-16")
@pytest.mark.worked("BV-16")
@pytest.mark.parametrize(
    ("spell", "area", "creatures", "tokens", "dice", "bonus", "level"),
    [
        ("fireball", (Shape.CIRCLE, 20), 48, 9, (8, 6, 0), 0, 3),
        ("burning hands", (Shape.CONE, 15), 6, 1, (3, 6, 0), 0, 1),
        ("cone of cold", (Shape.CONE, 60), 108, 21, (8, 8, 0), 2, 5),
        ("lightning bolt", (Shape.LINE, 100), 20, 4, (8, 6, 0), 0, 3),
    ],
)
def test_each_area_spell_catches_its_tokens(spell, area, creatures, tokens, dice, bonus, level):
    assert area_size(*area, 5) == (creatures, tokens)
    ships = BARE | {"hulk": {"like": "warship", "deck_tokens": 30}}
    live = put_aboard(duel(blue=ship("hulk", boarders=120), ships=ships), BLUE, HERO)
    before = slots(live)
    events = use(live, HERO, spell, BLUE_0, damage=[9], save=19)
    assert (thrown(events), checks(events, Purpose.SAVE)) == ([dice], [(bonus, 17)] * tokens)
    assert lost(live, BLUE_0) == 4 * 5 * tokens
    assert slots(live)[level - 1] == before[level - 1] - 1


@pytest.mark.rule("MAGIC-1", "MAGIC-11", "MAGIC-12", "MAGIC-13", "MAGIC-14", "MAGIC-15", "MAGIC-16")
@pytest.mark.parametrize(
    ("spell", "squares"),
    [
        ("fire bolt", 4),
        ("magic missile", 4),
        ("burning hands", 0),
        ("fireball", 5),
        ("lightning bolt", 3),
        ("cone of cold", 2),
    ],
)
def test_attack_spell_ranges(spell, squares):
    live = duel(blue=ship(at=f"{'NOPQRS'[squares]}20", archers=5))
    assert why_use(live, HERO, spell, BLUE_0) == Reason.OUT_OF_RANGE
    if squares:
        edit(live, BLUE, at=f"{'MNOPQR'[squares]}20")
    else:
        edit(live, HERO, aboard=BLUE)
    assert why_use(live, HERO, spell, BLUE_0) == Reason.OK


@pytest.mark.rule("MAGIC-1", "MAGIC-20", "MAGIC-21", "MAGIC-22")
@pytest.mark.parametrize(
    ("spell", "last", "beyond"),
    [("fog cloud", "Q", "R"), ("gust of wind", "O", "P"), ("control water", "W", "X")],
)
def test_weather_spell_ranges(spell, last, beyond):
    live = duel(blue=ship(at=f"{last}20"))
    assert why_use(live, HERO, spell, BLUE) == Reason.OK
    edit(live, BLUE, at=f"{beyond}20")
    assert why_use(live, HERO, spell, BLUE) == Reason.OUT_OF_RANGE


@pytest.mark.rule("MAGIC-4", "MAGIC-14")
@pytest.mark.worked("BV-17")
def test_mean_damage_of_a_fireball_on_fifty_boarders():
    live = mustered("wizard_5", boarders=50, sailors=5)
    edit(live, BLUE_0, hp=2400, max_hp=2400)  # The worked value is not capped at the pool.
    turn_of(live, HERO)
    given = order(live, Do.USE, BLUE_0, option=abilities(live, HERO).index("fireball"))

    def every_save(natural):
        def cast(after, rolls):
            return after.give(given, rolls and [rolls[0], *[natural] * 9, *rolls[1:]])

        results = outcomes(live, cast, lambda _need, rolls: 20 if rolls else None)
        return sum(chance * lost(after, BLUE_0) for chance, after, _ in results)

    def first_save(natural):
        def cast(after, rolls):
            return after.give(given, [8, *rolls, *[20] * 8] if rolls else [8])

        results = outcomes(live, cast, lambda _need, _rolls: natural)
        return sum(chance * lost(after, BLUE_0) for chance, after, _ in results)

    # The tokens save independently, so one token's chance of failing weights the two extremes.
    failing = (first_save(None) - first_save(20)) / (first_save(1) - first_save(20))
    assert failing * every_save(1) + (1 - failing) * every_save(20) == Fraction(8541, 8)


@pytest.mark.rule("MAGIC-4")
def test_each_token_saves_against_one_roll_and_the_short_token_goes_last():
    live = mustered(boarders=12, sailors=25)
    use(live, HERO, "fireball", BLUE_0, damage=[9], save=[1, 19, 1, 19])
    assert lost(live, BLUE_0) == 5 * 9 + 5 * 4 + 2 * 9


@pytest.mark.rule("MAGIC-4", "MAGIC-5")
def test_an_area_is_spent_on_the_target_then_those_engaged_then_its_side_by_id():
    red = ship(boarders=10, marines=5, sailors=25, party=["wizard_10"])
    blue = ship(marines=10, archers=10, boarders=5, sailors=25)
    live = put_aboard(duel(red=red, blue=blue), BLUE, RED_0, RED_1)
    use(live, RED_0, "maces", BLUE_2, attack=1)
    use(live, HERO, "lightning bolt", BLUE_2, damage=[8], save=1)
    names = (BLUE_2, RED_0, BLUE_0, BLUE_1, RED_1, RED_2)
    assert [lost(live, name) for name in names] == [40, 80, 40, 0, 0, 0]


@pytest.mark.rule("MAGIC-4")
def test_an_area_in_the_water_may_catch_other_swimmers_in_that_square_only():
    swimmers = [FOE, "blue_0_pc_1", "blue_0_pc_2", "blue_0_pc_3"]
    live = duel(blue=[ship(party=["fighter_5"] * 4), ship(at="Z40")])
    hurt(live, BLUE, 500)
    edit(live, swimmers[3], at="O19")
    use(live, HERO, "fireball", FOE, damage=[10], bystander=[1, 2], save=1)
    assert [lost(live, name) for name in swimmers] == [10, 10, 0, 0]


@pytest.mark.rule("MAGIC-5")
@pytest.mark.loophole(18)
@pytest.mark.parametrize("target", [BLUE, BLUE_0])
def test_a_fireball_costs_each_unit_at_stations_one_token_at_most(target):
    live = duel(blue=ship(sailors=25, boarders=20))
    use(live, HERO, "fireball", target, damage=[30], save=[1, 1])
    assert (lost(live, BLUE_0), lost(live, BLUE_1)) == (55, 150)


@pytest.mark.rule("MAGIC-5")
def test_singulars_are_caught_if_engaged_or_engulfed_and_otherwise_on_a_one():
    party = [
        {"class": "fighter_5", "with": "boarders"},
        {"class": "fighter_5", "with": "sailors"},
        "fighter_5",
    ]
    live = duel(blue=ship(boarders=10, sailors=25, party=party), friends=["fighter_5"])
    put_aboard(live, BLUE, HERO, FRIEND)
    use(live, FRIEND, "longsword", BLUE_0, attack=1)
    events = use(live, HERO, "fireball", BLUE_0, damage=[10], bystander=[2, 1], save=1)
    assert thrown(events, Purpose.BYSTANDER) == [(1, 4, 0)] * 2
    names = (HERO, FRIEND, FOE, "blue_0_pc_1", "blue_0_pc_2")
    assert [lost(live, name) for name in names] == [0, 10, 10, 0, 10]


@pytest.mark.rule("MAGIC-5")
@pytest.mark.parametrize(("spell", "damage"), [("fireball", 10), ("burning hands", 0)])
def test_an_engaged_caster_is_caught_only_by_its_own_circle(spell, damage):
    live = put_aboard(duel(), BLUE, HERO)
    use(live, HERO, "dagger", BLUE_0, attack=1)
    use(live, HERO, spell, BLUE_0, damage=[10], save=1)
    assert lost(live, HERO) == damage


@pytest.mark.rule("MAGIC-6")
@pytest.mark.parametrize(
    ("spell", "sources", "part", "damage", "left"),
    [
        ("fireball", "duel", "hull", 20, (480, 80, 50)),
        ("fireball", "duel", "hull", 19, (500, 81, 50)),
        ("fireball", "duel", "helm", 20, (480, 100, 30)),
        ("lightning bolt", "duel", "hull", 20, (500, 80, 50)),
        ("lightning bolt", "fleet", "hull", 20, (480, 80, 50)),
    ],
)
def test_an_area_hits_the_hull_and_one_component_with_no_save(spell, sources, part, damage, left):
    # The friend acts next, so that a fire has not yet burned.
    live = duel(rules={"hull_sources": sources}, friends=["rogue_5"])
    events = use(live, HERO, spell, BLUE, part, damage=[damage])
    assert tuple(hp(live, BLUE, each) for each in ("hull", "sails", "helm")) == left
    assert not checks(events, Purpose.SHIP_SAVE)
    assert vessel(live, BLUE).on_fire == (spell == "fireball" and damage == 20)


@pytest.mark.rule("MAGIC-6")
def test_an_area_for_creatures_only_spares_the_ship():
    live = duel("witch", rules={"hull_sources": "fleet"})
    use(live, HERO, "mind blast", BLUE, damage=[20], save=1)
    assert (lost(live, BLUE_0), hp(live, BLUE), hp(live, BLUE, "sails")) == (55, 500, 100)


@pytest.mark.rule("MAGIC-7")
@pytest.mark.worked("BV-18")
@pytest.mark.parametrize(("save", "roll", "damage"), [(0, 28, 1102), (20, 21, 474), (-10, 21, 920)])
def test_proportional_saves_roll_no_dice_and_never_reach_all_or_none(save, roll, damage):
    crews = {"boarders": {"saves": {"dex": save}}}
    live = duel("wizard_5", ship(boarders=50), crews=crews, rules={"proportional_saves": "on"})
    events = use(grapple(live), HERO, "fireball", BLUE_0, damage=[roll])
    assert (lost(live, BLUE_0), checks(events, Purpose.SAVE)) == (damage, [])


@pytest.mark.rule("MAGIC-8", "MAGIC-17")
def test_cure_wounds_heals_one_of_the_wounded_up_to_its_maximum():
    live = duel("cleric_5", friends=["fighter_5"])
    assert why_use(live, HERO, "cure wounds", FRIEND) == Reason.NOTHING_TO_DO
    hurt(live, FRIEND, 44)
    hurt(live, RED_0, 3)
    assert thrown(use(live, HERO, "cure wounds", FRIEND, healing=[2]), Purpose.HEALING) == [
        (1, 8, 4)
    ]
    assert (live.agent(FRIEND).hp, live.agent(FRIEND).status) == (6, Status.ACTIVE)
    use(live, HERO, "cure wounds", RED_0)
    assert (lost(live, RED_0), slots(live)[0]) == (0, 2)
    assert why_use(live, HERO, "cure wounds", RED) == Reason.WRONG_TARGET


@pytest.mark.rule("MAGIC-8", "MAGIC-18")
def test_mass_cure_wounds_treats_singulars_then_the_most_wounded_unit():
    live = duel(red=ship(sailors=25, marines=10, party=["cleric_10", "fighter_5"]))
    for name, wound in ((HERO, 20), (FRIEND, 20), (RED_0, 60), (RED_1, 30)):
        hurt(live, name, wound)
    events = use(live, HERO, "mass cure wounds", RED_1, healing=[5])
    assert thrown(events, Purpose.HEALING) == [(3, 8, 5)]
    assert [lost(live, name) for name in (HERO, FRIEND, RED_0, RED_1)] == [10, 10, 20, 30]
    assert tokens_of(live.state, live.agent(RED_0)) == 5


@pytest.mark.rule("MAGIC-18")
def test_mass_cure_wounds_takes_the_six_with_least_hp():
    live, names = (
        duel("cleric_10", friends=["fighter_5"] * 7),
        [f"red_0_pc_{n}" for n in range(1, 8)],
    )
    for name, left in zip(names, (5, 20, 6, 7, 8, 9, 10), strict=True):
        edit(live, name, hp=left)
    use(live, HERO, "mass cure wounds", FRIEND, healing=[5])
    assert [live.agent(name).hp for name in names] == [15, 20, 16, 17, 18, 19, 20]


@pytest.mark.rule("MAGIC-9", "MAGIC-24")
def test_a_condition_on_part_of_a_unit_splits_off_the_rest_even_in_melee():
    live = put_aboard(duel("witch"), BLUE, HERO)
    use(live, HERO, "dagger", BLUE_0, attack=1)
    use(live, HERO, "sleep", BLUE_0, save=[19, 1, 1])  # The caster's own save comes first.
    assert (live.agent(BLUE_0).hp, conditions(live, BLUE_0)) == (110, {"incapacitated"})
    assert (live.agent(BLUE_1).hp, conditions(live, BLUE_1)) == (165, set())
    assert (vessel(live, BLUE).hands, live.agent(BLUE_1).engagements) == (15, 1)


@pytest.mark.rule("MAGIC-9")
@pytest.mark.parametrize(("sailors", "left"), [(20, {"incapacitated"}), (25, set())])
def test_with_no_free_slot_an_effect_takes_the_whole_unit_or_none(sailors, left):
    live = grapple(duel("witch", ship(sailors=sailors), rules={"spare_unit_slots": 0}))
    use(live, HERO, "sleep", BLUE_0, save=[1, 1])
    assert (live.agent(BLUE_0).hp, conditions(live, BLUE_0)) == (11 * sailors, left)


@pytest.mark.rule("MAGIC-10")
@pytest.mark.parametrize(("spell", "bonus"), [("kelp", 9), ("ice", 7)])
def test_a_vessel_resists_restraint_with_a_ship_save(spell, bonus):
    live = duel("witch", ship("galleon"))
    assert checks(use(live, HERO, spell, BLUE, ship_save=[17 - bonus]), Purpose.SHIP_SAVE) == [
        (bonus, 17)
    ]
    assert not vessel(live, BLUE).pinned
    use(live, HERO, spell, BLUE, ship_save=[16 - bonus])
    turn_of(live, BLUE)
    assert live.check(sail(1)) != Reason.OK
    next_round(live)
    assert not vessel(live, BLUE).pinned


@pytest.mark.rule("MAGIC-11")
def test_fire_bolt_is_a_spell_attack_on_anything():
    live = duel("wizard_5", ship(party=["fighter_5"]))
    events = use(live, HERO, "fire bolt", FOE, attack=[11], damage=[7])
    assert (checks(events, Purpose.ATTACK), thrown(events), lost(live, FOE)) == (
        [(7, 18)],
        [(2, 10, 0)],
        7,
    )
    use(live, HERO, "fire bolt", BLUE, damage=[20])
    assert hp(live, BLUE) == 480


@pytest.mark.rule("MAGIC-12")
def test_magic_missile_never_misses_a_creature_and_ignores_timber():
    live = mustered()
    assert why_use(live, HERO, "magic missile", BLUE, "sails") == Reason.WRONG_TARGET
    events = use(live, HERO, "magic missile", BLUE_0, damage=[1, 2, 4])
    assert (thrown(events), edges(events), lost(live, BLUE_0)) == ([(1, 4, 1)] * 3, [], 10)


@pytest.mark.rule("MAGIC-19")
def test_bless_adds_a_d4_to_the_attacks_and_saves_of_the_caster_and_two_friends():
    live = duel(
        "cleric_5",
        ship(party=["wizard_5"]),
        ["rogue_5"] * 3,
        initiative={THIRD: 5, "red_0_pc_3": 4},
    )
    use(live, HERO, "bless", HERO)
    bonuses = [
        checks(use(live, name, weapon, FOE, attack=1, bless=3), Purpose.ATTACK)[0][0]
        for name, weapon in (
            (FRIEND, "shortbow"),
            (THIRD, "shortbow"),
            ("red_0_pc_3", "shortbow"),
            (HERO, "crossbow"),
        )
    ]
    assert bonuses == [10, 10, 7, 6]
    assert checks(use(live, FOE, "lightning bolt", FRIEND, bless=[2], damage=8), Purpose.SAVE)[
        0
    ] == (9, 15)
    assert checks(do(live, RED, Do.FIRE, BLUE, option=1, shot=1), Purpose.SHOT) == [(6, 15)] * 2


@pytest.mark.rule("MAGIC-19")
def test_bless_lasts_ten_rounds():
    live = duel("cleric_5")
    use(live, HERO, "bless", HERO)
    for _ in range(9):
        next_round(live)
    assert len(thrown(use(live, HERO, "crossbow", BLUE, "sails", attack=1), Purpose.BLESS)) == 1
    assert not thrown(use(live, HERO, "crossbow", BLUE, "sails", attack=1), Purpose.BLESS)


@pytest.mark.rule("MAGIC-19", "MAGIC-9", "CREW-12")
def test_bless_covers_one_token_and_regrouping_does_not_spread_it():
    live = duel(red=ship(archers=15, sailors=25, party=["cleric_5"]))
    assert why_use(live, HERO, "bless", RED) == Reason.WRONG_TARGET
    use(live, HERO, "bless", RED_0)
    assert (live.agent(RED_0).hp, live.agent(RED_2).hp) == (80, 160)
    assert len(thrown(use(live, RED_0, "longbows", BLUE, "sails", attack=1), Purpose.BLESS)) == 2
    assert not thrown(use(live, RED_2, "longbows", BLUE, "sails", attack=1), Purpose.BLESS)
    hurt(live, RED_2, 1)
    do(live, RED_0, Do.REGROUP, RED_2)
    assert not thrown(use(live, RED_0, "longbows", BLUE, "sails", attack=1), Purpose.BLESS)


@pytest.mark.rule("MAGIC-20")
def test_fog_cloud_hides_nine_squares_until_a_strong_wind():
    live = duel(blue=ship(at="Q20"))
    use(live, HERO, "fog cloud", BLUE)
    area = live.state.patches[0].area
    assert (area.west, area.south, area.east, area.north) == (15, 17, 17, 19)
    assert why(live, RED, Do.FIRE, BLUE) == Reason.NO_SIGHT
    live.set_weather(wind="strong")
    assert why(live, RED, Do.FIRE, BLUE) == Reason.NO_SIGHT
    next_round(live)
    assert why(live, RED, Do.FIRE, BLUE) == Reason.OK


@pytest.mark.rule("MAGIC-21", "MAGIC-22")
@pytest.mark.parametrize(("spell", "gain"), [("gust of wind", 1), ("control water", 2)])
def test_wind_and_water_speed_a_friend(spell, gain):
    live = duel()
    use(live, HERO, spell, RED)
    assert speed(live, RED) == 4 - 1 + gain


@pytest.mark.rule("MAGIC-21", "MAGIC-22", "MAGIC-10")
@pytest.mark.parametrize(
    ("spell", "loss", "turning"),
    [("gust of wind", 1, Reason.OK), ("control water", 2, Reason.CANNOT_TURN)],
)
def test_wind_and_water_slow_an_enemy_that_fails_each_turns_save(spell, loss, turning):
    live = duel(blue=ship(at="O20"))
    assert checks(use(live, HERO, spell, BLUE, ship_save=[7]), Purpose.SHIP_SAVE) == [(9, 17)]
    assert (speed(live, BLUE), live.check(sail(1, 1))) == (4 - loss, turning)
    next_round(live)
    assert speed(live, BLUE) == 4 - 1
    edit(live, BLUE, at="Z20")
    next_round(live)
    turn_of(live, BLUE)
    assert not live.agent(HERO).concentrating


@pytest.mark.rule("MAGIC-21", "MAGIC-22")
def test_only_the_largest_bonus_applies_and_a_gust_needs_sails():
    live = duel(friends=["wizard_10"])
    hurt(live, BLUE, 100, "sails")
    assert why_use(live, HERO, "gust of wind", BLUE) == Reason.NO_SUCH_PART
    use(live, HERO, "gust of wind", RED)
    use(live, FRIEND, "control water", RED)
    assert speed(live, RED) == 4 - 1 + 2


@pytest.mark.rule("MAGIC-23")
def test_mending_is_known_but_cannot_be_cast_in_battle():
    live = duel("cleric_5")
    assert live.state.blocks[live.agent(HERO).block].mends
    assert "mending" not in abilities(live, HERO)


@pytest.mark.rule("MAGIC-24")
@pytest.mark.parametrize(
    ("condition", "own", "melee", "ranged"),
    [
        ("restrained", -1, 1, 1),
        ("frightened", -1, 0, 0),
        ("prone", -1, 1, -1),
        ("blinded", -1, 1, 1),
    ],
)
def test_conditions_sway_attacks_by_and_against(condition, own, melee, ranged):
    live = put_aboard(duel("rogue_5", ship(marines=5, sailors=25)), BLUE, HERO)
    edit(live, BLUE_0, conditions=condition)
    assert edges(use(live, HERO, "shortbow", BLUE_0, attack=1)) == [ranged]
    assert edges(use(live, HERO, "rapier", BLUE_0, attack=1)) == [melee]
    assert edges(use(live, BLUE_0, "spears", HERO, attack=1)) == [own] * 5


@pytest.mark.rule("MAGIC-24")
@pytest.mark.parametrize(
    ("condition", "crossing", "casting"),
    [
        ("incapacitated", Reason.OK, Reason.INCAPACITATED),
        ("restrained", Reason.RESTRAINED, Reason.OK),
        ("frightened", Reason.FRIGHTENED, Reason.OK),
        ("blinded", Reason.OK, Reason.BLINDED),
    ],
)
def test_conditions_limit_moves_and_actions(condition, crossing, casting):
    live = mustered()
    edit(live, HERO, conditions=condition)
    assert (why(live, HERO, Do.CROSS, BLUE), why_use(live, HERO, "fireball", BLUE)) == (
        crossing,
        casting,
    )


@pytest.mark.rule("MAGIC-24")
def test_conditions_hinder_saves_checks_and_crossing():
    live = mustered(party=["fighter_5"])
    edit(live, FOE, conditions=["restrained", "frightened"])
    assert edges(use(live, HERO, "lightning bolt", FOE, damage=8), Purpose.SAVE)[0] == -1
    assert edges(do(live, FOE, Do.CUT_LOOSE, RED, cut_loose=1), Purpose.CUT_LOOSE) == [-1]
    edit(live, HERO, conditions="prone")
    do(live, HERO, Do.CROSS, BLUE)
    assert live.acting != HERO


@pytest.mark.rule("MAGIC-24")
def test_a_timed_condition_lasts_that_many_of_the_victims_turns():
    live = duel("witch", ship(party=["fighter_5"]))
    use(live, HERO, "blindness", FOE, save=[15])
    assert [edges(use(live, FOE, "longbow", HERO, attack=1))[0] for _ in range(3)] == [-1, -1, 0]


@pytest.mark.rule("MAGIC-24", "MAGIC-1")
def test_a_held_condition_lasts_with_concentration_and_does_not_prolong_a_timed_one():
    live = duel("witch", ship(party=["fighter_5"]))
    use(live, HERO, "hold person", FOE, save=[1])
    use(live, HERO, "trip", FOE, save=[1])
    assert conditions(live, FOE) == {"incapacitated", "prone"}
    next_round(live)
    assert conditions(live, FOE) == {"incapacitated"}
    hurt(live, HERO, 1, concentration=[1])
    assert conditions(live, FOE) == set()


@pytest.mark.rule("MAGIC-2")
def test_a_dms_own_damage_and_healing_spells_use_the_casters_figures():
    live = mustered("witch")
    assert why_use(live, HERO, "blindness", BLUE_0) == Reason.WRONG_TARGET
    events = use(live, HERO, "scorching ray", BLUE_0, attack=[3, 2, 3], damage=[4, 5])
    assert (checks(events, Purpose.ATTACK), lost(live, BLUE_0)) == ([(9, 12)] * 3, 9)
    hurt(live, HERO, 20)
    use(live, HERO, "healing word", HERO, healing=[2])
    assert (lost(live, HERO), slots(live)) == (13, [3, 2, 3, 3, 2])
