"""A study in a process of its own, for the Lab page: `python -m weathergage.lab.job FOLDER WORKERS SECONDS`.

It tells how it is getting on in `progress.json`, and ends when its standard input closes.
"""

import json
import multiprocessing
import os
import sys
import threading
import time
from pathlib import Path

from weathergage.engine.errors import InputError
from weathergage.lab.conclusion import conclude
from weathergage.lab.folder import Journal, read_study, write_whole
from weathergage.lab.kinds import plan_for
from weathergage.lab.report import write_report
from weathergage.lab.runner import run

TELLS_EVERY = 0.3  # seconds


class _Teller:
    def __init__(self, folder: Path, played: int, games: int) -> None:
        self.folder, self.games = folder, games
        self.first = self.played = played
        self.began = self.told = time.monotonic()
        self.warm = False
        self.lock = threading.Lock()

    def note(self, played: int) -> None:
        if not self.warm:  # starting the workers says nothing of their speed
            self.first, self.began, self.warm = played, time.monotonic(), True
        self.played = played
        if time.monotonic() - self.told > TELLS_EVERY or played == self.games:
            self.tell()

    def tell(self, problem: str = "") -> None:
        self.told = time.monotonic()
        done = self.played - self.first
        left = (self.told - self.began) * (self.games - self.played) / done if done else None
        progress = {"played": self.played, "seconds_left": left, "problem": problem}
        with self.lock:
            write_whole(self.folder / "progress.json", json.dumps(progress))

    def end(self, problem: str) -> None:
        try:
            self.tell(problem)
        finally:
            os._exit(1)


def main(folder: Path, workers: int, seconds: float) -> None:
    """With `seconds` of 0 there is no limit."""
    multiprocessing.set_start_method("spawn")
    if sys.platform != "win32":
        os.nice(10)
    study = read_study(folder)
    with Journal(folder, study.games) as journal:
        teller = _Teller(folder, journal.played, study.games)
        teller.tell()

        def follow_server() -> None:
            os.read(0, 1)
            teller.end("")

        threading.Thread(target=follow_server, daemon=True).start()
        if seconds:
            limit = threading.Timer(
                seconds, teller.end, [f"A guest's study pauses after {seconds:g} seconds."]
            )
            limit.daemon = True
            limit.start()
        try:
            run(study, journal, workers, progress=teller.note)
            write_report(conclude(plan_for(study), journal, folder), journal, folder)
        except Exception as error:
            teller.end(str(error).replace(str(folder), "") if isinstance(error, InputError) else repr(error))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
