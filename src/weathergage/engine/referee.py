"""What a game gives the referee for games with miniatures."""

from typing import Protocol


class Referee(Protocol):
    pass
