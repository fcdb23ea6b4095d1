"""Haffner's four kinds of linear discrimination: class, Fisher, pairwise and density."""

from .estimator import LinearDiscriminant, NoLineWarning

__all__ = ["LinearDiscriminant", "NoLineWarning"]
