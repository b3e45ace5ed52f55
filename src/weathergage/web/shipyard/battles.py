"""Setting up a battle of one's own. The draft is a scenario."""

import contextlib
import re
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from weathergage.engine.errors import InputError
from weathergage.engine.ruleset import AnyRuleset
from weathergage.engine.schema import Id, Json, Schema, known, validate
from weathergage.engine.shipyard import Control, Option, Plan
from weathergage.engine.state import Rulebook
from weathergage.files.house_rules import HouseRules, stack_rules
from weathergage.files.scenarios import battle_from, built_in_scenarios
from weathergage.web.rendering import fragment
from weathergage.web.shipyard import fleets
from weathergage.web.shipyard.captions import captions
from weathergage.web.shipyard.drafts import Drafted, editor, game_named, setting_of, usable_rules
from weathergage.web.visitors import Visiting, Visitor

router = APIRouter()
KIND = "scenario"
Length = Annotated[float, Field(ge=-1000, le=1000)]


class Command(Schema):
    """`muster` a fleet, lay a `sea`, `brush` the map `at` a point, deploy automatically or move a `unit`."""

    fleet: int = Field(0, ge=0)
    muster: Id | None = None
    sea: Id | None = None
    brush: Id | None = None
    at: tuple[Length, Length] = (0, 0)
    automatic: bool = False
    unit: int | None = None
    by: tuple[Length, Length] = (0, 0)
    turns: int = Field(0, ge=-24, le=24)


class Seats(Schema):
    seats: list[Id] = Field(max_length=2)


def tidy(ruleset: AnyRuleset, layers: Sequence[HouseRules], data: Json, source: str) -> Json:
    """The scenario as its file should read, once it has passed under these house rules."""
    battle_from(ruleset, stack_rules(ruleset, layers), data, source)
    return _trimmed(ruleset, data, source)


def _trimmed(ruleset: AnyRuleset, data: Json, source: str = "") -> Json:
    scenario = validate(ruleset.scenario_schema, data, source)
    kept = scenario.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    for fleet in kept["fleets"]:
        fleet.pop("game", None)
    return {"game": "", "name": ""} | kept | {"game": ruleset.id, "name": scenario.name or "Unnamed battle"}


class Deployment:
    """A scenario being changed. Each change gives a new scenario, or raises InputError."""

    def __init__(self, ruleset: AnyRuleset, rules: Rulebook, data: Json) -> None:
        self.ruleset, self.rules, self.yard = ruleset, rules, ruleset.shipyard
        self.scenario = validate(ruleset.scenario_schema, data, "").plain()

    def plan(self, scenario: Json) -> Plan:
        checked = validate(self.ruleset.scenario_schema, scenario, "", self.rules.data)
        return self.yard.plan(self.rules, checked.plain())

    def bare_plan(self) -> Plan:
        return self.yard.plan(self.rules, self.scenario | {"fleets": [], "objectives": []})

    def automatic(self) -> Json:
        return self.scenario | {
            "fleets": [fleets.undeployed(self.ruleset, f) for f in self.scenario["fleets"]]
        }

    def mustered(self, number: int, fleet: Json) -> Json:
        present = self.scenario["fleets"]
        if number >= len(present):
            raise InputError("fleet: this battle has no such fleet")
        if not fleet.get("ships"):
            raise InputError(f"{fleet['name']} has no ships yet.")
        joining = fleets.undeployed(self.ruleset, fleet) | {"side": present[number]["side"]}
        return self.scenario | {"fleets": [*present[:number], joining, *present[number + 1 :]]}

    def with_sea(self, id: str) -> Json:
        id = known("sea", id, [sea.value for sea in self.yard.seas])
        return self.automatic() | self.yard.sea(self.rules, self.scenario, id)

    def painted(self, brush: str, at: tuple[float, float]) -> Json:
        """Terrain may not be laid over a ship that was placed by hand, nor taken from under a fort."""
        brush = known("brush", brush, [option.value for option in self.yard.brushes])
        changed = self.scenario | self.yard.painted(self.bare_plan(), self.scenario, brush, at)
        if self._stands(self.scenario):
            self.plan(changed)
        return changed

    def moved(self, command: Command) -> Json:
        """Every other unit is held where it is, so that the rest of its line does not close up."""
        plan = self.plan(self.scenario)
        berths = {(piece.fleet, piece.unit): piece.berth for piece in plan.pieces}
        piece = next((p for p in plan.pieces if (p.fleet, p.unit) == (command.fleet, command.unit)), None)
        if piece is None:
            raise InputError("unit: this battle has no such unit")
        if not self._stands(self._berthed(berths)):  # a line so crowded that only the automatic spacing fits
            berths = {}
        berths[piece.fleet, piece.unit] = self.yard.moved(plan, piece, command.by, command.turns)
        changed = self._berthed(berths)
        self.plan(changed)
        return changed

    def _berthed(self, berths: dict[tuple[int, int], Json]) -> Json:
        held = [
            fleet
            | {"ships": [entry | berths.get((f, unit), {}) for unit, entry in enumerate(fleet["ships"])]}
            for f, fleet in enumerate(self.scenario["fleets"])
        ]
        return self.scenario | {"fleets": held}

    def _stands(self, scenario: Json) -> bool:
        try:
            self.plan(scenario)
        except InputError:
            return False
        return True


