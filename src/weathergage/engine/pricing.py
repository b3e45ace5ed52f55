"""What a game gives the lab's studies of costs."""

from typing import Protocol


class Pricing(Protocol):
    pass
