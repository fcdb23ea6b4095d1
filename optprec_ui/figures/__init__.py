"""Plotly figures as plain dictionaries: pure functions of the core's records."""
