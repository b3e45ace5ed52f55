"""From a finished journal to a study's answer."""

from dataclasses import asdict, dataclass

from weathergage.engine.schema import Json
from weathergage.lab.findings import Findings
from weathergage.lab.folder import Journal
from weathergage.lab.plan import Plan
from weathergage.lab.study import FORMAT

MOST_CRASHES_LISTED = 20


@dataclass
class Conclusion:
    """`crashed` lists the first games that did, counting from 1 as everything that a user sees does."""

    plan: Plan
    findings: Findings
    errors: int
    crashed: list[int]
    seconds: float

    def plain(self) -> Json:
        study = self.plan.study
        return {
            "format": FORMAT,
            "kind": study.kind,
            "game": study.game,
            "title": self.plan.title(),
            "house_rules": study.rules["house_rules"],
            "seed": study.seed,
            "bots": list(study.bots),
            "games": study.games,
            **self.findings.keys,
            "errors": self.errors,
            "crashed": self.crashed,
            "seconds": self.seconds,
            "summary": self.findings.summary,
            "sections": [asdict(section) for section in self.findings.sections],
        }


def conclude(plan: Plan, journal: Journal) -> Conclusion:
    crashed = [number for number, result in enumerate(journal, 1) if "error" in result]
    findings = plan.findings(journal)
    findings.sections = [section for section in findings.sections if section.figures]
    if len(crashed) == journal.games:
        findings.summary, findings.sections = [], []
    if crashed:
        findings.summary.append(
            f"{len(crashed):,} of the {journal.games:,} games crashed, and are in none of these figures."
        )
    return Conclusion(plan, findings, len(crashed), crashed[:MOST_CRASHES_LISTED], round(journal.seconds, 4))
