"""The options that every interface takes, and `state()`."""

import pickle
from itertools import pairwise

import numpy as np
import pytest

import naval_agents
import naval_env
from naval_env import NavalError
from naval_env.adapters.global_state import OPEN_SEA_MEMBERS
from naval_env.adapters.threads import Team
from naval_env.battle.terms import Kind
from naval_env.game import Side
from naval_training.vec_env import NavalVecEnv
from tests.interfaces import (
    DRIVERS,
    SCRIPTED,
    Aec,
    Gym,
    at_random,
    by_script,
    passing,
    play,
    play_on,
    story,
)

pytestmark = pytest.mark.compiled
every_interface = pytest.mark.parametrize("kind", DRIVERS)
SLICES = naval_env.batch("duel", 1).observation_slices


def scripted_game(scenario, seed):
    """Played on a plain batch: each decision's agent, side, observation and standing."""
    batch, decisions = naval_env.batch(scenario, 1, restart=False), []
    step = batch.reset([seed])
    names = batch.agent_names()
    while not step.done[0]:
        seen = step.observation[0].tobytes()
        decisions.append((names[step.agent[0]], seen, float(step.standing[0])))
        batch.step(SCRIPTED.act_batch(batch))
    return decisions, step.reward[0].tolist()


@pytest.mark.parametrize("scenario", naval_env.scenarios())
def test_every_interface_shows_one_side_of_the_batchs_own_game(scenario):
    decisions, rewards = scripted_game(scenario, 7)
    for side in (Side.RED,) if naval_env.load_scenario(scenario).game.cooperative else (0, 1):
        name = Side(side).name.lower()
        stories = [story(play(kind(scenario, side=name), 7)) for kind in DRIVERS]
        assert stories.count(stories[0]) == len(DRIVERS)
        *shown, (_, reward, *_) = stories[0]
        assert [each[0] for each in shown] == [s for who, s, _ in decisions if who.startswith(name)]
        assert reward == rewards[side]


@pytest.mark.parametrize("scenario", naval_env.scenarios())
def test_with_no_side_every_agent_is_asked(scenario):
    (decisions, _), env = scripted_game(scenario, 7), naval_env.parallel_env(scenario)
    observations, _ = env.reset(seed=7)
    for agent, seen, _ in decisions:
        assert (env.acting_agent, observations[agent]["observation"].tobytes()) == (agent, seen)
        observations, *_ = env.step(dict.fromkeys(env.agents, 9999) | {agent: SCRIPTED.act(env)})
    assert not env.agents and not env.batch.last.illegal_actions.any()


@every_interface
@pytest.mark.parametrize(("side", "sign"), [("red", 1), ("blue", -1)])
def test_a_shaped_reward_is_the_change_in_standing(kind, side, sign):
    decisions, rewards = scripted_game("duel", 1)
    worth = [2 * sign * standing for who, _, standing in decisions if who.startswith(side)]
    expected = [after - before for before, after in pairwise([*worth, sign * rewards[0]])]
    frames = play(kind("duel", side=side, reward=naval_env.Shaped(2)), 1)
    assert [frame.reward for frame in frames[1:]] == pytest.approx(expected, abs=1e-6)
    assert np.count_nonzero(expected) > 4


def test_a_draw_penalty_falls_on_both_sides():
    env = naval_env.parallel_env("duel", reward=naval_env.Shaped(0, 0.25), rules={"round_limit": 1})
    env.reset(seed=0)
    while env.agents:
        rewards = env.step(dict.fromkeys(env.agents, 0))[1]
    assert set(rewards.values()) == {-0.25}


def hull_lost(before, _action, after, side):
    return after.vessels[side].parts[0].hp - before.vessels[side].parts[0].hp


@every_interface
def test_a_custom_reward_sees_both_ends_of_each_step(kind):
    steps = []

    def recorded(before, action, after, side):
        hull = after.vessels[side].parts[0]
        steps.append((action, side, hull.hp - hull.max_hp))
        return hull_lost(before, action, after, side)

    frames, choose = play(kind("duel", side="blue", reward=recorded), 0, at_random(0)), at_random(0)
    assert [step[:2] for step in steps] == [(choose(None, f), Side.BLUE) for f in frames[:-1]]
    assert sum(frame.reward for frame in frames) == steps[-1][2] < 0


