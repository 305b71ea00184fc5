"""Whole games as they are narrated, so that a change to a rule shows as a readable diff.

After a change that is meant, run `pytest tests/test_golden.py --rewrite-golden` and read the diff.
"""

from pathlib import Path

import pytest

from naval_agents import load
from naval_env import LiveGame
from naval_env.drawing import narrate


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("scenario", "seed"), [("duel", 1), ("boarding", 1), ("beast", 1), ("skirmish", 1)]
)
def test_a_whole_battle(scenario, seed, request):
    live, script = LiveGame(scenario, seed), load("scripted")
    lines = narrate(live.scenario, live.state, live.events)
    while not live.over:
        lines += narrate(live.scenario, live.state, live.act(script.act(live)))
    golden = Path(__file__).with_name("golden") / f"{scenario}.txt"
    if request.config.getoption("--rewrite-golden"):
        golden.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == golden.read_text(encoding="utf-8").splitlines()
