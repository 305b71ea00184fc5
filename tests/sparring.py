"""Simple opponents to measure the scripted captain against."""

from naval_agents import Policy, load
from naval_env.battle.actions import Action, Asking, Slot
from naval_env.battle.grid import box_of, footprint, squares_apart
from naval_env.battle.movement import destination, leaves_map
from naval_env.battle.offers import course_of
from naval_env.battle.terms import Kind, Stage
from naval_env.battle.turns import acting
from naval_env.compiler import kernel, rule


class Passer(Policy):
    name = "always passing"

    def act_batch(self, batch, where=None):  # noqa: ARG002
        """The pass, or whatever comes first when there is none."""
        return batch.last.action_mask.argmax(axis=1)


@rule
def closest_course(battle, ship):
    foe = box_of(battle.agents[battle.draft.targets[Slot.FOES]].area)
    best, least = battle.decision.actions[0], squares_apart(box_of(ship.area), foe)
    for index in range(1, battle.decision.count):
        action = battle.decision.actions[index]
        if action < Action.FLEE and not leaves_map(battle, ship, course_of(battle, ship, action)):
            squares = squares_apart(
                footprint(destination(ship, course_of(battle, ship, action))), foe
            )
            if squares < least:
                best, least = action, squares
    return best


@kernel
def close_and_fire(battles, actions):
    for index in range(len(battles)):
        battle = battles[index]
        if battle.result.over or acting(battle).kind != Kind.VESSEL:
            continue
        offered = battle.decision.actions
        actions[index] = offered[0]
        if battle.turn.stage == Stage.MOVE:
            actions[index] = closest_course(battle, acting(battle))
        elif battle.draft.asking == Asking.VERB and battle.decision.count > 1:
            actions[index] = offered[1] if offered[1] <= Action.FIRE_BALLISTAS else offered[0]


class Closer(Policy):
    """Its ship closes and fires at the hull. Its officers idle, or do as the script's would."""

    def __init__(self, officers=False):
        self.name = "closes and fires" + ", with the script's officers" * officers
        self._others = load("scripted") if officers else Passer()

    def act_batch(self, batch, where=None):
        actions = self._others.act_batch(batch, where)
        close_and_fire(batch.states, actions)
        return actions
