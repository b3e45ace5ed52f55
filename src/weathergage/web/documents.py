"""What a visitor has saved. Reach it as `visitor.documents`; nobody can reach another's.

The kinds that the start and invitation pages read:

- `fleet`, `scenario`, `house-rules`: the plain data of the TOML file, with its `game` key.
- `default-rules`: its id is a game's id, and its data `{"ids": [house-rules ids or built-in names]}`.

A kind whose data is no documented file, such as a referee's game, keeps a `format` number in it.
"""

import json
import secrets
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass

from fastapi import HTTPException

from weathergage.engine.errors import InputError
from weathergage.engine.schema import Json, slug
from weathergage.files.reading import key_in
from weathergage.web import settings
from weathergage.web.database import Database


@dataclass(frozen=True)
class Document:
    kind: str
    id: str
    name: str
    data: Json
    updated: float

    @property
    def game(self) -> str:
        """The id of its game, if its data names one."""
        return str(slug(self.data.get(key_in(self.data, "game") or "game", "")))


class Documents:
    def __init__(self, database: Database, owner: str, before_saving: Callable[[], None]) -> None:
        self._database = database
        self._owner = owner
        self._before_saving = before_saving

    def all(self, kind: str, game: str | None = None) -> list[Document]:
        """The latest saved first."""
        rows = self._database.read(
            "SELECT * FROM documents WHERE owner = ? AND kind = ? ORDER BY updated DESC", self._owner, kind
        )
        return [document for document in map(_document, rows) if game in (None, document.game)]

    def find(self, kind: str, id: str) -> Document | None:
        rows = self._database.read(
            "SELECT * FROM documents WHERE owner = ? AND kind = ? AND id = ?", self._owner, kind, id
        )
        return _document(rows[0]) if rows else None

    def get(self, kind: str, id: str) -> Document:
        """Like `find`, but a missing one answers 404."""
        document = self.find(kind, id)
        if document is None:
            raise HTTPException(404, f"You have no such {kind.replace('-', ' ')} saved. Was it deleted?")
        return document

    def save(self, kind: str, name: str, data: Json, id: str | None = None) -> Document:
        """Add one, or replace the one with this id. Past a quota it raises InputError and changes nothing."""
        self._before_saving()
        try:
            text = json.dumps(data, allow_nan=False)
        except (TypeError, ValueError):
            raise InputError(f"{name}: it holds a date, or a number that is not finite") from None
        if len(text) > settings.DOCUMENT_BYTES:
            raise InputError(f"{name}: too big to save: the limit is {settings.DOCUMENT_BYTES // 10**6} MB")
        document = Document(kind, id or secrets.token_hex(6), name[:120], data, time.time())
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)",
                (self._owner, kind, document.id, document.name, len(text), document.updated, text),
            )
            count, size = connection.execute(
                "SELECT count(*), sum(size) FROM documents WHERE owner = ?", (self._owner,)
            ).fetchone()
            if count > settings.DOCUMENTS_EACH or size > settings.DOCUMENT_BYTES_EACH:
                raise InputError(
                    f"{name}: no room to save it: the limit is {settings.DOCUMENTS_EACH} saved things, and "
                    f"{settings.DOCUMENT_BYTES_EACH // 10**6} MB in all; delete some that you no longer need"
                )
        return document

    def delete(self, kind: str, id: str) -> None:
        self._database.write(
            "DELETE FROM documents WHERE owner = ? AND kind = ? AND id = ?", self._owner, kind, id
        )


def _document(row: sqlite3.Row) -> Document:
    return Document(row["kind"], row["id"], row["name"], json.loads(row["data"]), row["updated"])