def _fleet(visitor: Visitor, ruleset: AnyRuleset, id: str) -> Json:
    saved = visitor.documents.find(fleets.KIND, id)
    if saved and saved.game == ruleset.id:
        return fleets.trimmed(ruleset, saved.data, saved.name)
    return fleets.sample_fleet(ruleset.id, id)


def _obey(visitor: Visitor, battle: Deployment, command: Command) -> Json:
    if command.muster:
        return battle.mustered(command.fleet, _fleet(visitor, battle.ruleset, command.muster))
    if command.sea:
        return battle.with_sea(command.sea)
    if command.automatic:
        return battle.automatic()
    try:
        return battle.painted(command.brush, command.at) if command.brush else battle.moved(command)
    except InputError as error:
        raise InputError(re.sub(r"^fleets\S*: ", "Not there: ", str(error))) from None


@router.get("/shipyard/scenario/new")
def new_battle(
    request: Request, visitor: Visiting, game: str, sample: str = "", fleet: str = ""
) -> HTMLResponse:
    ruleset = game_named(game)
    samples = {id: data for id, data in built_in_scenarios().items() if data["game"] == ruleset.id}
    data = samples[known("scenario", sample or f"{ruleset.id}-standard", samples)]
    if not sample:
        data = Deployment(ruleset, stack_rules(ruleset), data).automatic() | {
            "name": "My battle",
            "briefing": "",
        }
    if fleet:
        data = Deployment(ruleset, stack_rules(ruleset), data).mustered(0, _fleet(visitor, ruleset, fleet))
    return editor(request, KIND, ruleset, _trimmed(ruleset, data), None, setting_of(visitor, ruleset, fleet))


@router.get("/shipyard/scenario/{id}")
def saved_battle(request: Request, visitor: Visiting, id: str) -> HTMLResponse:
    saved = visitor.documents.get(KIND, id)
    ruleset = game_named(saved.game)
    data = _trimmed(ruleset, saved.data, saved.name)
    return editor(request, KIND, ruleset, data, id, setting_of(visitor, ruleset, id))


@router.post("/ui/shipyard/scenario/view")
def view(draft: Drafted, visitor: Visiting) -> Json:
    visitor.spend("previews")
    ruleset, answer = draft.ruleset, {}
    rules, problem = usable_rules(visitor, ruleset, draft.rules)
    battle = Deployment(ruleset, rules, draft.data)
    if draft.command:
        answer["data"] = _trimmed(
            ruleset, _obey(visitor, battle, validate(Command, draft.command, "request"))
        )
        battle = Deployment(ruleset, rules, answer["data"])
    scenario, plan = battle.scenario, None
    try:
        plan = battle.plan(scenario)
    except InputError as error:
        problem = f"{problem}\n{error}".strip()
        with contextlib.suppress(InputError):
            plan = battle.bare_plan()
    saved = visitor.documents.all(fleets.KIND, ruleset.id)
    choices = [Option(fleet.id, fleet.name, group="Your fleets") for fleet in saved]
    choices += [Option(id, f["name"], group=f["from"]) for id, f in fleets.sample_fleets(ruleset.id).items()]
    html = fragment(
        "shipyard/scenario_view.html",
        ruleset=ruleset,
        scenario=scenario,
        plan=plan,
        captions=captions,
        problem=problem,
        choices=choices,
        surveys=[fleets.survey(ruleset, rules, fleet) for fleet in scenario["fleets"]],
        about=[
            Control(("name",), "Name", "text", scenario["name"]),
            Control(("briefing",), "Briefing", "prose", scenario["briefing"]),
        ],
        conditions=ruleset.shipyard.conditions(rules, scenario),
    )
    return answer | {"html": html}


@router.post("/ui/shipyard/scenario/play")
def play(draft: Drafted, visitor: Visiting) -> Json:
    rules = stack_rules(draft.ruleset, draft.layers(visitor))
    battle = battle_from(draft.ruleset, rules, draft.data, "battle")
    return {"url": visitor.start_battle(battle, validate(Seats, draft.command, "request").seats)}
