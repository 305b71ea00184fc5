"""Choosing between the real games and the rulebook's quick stand-ins."""

from __future__ import annotations

from dataclasses import replace

from naval_env.game import Scenario
from naval_env.voyage.loading import VoyageScenario


def hands_over(scenario: Scenario) -> bool:
    return bool(getattr(scenario.template[0], "handovers", False))


def with_handovers(scenario: Scenario, on: bool | None = True) -> Scenario:
    """None leaves it as it is. A voyage that has chosen some of its handovers keeps its choice."""
    if on is None or on == hands_over(scenario) or scenario.game.name == "battle":
        return scenario
    template = scenario.template.copy()
    template["handovers"] = on
    if isinstance(scenario, VoyageScenario):
        switches = template[0].setup.switches
        switches.battle = switches.chase = switches.storm = on
    return replace(scenario, template=template)
