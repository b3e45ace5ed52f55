"""Finding a legal move to a wanted point, for the board."""

from __future__ import annotations

from typing import Final

from weathergage.engine.state import NOBODY, Action
from weathergage.games.tora.rules.actions import Hold, Place, Sail
from weathergage.games.tora.rules.designs import Drive
from weathergage.games.tora.rules.flight import nearest_place
from weathergage.games.tora.rules.geometry import EAST, FAR, HEADINGS, SOUTH, nearest, norm, turn_between
from weathergage.games.tora.rules.sailing import AHEAD, ASTERN, TURN, Course, Leg, Way, sternway, ways
from weathergage.games.tora.rules.state import Craft, ToraState
from weathergage.games.tora.rules.turn import movers

MOST_TURNS: Final = 4
MOST_TRIES: Final = 250
STEP_OFF: Final = 60.0  # ending 15 degrees off the wanted heading is as bad as missing by this much
TURN_COST: Final = 2.0  # of two paths to one point, take the simpler


class Sketch:
    """A sequence of turns, with the least run before each, and the movement left over to share out."""

    def __init__(self, headings: list[int], turns: list[int], runs: list[int], spare: int) -> None:
        self.headings = headings  # one more than there are turns
        self.turns = turns
        self.runs = runs
        self.spare = spare

    def fit(self, way: Way, east: float, south: float) -> tuple[float, list[Leg]]:
        """The runs that end nearest to this offset, and by how much they miss it."""
        for place, run in enumerate(self.runs):
            east -= EAST[self.headings[place]] * run
            south -= SOUTH[self.headings[place]] * run
        usable = [place for place, heading in enumerate(self.headings) if not way.stalls(heading)]
        least, extra = norm(east, south), {0: 0.0}
        for first in usable:
            for second in usable:
                if first <= second:
                    one, two = self.headings[first], self.headings[second]
                    along, then = _shares(one, two, east, south, float(self.spare))
                    miss = norm(
                        east - EAST[one] * along - EAST[two] * then,
                        south - SOUTH[one] * along - SOUTH[two] * then,
                    )
                    if miss < least - 0.01:
                        least, extra = miss, {second: then, first: along}
        legs: list[Leg] = []
        spare = self.spare
        for place, run in enumerate([*self.runs, 0]):
            more = min(spare, nearest(extra.get(place, 0.0)))
            spare -= more
            legs += [(AHEAD, run + more), (TURN, self.turns[place] if place < len(self.turns) else 0)]
        return least, [leg for leg in legs if leg[1]]


def _shares(one: int, two: int, east: float, south: float, spare: float) -> tuple[float, float]:
    """How to share `spare` between two headings so as to come near the offset."""
    cross = EAST[one] * SOUTH[two] - SOUTH[one] * EAST[two]
    if abs(cross) < 0.01:
        return min(spare, max(0.0, east * EAST[one] + south * SOUTH[one])), 0.0
    along = (east * SOUTH[two] - south * EAST[two]) / cross
    then = (south * EAST[one] - east * SOUTH[one]) / cross
    if along >= 0 and then >= 0 and along + then <= spare:
        return along, then
    apart_x, apart_y = EAST[one] - EAST[two], SOUTH[one] - SOUTH[two]
    along = (east - EAST[two] * spare) * apart_x + (south - SOUTH[two] * spare) * apart_y
    along = min(spare, max(0.0, along / (apart_x * apart_x + apart_y * apart_y)))
    return along, spare - along


def _sketches(way: Way) -> list[Sketch]:
    book = way.book
    gentle = [steps for steps in range(-book.sharpest_turn, book.sharpest_turn + 1) if steps]
    found = [Sketch([way.heading], [], [], way.straight)]
    found += [Sketch([way.heading, (way.heading + steps) % HEADINGS], [steps], [0], 0) for steps in gentle]
    growing = [Sketch([way.heading], [], [], way.speed)]
    for depth in range(MOST_TURNS):
        grown: list[Sketch] = []
        for sketch in growing:
            heading = sketch.headings[-1]
            for steps in [] if way.stalls(heading) else range(-11, 13):
                if not steps or (
                    depth > 1 and steps * sketch.turns[-1] < 0 and abs(steps) < book.sharpest_turn
                ):
                    continue
                if depth > 2 and abs(sketch.turns[1]) < book.sharpest_turn:
                    continue
                headings, turns = [*sketch.headings, (heading + steps) % HEADINGS], [*sketch.turns, steps]
                if steps in gentle and sketch.spare >= book.run_before_turn:
                    run = book.run_before_turn
                    grown.append(Sketch(headings, turns, [*sketch.runs, run], sketch.spare - run))
                if sketch.spare >= way.spot_turn_cost(steps):
                    grown.append(
                        Sketch(headings, turns, [*sketch.runs, 0], sketch.spare - way.spot_turn_cost(steps))
                    )
        found += grown
        growing = grown if len(grown) < 500 else []
    return found


