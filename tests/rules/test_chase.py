import random
from collections import Counter
from functools import cache

import numpy as np
import pytest

from naval_agents.baselines.chase import choose
from naval_env import parse_scenario
from naval_env.adapters.live import LiveGame, RollNeeded
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.grid import adjacent
from naval_env.battle.terms import PartSlot
from naval_env.chase.carrying import prize
from naval_env.chase.events import ChasePurpose
from naval_env.chase.forecast import measures
from naval_env.chase.sailing import set_band
from naval_env.chase.state import ACTION_NAMES, Action, Band, Ending, Phase, ship_on, vessel_on
from naval_env.drawing.chase import draw_text, narrate
from naval_env.errors import NavalError
from naval_env.game import Side
from naval_env.records import NOBODY
from tests.chase_invariants import check_invariants
from tests.harness import _totals, answering, d20s, scenario

RED, BLUE = Side.RED, Side.BLUE


def text(pursuer="warship", quarry="galleon", **keys):
    keys = {"game": "chase", "pursuer": pursuer, "quarry": quarry} | keys
    return "\n".join(f"{key}: {value}" for key, value in keys.items())


def chase(pursuer="warship", quarry="galleon", initiative=(20, 1), **keys):
    """It stops for both ships and asks for every roll. The pursuer acts first."""
    loaded = scenario(text(pursuer, quarry, **keys))
    return LiveGame(loaded, people=True, table_dice=True, rolls=initiative)


def legal(live):
    decision = live.state.decision
    return [ACTION_NAMES[action] for action in decision.actions[: decision.count]]


def do(live, name, *rolls):
    return live.act(ACTION_NAMES.index(name), rolls)


def do_with(live, name, answer):
    return answering(lambda rolls: live.act(ACTION_NAMES.index(name), rolls), answer)


def lowest(need):
    return need.count


def sail(live, pursuer, quarry, *rolls):
    do(live, pursuer)
    return do(live, quarry, *rolls)


def idle(live):
    return do(live, "pass") + do(live, "pass")


def speed_dice(live, pursuer="close", quarry="open"):
    """The dice that the engine asks each ship for."""
    twin, asked = live.copy(), {}

    def answer(need):
        if need.purpose is ChasePurpose.SPEED:
            assert need.sides == 10
            asked[need.owner] = need.count
        return need.count

    do(twin, pursuer)
    do_with(twin, quarry, answer)
    return asked.get("red_0_ship", 0), asked.get("blue_0_ship", 0)


def moves(live, band=Band.MEDIUM):
    """The odds of each change of band, from what the engine does with every pair of totals."""
    pursuer, quarry = speed_dice(live)
    state, odds = live.copy().state, Counter()
    dice, state.battle.logging = state.battle.dice, False
    runners = [(runner, runner.fired) for runner in state.runners]
    for first, first_odds in _totals(pursuer, 10):
        for second, second_odds in _totals(quarry, 10):
            for runner, fired in runners:
                runner.fired = fired
            state.band, dice.tape_length, dice.tape_used = band, 2, 0
            dice.tape[0], dice.tape[1] = first, second
            set_band(state, Action.CLOSE, Action.OPEN)
            assert not dice.wanted.fault
            odds[state.band - band] += float(first_odds * second_odds)
    return [odds[-1], odds[0], odds[1]]


@pytest.mark.rule("CHASE-1", "CHASE-2")
@pytest.mark.parametrize(
    ("feet", "band"),
    [(29, 0), (30, 1), (120, 1), (121, 2), (300, 2), (301, 3), (600, 3)],
)
def test_a_distance_falls_in_a_band(feet, band):
    assert chase(start=f"{feet} ft").state.band == band


@pytest.mark.rule("CHASE-3", "CHASE-4")
@pytest.mark.parametrize(
    ("pick", "band"), [("close", Band.SHORT), ("hold", Band.MEDIUM), ("open", Band.LONG)]
)
def test_ships_that_agree_roll_nothing(pick, band):
    live = chase()
    assert legal(live) == ["close", "hold", "open"]
    sail(live, pick, pick)
    assert live.state.band == band


