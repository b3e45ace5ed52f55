"""The captain's temperament. The weights were tuned by playing captains against one another."""

from __future__ import annotations


class Style:
    def __init__(self) -> None:
        # What a box is worth, as a share of the ship.
        self.hull = 1.0
        self.crew = 0.6
        self.firepower = 0.4
        self.rigging = 0.2
        self.fearless_rigging = 0.2
        self.spare_boxes = 3.0
        # A broadside that bears: on an enemy that has sailed, on one yet to sail, and next turn.
        self.sure_shot = 1.0
        self.likely_shot = 0.6
        self.next_shot = 0.35
        # The same for the enemy's broadsides.
        self.sure_danger = 0.6
        self.likely_danger = 0.3
        self.next_danger = 0.2
        # What either could do after one more move.
        self.prospect = 0.3
        self.threat = 0.1
        self.threat_unsailed = 0.1
        # Seamanship.
        self.closing = 0.15
        self.impatience = 0.02
        self.pointing = 0.1
        self.way = 0.1
        self.in_irons = 0.5
        self.windward = 0.02
        self.lee_shore = 0.4
        self.company = 0.05
        # Boarding, feats and holding fire.
        self.alongside = 0.4
        self.boarding_margin = 0.3
        self.pinned = 0.5
        self.blast_near = 0.3
        self.feat_margin = 0.5
        self.hold_fire = 0.4
        self.mending = 0.3