def test_a_custom_reward_is_asked_for_each_side():
    env = naval_env.parallel_env("duel", reward=lambda _before, _action, _after, side: side + 1)
    env.reset(seed=0)
    rewards = env.step({env.acting_agent: 0})[1]
    assert (rewards["red_0_pilot"], rewards["blue_0_ship"]) == (1, 2)


@every_interface
@pytest.mark.parametrize(
    ("scenario", "learners", "roles"),
    [
        ("skirmish", "ship", ("ship",)),
        ("skirmish", ["Pilots", "crew"], ("pilot", "crew")),
        ("duel", "red_0_master_gunner", ("master_gunner",)),
        ("open_sea", "ship, monster", ("ship", "fort", "monster")),
    ],
)
def test_only_the_chosen_kinds_are_asked(kind, scenario, learners, roles):
    decisions, rewards = scripted_game(scenario, 2)
    expected = [
        seen
        for who, seen, _ in decisions
        if who.startswith("red") and who.split("_", 2)[2].rstrip("_0123456789") in roles
    ]
    frames = play(kind(scenario, learners=learners), 2)
    assert [frame.observation.tobytes() for frame in frames[:-1]] == expected
    assert frames[-1].reward == rewards[0]


def test_each_agent_goes_to_its_own_player():
    asked = {"others": set(), "opponent": set()}

    def player(name):
        def choose(_observation, _mask):
            asked[name].add(driver.env.batch.agent_names()[driver.env.batch.last.agent[0]])
            return SCRIPTED.act(driver.env)

        return choose

    options = {name: player(name) for name in asked} | {"rules": {"control_neutrals": True}}
    driver = Aec("convoy", learners="ship", **options)
    play(driver, 0)
    assert driver.env.possible_agents == ["red_0_ship", "red_1_ship"]
    assert {name.partition("_")[0] for name in asked["others"]} == {"red", "neutral"}
    assert {name.partition("_")[0] for name in asked["opponent"]} == {"blue"}
    assert asked["others"].isdisjoint(driver.env.possible_agents)


def test_an_opponent_is_a_name_a_policy_a_checkpoint_or_anything_with_act_batch():
    class Bare:
        def act_batch(self, batch):
            return SCRIPTED.act_batch(batch).tolist()

    def against(opponent, scenario="duel"):
        return story(play(Gym(scenario, opponent=opponent), 0))

    assert against("Scripted") == against(SCRIPTED) == against(Bare()) != against("random")
    checkpoint = naval_agents.load("hard").for_game("chase").path
    assert against(checkpoint, "chase") == against("hard", "chase")
    with pytest.raises(NavalError, match="does not play a battle"):
        Gym("duel", opponent=checkpoint)


def test_several_opponents_share_the_rows_and_meet_both_sides():
    rows = {"first": set(), "second": set()}

    class Noting:
        def __init__(self, name):
            self.rows = rows[name]

        def act_batch(self, batch, where):
            self.rows.update(zip(np.flatnonzero(where), batch.last.side[where], strict=True))
            return SCRIPTED.act_batch(batch, where)

    env = naval_env.vector_env("duel", 4, "either", [Noting(name) for name in rows])
    env.reset(seed=0)
    for _ in range(40):
        env.step(SCRIPTED.act_batch(env.batch))
    assert rows == {"first": {(0, 1), (1, 0)}, "second": {(2, 1), (3, 0)}}


def test_either_side_of_one_game_follows_the_seed():
    env, sides = naval_env.gym_env("duel", "either"), []
    for seed in range(4):
        env.reset(seed=seed)
        sides.append(env.acting_agent.partition("_")[0])
    assert sides == ["red", "blue", "red", "blue"]


def escorts(rng):
    return {"red": "galleon", "blue": {"class": "caravel", "count": rng.integers(1, 4)}}


@every_interface
def test_a_generator_draws_each_games_scenario_from_its_seed(kind):
    driver = kind(escorts)
    for seed in range(6):
        drawn = escorts(np.random.default_rng(seed))
        assert story(play(driver, seed)) == story(play(Gym(drawn), seed))


def test_a_generators_agents_join_the_possible_ones():
    env, sizes = naval_env.env(escorts), set()
    for seed in range(16):
        env.reset(seed=seed)
        sizes.add(len(env.agents))
        assert env.observation_space(env.agents[-1]).contains(env.observe(env.agents[-1]))
        assert env.state_space.contains(env.state())
    assert len(sizes) == 3 and len(env.possible_agents) == max(sizes)


