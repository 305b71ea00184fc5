"""One game handing over to another, and taking the ship back."""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

import naval_agents
import naval_env
from naval_app.cli import app
from naval_env import LiveBattle, LiveGame, NavalError, load_scenario, with_handovers
from naval_env.battle.damage import wound
from naval_env.battle.events import Purpose
from naval_env.battle.grid import adjacent, feet_between, new_pose, place
from naval_env.battle.removal import give_up
from naval_env.battle.roster import vessel_of
from naval_env.battle.terms import Facing, PartSlot, Post, Stage, Status, Wind
from naval_env.battle.turns import move_on
from naval_env.chase.state import ACTION_NAMES as CHASE_ACTIONS
from naval_env.chase.state import Ending as ChaseEnding
from naval_env.chase.state import Phase
from naval_env.dice import Edge
from naval_env.game import Side
from naval_env.handovers import hands_over
from naval_env.handovers.carrying import from_battle, from_ship, ship_of
from naval_env.records import NOBODY
from naval_env.ship import thin_out, units_of
from naval_env.storm.terms import Fate, Severity, Station
from naval_env.storm.terms import Stage as StormStage
from naval_env.voyage.hexes import cell_at, offset
from naval_env.voyage.terms import Ending
from tests.harness import answering, d20s, finish_round, scenario
from tests.rules import storms, voyages

RED, BLUE = Side.RED, Side.BLUE
HULL, SAILS, GUN = PartSlot.HULL, PartSlot.SAILS, PartSlot.FIRST_MOUNT
SCRIPTED = naval_agents.load("scripted")
MONSTROUS = """
    game: storm
    ship: caravel
    severity: mild
    warning: 0
    rules: {gale_segments: 0, tempest_segments: 6, monster_gap: 60, monster_rounds: 2}
"""
PIRATES = "game: chase\npursuer: caravel\nquarry: caravel\nstart: boarding\n"
EVENTFUL = voyages.text(rules={"watch_limit": 3, "hostile_up_to": 14, "battle_rounds": 2})


def wear(ship):
    """A galleon has 300 VP, 100 HP of sails, 30 who work her and 10 marines."""
    parts = ship.vessel.parts
    parts[HULL].hp, parts[SAILS].hp, parts[GUN].hp = 200, 60, 0
    ship.crew, ship.fighters, ship.vessel.crew_quality = 24, 7, 2
    return from_ship(ship)


def storm_monster(**keys):
    live = storms.storm("galleon", phase="tempest", handovers="on", **keys)
    storms.order(live, complication=5)
    return live


def voyage_encounter(face=1, first=(), **keys):
    """It is not seen in time: 1 is the monster, and 2 the ship."""
    trip = voyages.Trip(first, **{"ship": "galleon", "handovers": "on"} | keys)
    return trip.watch("rest", ENCOUNTER=face, STEALTH=20).live


def voyage_chase(handovers="on"):
    trip = voyages.Trip(ship="galleon", handovers=handovers)
    return trip.watch("rest", ENCOUNTER=2).do("evade", EVADE=1).live


def voyage_storm(hour=4, **keys):
    trip = voyages.Trip(voyages.storm_at(hour), ship="galleon", handovers="on", **keys)
    return (trip.watch("rest") if hour > 1 else trip.ready()).live


def chase_act(live, *names, answer=None):
    for action in map(CHASE_ACTIONS.index, names):
        call = lambda rolls, action=action: live.act(action, rolls)  # noqa: E731
        answering(call, answer) if answer else answering(call)


def alongside(quarry="galleon", initiative=(1, 20), **keys):
    """The quarry acts first, and has fired her cannons."""
    lines = {"game": "chase", "pursuer": "warship", "quarry": quarry, "start": "short"} | keys
    text = "\n".join(f"{key}: {value}" for key, value in lines.items())
    loaded = with_handovers(scenario(text))
    live = LiveGame(loaded, people=True, table_dice=True, rolls=initiative)
    chase_act(live, "close", "close", "cannons_at_hull", "pass")
    return live


def fight(live):
    """The battle that `live` has stopped for, waiting on its first turn."""
    return answering(lambda rolls: live.next_game(people=True, rolls=rolls))


def hurt(battle, side, amount, part=HULL):
    wound(battle.state, ship_of(battle.state, side), part, amount)


def settled(battle):
    battle.state.turn.stage = Stage.DONE
    move_on(battle.state)
    return battle


