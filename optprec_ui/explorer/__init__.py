"""The explorer, whatever hosts it."""
