"""The admiral: it tries the captain's best ideas in imagined futures, and keeps the one that fares best.

It rolls its own dice, so it learns nothing of the real ones. Its budget is counted in imagined decisions, not
in seconds, so its games repeat.
"""

from __future__ import annotations

import random
from typing import Any, Final

from weathergage.engine.playout import Captain
from weathergage.engine.state import NOBODY, Action, State

CANDIDATES: Final = 6
STRIDE: Final = 0.6180339887498949


class Future:
    """One imagined run of luck, the same for every candidate. Each kind of roll starts from a random face and
    strides by the golden ratio, so a handful of dice comes out close to average."""

    def __init__(self, captain: Captain[Any], chance: random.Random) -> None:
        self._captain = captain
        self._chance = chance
        self._starts: dict[object, float] = {}
        self._places: dict[object, float] = {}

    def rewind(self) -> None:
        self._places = self._starts.copy()

    def roll_on(self, state: State) -> None:
        while state.to_act == NOBODY and state.steps:
            step = state.steps[-1]
            state.roll(self._captain.assumed_face(step) or self._face((type(step), step.faces), step.faces))

    def _face(self, kind: object, faces: int) -> int:
        if kind not in self._starts:
            self._starts[kind] = self._places[kind] = self._chance.random()
        place = self._places[kind]
        self._places[kind] = (place + STRIDE) % 1.0
        return int(place * faces) + 1


class Idea:
    def __init__(self, action: Action[Any], doubt: float) -> None:
        self.action = action
        self.total = -doubt


class Admiral:
    def __init__(self, captain: Captain[Any], seed: int, work: int = 0) -> None:
        self.captain = captain
        self.foresight = captain.foresight()
        self.work = work or self.foresight.work
        self._chance = random.Random(seed)

    def decide(self, state: State) -> Action[Any]:
        """Successive halving: each round shares out an equal part of the work, then drops the worse half."""
        actions = self.captain.candidates(state, CANDIDATES)
        ideas = [Idea(action, self.foresight.doubt if rank else 0.0) for rank, action in enumerate(actions)]
        rounds = (len(ideas) - 1).bit_length()
        share = self.work // (CANDIDATES - 1).bit_length()
        for _ in range(rounds):
            spent = futures = 0
            while spent < share and futures < self.foresight.futures:
                futures += 1
                future = Future(self.captain, self._chance)
                for idea in ideas:
                    spent += self._imagine(state, idea, future)
            ideas.sort(key=lambda idea: -idea.total)
            ideas = ideas[: (len(ideas) + 1) // 2]
        return ideas[0].action

    def _imagine(self, start: State, idea: Idea, future: Future) -> int:
        """Let captains play on for both sides, and add up how it went. Returns the work done."""
        side = start.to_act
        state = start.clone()
        future.rewind()
        state.play(idea.action)
        future.roll_on(state)
        work, until = 1, start.turn + self.foresight.turns
        while state.outcome is None and state.turn < until and work <= self.foresight.decisions:
            state.play(self.captain.decide(state))
            future.roll_on(state)
            work += 1
        if state.outcome is None:
            idea.total += self.captain.evaluate(state, side)
        elif state.outcome.winner is not None:
            idea.total += 1.0 if state.outcome.winner == side else -1.0
        return work
