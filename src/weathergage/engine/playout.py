"""Playing a bare state with no record, as the lab and the searching bot do."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

from weathergage.engine.dice import Dice
from weathergage.engine.state import NOBODY, Action, State, Step

S = TypeVar("S", bound=State)


class Player(Generic[S]):
    """A bot's mind. It is shown a state, which holds no dice, and may be handed any position at any time."""

    def decide(self, state: S) -> Action[S]:
        raise NotImplementedError


class Foresight:
    """How the admiral searches one game."""

    def __init__(self, work: int, futures: int, turns: int, decisions: int, doubt: float) -> None:
        self.work = work  # decisions imagined for one real one: about a second's worth in pure Python
        self.futures = futures  # the most in one round
        self.turns = turns  # how far it looks, this turn included
        self.decisions = decisions  # and never further than this
        self.doubt = doubt  # the head start of the first candidate


class Captain(Player[S]):
    """A game's own capable player, with what the searching bot and the hints ask of it."""

    def candidates(self, state: S, most: int) -> list[Action[S]]:
        """Legal actions worth a closer look, the likeliest first."""
        raise NotImplementedError

    def evaluate(self, state: S, side: int) -> float:
        """How far `side` is ahead in an unfinished battle, from -1 to 1."""
        raise NotImplementedError

    def explain(self, state: S, action: Action[S]) -> str:
        """A sentence on what any legal action achieves."""
        raise NotImplementedError

    def foresight(self) -> Foresight:
        raise NotImplementedError

    def assumed_face(self, step: Step[S]) -> int:
        """The face to imagine for a roll so wild that `evaluate` allows for it instead. Otherwise 0."""
        return 0


def roll_on(state: State, dice: Dice) -> None:
    """Roll until the state waits for a decision, or has nothing left to do."""
    state.settle()
    while state.to_act == NOBODY and state.steps:
        state.roll(dice.roll(state.steps[-1].faces))


def play_out(state: State, players: list[Any], dice: Dice) -> int:
    """Play to the end, checking every action. Returns the number of decisions."""
    decisions = 0
    roll_on(state, dice)
    while state.outcome is None:
        action: Action[Any] = players[state.to_act].decide(state)
        action.check(state)
        state.play(action)
        roll_on(state, dice)
        decisions += 1
    return decisions
