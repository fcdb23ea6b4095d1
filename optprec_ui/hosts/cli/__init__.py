"""The `optprec` command. Start at `main`."""