def beat(battle, side, status=Status.LOST):
    if status == Status.LOST:
        hurt(battle, side, 9999)
    else:
        give_up(battle.state, ship_of(battle.state, side), status)
    return settled(battle)


def kill(battle, side, heads, working=True):
    state = battle.state
    thin_out(state, units_of(state, ship_of(state, side), working=working), heads)


def back(live, played, **dice):
    return answering(lambda rolls: live.hand_back(played, rolls), voyages.answers(dice))


def play_out(live):
    while not live.over:
        if live.handing_over:
            live.hand_back(play_out(live.next_game()))
        else:
            live.act(SCRIPTED.act(live))
    return live


@pytest.mark.rule("STORM-35", "VOYAGE-35", "AFTER-1", "AFTER-4")
@pytest.mark.parametrize("stopped", [storm_monster, voyage_encounter])
def test_damage_crew_and_quality_go_into_a_battle_and_come_back(stopped):
    live = stopped()
    worn = wear(live.state.ship)
    battle = fight(live)
    assert isinstance(battle, LiveBattle)
    assert from_battle(battle.state, RED) == worn
    assert vessel_of(battle.state, ship_of(battle.state, RED)).hands == 24
    hurt(battle, RED, 30)
    hurt(battle, RED, 25, SAILS)
    kill(battle, RED, 4)
    kill(battle, RED, 2, working=False)
    back(live, beat(battle, BLUE))
    after = from_ship(live.state.ship)
    assert [after.parts[slot] for slot in (HULL, SAILS, GUN)] == [170, 35, 0]
    # The winner gets back half of this battle's fallen, none of the earlier ones, and 1 quality.
    assert (after.crew, after.fighters, after.crew_quality) == (22, 6, 3)
    assert not live.handing_over


@pytest.mark.loophole("STORM-6")
@pytest.mark.parametrize("stopped", [storm_monster, voyage_encounter])
def test_a_battle_gives_no_net_repair(stopped):
    live = stopped()
    worn = wear(live.state.ship)
    battle = fight(live)
    parts = vessel_of(battle.state, ship_of(battle.state, RED)).parts
    parts[HULL].hp, parts[SAILS].hp = 290, 100
    back(live, beat(battle, BLUE))
    assert from_ship(live.state.ship).parts == worn.parts


@pytest.mark.rule("STORM-35")
def test_the_monster_starts_240_feet_off_in_foul_weather_and_leaves_after_five_rounds():
    live = storm_monster()
    battle = fight(live)
    state = battle.state
    assert feet_between(state, ship_of(state, RED), ship_of(state, BLUE)) == 240
    assert (state.sea.wind, state.sea.rain) == (Wind.STRONG, True)
    while not battle.over:
        finish_round(battle)
    back(live, battle)
    assert (state.round, live.over, live.state.round) == (5, False, 2)


@pytest.mark.rule("STORM-35")
def test_the_monster_leaves_at_half_its_hit_points():
    battle = fight(storm_monster())
    hurt(battle, BLUE, 25)
    assert not settled(battle).over
    hurt(battle, BLUE, 1)
    assert (settled(battle).over, ship_of(battle.state, BLUE).status) == (True, Status.ESCAPED)


@pytest.mark.rule("STORM-35")
def test_a_storms_officers_fight_as_they_stand_and_the_fallen_leave_their_stations():
    live = storm_monster(officers="{captain: {name: Anne}, surgeon: none}")
    live.state.officers[Station.HELMSMAN].overboard = True
    battle = fight(live)
    posts = vessel_of(battle.state, ship_of(battle.state, RED)).officers
    assert (posts[Post.SURGEON], posts[Post.PILOT]) == (NOBODY, NOBODY)
    assert battle.agent("Anne").post == Post.CAPTAIN
    wound(battle.state, battle.agent("red_0_bosun"), HULL, 999)
    back(live, beat(battle, BLUE))
    empty = [station for station in Station if not live.state.officers[station].filled]
    assert empty == [Station.BOSUN, Station.SURGEON]


@pytest.mark.rule("STORM-35", "VOYAGE-35")
@pytest.mark.parametrize(
    ("status", "ending"),
    [
        (Status.LOST, Ending.SUNK),
        (Status.SURRENDERED, Ending.TAKEN),
        (Status.CAPTURED, Ending.TAKEN),
    ],
)
def test_a_ship_beaten_in_battle_is_lost(status, ending):
    storm, voyage = storm_monster(), voyage_encounter(2)
    for live in (storm, voyage):
        back(live, beat(fight(live), RED, status))
        assert (live.over, live.state.result.reward) == (True, -1)
    assert (storm.state.passage.fate, voyage.state.ending) == (Fate.BEATEN, ending)


