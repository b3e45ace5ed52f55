"""The guided first battle. Units act in any order, so each lesson waits for its moment."""

from collections.abc import Sequence

from weathergage.engine.state import NOBODY, Event
from weathergage.engine.table import Lesson
from weathergage.games.tora.rules.designs import BOMB, CANNON, CATAPULT, FLIGHT_DECK, TORPEDO
from weathergage.games.tora.rules.options import landings
from weathergage.games.tora.rules.state import ACTIVATE, ATTACK, MOVE, Craft, ToraState
from weathergage.games.tora.rules.targeting import openings
from weathergage.games.tora.table.choices import ready


def _carries(craft: Craft, kind: str) -> bool:
    return any(weapon.kind == kind for weapon in craft.design.weapons)


class _Progress:
    """What the learner has done, and can do now."""

    def __init__(self, state: ToraState, side: int, events: Sequence[Event]) -> None:
        self.state = state
        self.deeds = [
            (event, state.crafts[event.model])
            for event in events
            if event.model != NOBODY and state.crafts[event.model].side == side
        ]
        acting = ready(state) if state.to_act == side else []
        self.ending = state.to_act == side and not acting
        self.moving = acting if state.phase in (ACTIVATE, MOVE) else []
        self.arms = {
            opening.weapon.kind
            for craft in (acting if state.phase == ATTACK else [])
            for opening in openings(state, craft)
        }

    def did(self, kind: str, carrying: str = "") -> int:
        """In how many events."""
        return sum(
            event.kind == kind and (not carrying or _carries(craft, carrying)) for event, craft in self.deeds
        )

    def next_is(self, carrying: str) -> list[Craft]:
        """The unit that the table picks first, if it has that weapon."""
        return [craft for craft in self.moving[:1] if _carries(craft, carrying)]


def lessons(state: ToraState, side: int, events: Sequence[Event]) -> list[Lesson]:
    progress = _Progress(state, side, events)
    has_deck = any(craft.side == side and craft.design.hangar == FLIGHT_DECK for craft in state.crafts)
    air = _flight_school(progress) if has_deck else []
    steered = sum(event.kind == "move" and not craft.flies for event, craft in progress.deeds)
    fired = progress.did("attack", CANNON) + progress.did("attack", CATAPULT)
    return [
        *air,
        Lesson(
            "Steer",
            "Tap the pale water, or drag the ship there, and the path is found for you. The round knob sets "
            "the final heading."
            + (" Keep the carrier near its planes, but away from the enemy." if air else ""),
            "T6",
            due=bool(progress.moving) and not progress.moving[0].flies and steered < 2,
            done=steered > 0,
        ),
        Lesson(
            "Open fire",
            "Tap the enemy for the exact odds. One die says both whether a shot hits and where, and then the "
            "target may save.",
            "T11",
            due=bool(progress.arms & {CANNON, CATAPULT}) and fired < 3,
            done=fired > 0,
        ),
        Lesson(
            "End the turn",
            "Every unit has acted. Until a die is rolled you can undo; otherwise press End the turn.",
            "T5",
            due=progress.ending,
            done=state.turn > 1,
        ),
        Lesson(
            "Win the honours",
            "Each enemy sunk scores its honours, and a fleet that loses two thirds of its own is beaten."
            + (" In a turn with no launch or landing, the carrier can fire too." if air else ""),
            "T18",
            due=state.turn > 1,
            done=state.scores[side] > 0,
        ),
    ]


def _flight_school(progress: _Progress) -> list[Lesson]:
    state = progress.state
    planes, bombers = progress.next_is(TORPEDO), progress.next_is(BOMB)
    spent = [plane for plane in planes if plane.spent and plane.present]
    sorties = [event.kind for event, craft in progress.deeds if _carries(craft, TORPEDO)]
    relaunched = "rearm" in sorties and "launch" in sorties[sorties.index("rearm") :]
    dropped, bombed = progress.did("attack", TORPEDO), progress.did("attack", BOMB)
    return [
        Lesson(
            "Launch",
            "With the torpedo planes picked, tap an enemy: they fly at it as far as they can. Then press "
            "Launch.",
            "T27",
            due=any(not plane.present for plane in planes) and not progress.did("launch", TORPEDO),
            done=progress.did("launch") > 0,
        ),
        Lesson(
            "Line up a torpedo run",
            "With the torpedo planes picked, tap an enemy. A torpedo runs one die in inches: Close in is "
            "surer, but Stand off keeps beyond defensive fire.",
            "T30",
            due=any(not plane.spent for plane in planes) and not dropped,
            done=dropped > 0 or TORPEDO in progress.arms,
        ),
        Lesson(
            "Drop the torpedoes",
            "Tap the target to see the exact odds for the whole squadron, then press Drop!",
            "T30",
            due=TORPEDO in progress.arms and not progress.did("rearm"),
            done=dropped > 0,
        ),
        Lesson(
            "Send in the dive bombers",
            "The sides take turns, one unit at a time. Bombers must touch their target: with them picked, "
            "tap an enemy, and they fly to it, or towards it.",
            "T32",
            due=bool(bombers) and not bombed,
            done=bombed > 0 or BOMB in progress.arms,
        ),
        Lesson(
            "Aim a bomb",
            "Tap the target, then a location on its card, and watch the odds change. Bombers never run out "
            "of bombs, but the crew fires first.",
            "T32",
            due=BOMB in progress.arms and bombed < 4,
            done=bombed > 0,
        ),
        Lesson(
            "Land to rearm",
            "A plane carries one torpedo. With the torpedo planes picked, tap the carrier, then Land."
            if any(landings(state, plane) for plane in spent)
            else "A plane carries one torpedo, and cannot land just now. Fly it close to the carrier, and "
            "hold the carrier's fire next turn.",
            "T31",
            due=bool(spent),
            done=progress.did("land") > 0,
        ),
        Lesson(
            "Launch a second strike",
            "The hangar panel, above the ships' cards, says when each plane will be ready. Keep up the "
            "bombing until then, and then launch them again.",
            "T31",
            due="rearm" in sorties and not relaunched and not progress.arms and not progress.ending,
            done=relaunched,
        ),
    ]
