"""The board's one question: what orders take this model there?"""

from typing import Annotated

from pydantic import Field

from weathergage.engine.errors import InputError
from weathergage.engine.schema import Json, Schema, validate
from weathergage.engine.state import NOBODY
from weathergage.games.tora.rules.geometry import INCH, STEP, inches, length
from weathergage.games.tora.rules.state import Craft, ToraState
from weathergage.games.tora.table.moves import ghosts
from weathergage.games.tora.table.plans import Planner

Index = Annotated[int, Field(ge=0, strict=True)]


class Wish(Schema):
    model: Index
    x: float = Field(strict=True)
    y: float = Field(strict=True)
    heading: Annotated[int, Field(ge=0, lt=360, multiple_of=STEP, strict=True)] | None = None
    target: Index | None = None
    """An enemy to make for, instead of the point."""
    alone: bool = False


def answer(state: ToraState, question: Json) -> Json:
    wish = validate(Wish, question, "question")
    for field, value, size in (("x", wish.x, state.sea.width), ("y", wish.y, state.sea.depth)):
        if not 0 <= value <= size / INCH:
            raise InputError(f"question: {field}: off the table, which runs from 0 to {inches(size)}")
    craft = _model(state, wish.model, "model")
    if craft.side != state.to_act:
        raise InputError("question: model: this is none of yours")
    planner = Planner(state, craft, wish.alone)
    if wish.target is None:
        heading = NOBODY if wish.heading is None else wish.heading // STEP
        action = planner.to(length(wish.x), length(wish.y), heading)
    else:
        target = _model(state, wish.target, "target")
        if target.side == craft.side or not target.present:
            raise InputError("question: target: this is no enemy on the table")
        action = planner.towards(target)
    return {"action": str(action), "ghosts": ghosts(state, action)}


def _model(state: ToraState, index: int, field: str) -> Craft:
    if index >= len(state.crafts):
        raise InputError(f"question: {field}: there is no such model")
    return state.crafts[index]