@pytest.mark.rule("VOYAGE-35")
@pytest.mark.parametrize(("face", "foe", "points"), [(1, "giant shark", 126), (2, "Caravel", 150)])
def test_an_encounter_is_600_feet_off_in_this_watchs_wind_for_30_rounds(face, foe, points):
    live = voyage_encounter(face, voyages.HEAVY)
    battle = fight(live)
    state, enemy = battle.state, ship_of(battle.state, BLUE)
    assert battle.scenario.labels[enemy.label] == foe
    assert (enemy.hp or vessel_of(state, enemy).parts[HULL].hp) == points
    assert feet_between(state, ship_of(state, RED), enemy) == 600
    assert (state.sea.wind, state.sea.wind_from) == (Wind.STRONG, Facing.SOUTH)
    assert state.rules.round_limit == 30
    back(live, beat(battle, BLUE))
    assert live.state.round == 2


@pytest.mark.rule("VOYAGE-39")
@pytest.mark.parametrize(("damage", "left"), [(0, (200, 40)), (25, (200, 15)), (50, (190, 0))])
def test_temporary_hit_points_are_lost_first_in_a_battle(damage, left):
    live = voyage_encounter()
    state = live.state
    wear(state.ship)
    state.condition.temporary_hp = state.request.temporary_hp = 40
    state.condition.temporary_until = 99
    battle = fight(live)
    hurt(battle, RED, damage)
    back(live, beat(battle, BLUE))
    assert (state.ship.vessel.parts[HULL].hp, state.condition.temporary_hp) == left


@pytest.mark.rule("VOYAGE-15")
@pytest.mark.parametrize("stressed", [False, True])
def test_stressed_gives_disadvantage_on_the_ships_rolls_and_nobody_elses(stressed):
    live = voyage_encounter(2)
    live.state.request.stressed = stressed
    battle = play_out(live.next_game())
    ship = ship_of(battle.state, RED).id
    shots = [shot.edge for shot in d20s(battle.events, Purpose.SHOT) if shot.actor == ship]
    assert (max(shots) == Edge.ADVANTAGE) != stressed
    hindered = [roll.actor for roll in d20s(battle.events, Purpose.INITIATIVE) if roll.edge]
    assert hindered == [ship] * stressed


def test_a_chase_goes_on_as_a_battle_with_damage_crew_reloads_and_initiative():
    live = alongside("{class: galleon, hp: 200, parts: {sails: 60}, hands: 24, crew_quality: 2}")
    before, battle = live.state.battle, fight(live)
    state = battle.state
    pursuer, quarry = ship_of(state, RED), ship_of(state, BLUE)
    assert (adjacent(pursuer, quarry), pursuer.facing) == (True, quarry.facing)
    assert from_battle(state, BLUE)[1:3] == (2, 24)
    assert from_battle(state, RED).parts[HULL] < 500
    for side in (RED, BLUE):
        assert from_battle(state, side) == from_battle(before, side)
        assert ship_of(state, side).initiative == ship_of(before, side).initiative
    reloads = [part.reloading for part in state.vessels[BLUE].parts]
    assert any(reloads)
    assert reloads == [part.reloading for part in before.vessels[BLUE].parts]
    order = list(state.turn_order[: state.count.enlisted])
    assert order.index(quarry.id) < order.index(pursuer.id)
    assert battle.agent("red_0_captain").id in order
    hurt(battle, BLUE, 50)
    kill(battle, BLUE, 4)
    back(live, beat(battle, RED))
    after = from_battle(live.state.battle, BLUE)
    assert (after.parts[HULL], after.parts[SAILS], *after[1:3]) == (150, 60, 3, 22)


@pytest.mark.parametrize(
    ("side", "status", "ending", "reward"),
    [
        (BLUE, Status.SURRENDERED, ChaseEnding.SURRENDERED, 1),
        (BLUE, Status.CAPTURED, ChaseEnding.SURRENDERED, 1),
        (BLUE, Status.LOST, ChaseEnding.SUNK, 0.3),
        (RED, Status.SURRENDERED, ChaseEnding.PURSUER_SURRENDERED, -1),
        (RED, Status.LOST, ChaseEnding.PURSUER_SUNK, -1),
    ],
)
def test_a_chases_battle_is_scored_as_the_chase_is(side, status, ending, reward):
    live = alongside()
    back(live, beat(fight(live), side, status))
    assert (live.state.ending, live.state.result.reward) == (ending, pytest.approx(reward))


