"""A study on disk: `study.json`, and `batches.jsonl` with one line for each finished batch of games."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from weathergage.engine.errors import InputError
from weathergage.engine.schema import Json, validate
from weathergage.files.reading import MOST_RECORD_BYTES, parse_json, read_bytes
from weathergage.lab.plan import Result
from weathergage.lab.study import FORMAT, Study

BATCH = 8  # games; a multiple of every plan's group size, and part of the format


def read_study(folder: Path) -> Study:
    path = folder / "study.json"
    data = parse_json(read_bytes(path, MOST_RECORD_BYTES), str(path))
    if data.get("format") != FORMAT:
        raise InputError(f"{path}: format: this version reads format {FORMAT}; a newer one may open it")
    return validate(Study, data, str(path))


def write_study(folder: Path, study: Study) -> None:
    """Begin a study in a folder, or go on with the one that is there, to any number of games."""
    if (folder / "study.json").is_file():
        there = read_study(folder)
        if there.mark() != study.mark():
            same_question = there.model_copy(update={"code": study.code}).mark() == study.mark()
            what = "this study as another version played it" if same_question else "a different study"
            raise InputError(f"{folder}: it holds {what}; choose another folder, or delete that one")
    write_whole(folder / "study.json", study.model_dump_json())


def write_whole(path: Path, text: str) -> None:
    """A reader, or a later run after a kill, finds the old file or the new one, and never a part."""
    draft = path.parent / f"{path.name}.{os.getpid()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


class Journal:
    """The finished batches, in the order that they came. Only their places in the file stay in memory."""

    def __init__(self, folder: Path, games: int) -> None:
        self.games = games
        self.played = 0
        self.seconds = 0.0
        self._path = folder / "batches.jsonl"
        self._places: dict[int, int] = {}
        try:
            self._file = self._path.open("a+b", buffering=2**16)
        except OSError as error:
            raise InputError(f"{self._path}: cannot be opened: {error.strerror}") from None
        self._file.seek(0)
        place = 0
        for line in self._file:
            try:
                self._note(json.loads(line), place)
            except (ValueError, LookupError, TypeError):
                pass  # a kill cut it short, so that batch is played again
            finally:
                place += len(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def missing(self) -> Iterator[range]:
        for first in range(0, self.games, BATCH):
            if first not in self._places:
                yield range(first, min(first + BATCH, self.games))

    def add(self, first: int, results: list[Result], seconds: float) -> None:
        batch = {"first": first, "seconds": round(seconds, 6), "games": results}
        line = json.dumps(batch, separators=(",", ":")).encode()
        try:
            self._file.write(b"\n" + line)  # a break before it, in case the last line was cut short
            self._file.flush()
        except OSError as error:
            raise InputError(f"{self._path}: cannot be written: {error.strerror}") from None
        self._note(batch, self._file.tell() - len(line))

    def __iter__(self) -> Iterator[Result]:
        """Every game in order, once all have been played."""
        for first in range(0, self.games, BATCH):
            yield from self._batch(first)

    def _batch(self, first: int) -> list[Result]:
        self._file.seek(self._places[first])
        results: list[Result] = json.loads(self._file.readline())["games"]
        return results[: self.games - first]

    def _note(self, batch: Json, place: int) -> None:
        wanted = min(BATCH, self.games - batch["first"])
        if 0 < wanted <= len(batch["games"]) and batch["first"] not in self._places:
            self.seconds += batch["seconds"]
            self.played += wanted
            self._places[batch["first"]] = place
