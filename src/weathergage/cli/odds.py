"""`odds`."""

from fractions import Fraction
from typing import Annotated

import typer
from rich.table import Column, Table

from weathergage.cli.options import AsJson, RulesFiles, console, print_json
from weathergage.engine.errors import InputError
from weathergage.engine.formats import OddsQuestion
from weathergage.engine.odds import Losses
from weathergage.engine.odds import odds as work_out
from weathergage.engine.schema import Json, known, validate
from weathergage.files.house_rules import read_rules
from weathergage.games import GAMES

Upgrades = Annotated[list[str] | None, typer.Option(metavar="ID", help="An upgrade. May be repeated.")]
Damage = Annotated[
    list[str] | None,
    typer.Option(metavar="TRACK=N", help="Boxes already lost on a track or location. May be repeated."),
]


def odds(
    game: str,
    attacker: str,
    weapon: str,
    target: str,
    distance: Annotated[float | None, typer.Option("--range", help="In hexes or inches.")] = None,
    aim: Annotated[str | None, typer.Option(help="high, low, hull, rigging or a location.")] = None,
    rake: Annotated[bool, typer.Option("--rake", help="The shot rakes.")] = False,
    attacker_upgrade: Upgrades = None,
    target_upgrade: Upgrades = None,
    attacker_damage: Damage = None,
    target_damage: Damage = None,
    attackers: Annotated[int, typer.Option(help="How many such models attack together.")] = 1,
    salvoes: Annotated[int, typer.Option(help="How many times they attack.")] = 1,
    rules: RulesFiles = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of an attack."""
    ruleset = GAMES[known("game", game, GAMES)]
    asked = {
        "attacker": attacker,
        "weapon": weapon,
        "target": target,
        "range": distance,
        "aim": aim,
        "rake": rake,
        "attacker_upgrades": attacker_upgrade or [],
        "target_upgrades": target_upgrade or [],
        "attacker_damage": _damage(attacker_damage),
        "target_damage": _damage(target_damage),
        "attackers": attackers,
        "salvoes": salvoes,
    }
    answer = work_out(ruleset.stage(validate(OddsQuestion, asked, ""), read_rules(ruleset, rules or [])))
    parties = {"target": answer.target, "attacker": answer.attacker}
    if as_json:
        tracks = {party: _fractions(losses) for party, losses in parties.items()}
        print_json(
            tracks | {f"{party}_destroyed": str(losses.destroyed) for party, losses in parties.items()}
        )
        return
    for party, losses in parties.items():
        _print(party, losses)


def _damage(flags: list[str] | None) -> Json:
    for flag in flags or []:
        if "=" not in flag:
            raise InputError(f'damage: write "{flag}" as TRACK=BOXES')
    return dict(flag.split("=", 1) for flag in flags or [])


def _fractions(losses: Losses) -> Json:
    return {
        track: {str(boxes): str(chance) for boxes, chance in spread.items()}
        for track, spread in losses.tracks.items()
    }


def _print(party: str, losses: Losses) -> None:
    touched = {track: spread for track, spread in losses.tracks.items() if set(spread) != {0}}
    if not touched and not losses.destroyed:
        console.print(f"The {party} cannot be harmed.")
        return
    table = Table(*(Column(title, justify="right") for title in ("Boxes lost", *touched)), box=None)
    for boxes in sorted({boxes for spread in touched.values() for boxes in spread}):
        table.add_row(str(boxes), *(_percent(spread.get(boxes, Fraction(0))) for spread in touched.values()))
    table.add_row("average", *(f"{losses.mean(track):.2f}" for track in touched))
    console.print(f"The {party} is destroyed {_percent(losses.destroyed)} of the time.")
    console.print(table, "")


def _percent(chance: Fraction) -> str:
    return "<0.1%" if 0 < chance < Fraction(1, 1000) else f"{float(chance):.1%}"
