"""What the pages share: the scene, the figures, the plot component and the command line."""
