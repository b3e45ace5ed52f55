"""The rules' figures. Lengths are in hundredths of an inch, and angles in steps of 15 degrees."""

from __future__ import annotations

from typing import Any

from weathergage.engine.state import Rulebook
from weathergage.games.tora.rules.designs import Data, Design, Faction
from weathergage.games.tora.rules.geometry import STEP, length


class Book(Rulebook):
    def __init__(self, data: Data) -> None:
        super().__init__(data)
        self.memo: dict[object, Any] = {}  # sums that depend on these figures alone
        self.factions = {id: Faction(id, faction) for id, faction in data["factions"].items()}
        self.designs = {id: Design(id, ship, False, data) for id, ship in data["ships"].items()}
        self.designs.update({id: Design(id, flyer, True, data) for id, flyer in data["flyers"].items()})

        switches = data["switches"]
        self.boarding_rounds: int = switches["boarding_rounds"]
        self.defensive_range = length(switches["defensive_fire_range"])
        self.defend_each_activation: bool = switches["defend_each_activation"]
        self.defend_against_each: bool = switches["defend_against_each"]

        self.contact = length(data["table"]["contact"])
        self.command_range = length(data["turn"]["command_range"])
        self.wind_shift: int = data["turn"]["wind_shift"] // STEP
        self.breaks_at: list[int] = data["turn"]["breaks_at"]

        movement = data["movement"]
        self.sharpest_turn: int = movement["sharpest_turn"] // STEP
        self.run_before_turn = length(movement["run_before_turn"])
        self.back_off = length(movement["back_off"])
        self.head_to_wind: int = movement["head_to_wind"] // STEP
        self.following_wind: int = movement["following_wind"] // STEP
        self.half_move_turn: int = movement["half_move_turn"] // STEP
        self.whole_move_turn: int = movement["whole_move_turn"] // STEP
        self.ram_run = length(movement["ram_run"])
        self.ram_hits: list[int] = movement["ram_hits"]
        self.grounding_hits: list[int] = movement["grounding_hits"]

        gunnery = data["gunnery"]
        self.close_range = length(gunnery["close_range"])
        self.close_modifier: int = gunnery["close_modifier"]
        self.long_range = length(gunnery["long_range"])
        self.long_modifier: int = gunnery["long_modifier"]
        self.falling_modifier: int = gunnery["falling_modifier"]
        self.backfire_hits: list[int] = gunnery["backfire_hits"]

        damage = data["damage"]
        self.criticals: list[str] = damage["criticals"]
        self.critical_hits: list[int] = damage["critical_hits"]
        self.fires: list[str] = damage["fires"]
        self.repair: int = damage["repair"]
        self.repair_machinery: int = damage["repair_machinery"]

        air = data["air"]
        self.flyer_hits: list[str] = air["flyer_hits"]
        self.bomb_scatter: list[str] = air["bomb_scatter"]
        self.dive_scatter: list[str] = air["dive_scatter"]
        self.dive_dice: int = air["dive_dice"]
        self.dive_hits_on: int = air["dive_hits_on"]
        self.torpedo_strikes: list[str] = air["torpedo_strikes"]
        self.porpoise_modifier: int = air["porpoise_modifier"]
        self.torpedo_hits: list[int] = air["torpedo_hits"]
        self.limp_home: int = air["limp_home"]
        self.sits_out: int = air["sits_out"]
        self.rearm_waits: list[int] = air["rearm_waits"]

    def faction_of(self, design: Design) -> Faction:
        """For a model that belongs to no fleet, as in odds."""
        return self.factions[design.factions[0]] if design.factions else Faction("", {})
