"""Decisions a second in JaxMARL's SMAX, the fastest peer. It runs in the peers' venv.

    python benchmarks/smax.py MAP [GAMES]

Each line of standard input asks for one timed stretch of that many seconds. Every unit on both
sides is credited with a decision at every step, dead or alive.
"""

import sys
import time

import jax
import jax.numpy as jnp
from jaxmarl import make
from jaxmarl.environments.smax import map_name_to_scenario
from stretches import serve

GAMES, STEPS = 256, 20


def main():
    games = int(sys.argv[2]) if len(sys.argv) > 2 else GAMES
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

    keys = jax.random.split(jax.random.PRNGKey(0), games)
    seen, states = jax.vmap(env.reset)(keys)
    held = (states, [seen[agent] for agent in env.agents]), keys

    def stretch():
        nonlocal held
        held = jax.block_until_ready(run(*held))
        return games * STEPS * len(env.agents)

    serve(stretch, time.process_time if jax.default_backend() == "cpu" else time.perf_counter)


if __name__ == "__main__":
    main()
