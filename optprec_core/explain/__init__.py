"""Every number that the explorer shows about a run: its scores, its reasons and its geometry."""