@pytest.mark.rule("CHASE-5", "CHASE-6")
@pytest.mark.parametrize(
    ("picks", "rolls", "band"),
    [
        (("close", "open"), (40, 3), Band.SHORT),
        (("close", "open"), (20, 21), Band.LONG),
        (("close", "open"), (20, 20), Band.MEDIUM),
        (("hold", "open"), (21, 20), Band.MEDIUM),
        (("hold", "close"), (20, 21), Band.SHORT),
        (("open", "hold"), (21, 20), Band.LONG),
    ],
)
def test_the_higher_roll_has_its_way_by_one_band(picks, rolls, band):
    live = chase()
    sail(live, *picks, *rolls)
    assert live.state.band == band


@pytest.mark.rule("CHASE-5")
@pytest.mark.worked("CV-1")
def test_a_star_moth_rolls_five_dice():
    live = chase("{class: caravel, speed: 50}", "{class: skiff, speed: 40 ft}")
    assert moves(live) == pytest.approx([0.716229, 0.037594, 0.246177], abs=1e-6)


@pytest.mark.rule("CHASE-7")
@pytest.mark.worked("CV-2")
def test_a_warship_outsails_a_galleon():
    live = chase()
    assert moves(live) == pytest.approx([0.740802, 0.040330, 0.218868], abs=1e-6)
    seen = live.batch.last.observation[0][live.batch.observation_slices["wins_roll"]]
    assert seen == pytest.approx([0.740802], abs=1e-6)


@pytest.mark.rule("CHASE-8")
@pytest.mark.worked("CV-3")
def test_firing_costs_a_die_for_one_round():
    live = chase()
    sail(live, "hold", "hold")
    do_with(live, "ballistas_at_hull", lowest)
    do(live, "pass")
    assert moves(live) == pytest.approx([0.472374, 0.055252, 0.472374], abs=1e-6)
    sail(live, "hold", "hold")
    idle(live)
    assert speed_dice(live) == (4, 3)


@pytest.mark.rule("CHASE-8")
@pytest.mark.parametrize(("penalty", "dice"), [(0, 4), (2, 2), (9, 1)])
def test_firing_leaves_at_least_one_die(penalty, dice):
    live = chase(rules=f"{{firing_penalty: {penalty}}}")
    sail(live, "hold", "hold")
    do_with(live, "cannons_at_hull", lowest)
    do(live, "pass")
    assert speed_dice(live) == (dice, 3)


@pytest.mark.rule("CHASE-6", "CHASE-9")
@pytest.mark.worked("CV-4", "CV-5")
@pytest.mark.parametrize(
    ("pursuer", "quarry", "odds"),
    [("warship", "galleon", 0.919718), ("caravel", "skiff", 0.105656)],
)
def test_the_odds_of_running_a_ship_down(pursuer, quarry, odds):
    live, steps = chase(pursuer, quarry), np.eye(len(Band))
    for band in (Band.SHORT, Band.MEDIUM, Band.LONG):
        steps[band, band - 1 : band + 2] = moves(live, band)
    after = np.linalg.matrix_power(steps, live.state.rules.round_limit)
    assert after[live.state.band, Band.BOARDING] == pytest.approx(odds, abs=1e-6)
    seen = live.batch.last.observation[0][live.batch.observation_slices["catch"]]
    assert seen == pytest.approx([odds], abs=1e-4)


@pytest.mark.rule("CHASE-7")
@pytest.mark.parametrize(
    ("ship", "dice"),
    [
        ("{class: galleon, quality: legendary}", 5),
        ("{class: warship, parts: {sails: 0}}", 3),
        ("{class: galleon, parts: {sails: 0}}", 1),
        ("{class: caravel, hands: 5}", 2),
        ("{class: caravel, speed: 59, quality: poor}", 5),
        ("{class: warship, speed: 5}", 1),
        ("{class: caravel, speed: 50, parts: {sails: 0}}", 1),
    ],
)
def test_speed_dice_follow_the_battles_speed_factor(ship, dice):
    live = chase(quarry=ship, battle_rules="{moderate_wind: {abeam: 2}}")
    assert speed_dice(live) == (4, dice)


