"""Builds the course site: a folder of files that runs the explorer in the browser."""
