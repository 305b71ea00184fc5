"""What a square is good for: the blow that it allows, and the reply that it invites."""

from __future__ import annotations

from naval_agents.scripted.captain import exposure, risk_from
from naval_agents.scripted.doctrine import Doctrine
from naval_agents.scripted.odds import PERCENT, POINT
from naval_agents.scripted.survey import FOES, Notes, best_volley, survey_guns
from naval_env.battle.errands import escape_edge
from naval_env.battle.grid import (
    Pose,
    box_of,
    footprint,
    in_squares,
    overlap,
    pose_of,
    rakes,
    squares_apart,
    squares_to_edge,
)
from naval_env.battle.movement import bow_square
from naval_env.battle.orders import Order
from naval_env.battle.roster import vessel_of
from naval_env.battle.state import Agent
from naval_env.battle.terms import Arc, Depth, Facing, Kind, Objective, Status, Turn, has
from naval_env.drawing.cast import Cast
from naval_env.drawing.wording import listed, plural, word
from naval_env.records import NOBODY


class Position:
    """The script's sums, in plain hull points rather than by any doctrine's weights."""

    def __init__(self, cast: Cast, actor: Agent) -> None:
        self._cast, self._battle, self._actor = cast, cast.battle, actor
        battle, plain, self._notes = cast.battle, Doctrine.blank(), Notes.blank()
        slots = [slot for slot in range(FOES) if has(battle.draft.filled, slot)]
        foes = {slot: battle.agents[battle.draft.targets[slot]] for slot in slots}
        self._foes = {slot: foe for slot, foe in foes.items() if foe.status == Status.ACTIVE}
        for slot, foe in self._foes.items():
            survey_guns(battle, plain, actor, foe, False, self._notes.foes[slot].mine)
            survey_guns(battle, plain, foe, actor, False, self._notes.foes[slot].theirs)

    def at(self, there: Pose, order: Order) -> list[str]:
        battle, actor = self._battle, self._actor
        open_to = {slot: exposure(battle, actor, foe, there) for slot, foe in self._foes.items()}
        risk = sum(risk_from(battle, self._notes, slot, there) * open_to[slot] for slot in open_to)
        points = 0 if actor.depth == Depth.SUBMERGED else round(risk / (POINT * PERCENT))
        blow = self._ram(there, order) or self._volley(there, open_to) or self._approach(there)
        reply = f"risks about {points} in reply" if points else "safe from reply"
        return [clause for clause in (self._errand(there), blow, reply) if clause]

    def deck_odds(self, target: int) -> str:
        ours, theirs = (
            vessel_of(self._battle, ship) for ship in (self._actor, self._battle.agents[target])
        )
        return f"{ours.deck_hp} HP on deck against their {theirs.deck_hp}"

    def _feet(self, squares: int) -> str:
        return f"{squares * self._battle.sea.scale:,} ft"

    def _errand(self, there: Pose) -> str:
        battle, hull = self._battle, footprint(there)
        if self._actor.kind != Kind.VESSEL:
            return ""
        if (edge := escape_edge(battle, self._actor)) != NOBODY:
            away = self._feet(squares_to_edge(battle, hull, edge) + 1)
            return f"{away} from escape to the {word(Facing(edge).name)}"
        if battle.sea.objective == Objective.HOLD:
            squares = squares_apart(hull, box_of(battle.sea.hold_area))
            return f"{self._feet(squares)} from the water to hold" if squares else "holds the water"
        return ""

    def _ram(self, there: Pose, order: Order) -> str:
        run = order.ahead if order.turn == Turn.NONE else order.onward
        if run > 0 and run >= in_squares(self._battle, self._battle.rules.ram_run):
            for foe in self._foes.values():
                if overlap(bow_square(there, 1), foe.area):
                    return f"lines up a ram on {self._cast.name(foe.id)}"
        return ""

    def _volley(self, there: Pose, open_to: dict[int, int]) -> str:
        best, text = 0, ""
        for slot, foe in self._foes.items():
            guns = self._notes.foes[slot].mine
            worth, arc = best_volley(self._battle, guns, there, pose_of(foe), False, NOBODY)
            points = round(worth * open_to[slot] / (POINT * PERCENT))
            if points > best and foe.depth != Depth.SUBMERGED:
                close = (
                    squares_apart(footprint(there), box_of(foe.area)) <= guns[arc].normal_squares
                )
                raking = close and guns[arc].rake_percent > PERCENT
                verb = "rake" if raking and rakes(footprint(there), pose_of(foe)) else "bear on"
                best, text = (
                    points,
                    f"{self._guns(arc)} {verb} {self._cast.name(foe.id)} for about {points}",
                )
        return text

    def _guns(self, arc: int) -> str:
        if arc <= Arc.STARBOARD:
            return f"the {word(Arc(arc).name)} guns"
        vessel = vessel_of(self._battle, self._actor)
        batteries = vessel.batteries[: vessel.battery_count]
        kinds = (self._cast.labels[each.label] for each in batteries if each.arc > Arc.STARBOARD)
        return f"the {listed(map(plural, dict.fromkeys(kinds)))}"

    def _approach(self, there: Pose) -> str:
        gaps = {
            foe.id: squares_apart(footprint(there), box_of(foe.area)) for foe in self._foes.values()
        }
        if not gaps:
            return ""
        nearest = min(gaps, key=gaps.__getitem__)
        now = squares_apart(box_of(self._actor.area), box_of(self._battle.agents[nearest].area))
        name, feet = self._cast.name(nearest), self._feet(gaps[nearest])
        if gaps[nearest] <= 1:
            return f"{'stays' if now <= 1 else 'comes'} alongside {name}"
        if gaps[nearest] == now:
            return f"keeps {feet} from {name}"
        return (
            f"closes to {feet} of {name}" if gaps[nearest] < now else f"opens to {feet} from {name}"
        )
