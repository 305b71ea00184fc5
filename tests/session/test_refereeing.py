"""Edits, arrivals, house rules, deck fights, and what the players may see."""

import json
from dataclasses import asdict

import pytest

from naval_app.session import Prompt, Session
from naval_env import NavalError
from tests.session.tables import (
    ABEAM,
    card,
    click,
    finish,
    grappled,
    option,
    position,
    reach,
    start,
    told,
)

pytestmark = pytest.mark.compiled


def test_anything_can_be_changed_and_changed_back():
    session = start()
    first = position(session)
    session.edit("Gull", hp=120, at="T30", facing="west", motive="escape", flee_at="40%")
    session.edit("Gull", morale="shaken", initiative=40, on_fire=True)
    session.set_weather(wind="strong", wind_from="east")
    session.set_condition("Mira", "prone")
    session.set_condition("Mira", "blinded")
    session.set_condition("Mira", "prone", on=False)
    session.damage("Mira", "13")
    session.heal("Mira", 3)
    gull, mira, view = card(session, "Gull"), card(session, "Mira"), session.view()
    assert (gull.hp, gull.square, gull.facing, gull.morale) == (120, "T30", "west", "shaken")
    assert (gull.motive, gull.flee_at, gull.notes) == ("escape", 40, ("on fire",))
    assert (mira.hp, mira.conditions, view.order[0]) == (34, ("blinded",), "red_0_ship")
    assert view.situation == "A strong wind from the east."
    for _ in range(8):
        session.undo()
    assert position(session) == first


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: s.edit("Gull", hp=100, at="M20"), "in the way"),
        (lambda s: s.edit("Gul", hp=100), "Did you mean 'gull'"),
        (lambda s: s.edit("Gull", person=True), "its seat"),
        (lambda s: s.damage("Gull", 0), "out of range"),
        (lambda s: s.damage("Mira", 1, "sails"), "not a part"),
        (lambda s: s.add("red", {"class": "kraken", "name": "X", "at": "ZZ9"}), "not all on"),
        (lambda s: s.add_pc("Mira", "Bo", 10, 10), "aboard a vessel"),
        (lambda s: s.set_rules(raking="on", helm_dc=999), "out of range"),
        (lambda s: s.take_off_engine("Gull"), "no deck fight"),
        (lambda s: s.seat("Gull", mode="auto"), "not a mode"),
        (lambda s: s.redo(), "nothing to redo"),
    ],
)
def test_a_mistake_changes_nothing(change, message):
    session = start()
    before = position(session), session.document()
    with pytest.raises(NavalError, match=message):
        change(session)
    assert (position(session), session.document()) == before


def test_the_bard_talks_a_ship_into_striking_and_the_cleric_raises_the_dead():
    session = start()
    session.edit("Gull", status="surrendered")
    assert session.view().ending == "Blue wins in round 1: the Gull has surrendered."
    session.play_on()
    session.edit("Gull", status="active", crew=12)
    assert (card(session, "red_0_pilot").status, card(session, "Gull").crew.value) == ("active", 12)
    session.edit("Gull", crew=0)
    session.damage("Mira", 999)
    assert card(session, "Mira").status == "lost"
    session.edit("Mira", status="active", hp=5)
    assert (card(session, "Mira").deck, card(session, "Mira").hp) == ("blue_0_ship", 5)
    assert position(Session.parse(reach(session, "Mira").document())) == position(session)


def test_a_ships_name_does_not_give_away_a_namesake_who_is_yet_to_come():
    session = start("red: [caravel, {class: caravel, arrives: 5}]\nblue: galleon")
    assert [each.name for each in session.players_view().sightings] == ["Red Caravel"]
    session.edit("red_1_ship", arrives=2)
    while session.state.round < 2:
        session.done()
    assert session.players_view().sightings[1].name == "Red Caravel 2"


def test_a_pc_needs_only_a_name_ac_hp_and_a_post():
    session = start()
    session.add_pc("Dawn", "Tam", 17, 52, "captain")
    tam = card(session, "Tam")
    assert (tam.ac, tam.hp, tam.post, tam.seat.mode) == (17, 52, "captain", "manual")
    assert [each.name for each in session.cards() if each.post == "captain"] == ["Captain", "Tam"]
    assert option(reach(session, "Tam"), "inspire")


def test_a_home_made_monster_is_added_in_play_and_kept_in_the_save():
    session, content = start(), {"monsters": {"eel": {"like": "giant shark", "hp": 77}}}
    session.add("red", {"class": "eel", "at": "C3"}, content)
    reopened = Session.parse(session.document())
    reopened.add("red", {"class": "eel", "at": "C9"})
    assert [each.hp for each in reopened.cards() if each.kind == "monster"] == [77, 77]
    assert "eel" not in start().classes()["monsters"]


