"""What a game gives the printed sheets."""

from typing import Protocol


class Printing(Protocol):
    pass
