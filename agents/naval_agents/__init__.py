"""Policies for Naval: scripted doctrines and trained captains, and evaluating them."""

from naval_agents.advice import Advice, Option, advise
from naval_agents.catalogue import DIFFICULTIES, load, policies
from naval_agents.evaluation import Evaluation, evaluate
from naval_agents.forecast import Forecast, forecast
from naval_agents.odds.balancing import Suggestion, suggest
from naval_agents.policy import Policy
from naval_agents.results import save_results
from naval_agents.tournament import Tournament, round_robin

__all__ = [
    "DIFFICULTIES",
    "Advice",
    "Evaluation",
    "Forecast",
    "Option",
    "Policy",
    "Suggestion",
    "Tournament",
    "advise",
    "evaluate",
    "forecast",
    "load",
    "policies",
    "round_robin",
    "save_results",
    "suggest",
]
