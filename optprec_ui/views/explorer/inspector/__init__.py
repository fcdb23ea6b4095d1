"""The inspector: its tabs, a point's card, and the points that a count stands for."""
