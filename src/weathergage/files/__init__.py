"""Reading the files that people type or keep: house rules, fleets, scenarios and records."""
