"""How well the policies play, how they are scored, and how checkpoints are served."""

import json
import pickle
import shutil

import numpy as np
import pytest

import naval_env
from naval_agents import Policy, evaluate, forecast, load, policies
from naval_agents.intervals import wilson
from naval_agents.scripted.doctrine import doctrine_names
from naval_env import NavalError
from naval_env.battle.actions import Action
from tests.sparring import Closer, Passer

pytestmark = pytest.mark.compiled
BATTLES = naval_env.scenarios("battle")
OTHER_GAMES = sorted(set(naval_env.scenarios()) - set(BATTLES))


@pytest.mark.parametrize(
    ("a", "b", "least", "most"),
    [
        (load("scripted"), load("random"), 0.98, 1),
        (load("scripted"), Closer(), 0.95, 1),
        (load("hard"), load("random"), 0.9, 1),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_thousand_paired_duels(a, b, least, most):
    found = evaluate(a, b, "duel", 2000)
    assert least <= found.score <= most
    assert found.illegal_actions == 0


def test_always_passing_never_beats_random_play():
    found = evaluate(Passer(), "random", "duel", 2000)
    assert (found.wins, found.illegal_actions) == (0, 0)
    assert found.score < 0.5 and found.reward_a < 0


@pytest.mark.parametrize("scenario", BATTLES)
def test_a_scenario_is_worth_playing(scenario):
    games = 100 if scenario == "armada" else 300
    even = forecast(scenario, load("scripted"), load("scripted"), games)
    assert min(even.figures["red_wins"].mean, even.figures["blue_wins"].mean) >= 0.25
    assert 4 <= even.median_rounds <= 16
    assert even.round_limit_share < 0.1
    assert evaluate(load("scripted"), load("random"), scenario, games).score >= 0.9


@pytest.mark.parametrize("scenario", OTHER_GAMES)
def test_decisions_matter_in_the_other_games(scenario):
    for better, worse in (("scripted", "random"), ("hard", "scripted")):
        found = evaluate(load(better), load(worse), scenario, 2000)
        assert (found.reward_gap_ci95[0] > 0, found.illegal_actions) == (True, 0)


@pytest.mark.parametrize("name", policies())
def test_every_policy_plays_the_open_sea_legally(name):
    policy, games = (load(name, playouts=8), 4) if name in ("rollout", "deadly") else (name, 20)
    assert evaluate(policy, load("scripted"), "open_sea", games).illegal_actions == 0


def test_the_doctrines_play_differently():
    def choices(name):
        batch, policy, made = (
            naval_env.batch("open_sea", 128),
            load(name),
            np.zeros(len(Action), int),
        )
        batch.reset()
        for _ in range(400):
            np.add.at(made, actions := policy.act_batch(batch), 1)
            batch.step(actions)
        return made

    made = {name: choices(name) for name in doctrine_names()}
    line = made["line"]
    assert (
        made["raider"][[Action.BOARD, Action.AIM_SAILS]].tolist()
        > (1.2 * line[[Action.BOARD, Action.AIM_SAILS]]).tolist()
    )
    assert made["rammer"][Action.RAM] > 1.5 * line[Action.RAM]
    assert made["kiter"][Action.RAM] == 0 < line[Action.RAM]
    assert made["ravager"][Action.DIVE] == 0 < made["stalker"][Action.DIVE]


class Recorder(Policy):
    name = "recorder"

    def __init__(self):
        self.played = set()

    def act_batch(self, batch, where=None):
        self.played |= set(
            zip(batch.last.seed[where].tolist(), batch.last.side[where].tolist(), strict=True)
        )
        return batch.sample_actions()


def test_evaluation_plays_a_fixed_list_of_seeds_from_both_sides():
    recorder = Recorder()
    found = evaluate(recorder, load("scripted"), "duel", 600, seed=50)
    assert recorder.played == {(seed, side) for seed in range(50, 350) for side in (0, 1)}
    assert found.wins + found.draws + found.losses == found.games == 600


def test_a_policy_ties_with_itself():
    found = evaluate(load("scripted"), load("scripted"), "beast", 100)
    assert (found.score, found.reward_a) == (0.5, 0)


def test_the_round_limit_is_a_draw():
    found = evaluate(Passer(), Passer(), "duel", 4)
    assert (found.draws, found.round_limit_share, found.median_rounds) == (4, 1, 30)


def test_wilsons_interval():
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998.


@pytest.fixture
def checkpoint(tmp_path):
    shipped = load("hard").for_game("battle").path
    for suffix in (".onnx", ".json"):
        shutil.copy(shipped.with_suffix(suffix), tmp_path / f"mine{suffix}")
    return tmp_path / "mine.onnx"


def rewrite_card(checkpoint, change):
    card = json.loads(checkpoint.with_suffix(".json").read_text(encoding="utf-8"))
    checkpoint.with_suffix(".json").write_text(
        json.dumps(card | change(card)), encoding="utf-8-sig"
    )


def test_a_checkpoint_is_served_by_path_and_by_the_names_on_its_card(checkpoint):
    def swapped(card):
        swap = {"helm": "helm_tight", "helm_tight": "helm"}
        return {"actions": [swap.get(name, name) for name in card["actions"]]}

    batch = naval_env.batch("duel", 200)
    batch.reset()
    for _ in range(30):
        batch.step(batch.sample_actions())
    usual = load("hard").act_batch(batch)
    assert (load(checkpoint).act_batch(batch) == usual).all()
    rewrite_card(checkpoint, swapped)
    helming = usual == Action.HELM
    assert helming.any()
    assert (load(str(checkpoint)).act_batch(batch)[helming] == Action.HELM_TIGHT).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda _: {"version": 2, "actions": None}, "format version 2.*upgrade"),
        (lambda _: {"actions": 3}, "mine.json.*'actions'"),
        (lambda _: {"observation_version": 9}, "later Naval"),
        (lambda _: {"game": "storm"}, "does not play a battle"),
        (lambda card: {"actions": card["actions"][1:]}, "logits do not match"),
        (lambda card: {"actions": ["scuttle", *card["actions"][1:]]}, "'scuttle'"),
        (lambda _: {"observation": {"battle.rain": 1}}, "not the network that its card describes"),
    ],
)
def test_a_card_that_does_not_fit_is_refused(checkpoint, change, message):
    rewrite_card(checkpoint, change)
    with pytest.raises(NavalError, match=message):
        evaluate(load(checkpoint), load("random"), "duel", 2)


