"""Timing stretches for the interfaces that take one decision at a time, and for training.

    python -m benchmarks.interfaces

Each builder returns a function that plays for a short while and says how many decisions it made.
Every decision gets its observation and mask and plays a random legal action. Resets are counted in.
"""

import random
import time
from collections.abc import Callable
from functools import partial

import naval_env
from benchmarks.stretches import timed_rate

Stretch = Callable[[], int]
DECISIONS = 200


def aec(scenario: str) -> Stretch:
    env = naval_env.env(scenario)
    env.reset(seed=0)

    def stretch() -> int:
        for _ in range(DECISIONS):
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.reset()
                observation = env.last()[0]
            env.step(int(random.choice(observation["action_mask"].nonzero()[0])))
        return DECISIONS

    return stretch


def parallel(scenario: str) -> Stretch:
    """Every agent is given an action, and only the acting one is counted."""
    env = naval_env.parallel_env(scenario)
    shown = [env.reset(seed=0)]

    def stretch() -> int:
        observations, infos = shown.pop()
        for _ in range(DECISIONS):
            if not env.agents:
                observations, infos = env.reset()
            actions = {
                agent: int(random.choice(observations[agent]["action_mask"].nonzero()[0]))
                if info["acting"]
                else 0
                for agent, info in infos.items()
            }
            observations, _, _, _, infos = env.step(actions)
        shown.append((observations, infos))
        return DECISIONS

    return stretch


def gym(scenario: str) -> Stretch:
    """Against `scripted`, whose decisions take time and are not counted."""
    env = naval_env.gym_env(scenario, opponent="scripted")
    env.reset(seed=0)

    def stretch() -> int:
        for _ in range(DECISIONS):
            action = int(random.choice(env.action_masks().nonzero()[0]))
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return DECISIONS

    return stretch


def threaded(scenario: str, threads: int, size: int = 1024) -> Stretch:
    batch = naval_env.batch(scenario, size, threads=threads)
    batch.reset()

    def stretch() -> int:
        for _ in range(20):
            batch.step(batch.sample_actions())
        return 20 * size

    return stretch


STRETCHES: dict[str, tuple[Callable[[], Stretch], str, float]] = {
    "AEC, duel": (partial(aec, "duel"), "pettingzoo_connect_four", 4),
    "AEC, fleet": (partial(aec, "fleet"), "pettingzoo_connect_four", 4),
    "parallel_env, duel": (partial(parallel, "duel"), "mpe2_tag", 2),
    "parallel_env, fleet": (partial(parallel, "fleet"), "mpe2_tag", 1),
    "gym_env, duel": (partial(gym, "duel"), "pettingzoo_connect_four", 3),
}
"""Each one's builder, the peer that it is set beside, and the ratio that it aims for."""


def training_share(scenario: str = "duel", rollouts: int = 3) -> float:
    """The share of stock MaskablePPO's time that goes on the env, `scripted` included."""
    from sb3_contrib import MaskablePPO

    from naval_training.vec_env import NavalVecEnv

    spent = [0.0]

    def timed(method):
        def call(*arguments, **options):
            start = time.process_time()
            found = method(*arguments, **options)
            spent[0] += time.process_time() - start
            return found

        return call

    env = NavalVecEnv(scenario, "scripted", size=256)
    model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=1024, n_epochs=4, device="cpu")
    model.learn(1)
    for name in ("step", "reset", "env_method"):
        setattr(env, name, timed(getattr(env, name)))
    start = time.process_time()
    model.learn(rollouts * model.n_steps * env.num_envs, reset_num_timesteps=False)
    return spent[0] / (time.process_time() - start)


def rate(stretch: Stretch, seconds: float = 0.5, clock=time.process_time) -> float:
    """Decisions a second, in the best of three spells."""
    stretch()
    return max(timed_rate(stretch, seconds, clock) for _ in range(3))


if __name__ == "__main__":
    for name, (build, _, _) in STRETCHES.items():
        print(f"{name}: {rate(build()):,.0f} decisions/s")
    one, two = (rate(threaded("duel", threads), clock=time.perf_counter) for threads in (1, 2))
    print(f"batch, duel: {one:,.0f} decisions/s, and {two / one:.2f} times that with 2 threads")
    print(f"MaskablePPO spends {training_share():.1%} of its time in the env")