def test_each_row_of_a_vector_has_its_own_scenario():
    env = naval_env.vector_env(["duel", "fleet"], 12, max_steps=2, render_mode="ansi")
    env.reset(seed=0)
    line_ups = set()
    for _ in range(6):
        env.step(np.zeros(12, int))
        vessels = env.batch.states["count"]["vessels"].tolist()
        line_ups.add(tuple(vessels))
        assert ["Black Gull" in picture for picture in env.render()] == [n == 2 for n in vessels]
    assert len(line_ups) == 3 and set(vessels) == {2, 8}


def test_a_generators_games_hand_over_as_their_own_would():
    def trips(rng):
        return {"game": "voyage", "ship": rng.choice(["caravel", "warship"])}

    env = naval_env.vector_env(trips, 4, handovers="scripted", autoreset_mode="same_step")
    env.reset(seed=range(4))
    results = {}
    while len(results) < 4:
        _, rewards, terminated, _, _ = env.step(SCRIPTED.act_batch(env.batch))
        results = {row: rewards[row] for row in np.flatnonzero(terminated)} | results
    for seed, result in results.items():
        alone = Gym(trips(np.random.default_rng(seed)), handovers="scripted")
        assert play(alone, int(seed))[-1].reward == result


@pytest.mark.parametrize("make", [*DRIVERS, naval_env.batch])
def test_rules_are_laid_over_the_scenarios_own(make, tmp_path):
    (path := tmp_path / "mine.yaml").write_text("red: galleon\nblue: galleon\nrules: {raking: on}")
    keys = {"red": "galleon", "blue": "galleon", "rules": {"raking": True}}
    for source in ("duel", naval_env.load_scenario("duel"), path, keys):
        made = make(source, rules={"Round limit": 7, "volley": "fleet"}, limited_sight=True)
        batch = made if make is naval_env.batch else made.env.batch
        rules = batch.scenario.template[0].rules
        assert (rules.round_limit, rules.volley.name) == (7, "FLEET")
        assert rules.raking and rules.limited_sight
    assert not naval_env.load_scenario("duel").template[0].rules.limited_sight


def test_rules_that_shape_the_opening_take_effect():
    fewer = naval_env.env("duel", rules={"spare_unit_slots": 0})
    assert len(fewer.possible_agents) == len(naval_env.env("duel").possible_agents) - 4
    env = naval_env.env("open_sea", rules={"round_limit": 4})
    env.reset(seed=0)
    assert env.batch.states[0].rules.round_limit == 4


@every_interface
def test_limited_sight_hides_a_distant_enemy_but_not_from_the_state(kind):
    for limited in (False, True):
        driver = kind("duel", limited_sight=limited, rules={"sight_range": "90 ft"})
        assert driver.reset(0).observation[SLICES["foes"]].any() != limited
        state, slices = driver.env.state().ravel(), driver.env.state_slices
        assert state[slices["members.1.side"]].tolist() == [0, 1, 0]
        assert state[slices["members.1.piece.health"]] == 1


@pytest.mark.parametrize("scenario", naval_env.scenarios("battle"))
def test_the_state_places_every_member_of_a_battle(scenario):
    driver = Gym(scenario)
    frame, slices = driver.reset(3), driver.env.state_slices
    for _ in range(5):
        frame = driver.step(by_script(driver, frame))
    state, battle = driver.env.state(), driver.env.batch.states[0]
    assert (state[slices["observation"]] == frame.observation).all()
    for index, member in enumerate(
        battle.agents[n] for n in battle.members[: battle.count.members]
    ):
        shown = {key: state[slices[f"members.{index}.{key}"]] for key in ("east", "north", "side")}
        assert shown["side"].argmax() == member.side
        if member.deck == member.id and member.kind == Kind.VESSEL:
            feet = [300 * shown[key].item() / battle.sea.scale for key in ("east", "north")]
            assert feet == pytest.approx([member.x, member.y], abs=1e-3)


def test_the_state_has_room_for_any_open_sea():
    batch = naval_env.batch("open_sea", 256)
    for _ in range(12):
        batch.reset()
        assert batch.states["count"]["members"].max() <= OPEN_SEA_MEMBERS


