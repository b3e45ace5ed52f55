"""What the board script draws. static/hexes.js and static/marks.js give the same shapes as types."""

from collections.abc import Iterable

from weathergage.engine.schema import Json
from weathergage.games.broken_coast.rules.book import CHITS
from weathergage.games.broken_coast.rules.hexes import (
    PORT,
    STARBOARD,
    around,
    distance,
    in_fan,
    place,
)
from weathergage.games.broken_coast.rules.state import NO_CHIT, Coast, Ship

DRAWN_ENGINES = ("oars", "ghostly-winds")  # any other is drawn as steam


def places(hexes: Iterable[int]) -> list[list[int]]:
    return [place(hex) for hex in sorted(hexes)]


def berth(ship: Ship) -> Json:
    return {"bow": place(ship.bow), "heading": ship.heading}


def chart(state: Coast) -> Json:
    sea = state.sea
    return {
        "columns": sea.columns,
        "rows": sea.rows,
        "land": places(sea.land),
        "fog": places(sea.fog),
        "areas": [{"side": goal.side, "hexes": places(goal.area)} for goal in sea.objectives if goal.area],
        "ships": [_design(ship) for ship in state.ships],
    }


def _design(ship: Ship) -> Json:
    profile = ship.profile
    engine = next((id for id in profile.upgrades if id in DRAWN_ENGINES), "steam")
    return {
        "id": ship.id,
        "name": ship.name,
        "side": ship.side,
        "faction": profile.faction,
        "fort": profile.fort,
        "square": profile.rig == "square",
        "masts": profile.masts,
        "engine": engine if profile.engine else "",
        "boxes": [profile.hull, profile.rigging, profile.crew],
    }


def scene(state: Coast) -> Json:
    return {
        "wind": state.wind,
        "calm": state.calm,
        "chit": None if state.chit == NO_CHIT else {"side": state.chit_side, "kind": CHITS[state.chit]},
        "cup": [{"side": chit // len(CHITS), "kind": CHITS[chit % len(CHITS)]} for chit in state.cup],
        "mist": [places([mist.first, mist.second]) for mist in state.mists],
        "grapples": state.grapples,
        "ships": [
            berth(ship)
            | {
                "fate": ship.fate,
                "lost": list(ship.tracks().values()),
                "masts": 0 if ship.profile.fort else ship.profile.masts - ship.masts_lost(),
                "guns": [ship.guns[side] + ship.specials[side] for side in (PORT, STARBOARD)],
                "loaded": ship.loaded,
            }
            for ship in state.ships
        ],
    }


def fans(state: Coast, ship: Ship, loaded_only: bool = False) -> list[Json]:
    """The hexes that each weapon's broadsides cover, whatever may block the lines (B11)."""
    found = []
    for weapon in filter(None, [state.book.guns, ship.profile.special]):
        hexes = {
            hex
            for side in (PORT, STARBOARD)
            if ship.count(weapon, side) and (ship.loaded[side] or not loaded_only)
            for start in (ship.bow, ship.stern)
            for hex in around(start, weapon.range)
            if in_fan(hex - start, ship.heading, side) and distance(start, hex) >= weapon.least_range
        }
        on_map = [hex for hex in hexes if hex in state.sea.water or hex in state.sea.land]
        found.append({"special": weapon is not state.book.guns, "hexes": places(on_map)})
    return found
