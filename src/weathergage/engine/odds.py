"""Exact odds: run the rules over every face of every die, and merge the states that are equal."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Final

from weathergage.engine.errors import InputError
from weathergage.engine.state import NOBODY, Action, State

MOST_STATES: Final = 60_000
MOST_ROLLS: Final = 250
CACHE_SIZE: Final = 4_000


class Losses:
    """What an attack does to one model: for each track, the chance of each number of boxes newly lost."""

    def __init__(self) -> None:
        self.tracks: dict[str, dict[int, Fraction]] = {}
        self.destroyed = Fraction(0)

    def mean(self, track: str) -> float:
        return float(sum([boxes * chance for boxes, chance in self.tracks.get(track, {}).items()]))

    def mean_boxes(self) -> float:
        return sum([self.mean(track) for track in self.tracks])


class Odds:
    """`losses` follows the order of the state's `involved`: the attacker, the target, then any others."""

    def __init__(self, losses: list[Losses], harm: Fraction) -> None:
        self.losses = losses
        self.attacker = losses[0]
        self.target = losses[1]
        self.harm = harm  # the chance that the target loses anything


def action_odds(state: State, action: Action[Any]) -> Odds | None:
    """The odds of a legal action, or None if it is no attack."""
    involved = action.involves(state)
    if len(involved) < 2:
        return None
    attack = state.clone()
    attack.steps = []
    attack.involved = involved
    action.perform(attack)
    attack.to_act = NOBODY
    return odds(attack, state)


def odds(attack: State, before: State | None = None) -> Odds:
    """The odds of a state whose stack holds only an attack, and whose `involved` is set."""
    involved = attack.involved or []
    models = (attack if before is None else before).models()
    start = [models[index].tracks() for index in involved]
    cache = attack.rulebook().odds_cache
    key = (tuple(involved), tuple([models[index].key() for index in involved]), _key(attack))
    known: Odds | None = cache.get(key)
    if known is None:
        if len(cache) >= CACHE_SIZE:
            cache.clear()
        known = cache[key] = _summary(endings(attack), involved, start)
    return known


def endings(attack: State) -> list[tuple[State, Fraction]]:
    """Every distinct way that the pending steps can end, with its chance."""
    first = attack.clone()
    first.settle()
    _count_dice(first.clone())
    most = MOST_STATES * 4 // max(4, len(first.involved or []))  # more models make each state dearer
    numbers: dict[object, int] = {_key(first): 0}
    waiting = [(0, first)]
    ends: dict[int, State] = {}
    branches: dict[int, list[int]] = {}
    parents = [0]
    while waiting:
        number, state = waiting.pop()
        faces = state.awaited()
        if not faces:
            ends[number] = state
            continue
        children = branches[number] = []
        for face in range(1, faces + 1):
            child = state.clone()
            child.roll(face)
            found = numbers.setdefault(_key(child), len(parents))
            if found == len(parents):
                parents.append(0)
                waiting.append((found, child))
            parents[found] += 1
            children.append(found)
        if len(parents) > most:
            raise _too_big(f"{most:,} different states")
    chances = _spread(branches, parents)
    return [(state, chances[number]) for number, state in ends.items()]


def _count_dice(state: State) -> None:
    """Refuse the hopeless at once, by rolling nothing but ones."""
    for _ in range(MOST_ROLLS):
        if state.awaited():
            state.roll(1)
    if state.awaited():
        raise _too_big(f"{MOST_ROLLS} dice")


def _too_big(limit: str) -> InputError:
    return InputError(
        f"too big to work out exactly: the limit is {limit}; try fewer attackers, salvoes or dice"
    )


def _spread(branches: dict[int, list[int]], parents: list[int]) -> list[Fraction]:
    """Pass each state's chance on to its children, once all of its parents have passed on theirs."""
    chances = [Fraction(0)] * len(parents)
    chances[0] = Fraction(1)
    ready = [0]
    while ready:
        number = ready.pop()
        children = branches.get(number, [])
        for child in set(children):
            faces = children.count(child)
            chances[child] += chances[number] * Fraction(faces, len(children))
            parents[child] -= faces
            if not parents[child]:
                ready.append(child)
    return chances


def _key(state: State) -> object:
    models = state.models()
    involved = state.involved or []
    return tuple([step.key() for step in state.steps] + [models[index].key() for index in involved])


def _summary(ends: list[tuple[State, Fraction]], involved: list[int], start: list[dict[str, int]]) -> Odds:
    losses = [Losses() for _ in involved]
    harm = Fraction(0)
    for state, chance in ends:
        for place, index in enumerate(involved):
            model = state.models()[index]
            tracks = model.tracks()
            for track, lost in tracks.items():
                spread = losses[place].tracks.setdefault(track, {})
                boxes = lost - start[place][track]
                spread[boxes] = spread.get(boxes, 0) + chance
            if model.fate:
                losses[place].destroyed += chance
            if place == 1 and (model.fate or tracks != start[place]):
                harm += chance
    for loss in losses:
        loss.tracks = {track: dict(sorted(spread.items())) for track, spread in loss.tracks.items()}
    return Odds(losses, harm)
