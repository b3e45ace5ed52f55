"""The captain's temperament. The weights were tuned by playing captains against one another."""

from __future__ import annotations


class Style:
    def __init__(self) -> None:
        # What a box is worth, as a share of the ship.
        self.hull = 1.0
        self.crew = 1.3
        self.firepower = 1.7
        self.rigging = 0.2
        self.fearless_rigging = 0.12
        self.wreckage = 1.8
        self.trouble = 0.15
        self.spare_boxes = 4.5
        # A broadside that bears: on an enemy that has sailed, on one yet to sail, and next turn.
        self.sure_shot = 2.7
        self.likely_shot = 1.2
        self.next_shot = 0.39
        # The same for the enemy's broadsides.
        self.sure_danger = 2.1
        self.likely_danger = 0.48
        self.next_danger = 0.15
        # What either could do after one more move.
        self.prospect = 0.25
        self.threat = 0.051
        self.threat_unsailed = 0.46
        # Seamanship.
        self.closing = 0.23
        self.impatience = 0.022
        self.pointing = 0.036
        self.way = 0.65
        self.in_irons = 0.36
        self.windward = 0.028
        self.lee_shore = 0.2
        self.company = 1.6
        # Boarding, feats and holding fire.
        self.alongside = 1.0
        self.boarding_margin = 0.28
        self.pinned = 0.16
        self.blast_near = 0.79
        self.feat_margin = 0.27
        self.hold_fire = 0.11
        self.mending = 0.48