@pytest.mark.rule("CHASE-7")
@pytest.mark.parametrize("how", ["anchored: yes", "hands: 0", "speed: 0"])
def test_a_stopped_ship_holds_and_scores_nothing(how):
    live = chase(quarry=f"{{class: galleon, {how}}}")
    do(live, "close")
    assert legal(live) == ["hold"]
    do(live, "hold", 4)
    assert live.state.band == Band.SHORT


@pytest.mark.rule("CHASE-9")
@pytest.mark.loophole("CHASE-3")
def test_an_escape_comes_before_any_parting_shot():
    live = chase(start="long")
    sail(live, "close", "open", 4, 30)
    result = live.state.result
    assert (live.over, result.winner, result.reward, result.timed_out) == (True, BLUE, -0.5, False)
    assert legal(live) == ["pass"]


@pytest.mark.loophole("CHASE-1")
def test_holding_for_thirty_rounds_is_an_escape():
    live = chase()
    for _ in range(30):
        sail(live, "hold", "hold")
        idle(live)
    result = live.state.result
    assert (live.state.round, result.over, result.timed_out, result.reward) == (
        30,
        True,
        True,
        -0.5,
    )


@pytest.mark.rule("CHASE-9", "CHASE-10")
@pytest.mark.loophole("CHASE-2")
def test_only_a_ship_that_closed_may_ram_and_only_on_entering():
    live = chase(start="short")
    sail(live, "close", "open", 40, 3)
    assert {"ram", "board"} <= set(legal(live))
    do(live, "pass")
    assert not {"ram", "board"} & set(legal(live))
    do(live, "pass")
    assert legal(live) == ["hold", "open"]
    sail(live, "hold", "hold")
    assert "board" in legal(live)
    assert "ram" not in legal(live)


@pytest.mark.rule("CHASE-10", "CHASE-11")
def test_a_quarry_that_turns_rams_by_the_battles_rules():
    live = chase("caravel", start="short")
    sail(live, "hold", "close", 4, 30)
    assert "ram" not in legal(live)
    do(live, "pass")
    do(live, "ram", 19, 4)
    # RAM-3, RAM-4: 90 ft is 9 x 4, and half of that comes back.
    hulls = [vessel_on(live.state, side).parts[PartSlot.HULL].hp for side in (RED, BLUE)]
    assert hulls == [150 - 36, 300 - 18]
    assert not live.over


@pytest.mark.rule("CHASE-9", "CHASE-11")
def test_a_pursuer_that_rams_throws_its_grapnels_too():
    live = chase(start="short")
    sail(live, "close", "close")
    do(live, "ram", 19, 2, 20, 1)
    assert (live.state.ending, live.state.result.reward) == (Ending.GRAPPLED, 1)


@pytest.mark.rule("CHASE-11")
@pytest.mark.parametrize(
    ("quarry_hull", "pursuer_hull", "ending", "reward", "winner"),
    [(5, 150, Ending.SUNK, 0.3, RED), (5, 5, Ending.BOTH_SUNK, 0, NOBODY)],
)
def test_sinking_pays_less_than_a_catch(quarry_hull, pursuer_hull, ending, reward, winner):
    ships = (f"{{class: caravel, hp: {hull}}}" for hull in (pursuer_hull, quarry_hull))
    live = chase(*ships, start="short")
    sail(live, "close", "close")
    do(live, "ram", 19, 4)
    assert (live.state.ending, live.state.result.winner) == (ending, winner)
    assert live.state.result.reward == pytest.approx(reward)


