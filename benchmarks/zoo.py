"""Decisions a second in two of Farama's games. speed.py runs this in the peers' venv.

python benchmarks/zoo.py pettingzoo_connect_four | mpe2_tag
"""

import random
import sys

import numpy as np
from mpe2 import simple_tag_v3
from pettingzoo.classic.connect_four import connect_four
from stretches import serve


def whole_game_of_connect_four():
    env = connect_four.env()

    def stretch():
        env.reset()
        moves = 0
        while not (shown := env.last())[2]:
            env.step(int(random.choice(shown[0]["action_mask"].nonzero()[0])))
            moves += 1
        return moves

    return stretch


def whole_game_of_tag():
    env, dice = simple_tag_v3.parallel_env(), np.random.default_rng(0)
    moves = env.action_space(env.possible_agents[0]).n

    def stretch():
        env.reset()
        made = 0
        while agents := env.agents:
            made += len(agents)
            env.step(dict(zip(agents, dice.integers(0, moves, len(agents)).tolist(), strict=True)))
        return made

    return stretch


GAMES = {"pettingzoo_connect_four": whole_game_of_connect_four, "mpe2_tag": whole_game_of_tag}

if __name__ == "__main__":
    serve(GAMES[sys.argv[1]]())