@pytest.mark.parametrize("suffix", [".onnx", ".json"])
def test_a_broken_or_missing_file_is_named(checkpoint, suffix):
    broken = checkpoint.with_suffix(suffix)
    broken.write_bytes(broken.read_bytes()[:500])
    with pytest.raises(NavalError, match=f"mine{suffix}"):
        load(checkpoint)
    broken.unlink()
    with pytest.raises(NavalError, match=f"mine{suffix}.*cannot be read"):
        load(checkpoint)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(NavalError, match="Did you mean 'scripted'"):
        load("scriptd")


@pytest.mark.parametrize("captain", ["scripted", "hard"])
@pytest.mark.parametrize(
    ("red", "blue", "island"),
    [
        ("galleon", "galleon", "AD30-AE32"),
        ("galleon", "galleon", "AC27-AF34"),
        ("kraken", "warship", "AA25-AH36"),
    ],
)
def test_captains_find_their_way_round_an_island(captain, red, blue, island):
    text = f"red: {red}\nblue: {blue}\nterrain: {{kind: island, at: {island}}}"
    assert forecast(naval_env.parse_scenario(text), captain, captain, 40).round_limit_share < 0.2


def test_unarmed_boats_board_each_other():
    skiffs = naval_env.parse_scenario("red: skiff\nblue: skiff")
    assert forecast(skiffs, "scripted", "scripted", 40).round_limit_share < 0.2


def test_neither_policy_is_given_the_neutrals():
    text = "red: galleon\nblue: galleon\nneutral: giant shark\nrules: {control_neutrals: on}"
    a, b = Recorder(), Recorder()
    evaluate(a, b, naval_env.parse_scenario(text), 4, np.uint64(3))
    assert a.played == b.played == {(seed, side) for seed in (3, 4) for side in (0, 1)}


def test_a_loaded_checkpoint_can_be_sent_to_a_worker(checkpoint):
    batch = naval_env.batch("duel", 16)
    batch.reset()
    captain = load(checkpoint)
    assert (pickle.loads(pickle.dumps(captain)).act_batch(batch) == captain.act_batch(batch)).all()


def test_most_games_of_boarding_see_a_deck_fight():
    batch, script = naval_env.batch("boarding", 200, restart=False), load("scripted")
    step, fought = batch.reset(np.arange(200)), np.zeros(200, bool)
    while not step.done.all():
        batch.step(script.act_batch(batch))
        fought |= batch.states["count"]["melees"] > 0
    assert fought.mean() > 0.5
