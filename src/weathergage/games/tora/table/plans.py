"""Turning a wish, such as "there" or "at that ship", into orders for a model or its whole squadron."""

import math
from collections.abc import Callable, Sequence

from weathergage.engine.errors import IllegalAction
from weathergage.engine.state import NOBODY, Action
from weathergage.games.tora.rules.actions import Activate, Hold, Land, Order, Place, Sail
from weathergage.games.tora.rules.designs import TORPEDO, Weapon
from weathergage.games.tora.rules.flight import Pose, approaches, in_command, place_refusal, standing_off
from weathergage.games.tora.rules.geometry import bearing
from weathergage.games.tora.rules.options import TOUCHING, attack_place, landings
from weathergage.games.tora.rules.planner import plan_course, plan_formation, plan_move
from weathergage.games.tora.rules.state import ACTIVATE, MOVE, Craft, ToraState
from weathergage.games.tora.rules.strike import weapon_refusal
from weathergage.games.tora.rules.targeting import TorpedoLine
from weathergage.games.tora.rules.together import Together
from weathergage.games.tora.rules.turn import movers

Move = Action[ToraState]
NEAR_ENOUGH = 60  # about what a finger misses by


def joined(orders: Sequence[Move]) -> Move:
    return orders[0] if len(orders) == 1 else Together(list(orders))


def parts(action: Move) -> list[Order]:
    return action.orders if isinstance(action, Together) else [action] if isinstance(action, Order) else []


def torpedo_of(craft: Craft) -> Weapon | None:
    """Its torpedo, if it has one to drop."""
    torpedoes = (weapon for weapon in craft.design.weapons if weapon.kind == TORPEDO)
    return next((weapon for weapon in torpedoes if weapon_refusal(craft, weapon) is None), None)


class Planner:
    """Plans the move of a picked model, activating its unit first if need be. May raise IllegalAction.

    `guide` is the model that goes first. With `alone` false, the rest of its squadron follows.
    """

    def __init__(self, state: ToraState, picked: Craft, alone: bool = False) -> None:
        self.state = state.clone()
        self.opening: list[Move] = []
        if state.phase == ACTIVATE:
            activate = Activate(state.crafts[picked.unit])
            Activate(picked).check(state)
            activate.perform(self.state)
            self.opening.append(activate)
        waiting = [craft for craft in movers(self.state) if craft.unit == picked.unit]
        picked = self.state.crafts[picked.index]
        if not waiting:
            Hold(picked).check(self.state)
            raise IllegalAction(f"{picked.name} cannot move now", "T3")
        squadron = self.state.squadron(picked.unit)
        self.followed = self.state.phase == MOVE and sum(craft.to_move for craft in squadron) > 1
        self.together = self.followed and not alone
        self.guide = picked if picked in waiting and (alone or picked.present) else waiting[0]
        self.in_formation = self.together and self.guide is waiting[0]

    def to(self, x: int, y: int, heading: int = NOBODY) -> Move:
        if heading == NOBODY and self.guide.present and not self.guide.flies:
            heading = self._easy_heading(x, y)
        if self.in_formation:
            return joined([*self.opening, *plan_formation(self.state, x, y, heading)])
        return joined([*self.opening, plan_move(self.state, self.guide, x, y, heading)])

    def stay(self) -> Move:
        return self._each(lambda _, craft: Hold(craft))

    def land(self, carrier: Craft) -> Move:
        """Those that cannot reach the deck fly towards it."""
        Land(self.guide, carrier).check(self.state)

        def order(trial: ToraState, craft: Craft) -> Move:
            if not craft.present:
                return Hold(craft)
            if any(deck.index == carrier.index for deck in landings(trial, craft)):
                return Land(craft, carrier)
            return plan_move(trial, craft, carrier.x, carrier.y)

        return self._each(order)

    def attack_run(self, target: Craft, stand_off: bool = False) -> Move | None:
        """To where each flyer, or ship out of a dock, can attack. None if the guide cannot."""
        if _attack_pose(self.state, self.guide, target, stand_off) is None:
            return None

        def order(trial: ToraState, craft: Craft) -> Move:
            pose = _attack_pose(trial, craft, target, stand_off)
            guide = trial.crafts[self.guide.index]
            if craft.present and pose == (craft.x, craft.y, craft.heading):
                return Hold(craft)
            return Place(craft, pose) if pose else plan_move(trial, craft, guide.x, guide.y, guide.heading)

        return self._each(order)

    def usual_run(self, target: Craft) -> Move | None:
        """Torpedoes keep beyond defensive fire if there would be any, and if they can."""
        wary = torpedo_of(self.guide) is not None and target.crew > 0 and not target.defended
        return (self.attack_run(target, True) if wary else None) or self.attack_run(target)

    def towards(self, target: Craft) -> Move:
        """An attack run, or a charge into contact, or else as near as it can get."""
        if self.guide.flies or not self.guide.present:
            return self.usual_run(target) or self.to(target.x, target.y)
        first = plan_move(self.state, self.guide, target.x, target.y)
        if isinstance(first, Sail) and first.course(self.state).met is self.state.crafts[target.index].base:
            return self._each(lambda trial, craft: plan_move(trial, craft, target.x, target.y))
        return self.to(target.x, target.y)

    def _easy_heading(self, x: int, y: int) -> int:
        """The way to the point, if a ship that ends so comes about as near as one that twists to hit it."""
        ship = self.guide
        direct = bearing(float(x - ship.x), float(y - ship.y))
        exact = plan_course(self.state, ship, x, y)
        if exact is None or exact.heading in (ship.heading, direct):
            return NOBODY
        easy = plan_course(self.state, ship, x, y, direct)
        leeway = math.dist((x, y), (exact.x, exact.y)) + NEAR_ENOUGH
        return direct if easy and math.dist((x, y), (easy.x, easy.y)) <= leeway else NOBODY

    def _each(self, order: Callable[[ToraState, Craft], Move]) -> Move:
        trial, orders = self.state.clone(), list(self.opening)
        waiting = [trial.crafts[self.guide.index]]
        while waiting:
            orders.append(order(trial, waiting[0]))
            orders[-1].perform(trial)
            waiting = movers(trial) if self.together else []
        return joined(orders)


