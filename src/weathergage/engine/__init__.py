"""What any game needs: decisions, dice, events, records, undo and exact odds."""
