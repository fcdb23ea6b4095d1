"""The parts of the page on the four discriminants."""
