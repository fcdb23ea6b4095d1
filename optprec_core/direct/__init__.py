"""Equation 16 in one step: the line with the highest mean precision, in any dimension."""