@pytest.mark.rule("CHASE-11")
def test_a_quarry_with_the_initiative_can_sink_its_pursuer_first():
    live = chase("{class: caravel, hp: 20}", initiative=(1, 20))
    sail(live, "hold", "hold")
    assert live.acting == "blue_0_ship"
    do(live, "cannons_at_hull", 19, 20)
    assert (live.state.ending, live.state.result.reward) == (Ending.PURSUER_SUNK, -1)
    assert {name: list(values) for name, values in measures(live.batch.states).items()} == {
        "quarry_caught": [False],
        "quarry_sunk": [False],
        "quarry_escapes": [False],
        "pursuer_lost": [True],
    }


@pytest.mark.rule("CHASE-11")
@pytest.mark.parametrize(("pick", "rolls", "dc"), [("hold", (), 10), ("open", (40, 3), 15)])
def test_a_running_quarry_is_harder_to_come_alongside(pick, rolls, dc):
    live = chase(start="boarding")
    sail(live, "hold", pick, *rolls)
    assert d20s(do(live, "board", 1), Purpose.APPROACH)[0].against == dc


@pytest.mark.rule("CHASE-11", "TAX-2")
def test_a_grappled_quarry_is_a_prize_that_the_crew_shares():
    party = "[fighter_5, fighter_5, fighter_5, fighter_5]"
    pursuer, quarry = f"{{class: warship, party: {party}}}", "{class: galleon, hp: 150}"
    live = chase(pursuer, quarry, start="boarding", wage="5 sp")
    sail(live, "hold", "hold")
    events = do(live, "board", 19, 20, 1)
    assert (live.state.result.winner, live.state.result.reward) == (RED, 1)
    # AFTER-3: half of 10,000 gp, for half a hull. 36 hands at 5 sp take 18 in 100.
    assert prize(live.scenario, live.state) == (2500, 450)
    assert "the crew takes 450 gp" in narrate(live.scenario, live.state, events)[-1]


@pytest.mark.rule("CHASE-11")
@pytest.mark.parametrize(
    ("band", "feet", "aimed"),
    [
        ("boarding", 30, {"cannons", "ballistas"}),
        ("short", 90, {"cannons", "ballistas"}),
        ("medium", 180, {"cannons"}),
        ("long", 450, set()),
    ],
)
def test_each_band_is_a_distance_for_the_guns(band, feet, aimed):
    live = chase(start=band)
    sail(live, "hold", "hold")
    assert {name.split("_")[0] for name in legal(live) if name.endswith("sails")} == aimed
    assert not [name for name in legal(live) if name.endswith(("at_oars", "at_ram"))]
    events = do_with(live, "ballistas_at_hull", lowest)
    assert [30 * event.against for event in events if event.kind == EventKind.SHOT] == [feet]


@pytest.mark.rule("CHASE-11")
def test_a_band_can_be_moved_out_of_a_weapons_reach():
    live = chase(start="long", rules="{long_range: 600 ft}")
    sail(live, "hold", "hold")
    assert legal(live) == ["pass", "cannons_at_hull"]


@pytest.mark.rule("CHASE-11")
@pytest.mark.parametrize("side", [RED, BLUE])
def test_one_broadside_fires_while_the_other_reloads(side):
    live, fired = chase("galleon", weapons="{cannon: {fires_every: 3}}"), []
    for _ in range(4):
        sail(live, "hold", "hold")
        for acting in (RED, BLUE):
            firing = acting == side and "cannons_at_hull" in legal(live)
            events = do_with(live, "cannons_at_hull" if firing else "pass", lowest)
            if acting == side:
                fired.append([(e.detail, e.amount) for e in events if e.kind == EventKind.SHOT])
    assert fired == [[(1, 4)], [(0, 4)], [], [(1, 4)]]


@pytest.mark.rule("CHASE-12")
def test_a_party_adds_no_shots():
    live = chase("{class: warship, party: [fighter_5, fighter_5, fighter_5]}")
    sail(live, "hold", "hold")
    assert len(d20s(do_with(live, "ballistas_at_hull", lowest), Purpose.SHOT)) == 2
    assert live.acting == "blue_0_ship"


