"""A refereed battle among a visitor's documents."""

from weathergage.engine.battle import Battle
from weathergage.engine.errors import InputError
from weathergage.engine.schema import Json, validate
from weathergage.engine.scorebook import FORMAT, Scorebook, Stored
from weathergage.files.house_rules import check_rules
from weathergage.files.reading import game_of
from weathergage.web.visitors import Visitor

KIND = "refereed-battle"


def open_scorebook(data: Json, source: str) -> Scorebook:
    if data["format"] > FORMAT:
        raise InputError(f"{source}: format: a later release of Weather Gage saved this; upgrade to open it")
    stored, ruleset = validate(Stored, data, source), game_of(data, source)
    rules = check_rules(ruleset, stored.rules, source)
    scenario = validate(ruleset.scenario_schema, stored.scenario, source, rules.data).plain()
    return Scorebook(Battle(ruleset, rules, scenario), stored)


def load(visitor: Visitor, id: str) -> Scorebook:
    document = visitor.documents.get(KIND, id)
    return open_scorebook(document.data, document.name)


def save(visitor: Visitor, book: Scorebook, id: str | None = None) -> str:
    book.stored.seq += 1
    name = " v ".join(book.battle.side_name(side) for side in (0, 1))
    return visitor.documents.save(
        KIND, name, book.stored.model_dump(mode="json", exclude_defaults=True), id
    ).id
