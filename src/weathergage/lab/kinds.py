"""The questions that the lab answers."""

from weathergage.lab.plan import Plan
from weathergage.lab.simulation import Simulation
from weathergage.lab.study import Kind, Study

PLANS: dict[Kind, type[Plan]] = {"simulate": Simulation}


def plan_for(study: Study) -> Plan:
    return PLANS[study.kind](study)
