"""What this game gives the referee for games with miniatures."""


class CoastReferee:
    pass
