"""The scene: all that decides what is on screen, how it is edited, and how it is stored."""
