"""An action in a storm, a chase or a voyage: its words, and how playouts from it ended."""

from __future__ import annotations

from typing import Any

import numpy as np

from naval_agents.advice.options import SEEDS, Option, percent
from naval_agents.policy import Policy
from naval_agents.search.playouts import TO_THE_END, borrow, played_by
from naval_env.adapters.live import LiveGame
from naval_env.drawing.wording import capitalised, counted, word
from naval_env.game import Side
from naval_env.storm.terms import Stage as StormStage
from naval_env.voyage.actions import POINTS, Action
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import Heading, Stage

_WORDS = {
    "storm": {
        "effort": "make an extra effort",
        "jettison": "throw cargo overboard",
        "hold": "hold the course",
        "press": "press on",
        "strike_sails": "strike the sails",
        "secure_helm": "secure the helm",
        "check_stores": "check the stores",
        "prepare": "spend the hour making ready",
        "run": "try to outrun the storm",
    },
    "chase": {
        "pass": "hold fire",
        "close": "close the range",
        "hold": "hold the range",
        "open": "open the range",
        "board": "grapple and board",
    },
    "voyage": {
        "cast_best": "bend the wind to the best course",
        "sustain": "sustain the wind as it is",
        "calm_crew": "calm the crew",
        "convert": "make the patches permanent",
        "hourly": "stand by to mend hour by hour",
        "rest": "rest for the watch",
        "forage_food": "go ashore for food and water",
        "forage_repairs": "go ashore for timber",
        "buy_repairs": "buy supplies for repairs",
        "reef": "reef the sails",
        "strike": "strike the sails and lie to",
        "shelter": "seek shelter under the land",
        "evade": "try to slip away",
        **{
            station: f"take the {station}'s station"
            for station in ("bosun", "pilot", "lookout", "rigger", "carpenter")
        },
    },
}
_VOYAGE_PASSES = {
    Stage.CAST: "leave the wind alone",
    Stage.CARPENTER: "make no repair",
    Stage.REEF: "keep full sail",
}


def _voyage_words(voyage: Voyage, action: int, name: str) -> str:
    verb, _, rest = name.partition("_")
    if action == Action.PASS:
        return _VOYAGE_PASSES.get(voyage.stage, "wait")
    if verb in ("boost", "repair"):
        return f"{'help' if verb == 'boost' else 'repair'} the {rest}"
    if verb == "cast":
        return f"change the wind: {word(rest)}"
    if verb not in ("sail", "row", "ride"):
        return word(name)
    if action < len(Action):
        first = Action.RIDE_BEST if verb == "ride" else Action.SAIL_BEST
        course = voyage.outlook.courses[action - first]
        heading, hexes = course.heading, course.hexes
    else:
        point, _, count = rest.partition("_")
        heading, hexes = POINTS.index(point), int(count or 0)
    way = word(Heading(heading).name)
    if verb == "ride":
        return f"ride the storm {way}"
    bound = {Action.SAIL_TO_PORT: ", making for port", Action.SAIL_TO_SHORE: ", making for land"}
    return f"{verb} {counted(hexes, 'hex')} {way}{bound.get(action, '')}"  # type: ignore[call-overload]


def action_text(live: LiveGame, action: int) -> str:
    game, name = live.game.name, live.game.actions[action]
    weapon, aimed, part = name.partition("_at_")
    if name in _WORDS[game]:
        words = _WORDS[game][name]
    elif game == "voyage":
        words = _voyage_words(live.state, action, name)
    elif name == "pass":
        words = "keep the cargo" if live.state.stage == StormStage.JETTISON else "save the effort"
    else:
        words = f"fire the {weapon} at her {word(part)}" if aimed else word(name)
    return capitalised(words) + "."


def _outcome(game: str, side: int, figures: dict[str, Any]) -> str:
    def mean(name: str) -> float:
        known = figures[name][~np.isnan(figures[name])]
        return float(known.mean()) if len(known) else 0.0

    if game == "chase":
        caught, escapes = percent(mean("quarry_caught")), percent(mean("quarry_escapes"))
        if side == Side.RED:
            return f"{caught} to catch her; {escapes} that she escapes"
        return f"{escapes} to escape; {caught} to be caught"
    if game == "storm":
        left = f"about {mean('hull_left'):.0f} hull, {percent(mean('cargo_share'))} of the cargo"
        afloat, made = 1 - mean("ship_lost"), f"{mean('distance'):.1f} segments made good"
        return f"{percent(afloat)} to stay afloat" + (f", with {left} and {made}" if afloat else "")
    when = f", on about day {mean('days_to_arrive'):.1f}" if mean("arrives") else ""
    return f"{percent(mean('arrives'))} to arrive{when}; {percent(mean('ship_lost'))} to be lost"


def explain_action(live: LiveGame, player: Policy, action: int) -> Option:
    with borrow(live.scenario, player.observes) as playouts:
        playouts.deal(live.batch, 0, SEEDS)
        playouts.step(action)
        playouts.play_on(played_by(player), TO_THE_END)
        side, figures = live.state.decision.side, live.game.measures(playouts.states)
        chance = float((playouts.states["result"]["winner"] == side).mean())
        reason = _outcome(live.game.name, side, figures) + "."
    return Option((action,), None, action_text(live, action), reason, chance)