@pytest.mark.rule("CHASE-11")
def test_a_routed_ship_must_open_and_cannot_fire():
    live = chase("caravel", "{class: galleon, parts: {sails: 1}}", start="short", preset="fleet")
    sail(live, "hold", "hold")
    do(live, "cannons_at_sails", 19, 3, 1)
    assert ship_on(live.state, BLUE).routed
    assert legal(live) == ["pass"]
    do(live, "pass")
    do(live, "hold")
    assert legal(live) == ["open"]


@pytest.mark.rule("CHASE-11")
def test_a_battered_quarry_strikes_by_the_battles_morale():
    live = chase("caravel", "{class: caravel, hp: 80}", start="short")
    sail(live, "hold", "hold")
    do(live, "ballistas_at_hull", 19, 10, 1)
    assert (live.state.ending, live.state.result.reward) == (Ending.SURRENDERED, 1)


def test_an_officers_roll_is_asked_for_by_name():
    live = chase("caravel", start="short")
    sail(live, "hold", "hold")
    with pytest.raises(RollNeeded, match="blue_0_captain must roll 1d20"):
        do(live, "ballistas_at_hull", 20, 20, 3, 1)


def after_picking(pick):
    live = LiveGame("chase", 3)
    return live, do(live, pick)


@pytest.mark.rule("CHASE-4")
@pytest.mark.loophole("CHASE-4")
def test_the_quarry_cannot_know_the_pursuers_pick():
    seen, sealed = set(), set()
    for pick in ("close", "hold", "open"):
        live, events = after_picking(pick)
        last, futures = live.batch.last, []
        assert (events, live.acting) == ([], "blue_0_ship")
        for seed in range(12):
            twin = live.batch.states.copy()
            live.game.resample(twin[0], BLUE, seed)
            sealed.add(twin[0].sealed)
            live.game.act(twin[0], Action.OPEN)
            runners, stream = twin[0].runners, twin[0].battle.dice.stream
            futures.append((runners[RED].pick, twin[0].band, stream.item()))
        shown = (last.observation, last.action_mask, last.standing)
        picture = draw_text(live.scenario, live.state)
        seen.add((*(array.tobytes() for array in shown), picture, *futures))
    assert len(seen) == 1
    assert sealed == {Action.CLOSE, Action.HOLD, Action.OPEN}


def test_the_pursuer_remembers_its_own_pick():
    live, _ = after_picking("hold")
    for seed in range(8):
        live.game.resample(live.state, RED, seed)
        assert live.state.sealed == Action.HOLD


def handed_over():
    live = chase(start="short", handovers="on")
    sail(live, "close", "close")
    idle(live)
    return live


@pytest.mark.parametrize(
    ("outcome", "reward"), [(Ending.SURRENDERED, 1), (Ending.OUTLASTED, -0.5), (Ending.SUNK, 0.3)]
)
def test_a_round_that_ends_at_boarding_range_is_handed_over(outcome, reward):
    live = handed_over()
    state = live.state
    assert state.decision.handover
    assert not live.game.is_forced(state)
    assert (legal(live), state.request.first) == (["pass"], RED)
    pursuer, quarry = ship_on(state, RED), ship_on(state, BLUE)
    assert adjacent(pursuer, quarry)
    assert pursuer.facing == quarry.facing
    state.request.outcome = outcome
    live.resume()
    assert (live.over, state.decision.handover) == (True, False)
    assert state.result.reward == pytest.approx(reward)


def test_a_handover_with_no_outcome_goes_back_to_the_chase_as_the_ships_stand():
    live = handed_over()
    vessel_on(live.state, RED).oar_factor = 6
    live.resume()
    assert (live.state.round, live.state.phase) == (2, Phase.PURSUER_PICKS)
    assert speed_dice(live, "hold") == (6, 3)


