"""The whole picture: for the DM, and for the players."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from naval_app.session.cards import display_name, gauges_of
from naval_app.session.leg import ROUND_NAMES, Leg
from naval_app.session.views import Card, Entry, PlayersView, Seat, Sighting
from naval_env.battle.terms import Kind, Status
from naval_env.drawing import storm, voyage
from naval_env.drawing.outcome import ending_text
from naval_env.drawing.wording import capitalised, weather_text, word
from naval_env.game import Side

_LOOKS = ((1.0, "unharmed"), (0.5, "battered"), (0.25, "badly hurt"), (0.0, "all but finished"))
_PLAIN_TO_SEE = ("on fire", "grappled", "boarded", "aground", "submerged", "flying", "in the water")


def situation(leg: Leg) -> str:
    scenario, state = leg.live.scenario, leg.live.state
    if leg.game == "battle":
        return capitalised(weather_text(state.sea)) + "."
    if leg.game == "chase":
        return f"{capitalised(word(state.band.name))} range."
    if leg.game == "voyage":
        return voyage.situation(scenario, state)
    return re.sub(r" Reward \S+$", "", storm.situation(scenario, state))


def stage_of(leg: Leg) -> str:
    state: Any = leg.live.state
    if leg.game == "chase":
        return "pick" if state.phase.name.endswith("PICKS") else "action"
    return word((state.turn.stage if leg.game == "battle" else state.stage).name)


def ending_of(leg: Leg, log: Sequence[Entry]) -> str:
    if not leg.live.over:
        return ""
    if leg.game == "battle":
        return ending_text(leg.cast(), leg.battle.result.winner)
    if leg.game == "chase":
        return next((entry.text for entry in reversed(log) if entry.kind == "play"), "")
    return situation(leg)


def turn_order(leg: Leg) -> list[int]:
    state = leg.live.state
    if not leg.has_ships:
        return list(range(leg.table.count.agents))
    if leg.game == "chase":
        return [state.runners[side].ship for side in (state.first, 1 - state.first)]
    agents = state.agents[list(state.turn_order[: state.count.enlisted])]
    is_present = (agents["status"] == Status.ACTIVE) | (agents["status"] == Status.DOWN)
    has_turns = is_present & ((agents["kind"] != Kind.UNIT) | agents["mustered"])
    return [int(index) for index in agents["id"][has_turns]]


def _is_seen(leg: Leg, card: Card, party: Side) -> bool:
    """A piece on the map, or someone who is on another side's deck."""
    battle = leg.battle
    agent = battle.agents[card.id]
    if agent.status in (Status.WAITING, Status.UNUSED):
        return False
    if agent.deck < 0:
        return card.home == card.agent and agent.enlisted
    if agent.deck != agent.id and battle.agents[agent.deck].side != party:
        return False
    return leg.is_seen_by(party, card.id)


def _sighting(leg: Leg, card: Card) -> Sighting:
    share = card.hp / max(card.max_hp, 1)
    looks = next(text for least, text in _LOOKS if share >= least)
    notes = [note for note in card.notes if note in _PLAIN_TO_SEE]
    notes += ["routed"] * (card.morale == "routed") + list(card.conditions)
    name = card.name if card.home == card.agent else capitalised(display_name(leg, card.id))
    looks = looks if card.status == "active" else card.status
    where = (card.deck, "", "") if "submerged" in notes else (card.deck, card.square, card.facing)
    return Sighting(card.agent, name, card.side, card.kind, *where, looks, tuple(notes))


def players_view(leg: Leg, cards: Sequence[Card], party: Side, log: Sequence[Entry]) -> PlayersView:
    side, live = party.name.lower(), leg.live
    ours = [
        replace(card, seat=Seat(), policy="", motive="", flee_at=0, strike_at=0)
        for card in cards
        if card.side == side and card.status != "waiting"
    ]
    seen = [card for card in cards if card.side != side and _is_seen(leg, card, party)]
    known = {card.id for card in (*ours, *seen)}
    cast = leg.cast() if leg.has_ships else None

    def called(agent: int) -> str:
        return capitalised(cast.name(agent) if cast else display_name(leg, agent))

    acting = live.state.decision.agent
    acting = acting if acting in known else leg.home_of(acting)
    return PlayersView(
        title=live.scenario.name,
        game=leg.game,
        round=live.state.round,
        round_name=ROUND_NAMES[leg.game],
        party=side,
        acting=called(acting) if acting in known and not live.over else "",
        situation=situation(leg),
        cards=tuple(ours),
        sightings=tuple(_sighting(leg, card) for card in seen),
        order=tuple(called(agent) for agent in turn_order(leg) if agent in known),
        gauges=gauges_of(leg),
        log=tuple(entry.public for entry in log if entry.public),
    )