def test_a_house_rule_in_force_is_shown_and_turned_off():
    session = start(ABEAM + "rules: {raking: on, helm_dc: 14, fire_damage: 3d6}")
    shown = {rule.key: (rule.value, rule.usual) for rule in session.view().house_rules}
    assert shown.pop("heroes_hold") == shown.pop("raking") == ("on", "off")
    assert shown == {"helm_dc": ("14", "10"), "fire_damage": ("3d6", "2d6")}
    for rule in session.view().house_rules:
        session.turn_off(rule.key)
    rules = session.state.rules
    assert (session.view().house_rules, rules.raking, rules.helm_dc) == ((), False, 10)


def test_the_players_get_no_number_or_plan_of_the_enemys():
    session = start()
    session.add("red", {"class": "kraken", "name": "Dread", "at": "C3", "arrives": "when called"})
    session.edit("Gull", max_hp=2719, hp=2713, ac=37, motive="prize", parts={"sails": 83})
    for _ in range(3):
        click(session)
    hull = card(session, "Gull").hp
    shown = session.players_view()
    sent = json.dumps([asdict(sighting) for sighting in shown.sightings] + [shown.log, shown.order])
    for secret in ("2719", str(hull), "AC 37", "prize", "Dread", "raken", "d20", "Gull's pilot"):
        assert secret not in sent
    assert {each.side for each in shown.cards} == {"blue"}
    assert [(each.name, each.looks) for each in shown.sightings] == [("Gull", "battered")]
    assert "The Gull" in " ".join(shown.log)
    session.summon("Dread")
    assert "Dread joins the battle at C3." in session.players_view().log[-1]


def test_with_limited_sight_the_players_hear_nothing_of_a_ship_out_of_sight():
    session = start(ABEAM.replace("Q20", "BC50") + "rules: {limited_sight: on}")
    reach(session, "Gull").play_turn()
    assert "The Gull" in told(session)
    assert "Gull" not in json.dumps(asdict(session.players_view()))


def test_the_players_are_not_told_where_a_monster_swims_under_water():
    session = reach(start("red: {name: Dread, class: kraken, at: T20}\nblue: galleon"), "Dread")
    session.give(option(session, "change_depth").order)
    session.give(option(session, "swim", square="R19").order)
    shown = session.players_view()
    assert "Dread swims to R19." in told(session)
    assert ("Dread dives." in shown.log, shown.sightings[0].notes) == (True, ("submerged",))
    assert "R19" not in json.dumps(asdict(shown))


def test_an_arrival_comes_in_its_round_unless_it_is_taken_out():
    session = start()
    for name, square in (("Early", "C3"), ("Never", "C9")):
        session.add("red", {"class": "giant shark", "name": name, "at": square, "arrives": 2})
    session.remove("Never")
    while session.state.round < 2:
        session.done()
    assert (card(session, "Early").status, card(session, "Never").status) == ("active", "waiting")


def test_other_ships_sail_on_while_a_deck_fight_is_played_by_hand():
    session = grappled()
    session.seat("Petrel", mode="automatic")
    session.take_off_engine("Dawn")
    blocks = session.stat_blocks("Gull")
    sailors = next(block for block in blocks if block.card.label == "sailors")
    assert (sailors.card.living * sailors.creature_hp) == sailors.card.hp
    assert "to hit" in sailors.actions[0]
    step, number = session.step, session.state.round
    for _ in range(3):
        session.advance()
    assert (session.prompt, session.state.round) == (Prompt.DECK_FIGHT, number + 3)
    assert {entry.actor for entry in session.log_after(step)} == {"", "red_1_ship", "blue_1_ship"}
    assert [block.card.hp for block in session.stat_blocks("Gull")] == [b.card.hp for b in blocks]

    session = Session.parse(session.document())
    session.end_deck_fight("Dawn", {"red_0_crew_0": 3, "Mira": 7}, "red_taken")
    assert (card(session, "red_0_crew_0").living, card(session, "Mira").hp) == (3, 7)
    assert (card(session, "Gull").status, session.view().deck_fights) == ("captured", ())
    assert reach(session, "Mira").prompt == Prompt.ORDER


def test_boarders_go_home_when_the_ships_part():
    session = grappled()
    session.edit("blue_0_crew_0", aboard="Gull")
    session.take_off_engine("Gull")
    with pytest.raises(NavalError, match="red_0_crew_0: 99 is out of range"):
        session.end_deck_fight("Gull", {"red_0_crew_0": 99}, "parted")
    session.end_deck_fight("Gull", {"red_0_captain": 0}, "parted")
    assert (card(session, "blue_0_crew_0").deck, card(session, "Dawn").notes) == ("blue_0_ship", ())
    assert card(session, "red_0_captain").status == "down"
    assert "must check morale" not in told(session).rpartition("is entered")[2]


