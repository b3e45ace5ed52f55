"""What this game gives the printed sheets."""


class CoastPrinting:
    pass
