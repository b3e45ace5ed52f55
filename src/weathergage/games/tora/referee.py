"""What this game gives the referee for games with miniatures."""

from weathergage.engine.schema import Json


class ToraReferee:
    def open_sea(self, fleets: list[Json]) -> Json:
        placed = [
            fleet | {"side": side, "ships": [ship | {"at": None, "heading": None} for ship in fleet["ships"]]}
            for side, fleet in enumerate(fleets)
        ]
        corners = [(0, 0), (30, 0), (30, 30), (0, 30)]
        land = [
            {"points": [(x + left, y + 8) for x, y in corners]} for left in (8, 56, 394, 442)
        ]  # for forts
        return {"game": "tora", "fleets": placed, "table": [480, 480], "land": land}
