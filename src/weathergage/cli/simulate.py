"""`simulate`."""

import shutil
from typing import Annotated

import typer
from platformdirs import user_cache_path

from weathergage.cli.options import AsJson, RulesFiles, print_json
from weathergage.cli.studies import Games, Out, Scheduler, Seed, Workers, play, show
from weathergage.files.scenarios import read_battle
from weathergage.lab import questions


def simulate(
    scenario: Annotated[str, typer.Argument(help="A built-in scenario, or a scenario file.")],
    games: Games = 200,
    seed: Seed = 1,
    bots: Annotated[str, typer.Option(metavar="A,B", help="The bot for each side.")] = "captain,captain",
    swap: Annotated[bool, typer.Option("--swap", help="Alternate the bots between the sides.")] = False,
    rules: RulesFiles = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play a battle many times: who wins, how, and with what."""
    study = questions.simulate(read_battle(scenario, rules or []), games, seed, bots.split(","), swap)
    folder = out or user_cache_path("weathergage") / f"simulate-{study.mark()}-{games}"
    conclusion = play(study, folder, workers, scheduler)
    if not out and not conclusion.errors:
        shutil.rmtree(folder, ignore_errors=True)
    if as_json:
        print_json(conclusion.plain())
    else:
        show(conclusion, conclusion.findings.sections)
