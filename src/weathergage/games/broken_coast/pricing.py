"""What this game gives the lab's studies of costs."""


class CoastPricing:
    pass
