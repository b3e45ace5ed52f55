"""Players that work for any game, and the list of every bot."""

import secrets
from collections.abc import Callable
from typing import Any, Protocol

from weathergage.bots.chance import RandomPlayer
from weathergage.bots.search import Admiral
from weathergage.engine.errors import IllegalAction
from weathergage.engine.game import Game
from weathergage.engine.ruleset import AnyRuleset
from weathergage.engine.schema import known
from weathergage.engine.state import Action


class Mind(Protocol):
    def decide(self, state: Any) -> Action[Any]: ...


PLAYERS: dict[str, Callable[[AnyRuleset, int], Mind]] = {
    "random": RandomPlayer,
    "rookie": lambda ruleset, seed: ruleset.rookie(seed),
    "captain": lambda ruleset, seed: ruleset.captain(seed),
    "admiral": lambda ruleset, seed: Admiral(ruleset.captain(seed), seed),
}


def player(name: str, ruleset: AnyRuleset, seed: int) -> Mind:
    """A bot's mind for one game, to be shown bare states."""
    return PLAYERS[known("bot", name, PLAYERS)](ruleset, seed)


class NamedBot:
    """Plays whichever game it is shown. Its mind sees the position, and never the dice."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self.name = known("bot", name, PLAYERS)
        self._seed = secrets.randbits(63) if seed is None else seed
        self._minds: dict[str, Mind] = {}

    def choose(self, game: Game) -> Action[Any]:
        if game.outcome:
            raise IllegalAction("The battle is over")
        ruleset = game.battle.ruleset
        if ruleset.id not in self._minds:
            self._minds[ruleset.id] = player(self.name, ruleset, self._seed)
        return self._minds[ruleset.id].decide(game.state.clone())