def _off(heading: int, wanted: int) -> float:
    return 0.0 if wanted == NOBODY else abs(turn_between(heading, wanted)) * STEP_OFF


def plan_course(state: ToraState, ship: Craft, x: int, y: int, heading: int = NOBODY) -> Course | None:
    """The legal move that ends nearest to the point and heading; None if staying put is nearer.

    It never runs aground. Aimed at an enemy ship, it ends in contact if it can.
    """
    east, south = float(x - ship.x), float(y - ship.y)
    drafts: list[tuple[float, Drive, list[Leg]]] = []
    for way in ways(state, ship):
        for sketch in _sketches(way):
            miss, legs = sketch.fit(way, east, south)
            if legs and way.refusal(legs) is None:
                drafts.append(
                    (miss + _off(sketch.headings[-1], heading) + TURN_COST * len(legs), way.drive, legs)
                )
        back = min(
            sternway(state, ship, way.drive), nearest(-east * ship.base.east - south * ship.base.south)
        )
        if back > 0:
            drafts.append((0.0, way.drive, [(ASTERN, back)]))
    drafts.sort(key=lambda draft: draft[0])
    best: Course | None = None
    least = norm(east, south) + _off(ship.heading, heading)
    for hope, drive, legs in drafts[:MOST_TRIES]:
        if hope >= least:
            break
        course = Course(state, ship, drive, legs)
        miss = (
            norm(float(x - course.x), float(y - course.y)) + _off(course.heading, heading)
            if course.legs
            else FAR
        )
        if miss + TURN_COST * len(course.legs) < least:
            best, least = course, miss + TURN_COST * len(course.legs)
    return best


def plan_move(state: ToraState, craft: Craft, x: int, y: int, heading: int = NOBODY) -> Action[ToraState]:
    """For any model that may move now: its move to the point, or to the nearest that it can reach."""
    if craft.flies or craft.aboard != NOBODY:
        pose = nearest_place(state, craft, x, y, heading)
        return Hold(craft) if pose is None else Place(craft, pose)
    course = plan_course(state, craft, x, y, heading)
    return Hold(craft) if course is None else Sail(craft, course.drive, course.legs)


def plan_formation(state: ToraState, x: int, y: int, heading: int = NOBODY) -> list[Action[ToraState]]:
    """The moves, in order, that take the active squadron's next model to the point with the rest in station.

    Models keep their places beside it, turning as it turns. Those that launch form up abreast.
    """
    trial = state.clone()
    waiting = movers(trial)
    if not waiting:
        return []
    guide = waiting[0]
    start_x, start_y, start_heading, on_table = guide.x, guide.y, guide.heading, guide.present
    plan = [plan_move(trial, guide, x, y, heading)]
    plan[0].perform(trial)
    while guide.present:
        mates = [craft for craft in movers(trial) if craft.unit == guide.unit]
        if not mates:
            break
        mate = mates[0]
        ahead, abeam = (
            0.0,
            (2 * mate.design.beam + 25) * ((len(plan) + 1) // 2) * (1 if len(plan) % 2 else -1),
        )
        if on_table and mate.present:
            east, south = mate.x - start_x, mate.y - start_y
            ahead = east * EAST[start_heading] + south * SOUTH[start_heading]
            abeam = south * EAST[start_heading] - east * SOUTH[start_heading]
        station_x = nearest(guide.x + ahead * guide.base.east - abeam * guide.base.south)
        station_y = nearest(guide.y + ahead * guide.base.south + abeam * guide.base.east)
        plan.append(plan_move(trial, mate, station_x, station_y, guide.heading))
        plan[-1].perform(trial)
    return plan
