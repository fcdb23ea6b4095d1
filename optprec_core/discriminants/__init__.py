"""Haffner's four kinds of linear discrimination: class, Fisher, pairwise and density."""
