"""The shipyard's front page, and saving, copying, deleting, importing and exporting what is on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, PlainTextResponse

from weathergage.engine.errors import InputError
from weathergage.engine.ruleset import AnyRuleset
from weathergage.engine.schema import Json, Schema
from weathergage.files.house_rules import MOST_FILES, stack_rules
from weathergage.files.origins import our_figures
from weathergage.files.reading import game_of, parse_toml
from weathergage.files.scenarios import battle_from, built_in_scenarios
from weathergage.files.writing import toml_text
from weathergage.games import GAMES
from weathergage.web.documents import Document
from weathergage.web.house_rules import RuleIds, picked_layers, picked_rules, rules_choices
from weathergage.web.rendering import page
from weathergage.web.shipyard import battles, fleets, house_rules
from weathergage.web.shipyard.drafts import (
    RULES_USED,
    Draft,
    Drafted,
    game_named,
    remember_rules,
    setting_of,
    usable_rules,
)
from weathergage.web.visitors import Body, Visiting, Visitor

router = APIRouter()
Kind = Literal["fleet", "scenario", "house-rules"]
TIDY = {fleets.KIND: fleets.tidy, battles.KIND: battles.tidy, house_rules.KIND: house_rules.tidy}


class Defaults(Schema):
    rules: RuleIds


@dataclass
class Listing:
    document: Document
    summary: str = ""
    marks: list[tuple[str, str]] = field(default_factory=list)  # a tag's tone and its words


def _listing(visitor: Visitor, ruleset: AnyRuleset, saved: Document) -> Listing:
    setting = setting_of(visitor, ruleset, saved.id)
    listing = Listing(saved, marks=[("", name) for name in setting.names])
    listing.marks += [("warn", f"Deleted house rules: {name}") for name in setting.deleted]
    rules, _ = usable_rules(visitor, ruleset, setting.ids)
    try:
        if saved.kind == fleets.KIND:
            found = fleets.survey(ruleset, rules, saved.data)
            faction = fleets.faction_name(rules, found.data["faction"])
            listing.summary = f"{faction}, {found.report.points} of {found.report.limit} points"
            listing.marks += [("bad", "Illegal")] * (not found.report.legal)
            listing.marks += [("warn", "Costs changed")] * bool(fleets.repriced(found, setting.points))
        elif saved.kind == battles.KIND:
            sides = battle_from(ruleset, rules, saved.data, saved.name).sides()
            listing.summary = " against ".join(side["name"] for side in sides)
            listing.marks += [("bad", "Illegal fleet")] * any(side["errors"] for side in sides)
        else:
            listing.summary = str(saved.data.get("description", ""))
            house_rules.tidy(ruleset, picked_layers(visitor, ruleset, setting.ids), saved.data, saved.name)
    except InputError:
        listing.marks.append(("bad", "Needs attention"))
    return listing


@router.get("/shipyard")
def shipyard(request: Request, visitor: Visiting, game: str = "") -> HTMLResponse:
    latest = sorted((d for kind in TIDY for d in visitor.documents.all(kind)[:1]), key=lambda d: -d.updated)
    ruleset = game_named(game or next(iter([*(saved.game for saved in latest), *GAMES])))
    shelves = {
        kind: [_listing(visitor, ruleset, saved) for saved in visitor.documents.all(kind, ruleset.id)]
        for kind in TIDY
    }
    return page(
        request,
        "shipyard/index.html",
        ruleset=ruleset,
        shelves=shelves,
        sample_fleets=fleets.sample_fleets(ruleset.id),
        sample_battles={id: data for id, data in built_in_scenarios().items() if data["game"] == ruleset.id},
    )


@router.get("/ui/shipyard/our-figures/{game}")
def figures_to_fill_in(game: str) -> PlainTextResponse:
    return PlainTextResponse(our_figures(game_named(game)), media_type="application/toml")


@router.post("/ui/shipyard/defaults/{game}")
def remember_defaults(game: str, asked: Defaults, visitor: Visiting) -> Json:
    ruleset = game_named(game)
    picked_rules(visitor, ruleset, asked.rules)
    visitor.documents.save("default-rules", ruleset.title, {"ids": asked.rules}, ruleset.id)
    return {}


def _file(visitor: Visitor, kind: Kind, draft: Draft) -> Json:
    """A fleet is kept even while its rules are missing; anything else must work."""
    if kind == fleets.KIND:
        return fleets.trimmed(draft.ruleset, draft.data, "fleet")
    return TIDY[kind](draft.ruleset, draft.layers(visitor), draft.data, kind.replace("-", " "))


def _store(visitor: Visitor, kind: Kind, data: Json, rules: list[str], id: str | None = None) -> Json:
    ruleset, points = game_named(data["game"]), None
    if kind == fleets.KIND:
        found = fleets.survey(ruleset, usable_rules(visitor, ruleset, rules)[0], data)
        points = None if found.strangers else found.report.points
    saved = visitor.documents.save(kind, data["name"], data, id)
    remember_rules(visitor, saved, [other for other in rules if other != saved.id], points)
    return {"id": saved.id, "url": f"/shipyard/{kind}/{saved.id}"}


@router.post("/ui/shipyard/{kind}/save")
def save(kind: Kind, draft: Drafted, visitor: Visiting) -> Json:
    """One that was deleted in another tab is saved afresh."""
    still_there = draft.id and visitor.documents.find(kind, draft.id)
    return _store(visitor, kind, _file(visitor, kind, draft), draft.rules, draft.id if still_there else None)


@router.post("/ui/shipyard/{kind}/export")
def export(kind: Kind, draft: Drafted, visitor: Visiting) -> Json:
    data = _file(visitor, kind, draft)
    names = stack_rules(draft.ruleset, draft.layers(visitor)).data["house_rules"]
    note = f"# Made under these house rules: {', '.join(names)}\n" if names else ""
    return {"text": note + toml_text(data)}


@router.post("/ui/shipyard/{kind}/import")
def import_file(kind: Kind, body: Body, visitor: Visiting, name: str = "file") -> Json:
    visitor.spend("previews")
    source = " ".join(name.split())[:100] or "file"
    data = parse_toml(body, source)
    ruleset, refusals = game_of(data, source), []
    for ids in _likely_rules(visitor, ruleset, kind):
        try:
            tidied = TIDY[kind](ruleset, picked_layers(visitor, ruleset, ids), data, source)
        except InputError as error:
            refusals.append(error)
        else:
            return _store(visitor, kind, tidied, ids)
    raise refusals[0]


def _likely_rules(visitor: Visitor, ruleset: AnyRuleset, kind: Kind) -> Iterator[list[str]]:
    """A file does not name the house rules that it needs: try the defaults, then each of the latest."""
    usual = setting_of(visitor, ruleset, None).ids
    yield from ([], usual) if kind == house_rules.KIND else (usual, [])
    for choice in rules_choices(visitor, ruleset, [])[:MOST_FILES]:
        yield [*setting_of(visitor, ruleset, choice.id).ids, choice.id]


@router.post("/ui/shipyard/{kind}/{id}/copy")
def copy(kind: Kind, id: str, visitor: Visiting) -> Json:
    saved = visitor.documents.get(kind, id)
    rules = setting_of(visitor, game_named(saved.game), id).ids
    return _store(visitor, kind, saved.data | {"name": f"{saved.name[:110]} (copy)"}, rules)


@router.post("/ui/shipyard/{kind}/{id}/delete")
def delete(kind: Kind, id: str, visitor: Visiting) -> Json:
    saved = visitor.documents.get(kind, id)
    visitor.documents.delete(kind, id)
    visitor.documents.delete(RULES_USED, id)
    return {"url": f"/shipyard?game={saved.game}"}
