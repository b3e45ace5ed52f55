"""What this game gives the browser's table."""


class CoastTable:
    pass