def test_the_state_of_a_chase_holds_the_secret_pick():
    env, seen, states = naval_env.env("chase"), set(), set()
    for pick in ("close", "hold"):
        env.reset(seed=0)
        env.step(env.batch.game.actions.index(pick))
        seen.add(env.last()[0]["observation"].tobytes())
        states.add(tuple(env.state()[env.state_slices["sealed_pick"]]))
    assert (len(seen), states) == (1, {(1, 0, 0), (0, 1, 0)})


@every_interface
def test_strict_refuses_an_illegal_action_and_changes_nothing(kind):
    driver = kind("duel", strict=True)
    first = driver.reset(0)
    with pytest.raises(NavalError, match="not legal for red_0_"):
        driver.step(int(first.mask.argmin()))
    assert story([driver.step(by_script(driver, first))]) == story(play(Gym("duel"), 0)[1:2])


@pytest.mark.parametrize("make", [naval_env.gym_env, naval_env.vector_env, NavalVecEnv])
def test_pictures_come_in_each_mode(make):
    size = {naval_env.vector_env: {"num_envs": 2}, NavalVecEnv: {"size": 2}}.get(make, {})
    for mode, kind in (("ansi", str), ("svg", str), ("rgb_array", np.ndarray)):
        env = make("chase", render_mode=mode, **size)
        env.reset()
        pictures = env.render() if make is naval_env.vector_env else [env.render()]
        assert [isinstance(picture, kind) for picture in pictures] == [True] * len(pictures)
        env.close()


def test_a_window_follows_play_and_skips_what_looks_the_same(monkeypatch):
    frames = []
    monkeypatch.setattr("naval_env.drawing.window.Window.show", lambda _, each: frames.append(each))
    driver = Gym("chase", render_mode="human", max_steps=3)
    play(driver, 0)
    shown = len(frames)
    assert driver.env.render() is None
    assert 2 <= shown == len(frames)


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("duel", {"side": "green"}, "not a side"),
        ("storm", {"side": "blue"}, "everyone in a storm is red"),
        ("duel", {"opponent": "scriptd"}, "Did you mean 'scripted'"),
        ("duel", {"opponent": 3}, "a policy is"),
        ("duel", {"opponent": []}, "needs an opponent"),
        ("duel", {"opponent": lambda _seen, _mask: "fire"}, "must return an action"),
        ("duel", {"reward": "dense"}, "sparse"),
        ("duel", {"reward": lambda *_step: float("nan")}, "finite"),
        ("duel", {"learners": "pilto"}, "Did you mean 'pilot'"),
        ("duel", {"learners": "monster"}, "no agent on red"),
        ("duel", {"learners": "blue_0_ship"}, "no agent on red"),
        ("duel", {"max_steps": 0}, "max_steps"),
        ("duel", {"max_steps": 2.5}, "max_steps"),
        ("duel", {"rules": {"rakng": True}}, "Did you mean 'raking'"),
        ("duel", {"rules": {"round_limit": 0}}, "out of range"),
        ("duel", {"rules": "raking"}, "rules is a dict"),
        ("duel", {"render_mode": "rgb"}, "not a render mode"),
        ("open_sea", {"rules": {"raking": False}}, "draws raking afresh"),
        ("storm", {"limited_sight": True}, "for battles"),
        (["duel", "storm"], {}, "different spaces"),
        ([], {}, "empty"),
        (lambda _rng: None, {}, "a scenario is a name"),
        ({"red": "galeon", "blue": "galleon"}, {}, "Did you mean 'galleon'"),
        (lambda _rng: "chase", {"learners": "pilot"}, "never have a decision"),
    ],
)
def test_a_mistake_gets_a_plain_message(scenario, options, message):
    with pytest.raises(NavalError, match=message):
        play(Gym(scenario, **options), 0)


@every_interface
def test_nothing_works_before_a_reset(kind):
    env = kind("duel", render_mode="ansi").env
    action = np.zeros(1, int) if hasattr(env, "num_envs") else 0
    for call in (env.state, env.render, lambda: env.step(action)):
        with pytest.raises(NavalError, match="reset"):
            call()


