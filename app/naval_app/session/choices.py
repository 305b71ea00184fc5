"""The choices in a storm, a chase or a voyage."""

from __future__ import annotations

from naval_agents.advice.passages import action_text
from naval_app.session.leg import Leg
from naval_app.session.views import Option
from naval_env.battle.names import square_name
from naval_env.voyage.actions import FIRST_ROW, POINTS, Action
from naval_env.voyage.hexes import STEPS, column_of, row_of
from naval_env.voyage.state import Voyage


def choices_of(leg: Leg) -> list[Option]:
    """A move that is on offer twice, by its rank and by its name, is listed once."""
    decision = leg.live.state.decision
    distinct: dict[tuple[str, str], Option] = {}
    for action in decision.actions[: decision.count]:
        name, text = leg.live.game.actions[action], action_text(leg.live, action)
        text = "Carry on." if name == "pass" and decision.count == 1 else text
        option = Option(action, name, text.removesuffix("."), text)
        if leg.game == "voyage" and name.startswith(("sail_", "row_")):
            cell, kind = _end_of(leg.live.state, action, name), name.partition("_")[0]
            x, y = column_of(cell), row_of(cell)
            option = Option(action, kind, option.label, text, square=square_name(x, y), x=x, y=y)
        distinct.setdefault((option.kind, option.square) if option.square else ("", text), option)
    return list(distinct.values())


def _end_of(voyage: Voyage, action: int, name: str) -> int:
    if action < FIRST_ROW:
        return voyage.outlook.courses[action - Action.SAIL_BEST].end
    _, point, hexes = name.split("_")
    return voyage.cell + int(hexes) * STEPS[POINTS.index(point)]
