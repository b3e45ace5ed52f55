"""From what a user asks to a study, checked before any game is played."""

from collections.abc import Sequence
from typing import Any

from weathergage.bots import PLAYERS
from weathergage.engine.battle import Battle
from weathergage.engine.errors import InputError
from weathergage.engine.ruleset import AnyRuleset
from weathergage.engine.schema import known, validate
from weathergage.engine.state import Rulebook
from weathergage.lab.study import Kind, Study


def simulate(battle: Battle, games: int, seed: int, bots: Sequence[str], swap: bool = False) -> Study:
    return _study(
        "simulate", battle.ruleset, battle.rules, games, seed, bots, scenario=battle.scenario, swap=swap
    )


def _study(
    kind: Kind, ruleset: AnyRuleset, rules: Rulebook, games: int, seed: int, bots: Sequence[str], **rest: Any
) -> Study:
    if len(bots) not in (1, 2):
        raise InputError("bots: name one bot for both sides, or one for each, such as captain,rookie")
    names = [known("bot", name, PLAYERS, "bots") for name in (bots[0], bots[-1])]
    asked = {
        "kind": kind,
        "game": ruleset.id,
        "rules": rules.data,
        "games": games,
        "seed": seed,
        "bots": names,
    }
    return validate(Study, asked | rest, "")
