"""The parts of the `optprec` command that read a file, fit it and print."""
