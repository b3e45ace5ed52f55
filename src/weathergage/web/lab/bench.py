"""A visitor's studies, each a folder under the data folder, and the processes that run them."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from fastapi import HTTPException

from weathergage.engine.schema import Json
from weathergage.lab.folder import write_study, write_whole
from weathergage.lab.study import FORMAT, Study
from weathergage.web.visitors import HOST, Visitor

GUEST_GAMES = 8000
GUEST_SECONDS = 600  # at one go
GUEST_STUDIES = 10
ALL_GUESTS_RUNNING = 2
ALL_GUESTS_STUDIES = 200

_running: dict[Path, subprocess.Popen[bytes]] = {}
_lock = threading.RLock()


@dataclass(frozen=True)
class Run:
    folder: Path

    @property
    def url(self) -> str:
        return f"/lab/studies/{self.folder.name}"

    @property
    def running(self) -> bool:
        return self.folder in _alive()

    def status(self) -> Json:
        """Its title, game, games, played, seconds_left, problem and state: running, done or stopped."""
        state = "running" if self.running else "stopped"
        state = "done" if (self.folder / "report.json").is_file() else state
        return self.read("about.json") | self.read("progress.json") | {"state": state, "url": self.url}

    def read(self, name: str) -> Json:
        data: Json = json.loads((self.folder / name).read_text("utf-8"))
        return data

    def stop(self) -> None:
        with _lock:
            if process := _running.get(self.folder):
                process.kill()
                process.wait()

    def delete(self) -> None:
        with _lock:
            self.stop()
            shutil.rmtree(self.folder, ignore_errors=True)


class Bench:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.root = visitor.data_dir.absolute() / "lab"
        self.folder = self.root / visitor.id

    def runs(self) -> list[Run]:
        """The latest first."""
        return [Run(about.parent) for about in sorted(self.folder.glob("*/about.json"), reverse=True)]

    def find(self, id: str) -> Run:
        if not re.fullmatch(r"[0-9a-f]{20}", id) or not (self.folder / id / "about.json").is_file():
            raise HTTPException(404, "You have no such study. Was it deleted?")
        return Run(self.folder / id)

    def begin(self, study: Study, title: str) -> Run:
        with _lock:
            self._check_free()
            self._check_room()
            run = Run(self.folder / f"{time.time_ns() // 10**6:012x}{secrets.token_hex(4)}")
            write_study(run.folder, study)
            progress = {"played": 0, "seconds_left": None, "problem": ""}
            write_whole(run.folder / "progress.json", json.dumps(progress))
            about = {"format": FORMAT, "title": title, "game": study.game, "games": study.games}
            write_whole(run.folder / "about.json", json.dumps(about | {"began": time.time()}))
            self.go_on(run)
        return run

    def go_on(self, run: Run) -> None:
        with _lock:
            if run.status()["state"] != "stopped":
                return
            self._check_free()
            self.visitor.spend("battles")
            workers, seconds = (os.cpu_count() or 1, 0) if self.visitor.is_host else (1, GUEST_SECONDS)
            _running[run.folder] = subprocess.Popen(
                [sys.executable, "-P", "-m", "weathergage.lab.job", run.folder, str(workers), str(seconds)],
                stdin=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                process_group=0,  # with start_new_session, Linux would ignore its low priority
            )

    def _check_free(self) -> None:
        owners = [folder.parent.name for folder in _alive() if self.root in folder.parents]
        if self.visitor.id in owners:
            raise HTTPException(409, "You have a study running. Wait for it, or stop it first.")
        if not self.visitor.is_host and sum(owner != HOST for owner in owners) >= ALL_GUESTS_RUNNING:
            raise HTTPException(
                429, "The lab is busy with other people's studies. Try again in a few minutes."
            )

    def _check_room(self) -> None:
        if self.visitor.is_host:
            return
        if len(self.runs()) >= GUEST_STUDIES:
            raise HTTPException(
                422, f"The limit is {GUEST_STUDIES} studies. Delete one that you no longer need."
            )
        if (
            sum(about.parent.parent.name != HOST for about in self.root.glob("*/*/about.json"))
            >= ALL_GUESTS_STUDIES
        ):
            raise HTTPException(507, "This server's lab is full. Tell whoever runs it.")


def stop_all(data_dir: Path) -> None:
    for folder in _alive():
        if data_dir.absolute() in folder.parents:
            Run(folder).stop()
    _alive()


def _alive() -> list[Path]:
    with _lock:
        for folder, process in list(_running.items()):
            if process.poll() is not None:
                process.communicate()  # closes its pipe
                del _running[folder]
        return list(_running)