@pytest.mark.parametrize(
    ("squares", "ending", "rounds"), [(20, ChaseEnding.OUTLASTED, 2), (21, ChaseEnding.ESCAPED, 1)]
)
def test_fleeing_past_600_feet_or_the_round_limit_is_an_escape(squares, ending, rounds):
    live = alongside(battle_rules="{round_limit: 2}")
    battle = fight(live)
    pursuer, quarry = ship_of(battle.state, RED), ship_of(battle.state, BLUE)
    place(quarry, new_pose(pursuer.x + squares, quarry.y, quarry.facing, quarry.length))
    while not battle.over:
        finish_round(battle)
    back(live, battle)
    assert (battle.state.round, live.state.ending) == (rounds, ending)
    assert (live.state.result.winner, live.state.result.reward) == (BLUE, -0.5)


@pytest.mark.rule("VOYAGE-35")
def test_a_voyages_ship_is_the_quarry_of_a_chase_and_comes_back_as_it_left_her():
    live = voyage_chase()
    worn = wear(live.state.ship)
    chase = live.next_game(people=True)
    assert (chase.home_side, from_battle(chase.state.battle, BLUE)) == (BLUE, worn)
    state = chase.state.battle
    state.vessels[BLUE].parts[SAILS].hp, state.vessels[BLUE].crew_quality = 45, 1
    thin_out(state, units_of(state, ship_of(state, BLUE), working=True), 3)
    while not chase.over:
        picking = chase.state.phase <= Phase.QUARRY_PICKS
        chase_act(chase, "open" if picking else "pass")
    back(live, chase)
    after = from_ship(live.state.ship)
    assert (after.parts[HULL], after.parts[SAILS], *after[1:]) == (200, 45, 1, 21, 7)
    assert (live.handing_over, live.state.round) == (False, 2)


def grappled(live):
    def answer(need):
        return 19 if need.owner.startswith("red") and need.sides == 20 else need.count

    chase = answering(
        lambda rolls: live.next_game(people=True, table_dice=True, rolls=rolls), answer
    )
    chase_act(chase, "close", "close", "pass", "pass", "close", "close", "board", answer=answer)
    return chase


@pytest.mark.rule("VOYAGE-35")
def test_a_voyages_ship_that_is_grappled_fights_where_she_lies():
    live = voyage_chase()
    worn = wear(live.state.ship)
    live.state.request.stressed = True
    chase = grappled(live)
    chase_act(chase, "pass")
    battle = fight(chase)
    assert (battle.home_side, from_battle(battle.state, BLUE)) == (BLUE, worn)
    assert battle.state.vessels[BLUE].grappled
    assert ship_of(battle.state, BLUE).stressed
    hurt(battle, BLUE, 30)
    back(chase, beat(battle, RED))
    back(live, chase)
    after = from_ship(live.state.ship)
    assert (after.parts[HULL], after.crew, after.crew_quality) == (170, 24, 3)
    assert (live.handing_over, live.over) == (False, False)


def test_with_battles_off_a_grapple_costs_the_stand_ins_damage():
    live = voyage_chase({"chase": "on"})
    back(live, grappled(live), DAMAGE=10)
    assert (live.state.ship.vessel.parts[HULL].hp, live.state.round) == (280, 2)


def test_a_ship_taken_in_a_chases_battle_ends_the_voyage():
    live = voyage_chase()
    chase = grappled(live)
    chase_act(chase, "pass")
    back(chase, beat(fight(chase), BLUE, Status.CAPTURED))
    back(live, chase)
    assert live.state.ending == Ending.TAKEN


def tabled(live):
    return answering(lambda rolls: live.next_game(people=True, table_dice=True, rolls=rolls))


def ride_out(storm):
    while not storm.over:
        storms.segment(storm, 120)
    return storm


@pytest.mark.rule("VOYAGE-35")
def test_a_voyages_storm_takes_the_ship_and_gives_back_damage_stores_and_distance():
    live = voyage_storm(1, stores={"days": 8, "repairs": 4})
    worn = wear(live.state.ship)
    storm = tabled(live)
    ship, passage = storm.state.ship, storm.state.passage
    assert from_ship(ship) == worn
    ride_out(storm)
    ship.vessel.parts[HULL].hp, ship.crew, ship.vessel.crew_quality = 150, 20, -1
    passage.distance, passage.miles_off_course = 375, 100
    passage.provisions, passage.cargo = 75, 50
    back(live, storm, PUSH=1)
    state = live.state
    assert (state.ship.vessel.parts[HULL].hp, *from_ship(state.ship)[1:]) == (150, -1, 20, 7)
    assert offset(cell_at(*voyages.START), state.cell) == (0, -10)
    assert (state.stores.meals, state.stores.repairs) == (11, 2)  # Less the watch's own meal.


