"""One stage's linear program, and what makes it fast. Start at `program`."""
