"""The manual, installed as `weathergage.manual` so that the app serves these same pages."""
