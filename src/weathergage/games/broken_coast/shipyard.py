"""What this game gives the fleet builder, the battle set-up and the odds page."""


class CoastShipyard:
    pass
