"""What this game gives the referee for games with miniatures."""

from weathergage.engine.schema import Json


class CoastReferee:
    def open_sea(self, fleets: list[Json]) -> Json:
        placed = [
            fleet | {"side": side, "ships": [ship | {"at": None, "heading": None} for ship in fleet["ships"]]}
            for side, fleet in enumerate(fleets)
        ]
        land = [[11, 69, 10], [69, 69, 10]]  # for forts
        return {"game": "broken-coast", "fleets": placed, "columns": 80, "rows": 80, "land": land}
