"""A card shows the order that stray bombs and fires follow."""

import pytest

from tests.tora.sea import TORA, battle, rules, unit


@pytest.mark.parametrize("kind", [id for id, design in rules().designs.items() if design.locations])
def test_locations_run_from_bow_to_stern_both_high_and_low(kind):
    fight = battle(
        [unit(kind, 20, 20)], land=[{"points": [[15, 15], [25, 15], [25, 25], [15, 25]]}] * (kind == "fort")
    )
    sections = TORA.cards(fight.set_up())[0]["sections"]
    locations = fight.rules.data["ships"][kind]["locations"]
    for line in ("high", "low"):
        shown = [
            track["id"] for part in sections if line in part["title"].lower() for track in part["tracks"]
        ]
        assert shown == [id for id, location in locations.items() if location["line"] in (line, "both")]
