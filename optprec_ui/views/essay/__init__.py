"""The figures of the essay on mean precision. Their views are in static/views/essay/."""
