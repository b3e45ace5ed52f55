"""What the bots do in a worker process. They are sent a position, and never the dice."""

import functools
import json
from typing import NamedTuple

from weathergage.bots import player
from weathergage.engine.battle import Battle
from weathergage.engine.game import Game
from weathergage.engine.schema import Json
from weathergage.files.house_rules import check_rules
from weathergage.games import GAMES


class Problem(NamedTuple):
    battle: str
    position: Json
    seed: int

    @classmethod
    def of(cls, game: Game) -> "Problem":
        battle = game.battle
        return cls(
            json.dumps([battle.ruleset.id, battle.rules.data, battle.scenario]),
            game.position,
            len(game.steps),
        )


@functools.lru_cache(maxsize=200)
def _battle(text: str) -> Battle:
    game, rules, scenario = json.loads(text)
    return Battle(GAMES[game], check_rules(GAMES[game], rules, "rules"), scenario)


def decide(bot: str, problem: Problem) -> str:
    battle = _battle(problem.battle)
    return str(player(bot, battle.ruleset, problem.seed).decide(battle.restore(problem.position)))


def advise(problem: Problem) -> tuple[str, str]:
    """The admiral's move, and the reason for it."""
    battle = _battle(problem.battle)
    state = battle.restore(problem.position)
    action = player("admiral", battle.ruleset, problem.seed).decide(state.clone())
    return str(action), battle.ruleset.captain(0).explain(state, action)
