"""Labelled points, and what is done to them before a fit."""