@every_interface
def test_a_step_that_a_policy_broke_off_needs_a_reset(kind):
    faults = []

    def fickle(_observation, mask):
        if faults:
            raise faults.pop()
        return mask.argmax()

    driver = kind("duel", opponent=fickle)
    whole, frame = story(play(driver, 0)), driver.reset(0)
    faults.append(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        play_on(driver, frame, by_script)
    with pytest.raises(NavalError, match="call reset"):
        driver.step(0)
    assert story(play(driver, 0)) == whole


def test_a_batch_takes_its_handovers_player_by_name():
    def rewards(player):
        batch = naval_env.batch("chase", 4, restart=False, handovers=player)
        step = batch.reset()
        while not step.done.all():
            batch.step(SCRIPTED.act_batch(batch))
        return batch.states["result"]["reward"].tolist()

    assert rewards("scripted") == rewards(SCRIPTED) != rewards(False)


def test_threads_change_nothing_and_pass_on_a_failure():
    def run(threads):
        env = naval_env.vector_env("skirmish", 50, threads=threads)
        env.reset(seed=0)
        return [env.step(SCRIPTED.act_batch(env.batch))[0].tobytes() for _ in range(60)]

    assert run(1) == run(2) == run(7)
    with pytest.raises(ZeroDivisionError):
        Team(8, 2).run(lambda _first, end: 1 / (8 - end))


def test_the_script_plays_each_row_as_it_would_play_that_scenario_alone():
    mixture, games = ["fleet", "duel", "beast", "boarding"], 8
    env = naval_env.vector_env(mixture, games, "blue")
    for first in (0, games):
        seeds = range(first, first + games)
        observations, _ = env.reset(seed=seeds)
        alone = [play(Gym(mixture, side="blue"), seed, passing) for seed in seeds]
        for step in range(max(map(len, alone))):
            for row, frames in enumerate(alone):
                assert step >= len(frames) or (observations[row] == frames[step].observation).all()
            observations = env.step(env.action_masks().argmax(axis=1))[0]


@every_interface
def test_strict_refuses_an_opponents_illegal_action_too(kind):
    options = {"opponent": lambda _seen, mask: mask.argmin()}
    assert play(kind("duel", **options), 0)[-1].terminated
    with pytest.raises(NavalError, match="not legal for blue_0_"):
        play(kind("duel", strict=True, **options), 0)


@every_interface
def test_a_step_that_a_reward_broke_off_needs_a_reset(kind):
    answers = [float("nan")]
    driver = kind("duel", reward=lambda *_step: answers.pop() if answers else 0)
    driver.reset(0)
    for message in ("finite", "call reset"):
        with pytest.raises(NavalError, match=message):
            driver.step(0)
    assert play(driver, 0)[-1].terminated


def test_a_generators_learners_may_be_yet_to_come_but_not_misspelt():
    env = naval_env.env(escorts, learners=["spellcaster", "fort", "blue_2", "red"])
    env.reset(seed=0)
    assert "blue_2_ship" in env.agents
    with pytest.raises(NavalError, match="Did you mean 'pilot'"):
        naval_env.env(escorts, learners=["ship", "pilto"])


@every_interface
def test_a_pickle_with_shared_read_only_arrays_plays_on_without_writing_to_them(kind):
    """That is how Ray hands an object to its workers."""
    driver, buffers = kind("duel", opponent="random"), []
    frame = driver.reset(0)
    rest = pickle.dumps(driver, 5, buffer_callback=buffers.append)
    shared = [bytes(buffer.raw()) for buffer in buffers]
    first, second = (pickle.loads(rest, buffers=shared) for _ in range(2))
    stories = [story(play_on(each, frame, by_script)) for each in (first, second, driver)]
    assert stories[0] == stories[1] == stories[2]


def test_opponents_are_changed_through_stable_baselines_own_call():
    asked, env = [], NavalVecEnv("duel", size=2)
    assert env.env_method("set_opponents", lambda _seen, mask: asked.append(1) or mask.argmax())
    env.reset()
    assert asked


def test_only_the_totals_tell_of_an_enemy_out_of_sight():
    def first_view(blue):
        keys = {"red": {"class": "galleon", "at": "E5", "facing": "east"}, "blue": blue}
        env = naval_env.env(keys | {"wind": "calm"}, limited_sight=True)
        env.reset(seed=0)
        return env.observe("red_0_ship")["observation"]

    one = first_view({"class": "galleon", "at": "BC50", "facing": "west"})
    other = first_view({"class": "warship", "at": "AK45", "facing": "north", "hp": 50})
    differs = one != other
    assert one[SLICES["deck"]].any() and differs.any()
    differs[SLICES["battle"]] = differs[SLICES["decision"]] = False
    assert not differs.any()
