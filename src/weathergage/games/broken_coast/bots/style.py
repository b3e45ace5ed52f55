"""The captain's temperament. The weights were tuned by playing captains against one another."""

from __future__ import annotations


class Style:
    def __init__(self) -> None:
        # What a box is worth, as a share of the ship.
        self.hull = 1.0
        self.crew = 1.1
        self.firepower = 0.7
        self.rigging = 0.3
        self.fearless_rigging = 0.15
        self.trouble = 0.15
        self.spare_boxes = 6.0
        # A broadside that bears: on an enemy that has sailed, on one yet to sail, and next turn.
        self.sure_shot = 2.7
        self.likely_shot = 1.3
        self.next_shot = 0.5
        # The same for the enemy's broadsides.
        self.sure_danger = 1.9
        self.likely_danger = 0.6
        self.next_danger = 0.2
        # What either could do after one more move.
        self.prospect = 0.2
        self.threat = 0.05
        self.threat_unsailed = 0.45
        # Seamanship.
        self.closing = 0.15
        self.impatience = 0.02
        self.pointing = 0.1
        self.way = 0.25
        self.in_irons = 0.4
        self.windward = 0.02
        self.lee_shore = 0.3
        self.company = 0.8
        # Boarding, feats and holding fire.
        self.alongside = 0.3
        self.boarding_margin = 0.2
        self.pinned = 0.3
        self.blast_near = 1.4
        self.feat_margin = 0.5
        self.hold_fire = 0.25
        self.mending = 0.4
