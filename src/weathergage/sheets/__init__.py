"""Printed sheets for a game with miniatures."""

from weathergage.sheets.booklet import Paper, fleet_pdf

__all__ = ["Paper", "fleet_pdf"]
