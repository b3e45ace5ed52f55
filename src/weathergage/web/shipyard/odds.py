"""The odds page. Its draft holds one choice of attack, `a`, and perhaps a second, `b`."""

from dataclasses import dataclass
from fractions import Fraction

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from weathergage.engine.errors import InputError
from weathergage.engine.formats import OddsQuestion
from weathergage.engine.odds import Losses, odds
from weathergage.engine.ruleset import AnyRuleset
from weathergage.engine.schema import Json, validate
from weathergage.engine.shipyard import Group, counting, pick, table_at
from weathergage.engine.state import Rulebook
from weathergage.files.house_rules import HouseRules, stack_rules
from weathergage.games import GAMES
from weathergage.web.rendering import fragment, page, templates
from weathergage.web.shipyard.drafts import Draft, Drafted, game_named, setting_of, usable_rules
from weathergage.web.visitors import Visiting

router = APIRouter()
MOST_REPEATS = 12
SECONDS = 30
Spread = dict[int, Fraction]


@dataclass
class Toll:
    """What an attack does to one party, as plain data. Tracks that it cannot touch are left out."""

    tracks: dict[str, Spread]
    means: dict[str, float]
    destroyed: Fraction


@dataclass
class Answer:
    target: Toll
    attacker: Toll  # the first of them
    harm: Fraction
    attackers_lost: float


@dataclass
class Chart:
    """One track. Each row is a number of boxes, and its chance under each choice."""

    party: str
    track: str
    rows: list[tuple[int, list[Fraction]]]
    tallest: Fraction


def work_out(game: str, layers: list[HouseRules], question: Json) -> Answer:
    ruleset = game_named(game)
    found = odds(ruleset.stage(validate(OddsQuestion, question, ""), stack_rules(ruleset, layers)))
    lost = sum(losses.destroyed for losses in found.losses if losses is not found.target)
    return Answer(_toll(found.target), _toll(found.attacker), found.harm, float(lost))


def _toll(losses: Losses) -> Toll:
    tracks = {track: spread for track, spread in losses.tracks.items() if set(spread) != {0}}
    return Toll(tracks, {track: losses.mean(track) for track in tracks}, losses.destroyed)


def _forms(ruleset: AnyRuleset, rules: Rulebook, draft: Draft) -> dict[str, list[Group]]:
    forms = {}
    for choice in ("a", "b") if "b" in draft.data else ("a",):
        asked = table_at(draft.data, [choice])
        forms[choice] = groups = ruleset.shipyard.odds_form(rules, asked)
        repeats = counting(range(1, MOST_REPEATS + 1))
        groups[0].controls.insert(1, pick(asked, ("attackers",), "How many", repeats))
        groups[2].controls.insert(1, pick(asked, ("salvoes",), "Salvoes", repeats))
    return forms


def _question(groups: list[Group]) -> Json:
    question: Json = {}
    for control in (control for group in groups for control in group.controls):
        key, *track = control.path
        if not track:
            question[str(key)] = control.value
        elif control.value != "0":
            question.setdefault(str(key), {})[track[0]] = control.value
    return question


def _charts(answers: list[Answer]) -> list[Chart]:
    charts = []
    for party in ("target", "attacker"):
        tolls: list[Toll] = [getattr(answer, party) for answer in answers]
        for track in dict.fromkeys(track for toll in tolls for track in toll.tracks):
            spreads = [toll.tracks.get(track, {0: Fraction(1)}) for toll in tolls]
            boxes = range(max(max(spread) for spread in spreads) + 1)
            rows = [(lost, [spread.get(lost, Fraction(0)) for spread in spreads]) for lost in boxes]
            charts.append(Chart(party, track, rows, max(max(chances) for _, chances in rows)))
    return charts


def _fine_percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 2000):
        return "<0.1%"
    return ">99.9%" if Fraction(1999, 2000) <= chance < 1 else f"{float(chance):.1%}".replace(".0%", "%")


templates.filters["fine_percent"] = _fine_percent


@router.get("/odds")
def odds_page(request: Request, visitor: Visiting, game: str = "") -> HTMLResponse:
    ruleset = game_named(game or next(iter(GAMES)))
    rules = setting_of(visitor, ruleset, None).ids
    draft = {"game": ruleset.id, "data": {"a": {}}, "rules": rules, "view": {}}
    return page(request, "shipyard/odds.html", ruleset=ruleset, draft=draft)


@router.post("/ui/odds/view")
def view(draft: Drafted, visitor: Visiting) -> Json:
    visitor.spend("previews")
    rules, problem = usable_rules(visitor, draft.ruleset, draft.rules)
    forms = _forms(draft.ruleset, rules, draft)
    return {
        "html": fragment(
            "shipyard/odds_view.html", forms=forms, problem=problem, first=draft.data.get("a", {})
        )
    }


@router.post("/ui/odds/answer")
def answer(draft: Drafted, visitor: Visiting) -> Json:
    rules, problem = usable_rules(visitor, draft.ruleset, draft.rules)
    layers = [] if problem else draft.layers(visitor)
    forms = _forms(draft.ruleset, rules, draft)
    questions = {choice.upper(): _question(groups) for choice, groups in forms.items()}
    answers, refusals = {}, {}
    for choice, question in questions.items():
        try:
            answers[choice] = visitor.calculate(work_out, draft.game, layers, question, seconds=SECONDS)
        except InputError as error:
            refusals[choice] = str(error)
    context = {"answers": answers, "refusals": refusals, "questions": questions, "game": draft.game}
    return {"html": fragment("shipyard/odds_answer.html", charts=_charts(list(answers.values())), **context)}
