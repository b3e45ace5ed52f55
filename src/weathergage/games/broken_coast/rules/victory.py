"""Objectives and the end of the battle (B21, B33)."""

from __future__ import annotations

from weathergage.games.broken_coast.rules.state import Coast, Objective


def check_end(state: Coast) -> bool:
    """End the battle if an objective wins it, or a side has no ships. Says whether it is over."""
    for number, objective in enumerate(state.sea.objectives):
        if number not in state.achieved and _met(state, objective):
            state.achieved = [*state.achieved, number]
            state.scores[objective.side] += objective.points
            data = {"side": objective.side, "name": objective.name}
            state.report("objective", "B33", amount=objective.points, data=data)
            if objective.wins:
                state.finish(objective.side, "it won its objective", "B33")
                return True
    afloat = [False, False]
    for ship in state.ships:
        if not ship.fate:
            afloat[ship.side] = True
    if afloat[0] and afloat[1]:
        return False
    if afloat[0] or afloat[1]:
        state.finish(int(afloat[1]), "the enemy has no ships left", "B21")
    else:
        state.finish(None, "neither side has a ship left", "B21")
    return True


def _met(state: Coast, objective: Objective) -> bool:
    if objective.targets:
        return all(state.ships[index].fate != "" for index in objective.targets)
    return any(
        ship.bow in objective.area or ship.stern in objective.area for ship in state.fleet(objective.side)
    )


def check_turn_limit(state: Coast) -> bool:
    if state.turn < state.sea.turn_limit:
        return False
    for ship in state.ships:
        if not ship.scored and ship.troubles() >= state.book.crippled_at:
            state.scores[1 - ship.side] += ship.profile.cost // 2
            state.report("crippled", "B21", target=ship.index, amount=ship.profile.cost // 2)
    state.finish_on_points("the turn limit was reached", "B21")
    return True
