"""The games. A new one is a folder here and a line in this list."""

from weathergage.engine.ruleset import AnyRuleset
from weathergage.games.broken_coast import BrokenCoast
from weathergage.games.tora import Tora

_RULESETS: list[AnyRuleset] = [BrokenCoast(), Tora()]
GAMES = {ruleset.id: ruleset for ruleset in _RULESETS}
