"""The search for the best order of removals."""