@pytest.mark.parametrize(
    ("hour", "hurricane", "severity"),
    [(7, False, Severity.MILD), (6, False, Severity.STANDARD), (7, True, Severity.FEROCIOUS)],
)
def test_a_voyages_storm_is_as_bad_as_it_is_long(hour, hurricane, severity):
    live = voyage_storm(hour)
    live.state.request.hurricane = hurricane
    assert live.next_game().state.severity == severity


@pytest.mark.rule("VOYAGE-34")
@pytest.mark.parametrize(("hour", "lookout", "hours"), [(9, 7, 4), (9, 6, 0), (2, 1, 1)])
def test_a_storm_that_was_seen_coming_gives_time_to_prepare(hour, lookout, hours):
    trip = voyages.Trip(voyages.storm_at(hour), handovers="on").watch("rest", LOOKOUT=lookout)
    assert trip.live.next_game(people=True).state.readiness.hours_left == hours


@pytest.mark.rule("STORM-39")
def test_a_storms_wounded_heal_as_the_voyage_goes_on():
    trip = voyages.Trip(voyages.storm_at(1), ship="galleon", handovers="on").ready()
    storm = ride_out(tabled(trip.live))
    wounded = storm.state.passage.wounded
    storm.state.ship.vessel.crew_quality, wounded.quality, wounded.hours = 1, 3, 24
    back(trip.live, storm)
    assert [trip.watch("rest").state.ship.vessel.crew_quality for _ in range(3)] == [1, 4, 4]


@pytest.mark.rule("STORM-35")
@pytest.mark.parametrize(("loser", "hull", "over"), [(BLUE, 170, False), (RED, 0, True)])
def test_a_monster_within_a_storm_within_a_voyage(loser, hull, over):
    live = voyage_storm(1)
    worn = wear(live.state.ship)
    storm = tabled(live)
    storms.segment(storm, 90)
    storms.order(storm, 120, complication=5)
    storms.pass_until(storm, StormStage.HANDOVER, complication=5)
    battle = fight(storm)
    assert from_battle(battle.state, RED) == worn
    hurt(battle, RED, 30)
    back(storm, beat(battle, loser))
    back(live, ride_out(storm))
    assert (live.state.ship.vessel.parts[HULL].hp, live.over) == (hull, over)


def test_a_live_game_will_not_skip_a_fight_or_take_back_the_wrong_one():
    live = storm_monster()
    before = live.batch.states.tobytes()
    with pytest.raises(NavalError, match="another game comes first"):
        live.act(0)
    with pytest.raises(NavalError, match="not over yet"):
        live.hand_back(fight(live))
    with pytest.raises(NavalError, match="not the game"):
        live.hand_back(LiveBattle("duel"))
    assert live.batch.states.tobytes() == before
    for call in (LiveGame("storm").next_game, LiveGame("duel").resume):
        with pytest.raises(NavalError, match="has not stopped"):
            call()


class Counting:
    """It is no Policy, and has only what a handover needs."""

    def __init__(self):
        self.games = set()

    def act_batch(self, batch, where=None):
        self.games.add(batch.game.name)
        return SCRIPTED.act_batch(batch, where)


def test_one_seed_is_one_expedition_in_every_interface():
    loaded, seeds, player = scenario(EVENTFUL), [0, 1, 2, 3], Counting()
    batch = naval_env.batch(loaded, len(seeds), restart=False, handovers=player)
    step, rewards = batch.reset(seeds), np.zeros(len(seeds))
    while not step.done.all():
        assert not batch.states["decision"]["handover"].any()
        rewards += batch.step(SCRIPTED.act_batch(batch)).reward[:, RED]
    assert player.games >= {"chase", "battle"}
    env = naval_env.env(loaded, handovers=SCRIPTED)
    for seed, state in zip(seeds, batch.states, strict=True):
        live = play_out(LiveGame(with_handovers(loaded), seed))
        env.reset(seed)
        while not env.terminations[env.agent_selection]:
            env.step(SCRIPTED.act(env))
        assert from_ship(live.state.ship) == from_ship(state.ship)
        assert from_ship(env.batch.states[0].ship) == from_ship(state.ship)
        assert env.rewards["red_0_captain"] == live.state.result.reward == rewards[seed]


