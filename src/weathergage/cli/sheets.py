"""`sheets`."""


def sheets() -> None:
    raise NotImplementedError
