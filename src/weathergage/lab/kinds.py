"""The questions that the lab answers."""

from weathergage.lab.comparison import Comparison
from weathergage.lab.matchups import Matchups
from weathergage.lab.plan import Plan
from weathergage.lab.prices import Prices
from weathergage.lab.simulation import Simulation
from weathergage.lab.study import Kind, Study

PLANS: dict[Kind, type[Plan]] = {
    "simulate": Simulation,
    "matchups": Matchups,
    "prices": Prices,
    "compare": Comparison,
}


def plan_for(study: Study) -> Plan:
    return PLANS[study.kind](study)