def test_a_storm_a_chase_and_a_voyage_can_be_edited():
    storm = start("storm")
    storm.edit("ship", name="Dawn", hull=90, crew=8, cargo=40)
    storm.damage("ship", 15, "sails")
    gauges = {gauge.key: gauge.value for gauge in storm.view().gauges}
    assert [gauges[key] for key in ("hull", "crew", "cargo", "sails")] == [90, 8, 40, 85]
    storm.damage("ship", 500)
    assert storm.view().ending == "Dawn breaks up and goes down."

    voyage = start("voyage")
    voyage.edit("ship", food=3, gold=12)
    voyage.set_weather(wind="calm")
    assert (voyage.state.stores.meals, "flat calm" in voyage.view().situation) == (6, True)
    with pytest.raises(NavalError, match="not open water"):
        voyage.edit("ship", at="ZZ999")

    chase = start("chase")
    chase.edit("blue_0_ship", range="short", name="Hind")
    assert chase.view().situation == "Short range."
    chase.damage("red_0_ship", 9999)
    assert chase.view().ending.endswith("The Hind sails on, with her pursuer at the bottom.")


def test_a_storm_with_no_choices_in_it_is_still_played_a_segment_at_a_time():
    session = start("game: storm\nship: galleon\nwarning: 0")
    assert (session.state.round, session.prompt) == (1, Prompt.ORDER)
    session.give(option(session, "hold").order)
    assert session.state.round <= 2


def test_a_chases_secret_pick_is_not_shown():
    session = start("chase")
    before = session.players_view().log
    session.advance()
    assert (session.acting, session.players_view().log) == ("blue_0_ship", before)


def test_a_storm_hands_its_ship_to_a_battle_and_takes_her_back_damaged():
    session = start("storm")
    while not session.view().within:
        click(session)
    assert (session.view().game, session.view().party) == ("battle", "red")
    session.edit("red_0_ship", hp=61)
    session.damage("blue_0_monster", 999)
    session = Session.parse(session.document())
    session.accept_ending()
    assert "The fight is over. The hull stands at 61" in told(session)
    session.undo()
    assert (session.view().within, session.prompt) == (("storm",), Prompt.ENDING)


@pytest.mark.parametrize("reopened", [False, True])
def test_a_chase_takes_back_whoever_was_named_or_added_in_its_battle(reopened):
    session = start("game: chase\npursuer: warship\nquarry: caravel\nstart: boarding")
    session.seat("red_0_ship", own_dice=True)
    while not session.view().within:
        session.answer() if session.form else session.give(session.options()[0].order)
    session.edit("blue_0_ship", name="Hind")
    session.add_pc("Hind", "Bo", 12, 20)
    session.add("neutral", {"class": "giant shark", "name": "Fin"})
    session = Session.parse(session.document()) if reopened else session
    session.damage("Hind", 999)
    while session.form:
        session.answer()
    assert "no prize: the Hind is sunk" in session.view().ending
    session.accept_ending()
    assert "The Hind has gone down" in session.view().ending
    assert {"Hind", "Bo", "Fin"} <= {each.name for each in session.cards()}
    assert position(Session.parse(session.document())) == position(session)
    assert session.aftermath().ships[0].fate == "sunk"


@pytest.mark.parametrize("scenario", ["harbor", "convoy", "fleet"])
def test_the_ship_takes_the_place_of_one_in_a_fleet_and_never_of_a_fort(scenario):
    session, usual = start(), start(scenario)
    session.damage("Dawn", 89)
    session.damage("Gull", 300)
    session.sail_on(scenario, seed=1)
    assert (card(session, "Dawn").hp, card(session, "Mira").deck) == (
        211,
        card(session, "Dawn").agent,
    )
    forts = [
        [c.agent for c in each.cards() if c.agent.endswith("fort")] for each in (session, usual)
    ]
    assert (forts[0], session.state.count.vessels) == (forts[1], usual.state.count.vessels)


def test_the_ship_carries_her_damage_from_one_game_into_the_next():
    session = start()
    session.edit("Dawn", hp=211, parts={"sails": 64})
    session.damage("Gull", 300)
    session.sail_on("chase", seed=1)
    dawn = card(session, "blue_0_ship")
    assert (dawn.name, dawn.hp, dawn.parts[2].value, dawn.crew_quality) == ("Dawn", 211, 64, 5)
    session.damage("red_0_ship", 9999)
    for scenario in ("duel", "storm", "voyage"):
        session.sail_on(scenario, seed=1)
        if scenario == "duel":
            assert (card(session, "Mira").post, card(session, "Dawn").hp) == ("pilot", 211)
            session.damage("Black Gull", 300)
            hull = 211
            continue
        assert session.view().gauges[0].value == hull
        hull = finish(session).view().gauges[0].value
        assert session.aftermath().repair_gp >= 20 * (300 - hull)
    assert position(Session.parse(session.document())) == position(session)
