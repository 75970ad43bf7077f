"""Which to-dos an owner files together, and under what name."""
