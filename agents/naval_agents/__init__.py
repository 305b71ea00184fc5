"""Policies for Naval: scripted doctrines and trained captains, and evaluating them."""

from naval_agents.advice import Advice, Option, advise
from naval_agents.catalogue import DIFFICULTIES, load, policies
from naval_agents.evaluation import Evaluation, evaluate
from naval_agents.forecast import Forecast, forecast
from naval_agents.policy import Policy

__all__ = [
    "DIFFICULTIES",
    "Advice",
    "Evaluation",
    "Forecast",
    "Option",
    "Policy",
    "advise",
    "evaluate",
    "forecast",
    "load",
    "policies",
]
