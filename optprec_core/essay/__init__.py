"""The experiments of the essay on mean precision."""