@pytest.mark.parametrize("text", [MONSTROUS, PIRATES + "battle_rules: {round_limit: 1}"])
def test_a_restarting_batch_pays_each_game_once_and_under_its_own_seed(text):
    """These storms hand over before anyone has had a choice."""
    loaded, player, paid = scenario(text), Counting(), {}
    batch = naval_env.batch(loaded, 3, handovers=player)
    batch.reset()
    while len(paid) < 8:
        step = batch.step(SCRIPTED.act_batch(batch))
        assert not batch.states["decision"]["handover"].any()
        assert not step.reward[~step.done].any()
        assert not paid.keys() & set(step.seed[step.done].tolist())
        paid |= dict(zip(step.seed[step.done].tolist(), step.reward[step.done, RED], strict=True))
    assert player.games == {"battle"}
    for seed, reward in paid.items():
        assert play_out(LiveGame(with_handovers(loaded), seed)).state.result.reward == reward


@pytest.mark.parametrize("adapter", [naval_env.batch, naval_env.env])
def test_handovers_need_someone_to_play_them(adapter):
    with pytest.raises(NavalError, match="someone must play"):
        adapter(scenario(PIRATES + "handovers: on"))
    with pytest.raises(NavalError, match="handovers is a policy"):
        adapter("chase", handovers=True)


def test_the_setting_chooses_between_the_games_and_the_stand_ins():
    def is_on(source, **setting):
        return hands_over(naval_env.batch(source, 1, **setting).scenario)

    assert is_on("voyage", handovers=SCRIPTED)
    assert not is_on("voyage")
    assert not is_on("duel", handovers=SCRIPTED)
    assert not is_on(scenario(PIRATES + "handovers: on"), handovers=False)
    assert not hands_over(load_scenario("voyage"))
    chosen = with_handovers(scenario(voyages.text(handovers={"storm": "on"})))
    assert chosen.template[0].setup.switches.tolist() == (False, False, True)


def naval(*words):
    result = CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == 0
    return json.loads(result.stdout) if "--json" in words else result.stdout


@pytest.fixture
def pirates(tmp_path):
    path = tmp_path / "pirates.yaml"
    path.write_text(PIRATES + "battle_rules: {round_limit: 1}\nrules: {round_limit: 9}")
    return path


def test_eval_follows_the_flag_and_otherwise_the_file(pirates):
    """The first round ends in a battle if it does not end the chase."""

    def run(*flags):
        words = ("eval", "scripted", "random", "--scenario", pirates)
        return naval(*words, "--games", 8, "--json", *flags)

    off, on = run(), run("--handovers")
    assert off != on
    pirates.write_text(pirates.read_text() + "\nhandovers: on")
    assert (run(), run("--no-handovers")) == (on, off)


def test_a_forecast_plays_the_real_games_unless_told_not_to(pirates):
    def run(*flags):
        found = naval("forecast", pirates, "--games", 8, "--json", *flags)
        del found["handovers"]
        return found

    assert run() == run("--handovers") != run("--no-handovers")


def test_play_tells_one_expedition_through_all_four_games():
    words = ("play", "voyage", "--red", "scripted", "--seed", 147)
    text, summary = naval(*words), naval(*words, "--json")
    games = [met["game"] for met in summary["games"]]
    assert set(games) == {"voyage", "storm", "chase", "battle"}
    assert text.count(", during the ") == text.count(" Back to the ") == len(games) - 1
    assert text.count("Red: reputation") == games.count("battle")
    assert summary["illegal_actions"] == 0
    assert len(naval(*words, "--json", "--no-handovers")["games"]) == 1


@pytest.mark.parametrize(
    ("name", "unit"),
    [("duel", "round"), ("chase", "round"), ("storm", "segment"), ("voyage", "watch")],
)
def test_play_stops_any_game_early(name, unit):
    words = ("play", name, "--red", "scripted", "--seed", 5, "--rounds", 1)
    assert f"Stopped after {unit} 1" in naval(*words)
    summary = naval(*words, "--json")
    assert (summary["winner"], summary["rounds"]) == (None, 1)


def test_red_commands_the_voyages_ship_even_as_the_blue_quarry():
    words = ("play", "voyage", "--red", "scripted", "--blue", "random", "--seed", 8)
    assert "Red: random. Blue: scripted. Our ship is blue." in naval(*words)
