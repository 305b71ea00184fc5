"""Draw the picture at the head of each game's page: `python docs/images/redraw.py`."""

from pathlib import Path

import naval_agents
from naval_env import LiveGame
from naval_env.battle.terms import Kind
from naval_env.drawing import draw_svg
from naval_env.storm.terms import Phase

MOMENTS = {
    "fleet": lambda state: (
        state.round >= 3
        and (acting := state.agents[state.decision.agent]).kind == Kind.VESSEL
        and acting.length > 2
    ),
    "storm": lambda state: state.segment.phase == Phase.TEMPEST,
    "chase": lambda state: state.round >= 3,
    "voyage": lambda state: state.round >= 9,
}

if __name__ == "__main__":
    captain = naval_agents.load("scripted")
    for name, has_come in MOMENTS.items():
        live = LiveGame(name, seed=1)
        while not (live.over or has_come(live.state)):
            live.act(captain.act(live))
        picture = draw_svg(live.scenario, live.state)
        Path(__file__).with_name(f"{live.game.name}.svg").write_text(picture, encoding="utf-8")
