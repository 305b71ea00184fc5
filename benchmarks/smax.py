"""Decisions a second in JaxMARL's SMAX, the fastest peer. speed.py runs this in the peer's venv.

Each line of standard input asks for one timed stretch of that many seconds. Every unit on both
sides is credited with a decision at every step, dead or alive.
"""

import sys
import time

import jax
import jax.numpy as jnp
from jaxmarl import make
from jaxmarl.environments.smax import map_name_to_scenario

GAMES, STEPS = 256, 20


def main():
    env = make("SMAX", scenario=map_name_to_scenario(sys.argv[1]))

    def one_step(carried, key):
        state, _ = carried
        world, *picks = jax.random.split(key, 1 + len(env.agents))
        masks = env.get_avail_actions(state)
        actions = {
            agent: jax.random.categorical(pick, jnp.where(masks[agent], 0.0, -jnp.inf))
            for agent, pick in zip(env.agents, picks, strict=True)
        }
        seen, state, *_ = env.step(world, state, actions)
        return (state, [seen[agent] for agent in env.agents]), None

    @jax.jit
    @jax.vmap
    def run(carried, key):
        carried, _ = jax.lax.scan(one_step, carried, jax.random.split(key, STEPS))
        return carried, jax.random.fold_in(key, 1)

    keys = jax.random.split(jax.random.PRNGKey(0), GAMES)
    seen, states = jax.vmap(env.reset)(keys)
    held = (states, [seen[agent] for agent in env.agents]), keys
    for _ in range(2):
        held = jax.block_until_ready(run(*held))
    for request in sys.stdin:
        runs, start = 0, time.perf_counter()
        while (spent := time.perf_counter() - start) < float(request):
            held, runs = jax.block_until_ready(run(*held)), runs + 1
        print("rate", runs * GAMES * STEPS * len(env.agents) / spent, flush=True)


if __name__ == "__main__":
    main()