def _attack_pose(state: ToraState, craft: Craft, target: Craft, stand_off: bool) -> Pose | None:
    weapons = [
        weapon
        for weapon in craft.design.weapons
        if weapon_refusal(craft, weapon) is None
        and (weapon.hits_flyers if target.flies else weapon.hits_ships)
    ]
    if not weapons:
        return None
    if weapons[0].kind == TORPEDO:
        return _torpedo_pose(state, craft, weapons[0], target, stand_off)
    if not craft.flies:
        return attack_place(state, craft, target, TOUCHING)
    touching = craft.present and craft.range_to(target) <= state.book.contact
    if touching and in_command(state, craft, state.leader(craft.unit), craft.x, craft.y):
        return craft.x, craft.y, craft.heading
    reach = min(weapon.reach for weapon in weapons) if target.flies else 0
    for distance in (TOUCHING, reach - TOUCHING) if reach > state.book.contact else (TOUCHING,):
        if poses := _poses(state, craft, target, distance):
            return poses[0]
    return None


def _poses(state: ToraState, flyer: Craft, target: Craft, distance: int) -> list[Pose]:
    """The places that it can reach, so far off the target and near its leader; the most direct first."""
    leader = state.leader(flyer.unit)
    around = [standing_off(flyer, target, heading, distance) for heading in approaches(state, flyer, target)]
    return [
        pose
        for pose in around
        if place_refusal(state, flyer, pose) is None and in_command(state, flyer, leader, pose[0], pose[1])
    ]


def _torpedo_pose(
    state: ToraState, plane: Craft, torpedo: Weapon, target: Craft, stand_off: bool
) -> Pose | None:
    """The shortest clear run, taken at the far end of each pip of the die."""
    trial = plane.copy()
    for face in range(1, 7):
        longest = torpedo.reach * face // 6
        for pose in (pose for short in (10, 45) for pose in _poses(state, plane, target, longest - short)):
            trial.put(*pose)
            line = TorpedoLine(state, plane, torpedo, *pose)
            safe = trial.range_to(target) > state.book.defensive_range
            if (safe or not stand_off) and line.struck == target.index and line.run <= longest:
                return pose
    return None