def test_a_ship_can_start_damaged_and_short_of_hands():
    worn = "{class: galleon, hp: 120, parts: {sails: 0, port cannon 1: 7}, hands: 19}"
    vessel = vessel_on(chase(quarry=worn).state, BLUE)
    assert ([part.hp for part in vessel.parts[:6]], vessel.hands) == ([120, 50, 0, 0, 0, 7], 19)


def test_damage_that_a_ship_came_with_frightens_nobody():
    live = chase(quarry="{class: galleon, hp: 100, parts: {sails: 0}}")
    sail(live, "hold", "hold")
    do(live, "pass")
    assert not d20s(do_with(live, "ballistas_at_hull", lowest), Purpose.MORALE)


def test_a_seat_belongs_to_whichever_ship_is_drawn():
    drawn = set()
    for seed in range(8):
        live = LiveGame("chase", seed, table_dice=["blue_0_ship"], rolls=[10])
        assert [ship_on(live.state, side).own_dice for side in (RED, BLUE)] == [False, True]
        assert tuple(live.batch.agent_names().values()) == ("red_0_ship", "blue_0_ship")
        drawn.add(tuple(runner.listed for runner in live.state.runners))
    assert len(drawn) > 3


def test_the_baseline_closes_fires_and_boards_and_its_quarry_only_runs():
    live, played = chase(), []
    while not live.over:
        played.append(ACTION_NAMES[choose(live.state)])
        do_with(live, played[-1], lambda need: 19 if "red" in need.owner else need.count)
    assert played == ["close", "open", "cannons_at_hull", "pass", "close", "open", "board"]


@cache
def varied(preset):
    ships = "[warship, skiff, {class: caravel, crew: {archers: 5}, party: fighter_5}, galleon]"
    return scenario(text(ships, ships, preset=preset, start="short"))


@pytest.mark.parametrize("preset", ["duel", "fleet"])
@pytest.mark.parametrize("seed", range(8))
def test_random_play_keeps_the_invariants_and_can_be_told(preset, seed):
    live, picker = LiveGame(varied(preset), seed), random.Random(seed)
    while not live.over:
        check_invariants(live.state)
        do(live, picker.choice([name for name in legal(live) if name != "open"] or ["open"]))
    check_invariants(live.state)
    assert "gives chase" in narrate(live.scenario, live.state, live.events)[0]
    picture = draw_text(live.scenario, live.state)
    assert picture.isascii()
    assert max(map(len, picture.splitlines())) <= 80


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"start": "601 ft"}, "line 4: start: the chase would be over"),
        ({"start": "escaping"}, "the chase would be over"),
        ({"start": "medum"}, "Did you mean 'medium'"),
        ({"quarry": "fort"}, "line 3: quarry: this must be a ship"),
        ({"quarry": "kraken"}, "is not a class of ship"),
        ({"quarry": "[]"}, "at least 1"),
        ({"quarry": "{class: skiff, count: 2}"}, "count: this has no meaning"),
        ({"quarry": "{class: skiff, at: A1}"}, "at: this has no meaning"),
        ({"quarry": "{class: skiff, speed: 999}"}, "speed: 999 is out of range"),
        ({"quarry": "{class: skiff, hands: 3}"}, "hands: 3 is out of range"),
        ({"quarry": "{class: skiff, parts: {sails: 1}}"}, "not a part of this ship"),
        ({"quarry": "{class: skiff, parts: {hull: 0}}"}, "hull: 0 is out of range"),
        ({"quarry": "{class: skiff, speed: 50}", "ships": "{skiff: {oars: none}}"}, "'sails' or"),
        ({"rules": "{short_range: 121 ft}"}, "short_range: 121 is out of range"),
        ({"rules": "{morale_dc: 10}"}, "morale_dc: unknown key"),
        ({"rules": "fast"}, "expected lines"),
        ({"battle_rules": "{morale_dc: 99}"}, "morale_dc: 99 is out of range"),
        ({"wage": "-1"}, "wage: -1 sp is out of range"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(keys, message):
    with pytest.raises(NavalError, match=message):
        parse_scenario(text(**keys))
