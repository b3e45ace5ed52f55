"""What a game gives the fleet builder, the battle set-up and the odds page."""

from typing import Protocol


class Shipyard(Protocol):
    pass
