"""Running a study in a terminal: the flags, the progress bar and the tables."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from rich import progress
from rich.console import Console
from rich.table import Column, Table

from weathergage.cli.options import console
from weathergage.lab.conclusion import Conclusion, conclude
from weathergage.lab.findings import Section
from weathergage.lab.folder import Journal, write_study
from weathergage.lab.kinds import plan_for
from weathergage.lab.runner import run
from weathergage.lab.study import Study

Games = Annotated[int, typer.Option(help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games, on any workers.")]
Workers = Annotated[int | None, typer.Option(min=1, help="Processes to use.", show_default="every core")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Out = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="FOLDER", help="Where to keep the games and the report.")
]

aside = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def play(study: Study, folder: Path, workers: int | None, scheduler: str | None) -> Conclusion:
    """Play whatever the folder still lacks. Ctrl-C leaves with status 130."""
    write_study(folder, study)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "games,",
        progress.TimeRemainingColumn(),
        "left",
        console=aside,
        auto_refresh=False,  # a thread that draws would not be safe to fork
        transient=True,
        disable=not aside.is_terminal,
    )
    with Journal(folder, study.games) as journal:
        if 0 < journal.played < study.games:
            aside.print(f"Going on from {journal.played:,} games already played.")
        task = bar.add_task("", total=study.games, completed=journal.played)
        try:
            with bar:
                run(
                    study,
                    journal,
                    workers,
                    scheduler,
                    lambda _: bar.update(task, completed=journal.played, refresh=True),
                )
        except KeyboardInterrupt:
            aside.print(
                f"Stopped, with {journal.played:,} of {study.games:,} games kept. Repeat the command to go on, "
                f"or run: weathergage lab resume {shlex.quote(str(folder))}"
            )
            raise typer.Exit(130) from None
        return conclude(plan_for(study), journal)


def show(conclusion: Conclusion, sections: list[Section]) -> None:
    console.print(conclusion.plan.title(), style="bold")
    for section in sections:
        console.print()
        console.print(_table(section))
    console.print()
    for sentence in conclusion.findings.summary:
        console.print(sentence)


def _table(section: Section) -> Table:
    costs = any(figure.cost is not None for figure in section.figures)
    numbers = ["Cost"] * costs + [section.heading, "95% interval", "Games"]
    columns = [Column(name, justify="right", no_wrap=True) for name in numbers]
    table = Table(section.title, *columns, "", box=None, pad_edge=False)
    for figure in section.figures:
        table.add_row(
            figure.label,
            *[f"{figure.cost or 0:g}"] * costs,
            section.text(figure.value),
            section.interval(figure),
            f"{figure.games:,}",
            figure.verdict,
        )
    return table
