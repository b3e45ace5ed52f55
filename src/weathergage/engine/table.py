"""What a game gives the browser's table."""

from typing import Protocol, TypeVar

from weathergage.engine.state import State

S_contra = TypeVar("S_contra", bound=State, contravariant=True)


class Table(Protocol[S_contra]):
    pass
