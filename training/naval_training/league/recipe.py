"""The league's numbers."""

from __future__ import annotations

from dataclasses import dataclass, replace

SELF, PAST = "self", "past"
LEAGUE = (*[SELF] * 7, *[PAST] * 3, *["scripted"] * 7, *["doctrines"] * 3)
"""Each entry gets an equal share of the games. `doctrines` is all of them in turn."""


@dataclass(frozen=True)
class Recipe:
    games: int = 320
    steps: int = 96
    """Decisions in each game between one update and the next."""
    minibatches: int = 12
    epochs: int = 1
    learning_rate: float = 4e-4
    lessons: float = 0.25
    """The share of the run that only imitates the script. Its pull takes as long to fade."""
    lesson_rate: float = 2e-3
    lesson_minibatches: int = 48
    entropy: float = 0.008
    last_entropy: float = 0.002
    clip: float = 0.2
    value_weight: float = 2.0
    motive_pull: float = 0.05
    """How hard an agent with a motive is kept to the script, which is known to obey it."""
    trace_a_round: float = 0.55
    """GAE's lambda over one round, however many decisions that holds."""
    trace_a_decision: float = 0.99
    sure: float = 0.97
    sure_kept: float = 0.25
    """Routine choices teach little, so only this share of those that sure is learnt from."""
    past_selves: int = 4
    rough_share: float = 0.15
    """Of games with motives, edits and limited sight."""


def recipe_for(device: str, imitating: bool, fine_tuning: bool) -> Recipe:
    recipe = Recipe()
    if device != "cpu":
        recipe = replace(recipe, games=32768, minibatches=80, epochs=2, lessons=0.06)
        recipe = replace(recipe, lesson_minibatches=200)
    if imitating:
        return replace(recipe, lessons=1.0)
    if not fine_tuning:
        return recipe
    recipe = replace(recipe, lessons=0.0, entropy=recipe.last_entropy)
    if device != "cpu":
        return replace(recipe, minibatches=48)
    # A CPU's few games are too noisy a guide for long steps away from a good network.
    return replace(recipe, learning_rate=recipe.learning_rate / 4)
