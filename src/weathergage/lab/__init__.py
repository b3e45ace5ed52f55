"""Batches of battles, their statistics and their reports."""
