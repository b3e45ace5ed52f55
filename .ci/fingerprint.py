"""Prints a hash of the record of one game of each scenario, after checking that the install is whole."""

import hashlib
import json
import sys
from importlib.resources import files
from pathlib import Path

import weathergage as wg
from weathergage.engine import state
from weathergage.files.scenarios import built_in_scenarios

assert (not state.__file__.endswith(".py")) == (sys.argv[1] == "compiled"), state.__file__

project = Path(__file__).parent.parent
for source, package in (
    (project / "src/weathergage", "weathergage"),
    (project / "docs", "weathergage.manual"),
):
    for path in source.rglob("*.*"):
        if "__pycache__" not in path.parts:
            assert files(package).joinpath(*path.relative_to(source).parts).is_file(), (
                f"not installed: {path}"
            )

for scenario in built_in_scenarios():
    for names in (("captain", "captain"), ("rookie", "random")):
        game = wg.new_game(scenario, seed=1)
        bots = [wg.bot(name, seed=2) for name in names]
        while game.outcome is None:
            searches = scenario.endswith("standard") and len(game.steps) in (30, 60)
            game.apply((wg.bot("admiral", seed=3) if searches else bots[game.state.to_act]).choose(game))
        print(
            scenario, *names, hashlib.sha256(json.dumps([game.record(), game.view(0)]).encode()).hexdigest()
        )
